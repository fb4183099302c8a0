// The page on which a solution is followed: the next step in large, the list of all, and the board.

/** @import { Guide, GuideStep } from "../protocol.js" */
/** @import { ZoomableBoard } from "./zoomable-board.js" */
import { button, html, icon, part, say } from "../../../page/script/dom.js";
import { GuideBoard } from "./guide-board.js";
import { keepInTab } from "./parts.js";

/** The list holds three times so many steps, round the current one. A large board has thousands. */
const LIST_PAGE = 100;
/** A step with more turns than this shows only its first arrows. */
const MOST_ARROWS = 4;

export class Following {
  /** @type {Guide} */
  #guide;
  #images;
  #board;
  #done = 0;
  /** @type {number | null} The index of the first step in the list. */
  #listedFrom = null;

  /**
   * The page must be in sight, since the pieces are measured.
   * @param {Guide} guide
   * @param {string[]} images The pieces of a screenshot, by label from 1.
   * @param {number} done How many steps have been made.
   * @param {ZoomableBoard} board
   */
  constructor(guide, images, done, board) {
    this.#guide = guide;
    this.#images = images;
    this.#board = new GuideBoard(guide, images, board);
    button("guide-back").onclick = () => this.#show(this.#done - 1);
    button("guide-next").onclick = () => this.#show(this.#done + 1);
    part("following").onkeydown = (event) => {
      const [back, on] = [this.#done - 1, this.#done + 1];
      const arrows = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on };
      const to = { ...arrows, Home: 0, End: guide.steps.length }[event.key];
      if (to === undefined || event.altKey) return;
      event.preventDefault();
      this.#show(to);
    };
    this.#show(done);
    button("guide-next").focus();
  }

  /** @param {number} wanted How many steps are to have been made. */
  #show(wanted) {
    const { steps } = this.#guide;
    const done = Math.min(Math.max(wanted, 0), steps.length);
    const step = steps.at(done);
    this.#done = done;
    keepInTab("done", done);
    this.#board.show(done);
    this.#list();
    part("following").dataset.stage = !step ? "end" : done === 0 ? "start" : "middle";
    say("guide-count", step ? `Step ${done + 1} of ${steps.length}` : "Solved");
    say("guide-words", step ? this.#instruction(step) : "That’s it!");
    part("guide-piece").replaceChildren(
      ...(step ? [this.#board.portrait(done), arrowsOf(step)] : [icon("check")]),
    );
    // A disabled button would drop the keyboard.
    button("guide-back").ariaDisabled = String(done === 0);
    button("guide-next").ariaDisabled = String(!step);
  }

  /** @param {GuideStep} step */
  #instruction({ label, words }) {
    const piece = this.#images.length > 0 ? "this piece" : label;
    return {
      slide: `Move ${piece} ${words}`,
      write: `Write ${label}: ${words}`,
      draw: `Go to ${label}: ${words}`,
    }[this.#guide.deed];
  }

  #list() {
    const [list, { steps }] = [part("guide-list"), this.#guide];
    const from = Math.max(Math.floor(this.#done / LIST_PAGE) - 1, 0) * LIST_PAGE;
    if (from !== this.#listedFrom) {
      const listed = steps.slice(from, from + 3 * LIST_PAGE);
      list.replaceChildren(...listed.map((step, index) => this.#item(step, from + index)));
      this.#listedFrom = from;
    }
    const items = [...list.querySelectorAll("li")];
    for (const [index, item] of items.entries()) {
      item.ariaCurrent = from + index === this.#done ? "step" : null;
      item.classList.toggle("done", from + index < this.#done);
    }
    const current = items[Math.min(this.#done - from, items.length - 1)];
    list.scrollTop = current.offsetTop - current.offsetHeight;
  }

  /** @type {(step: GuideStep, index: number) => HTMLElement} */
  #item({ label, words }, index) {
    const [item, src] = [html("li", ""), this.#images.at(Number(label) - 1)];
    const piece = src ? Object.assign(html("img", ""), { src, alt: "A piece" }) : html("b", label);
    item.append(html("small", index + 1), " ", piece, " ", html("span", words));
    item.onclick = () => this.#show(index);
    return item;
  }
}

/**
 * An arrow for each straight leg of a step.
 * @param {GuideStep} step
 */
function arrowsOf({ route }) {
  const arrows = html("div", "", "arrows");
  for (const [index, [x, y]] of route.slice(1, MOST_ARROWS + 1).entries()) {
    const turn = Math.atan2(y - route[index][1], x - route[index][0]);
    arrows.appendChild(icon("arrow")).style.rotate = `${turn}rad`;
  }
  return arrows;
}

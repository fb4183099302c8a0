// The tokens on screen. The engine draws them at the goal; this file moves them.

/** @import { SlideData } from "../data.js" */
/** @import { Stage } from "../stage.js" */
import { find, part, svg } from "../dom.js";
import { cutPhoto } from "./photo.js";

const SLIDE_MILLISECONDS = 130;

/**
 * @param {number} x
 * @param {number} y
 */
function placedAt(x, y) {
  return { transform: `translate(${x}px, ${y}px)` };
}

export class Pieces {
  #stage;
  #goal;
  /** @type {(Element | null)[]} The piece on each cell at the goal. */
  #atGoal;
  /** @type {(Element | null)[]} The piece on each cell now. */
  #onCell = [];

  /**
   * @param {Stage} stage
   * @param {SlideData} data
   */
  constructor(stage, { goal, photo }) {
    this.#stage = stage;
    this.#goal = goal;
    const drawn = [...stage.picture.querySelectorAll(".token")].reverse();
    this.#atGoal = goal.map((token) => (token === 0 ? null : (drawn.pop() ?? null)));
    if (photo !== null) cutPhoto(stage, this.#atGoal, photo);
    // The picture still shows the goal, so a copy serves as its thumbnail, with shared definitions.
    part("goal").append(stage.picture.cloneNode(true));
    find("#goal defs", SVGDefsElement).remove();
    for (const piece of this.#atGoal)
      piece?.append(svg("circle", { class: "home", cy: 18, r: 2.2 }));
  }

  /**
   * Lays the pieces out afresh, with no animation.
   * @param {number[]} position
   */
  arrange(position) {
    /** @type {(Element | null)[][]} */
    const unused = [];
    for (const [cell, token] of this.#goal.entries()) {
      unused[token] ??= [];
      unused[token].push(this.#atGoal[cell]);
    }
    this.#onCell = position.map((token) => unused[token].pop() ?? null);
    for (const [cell, token] of position.entries()) this.#rest(cell, token);
  }

  /**
   * Slides `token` between two cells. Across a wrap it fades out on one side and in on the other.
   * @param {number} token
   * @param {number} from
   * @param {number} to
   */
  slide(token, from, to) {
    const piece = this.#onCell[from];
    this.#onCell[from] = null;
    this.#onCell[to] = piece;
    this.#rest(to, token);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;

    const [[x0, y0], [x1, y1]] = [from, to].map((cell) => this.#stage.board.centres[cell]);
    const [dx, dy] = this.#stage.travel(from, to);
    const wraps = dx !== x1 - x0 || dy !== y1 - y0;
    const seam = [
      { ...placedAt(x0 + dx / 2, y0 + dy / 2), opacity: 0, offset: 0.5 },
      { ...placedAt(x1 - dx / 2, y1 - dy / 2), opacity: 0, offset: 0.5 },
    ];
    const frames = [placedAt(x0, y0), ...(wraps ? seam : []), placedAt(x1, y1)];
    const leaps = Math.hypot(dx, dy) > 1.5 * this.#stage.board.pitch;
    // A leaping token passes over the others.
    if (piece && leaps) piece.parentNode?.append(piece);
    piece?.animate(frames, {
      duration: SLIDE_MILLISECONDS * (wraps || leaps ? 2 : 1),
      easing: "ease-out",
    });
  }

  /**
   * @param {number} cell
   * @param {number} token
   */
  #rest(cell, token) {
    const piece = this.#onCell[cell];
    if (!piece) return;
    for (const animation of piece.getAnimations()) animation.cancel();
    piece.setAttribute("transform", `translate(${this.#stage.board.centres[cell].join(" ")})`);
    piece.classList.toggle("at-home", this.#goal[cell] === token);
  }
}

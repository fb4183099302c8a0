// The strip of levels, and the panel in which the chosen one is changed.

/** @import { Tabs } from "../make/tabs.js" */
/** @import { LevelCard } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
/** @import { Publisher } from "./publish.js" */
/** @import { TextEditor } from "./text.js" */
import { button, find, html, icon, part, say } from "../../../page/script/dom.js";
import { wholeNumber } from "../make/tools.js";
import { Oracle, sentence } from "../oracle.js";
import { showValues } from "./forms.js";
import { showPicture } from "./positions.js";

/** The levels are checked once there has been no edit for so many milliseconds. */
const LEVELS_SETTLING_TIME = 200;

export class LevelStrip {
  /** @type {Map<string, LevelCard>} By the key of its level, so that it follows a level that is moved. */
  #cards = new Map();
  /** @type {string[]} For each level, a text that changes when what the level asks does. */
  #keys = [];
  #chosen = 0;
  /** @type {number | null} The level that is being dragged to another place. */
  #dragged = null;
  #timer = 0;
  #workspace;
  #oracle;
  #tabs;

  /**
   * @param {Workspace} workspace
   * @param {WebAssembly.Module} module
   * @param {{tabs: Tabs, text: TextEditor, publisher: Publisher}} editor
   */
  constructor(workspace, module, { tabs, text, publisher }) {
    this.#workspace = workspace;
    this.#oracle = new Oracle(module);
    this.#tabs = tabs;
    /** @type {(key: string, value: unknown) => void} */
    const add = (key, value) => void workspace.edit({ addLevel: [key, value] });
    button("keep-start").onclick = () => keepStart(workspace);
    button("add-distance").onclick = () =>
      add("distance", wholeNumber(find("#level-distance", HTMLInputElement)));
    button("add-clues").onclick = () => add("grade", find("#level-grade", HTMLSelectElement).value);
    button("new-level").onclick = () => {
      tabs.open("levels");
      button(button("keep-start").disabled ? "add-distance" : "keep-start").focus();
    };
    button("level-earlier").onclick = () => this.#move(this.#chosen, this.#chosen - 1);
    button("level-later").onclick = () => this.#move(this.#chosen, this.#chosen + 1);
    button("level-remove").onclick = () => workspace.edit({ moveLevel: [this.#chosen, null] });
    button("level-play").onclick = () => publisher.tryGame(this.#chosen);
    button("level-text").onclick = () => {
      const offset = workspace.overview.levelOffsets[this.#chosen] ?? 0;
      text.reveal([offset, offset]);
    };
    workspace.listeners.push((isNew) => this.#follow(isNew));
  }

  /** @param {boolean} isNew */
  #follow(isNew) {
    const workspace = this.#workspace;
    const { board, levelOffsets } = workspace.overview;
    this.#oracle.stop();
    clearTimeout(this.#timer);
    button("keep-start").disabled = !board?.start;
    if (workspace.isMidEdit) return;
    if (isNew) {
      [this.#cards, this.#chosen] = [new Map(), 0];
      part("levels").replaceChildren();
    }
    const isOneMore = !isNew && levelOffsets.length === this.#keys.length + 1;
    this.#keys = levelOffsets.map((_, index) => keyOfLevel(workspace, index));
    const last = Math.max(this.#keys.length - 1, 0);
    const isAdded = isOneMore && !this.#cards.has(this.#keys[last]);
    this.#chosen = isAdded ? last : Math.min(this.#chosen, last);
    say("levels-summary", "");
    say("level-count", this.#keys.length || "");
    this.#show();
    if (isAdded) this.#scrollToChosen();
    if (board && this.#keys.length > 0)
      this.#timer = setTimeout(() => this.#check(), isNew ? 0 : LEVELS_SETTLING_TIME);
  }

  /** Gets the pictures of any new levels first, since proving the levels may take a while. */
  async #check() {
    const { draft } = this.#workspace;
    if (this.#keys.some((key) => !this.#cards.has(key))) {
      const { levels } = await this.#oracle.ask(draft, "levelPictures", () => {});
      for (const [index, card] of levels.entries())
        if (!this.#cards.has(this.#keys[index])) this.#cards.set(this.#keys[index], card);
      this.#show();
    }
    const { levels, text } = await this.#oracle.ask(draft, "levels", () => {});
    this.#cards = new Map(levels.map((card, index) => [this.#keys[index], card]));
    say("levels-summary", text);
    this.#show();
  }

  #show() {
    const [list, cards] = [part("levels"), this.#keys.map((key) => this.#cards.get(key))];
    // An item stays the same element while it stays in its place, so that it keeps the focus.
    while (list.children.length > cards.length) list.lastElementChild?.remove();
    while (list.children.length < cards.length) list.append(this.#item(list.children.length));
    for (const [index, card] of cards.entries()) {
      const [title, chapter] = ["title", "chapter"].map((key) => {
        const value = this.#workspace.value(["levels", String(index), key]);
        return typeof value === "string" ? value : "";
      });
      fillLevelItem(list.children[index], title, card);
      list.children[index].setAttribute("data-chapter", chapter);
    }
    say("broken-levels", cards.filter((card) => card?.verdict === "impossible").length || "");
    this.#showChosen();
  }

  #showChosen() {
    const [index, count] = [this.#chosen, this.#keys.length];
    part("level").hidden = count === 0;
    if (count === 0) return;
    const card = this.#cards.get(this.#keys[index]);
    part("levels").querySelectorAll("input")[index].checked = true;
    say("level-heading", `Level ${index + 1}${card?.summary ? ` · ${card.summary}` : ""}`);
    say("level-fault", [card?.fault, card?.fix].flatMap((s) => (s ? sentence(s) : [])).join(" "));
    part("level-fault").dataset.verdict = card?.verdict ?? "";
    showPicture(find("#level-picture", HTMLImageElement), card?.picture ?? null);
    button("level-earlier").ariaDisabled = String(index === 0);
    button("level-later").ariaDisabled = String(index === count - 1);
    for (const field of part("level").querySelectorAll("[data-level]"))
      field.setAttribute("data-path", `levels.${index}.${field.getAttribute("data-level")}`);
    showValues(this.#workspace);
  }

  #scrollToChosen() {
    part("levels").children[this.#chosen].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @type {(from: number, to: number) => void} */
  #move(from, to) {
    if (to < 0 || to >= this.#keys.length || !this.#workspace.edit({ moveLevel: [from, to] }))
      return;
    this.#chosen = to;
    this.#showChosen();
    this.#scrollToChosen();
  }

  /** @param {number} index */
  #item(index) {
    const [item, label, caption] = [html("li", ""), html("label", ""), html("span", "", "caption")];
    const choice = Object.assign(html("input", "", "spoken"), { type: "radio", name: "level" });
    choice.onclick = () => {
      this.#chosen = index;
      this.#showChosen();
      if (this.#tabs.current !== "levels") this.#tabs.open("levels");
    };
    caption.append(html("b", `${index + 1}. `), html("span", "", "summary"));
    const picture = Object.assign(html("img", ""), { alt: "", draggable: false });
    label.append(choice, picture, caption, html("span", "", "fault"), html("span", "", "sign"));
    item.append(label);
    item.draggable = true;
    item.ondragstart = (event) => {
      this.#dragged = index;
      event.dataTransfer?.setData("application/x-level", String(index));
    };
    item.ondragend = () => {
      this.#dragged = null;
    };
    item.ondragover = (event) => {
      if (this.#dragged !== null) event.preventDefault();
    };
    item.ondrop = () => {
      if (this.#dragged !== null) this.#move(this.#dragged, index);
    };
    return item;
  }
}

/**
 * Makes the start a level that any solve passes, since few players find the shortest way through a shuffle.
 * @param {Workspace} workspace
 */
export function keepStart(workspace) {
  const { board, levelOffsets } = workspace.overview;
  const path = ["levels", String(levelOffsets.length), "pass"];
  // Edits from one source are undone together.
  const source = path.join(".");
  if (workspace.edit({ addLevel: ["position", board?.start] }, source))
    workspace.edit({ set: [path, "any"] }, source);
}

/**
 * A level's values with those of the puzzle that it is played on.
 * @param {Workspace} workspace
 * @param {number} index
 */
function keyOfLevel(workspace, index) {
  const level = Object(workspace.value(["levels", String(index)]));
  const puzzle = level.puzzle
    ? workspace.value(["puzzles", String(level.puzzle)])
    : [workspace.overview.board?.key, workspace.overview.board?.start, workspace.value(["tour"])];
  // Where the engine deals a level, its title is a part of the seed.
  const isDealt = "distance" in level || "grade" in level;
  return JSON.stringify([
    { ...level, text: "", chapter: "", title: isDealt && level.title },
    puzzle,
    isDealt && index,
  ]);
}

/**
 * A level with no card yet keeps its last picture, faded.
 * @param {Element} item
 * @param {string} title
 * @param {LevelCard | undefined} card
 */
function fillLevelItem(item, title, card) {
  const [picture, summary, fault, sign] = item.querySelectorAll("img, .summary, .fault, .sign");
  const isBroken = card?.verdict === "impossible";
  item.setAttribute("data-verdict", card?.verdict ?? "");
  item.setAttribute("title", title);
  item.ariaBusy = String(!card?.verdict);
  if (card && picture instanceof HTMLImageElement) showPicture(picture, card.picture);
  summary.textContent = isBroken ? "broken" : card?.fault ? "unchecked" : card?.summary || "…";
  fault.textContent = isBroken && card.fault ? sentence(card.fault) : "";
  sign.replaceChildren(...(card?.fault ? [icon(isBroken ? "verdict-bad" : "verdict-unsure")] : []));
}

// The page on which a puzzle is entered. The engine says what each input does; this keeps the entries,
// so that any can be undone.

/** @import { Call, Entry, EntryInput, EntryView, MineCall } from "../protocol.js" */
import { button, find, html, part, say } from "../../../page/script/dom.js";
import { Refusal } from "../../../page/script/engine.js";
import { sentence } from "../oracle.js";
import { EntryBoard } from "./entry-board.js";
import { keepInTab, keptInTab, SizeChoice } from "./parts.js";

/** So many inputs can still be undone after a reload. */
const KEPT_UNDOS = 20;

export class Entering {
  /** @type {() => void} Hears of every input. */
  onChange = () => {};
  /** @type {EntryView | null} */
  view = null;
  /** @type {string[]} The pieces of a screenshot, by label from 1. */
  images = keptInTab("images") ?? [];
  /** @type {Entry[]} */
  #past = keptInTab("past") ?? [];
  /** @type {number | undefined} The last number, if it has just written itself. Its key then does nothing. */
  #selfWritten;
  #board = new EntryBoard((input) => this.#take(input));
  #sizes = new SizeChoice("entry-size", (size) => this.#take({ size }));
  #call;

  /** @param {(call: Call) => unknown} call */
  constructor(call) {
    this.#call = call;
    const variants = find("#entry-variant", HTMLSelectElement);
    variants.onchange = () => this.#take({ variant: variants.selectedIndex });
    button("entry-clear").onclick = () => this.#take({ size: this.#sizes.size });
    button("entry-erase").onclick = () => this.#take({ key: null });
    button("entry-undo").onclick = () => this.#undo();
    document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (!part("entering").hidden && key === "z" && (ctrlKey || metaKey)) this.#undo();
    });
    const entry = keptInTab("entry");
    if (entry) this.#ask({ enter: [entry, null] });
  }

  /** What has been entered, as a text that changes only when that does. */
  get content() {
    return JSON.stringify(this.view?.entry.content);
  }

  /**
   * Starts on another puzzle.
   * @param {MineCall} call It gives the first view.
   * @param {string[]} images
   */
  begin(call, images) {
    this.images = images;
    this.#setPast([]);
    keepInTab("images", images);
    this.#ask(call);
  }

  /**
   * Shows the engine's last view, and any `problem` in the place of its advice.
   * @param {string | null} [problem]
   */
  show(problem = this.view?.problem) {
    if (!this.view) return;
    const { size, advice, variants, variant, missing } = this.view;
    this.#board.show(this.view, this.images);
    this.#showTools(this.view);
    this.#showKeys(this.view);
    this.#sizes.show(size);
    const list = find("#entry-variant", HTMLSelectElement);
    list.replaceChildren(...variants.map((name) => html("option", name)));
    list.selectedIndex = variant;
    part("entry-options").hidden = button("entry-clear").hidden = this.images.length > 0;
    button("entry-undo").disabled = this.#past.length === 0;
    say("entry-advice", problem ?? advice);
    part("entering").classList.toggle("has-problem", Boolean(problem));
    say("entry-solve", missing ?? "Solve");
    button("entry-solve").disabled = missing !== null || this.view.problem !== null;
  }

  /** @param {EntryInput} input */
  #take(input) {
    if (!this.view || ("key" in input && input.key === this.#selfWritten)) return;
    const [{ entry, keys }, before] = [this.view, this.content];
    this.#ask({ enter: [entry, input] });
    if ("key" in input && this.view.keys.every(([, isUsed]) => isUsed))
      this.#selfWritten = keys.find(([key, wasUsed]) => !wasUsed && key !== input.key)?.[0];
    if (this.content !== before) this.#setPast([...this.#past, entry]);
  }

  /** @param {Entry[]} past */
  #setPast(past) {
    this.#past = past;
    keepInTab("past", past.slice(-KEPT_UNDOS));
    button("entry-undo").disabled = past.length === 0;
  }

  #undo() {
    const entry = this.#past.at(-1);
    this.#setPast(this.#past.slice(0, -1));
    if (entry) this.#ask({ enter: [entry, null] });
  }

  /** @param {MineCall} call */
  #ask(call) {
    this.onChange();
    this.#selfWritten = undefined;
    try {
      this.view = /** @type {EntryView} */ (this.#call({ mine: call }));
      keepInTab("entry", this.view.entry);
      this.show();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.show(sentence(error.message));
    }
  }

  /** @param {EntryView} view */
  #showTools({ tools, entry }) {
    for (const [index, control] of buttonsIn("entry-tools", tools.length).entries()) {
      const [tool, name] = tools[index];
      [control.value, control.textContent] = [tool, name];
      control.ariaPressed = String(tool === entry.tool);
      control.onclick = () => this.#take({ tool });
    }
  }

  /** @param {EntryView} view */
  #showKeys({ keys }) {
    button("entry-erase").hidden = keys.length === 0;
    for (const [index, control] of buttonsIn("entry-keys", keys.length).entries()) {
      const [key, isUsed] = keys[index];
      control.textContent = key === 0 ? "gap" : String(key);
      // The keyboard has digits of its own, so Tab passes these by.
      Object.assign(control, { value: key, className: isUsed ? "used" : "", tabIndex: -1 });
      control.onclick = () => this.#take({ key });
    }
  }
}

/**
 * Gives an element so many buttons, and returns them. It keeps those that it has, since one may have the keyboard.
 * @type {(id: string, count: number) => HTMLButtonElement[]}
 */
function buttonsIn(id, count) {
  if (part(id).childElementCount !== count)
    part(id).replaceChildren(...Array.from({ length: count }, () => html("button", "")));
  return [...part(id).querySelectorAll("button")];
}

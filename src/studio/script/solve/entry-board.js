// The board on which a puzzle is entered. It shows the engine's view, and forwards taps, drags and keys.

/** @import { EntryInput, EntryView } from "../protocol.js" */
/** @import { ToolDrag } from "../board/gestures.js" */
/** @import { Spot } from "../board/slots.js" */
import { part, svg } from "../../../page/script/dom.js";
import { ARROW_WAYS, SlotLayer } from "../board/slots.js";
import { parsePicture } from "./parts.js";
import { ZoomableBoard } from "./zoomable-board.js";

export class EntryBoard {
  #layer = new SlotLayer();
  #board = new ZoomableBoard("entry", (at) => this.#drag(at));
  #send;
  /** @type {number | null} The cell that the engine has chosen. */
  #cursor = null;
  /** The greatest number that can be typed, or 0 if none can. */
  #greatest = 0;
  /** The digits of a number that may yet get another. */
  #digits = "";
  /** Whether the last key was a digit. */
  #followsDigit = false;
  #pending = svg("text", { class: "pending", dy: "0.35em" });

  /** @param {(input: EntryInput) => void} send */
  constructor(send) {
    this.#send = send;
    part("entry-board").onkeydown = (event) => this.#steer(event);
    // Digits are taken wherever on the page the keyboard is.
    part("entering").onkeydown = (event) => this.#type(event);
    const stopTyping = () => {
      this.#followsDigit = false;
      this.#endNumber();
    };
    part("entering").addEventListener("pointerdown", stopTyping, { capture: true });
  }

  /**
   * @param {EntryView} view
   * @param {string[]} images
   */
  show({ picture, slots, gap, holes, names, keys, entry: { cursor } }, images) {
    const hadFocus = part("entry-board").contains(document.activeElement);
    const [drawing, shapes] = [parsePicture(picture, images), this.#layer.replace(slots, false)];
    /** @type {(cell: number, text: string, look: string) => SVGElement} */
    const note = (cell, text, look) => {
      const [x, y] = slots[cell].centre;
      return svg("text", { class: look, x, y, dy: look === "name" ? 26 : "0.35em" }, text);
    };
    for (const hole of holes) shapes[hole].classList.add("hole");
    const cells = [...slots.keys()].filter((cell) => !holes.includes(cell));
    drawing.append(...shapes, ...names.map((name, index) => note(cells[index], name, "name")));
    if (gap !== null) drawing.append(note(gap, "gap", "gap"));
    drawing.append(this.#pending);
    this.#board.show(drawing);

    this.#greatest = Math.max(0, ...keys.map(([number]) => number));
    this.#setDigits("");
    if (cursor !== null) {
      this.#layer.focus = slots[cursor].centre;
      this.#board.reveal(this.#layer.focus);
    }
    this.#cursor = cursor;
    this.#markCursor();
    this.#layer.settleFocus(hadFocus);
  }

  /** Whether a space or Enter would only end a number, and press nothing. */
  get #isTyping() {
    return this.#followsDigit || this.#digits !== "";
  }

  /** @type {(at: Spot) => ToolDrag | null} */
  #drag(at) {
    const first = this.#layer.indexAt(at);
    if (first === undefined) return null;
    const [stroke, extend] = this.#layer.beginStroke(first, at);
    /** @param {Spot} to */
    const move = (to) => {
      extend(to);
      this.#layer.highlight(stroke);
    };
    move(at);
    return { move, end: () => this.#send({ stroke }), cancel: () => this.#markCursor() };
  }

  #markCursor() {
    this.#layer.highlight(this.#cursor === null ? [] : [this.#cursor]);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const [way, index] = [ARROW_WAYS[event.key], this.#layer.indexOf(event.target)];
    const taps = (event.key === "Enter" || event.key === " ") && !this.#isTyping;
    if (index === undefined || event.altKey || !(way || taps)) return;
    event.preventDefault();
    this.#endNumber();
    this.#layer.focus = this.#layer.slots[index].centre;
    if (!way) return this.#send({ stroke: [index] });
    const next = this.#layer.stepFocus(way);
    this.#board.reveal(this.#layer.focus);
    if (next === undefined) return;
    if (event.shiftKey) this.#layer.dragByKey(index, next, (stroke) => this.#send({ stroke }));
    // Where numbers are typed, they go to the cell that has the keyboard.
    else if (this.#greatest > 0) this.#send({ stroke: [next] });
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const endsNumber = this.#isTyping && ["Enter", " ", ","].includes(key);
    this.#followsDigit = false;
    if (!this.#greatest || target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey)
      return;
    if (/^\d$/.test(key)) {
      // Some browsers press a button when a space is let go, so the keyboard leaves it.
      if (target instanceof HTMLButtonElement) part("entering").focus();
      this.#followsDigit = true;
      this.#setDigits(this.#digits + key);
      if (this.#digits === "0" || 10 * Number(this.#digits) > this.#greatest) this.#endNumber();
    } else if (key === "Backspace" || key === "Delete") {
      if (this.#digits) this.#setDigits("");
      else this.#send({ key: null });
    } else if (key === "Tab") return this.#endNumber();
    else if (endsNumber) this.#endNumber();
    else return;
    event.preventDefault();
  }

  #endNumber() {
    const digits = this.#digits;
    this.#setDigits("");
    if (digits) this.#send({ key: Number(digits) });
  }

  /** @param {string} digits */
  #setDigits(digits) {
    this.#digits = digits;
    this.#pending.textContent = digits && `${digits}…`;
    this.#pending.setAttribute("transform", `translate(${this.#layer.focus.join(" ")})`);
  }
}

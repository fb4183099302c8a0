// A layer of clear shapes over one of the engine's pictures. They take the pointer and the keyboard.

/** @import { Slot } from "../protocol.js" */
import { svg } from "../../../page/script/dom.js";

/** @typedef {[number, number]} Spot A point, in the picture or in the window. */

/** @type {Record<string, Spot | undefined>} */
export const ARROW_WAYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class SlotLayer {
  /** @type {Slot[]} */
  slots = [];
  /** @type {Spot} Where in the picture the keyboard is. */
  focus = [0, 0];
  /** @type {Map<Element, number>} The slot of each shape that is shown. */
  #shapes = new Map();
  /** @type {number[]} The slots that the arrows have passed since Shift went down. */
  #keyStroke = [];

  /**
   * Takes new slots, and returns their shapes.
   * @param {Slot[]} slots
   * @param {boolean} showsFree Whether those with no cell get one too.
   */
  replace(slots, showsFree) {
    const shown = [...slots.entries()].filter(([, { cell }]) => showsFree || cell !== null);
    this.slots = slots;
    this.#keyStroke = [];
    this.#shapes = new Map(shown.map(([index, slot]) => [slotShape(slot), index]));
    return [...this.#shapes.keys()];
  }

  /** @param {EventTarget | null} shape */
  indexOf(shape) {
    return shape instanceof Element ? this.#shapes.get(shape) : undefined;
  }

  /** @param {Spot} at In the window. */
  indexAt(at) {
    return this.indexOf(document.elementFromPoint(...at));
  }

  /**
   * Gives these slots a class, and takes it from all others.
   * @param {number[]} slots
   */
  highlight(slots, look = "chosen") {
    const chosen = new Set(slots);
    for (const [shape, index] of this.#shapes) shape.classList.toggle(look, chosen.has(index));
  }

  /**
   * Begins the stroke of a pointer that is `at` the slot `first`. Returns the slots that it has passed, and the
   * function that takes it on to another point. A quick pointer crosses several slots between two events.
   * @type {(first: number, at: Spot) => [number[], (to: Spot) => void]}
   */
  beginStroke(first, at) {
    const stroke = [first];
    let [x, y] = at;
    /** @param {Spot} to */
    const extend = ([toX, toY]) => {
      const steps = Math.ceil(Math.hypot(toX - x, toY - y) / 6);
      for (let step = 1; step <= steps; step++) {
        const index = this.indexAt([
          x + ((toX - x) * step) / steps,
          y + ((toY - y) * step) / steps,
        ]);
        if (index !== undefined && index !== stroke.at(-1)) stroke.push(index);
      }
      [x, y] = [toX, toY];
    };
    return [stroke, extend];
  }

  /**
   * Adds a step to the drag that the arrows make while Shift is held. `onEnd` gets it when Shift is let go.
   * @type {(from: number, to: number, onEnd: (stroke: number[]) => void) => void}
   */
  dragByKey(from, to, onEnd) {
    if (this.#keyStroke.at(-1) !== from) this.#keyStroke = [from];
    this.#keyStroke.push(to);
    this.highlight(this.#keyStroke);
    document.onkeyup = ({ shiftKey }) => {
      if (!shiftKey && this.#keyStroke.length > 0) onEnd(this.#keyStroke.splice(0));
    };
  }

  /**
   * Makes the slot that is nearest to `focus` the one that Tab reaches.
   * @param {boolean} takesFocus
   */
  settleFocus(takesFocus) {
    this.#chooseFocus(([x, y]) => Math.hypot(x, y), takesFocus);
  }

  /**
   * Moves the keyboard to the next slot in some direction, and returns its index if there is one.
   * @param {Spot} way
   */
  stepFocus(way) {
    const next = this.#chooseFocus(([x, y]) => {
      const [ahead, aside] = [x * way[0] + y * way[1], Math.abs(x * way[1] - y * way[0])];
      return ahead > 0 ? ahead + 2 * aside : Number.POSITIVE_INFINITY;
    }, true);
    if (next !== undefined) this.focus = this.slots[next].centre;
    return next;
  }

  /**
   * Chooses the slot whose offset from `focus` has the least `cost`, and returns its index.
   * @param {(offset: Spot) => number} cost
   * @param {boolean} takesFocus
   */
  #chooseFocus(cost, takesFocus) {
    const shapes = [...this.#shapes];
    const costs = shapes.map(([, index]) => {
      const [x, y] = this.slots[index].centre;
      return cost([x - this.focus[0], y - this.focus[1]]);
    });
    const least = Math.min(...costs);
    if (least === Number.POSITIVE_INFINITY) return undefined;
    const [chosen, index] = shapes[costs.indexOf(least)];
    chosen.parentElement?.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    chosen.setAttribute("tabindex", "0");
    if (takesFocus && chosen instanceof SVGElement) chosen.focus({ preventScroll: true });
    return index;
  }
}

/** @param {Slot} slot */
function slotShape({ cell, name, centre, outline }) {
  return svg("path", {
    class: cell === null ? "slot free" : "slot",
    d: `M${centre}${outline}`,
    role: "button",
    tabindex: -1,
    "aria-label": name ?? "No cell",
  });
}

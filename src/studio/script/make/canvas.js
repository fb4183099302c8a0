// The engine's picture, under a layer of slots that take the pointer and the keyboard.

/** @import { Slot } from "../protocol.js" */
import { part, svg } from "../../../page/script/dom.js";

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How far the drawing reaches beyond the centre of a slot, in its own units. */
const MARGIN = 68;

export class Canvas {
  /** @type {Slot[]} */
  slots = [];
  /** @type {(stroke: number[]) => void} Hears of the slots that a tap, a key or a drag has passed. */
  onStroke = () => {};
  /** @type {Map<Element, number>} The slot of each shape that is shown. */
  #shapes = new Map();
  /** @type {number[] | null} */
  #stroke = null;
  /** Where the keyboard is. */
  #focus = [0, 0];
  #pointer = [0, 0];

  constructor() {
    const surface = part("canvas");
    surface.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      [this.#stroke, this.#pointer] = [[], [event.clientX, event.clientY]];
      surface.setPointerCapture(event.pointerId);
      this.#extend(event);
    };
    surface.onpointermove = (event) => event.isPrimary && this.#extend(event);
    surface.onpointerup = (event) => {
      this.#extend(event);
      const stroke = this.#stroke;
      this.#stroke = null;
      if (stroke?.length) this.onStroke(stroke);
    };
    surface.onpointercancel = () => {
      this.#stroke = null;
      this.highlight([]);
    };
    surface.onkeydown = (event) => this.#press(event);
  }

  /**
   * @param {string} picture The engine's SVG, in which an author's text is escaped.
   * @param {Slot[]} slots
   * @param {boolean} showsFree Whether to show the slots that have no cell.
   * @param {number[] | null} anchor A cell of the last slots, and what it is among these.
   */
  show(picture, slots, showsFree, anchor) {
    const hadFocus = part("canvas").contains(document.activeElement);
    const [from, to] = [this.slots, slots].map((all, when) =>
      all.find(({ cell }) => cell === anchor?.[when]),
    );
    if (from && to)
      this.#focus = this.#focus.map((at, axis) => at + to.centre[axis] - from.centre[axis]);
    this.slots = slots;
    this.#shapes = new Map(
      slots.flatMap(({ cell, name, centre, outline }, index) => {
        if (cell === null && !showsFree) return [];
        const look = {
          class: cell === null ? "slot free" : "slot",
          d: `M${centre.join(" ")}${outline}`,
        };
        return [
          [
            svg("path", { ...look, role: "button", tabindex: -1, "aria-label": name ?? "No cell" }),
            index,
          ],
        ];
      }),
    );

    const drawing = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    drawing.removeAttribute("role");
    drawing.querySelector("title")?.remove();
    drawing.append(...this.#shapes.keys());
    if (showsFree) {
      const [xs, ys] = [0, 1].map((axis) => slots.map(({ centre }) => centre[axis]));
      const [left, top] = [xs, ys].map((all) => Math.min(...all) - MARGIN);
      const [right, bottom] = [xs, ys].map((all) => Math.max(...all) + MARGIN);
      drawing.setAttribute("viewBox", [left, top, right - left, bottom - top].join(" "));
    }
    part("canvas").replaceChildren(drawing);
    this.#moveFocus(([x, y]) => Math.hypot(x, y), hadFocus);
  }

  clear() {
    [this.slots, this.#shapes] = [[], new Map()];
    part("canvas").replaceChildren();
  }

  /** @param {number[]} slots */
  highlight(slots) {
    for (const [shape, index] of this.#shapes)
      shape.classList.toggle("chosen", slots.includes(index));
  }

  /**
   * Adds to the stroke. A quick pointer crosses whole slots between two events.
   * @param {PointerEvent} event
   */
  #extend({ clientX, clientY }) {
    if (!this.#stroke) return;
    const [x, y] = this.#pointer;
    const steps = Math.ceil(Math.hypot(clientX - x, clientY - y) / 6) || 1;
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const shape = document.elementFromPoint(x + (clientX - x) * share, y + (clientY - y) * share);
      const index = shape ? this.#shapes.get(shape) : undefined;
      if (index !== undefined && index !== this.#stroke.at(-1)) this.#stroke.push(index);
    }
    this.#pointer = [clientX, clientY];
    this.highlight(this.#stroke);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [way, index] = [
      ARROWS[event.key],
      this.#shapes.get(/** @type {Element} */ (event.target)),
    ];
    if (index === undefined || !(way || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    this.#focus = this.slots[index].centre;
    if (!way) return this.onStroke([index]);
    const next = this.#moveFocus(([x, y]) => {
      const [ahead, aside] = [x * way[0] + y * way[1], Math.abs(x * way[1] - y * way[0])];
      return ahead > 0 ? ahead + 2 * aside : Number.POSITIVE_INFINITY;
    }, true);
    if (!event.shiftKey || next === undefined) return;
    // With Shift an arrow is a short drag.
    this.#focus = this.slots[next].centre;
    this.onStroke([index, next]);
  }

  /**
   * Makes the slot whose offset from the focus has the least `cost` the one that Tab reaches, and
   * returns its index.
   * @param {(offset: number[]) => number} cost
   * @param {boolean} takesFocus
   */
  #moveFocus(cost, takesFocus) {
    const shapes = [...this.#shapes];
    const costs = shapes.map(([, index]) =>
      cost(this.slots[index].centre.map((at, axis) => at - this.#focus[axis])),
    );
    const least = Math.min(...costs);
    if (least === Number.POSITIVE_INFINITY) return undefined;
    const [chosen, index] = shapes[costs.indexOf(least)];
    for (const [shape] of shapes) shape.setAttribute("tabindex", shape === chosen ? "0" : "-1");
    if (takesFocus && chosen instanceof SVGElement) chosen.focus({ preventScroll: true });
    return index;
  }
}

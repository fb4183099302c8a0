// The engine's picture, under a layer of slots that take the pointer and the keyboard.

/** @import { BoardOverview, Slot } from "../protocol.js" */
/** @import { Spot } from "../board/slots.js" */
/** @import { Extent } from "../board/camera.js" */
/** @import { ToolDrag } from "../board/gestures.js" */
import { part, svg } from "../../../page/script/dom.js";
import { Camera, eachAxis } from "../board/camera.js";
import { watchGestures } from "../board/gestures.js";
import { extentOfDrawing, parseSvg } from "../board/pictures.js";
import { ARROW_WAYS, SlotLayer } from "../board/slots.js";

/**
 * What a drag from a slot does: "paint" marks every slot that it passes, "pair" joins the first to the
 * last, "carry" takes the cell along, and "pan" moves the camera.
 * @typedef {"paint" | "pair" | "carry" | "pan"} DragKind
 */
/**
 * @typedef {object} Scene
 * @property {DragKind} drag
 * @property {boolean} [showsFree] Whether the slots that have no cell are shown.
 * @property {boolean} [showsFlaws] Whether the cells that a flaw of the shape is about are marked.
 */

/** In the units of the picture: how far it reaches beyond the centre of a free slot. */
const SLOT_MARGIN = 46;
/** How far one key carries a cell in the picture, and pans in pixels. */
const KEY_STEP = { carry: 26, pan: 60 };

export class Canvas {
  camera = new Camera(
    { surface: part("canvas"), room: part("room"), controls: part("zoom") },
    true,
  );
  /** @type {(stroke: number[]) => void} Hears of the slots that a tap, a key or a drag has passed. */
  onStroke = () => {};
  /** @type {(cell: number, by: Spot) => void} Hears how far a cell was carried. */
  onCarry = () => {};
  /** @type {(cell: number) => number[]} */
  neighboursOf = () => [];
  #layer = new SlotLayer();
  #root = svg("svg", { "stroke-linecap": "round", "stroke-linejoin": "round" });
  #pictureLayer = svg("g", {});
  #slotLayer = svg("g", {});
  /** What the two layers were last made from. */
  #drawn = { slots: "", picture: "" };
  /** @type {Extent} */
  #extent = { x: 0, y: 0, width: 1, height: 1 };
  /** What follows the pointer during a drag. */
  #guide = svg("path", { class: "guide" });
  /** @type {DragKind} */
  #drag = "paint";
  /** @type {number | null} The cell that is being put down, while one is. */
  #carried = null;

  constructor() {
    this.#root.append(this.#pictureLayer, this.#slotLayer, this.#guide);
    watchGestures(this.camera, (at) => {
      const index = this.#layer.indexAt(at);
      if (index === undefined || this.#drag === "pan") return null;
      return this.#drag === "carry" ? this.#carry(index, at) : this.#stroke(index, at);
    });
    part("canvas").onkeydown = (event) => this.#press(event);
  }

  /**
   * @param {string} picture The engine's SVG, in which an author's text is escaped.
   * @param {BoardOverview} board
   * @param {Scene} scene
   * @param {number[] | null} anchor A cell of the last slots, and what it is among these.
   */
  show(picture, board, scene, anchor) {
    const { drag, showsFree = false, showsFlaws } = scene;
    const hadFocus = part("canvas").contains(document.activeElement);
    const pins = this.#pins(board, anchor);
    const carried = board.slots.find(({ cell }) => cell !== null && cell === this.#carried);
    if (carried) this.#layer.focus = carried.centre;
    else if (pins.length > 0)
      this.#layer.focus = eachAxis(
        (axis) => this.#layer.focus[axis] + pins[0][1][axis] - pins[0][0][axis],
      );
    this.#drag = drag;
    // Many edits change neither layer, and a large board's take long to make.
    const slotsKey = JSON.stringify([board.slots, showsFree]);
    if (slotsKey !== this.#drawn.slots)
      this.#slotLayer.replaceChildren(...this.#layer.replace(board.slots, showsFree));
    if (slotsKey !== this.#drawn.slots || picture !== this.#drawn.picture)
      this.#extent = drawPicture(this.#pictureLayer, picture, showsFree ? board.slots : null);
    this.#drawn = { slots: slotsKey, picture };
    this.highlight([]);
    const flawed = new Set(showsFlaws ? board.flaws.flatMap(([, cells]) => cells) : []);
    const marked = board.slots.flatMap(({ cell }, slot) => (flawed.has(cell ?? -1) ? slot : []));
    this.#layer.highlight(marked, "flawed");
    for (const [role, light, dark] of board.palette)
      part("canvas").style.setProperty(`--${role}`, `light-dark(${light}, ${dark})`);
    part("canvas").dataset.drag = drag;
    if (!this.#root.isConnected) part("canvas").append(this.#root);
    this.camera.follow(this.#extent, pins);
    this.#layer.settleFocus(hadFocus);
  }

  get slots() {
    return this.#layer.slots;
  }

  clear() {
    this.#layer.replace([], false);
    this.#drawn.slots = "";
    this.#root.remove();
  }

  /** @param {number[]} slots */
  highlight(slots) {
    this.#layer.highlight(slots);
  }

  /**
   * The centres, before and after an edit, of cells that it has not moved. A graph's picture may also
   * have changed its scale, so that gets two.
   * @param {BoardOverview} board
   * @param {number[] | null} anchor
   * @returns {[Spot, Spot][]}
   */
  #pins({ slots, isGraph }, anchor) {
    if (isGraph && (anchor || this.#carried !== null)) {
      const centres = new Map(slots.map(({ name, centre }) => [name, centre]));
      /** @type {[Spot, Spot][]} */
      const pins = this.slots.flatMap(({ cell, name, centre }) => {
        const now = cell !== null && cell !== this.#carried && centres.get(name);
        return now ? [[centre, now]] : [];
      });
      return pins.filter((_, index) => index === 0 || index === pins.length - 1);
    }
    const [from, to] = [this.slots, slots].map((all, when) =>
      all.find(({ cell }) => cell === anchor?.[when]),
    );
    return from && to ? [[from.centre, to.centre]] : [];
  }

  /** @type {(first: number, at: Spot) => ToolDrag} */
  #stroke(first, at) {
    const [stroke, extend] = this.#layer.beginStroke(first, at);
    const cancel = () => {
      this.#guide.removeAttribute("d");
      this.highlight([]);
    };
    /** @param {Spot} to */
    const move = (to) => {
      extend(to);
      if (this.#drag !== "pair") return this.highlight(stroke);
      this.highlight([first, ...stroke.slice(-1)]);
      this.#guide.setAttribute("d", `M${this.slots[first].centre}L${this.camera.inPicture(to)}`);
    };
    const end = () => {
      cancel();
      this.onStroke(stroke);
    };
    this.highlight(stroke);
    return { move, end, cancel };
  }

  /** @type {(index: number, at: Spot) => ToolDrag | null} */
  #carry(index, at) {
    const { cell, centre, outline } = this.slots[index];
    if (cell === null) return null;
    const neighbours = new Set(this.neighboursOf(cell));
    const ends = this.slots.filter((slot) => slot.cell !== null && neighbours.has(slot.cell));
    const grip = this.camera.inPicture(at);
    /** @type {Spot} */
    let by = [0, 0];
    const cancel = () => this.#guide.removeAttribute("d");
    /** @param {Spot} to */
    const move = (to) => {
      const now = this.camera.inPicture(to);
      by = eachAxis((axis) => now[axis] - grip[axis]);
      const place = eachAxis((axis) => centre[axis] + by[axis]);
      const edges = ends.map((end) => `M${place}L${end.centre}`);
      this.#guide.setAttribute("d", `M${place}${outline}${edges.join("")}`);
    };
    const end = () => {
      cancel();
      // A tap is seldom quite still.
      if (Math.hypot(...by) > 4) this.#putDown(cell, by);
    };
    return { move, end, cancel };
  }

  /** @type {(cell: number, by: Spot) => void} */
  #putDown(cell, by) {
    this.#carried = cell;
    this.onCarry(cell, by);
    this.#carried = null;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const way = ARROW_WAYS[event.key];
    const index = this.#layer.indexOf(event.target);
    if (index === undefined || !(way || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    const { cell, centre } = this.slots[index];
    const isDrawing = this.#drag === "paint" || this.#drag === "pair";
    this.#layer.focus = centre;
    if (!way) return isDrawing ? this.onStroke([index]) : undefined;
    if (event.altKey || this.#drag === "pan")
      return this.camera.pan(eachAxis((axis) => -way[axis] * KEY_STEP.pan));
    if (event.shiftKey && !isDrawing && cell !== null)
      return this.#putDown(
        cell,
        eachAxis((axis) => way[axis] * KEY_STEP.carry),
      );
    const next = this.#layer.stepFocus(way);
    if (next === undefined) return;
    this.camera.reveal(this.#layer.focus);
    if (event.shiftKey) this.#layer.dragByKey(index, next, this.onStroke);
  }
}

/**
 * Fills `layer` with the engine's `picture`, and returns the box that it takes up.
 * @param {SVGElement} layer
 * @param {string} picture
 * @param {Slot[] | null} slots If these are given, the paper is stretched to hold them all.
 * @returns {Extent}
 */
function drawPicture(layer, picture, slots) {
  const drawing = parseSvg(picture);
  for (const name of ["font-family", "font-weight", "text-anchor"])
    layer.setAttribute(name, drawing.getAttribute(name) ?? "");
  layer.replaceChildren(...drawing.children);
  if (!slots) return extentOfDrawing(drawing);
  const extent = extentOfSlots(slots);
  for (const [name, value] of Object.entries(extent))
    layer.querySelector(".paper")?.setAttribute(name, String(value));
  return extent;
}

/** @type {(slots: Slot[]) => Extent} */
function extentOfSlots(slots) {
  const along = (/** @type {number} */ axis) => slots.map(({ centre }) => centre[axis]);
  const [x, y] = eachAxis((axis) => Math.min(...along(axis)) - SLOT_MARGIN);
  const [right, bottom] = eachAxis((axis) => Math.max(...along(axis)) + SLOT_MARGIN);
  return { x, y, width: right - x, height: bottom - y };
}

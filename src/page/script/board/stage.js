// The board on screen: where its cells are, how large it is drawn, and its layers.

import { PAGE } from "../data.js";
import { button, find, part, svg } from "../dom.js";

/** @typedef {[number, number]} Point In the units of the picture. */

/** A board whose cells would be fewer pixels apart than this opens zoomed in, and scrolls. */
const LEAST_PITCH = 24;
const ZOOMED_PITCH = 40;

/** @type {(point: Point, way: Point, share?: number) => Point} */
export function plus([x, y], [dx, dy], share = 1) {
  return [x + dx * share, y + dy * share];
}

/** @type {(point: Point, origin: Point) => Point} */
export function minus(point, origin) {
  return plus(point, origin, -1);
}

export class Stage {
  board = PAGE.boards[0];
  picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  /** @type {Map<string, {group: SVGElement, key: string}>} */
  #layers = new Map();
  #wantsZoom = true;
  /** @type {number | null} */
  #followed = null;

  constructor() {
    button("zoom").addEventListener("click", () => {
      this.#wantsZoom = !this.#wantsZoom;
      this.#fit();
    });
    new ResizeObserver(() => this.#fit()).observe(find("main", HTMLElement));
  }

  /**
   * Shows one of the page's boards, at its goal, unless that is the one on the stage.
   * @param {number} index
   */
  mount(index) {
    if (this.board === PAGE.boards[index] && this.picture.isConnected) return;
    const { sharedBlocks } = PAGE.boards[index];
    const template = document.querySelectorAll("template")[sharedBlocks ? 0 : index];
    const pictures = template.content.querySelectorAll("svg");
    const copy = (at = 0) => document.importNode(pictures[at], true);
    [this.board, this.picture, this.#followed] = [PAGE.boards[index], copy(), null];
    if (sharedBlocks) this.#replaceBlocks(sharedBlocks);
    this.#layers.clear();
    // The picture's text is in the order of the goal. The cursor is spoken instead.
    this.picture.ariaHidden = "true";
    part("stage").replaceChildren(this.picture);
    Object.assign(document.body.dataset, { game: template.dataset.game, board: index });

    // The copies share the definitions of the picture on the stage.
    const thumbnail = copy(pictures.length - 1);
    for (const definitions of thumbnail.querySelectorAll("defs")) definitions.remove();
    thumbnail.ariaHidden = "true";
    part("goal").querySelector("svg")?.remove();
    part("goal").prepend(thumbnail);
    if (!part("cover").firstChild) part("cover").append(thumbnail.cloneNode(true));
    this.#fit();
  }

  /** @param {number[]} indexes Those of some blocks that the page's boards share. */
  #replaceBlocks(indexes) {
    const all = find("#shared-blocks", HTMLTemplateElement).content.querySelectorAll(".block");
    const blocks = indexes.map((index) => document.importNode(all[index], true));
    this.picture.querySelector(".tokens")?.replaceChildren(...blocks);
  }

  /**
   * Where a pointer is, in the picture.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const toPicture = this.picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPicture);
    return [x, y];
  }

  /**
   * The nearest cell, if its centre is within `reach` pitches of a point.
   * @param {Point} point
   * @param {number} reach
   */
  cellNear([x, y], reach) {
    const away = this.board.centres.map(([cx, cy]) => Math.hypot(cx - x, cy - y));
    const least = Math.min(...away);
    return least < reach * this.board.pitch ? away.indexOf(least) : null;
  }

  /**
   * The transform that fits the shape of a cell to this one.
   * @param {number} cell
   */
  facing(cell) {
    return `scale(1 ${this.board.inverted.includes(cell) ? -1 : 1})`;
  }

  /**
   * How far a move carries a token. On a board that wraps, the short way may lead off the side.
   * @param {number} from
   * @param {number} to
   * @returns {Point}
   */
  travel(from, to) {
    const [[x0, y0], [x1, y1]] = [from, to].map((cell) => this.board.centres[cell]);
    return this.board.wrapped[`${from}-${to}`] ?? [x1 - x0, y1 - y0];
  }

  /**
   * Draws each of `items` in a layer, unless they are the ones that it shows. Layers stack in the
   * order of their first use.
   * @template Item
   * @param {string} name
   * @param {Item[]} items
   * @param {(item: Item) => SVGElement} shapeOf
   * @param {string} [beneath] Selects a part of the picture that is to cover the layer.
   */
  draw(name, items, shapeOf, beneath) {
    const known = this.#layers.get(name);
    const group = known?.group ?? svg("g", { id: `${name}-layer` });
    if (!known)
      this.picture.insertBefore(group, beneath ? this.picture.querySelector(beneath) : null);
    const key = JSON.stringify(items);
    if (key !== known?.key) group.replaceChildren(...items.map(shapeOf));
    this.#layers.set(name, { group, key });
  }

  /**
   * Brings `cell` into sight on a board that scrolls, now and whenever its size changes.
   * @param {number | null} cell
   */
  follow(cell) {
    if (cell === null) return;
    this.#followed = cell;
    this.#reveal(cell);
  }

  /** @param {number} cell */
  #reveal(cell) {
    const toScreen = this.picture.getScreenCTM() ?? undefined;
    const { x, y } = new DOMPoint(...this.board.centres[cell]).matrixTransform(toScreen);
    const { left, top, width, height } = part("stage").getBoundingClientRect();
    const [dx, dy] = [x - left - width / 2, y - top - height / 2];
    const isInSight =
      Math.abs(dx) < width / 2 - ZOOMED_PITCH && Math.abs(dy) < height / 2 - ZOOMED_PITCH;
    if (!isInSight) part("stage").scrollBy(dx, dy);
  }

  #fit() {
    const { width, height } = this.picture.viewBox.baseVal;
    const room = find("main", HTMLElement).getBoundingClientRect();
    const scale = Math.min(room.width / width, room.height / height);
    const isCramped = scale * this.board.pitch < LEAST_PITCH;
    const zoom = isCramped && this.#wantsZoom ? ZOOMED_PITCH / this.board.pitch : null;
    this.picture.style.width = zoom ? `${width * zoom}px` : "";
    this.picture.style.height = zoom ? `${height * zoom}px` : "";
    button("zoom").hidden = !isCramped;
    button("zoom").ariaPressed = String(zoom !== null);
    if (this.#followed !== null) this.#reveal(this.#followed);
  }
}

// The board on screen: where its cells are, and the marks that are drawn over them.

/** @import { BoardData, Point } from "./data.js" */
import { find, svg } from "./dom.js";

export class Stage {
  picture = find("#stage svg", SVGSVGElement);
  /** @type {Map<string, SVGElement>} */
  #layers = new Map();

  /** @param {BoardData} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * The cell under a pointer.
   * @param {MouseEvent} event
   */
  cellAt(event) {
    const toPicture = this.picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
    const away = this.board.centres.map(([cx, cy]) => Math.hypot(cx - x, cy - y));
    const cell = least(away);
    return cell !== null && away[cell] < 0.7 * this.board.pitch ? cell : null;
  }

  /**
   * The nearest cell above (-1) or below (1), keeping to the column where there is one.
   * @param {number} from
   * @param {number} sign
   */
  cellBeyond(from, sign) {
    const [x, y] = this.board.centres[from];
    const cost = this.board.centres.map(([cx, cy]) =>
      (cy - y) * sign > 0 ? Math.abs(cy - y) + 2 * Math.abs(cx - x) : Infinity,
    );
    return least(cost) ?? from;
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
   * Replaces what is drawn in a layer. Layers stack in the order of their first use.
   * @param {string} name
   * @param {SVGElement[]} shapes
   */
  draw(name, shapes) {
    const layer =
      this.#layers.get(name) ?? this.picture.appendChild(svg("g", { id: `${name}-layer` }));
    this.#layers.set(name, layer);
    layer.replaceChildren(...shapes);
  }

  /**
   * Outlines these cells, and no others, in the style of `kind`.
   * @param {"option" | "chosen" | "hint" | "cursor"} kind
   * @param {number[]} cells
   */
  mark(kind, cells) {
    const outlines = cells.map((cell) => {
      const [x, y] = this.board.centres[cell];
      return svg("use", { href: "#cell", class: `mark ${kind}`, x, y });
    });
    this.draw(kind, outlines);
  }
}

/**
 * The index of the first of the smallest values, or null if none is finite.
 * @param {number[]} values
 */
export function least(values) {
  const index = values.reduce((best, value, at) => (value < values[best] ? at : best), 0);
  return Number.isFinite(values[index]) ? index : null;
}

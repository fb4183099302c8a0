// What the pages of "Solve mine" share: the engine's picture with a screenshot's pieces on it, the
// choice of a size, and what is kept for a reload.

import { html, part, svg } from "../../../page/script/dom.js";
import { parseSvg } from "../board/pictures.js";
import { unlessForbidden } from "../drafts.js";

/** The sides that are offered. The engine has the same limits. */
const SIDES = Array.from({ length: 29 }, (_, index) => index + 2);
/** The side of a piece, in the units of the picture. */
const PIECE_SIDE = 63;

/**
 * @param {string} picture The engine's SVG.
 * @param {string[]} images By label from 1, if the pieces are those of a screenshot.
 */
export function parsePicture(picture, images) {
  const drawing = parseSvg(picture);
  drawing.removeAttribute("role");
  for (const token of images.length > 0 ? drawing.querySelectorAll(".token") : []) {
    const href = images[Number(token.textContent) - 1];
    const box = { x: -PIECE_SIDE / 2, y: -PIECE_SIDE / 2, width: PIECE_SIDE, height: PIECE_SIDE };
    token.replaceChildren(svg("image", { href, ...box, preserveAspectRatio: "none" }));
  }
  return drawing;
}

/** Two lists, for the columns and the rows. */
export class SizeChoice {
  #lists = ["Columns", "Rows"].map((ariaLabel) => Object.assign(html("select", ""), { ariaLabel }));
  /** @type {[number, number]} */
  #size = [4, 4];

  /**
   * @param {string} id That of the element to fill.
   * @param {(size: [number, number]) => void} onChange
   */
  constructor(id, onChange) {
    const [columns, rows] = this.#lists;
    for (const list of this.#lists) {
      list.append(...SIDES.map((side) => html("option", side)));
      list.onchange = () => {
        // Most boards are square, so a square stays one until its rows are chosen.
        const staysSquare = list === columns && this.#size[0] === this.#size[1];
        this.show([Number(columns.value), Number((staysSquare ? columns : rows).value)]);
        onChange(this.#size);
      };
    }
    part(id).append("Size", columns, "×", rows);
    this.show(this.#size);
  }

  get size() {
    return this.#size;
  }

  /** @param {[number, number]} size */
  show(size) {
    this.#size = size;
    for (const [axis, list] of this.#lists.entries()) list.value = String(size[axis]);
  }
}

/**
 * Keeps a value for this tab. A phone reloads a tab at will, while its owner is away in their game.
 * @param {string} name
 * @param {unknown} value
 */
export function keepInTab(name, value) {
  unlessForbidden(() => {
    // If the new value does not fit, the old one must not come back.
    sessionStorage.removeItem(`movegraph:solve:${name}`);
    sessionStorage.setItem(`movegraph:solve:${name}`, JSON.stringify(value));
  });
}

/** @param {string} name */
export function keptInTab(name) {
  return unlessForbidden(() => JSON.parse(sessionStorage[`movegraph:solve:${name}`]));
}

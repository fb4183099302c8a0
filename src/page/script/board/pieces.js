// The tokens on screen. The engine draws them at the goal; this file moves them.

/** @import { CellView, Played, Slide } from "../protocol.js" */
/** @import { Point } from "./stage.js" */
/** @import { Stage } from "./stage.js" */
import { svg, wantsStillness } from "../dom.js";

const SLIDE_MILLISECONDS = 130;

/** @typedef {{element: Element, token: number, cell: number}} Piece */

/** @param {Point} point */
function placedAt([x, y]) {
  return { transform: `translate(${x}px, ${y}px)` };
}

export class Pieces {
  #stage;
  /** @type {(Piece | null)[]} By cell. */
  #pieces;
  /** @type {Slide[]} Those of the last frame. */
  #slides = [];
  /** @type {{piece: Piece, at: Point} | null} The piece that follows a finger. */
  #lifted = null;
  #hasShown = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    const drawn = [...stage.picture.querySelectorAll(".token")].reverse();
    const elements = stage.board.goal.map((token) => (token === 0 ? null : (drawn.pop() ?? null)));
    this.#pieces = elements.map(
      (element, cell) => element && { element, token: stage.board.goal[cell], cell },
    );
    for (const element of elements) {
      const fill = element?.querySelector("text")?.getAttribute("fill") ?? "";
      const place = element?.querySelector(".picture")
        ? { cx: -20, cy: 8, r: 1.8 }
        : { cy: 18, r: 2.2 };
      element?.append(svg("circle", { class: "home", ...place, fill }));
    }
  }

  /**
   * Moves the pieces to where `cells` has their tokens.
   * @param {CellView[]} cells
   * @param {Extract<Played, {kind: "slides"}>["value"]} played
   */
  show(cells, { slides }) {
    // Tokens with one label are alike, so only the slides tell which of them has moved.
    for (const { from, to } of slidesBetween(this.#slides, slides)) {
      [this.#pieces[from], this.#pieces[to]] = [this.#pieces[to], this.#pieces[from]];
    }
    this.#slides = slides;
    this.#match(cells.map(({ content }) => (content.kind === "token" ? content.value.token : 0)));
    for (const [cell, { content, mark }] of cells.entries()) {
      const piece = this.#pieces[cell];
      piece?.element.classList.toggle("unwanted", mark === "any");
      piece?.element.classList.toggle("at-home", content.kind === "token" && content.value.isHome);
      if (piece && piece.cell !== cell) this.#move(piece, cell);
    }
    this.#hasShown = true;
  }

  /**
   * Has the piece on `cell` follow a finger.
   * @param {number} cell
   * @param {Point} at
   */
  lift(cell, at) {
    const piece = this.#pieces[cell];
    if (!piece) return;
    if (this.#lifted?.piece !== piece) {
      this.putDown();
      piece.element.parentNode?.append(piece.element);
    }
    this.#lifted = { piece, at };
    piece.element.setAttribute("transform", `translate(${at.join(" ")})`);
  }

  /** Sends a lifted piece back to its cell, if no move has taken it elsewhere. */
  putDown() {
    if (this.#lifted) this.#move(this.#lifted.piece, this.#lifted.piece.cell);
  }

  /**
   * Gives each cell a piece of its token, and keeps in place those that are right already.
   * @param {number[]} tokens
   */
  #match(tokens) {
    /** @type {Piece[][]} By token. */
    const spare = this.#stage.board.labels.map(() => []);
    for (const [cell, piece] of this.#pieces.entries()) {
      if (piece && piece.token !== tokens[cell]) spare[piece.token].push(piece);
    }
    this.#pieces = this.#pieces.map((piece, cell) =>
      piece?.token === tokens[cell] ? piece : (spare[tokens[cell]].pop() ?? null),
    );
  }

  /**
   * Across a wrap, a piece fades out on one side and in on the other.
   * @param {Piece} piece
   * @param {number} cell
   */
  #move(piece, cell) {
    const { centres, pitch, wrapped } = this.#stage.board;
    const lifted = this.#lifted?.piece === piece ? this.#lifted.at : null;
    const [[x0, y0], [x1, y1]] = [lifted ?? centres[piece.cell], centres[cell]];
    const way = lifted ? undefined : wrapped[`${piece.cell}-${cell}`];
    if (lifted) this.#lifted = null;
    piece.cell = cell;
    piece.element.setAttribute("transform", `translate(${x1} ${y1})`);
    for (const shape of piece.element.querySelectorAll(":scope > :is([href='#token'], .face)"))
      shape.setAttribute("transform", this.#stage.facing(cell));
    if (!this.#hasShown || wantsStillness()) return;

    const seam = (way ? [way] : []).flatMap(([dx, dy]) => [
      { ...placedAt([x0 + dx / 2, y0 + dy / 2]), opacity: 0, offset: 0.5 },
      { ...placedAt([x1 - dx / 2, y1 - dy / 2]), opacity: 0, offset: 0.5 },
    ]);
    const goesFar = Math.hypot(x1 - x0, y1 - y0) > 1.5 * pitch;
    // A leaping token passes over the others.
    if (goesFar) piece.element.parentNode?.append(piece.element);
    piece.element.animate([placedAt([x0, y0]), ...seam, placedAt([x1, y1])], {
      duration: SLIDE_MILLISECONDS * (goesFar ? 2 : 1),
      easing: "ease-out",
    });
  }
}

/**
 * The slides to take back, and then those to make, to get from one list to another.
 * @param {Slide[]} before
 * @param {Slide[]} after
 */
function slidesBetween(before, after) {
  const differing = before.findIndex(
    ({ from, to }, at) => from !== after[at]?.from || to !== after[at].to,
  );
  const kept = differing < 0 ? before.length : differing;
  return [...before.slice(kept).reverse(), ...after.slice(kept)];
}

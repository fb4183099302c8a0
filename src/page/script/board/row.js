// The tokens that move with a finger but are not under it: a row that it pushes, or the token that fills its gap.

/** @import { Slide } from "../protocol.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Point, Stage } from "./stage.js" */
import { minus, plus } from "./stage.js";

export class Row {
  #stage;
  #pieces;
  #members;
  #step;
  #origin;
  /** How much of their slides the tokens are drawn to have made. */
  #share = 0;

  /**
   * @param {Stage} stage
   * @param {Pieces} pieces
   * @param {Slide[]} slides Those that the tokens are about to make.
   * @param {Slide} step The way that the finger goes meanwhile.
   * @param {Point} origin Where that begins.
   */
  constructor(stage, pieces, slides, step, origin) {
    this.#stage = stage;
    this.#pieces = pieces;
    this.#step = step;
    this.#origin = origin;
    this.#members = slides.flatMap((slide) => {
      const piece = pieces.on(slide.from);
      return piece ? [{ piece, slide }] : [];
    });
    for (const { piece } of this.#members) pieces.carry(piece);
  }

  /**
   * Whether the finger's step is this one, forwards or backwards.
   * @param {Slide} step
   */
  runsAlong({ from, to }) {
    return [from, to].every((cell) => cell === this.#step.from || cell === this.#step.to);
  }

  /**
   * Draws each token as far along its slide as `point` is along the finger's step.
   * @param {Point} point
   */
  keepPaceWith(point) {
    const [x, y] = minus(point, this.#origin);
    const [dx, dy] = this.#stage.travel(this.#step.from, this.#step.to);
    this.#share = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy), 0), 1);
    for (const { piece, slide } of this.#members)
      this.#pieces.drawAt(piece, this.#placeOf(slide, piece.cell));
  }

  /** Lets the tokens settle on their cells. */
  settle() {
    for (const { piece, slide } of this.#members)
      this.#pieces.settle(piece, [this.#placeOf(slide, piece.cell)]);
  }

  /**
   * Where the token of `slide` is drawn. Across a seam, that is beside the `cell` on which it stands.
   * @param {Slide} slide
   * @param {number} cell
   */
  #placeOf({ from, to }, cell) {
    const [{ centres }, way] = [this.#stage.board, this.#stage.travel(from, to)];
    return cell === to
      ? plus(centres[to], way, this.#share - 1)
      : plus(centres[from], way, this.#share);
  }
}

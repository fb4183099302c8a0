// The tokens on screen. The engine draws them once; this file moves them.

/** @import { GameFrame, Slide } from "../protocol.js" */
/** @import { Point, Stage } from "./stage.js" */
import { svg, wantsStillness } from "../dom.js";
import { minus, plus } from "./stage.js";

const SLIDE_MILLISECONDS = 130;
/** What each further slide of a drag adds, and the most that a drag takes. */
const PASSING_MILLISECONDS = 75;
const LONGEST_MILLISECONDS = 450;

/**
 * @typedef {object} Piece
 * @property {Element} element
 * @property {number} token
 * @property {number} cell For a block, its anchor. That is -1 until the block is first shown.
 */

/** @param {Point} point */
function placedAt([x, y]) {
  return { transform: `translate(${x}px, ${y}px)` };
}

export class Pieces {
  /** Counts the frames that have moved a token. */
  changes = 0;
  #stage;
  /** @type {Piece[]} */
  #all;
  /** @type {(Piece | null)[]} By cell. A block stands on its anchor alone. */
  #pieces;
  /** @type {number[]} By cell, the token that covers it. */
  #tokens = [];
  /** @type {Slide[]} Those played, as of the last frame. */
  #slides = [];
  /** @type {Slide[][]} The pushes that it offered. A block's slide is a push of that block alone. */
  #offered = [];
  /** @type {Set<Piece>} The pieces that a finger draws. */
  #carried = new Set();
  #hasShown = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    const { goal, hasBlocks } = stage.board;
    const drawn = [...stage.picture.querySelectorAll(".token")];
    const homes = goal.flatMap((token, cell) => (token === 0 ? [] : [{ token, cell }]));
    this.#all = drawn.map((element, index) =>
      hasBlocks
        ? { element, token: Number(element.getAttribute("data-token")), cell: -1 }
        : { element, ...homes[index] },
    );
    this.#pieces = goal.map(() => null);
    for (const piece of hasBlocks ? [] : this.#all) {
      this.#pieces[piece.cell] = piece;
      addHomeDot(piece.element);
    }
  }

  /**
   * Moves the pieces to where a frame has their tokens.
   * @param {GameFrame} frame
   * @param {Slide[]} slides Those that it has played.
   */
  show({ cells, cursor, slides: offered, pushes }, slides) {
    const changes = slidesBetween(this.#slides, slides);
    // Tokens with one label are alike, so only the slides tell which of them has moved.
    for (const { from, to } of changes) {
      [this.#pieces[from], this.#pieces[to]] = [this.#pieces[to], this.#pieces[from]];
    }
    const tokens = cells.map(({ content }) => (content.kind === "token" ? content.value.token : 0));
    if (tokens.some((token, cell) => token !== this.#tokens[cell])) this.changes++;
    this.#tokens = tokens;
    this.#match(this.#stage.board.hasBlocks ? this.#tokensOnAnchors() : this.#tokens);
    const pointedAt = cursor === null ? null : this.on(cursor);
    for (const [cell, { content, mark }] of cells.entries()) {
      const piece = this.#pieces[cell];
      if (!piece) continue;
      piece.element.classList.toggle("unwanted", mark === "any");
      piece.element.classList.toggle("at-home", content.kind === "token" && content.value.isHome);
      if (this.#stage.board.hasBlocks) {
        piece.element.setAttribute("data-mark", mark ?? "");
        piece.element.classList.toggle("pointed-at", piece === pointedAt);
      }
      if (this.#carried.has(piece)) piece.cell = cell;
      else if (piece.cell !== cell) this.#move(piece, cell, changes);
    }
    this.#offered = [...offered.map((slide) => [slide]), ...pushes];
    [this.#slides, this.#hasShown] = [slides, true];
  }

  /**
   * The piece that covers a cell.
   * @param {number} cell
   */
  on(cell) {
    if (!this.#stage.board.hasBlocks) return this.#pieces[cell];
    return this.#all.find(({ token }) => token === this.#tokens[cell]) ?? null;
  }

  /** Whether these are still the pieces on the screen, and not those of an earlier board. */
  isOnStage() {
    return this.#all.some(({ element }) => element.isConnected);
  }

  /**
   * The pushes that the engine offers to the token on `cell`. Each ends with that token's slide.
   * @param {number} cell
   */
  pushesFrom(cell) {
    return this.#offered.filter((push) => push.at(-1)?.from === cell);
  }

  /**
   * The slides of single tokens into the gap on `cell`. Where tokens are dragged, a gap is offered none.
   * @param {number} cell
   */
  slidesInto(cell) {
    const pushes = this.#stage.board.isDragged ? [] : this.#offered;
    return pushes.filter((push) => push.length === 1 && push[0].to === cell).flat();
  }

  /**
   * Leaves the drawing of a piece to the caller, until it is to `settle`.
   * @param {Piece} piece
   */
  carry(piece) {
    this.#carried.add(piece);
    piece.element.classList.add("carried");
    for (const animation of piece.element.getAnimations()) animation.finish();
  }

  /**
   * Draws a piece over all others.
   * @param {Piece} piece
   */
  raise({ element }) {
    if (element.nextElementSibling) element.parentNode?.append(element);
  }

  /**
   * Draws a piece at a point, in the shape that fits its cell.
   * @param {Piece} piece
   * @param {Point} point
   */
  drawAt({ element, cell }, point) {
    element.setAttribute("transform", `translate(${point.join(" ")})`);
    for (const shape of element.querySelectorAll(":scope > :is([href='#token'], .face)"))
      shape.setAttribute("transform", this.#stage.facing(cell));
  }

  /**
   * Sends a carried piece along a `trail`, and on to its cell.
   * @param {Piece} piece
   * @param {Point[]} trail
   */
  settle(piece, trail) {
    this.#carried.delete(piece);
    piece.element.classList.remove("carried");
    if (!piece.element.isConnected) return;
    const centre = this.#stage.board.centres[piece.cell];
    this.#place(piece, piece.cell, [...trail, centre].map(placedAt), SLIDE_MILLISECONDS);
  }

  /** By cell: the token of the block whose anchor it is, or 0. */
  #tokensOnAnchors() {
    const tokens = this.#tokens.map(() => 0);
    for (const { token } of this.#all) {
      const cells = this.#tokens.flatMap((own, cell) => (own === token ? [cell] : []));
      if (cells.length > 0) tokens[this.#stage.board.anchors[cells.join("-")] ?? cells[0]] = token;
    }
    return tokens;
  }

  /**
   * Gives each cell a piece of its token, and keeps in place those that are right already. Any that
   * are left over are hidden, as the goal hides the blocks that it does not name.
   * @param {number[]} tokens
   */
  #match(tokens) {
    const kept = this.#pieces.map((piece, cell) => (piece?.token === tokens[cell] ? piece : null));
    const placed = new Set(kept);
    /** @type {Piece[][]} By token. */
    const spare = this.#stage.board.labels.map(() => []);
    for (const piece of new Set([...this.#pieces, ...this.#all])) {
      if (piece && !placed.has(piece)) spare[piece.token].push(piece);
    }
    this.#pieces = kept.map((piece, cell) => piece ?? spare[tokens[cell]].pop() ?? null);
    for (const { element } of spare.flat()) element.classList.add("unwanted");
  }

  /**
   * The slides by which a piece is seen to go from one cell to another: those that were played, if
   * they are a drag between the two, and else a single one.
   * @param {Slide} direct
   * @param {Slide[]} played
   */
  #route(direct, played) {
    const { from, to } = direct;
    const isDrag =
      this.#stage.board.isDragged &&
      played.at(-1)?.to === to &&
      played.every((slide, index) => slide.from === (played[index - 1]?.to ?? from));
    // A slide that closes a loop takes back the whole loop, but is seen as itself.
    const isOneSlide = this.#offered.some(([slide]) => slide.from === from && slide.to === to);
    return isDrag && !isOneSlide ? played : [direct];
  }

  /**
   * Across a wrap, a token fades out on one side and in on the other. A block is drawn on both.
   * @param {Piece} piece
   * @param {number} cell
   * @param {Slide[]} played The slides since the last frame.
   */
  #move(piece, cell, played) {
    const { centres, hasBlocks, pitch, wrapped } = this.#stage.board;
    if (!this.#hasShown) return this.#place(piece, cell, [], 0);

    const start = centres[piece.cell];
    const route = this.#route({ from: piece.cell, to: cell }, played);
    const frames = route.flatMap(({ from, to }, index) => {
      const way = wrapped[`${from}-${to}`];
      const seam = way ? [plus(centres[from], way, 0.5), plus(centres[to], way, -0.5)] : [];
      const halfWay = { opacity: hasBlocks ? 1 : 0, offset: (index + 0.5) / route.length };
      return [
        ...seam.map((point) => ({ ...placedAt(point), ...halfWay })),
        { ...placedAt(centres[to]), opacity: 1, offset: (index + 1) / route.length },
      ];
    });
    const goesFar = route.length === 1 && Math.hypot(...minus(centres[cell], start)) > 1.5 * pitch;
    // A leaping token passes over the others.
    if (goesFar && !wantsStillness()) this.raise(piece);
    const time = SLIDE_MILLISECONDS * (goesFar ? 2 : 1) + PASSING_MILLISECONDS * (route.length - 1);
    this.#place(piece, cell, [placedAt(start), ...frames], Math.min(time, LONGEST_MILLISECONDS));
  }

  /**
   * Puts a piece on a cell, to which it is seen to come through some `frames`.
   * @param {Piece} piece
   * @param {number} cell
   * @param {Keyframe[]} frames
   * @param {number} duration
   */
  #place(piece, cell, frames, duration) {
    piece.cell = cell;
    this.drawAt(piece, this.#stage.board.centres[cell]);
    if (frames.length > 1 && !wantsStillness())
      piece.element.animate(frames, { duration, easing: "ease-out" });
  }
}

/**
 * Gives a token the dot that shows while it is at home.
 * @param {Element} element
 */
function addHomeDot(element) {
  const fill = element.querySelector("text")?.getAttribute("fill") ?? "";
  const place = element.querySelector(".picture") ? { cx: -20, cy: 8, r: 1.8 } : { cy: 18, r: 2.2 };
  element.append(svg("circle", { class: "home", ...place, fill }));
}

/**
 * The slides that take back the end of one list, and then those that make the end of another.
 * @param {Slide[]} before
 * @param {Slide[]} after
 */
function slidesBetween(before, after) {
  const differing = before.findIndex(
    ({ from, to }, at) => from !== after[at]?.from || to !== after[at].to,
  );
  const kept = differing < 0 ? before.length : differing;
  const back = before.slice(kept).map(({ from, to }) => ({ from: to, to: from }));
  return [...back.reverse(), ...after.slice(kept)];
}

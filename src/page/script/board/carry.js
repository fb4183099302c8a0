// A finger that moves tokens. It carries one from cell to cell on the slides that the engine offers, as on
// rails, so the token turns corners, pushes a row before it, and stops at whatever blocks it. A finger may also
// carry a gap, into which each token on its way then slides.

/** @import { Slide } from "../protocol.js" */
/** @import { Send } from "../engine.js" */
/** @import { Piece, Pieces } from "./pieces.js" */
/** @import { Point, Stage } from "./stage.js" */
import { Row } from "./row.js";
import { minus, plus } from "./stage.js";

/** A slide is made this far along it. That is past half way, so that a trembling finger makes none. */
const SLIDING_SHARE = 0.55;
/** A swipe that has made no slide makes one as it ends, if it has come this far. */
const SWIPING_SHARE = 0.2;
/** A slide of more pitches than this is a leap, or goes to another layer. It has no rail. */
const LONGEST_RAIL = 1.5;
/** A finger is on a cell when it is within this many pitches of the centre, and has not just cut a corner. */
const CORE_REACH = 0.36;
/** The token closes most of its distance from the finger in this time. */
const CHASE_MILLISECONDS = 22;

/**
 * @typedef {object} Move One that the finger can make next.
 * @property {Slide} step The way that the finger goes.
 * @property {Slide[]} slides Those of all the tokens that move. The last is the one that the engine is asked for.
 * @property {boolean} [isUndo] Whether it takes back the finger's last move.
 */

/** @type {(slide: Slide) => Slide} */
const reversed = ({ from, to }) => ({ from: to, to: from });

export class Carry {
  /** Whether it has made a slide. */
  hasSlid = false;
  #stage;
  #pieces;
  /** @type {Piece | null} The token in hand, or null for a gap. */
  #piece;
  #send;
  /** The token's cell, as this drag has left it. */
  #cell;
  /** Its centre. Like all points here, that lies beyond the board once the token has crossed a seam. */
  #origin;
  /** The way from there to the finger, when that came down. */
  #grip;
  /** @type {{move: Move, share: number} | null} The move that the finger has begun. */
  #begun = null;
  /** @type {{move: Move, others: Move[]}[]} Those that it has made, each with those that it could have made. */
  #made = [];
  /** @type {Row | null} The other tokens that are on the move. */
  #row = null;
  /** @type {Point[]} Where the token is drawn, the corners that it has yet to turn, and where it is bound. */
  #trail;
  /** The count of changes to the board after this drag's last move. */
  #changes;
  #hasEnded = false;

  /**
   * Takes hold of whatever is on `cell`.
   * @param {Stage} stage
   * @param {Pieces} pieces
   * @param {number} cell
   * @param {Point} finger
   * @param {Send} send
   */
  constructor(stage, pieces, cell, finger, send) {
    this.#stage = stage;
    this.#pieces = pieces;
    this.#piece = pieces.on(cell);
    this.#send = send;
    this.#cell = this.#piece?.cell ?? cell;
    this.#origin = stage.board.centres[this.#cell];
    this.#grip = minus(finger, this.#origin);
    this.#trail = [this.#origin, this.#origin];
    this.#changes = pieces.changes;
    if (this.#piece) pieces.carry(this.#piece);
    this.#chase(performance.now());
  }

  /**
   * Takes the token as near to `finger` as it can go.
   * @param {Point} finger
   */
  follow(finger) {
    if (!this.#isInHand()) return;
    if (this.#isLifted()) this.#leapTowards(finger);
    else this.#slideTowards(finger);
  }

  /**
   * The cell of another token that `finger` has travelled on to, once it has left its own behind. A block
   * is never let go like that, since the finger may be leading it round an obstacle.
   * @param {Point} finger
   */
  nextToken(finger) {
    if (!this.#isInHand() || !this.#piece || this.#stage.board.isDragged) return null;
    if (this.#isLifted() || (this.#begun?.share ?? 0) > SWIPING_SHARE) return null;
    const cell = this.#stage.cellNear(finger, CORE_REACH);
    return cell !== null && cell !== this.#cell && this.#pieces.on(cell) ? cell : null;
  }

  /**
   * Ends a drag. A token that is let go where no rail leads is dropped there.
   * @param {Point} finger
   */
  release(finger) {
    if (!this.#isInHand()) return;
    const { directions, isDragged, pitch } = this.#stage.board;
    const isFar = Math.hypot(...this.#pull(finger)) > LONGEST_RAIL * pitch;
    const isOverLayer = isDragged && isFar && directions.some(({ way }) => way === null);
    if (this.#isLifted() || isOverLayer) {
      const on = this.#stage.cellNear(finger, isOverLayer ? 1 : 2 * CORE_REACH);
      this.#send({ command: { drop: { from: this.#cell, on, direction: null } } });
    } else if (!this.hasSlid && this.#begun && this.#begun.share > SWIPING_SHARE) {
      this.#make(this.#begun.move);
    }
  }

  /** Lets every token settle on its cell. */
  end() {
    if (this.#hasEnded) return;
    const trail = this.#trail.slice(0, this.#isInHand() ? -1 : 1);
    this.#hasEnded = true;
    this.#row?.settle();
    const way = trail.map((point) => this.#onBoard(point));
    if (this.#piece) this.#pieces.settle(this.#piece, way);
  }

  /** A key or another finger may move a token, or deal another game, while this finger is down. */
  #isInHand() {
    return !this.#hasEnded && this.#pieces.changes === this.#changes && this.#pieces.isOnStage();
  }

  /** Whether the token is above the others and follows the finger freely, as one must that leaps. */
  #isLifted() {
    const { directions, isDragged } = this.#stage.board;
    if (!this.#piece) return false;
    if (isDragged) return directions.length === 0;
    return this.#moves().some(({ step }) => !this.#isRail(step));
  }

  /** @param {Slide} step */
  #isRail({ from, to }) {
    const { directions, pitch } = this.#stage.board;
    const length = Math.hypot(...this.#stage.travel(from, to));
    return directions.length > 0 && length < LONGEST_RAIL * pitch;
  }

  /**
   * What the finger can do from its cell. Going back the way it came takes its last move back, with the whole
   * row that it pushed. The engine does that by itself for blocks.
   * @returns {Move[]}
   */
  #moves() {
    const moves = this.#piece
      ? this.#pieces
          .pushesFrom(this.#cell)
          .map((slides) => ({ step: slides[slides.length - 1], slides }))
      : this.#pieces
          .slidesInto(this.#cell)
          .map((slide) => ({ step: reversed(slide), slides: [slide] }));
    const last = this.#stage.board.isDragged ? undefined : this.#made.at(-1)?.move;
    return moves.map((move) =>
      move.step.to === last?.step.from
        ? { ...move, slides: last.slides.map(reversed), isUndo: true }
        : move,
    );
  }

  /**
   * How far the finger has gone from where it would hold the token on its cell.
   * @param {Point} finger
   */
  #pull(finger) {
    return minus(minus(finger, this.#grip), this.#origin);
  }

  /** @param {Point} finger */
  #slideTowards(finger) {
    while (this.#isInHand()) {
      const [last, next] = [this.#begun?.move, this.#railTowards(finger)];
      // From one rail to another, the token goes through the centre of its cell.
      if (last?.step.to !== next?.move.step.to) this.#trail.splice(-1, 0, this.#origin);
      this.#begun = next;
      if (!next) break;
      this.#takeRowOf(next.move);
      if (next.share < SLIDING_SHARE) break;
      this.#make(next.move);
    }
    const { move, share = 0 } = this.#begun ?? {};
    const way = move ? this.#stage.travel(move.step.from, move.step.to) : this.#origin;
    this.#trail.splice(-1, 1, plus(this.#origin, way, share));
  }

  /**
   * The move that leads most directly towards the finger, and how much of it the finger has covered.
   * @param {Point} finger
   */
  #railTowards(finger) {
    const [x, y] = this.#pull(finger);
    const options = this.#moves().flatMap((move) => {
      const [dx, dy] = this.#stage.travel(move.step.from, move.step.to);
      const length = Math.hypot(dx, dy);
      const ahead = (x * dx + y * dy) / length;
      // A gap that is held against the edge must not wander along it.
      const isMeant = this.#piece !== null || ahead > Math.hypot(x, y) * Math.cos(Math.PI / 4);
      const isOpen = this.#isRail(move.step) && ahead > 0 && isMeant;
      return isOpen ? [{ move, ahead, share: ahead / length }] : [];
    });
    return options.sort((one, other) => other.ahead - one.ahead).at(0) ?? null;
  }

  /**
   * Has the other tokens of `move` keep pace with the finger, unless they do already.
   * @param {Move} move
   */
  #takeRowOf({ step, slides }) {
    if (this.#row?.runsAlong(step)) return;
    this.#row?.settle();
    const others = slides.filter(({ from }) => !this.#piece || from !== this.#cell);
    this.#row = new Row(this.#stage, this.#pieces, others, step, this.#origin);
  }

  /**
   * Has a lifted token follow the finger, and land on each cell of a legal move that the finger enters. A finger
   * that goes on to another cell which the last leap could have reached has changed its mind.
   * @param {Point} finger
   */
  #leapTowards(finger) {
    if (this.#piece) this.#pieces.raise(this.#piece);
    this.#row?.settle();
    [this.#row, this.#begun] = [null, null];
    this.#trail = [this.#trail[0], minus(finger, this.#grip)];
    const cell = this.#stage.cellNear(finger, CORE_REACH);
    // The slides of a block are one move by any route, so the engine chooses that when the block is dropped.
    if (cell === null || cell === this.#cell || this.#stage.board.isDragged) return;
    /** @param {Move} move */
    const leadsThere = ({ step }) => step.to === cell;
    const [onward, back] = [
      this.#moves().find(leadsThere),
      this.#moves().find(({ isUndo }) => isUndo),
    ];
    const instead = this.#made.at(-1)?.others.find(leadsThere);
    if (onward) this.#make(onward);
    else if (back && instead) for (const move of [back, instead]) this.#make(move);
  }

  /** @param {Move} move */
  #make(move) {
    const { step, slides, isUndo } = move;
    if (isUndo) this.#made.pop();
    else this.#made.push({ move, others: this.#moves() });
    this.#send({ command: isUndo ? "undo" : { slide: slides[slides.length - 1] } });
    this.#begun = null;
    this.hasSlid = true;
    // The goal may stop a row half way.
    const hasArrived = this.#piece ? this.#piece.cell === step.to : !this.#pieces.on(step.to);
    if (!hasArrived) return this.end();
    this.#changes = this.#pieces.changes;
    this.#cell = step.to;
    this.#origin = plus(this.#origin, this.#stage.travel(step.from, step.to));
    // The token is still on the same rail, which now leads back.
    this.#begun = { move: { step: reversed(step), slides: [] }, share: 0 };
  }

  /**
   * Draws the token a little further along its trail in each frame, so that it never jumps or cuts a corner.
   * @param {number} since
   */
  #chase(since) {
    requestAnimationFrame(() => {
      if (!this.#isInHand()) return this.end();
      const [trail, now] = [this.#trail, performance.now()];
      const legs = trail.slice(1).map((point, index) => Math.hypot(...minus(point, trail[index])));
      const whole = legs.reduce((sum, leg) => sum + leg);
      let stride = whole * (1 - Math.exp((since - now) / CHASE_MILLISECONDS));
      while (legs.length > 1 && stride >= legs[0]) {
        stride -= legs.shift() ?? 0;
        trail.shift();
      }
      if (legs[0] > 0) trail[0] = plus(trail[0], minus(trail[1], trail[0]), stride / legs[0]);
      if (this.#piece) this.#pieces.drawAt(this.#piece, this.#onBoard(trail[0]));
      this.#row?.keepPaceWith(trail[0]);
      this.#chase(now);
    });
  }

  /**
   * The same point, brought back over any seams that the token has crossed.
   * @param {Point} point
   */
  #onBoard(point) {
    return plus(this.#stage.board.centres[this.#cell], minus(point, this.#origin));
  }
}

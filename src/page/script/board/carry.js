// A token that a finger carries from cell to cell. It runs on the slides that the engine offers, as
// on rails, and so it turns corners and stops at whatever blocks it.

/** @import { Slide } from "../protocol.js" */
/** @import { Send } from "../engine.js" */
/** @import { Piece, Pieces } from "./pieces.js" */
/** @import { Point, Stage } from "./stage.js" */
import { minus, plus } from "./stage.js";

/** A slide is made this far along it. That is past half way, so that a trembling finger makes none. */
const SLIDING_SHARE = 0.55;
/** A swipe that has made no slide makes one as it ends, if it has come this far. */
const SWIPING_SHARE = 0.2;
/** A slide of more pitches than this is a leap, or goes to another layer. It has no rail. */
const LONGEST_RAIL = 1.5;
/** The token closes most of its distance from the finger in this time. */
const CHASE_MILLISECONDS = 22;

export class Carry {
  /** Whether it has made a slide. */
  hasSlid = false;
  #stage;
  #pieces;
  #piece;
  #send;
  /** The token's cell, as this drag has left it. */
  #cell;
  /** Its centre. Like all points here, that lies beyond the board once the token has crossed a seam. */
  #origin;
  /** The way from there to the finger, when that came down. */
  #grip;
  /** @type {{slide: Slide, share: number} | null} The slide that the finger has begun. */
  #begun = null;
  /** @type {Point[]} Where the token is drawn, the corners that it has yet to turn, and where it is bound. */
  #trail;
  #hasEnded = false;

  /**
   * @param {Stage} stage
   * @param {Pieces} pieces
   * @param {Piece} piece
   * @param {Point} finger
   * @param {Send} send
   */
  constructor(stage, pieces, piece, finger, send) {
    this.#stage = stage;
    this.#pieces = pieces;
    this.#piece = piece;
    this.#send = send;
    this.#cell = piece.cell;
    this.#origin = stage.board.centres[piece.cell];
    this.#grip = minus(finger, this.#origin);
    this.#trail = [this.#origin, this.#origin];
    pieces.carry(piece);
    this.#chase(performance.now());
  }

  /**
   * Takes the token as near to `finger` as it can slide.
   * @param {Point} finger
   */
  follow(finger) {
    while (this.#isInHand()) {
      const [last, next] = [this.#begun?.slide, this.#slideTowards(finger)];
      // From one rail to another, the token goes through the centre of its cell.
      if (last?.to !== next?.slide.to) this.#trail.splice(-1, 0, this.#origin);
      this.#begun = next;
      if (!next || next.share < SLIDING_SHARE) break;
      this.#make(next.slide);
    }
    const { slide, share = 0 } = this.#begun ?? {};
    const way = slide ? this.#stage.travel(slide.from, slide.to) : this.#origin;
    this.#trail.splice(-1, 1, plus(this.#origin, way, share));
  }

  /**
   * Ends a drag. A token that is let go over another layer is dropped there.
   * @param {Point} finger
   */
  release(finger) {
    if (!this.#isInHand()) return;
    const { directions, pitch } = this.#stage.board;
    const isFar = Math.hypot(...this.#pull(finger)) > LONGEST_RAIL * pitch;
    if (isFar && directions.some(({ way }) => way === null)) {
      this.end();
      const on = this.#stage.cellNear(finger, 1);
      this.#send({ command: { drop: { from: this.#cell, on, direction: null } } });
    } else if (!this.hasSlid && this.#begun && this.#begun.share > SWIPING_SHARE) {
      this.#make(this.#begun.slide);
    }
  }

  /** Lets the token settle on its cell. */
  end() {
    if (this.#hasEnded) return;
    const trail = this.#isInHand() ? this.#trail.slice(0, -1) : [];
    this.#hasEnded = true;
    this.#pieces.settle(
      this.#piece,
      trail.map((point) => this.#onBoard(point)),
    );
  }

  /** A key may move the token, or deal another game, while the finger is down. */
  #isInHand() {
    return !this.#hasEnded && this.#piece.cell === this.#cell && this.#piece.element.isConnected;
  }

  /**
   * How far the finger has gone from where it would hold the token on its cell.
   * @param {Point} finger
   */
  #pull(finger) {
    return minus(minus(finger, this.#grip), this.#origin);
  }

  /**
   * The slide that leads most directly towards the finger, and how much of it the finger has covered.
   * @param {Point} finger
   */
  #slideTowards(finger) {
    const [x, y] = this.#pull(finger);
    const options = this.#pieces.slidesOf(this.#piece).flatMap((slide) => {
      const [dx, dy] = this.#stage.travel(slide.from, slide.to);
      const length = Math.hypot(dx, dy);
      const ahead = (x * dx + y * dy) / length;
      const isRail = length < LONGEST_RAIL * this.#stage.board.pitch;
      return isRail && ahead > 0 ? [{ slide, ahead, share: ahead / length }] : [];
    });
    return options.sort((one, other) => other.ahead - one.ahead).at(0) ?? null;
  }

  /** @param {Slide} slide */
  #make(slide) {
    this.#send({ command: { slide } });
    this.#begun = null;
    this.hasSlid = true;
    if (this.#piece.cell !== slide.to) return this.end();
    this.#cell = slide.to;
    this.#origin = plus(this.#origin, this.#stage.travel(slide.from, slide.to));
    // The token is still on the same rail, which now leads back.
    this.#begun = { slide: { from: slide.to, to: slide.from }, share: 0 };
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
      const place = this.#onBoard(trail[0]);
      this.#piece.element.setAttribute("transform", `translate(${place.join(" ")})`);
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

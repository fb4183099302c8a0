// Mouse and touch on the board: taps, tokens that are dragged, and lines that are drawn.

/** @import { BoardData, Direction } from "./protocol.js" */
/** @import { Point } from "./board/stage.js" */
/** @import { Send } from "./engine.js" */
/** @import { Display } from "./display.js" */
import { Carry } from "./board/carry.js";
import { part } from "./dom.js";

/** A pointer that travels fewer screen pixels than this has tapped. */
const TAP_PIXELS = 14;

/** A finger that has been down for longer than this is resting, and not half way through a tap. */
const TAP_MILLISECONDS = 500;

/** How near to a cell's centre a tap must be, in pitches: anywhere in the cell. */
const TAP_REACH = 0.72;
/** The same for a line that may have to pass diagonally between two cells. */
const LINE_REACH = 0.42;

/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {number | null} cell Where it began or, for a line, the last cell entered.
 * @property {Point} at Where it was last.
 * @property {boolean} grabs Whether a drag is the game's. If not, the browser scrolls by it.
 * @property {boolean} hasMoved
 * @property {Carry} [carry] The token that it takes from cell to cell, where tokens are dragged.
 */

/**
 * @param {Display} display
 * @param {Send} send
 */
export function listenToPointer(display, send) {
  const { stage } = display;
  const surface = part("stage");
  /** @type {Map<number, Press>} By pointer, from the oldest. Two thumbs are often down at once. */
  const presses = new Map();

  surface.addEventListener("pointerdown", (down) => {
    if (down.isPrimary) for (const pointerId of presses.keys()) forget({ pointerId });
    if (down.button !== 0) return;
    const at = stage.pointOf(down);
    const cell = stage.cellNear(at, TAP_REACH);
    const grabs = cell !== null && display.game?.cells[cell]?.canDrag === true;
    presses.set(down.pointerId, { down, cell, at, grabs, hasMoved: false });
    if (grabs) surface.setPointerCapture(down.pointerId);
  });
  /** @type {(press: Press, event: PointerEvent) => void} */
  const follow = (press, event) => {
    const { down, hasMoved } = press;
    press.hasMoved ||=
      Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= TAP_PIXELS;
    // Only one finger at a time carries a token or draws a line.
    const all = [...presses.values()];
    const leader =
      all.find(({ carry }) => carry) ??
      // A token that is carried sets off at once, before it is known that this is no tap.
      all.find((other) => other.grabs && (other.hasMoved || carries(display)));
    if (press === leader) drag(press, event, !hasMoved, display, send);
  };
  surface.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    // A browser tells of a quick finger once a frame, and keeps the bends of its way in a list.
    const bends = display.pieces ? [] : (event.getCoalescedEvents?.() ?? []);
    for (const moment of [...bends, event]) follow(press, moment);
  });
  surface.addEventListener("pointerup", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    // A busy browser may not have told of the last of the way.
    follow(press, event);
    // Taps count in the order in which they began, since one move may make room for the next.
    for (const [pointer, earlier] of presses) {
      if (earlier === press) break;
      if (earlier.hasMoved || event.timeStamp - earlier.down.timeStamp > TAP_MILLISECONDS) continue;
      presses.delete(pointer);
      letGo(earlier, earlier.down, display, send);
    }
    letGo(press, event, display, send);
  });
  /** @param {{pointerId: number}} event */
  const forget = ({ pointerId }) => {
    presses.get(pointerId)?.carry?.end();
    presses.delete(pointerId);
    display.pieces?.putDown();
  };
  document.addEventListener("pointerup", forget);
  document.addEventListener("pointercancel", forget);
  // Unless this says no, a swipe is also a fling, and the next tap only stops that.
  /** @param {TouchEvent} event */
  const keepFromScrolling = (event) => {
    const allGrab = presses.size > 0 && [...presses.values()].every(({ grabs }) => grabs);
    // Two fingers elsewhere may pinch.
    const isIdleSwipe = presses.size === 1 && !canScroll(surface);
    if ((allGrab || isIdleSwipe) && event.cancelable) event.preventDefault();
  };
  surface.addEventListener("touchmove", keepFromScrolling, { passive: false });
  // A tap is followed by a click, which would land on any dialog that the tap has opened.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

/**
 * Whether a swipe on `element` has anything to scroll.
 * @param {Element | null} element
 * @returns {boolean}
 */
function canScroll(element) {
  if (!element) return (visualViewport?.scale ?? 1) > 1;
  const overflows =
    element.scrollHeight > element.clientHeight + 1 ||
    element.scrollWidth > element.clientWidth + 1;
  return overflows || canScroll(element.parentElement);
}

/**
 * Whether a finger takes a token from cell to cell. Otherwise the token moves when it is let go.
 * @param {Display} display
 */
function carries({ stage: { board }, pieces }) {
  return pieces !== null && board.isDragged && board.directions.length > 0;
}

/** @type {(press: Press, event: PointerEvent, isStart: boolean, display: Display, send: Send) => void} */
function drag(press, event, isStart, display, send) {
  const [{ cell }, { stage, pieces }] = [press, display];
  if (cell === null) return;
  const at = stage.pointOf(event);
  // A quick finger crosses whole cells between two events.
  const points = pointsAlong(press.at, at, stage.board.pitch / 4);
  if (pieces && carries(display)) {
    const piece = pieces.on(cell);
    if (piece) press.carry ??= new Carry(stage, pieces, piece, press.at, send);
    for (const point of points) press.carry?.follow(point);
    press.hasMoved ||= press.carry?.hasSlid === true;
    press.at = at;
    return;
  }
  if (pieces) {
    if (stage.board.directions.length === 0) pieces.lift(cell, at);
    return;
  }
  if (isStart) send({ command: { pick: cell } });
  const fillsCells = stage.board.movesTouch && display.game?.played.kind === "line";
  for (const point of points) {
    const entered = stage.cellNear(point, fillsCells ? TAP_REACH : LINE_REACH);
    if (entered === null || entered === press.cell) continue;
    press.cell = entered;
    send({ command: { trace: entered } });
  }
  press.at = at;
}

/** @type {(press: Press, event: PointerEvent, display: Display, send: Send) => void} */
function letGo({ cell, at, grabs, hasMoved, carry }, event, { stage, pieces }, send) {
  if (!hasMoved) {
    carry?.end();
    send({ command: cell === null ? "hideCursor" : { pick: cell } });
  } else if (carry) {
    carry.release(at);
  } else if (pieces && grabs && cell !== null) {
    const [x, y] = stage.pointOf(event);
    const direction = directionOf([x - at[0], y - at[1]], stage.board);
    send({ command: { drop: { from: cell, on: stage.cellNear([x, y], TAP_REACH), direction } } });
  }
}

/**
 * Points from one end to the other, no more than `spacing` apart.
 * @type {(from: Point, to: Point, spacing: number) => Point[]}
 */
function pointsAlong([x0, y0], [x1, y1], spacing) {
  const length = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / spacing);
  const shares = Array.from({ length }, (_, index) => (index + 1) / length);
  return shares.map((share) => [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share]);
}

/**
 * The board's direction that is nearest to a drag's, if one is within 45°.
 * @type {(drag: Point, board: BoardData) => Direction | null}
 */
function directionOf([x, y], { directions }) {
  /** @param {Point} way */
  const angleTo = ([dx, dy]) => Math.abs(Math.atan2(dx * y - dy * x, dx * x + dy * y));
  const angles = directions.map(({ way }) => (way ? angleTo(way) : Math.PI));
  return directions[angles.indexOf(Math.min(...angles, Math.PI / 4))]?.direction ?? null;
}

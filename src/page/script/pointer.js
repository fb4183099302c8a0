// Mouse and touch on the board: taps, tokens that are dragged, and lines that are drawn.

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
 * @property {boolean} carries Whether a drag moves tokens. Where nothing scrolls, it may begin on any cell.
 * @property {boolean} hasMoved
 * @property {Carry} [carry] The token or the gap that it takes from cell to cell.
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
    // The tokens are out of sight behind the goal, so a press there only brings them back.
    if (display.game?.message.kind === "goal") return void send({ command: "back" });
    const at = stage.pointOf(down);
    const cell = stage.cellNear(at, TAP_REACH);
    const isGap = cell !== null && (display.pieces?.slidesInto(cell).length ?? 0) > 0;
    const grabs = isGap || (cell !== null && display.game?.cells[cell]?.canDrag === true);
    const carries = grabs || !canScroll(surface);
    presses.set(down.pointerId, { down, cell, at, grabs, carries, hasMoved: false });
    if (grabs) surface.setPointerCapture(down.pointerId);
  });
  /** @type {(press: Press, event: PointerEvent) => void} */
  const follow = (press, event) => {
    const { down, hasMoved } = press;
    press.hasMoved ||=
      Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) >= TAP_PIXELS;
    const others = [...presses.values()].filter((other) => other !== press);
    if (!display.pieces) {
      // Only one finger at a time draws a line.
      const leader = [...presses.values()].find((own) => own.grabs && own.hasMoved);
      if (press === leader) drag(press, event, !hasMoved, display, send);
      return;
    }
    if (!press.carries) return;
    // Only one carries a token, too. A thumb that begins to swipe finishes the swipe of the other.
    if (press.hasMoved && !hasMoved)
      for (const other of others) if (other.hasMoved) letGo(other, send);
    // A token sets off at once, before it is known that this is no tap.
    if (press.hasMoved || others.length === 0) drag(press, event, !hasMoved, display, send);
  };
  surface.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    // A browser tells of a quick finger once a frame, and keeps the bends of its way in a list.
    const bends = event.getCoalescedEvents?.() ?? [];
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
      letGo(earlier, send);
    }
    letGo(press, send);
  });
  /** @param {{pointerId: number}} event */
  const forget = ({ pointerId }) => {
    presses.get(pointerId)?.carry?.end();
    presses.delete(pointerId);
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
 * Takes a press on to where `event` is.
 * @type {(press: Press, event: PointerEvent, isStart: boolean, display: Display, send: Send) => void}
 */
function drag(press, event, isStart, { stage, pieces, game }, send) {
  const [{ cell, at: from }, at] = [press, stage.pointOf(event)];
  if (cell === null) return;
  press.at = at;
  // A quick finger crosses whole cells between two events.
  const points = pointsAlong(from, at, stage.board.pitch / 4);
  if (pieces) {
    press.carry ??= new Carry(stage, pieces, cell, from, send);
    for (const point of points) {
      press.carry.follow(point);
      press.hasMoved ||= press.carry.hasSlid;
      const next = press.carry.nextToken(point);
      if (next === null) continue;
      press.carry.end();
      press.carry = new Carry(stage, pieces, next, stage.board.centres[next], send);
      // A finger that drifts back as it leaves the glass must not swipe the token that it has come to.
      press.carry.hasSlid = true;
    }
    return;
  }
  if (isStart) send({ command: { pick: cell } });
  const fillsCells = stage.board.movesTouch && game?.played.kind === "line";
  for (const point of points) {
    const entered = stage.cellNear(point, fillsCells ? TAP_REACH : LINE_REACH);
    if (entered === null || entered === press.cell) continue;
    press.cell = entered;
    send({ command: { trace: entered } });
  }
}

/** @type {(press: Press, send: Send) => void} */
function letGo({ cell, at, hasMoved, carry }, send) {
  if (hasMoved) carry?.release(at);
  carry?.end();
  if (!hasMoved) send({ command: cell === null ? "hideCursor" : { pick: cell } });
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

// Mouse, touch and keyboard, turned into the few things that a game can be asked to do.

/** @import { Point } from "./data.js" */
/** @import { Stage } from "./stage.js" */
import { button, html, part, say } from "./dom.js";

/**
 * @typedef {object} Game
 * @property {(cell: number) => void} choose A click, a tap, or Enter on the cursor.
 * @property {(cell: number) => string} describe What a screen reader says of a cell.
 * @property {() => void} undo
 * @property {() => void} redo
 * @property {() => void} retry
 * @property {() => void} hint
 * @property {() => void} [next]
 * @property {(from: number | null, to: number | null, drag: Point) => void} swipe
 * @property {(direction: number) => void} [push] A direction key.
 */

/** The buttons under the board. page.html gives each its key. */
const ACTIONS = /** @type {const} */ (["undo", "redo", "retry", "hint", "next"]);

/** A pointer that travels fewer screen pixels than this has tapped, not swiped. */
const SWIPE_PIXELS = 18;

/**
 * @param {Stage} stage
 * @param {Game} game
 */
export function listen(stage, game) {
  for (const action of ACTIONS) button(action).addEventListener("click", () => game[action]?.());
  listenToPointer(stage, game);
  listenToKeys(stage, game);
  explainKeys(stage);
}

/**
 * @param {Stage} stage
 * @param {Game} game
 */
function listenToPointer(stage, game) {
  const surface = part("stage");
  /** @type {PointerEvent | null} */
  let press = null;
  surface.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
    surface.setPointerCapture(event.pointerId);
    stage.mark("cursor", []);
  });
  surface.addEventListener("pointerup", (event) => {
    if (press?.pointerId !== event.pointerId) return;
    /** @type {Point} */
    const drag = [event.clientX - press.clientX, event.clientY - press.clientY];
    const cell = stage.cellAt(press);
    press = null;
    if (Math.hypot(...drag) >= SWIPE_PIXELS) game.swipe(cell, stage.cellAt(event), drag);
    else if (cell !== null) game.choose(cell);
  });
}

/**
 * Left and right follow the reading order, so that the cursor reaches every cell of every board.
 * @param {Stage} stage
 * @param {number} cell
 * @param {string} key
 */
function cursorAfter(stage, cell, key) {
  const cells = stage.board.centres.length;
  if (key === "arrowleft") return (cell + cells - 1) % cells;
  if (key === "arrowright") return (cell + 1) % cells;
  return stage.cellBeyond(cell, key === "arrowup" ? -1 : 1);
}

/**
 * @param {Stage} stage
 * @param {Game} game
 */
function listenToKeys(stage, game) {
  /** @type {number | null} Nowhere until an arrow key calls for it. */
  let cursor = null;
  const buttons = [...document.querySelectorAll("button")];
  const shortcuts = new Map(buttons.map((each) => [each.ariaKeyShortcuts?.toLowerCase(), each]));
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const direction = stage.board.directions.findIndex((direction) => direction.key === key);
    const shortcut = shortcuts.get(key);
    const onControl =
      event.target instanceof HTMLButtonElement || event.target instanceof HTMLInputElement;
    if (direction >= 0) {
      game.push?.(direction);
    } else if (shortcut) {
      shortcut.click();
    } else if (key.startsWith("arrow")) {
      cursor = cursor === null ? 0 : cursorAfter(stage, cursor, key);
      stage.mark("cursor", [cursor]);
      say("cursor", `${stage.board.names[cursor]}, ${game.describe(cursor)}`);
      part("stage").focus({ preventScroll: true });
    } else if ((key === "enter" || key === " ") && cursor !== null && !onControl) {
      stage.mark("cursor", [cursor]);
      game.choose(cursor);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** @param {Stage} stage */
function explainKeys(stage) {
  const keyed = stage.board.directions.filter(({ key }) => key !== null);
  const arrowsSlide = keyed.some(({ key }) => key?.startsWith("arrow"));
  const help = keyed.map(({ key, arrow }) =>
    html("kbd", arrowsSlide ? arrow : `${key?.toUpperCase()}${arrow}`),
  );
  part("direction-keys").append(...help, " slide");
  part("direction-keys").hidden = keyed.length === 0;
  part("cursor-keys").hidden = arrowsSlide;
}

// The keyboard. Letters and signs go to the engine as they are, since it knows what they mean.

/** @import { Command } from "./protocol.js" */
/** @import { Send } from "./engine.js" */
/** @import { Display } from "./display.js" */
import { part } from "./dom.js";
import { levelInNextRow } from "./panels/levels.js";

/** @type {Record<string, Command | undefined>} By the key's code, which tells its place. */
const COMMANDS = {
  ArrowLeft: { go: "west" },
  ArrowRight: { go: "east" },
  ArrowUp: { go: "north" },
  ArrowDown: { go: "south" },
  BracketLeft: "previous",
  BracketRight: "next",
  Enter: "confirm",
  NumpadEnter: "confirm",
  Space: "confirm",
  Escape: "back",
  Backspace: "erase",
  Delete: "erase",
};

/**
 * @param {Display} display
 * @param {Send} send
 */
export function listenToKeys(display, send) {
  document.addEventListener("keydown", (event) => {
    const isTheBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    if (isTheBrowsers || document.querySelector("dialog[open]")) return;
    const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase() ?? null;
    const command = commandOf(event, place, display);
    if (command === "confirm" && event.target instanceof HTMLButtonElement) return;
    if (command) send({ command });
    else if ([...event.key].length === 1) send({ key: { typed: event.key, place } });
    else return;
    event.preventDefault();
    if (display.game && !document.querySelector("dialog[open]"))
      part("stage").focus({ preventScroll: true });
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {string | null} place
 * @param {Display} display
 * @returns {Command | undefined}
 */
function commandOf({ code, key }, place, { game, map }) {
  const rows = { ArrowUp: -1, ArrowDown: 1 }[code];
  const columns = { ArrowLeft: 1, ArrowRight: -1 }[code];
  // Only the screen knows which level lies above another, or that they run from right to left.
  if (map && columns && document.dir === "rtl")
    return { pointAtLevel: Math.max(map.cursor + columns, 1) };
  if (map && rows) return { pointAtLevel: levelInNextRow(map.cursor, rows) };
  const letter = /^[ -~]$/.test(key) ? key.toLowerCase() : place;
  if (letter === "n") return game?.message.kind === "victory" ? "confirm" : "shuffle";
  // On some keyboards, the keys in the brackets' places type signs that have a use.
  return "+-".includes(key) ? undefined : COMMANDS[code];
}

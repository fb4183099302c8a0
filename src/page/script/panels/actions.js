// The buttons under the board, and the pad of numbers that one of them opens.

/** @import { Captions, Command, GameFrame } from "../protocol.js" */
/** @import { Send } from "../engine.js" */
import { word } from "../data.js";
import { dialog, html, icon, part } from "../dom.js";

/**
 * @typedef {object} Action
 * @property {string} label The key of its phrase.
 * @property {string} icon
 * @property {Command | null} command Null opens the pad of numbers.
 * @property {boolean} isEnabled
 */

/** @type {(label: string, icon: string, command: Command | null, isEnabled?: boolean) => Action} */
const action = (label, icon, command, isEnabled = true) => ({ label, icon, command, isEnabled });

/**
 * @param {GameFrame} frame
 * @param {Captions} captions
 */
function actionsFor({ message, played, pencil, puzzle, canUndo, canRedo }, { onward, daily }) {
  const isSliding = played.kind === "slides";
  const retry = action("retry", "retry", "retry");
  // A composed level has only the one position.
  const fresh = puzzle === null ? [action("new", "shuffle", "shuffle")] : [];
  if (onward !== null) {
    const again = onward === "try_again" ? fresh : [retry];
    const study = isSliding ? [...again, action("review", "zoom", "review")] : [];
    const copy = daily || isSliding ? [action(daily ? "share" : "copy", "copy", "copy")] : [];
    return [...study, ...copy, action(onward, "next", "confirm")];
  }
  if (message.kind === "loss" || message.kind === "flawless" || message.kind === "reviewing") {
    const hasOthers = message.kind === "loss" && message.value.count > 1;
    return [
      action("back", "close", "back"),
      action("previous", "previous", "previous", hasOthers),
      action("next", "next", "next", hasOthers),
    ];
  }
  if (message.kind === "autoplay") {
    const toggle = message.value.isPaused ? "play" : "pause";
    return [
      action("stop", "stop", "back"),
      action("slower", "minus", "slower"),
      action("faster", "plus", "faster"),
      action("step", "step", "step"),
      action(toggle, toggle, "autoplay"),
    ];
  }
  const writing = (pencil ? [pencil] : []).flatMap(({ canWrite, canErase, countsDown }) => [
    action("number", "number", null, canWrite),
    action("erase", "erase", "erase", canErase),
    countsDown ? action("count_up", "up", "reverse") : action("count_down", "down", "reverse"),
  ]);
  const canSolve = message.kind !== "unsolvable";
  return [
    ...writing,
    action("hint", "hint", "hint", canSolve),
    action("undo", "undo", "undo", canUndo),
    action("redo", "redo", "redo", canRedo),
    ...(daily && !daily.canSolve ? [] : [action("solve", "play", "autoplay", canSolve)]),
    ...(isSliding ? [retry, ...fresh] : [action("restart", "retry", "retry")]),
  ];
}

/**
 * A button stays the same element while it stays in its place, so that it keeps the focus.
 * @param {GameFrame} frame
 * @param {Captions} captions
 * @param {Send} send
 */
export function showActions(frame, captions, send) {
  const [bar, actions] = [part("actions"), actionsFor(frame, captions)];
  for (const spare of [...bar.children].slice(actions.length)) spare.remove();
  bar.dataset.count = String(actions.length);
  for (const [index, { label, icon: name, command, isEnabled }] of actions.entries()) {
    const control = bar.querySelectorAll("button")[index] ?? bar.appendChild(html("button", ""));
    if (control.name !== label) control.replaceChildren(icon(name), word(label));
    control.name = label;
    control.id = command === "confirm" ? "onward" : label;
    control.disabled = !isEnabled;
    control.classList.toggle("primary", command === "confirm");
    control.onclick = (event) => {
      // After a click, Space and Enter belong to the board again.
      if (event.detail > 0) part("stage").focus({ preventScroll: true });
      if (command === null) openNumberPad(frame, send);
      else send({ command });
    };
  }
}

/**
 * @param {GameFrame} frame
 * @param {Send} send
 */
function openNumberPad({ cells }, send) {
  const used = new Set(cells.map(({ content }) => content.kind !== "empty" && content.value));
  const keys = cells.map((_, index) => {
    const key = html("button", index + 1, used.has(index + 1) ? "used" : "");
    key.onclick = () => {
      dialog("number-pad").close();
      send({ command: { write: index + 1 } });
    };
    return key;
  });
  part("numbers").replaceChildren(...keys);
  dialog("number-pad").showModal();
}

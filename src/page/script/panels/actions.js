// The buttons under the board, and the pad of numbers that one of them opens.

/** @import { Command, GameFrame, Send, Victory } from "../protocol.js" */
import { dialog, html, icon, part } from "../dom.js";
import { LABELS } from "../words.js";

/**
 * @typedef {object} Action
 * @property {keyof typeof LABELS} label
 * @property {string} icon
 * @property {Command | null} command Null opens the pad of numbers.
 * @property {boolean} isEnabled
 */

/** @type {(label: Action["label"], icon: string, command: Command | null, isEnabled?: boolean) => Action} */
const action = (label, icon, command, isEnabled = true) => ({ label, icon, command, isEnabled });

/**
 * What the button that leaves a victory is called.
 * @param {Victory} victory
 * @returns {keyof typeof LABELS}
 */
export function onwardLabel({ level }) {
  if (level === null) return "playAgain";
  if (!level.isPassed) return "tryAgain";
  if (!level.isLast) return "nextLevel";
  return level.stars === null ? "seeMedals" : "levels";
}

/** @param {GameFrame} frame */
function actionsFor({ message, played, pencil, canUndo, canRedo }) {
  const isSliding = played.kind === "slides";
  const [retry, fresh] = [action("retry", "retry", "retry"), action("new", "shuffle", "shuffle")];
  if (message.kind === "victory") {
    const label = onwardLabel(message.value);
    return [
      ...(isSliding ? [label === "tryAgain" ? fresh : retry] : []),
      action(label, "next", "confirm"),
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
    countsDown ? action("countUp", "up", "reverse") : action("countDown", "down", "reverse"),
  ]);
  const canSolve = message.kind !== "unsolvable";
  return [
    ...writing,
    action("hint", "hint", "hint", canSolve),
    action("undo", "undo", "undo", canUndo),
    action("redo", "redo", "redo", canRedo),
    action("solve", "play", "autoplay", canSolve),
    ...(isSliding ? [retry, fresh] : [action("restart", "retry", "retry")]),
  ];
}

/**
 * A button stays the same element while it stays in its place, so that it keeps the focus.
 * @param {GameFrame} frame
 * @param {Send} send
 */
export function showActions(frame, send) {
  const [bar, actions] = [part("actions"), actionsFor(frame)];
  for (const spare of [...bar.children].slice(actions.length)) spare.remove();
  bar.dataset.count = String(actions.length);
  for (const [index, { label, icon: name, command, isEnabled }] of actions.entries()) {
    const control = bar.querySelectorAll("button")[index] ?? bar.appendChild(html("button", ""));
    if (control.id !== label) control.replaceChildren(icon(name), LABELS[label]);
    control.id = label;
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
  const used = new Set(cells.map(({ content }) => content.value));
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

// The editor's keys. Most press the control that names them in its `aria-keyshortcuts`.

import { button, dialog, part } from "../../../page/script/dom.js";

/** @type {Record<string, string | undefined>} Keys that `aria-keyshortcuts` has under another name. */
const SAME_KEYS = { "+": "plus", "=": "plus", 0: "f" };

export function startShortcuts() {
  button("show-shortcuts").onclick = () => dialog("shortcuts").showModal();
  document.addEventListener("keydown", (event) => {
    if (document.body.dataset.screen !== "make" || document.querySelector("dialog[open]")) return;
    const control = controlOfKey(event);
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}

/** @param {KeyboardEvent} event */
function controlOfKey({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
  const letter = key.toLowerCase();
  if (altKey) return undefined;
  if (ctrlKey || metaKey) {
    const id = { s: "save", y: "redo", z: shiftKey ? "redo" : "undo" }[letter];
    return id ? button(id) : undefined;
  }
  const fields = "textarea, select, input:not([type=radio], [type=checkbox], [type=range])";
  if (target instanceof Element && target.matches(fields)) return undefined;
  return [...part("make").querySelectorAll("button, input")]
    .filter((control) => control instanceof HTMLElement)
    .find(
      (control) =>
        control.getAttribute("aria-keyshortcuts")?.toLowerCase() ===
          (SAME_KEYS[letter] ?? letter) && control.offsetParent !== null,
    );
}

// The panels beside the board, of which at most one is open.

import { button, part } from "../../../page/script/dom.js";

/** @typedef {"facts" | "levels" | "rules" | "look" | "text" | "share"} PanelName */

export class Tabs {
  /** @type {PanelName | null} */
  current = null;
  /** @type {(() => void)[]} Each hears when a panel opens or closes. */
  listeners = [];
  #tabs = [...part("tabs").querySelectorAll("button")].filter((tab) => tab.value);

  constructor() {
    button("close-panel").onclick = () => this.open(null);
    for (const tab of this.#tabs)
      tab.onclick = () =>
        this.open(tab.value === this.current ? null : /** @type {PanelName} */ (tab.value));
    this.open(matchMedia("(min-width: 1000px)").matches ? "facts" : null);
  }

  /** @param {PanelName | null} name */
  open(name) {
    this.current = name;
    part("make").dataset.panel = name ?? "";
    for (const tab of this.#tabs) {
      tab.ariaExpanded = String(tab.value === name);
      part(`${tab.value}-panel`).hidden = tab.value !== name;
    }
    for (const listener of this.listeners) listener();
  }

  /** Closes the panel if it has taken the place of the tools, as it does on a phone. */
  uncoverTools() {
    if (part("tools").offsetParent === null) this.open(null);
  }
}

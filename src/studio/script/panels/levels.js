// The list of levels: their order, their words, and what passes each.

/** @import { Facts } from "./facts.js" */
/** @import { Publisher } from "./publish.js" */
/** @import { Workspace } from "../workspace.js" */
import { button, html, part } from "../../../page/script/dom.js";
import { notify } from "../workspace.js";

/**
 * @param {Workspace} workspace
 * @param {Facts} facts
 * @param {Publisher} publisher
 */
export function startLevels(workspace, facts, publisher) {
  const list = part("levels");
  button("add-clues").onclick = () => workspace.edit({ addLevel: ["grade", "easy"] });
  button("keep-start").onclick = () => {
    const start = workspace.value(["tokens", "start"]);
    if (typeof start === "string") workspace.edit({ addLevel: ["position", start] });
    else notify("There is no start yet. Make one with the Start tool.");
  };
  facts.listeners.push(() => {
    if (workspace.isMidEdit && workspace.overview.values === null) return;
    const levels = workspace.value(["levels"]);
    const count = Array.isArray(levels) ? levels.length : 0;
    // An item stays the same element while it stays in its place, so that it keeps the focus.
    while (list.children.length > count) list.lastElementChild?.remove();
    while (list.children.length < count)
      list.append(levelItem(workspace, publisher, list.children.length));
    for (const [index, summary] of list.querySelectorAll("span").entries())
      summary.textContent = `${index + 1}. ${facts.answer("levels")?.lines[index] ?? ""}`;
  });
}

/**
 * @param {Workspace} workspace
 * @param {Publisher} publisher
 * @param {number} index
 */
function levelItem(workspace, publisher, index) {
  const [item, top, bottom] = [html("li", ""), html("div", "", "row"), html("div", "", "row")];
  /** @type {<Field extends HTMLElement>(field: Field, key: string, name: string) => Field} */
  const bound = (field, key, name) => {
    field.dataset.path = `levels.${index}.${key}`;
    field.ariaLabel = `${name} of level ${index + 1}`;
    field.setAttribute("placeholder", name);
    return field;
  };
  /** @type {(sign: string, name: string, act: () => void) => HTMLElement} */
  const control = (sign, name, act) => {
    const title = `${name} level ${index + 1}`;
    return Object.assign(html("button", sign), { title, ariaLabel: title, onclick: act });
  };
  /** @param {number} step */
  const move = (step) => {
    workspace.edit({ moveLevel: [index, Math.max(index + step, 0)] });
    part("levels").children[index + step]?.querySelectorAll("button")[step < 0 ? 1 : 2].focus();
  };
  const pass = bound(html("select", ""), "pass", "Pass");
  pass.append(new Option("needs par", ""), new Option("any solve", "any"));
  top.append(
    html("span", ""),
    control("▶", "Play", () => publisher.tryGame(index)),
    control("↑", "Raise", () => move(-1)),
    control("↓", "Lower", () => move(1)),
    control("✕", "Remove", () => workspace.edit({ moveLevel: [index, null] })),
  );
  bottom.append(bound(html("input", ""), "title", "Title"), pass);
  item.append(top, bottom, bound(html("input", ""), "text", "Text"));
  return item;
}

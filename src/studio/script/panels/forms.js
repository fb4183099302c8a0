// The fields that show and set single values of the file, and those for its colours and assets.

/** @import { Tabs } from "../make/tabs.js" */
/** @import { StudioData } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { button, find, html, part } from "../../../page/script/dom.js";
import { chooseFiles } from "../uploads.js";

const MOST_LISTED_LABELS = 100;

const ASSETS = [
  ["image", "A picture cut into tokens", "image/*"],
  ["cover", "Title picture", "image/*"],
  ["music", "Music", "audio/*"],
];

/**
 * @param {Workspace} workspace
 * @param {Tabs} tabs
 * @param {StudioData} data
 */
export function startForms(workspace, tabs, { themes, languages }) {
  offer("#themes", themes);
  offer("#languages", languages);
  part("make").addEventListener("input", ({ target: field }) => {
    if (!isField(field) || !field.dataset.path) return;
    const value =
      field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value;
    const source = field.type === "text" ? field.dataset.path : "";
    // The file need not say what is usual.
    const written = value && value !== field.dataset.usual ? value : null;
    if (!workspace.edit({ set: [field.dataset.path.split("."), written] }, source))
      showValues(workspace);
  });
  workspace.listeners.push(() => {
    const { board } = workspace.overview;
    if (!workspace.isMidEdit) {
      const moves = board?.moves ?? [];
      offer("#moves", moves);
      part("metric").dataset.usual = board?.usualMetric ?? "slide";
      for (const label of document.querySelectorAll(".on-grid"))
        label.toggleAttribute("hidden", moves.length === 0);
    }
    showValues(workspace);
    showLook(workspace);
  });
  tabs.listeners.push(() => showLook(workspace));
  button("new-id").onclick = () => workspace.edit("newId");
}

/**
 * @param {unknown} element
 * @returns {element is HTMLInputElement | HTMLSelectElement}
 */
function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLSelectElement;
}

/**
 * The first of `names` is the default, which the file need not say.
 * @param {string} selector
 * @param {string[]} names
 */
function offer(selector, names) {
  find(selector, HTMLSelectElement).replaceChildren(
    ...names.map((name, rank) => new Option(name, rank > 0 ? name : "")),
  );
}

/** @param {Workspace} workspace */
export function showValues(workspace) {
  if (workspace.isMidEdit && workspace.overview.values === null) return;
  for (const field of [...part("make").querySelectorAll("[data-path]")].filter(isField)) {
    const value =
      workspace.value(field.dataset.path?.split(".") ?? []) ?? field.dataset.usual ?? "";
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (field instanceof HTMLSelectElement) {
      const options = [...field.options];
      const known = options.find((option) =>
        [option.value, option.text].includes(text.toLowerCase()),
      );
      (known ?? field.appendChild(new Option(text))).selected = true;
    } else if (field.type === "checkbox") field.checked = value === true;
    else {
      // One line cannot hold more, so those are edited in the file.
      field.disabled = typeof value !== "string" || text.includes("\n");
      if (field.value !== text) field.value = text;
    }
  }
}

/** @param {Workspace} workspace */
function showLook(workspace) {
  const { board } = workspace.overview;
  if (!board && !workspace.isMidEdit)
    for (const id of ["labels", "assets", "palette"]) part(id).replaceChildren();
  if (!board || part("look-panel").hidden) return;
  const focused = document.activeElement?.ariaLabel;
  /** @type {(name: string, ...controls: HTMLElement[][]) => HTMLElement} */
  const row = (name, ...controls) => {
    const line = html("div", "", "row");
    line.append(html("span", name), ...controls.flat());
    return line;
  };
  const labels = board.labels
    .slice(0, MOST_LISTED_LABELS)
    .map(([label, colour]) =>
      row(
        label,
        colourControls(workspace, ["colours", label], colour),
        assetControls(workspace, ["pictures", label], "image/*"),
      ),
    );
  part("labels").replaceChildren(...labels);
  part("assets").replaceChildren(
    ...ASSETS.map(([key, name, kinds]) => row(name, assetControls(workspace, [key], kinds))),
  );
  part("palette").replaceChildren(
    ...board.palette.map(([role, colour]) => row(role, colourControls(workspace, [role], colour))),
  );
  for (const control of part("look-panel").querySelectorAll(":is(button, input)[aria-label]"))
    if (control.ariaLabel === focused && control instanceof HTMLElement)
      control.focus({ preventScroll: true });
}

/** @type {(workspace: Workspace, keys: string[], colour: string) => HTMLElement[]} */
function colourControls(workspace, keys, colour) {
  const field = Object.assign(html("input", ""), {
    type: "color",
    value: colour,
    ariaLabel: `Colour of ${keys.at(-1)}`,
  });
  field.onchange = () => workspace.edit({ set: [["look", ...keys], field.value] });
  return [field, ...resetControl(workspace, keys)];
}

/** @type {(workspace: Workspace, keys: string[], kinds: string) => HTMLElement[]} */
function assetControls(workspace, keys, kinds) {
  const path = ["look", ...keys];
  const control = html(
    "button",
    workspace.value(path) ? "Change…" : keys.length > 1 ? "Picture…" : "Choose…",
  );
  control.ariaLabel = `File for ${keys.join(" ")}`;
  control.onclick = async () => {
    const [upload] = await chooseFiles(kinds, false);
    const name = workspace.attempt({ nameFor: [path, upload] });
    if (typeof name === "string")
      workspace.edit({ set: [path, name] }, "", { ...workspace.draft.files, [name]: upload.bytes });
  };
  return [control, ...resetControl(workspace, keys)];
}

/** @type {(workspace: Workspace, keys: string[]) => HTMLElement[]} */
function resetControl(workspace, keys) {
  const [control, path] = [html("button", "✕"), ["look", ...keys]];
  control.ariaLabel = `Reset ${keys.join(" ")}`;
  control.onclick = () => workspace.edit({ set: [path, null] });
  return workspace.value(path) === undefined ? [] : [control];
}

// The fields that show and set single values of the file, and those for its colours and assets.

/** @import { StudioData } from "./protocol.js" */
/** @import { Workspace } from "./workspace.js" */
import { find, html, part } from "../../page/script/dom.js";
import { toBase64 } from "./links.js";
import { notify } from "./workspace.js";

/** The engine refuses less, but no more than this is read. */
const MOST_FILE_BYTES = 32 << 20;
const MOST_LISTED_LABELS = 100;

/** Files with these endings are a puzzle's assets, and any other may be a puzzle. */
export const ASSET_NAME = /\.(svg|png|jpe?g|gif|webp|avif|mp3|ogg|oga|opus|m4a|flac|wav)$/i;

const ASSETS = [
  ["image", "Over all tokens", "image/*"],
  ["cover", "Title picture", "image/*"],
  ["music", "Music", "audio/*"],
];

/**
 * @param {Workspace} workspace
 * @param {StudioData} data
 */
export function startForms(workspace, { themes, languages }) {
  offer("#themes", themes);
  offer("#languages", languages);
  part("settings").addEventListener("input", ({ target: field }) => {
    if (!isField(field) || !field.dataset.path) return;
    const value =
      field instanceof HTMLInputElement && field.type === "checkbox" ? field.checked : field.value;
    const source = field.type === "text" ? field.dataset.path : "";
    if (!workspace.edit({ set: [field.dataset.path.split("."), value || null] }, source))
      showValues(workspace);
  });
  workspace.listeners.push(() => {
    const { board } = workspace.overview;
    if (board) {
      offer("#moves", board.moves);
      for (const label of document.querySelectorAll(".on-grid"))
        label.toggleAttribute("hidden", board.moves.length === 0);
    }
    showValues(workspace);
    showLook(workspace);
  });
  part("look").ontoggle = () => showLook(workspace);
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
function showValues(workspace) {
  if (workspace.overview.values === null) return;
  for (const field of [...document.querySelectorAll("[data-path]")].filter(isField)) {
    const value = workspace.value(field.dataset.path?.split(".") ?? []) ?? "";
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
  if (!board || !part("look").hasAttribute("open")) return;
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
  for (const control of part("look").querySelectorAll(":is(button, input)[aria-label]"))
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
    const [[name, bytes]] = await chooseFiles(kinds, false);
    workspace.edit({ set: [path, name] }, "", { ...workspace.draft.files, [name]: bytes });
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

/**
 * The files that the author chooses. If that is none, they never come.
 * @param {string} kinds
 * @param {boolean} areSeveral
 * @returns {Promise<[string, string][]>}
 */
export function chooseFiles(kinds, areSeveral) {
  const chooser = Object.assign(find("#chooser", HTMLInputElement), {
    accept: kinds,
    multiple: areSeveral,
    value: "",
  });
  chooser.click();
  return new Promise((resolve) => {
    chooser.onchange = async () => {
      const files = await readFiles([...(chooser.files ?? [])]);
      if (files.length > 0) resolve(files);
    };
  });
}

/**
 * Each of `files` that can be read, as its name and its bytes in base64. Text is made UTF-8.
 * @param {File[]} files
 */
export async function readFiles(files) {
  /** @type {[string, string][]} */
  const read = [];
  for (const file of files) {
    const content = file.size <= MOST_FILE_BYTES && (await contentOf(file));
    if (content) read.push([file.name, toBase64(content)]);
    else
      notify(
        `${file.name} cannot be read. A file has at most ${MOST_FILE_BYTES >> 20} MB, and text is UTF-8 or UTF-16.`,
      );
  }
  return read;
}

/**
 * @param {File} file
 * @returns {Promise<Uint8Array | null>}
 */
function contentOf(file) {
  const reader = new FileReader();
  if (ASSET_NAME.test(file.name) || /^(image|audio)/.test(file.type))
    reader.readAsArrayBuffer(file);
  else reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => {
      const { result } = reader;
      if (typeof result !== "string") resolve(result && new Uint8Array(result));
      else
        resolve(
          result.includes("\ufffd") || result.includes("\0")
            ? null
            : new TextEncoder().encode(result),
        );
    };
  });
}

// The ways to begin: a new board, a bundled puzzle, a file or a draft.

/** @import { Call, StudioData } from "./protocol.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Tools } from "./tools.js" */
/** @import { Workspace } from "./workspace.js" */
import { button, dialog, html, part } from "../../page/script/dom.js";
import { ASSET_NAME, chooseFiles, readFiles } from "./forms.js";
import { fromBase64 } from "../../page/script/engine.js";
import { notify } from "./workspace.js";

/**
 * @param {Workspace} workspace
 * @param {Drafts} drafts
 * @param {Tools} tools
 * @param {StudioData} data
 */
export function startOpening(workspace, drafts, tools, { bundled }) {
  /** @type {(call: Call, tool: string, files?: Record<string, string>) => void} */
  const begin = (call, tool, files = {}) => {
    const text = workspace.attempt(call);
    dialog("opening").close();
    if (typeof text !== "string") return;
    drafts.begin({ text, files });
    tools.choose(tool || usualTool(workspace));
  };
  /** @param {[string, string][]} files */
  const take = (files) => {
    const puzzle = files.find(([name]) => !ASSET_NAME.test(name));
    const others = files.filter((file) => file !== puzzle);
    const isWanted =
      puzzle && JSON.stringify(workspace.value(["levels"]) ?? "").includes(`${puzzle[0]}"`);
    if (puzzle && !isWanted)
      begin(
        { open: [puzzle[0], new TextDecoder().decode(fromBase64(puzzle[1]))] },
        "",
        Object.fromEntries(others),
      );
    // A browser tells no folders, so a file takes the path under which the text names it.
    const pathOf = (/** @type {string} */ name) =>
      workspace.overview.board?.files.find((path) => path.endsWith(`/${name}`)) ?? name;
    const added = (isWanted ? files : others).map(([name, bytes]) => [pathOf(name), bytes]);
    if (added.length === 0) return;
    workspace.change({
      ...workspace.draft,
      files: { ...workspace.draft.files, ...Object.fromEntries(added) },
    });
    const unused = added
      .map(([name]) => name)
      .filter((name) => !workspace.draft.text.includes(name));
    if (unused.length > 0)
      notify(`Name ${unused.join(" and ")} in the file, or choose it under “Look and sound”.`);
  };

  for (const control of part("starters").querySelectorAll("button"))
    control.onclick = () => begin({ starter: control.dataset.starter ?? "" }, "cells");
  for (const [name, title] of bundled)
    Object.assign(part("bundled").appendChild(html("button", title)), {
      value: name,
      onclick: () => begin({ bundled: name }, ""),
    });
  button("solve-mine").onclick = () => {
    begin({ bundled: "fifteen" }, "start");
    tools.choose("start", true);
  };
  button("choose-file").onclick = async () => take(await chooseFiles("", true));
  button("open").onclick = () => {
    listDrafts(workspace, drafts, tools);
    dialog("opening").showModal();
  };
  document.ondragover = (event) =>
    event.dataTransfer?.types.includes("Files") && event.preventDefault();
  document.ondrop = async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    take(await readFiles(files));
  };
}

/**
 * The tool that shows the most of the puzzle.
 * @param {Workspace} workspace
 */
export function usualTool({ overview: { board } }) {
  if (board?.isTour) return board.given.length > 0 ? "clues" : "cells";
  return board?.facts.some(([heading]) => heading === "Start") ? "start" : "goal";
}

/** @type {(workspace: Workspace, drafts: Drafts, tools: Tools) => void} */
function listDrafts(workspace, drafts, tools) {
  const items = drafts.list().map((stored) => {
    const time = new Date(stored.time).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const [item, open, remove] = [
      html("li", "", "row"),
      html("button", `${stored.name} · ${time}`),
      html("button", "Delete"),
    ];
    open.onclick = async () => {
      dialog("opening").close();
      await drafts.open(stored);
      tools.choose(usualTool(workspace));
    };
    remove.onclick = () => {
      if (!confirm(`Delete the draft “${stored.name}” for good?`)) return;
      drafts.remove(stored);
      listDrafts(workspace, drafts, tools);
    };
    item.append(open, remove);
    return item;
  });
  part("drafts").replaceChildren(...items);
}

// The ways to begin: a new board, a bundled puzzle, a file or a draft.

/** @import { Call, Intake, StudioData, Upload } from "./protocol.js" */
/** @import { Drafts } from "./drafts.js" */
/** @import { Tools } from "./make/tools.js" */
/** @import { Workspace } from "./workspace.js" */
import { button, dialog, html, part } from "../../page/script/dom.js";
import { usualTool } from "./make/tools.js";
import { chooseFiles, readFiles } from "./uploads.js";
import { notify } from "./workspace.js";

/**
 * @param {Workspace} workspace
 * @param {Drafts} drafts
 * @param {Tools} tools
 * @param {StudioData} data
 */
export function startOpening(workspace, drafts, tools, { bundled }) {
  /** @type {(call: Call, tool: string) => void} */
  const begin = (call, tool) => {
    dialog("opening").close();
    drafts.beginCopy(String(workspace.call(call)));
    tools.choose(tool && !workspace.overview.board?.hasBlocks ? tool : usualTool(workspace));
  };
  /** @param {Upload[]} uploads */
  const take = (uploads) => {
    if (uploads.length === 0) return;
    dialog("opening").close();
    const intake = /** @type {Intake | null} */ (workspace.attempt({ receive: uploads }));
    if (!intake) return;
    const { draft, isNew, unused } = intake;
    if (isNew) {
      drafts.begin(draft);
      tools.choose(usualTool(workspace));
    } else workspace.change(draft);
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
  button("home").onclick = () => {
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

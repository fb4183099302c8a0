// The editor: joins its tools and panels to the draft in hand.

/** @import { StudioData } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { button } from "../../../page/script/dom.js";
import { startEditor } from "../panels/editor.js";
import { Facts } from "../panels/facts.js";
import { startForms } from "../panels/forms.js";
import { startLevels } from "../panels/levels.js";
import { startPositions } from "../panels/positions.js";
import { Publisher } from "../panels/publish.js";
import { startWaypoints } from "../panels/waypoints.js";
import { Tools } from "./tools.js";

/**
 * @param {Workspace} workspace
 * @param {WebAssembly.Module} module
 * @param {StudioData} data
 */
export function startMake(workspace, module, data) {
  startHistory(workspace);
  startEditor(workspace);
  const [tools, publisher] = [new Tools(workspace), new Publisher(workspace, module)];
  const facts = new Facts(workspace, module, tools);
  startPositions(workspace, module, facts, publisher);
  startLevels(workspace, facts, publisher);
  startWaypoints(workspace, module);
  startForms(workspace, data);
  return { tools, publisher };
}

/** @param {Workspace} workspace */
function startHistory(workspace) {
  button("undo").onclick = () => workspace.travel(false);
  button("redo").onclick = () => workspace.travel(true);
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (document.body.dataset.screen !== "make") return;
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    if (key === "s") button("save").click();
    else if (key === "z" || key === "y") workspace.travel(key === "y" || event.shiftKey);
    else return;
    event.preventDefault();
  });
  workspace.listeners.push(() => {
    const { board, name } = workspace.overview;
    button("undo").disabled = workspace.past.length === 0;
    button("redo").disabled = workspace.future.length === 0;
    document.body.dataset.state = board ? "ready" : name === null ? "broken" : "undrawn";
    if (workspace.isMidEdit) return;
    document.title = `${name ?? "A draft"} · movegraph studio`;
    document.body.classList.toggle("has-blocks", board?.hasBlocks === true);
  });
}

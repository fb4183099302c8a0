// The editor: joins its tools and panels to the draft in hand.

/** @import { StudioData } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { button, part } from "../../../page/script/dom.js";
import { Facts } from "../panels/facts.js";
import { startForms } from "../panels/forms.js";
import { LevelStrip } from "../panels/levels.js";
import { startPositions } from "../panels/positions.js";
import { Publisher } from "../panels/publish.js";
import { watch } from "../panels/stepper.js";
import { TextEditor } from "../panels/text.js";
import { startWaypoints } from "../panels/waypoints.js";
import { startShortcuts } from "./shortcuts.js";
import { Tabs } from "./tabs.js";
import { Tools } from "./tools.js";
import { startVerdict } from "./verdict.js";

/**
 * @param {Workspace} workspace
 * @param {WebAssembly.Module} module
 * @param {StudioData} data
 */
export function startMake(workspace, module, data) {
  startHistory(workspace);
  startShortcuts();
  const tabs = new Tabs();
  const text = new TextEditor(workspace, tabs);
  const [tools, publisher] = [new Tools(workspace), new Publisher(workspace, module)];
  const facts = new Facts(workspace, module, (answer) => {
    tabs.uncoverTools();
    watch(tools, answer);
  });
  startVerdict(workspace, facts, tools, publisher);
  startPositions(workspace, module, facts, publisher);
  new LevelStrip(workspace, module, { tabs, text, publisher });
  startWaypoints(workspace, module);
  startForms(workspace, tabs, data);
  part("make").inert = false;
  return { tools, publisher };
}

/** @param {Workspace} workspace */
function startHistory(workspace) {
  button("undo").onclick = () => workspace.travel(false);
  button("redo").onclick = () => workspace.travel(true);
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

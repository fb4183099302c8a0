// Starts the engine that the studio carries, joins the parts to it, and opens the first draft.

/** @import { StudioData } from "./protocol.js" */
import { button, part } from "../../page/script/dom.js";
import { compileModule, startEngine } from "../../page/script/engine.js";
import { Drafts } from "./drafts.js";
import { readLink } from "./links.js";
import { startOpening, usualTool } from "./opening.js";
import { startEditor } from "./panels/editor.js";
import { Facts } from "./panels/facts.js";
import { startForms } from "./panels/forms.js";
import { startLevels } from "./panels/levels.js";
import { startPositions } from "./panels/positions.js";
import { Publisher } from "./panels/publish.js";
import { startWaypoints } from "./panels/waypoints.js";
import { Tools } from "./tools.js";
import { notify, Workspace } from "./workspace.js";

/** @param {Workspace} workspace */
function startHistory(workspace) {
  button("undo").onclick = () => workspace.travel(false);
  button("redo").onclick = () => workspace.travel(true);
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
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

async function startStudio() {
  /** @type {StudioData} */
  const data = JSON.parse(part("data").textContent);
  const module = await compileModule(part("module").textContent);
  const workspace = new Workspace(await startEngine(module, "studio"));
  startHistory(workspace);
  startEditor(workspace);
  const [drafts, tools, publisher] = [
    new Drafts(workspace),
    new Tools(workspace),
    new Publisher(workspace, module),
  ];
  const facts = new Facts(workspace, module, tools);
  startPositions(workspace, module, facts, publisher);
  startLevels(workspace, facts, publisher);
  startWaypoints(workspace, module);
  startForms(workspace, data);
  startOpening(workspace, drafts, tools, data);

  /** Returns whether the address has a puzzle. That is a new draft, so it replaces none. */
  const followLink = async () => {
    const link = await readLink();
    if (!link) return false;
    if (link.text === null) {
      setTimeout(() => notify("The link is cut short or damaged, so ask for it again."));
      return false;
    }
    const draft = { text: link.text, files: {} };
    if (link.purpose === "play") {
      workspace.open(draft);
      publisher.play(draft, "game");
    } else drafts.begin(draft);
    tools.choose(usualTool(workspace));
    return true;
  };
  // From the first change on, a reload must bring back the draft and not the link.
  const forgetLink = () =>
    location.hash && history.replaceState(null, "", location.href.split("#")[0]);
  workspace.listeners.push(
    (isNew) => (!isNew || !location.hash.startsWith("#play=")) && forgetLink(),
  );
  button("open").addEventListener("click", forgetLink);
  addEventListener("hashchange", followLink);

  if (await followLink()) return;
  if (await drafts.resume()) return tools.choose(usualTool(workspace));
  const [latest] = drafts.list();
  if (data.draft?.bundled)
    drafts.beginCopy(String(workspace.call({ bundled: data.draft.bundled })));
  else if (data.draft) drafts.begin(data.draft);
  else if (latest) await drafts.open(latest);
  else {
    workspace.open({ text: String(workspace.call({ starter: "square" })), files: {} });
    return button("open").click();
  }
  tools.choose(usualTool(workspace));
}

for (const failure of ["error", "unhandledrejection"])
  addEventListener(failure, () =>
    notify("The studio has stopped on an error. Your draft is kept, so reload the page."),
  );
startStudio();

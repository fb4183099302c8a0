// Starts the engine that the studio carries, joins the parts to it, and opens the first draft.

/** @import { StudioData } from "./protocol.js" */
import { button, part } from "../../page/script/dom.js";
import { compileModule, startEngine } from "../../page/script/engine.js";
import { Drafts } from "./drafts.js";
import { readLink } from "./links.js";
import { startMake } from "./make/make.js";
import { usualTool } from "./make/tools.js";
import { startOpening } from "./opening.js";
import { notify, Workspace } from "./workspace.js";

async function startStudio() {
  /** @type {StudioData} */
  const data = JSON.parse(part("data").textContent);
  const module = await compileModule(part("module").textContent);
  const workspace = new Workspace(await startEngine(module, "studio"));
  const drafts = new Drafts(workspace);
  const { tools, publisher } = startMake(workspace, module, data);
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
  button("home").addEventListener("click", forgetLink);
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
    return button("home").click();
  }
  tools.choose(usualTool(workspace));
}

for (const failure of ["error", "unhandledrejection"])
  addEventListener(failure, () =>
    notify("The studio has stopped on an error. Your draft is kept, so reload the page."),
  );
startStudio();

// Shows the first screen, starts the engine that the studio carries, and joins the screens to it.

/** @import { StudioData } from "./protocol.js" */
import { find, part } from "../../page/script/dom.js";
import { startEngine } from "../../page/script/engine.js";
import { compileModule } from "../../page/script/module.js";
import { Drafts } from "./drafts.js";
import { startMake } from "./make/make.js";
import { Opening } from "./opening.js";
import { arrivals, currentPlace, startPlaces } from "./places.js";
import { SolveMine } from "./solve/solve.js";
import { notify, Workspace } from "./workspace.js";

/** The gallery's pictures wait in a template until they are in sight, so that the studio opens sooner. */
function showGallery() {
  if (!part("bundled").hidden)
    part("bundled").append(find("#gallery", HTMLTemplateElement).content);
}

/** Most cards need the engine. Returns the function that presses again the one chosen before it ran. */
function rememberEarlyChoice() {
  /** @type {HTMLElement | null} */
  let chosen = null;
  part("doors").onclick = ({ target }) => {
    chosen = target instanceof Element ? target.closest("button:not([data-go])") : null;
  };
  return () => {
    part("doors").onclick = null;
    chosen?.click();
  };
}

/**
 * Outside the editor, a lone picture is a puzzle to solve. Any other file is the editor's.
 * @param {Opening} opening
 * @param {SolveMine} solving
 */
function listenForFiles(opening, solving) {
  /** @param {File[]} files */
  const isScreenshot = (files) =>
    currentPlace() !== "make" && files.length === 1 && files[0].type.startsWith("image/");
  document.ondragover = (event) =>
    event.dataTransfer?.types.includes("Files") && event.preventDefault();
  document.ondrop = async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    await (isScreenshot(files) ? solving.crop(files[0]) : opening.drop(files));
  };
  document.onpaste = async ({ clipboardData }) => {
    const files = [...(clipboardData?.files ?? [])];
    if (isScreenshot(files)) await solving.crop(files[0]);
  };
}

async function startStudio() {
  /** @type {StudioData} */
  const data = JSON.parse(part("data").textContent);
  arrivals.push(showGallery);
  startPlaces(data.draft || /^#(play|edit)=/.test(location.hash) ? "make" : "doors");
  const repeatChoice = rememberEarlyChoice();

  const module = await compileModule();
  const workspace = new Workspace(await startEngine(module, "studio"));
  const drafts = new Drafts(workspace);
  const opening = new Opening(workspace, drafts, startMake(workspace, module, data), data);
  listenForFiles(opening, new SolveMine(workspace.call, module));

  await opening.start();
  if (document.body.dataset.state === "loading") document.body.dataset.state = "empty";
  repeatChoice();
}

for (const failure of ["error", "unhandledrejection"])
  addEventListener(failure, () =>
    notify("The studio has stopped on an error. Your draft is kept, so reload the page."),
  );
startStudio();

// What lies behind the doors: the gallery's games, and the ways to open a draft in the editor.

/** @import { Call, Intake, StudioData, Upload } from "./protocol.js" */
/** @import { Drafts, Stored } from "./drafts.js" */
/** @import { Tools } from "./make/tools.js" */
/** @import { Publisher } from "./panels/publish.js" */
/** @import { Workspace } from "./workspace.js" */
import { button, dialog, html, icon, part } from "../../page/script/dom.js";
import { readLink } from "./links.js";
import { usualTool } from "./make/tools.js";
import { arrivals, currentPlace, go, goInstead } from "./places.js";
import { chooseFiles, readFiles } from "./uploads.js";
import { notify } from "./workspace.js";

/** The place of a bundled game is this and its name. */
const GAME_PLACE = "doors/play/";

export class Opening {
  /** Whether the editor has a draft. Until it is first shown, it needs none. */
  #hasDraft = false;
  #workspace;
  #drafts;
  #tools;
  #publisher;
  #data;

  /**
   * @param {Workspace} workspace
   * @param {Drafts} drafts
   * @param {{tools: Tools, publisher: Publisher}} editor
   * @param {StudioData} data
   */
  constructor(workspace, drafts, { tools, publisher }, data) {
    this.#workspace = workspace;
    this.#drafts = drafts;
    this.#tools = tools;
    this.#publisher = publisher;
    this.#data = data;
    for (const control of part("starters").querySelectorAll("button"))
      control.onclick = () => this.#beginCopy({ starter: control.dataset.starter ?? "" }, "cells");
    part("bundled").onclick = ({ target }) => {
      const name = target instanceof Element && target.closest("button")?.value;
      if (name && currentPlace() === "doors/make") this.#beginCopy({ bundled: name }, "");
      else if (name) go(GAME_PLACE + name);
    };
    button("choose-file").onclick = async () => this.#take(await chooseFiles("", true));
    button("home").onclick = () => go("doors");
    dialog("trial").addEventListener("close", () => {
      if (!dialog("trial").open && currentPlace().startsWith(GAME_PLACE)) goInstead("doors/play");
    });
    workspace.listeners.push((isNew) => {
      this.#hasDraft = true;
      // From the first change on, a reload must bring back the draft and not the link.
      if (location.hash && !(isNew && location.hash.startsWith("#play=")))
        history.replaceState(history.state, "", location.href.split("#")[0]);
    });
    arrivals.push((place) => this.#arrive(place));
    addEventListener("hashchange", () => this.#followLink());
  }

  /** Opens what the address, or the place that the page was loaded at, asks for. */
  async start() {
    if (!(await this.#followLink())) await this.#arrive(currentPlace());
  }

  /** @param {File[]} files */
  async drop(files) {
    this.#take(await readFiles(files));
  }

  /** @param {string} place */
  async #arrive(place) {
    const game = this.#data.bundled.find(([name]) => place === GAME_PLACE + name);
    if (game) this.#publisher.play({ text: game[1], files: {} }, "game");
    else if (place.startsWith("doors")) this.#listDrafts();
    else if (place === "make" && !this.#hasDraft) await this.#openFirstDraft();
    const { name } = this.#workspace.overview;
    if (place === "make") document.title = `${name ?? "A draft"} · movegraph studio`;
  }

  /** Opens what this tab had before a reload, or else the puzzle that the studio was written with. */
  async #openFirstDraft() {
    const [drafts, { draft }] = [this.#drafts, this.#data];
    if (await drafts.resume()) this.#tools.choose(usualTool(this.#workspace));
    else if (draft?.bundled) this.#beginCopy({ bundled: draft.bundled }, "");
    else if (draft) {
      drafts.begin(draft);
      this.#edit();
    } else if (!this.#hasDraft) goInstead("doors");
  }

  /** Returns whether the address has a puzzle. That is a new draft, so it replaces none. */
  async #followLink() {
    const link = await readLink();
    if (!link) return false;
    if (link.text === null) {
      setTimeout(() => notify("The link is cut short or damaged, so ask for it again."));
      return false;
    }
    const draft = { text: link.text, files: {} };
    if (link.purpose === "play") this.#workspace.open(draft);
    else this.#drafts.begin(draft);
    goInstead("make");
    this.#tools.choose(usualTool(this.#workspace));
    if (link.purpose === "play") this.#publisher.play(draft, "game");
    return true;
  }

  /**
   * @param {Call} call It gives the text.
   * @param {string} tool
   */
  #beginCopy(call, tool) {
    this.#drafts.beginCopy(String(this.#workspace.call(call)));
    this.#edit(this.#workspace.overview.board?.hasBlocks ? "" : tool);
  }

  /** Shows the editor, with this tool or else the one that suits the draft. */
  #edit(tool = "") {
    go("make");
    this.#tools.choose(tool || usualTool(this.#workspace));
  }

  /** @param {Upload[]} uploads */
  #take(uploads) {
    if (uploads.length === 0) return;
    const intake = /** @type {Intake | null} */ (this.#workspace.attempt({ receive: uploads }));
    if (!intake) return;
    const { draft, isNew, unused } = intake;
    if (isNew) {
      this.#drafts.begin(draft);
      this.#edit();
    } else if (currentPlace() === "make") this.#workspace.change(draft);
    else return notify("That is no puzzle file. Open a puzzle first, and then add the file to it.");
    if (unused.length > 0)
      notify(`Name ${unused.join(" and ")} in the file, or choose it under “Look”.`);
  }

  #listDrafts() {
    const all = this.#drafts.list();
    part("drafts").replaceChildren(...all.map((stored) => this.#draftItem(stored)));
    part("drafts-title").hidden = button("latest-draft").hidden = all.length === 0;
    if (all.length === 0) return;
    button("latest-draft").textContent = `Go on with your draft “${all[0].name}”`;
    button("latest-draft").onclick = () => this.#openDraft(all[0]);
  }

  /** @param {Stored} stored */
  async #openDraft(stored) {
    await this.#drafts.open(stored);
    this.#edit();
  }

  /** @param {Stored} stored */
  #draftItem(stored) {
    const time = new Date(stored.time).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const [item, open, remove] = [html("li", ""), html("button", ""), html("button", "", "quiet")];
    open.append(html("b", stored.name), html("small", time));
    open.onclick = () => this.#openDraft(stored);
    remove.append(icon("delete"));
    remove.title = remove.ariaLabel = `Delete ${stored.name}`;
    remove.onclick = () => {
      if (!confirm(`Delete the draft “${stored.name}” for good?`)) return;
      this.#drafts.remove(stored);
      this.#listDrafts();
    };
    item.append(open, remove);
    return item;
  }
}

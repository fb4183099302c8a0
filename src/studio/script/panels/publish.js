// What leaves the studio: the game, to try or to download; a picture; a link; and the file itself.

/** @import { Draft, Question } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { button, dialog, find, html, part, say } from "../../../page/script/dom.js";
import { fromBase64, moduleText } from "../../../page/script/module.js";
import { writeLink } from "../links.js";
import { Oracle } from "../oracle.js";

/** @typedef {"trial" | "download" | "link"} Job */

const OUTDATED = "lacks the changes that you made while it was being prepared.";

/** Run first in a trial, so that it starts afresh and leaves no progress behind. */
function forgetProgress() {
  const stored = new Map();
  const value = {
    getItem: (/** @type {string} */ name) => stored.get(name) ?? null,
    setItem: stored.set.bind(stored),
  };
  Object.defineProperty(window, "localStorage", { value });
}

export class Publisher {
  #workspace;
  /** Each works on the draft as it was when the author asked, whatever is typed or asked meanwhile. */
  #oracles;

  /**
   * @param {Workspace} workspace
   * @param {WebAssembly.Module} module
   */
  constructor(workspace, module) {
    this.#workspace = workspace;
    this.#oracles = {
      trial: new Oracle(module),
      download: new Oracle(module),
      link: new Oracle(module),
    };
    button("save").onclick = () => downloadAs(this.#fileName("toml"), workspace.draft.text);
    button("link-play").onclick = () => this.#link("play");
    button("link-edit").onclick = () => this.#link("edit");
    button("download-picture").onclick = () => {
      const picture = workspace.picture("usual");
      if (picture) downloadAs(this.#fileName("svg"), picture);
    };
    button("download-game").onclick = () => this.#downloadGame();
    dialog("trial").onclose = () => {
      this.#oracles.trial.stop();
      dialog("trial").querySelector("iframe")?.remove();
    };
    workspace.listeners.push(() => {
      for (const job of /** @type {const} */ (["download", "link"]))
        if (!this.#oracles[job].isBusy) tell(job, "");
      part("link").hidden = true;
      this.#listCompanions();
    });
  }

  /** @param {number | null} level The index of the only one to play. */
  tryGame(level) {
    return this.play(this.#workspace.draft, { trial: level });
  }

  /** @param {string} position */
  tryPosition(position) {
    const { draft } = this.#workspace;
    const [text] = this.#workspace.edited({ only: position }) ?? [];
    if (text) this.play({ ...draft, text }, { trial: null });
  }

  /**
   * @param {Draft} draft
   * @param {Question} question
   */
  async play(draft, question) {
    dialog("trial").querySelector("iframe")?.remove();
    if (!dialog("trial").open) dialog("trial").showModal();
    const page = await this.#page(draft, question, "trial");
    if (!page) return;
    const frame = Object.assign(html("iframe", ""), { title: "The game" });
    const [opening, closing] = ["<", "</"].map((bracket) => `${bracket}script>`);
    const preface = question === "game" ? "" : `${opening}(${forgetProgress})()${closing}`;
    frame.srcdoc = page.replace("</head>", () => `${preface}</head>`);
    frame.onload = () => frame.focus();
    dialog("trial").append(frame);
  }

  /**
   * The game's page, or null once the author has been told why there is none.
   * @param {Draft} draft
   * @param {Question} question
   * @param {Job} job
   */
  async #page(draft, question, job) {
    tell(job, "Making the game…");
    const { text, page } = await this.#oracles[job].ask(draft, question, (progress) =>
      tell(job, progress),
    );
    // Each mistake has a line, and all are listed under the text.
    const [reason] = text.split("\n");
    tell(job, page ? text : `The game cannot be made. ${reason}`, page === null);
    return page?.join(moduleText()) ?? null;
  }

  async #downloadGame() {
    const [{ draft }, name] = [this.#workspace, this.#fileName("html")];
    const page = await this.#page(draft, "game", "download");
    if (page === null) return;
    downloadAs(name, page);
    if (draft !== this.#workspace.draft) part("download-news").append(` ${name} ${OUTDATED}`);
  }

  /** @param {"play" | "edit"} purpose */
  async #link(purpose) {
    this.#oracles.link.stop();
    part("link").hidden = true;
    const { draft, overview } = this.#workspace;
    const lost = overview.files.filter((name) => Object.hasOwn(draft.files, name));
    const [text] =
      lost.length > 0 ? (this.#workspace.edited({ forget: lost }) ?? []) : [draft.text];
    if (text === undefined) return;
    const link = await writeLink(purpose, text);
    if (link === null)
      return tell("link", "This puzzle is too large for a link, so send its file.", true);
    if (purpose === "play" && !(await this.#isPlayable(text, overview.levelFiles))) return;

    const field = Object.assign(find("#link", HTMLInputElement), { value: link, hidden: false });
    // The author may have gone on typing, and the next key must not land here.
    const isCurrent = draft === this.#workspace.draft;
    if (isCurrent) field.select();
    const remarks = [
      (await navigator.clipboard?.writeText(link).then(
        () => "The link is copied.",
        () => "",
      )) ?? "",
      isCurrent ? "" : `It ${OUTDATED}`,
      lost.length > 0 ? `It leaves out ${lost.join(", ")}.` : "",
      location.protocol === "file:"
        ? "For others to open it, put the studio on a static host and make the link there."
        : "",
    ];
    tell("link", remarks.join(" ").trim());
  }

  /**
   * Makes the game just as a visitor's browser will from a link to `text`, or says why it cannot.
   * @param {string} text
   * @param {string[]} levelFiles
   */
  async #isPlayable(text, levelFiles) {
    if (levelFiles.length === 0)
      return (await this.#page({ text, files: {} }, "game", "link")) !== null;
    const fix = "Move each such board under [puzzles] in the file, or download the game.";
    tell("link", `A link cannot carry the levels in ${levelFiles.join(", ")}. ${fix}`, true);
    return false;
  }

  /** Offers the files that must lie beside the saved one. */
  #listCompanions() {
    const controls = this.#workspace.overview.files.map((name) => {
      const control = html("button", name);
      control.onclick = () => {
        const bytes = this.#workspace.attempt({ file: name });
        if (typeof bytes === "string") downloadAs(name.replace(/.*[/\\]/, ""), fromBase64(bytes));
      };
      return control;
    });
    part("companions").replaceChildren(
      ...(controls.length > 0 ? ["Save these beside it: "] : []),
      ...controls,
    );
  }

  /** @param {string} extension */
  #fileName(extension) {
    return `${this.#workspace.overview.name ?? "puzzle"}.${extension}`;
  }
}

/**
 * Says how a job goes, in the line that is its own.
 * @param {Job} job
 * @param {string} text
 */
function tell(job, text, isRefusal = false) {
  say(`${job}-news`, text);
  part(`${job}-news`).classList.toggle("refusal", isRefusal);
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function downloadAs(name, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(html("a", ""), { href: address, download: name }).click();
}

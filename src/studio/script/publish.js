// What leaves the studio: the game, to try or to download; a picture; a link; and the file itself.

/** @import { Draft, Question } from "./protocol.js" */
/** @import { Workspace } from "./workspace.js" */
import { button, dialog, find, html, part, say } from "../../page/script/dom.js";
import { fromBase64 } from "../../page/script/engine.js";
import { writeLink } from "./links.js";
import { Oracle } from "./oracle.js";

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
  #oracle;

  /**
   * @param {Workspace} workspace
   * @param {WebAssembly.Module} module
   */
  constructor(workspace, module) {
    this.#workspace = workspace;
    this.#oracle = new Oracle(module);
    button("try").onclick = () => this.tryGame(null);
    button("save").onclick = () => this.#download("toml", workspace.draft.text);
    button("link-play").onclick = () => this.#link("play");
    button("link-edit").onclick = () => this.#link("edit");
    button("download-picture").onclick = () => this.#download("svg", workspace.picture("usual"));
    button("download-game").onclick = async () =>
      this.#download("html", await this.#page(workspace.draft, "game", "publishing"));
    dialog("trial").onclose = () => {
      this.#oracle.stop();
      dialog("trial").querySelector("iframe")?.remove();
    };
    workspace.listeners.push(() => {
      this.#oracle.stop();
      say("publishing", "");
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
    const page = await this.#page(draft, question, "trial-news");
    if (!page) return;
    const frame = Object.assign(html("iframe", ""), { title: "The game" });
    const [opening, closing] = ["<", "</"].map((bracket) => `${bracket}script>`);
    const preface = question === "game" ? "" : `${opening}(${forgetProgress})()${closing}`;
    frame.srcdoc = page.replace("</head>", () => `${preface}</head>`);
    frame.onload = () => frame.focus();
    dialog("trial").append(frame);
  }

  /**
   * @param {Draft} draft
   * @param {Question} question
   * @param {string} news The id of the element that says how it goes.
   */
  async #page(draft, question, news) {
    say(news, "Making the game…");
    const { text, page } = await this.#oracle.ask(draft, question, (progress) =>
      say(news, progress),
    );
    say(news, text);
    return page?.join(part("module").textContent) ?? null;
  }

  /** @param {"play" | "edit"} purpose */
  async #link(purpose) {
    const { draft, overview } = this.#workspace;
    const lost = (overview.board?.files ?? []).filter((name) => Object.hasOwn(draft.files, name));
    const [text] =
      lost.length > 0 ? (this.#workspace.edited({ forget: lost }) ?? []) : [draft.text];
    const link = text === undefined ? null : await writeLink(purpose, text);
    if (link === null)
      return say("publishing", "This puzzle is too large for a link, so send its file.");
    const field = Object.assign(find("#link", HTMLInputElement), { value: link, hidden: false });
    field.select();
    const remarks = [
      (await navigator.clipboard?.writeText(link).then(
        () => "The link is copied.",
        () => "",
      )) ?? "",
      lost.length > 0 ? `It leaves out ${lost.join(", ")}.` : "",
      location.protocol === "file:"
        ? "For others to open it, put the studio on a static host and make the link there."
        : "",
    ];
    say("publishing", remarks.join(" ").trim());
  }

  /** Offers the files that must lie beside the saved one. */
  #listCompanions() {
    const controls = (this.#workspace.overview.board?.files ?? []).map((name) => {
      const control = html("button", name);
      control.onclick = () => {
        const bytes = this.#workspace.attempt({ file: name });
        if (typeof bytes === "string")
          downloadAs(name.slice(name.lastIndexOf("/") + 1), fromBase64(bytes));
      };
      return control;
    });
    part("companions").replaceChildren(
      ...(controls.length > 0 ? ["Save these beside it: "] : []),
      ...controls,
    );
  }

  /**
   * @param {string} extension
   * @param {string | null} content
   */
  #download(extension, content) {
    if (content !== null)
      downloadAs(`${this.#workspace.overview.board?.name ?? "puzzle"}.${extension}`, content);
  }
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function downloadAs(name, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(html("a", ""), { href: address, download: name }).click();
}

// The draft in hand, with its history. Every change to it passes through here, and so can be undone.

/** @import { Call, Draft, Edit, Overview, Subject } from "./protocol.js" */
import { part, say } from "../../page/script/dom.js";
import { Refusal } from "../../page/script/engine.js";
import { sentence } from "./oracle.js";

/** Keys that follow each other within so many milliseconds are undone together. */
const TYPING_PAUSE = 800;
const NOTICE_TIME = 8000;

export class Workspace {
  /** @type {Draft} */
  draft = { text: "", files: {} };
  /** @type {Overview} */
  overview = {
    mistakes: [],
    warnings: [],
    values: null,
    files: [],
    levelFiles: [],
    name: null,
    facts: [],
    verdict: null,
    levelOffsets: [],
    board: null,
  };
  /** @type {number[] | null} After an edit that numbers the cells anew: one of them, before and after. */
  anchor = null;
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** @type {((isNew: boolean) => void)[]} Each hears of every change, and whether it opened a draft. */
  listeners = [];
  /**
   * Whether the text has just been given a mistake, as it often has in the middle of a word. What
   * it meant before may then stay in sight, since that was this same draft.
   */
  isMidEdit = false;
  #typing = { source: "", at: 0 };

  /** @param {(call: Call) => unknown} call */
  constructor(call) {
    this.call = call;
  }

  /**
   * Starts on another draft, with no history.
   * @param {Draft} draft
   */
  open(draft) {
    [this.past, this.future] = [[], []];
    this.#show(draft, true);
  }

  /**
   * @param {Draft} draft
   * @param {string} [source] What is being typed in, if anything is.
   */
  change(draft, source = "") {
    if (draft.text === this.draft.text && draft.files === this.draft.files) return;
    const goesOn =
      source &&
      source === this.#typing.source &&
      performance.now() - this.#typing.at < TYPING_PAUSE;
    if (!goesOn) this.past.push(this.draft);
    this.future = [];
    this.#show(draft, false);
    this.#typing = { source, at: performance.now() };
  }

  /**
   * Makes an edit, or says why it cannot be made. Returns whether it was.
   * @param {Edit} edit
   * @param {string} [source]
   * @param {Draft["files"]} [files] Those that the draft is to have with it.
   */
  edit(edit, source = "", files = this.draft.files) {
    const edited = this.edited(edit);
    if (edited === null) return false;
    this.anchor = edited[1];
    this.change({ text: edited[0], files }, source);
    this.anchor = null;
    return true;
  }

  /**
   * The text that an edit would make.
   * @param {Edit} edit
   */
  edited(edit) {
    return /** @type {[string, number[] | null] | null} */ (this.attempt({ edit }));
  }

  /** @param {boolean} isForward */
  travel(isForward) {
    const [from, to] = isForward ? [this.future, this.past] : [this.past, this.future];
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.#show(draft, false);
  }

  /**
   * The engine's picture of `subject`, as SVG.
   * @param {Subject} subject
   */
  picture(subject) {
    return /** @type {string | null} */ (this.attempt({ draw: subject }));
  }

  /**
   * The reply to `call`, or null once the author has been told why there is none.
   * @param {Call} call
   */
  attempt(call) {
    try {
      return this.call(call);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(sentence(error.message));
      return null;
    }
  }

  /**
   * What the file has at `path`.
   * @param {string[]} path
   * @returns {unknown}
   */
  value(path) {
    return path.reduce(
      (table, key) =>
        table instanceof Object && Object.hasOwn(table, key) ? Reflect.get(table, key) : undefined,
      this.overview.values,
    );
  }

  /**
   * @param {Draft} draft
   * @param {boolean} isNew
   */
  #show(draft, isNew) {
    if (draft.files !== this.draft.files) this.call({ files: draft.files });
    this.call({ text: draft.text });
    this.draft = draft;
    this.overview = /** @type {Overview} */ (this.call("overview"));
    this.isMidEdit = !isNew && this.overview.name === null;
    this.#typing.source = "";
    part("notice").hidden = true;
    for (const listener of this.listeners) listener(isNew);
  }
}

let noticeTimer = 0;

/** @param {string} text */
export function notify(text) {
  say("notice", text);
  part("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => part("notice").toggleAttribute("hidden", true), NOTICE_TIME);
}

// Drafts in the browser. A text is kept in the local storage, which takes it before a reload can come
// between. Files are too large for that, so they are kept in IndexedDB, under a key that the text has.

/** @import { Draft } from "./protocol.js" */
/** @import { Workspace } from "./workspace.js" */
import { notify } from "./workspace.js";

const DRAFT_PREFIX = "movegraph:draft:";
/** The session's storage holds what a reload brings back: a draft's key, or an unchanged copy's text. */
const TAB_DRAFT = "movegraph:draft";
const TAB_COPY = "movegraph:copy";

/** @typedef {{key: string, name: string, text: string, files: string | null, time: number}} Stored */

export class Drafts {
  /** @type {Stored | null} What this tab last read or wrote. */
  #own = null;
  /** @type {WeakMap<Draft["files"], string>} The keys of the files that are stored. */
  #fileKeys = new WeakMap();
  #workspace;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    workspace.listeners.push((isNew) => {
      if (isNew) this.#own = null;
      else
        this.#store().catch(() =>
          notify("This browser is not keeping your work, so save the file."),
        );
    });
  }

  /**
   * The latest first.
   * @returns {Stored[]}
   */
  list() {
    const read = () =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(DRAFT_PREFIX))
        .map((key) => JSON.parse(localStorage[key]));
    return unlessForbidden(read)?.sort((a, b) => b.time - a.time) ?? [];
  }

  /** Opens what this tab had before it was reloaded. Returns whether it had anything. */
  async resume() {
    const [key, copy] = [TAB_DRAFT, TAB_COPY].map((name) =>
      unlessForbidden(() => sessionStorage.getItem(name)),
    );
    const stored = this.list().find((each) => each.key === key);
    if (stored) await this.open(stored);
    else if (copy) this.beginCopy(copy);
    return Boolean(stored || copy);
  }

  /** @param {Stored} stored */
  async open(stored) {
    const key = stored.files;
    const kept = key && (await inDatabase((store) => store.get(key)).catch(() => null));
    const files = /** @type {Draft["files"]} */ (kept || {});
    if (key) this.#fileKeys.set(files, key);
    this.#workspace.open({ text: stored.text, files });
    this.#own = stored;
    keepForReload(TAB_DRAFT, stored.key);
  }

  /**
   * Opens a link or a file as a draft of its own. If a draft has that very text, this one is only a
   * copy of it until they differ.
   * @param {Draft} draft
   */
  begin(draft) {
    const hasTwin = this.list().some(({ text }) => text === draft.text);
    if (hasTwin && Object.keys(draft.files).length === 0) return this.beginCopy(draft.text);
    this.#workspace.open(draft);
    this.#store().catch(() => {});
  }

  /**
   * Opens a text that can be had again. It becomes a new draft with its first change.
   * @param {string} text
   */
  beginCopy(text) {
    this.#workspace.open({ text, files: {} });
    keepForReload(TAB_COPY, text);
  }

  /** @param {Stored} stored */
  remove({ key, files }) {
    localStorage.removeItem(key);
    this.#discard(files);
  }

  async #store() {
    const [{ draft, overview }, own] = [this.#workspace, this.#own];
    // Where another tab has changed the draft since, both versions are kept.
    const isOurs = own !== null && localStorage.getItem(own.key) === JSON.stringify(own);
    const key = isOurs
      ? own.key
      : DRAFT_PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("");
    const hasFiles = Object.keys(draft.files).length > 0;
    const areStored = own?.files && this.#fileKeys.get(draft.files) === own.files && isOurs;
    const files = areStored ? own.files : hasFiles ? `${key}:${Date.now()}` : null;
    const name = overview.name ?? own?.name ?? "A draft";
    const stored = { key, name, text: draft.text, files, time: Date.now() };
    localStorage.setItem(key, JSON.stringify(stored));
    keepForReload(TAB_DRAFT, key);
    this.#own = stored;
    if (files && !areStored) {
      this.#fileKeys.set(draft.files, files);
      await inDatabase((store) => store.put(draft.files, files));
    }
    if (isOurs && own.files !== files) this.#discard(own.files);
  }

  /** @param {string | null} files */
  #discard(files) {
    if (files) inDatabase((store) => store.delete(files)).catch(() => {});
  }
}

/** @type {(name: string, value: string) => void} */
function keepForReload(name, value) {
  unlessForbidden(() => {
    for (const old of [TAB_DRAFT, TAB_COPY]) sessionStorage.removeItem(old);
    sessionStorage.setItem(name, value);
  });
}

/**
 * What `use` returns, or null if the browser's storage is forbidden or full.
 * @template T
 * @param {() => T} use
 */
export function unlessForbidden(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {(store: IDBObjectStore) => IDBRequest} request
 * @returns {Promise<unknown>}
 */
function inDatabase(request) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("movegraph");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("files", "readwrite");
      const asked = request(transaction.objectStore("files"));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
    };
  });
}

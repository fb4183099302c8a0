// Drafts in the browser. A text is kept in the local storage, which takes it before a reload can come
// between. Files are too large for that, so they are kept in IndexedDB, under a key that the text has.

/** @import { Draft } from "./protocol.js" */
/** @import { Workspace } from "./workspace.js" */
import { notify } from "./workspace.js";

const DRAFT_PREFIX = "movegraph:draft:";
const TAB_KEY = "movegraph:draft";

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
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX));
      return keys.map((key) => JSON.parse(localStorage[key])).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /** The draft that this tab had before it was reloaded. */
  ofTab() {
    return this.list().find(({ key }) => key === sessionStorage.getItem(TAB_KEY));
  }

  /** @param {Stored} stored */
  async open(stored) {
    const key = stored.files;
    const kept = key && (await inDatabase((store) => store.get(key)).catch(() => null));
    const files = /** @type {Draft["files"]} */ (kept || {});
    if (key) this.#fileKeys.set(files, key);
    this.#workspace.open({ text: stored.text, files });
    this.#own = stored;
    sessionStorage.setItem(TAB_KEY, stored.key);
  }

  /**
   * Opens something else, which is kept from now on as a draft of its own.
   * @param {Draft} draft
   */
  begin(draft) {
    const same = this.list().find(({ text, files }) => text === draft.text && files === null);
    this.#workspace.open(draft);
    this.#own = same ?? null;
    this.#store().catch(() => {});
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
    const name = overview.board?.name ?? own?.name ?? "A draft";
    const stored = { key, name, text: draft.text, files, time: Date.now() };
    localStorage.setItem(key, JSON.stringify(stored));
    sessionStorage.setItem(TAB_KEY, key);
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

// Long work, in a worker. A busy worker reads no messages, so work is stopped by ending its worker.

/** @import { Answer, Draft, Question } from "./protocol.js" */
import { part } from "../../page/script/dom.js";

/** @typedef {{answer: Answer} | {progress: string} | {refusal: string}} WorkerNews */

const WORKER_ADDRESS = URL.createObjectURL(
  new Blob([part("worker").textContent], { type: "text/javascript" }),
);

/** It works on one question at a time. */
export class Oracle {
  #module;
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Asks `question` in the place of any other, whose answer then never comes.
   * @param {Draft} draft
   * @param {Question} question
   * @param {(progress: string) => void} report
   * @returns {Promise<Answer>}
   */
  ask(draft, question, report) {
    this.stop();
    this.#worker ??= new Worker(WORKER_ADDRESS);
    const worker = this.#worker;
    this.#isBusy = true;
    worker.postMessage({ module: this.#module, draft, question });
    return new Promise((resolve) => {
      /** @param {MessageEvent<WorkerNews>} event */
      worker.onmessage = ({ data }) => {
        if ("progress" in data) return report(`${sentence(data.progress).slice(0, -1)}…`);
        this.#isBusy = false;
        const lists = { lines: [], moves: [], path: [], layers: [], positions: [], levels: [] };
        const empty = { ...lists, verdict: null, page: null };
        resolve("answer" in data ? data.answer : { text: sentence(data.refusal), ...empty });
      };
    });
  }

  get isBusy() {
    return this.#isBusy;
  }

  stop() {
    if (!this.#isBusy || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }
}

/** @param {string} clause */
export function sentence(clause) {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.?]$/.test(clause) ? "" : "."}`;
}

// Long work, in a worker. A busy worker reads no messages, so work is stopped by ending its worker.

/** @import { Answer, Call, Draft, Question } from "./protocol.js" */
import { part } from "../../page/script/dom.js";

/** @typedef {{answer: unknown} | {refusal: string}} WorkerReply */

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
  async ask({ files, text }, question, report) {
    const reply = await this.run([{ files }, { text }, { ask: question }], report);
    if ("answer" in reply) return /** @type {Answer} */ (reply.answer);
    const lists = { lines: [], moves: [], path: [], layers: [], positions: [], levels: [] };
    return { text: sentence(reply.refusal), ...lists, verdict: null, page: null };
  }

  /**
   * The same for any `calls`, of which the last gives the answer.
   * @param {Call[]} calls
   * @param {(progress: string) => void} report
   * @returns {Promise<WorkerReply>}
   */
  run(calls, report) {
    this.stop();
    this.#worker ??= new Worker(WORKER_ADDRESS);
    const worker = this.#worker;
    this.#isBusy = true;
    worker.postMessage({ module: this.#module, calls });
    return new Promise((resolve) => {
      /** @param {MessageEvent<WorkerReply | {progress: string}>} event */
      worker.onmessage = ({ data }) => {
        if ("progress" in data) return report(`${sentence(data.progress).slice(0, -1)}…`);
        this.#isBusy = false;
        resolve(data);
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

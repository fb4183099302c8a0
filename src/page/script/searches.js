// The session's searches, each in a worker, so that no move waits for one.
//
// A busy worker reads no messages, and a page opened from a disk can share no memory with it. So a
// search can only be stopped by ending its worker, which loses that worker's tables. The first
// worker therefore finishes whatever it begins, and gets every search that it is free for. Others
// are started for what cannot wait, and ended when their search is no longer wanted.

/** Most searches end within this many milliseconds, so one that is unwanted is waited for. */
const GRACE = 250;

/**
 * @typedef {object} Lane
 * @property {Worker} worker
 * @property {string | null} search The one that it is running.
 * @property {number} wantedAt When that was last wanted.
 */

export class Searches {
  /** @type {Lane[]} */
  #lanes = [];
  #script;
  #opening;
  #deliver;

  /**
   * @param {string} script The worker's.
   * @param {{module: WebAssembly.Module, setup: string}} opening
   * @param {(answer: string) => void} deliver
   */
  constructor(script, opening, deliver) {
    this.#script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#opening = opening;
    this.#deliver = deliver;
  }

  /**
   * Starts the searches that are `wanted`, now or in a later call. Call it on every tick.
   * @param {string[]} wanted
   */
  run(wanted) {
    const now = performance.now();
    const unwanted = this.#lanes.filter(
      ({ search }) => search !== null && !wanted.includes(search),
    );
    for (const lane of this.#lanes) {
      if (!unwanted.includes(lane)) lane.wantedAt = now;
    }
    const overdue = unwanted.filter(({ wantedAt }) => now - wantedAt > GRACE);
    const ended = overdue.filter((lane) => lane !== this.#lanes[0]);
    for (const { worker } of ended) worker.terminate();
    this.#lanes = this.#lanes.filter((lane) => !ended.includes(lane));

    const mayEndSoon = overdue.length < unwanted.length;
    for (const search of wanted) {
      if (this.#lanes.some((lane) => lane.search === search)) continue;
      const lane =
        this.#lanes.find((lane) => lane.search === null) ?? (mayEndSoon ? null : this.#addLane());
      if (!lane) return;
      lane.search = search;
      lane.worker.postMessage(search);
    }
  }

  #addLane() {
    /** @type {Lane} */
    const lane = { worker: new Worker(this.#script), search: null, wantedAt: performance.now() };
    lane.worker.postMessage(this.#opening);
    /** @param {MessageEvent<string>} event */
    lane.worker.onmessage = ({ data: answer }) => {
      lane.search = null;
      this.#deliver(answer);
    };
    this.#lanes.push(lane);
    return lane;
  }
}

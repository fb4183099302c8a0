// A worker: it answers one question at a time, and says how the search goes.

/** @import { Call } from "./protocol.js" */
import { Refusal, startEngine } from "../../page/script/engine.js";

/** The milliseconds between two reports. */
const REPORT_GAP = 200;
let reportedAt = 0;

/** @type {(task: string, done: number, total: number) => void} */
function reportProgress(task, done, total) {
  if (performance.now() - reportedAt < REPORT_GAP) return;
  reportedAt = performance.now();
  // The engine names its methods, for those who study them. Only its inventing means anything to an author.
  const share =
    total > 0 && !task.includes("table") ? `: ${Math.floor((100 * done) / total)}%` : "";
  postMessage({ progress: task.startsWith("inventing") ? task : `working${share}` });
}

/** @param {MessageEvent<{module: WebAssembly.Module, calls: Call[]}>} event */
async function answerQuestion({ data: { module, calls } }) {
  try {
    /** @type {(call: Call) => unknown} */
    const call = await startEngine(module, "studio", reportProgress);
    postMessage({ answer: calls.map(call).at(-1) });
  } catch (error) {
    postMessage({
      refusal: error instanceof Refusal ? error.message : "the browser ran out of memory",
    });
  }
}

self.onmessage = answerQuestion;

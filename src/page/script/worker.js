// A worker: it runs one search at a time, and keeps its tables between them. The first message
// opens it, and each later one is a search.

/** @import { Call } from "./protocol.js" */
import { startEngine } from "./engine.js";

/** @param {MessageEvent<{module: WebAssembly.Module, setup: string}>} opening */
function serve({ data: { module, setup } }) {
  const open = async () => {
    /** @type {(call: Call) => unknown} */
    const call = await startEngine(module, "page");
    call({ openWorker: { setup } });
    return call;
  };
  let opened = open();
  /** @param {MessageEvent<string>} event */
  self.onmessage = async ({ data: search }) => {
    try {
      postMessage((await opened)({ search }));
    } catch {
      // The browser has refused memory, which ends that copy of the module.
      opened = open();
      postMessage((await opened)({ giveUp: search }));
    }
  };
}

self.onmessage = serve;

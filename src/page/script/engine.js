// One running copy of the WebAssembly module. `examples/module` is the other end.

/** @import { Reply, TabEvent } from "./protocol.js" */

/** @typedef {(event: TabEvent) => Reply} Send Passes an event to a page's session. */

/** What a module throws when it cannot do what is asked, and says why. */
export class Refusal extends Error {}

/**
 * Starts a copy of `module`, and returns the function that calls it.
 * @param {WebAssembly.Module} module
 * @param {"page" | "studio"} bridge Whose calls it is to answer.
 * @param {(task: string, done: number, total: number) => void} [report] Hears how a search goes.
 * @returns {Promise<(call: unknown) => unknown>}
 */
export async function startEngine(module, bridge, report = () => {}) {
  /** @type {Uint8Array[]} Text passes between the two on this stack. */
  const stack = [];
  /** @param {string} text */
  const pushText = (text) => stack.push(new TextEncoder().encode(text));
  const popText = () => new TextDecoder().decode(stack.pop());
  const bytes = () => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);

  const { exports } = await WebAssembly.instantiate(module, {
    movegraph: { milliseconds: () => performance.now(), random: Math.random },
    page: {
      /** @type {(address: number, length: number) => void} */
      push: (address, length) => stack.push(bytes().slice(address, address + length)),
      top_length: () => stack.at(-1)?.length,
      /** @param {number} address */
      pop: (address) => bytes().set(stack.pop() ?? [], address),
      /** @type {(done: number, total: number) => void} */
      progress: (done, total) => report(popText(), done, total),
      storage_get: () => {
        const name = popText();
        return unlessRefused(() => {
          const value = localStorage.getItem(name);
          if (value !== null) pushText(value);
          return Number(value !== null);
        });
      },
      storage_set: () => {
        const [value, name] = [popText(), popText()];
        return unlessRefused(() => {
          localStorage.setItem(name, value);
          return 0;
        });
      },
    },
  });

  return (call) => {
    pushText(JSON.stringify(call));
    /** @type {() => void} */ (exports[bridge])();
    const reply = JSON.parse(popText());
    if ("Err" in reply) throw new Refusal(reply.Err);
    return reply.Ok;
  };
}

/**
 * What `use` returns, or -1 if the storage is forbidden or full.
 * @param {() => number} use
 */
function unlessRefused(use) {
  try {
    return use();
  } catch {
    return -1;
  }
}

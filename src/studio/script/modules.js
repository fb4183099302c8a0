// Unpacks the studio's module. `.ci/packer` says how it is packed, and is the other end.

import { part } from "../../page/script/dom.js";
import { readBytes, transform } from "../../page/script/engine.js";

/** @typedef {{memory: WebAssembly.Memory, resize(length: number): number, unpack(length: number): number}} Unpacker */

export async function unpackStudio() {
  const [page, unpacker, packed] = ["page-module", "unpacker", "module"].map((id) =>
    readBytes(part(id).textContent),
  );
  const [dictionary, code] = await Promise.all(
    [page, unpacker].map((zipped) => transform(zipped, new DecompressionStream("gzip"))),
  );
  const { exports } = (await WebAssembly.instantiate(code)).instance;
  const { memory, resize, unpack } = /** @type {Unpacker} */ (exports);
  /** @param {number} length */
  const buffer = (length) => {
    const address = resize(length);
    return new Uint8Array(memory.buffer, address, length);
  };
  const input = buffer(dictionary.length + packed.length);
  input.set(dictionary);
  input.set(packed, dictionary.length);
  return WebAssembly.compile(buffer(unpack(dictionary.length)));
}

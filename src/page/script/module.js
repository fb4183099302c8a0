// Unpacks the WebAssembly module that the page carries. That is most of the time that a page takes to open.

import { find } from "./dom.js";

/**
 * The module in base64, as `write_module` in `src/page/embed.rs` wrote it. It stands in a template, since
 * Chromium parses the text of that faster than the text of a script.
 */
export function moduleText() {
  return find("#module", HTMLTemplateElement).content.textContent;
}

/** Waits for the end of the page, and compiles the module there while it is still being decompressed. */
export async function compileModule() {
  if (document.readyState === "loading")
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const bytes = streamThrough(fromBase64(moduleText()), new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

/**
 * What comes of `bytes` when they pass through a compression or a decompression.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} change
 */
export function streamThrough(bytes, change) {
  const source = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  return source.pipeThrough(change);
}

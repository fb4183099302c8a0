// A link carries a puzzle's text in its fragment: `#play=` or `#edit=`, and then the text, deflated,
// in the base64 of addresses.

import { fromBase64, streamThrough } from "../../page/script/module.js";

/** Deflating shrinks a text a thousandfold at most, so this bounds what a stranger's link unpacks. */
const LONGEST_LINK = 32000;

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} change
 */
async function transform(bytes, change) {
  return new Uint8Array(await new Response(streamThrough(bytes, change)).arrayBuffer());
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  // A call takes only so many arguments.
  const [chunks, length] = [[""], 8192];
  for (let at = 0; at < bytes.length; at += length)
    chunks.push(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + length)));
  return btoa(chunks.join(""));
}

/**
 * @param {"play" | "edit"} purpose
 * @param {string} text
 * @returns {Promise<string | null>} Null if it would be too long.
 */
export async function writeLink(purpose, text) {
  const bytes = await transform(new TextEncoder().encode(text), new CompressionStream("deflate"));
  const code = toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return code.length > LONGEST_LINK ? null : `${location.href.split("#")[0]}#${purpose}=${code}`;
}

/**
 * What the address's fragment carries, if anything. Its text is null if it is damaged.
 * @returns {Promise<{purpose: string, text: string | null} | null>}
 */
export async function readLink() {
  const [, purpose, code] = /^#(play|edit)=(.*)/.exec(location.hash) ?? [];
  if (!purpose) return null;
  try {
    const bytes = fromBase64(code.slice(0, LONGEST_LINK).replaceAll("-", "+").replaceAll("_", "/"));
    const text = await transform(bytes, new DecompressionStream("deflate"));
    return { purpose, text: new TextDecoder("utf-8", { fatal: true }).decode(text) };
  } catch {
    return { purpose, text: null };
  }
}

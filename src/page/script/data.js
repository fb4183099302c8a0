// What the engine wrote into the page.

/** @import { PageData } from "./protocol.js" */
import { part } from "./dom.js";

/** @type {PageData} */
export const PAGE = JSON.parse(part("data").textContent);

/**
 * A phrase of the game's language that has nothing to fill in. The engine says all others.
 * @param {string} key One of `src/words/languages/en.txt`.
 */
export function word(key) {
  if (!(key in PAGE.words.phrases)) throw new Error(`no phrase is called ${key}`);
  return PAGE.words.phrases[key];
}

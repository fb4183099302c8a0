// What a daily page adds: the date, the streak, news of the day, and the line to share.

/** @import { DailyCaptions } from "../protocol.js" */
import { word } from "../data.js";
import { button, part, say } from "../dom.js";

/** The date on the player's own clock, as in 2027-03-14. */
export function localDate() {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}

/**
 * @param {DailyCaptions} daily
 * @param {DailyCaptions | null | undefined} before Those of the last view.
 */
export function showDaily({ title, streak, news, offersToday, share, isCopied }, before) {
  say("day", title ?? "");
  say("round-title", word("streak"));
  say("round", streak);
  say("day-news-text", news ?? "");
  part("day-news").hidden = news === null;
  button("today").hidden = !offersToday;
  // The line stays on the screen too, since a page inside another may not reach the clipboard.
  for (const id of ["share-line", "map-share-line"]) say(id, share ?? "");
  button("map-share").hidden = share === null;
  if (share && isCopied && !before?.isCopied) navigator.clipboard?.writeText(share).catch(() => {});
}

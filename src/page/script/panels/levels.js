// The map of the campaign: its medals, its levels, and the ways into free play.

/** @import { BoardData, LevelsFrame, Medal, Send } from "../protocol.js" */
import { html, part, say } from "../dom.js";
import { wordsFor } from "../sentences.js";
import { PRAISE } from "../words.js";

/**
 * @param {LevelsFrame} map
 * @param {BoardData} board
 * @param {Send} send
 */
export function showLevels({ levels, cursor, medals, earlierMedals, message }, board, send) {
  const choices = levels.map((progress, index) => {
    const level = index + 1;
    const choice = html("button", level, progress);
    choice.ariaLabel = PRAISE.level(level, PRAISE.progress[progress]);
    choice.ariaCurrent = String(level === cursor);
    choice.dataset.medal = medals.find((medal) => medal.level === level)?.name ?? "";
    choice.tabIndex = level === cursor ? 0 : -1;
    choice.onclick = () => send({ command: { playLevel: level } });
    return choice;
  });
  part("levels").replaceChildren(...choices);
  choices[cursor - 1]?.focus();
  part("medals").replaceChildren(...[...medals, ...earlierMedals].map(medalItem));

  const passed = levels.filter((progress) => progress.startsWith("passed")).length;
  const tally = PRAISE.tally(passed, levels.length);
  say("map-message", `${wordsFor(message, board)}\n${tally}`);
}

/** @param {Medal} medal */
function medalItem({ name, level, isEarned }) {
  const disc = html("div", level, isEarned ? "medal earned" : "medal");
  disc.dataset.medal = name;
  const item = html("li", PRAISE.medalName(name));
  item.title = isEarned ? PRAISE.earned(level) : PRAISE.toEarn(level);
  item.prepend(disc);
  return item;
}

/** How many levels stand in a row. */
export function levelColumns() {
  return getComputedStyle(part("levels")).gridTemplateColumns.split(" ").length;
}

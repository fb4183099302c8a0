// The map of the campaign: its medals, its levels, and the ways into free play.

/** @import { Captions, LevelsFrame, Medal } from "../protocol.js" */
/** @import { Send } from "../engine.js" */
import { word } from "../data.js";
import { html, part, say } from "../dom.js";

const PROGRESS = {
  locked: "is_locked",
  open: "is_open",
  passedWithHint: "is_passed_with_hint",
  passed: "is_passed",
};

/**
 * @param {LevelsFrame} map
 * @param {Captions} captions
 * @param {Send} send
 */
export function showLevels({ levels, stars, late, cursor, medals, earlierMedals }, captions, send) {
  const { telling, titles, daily } = captions;
  const choices = levels.map((progress, index) => {
    const [level, title, earned] = [index + 1, titles[index], "★".repeat(stars[index] ?? 0)];
    const day = daily?.days[index];
    const choice = html("button", day?.day ?? level, progress);
    const subtitle = day?.month ?? title;
    if (subtitle) choice.append(html("small", subtitle));
    if (day) choice.style.gridColumnStart = String(day.weekday + 1);
    const isLate = choice.classList.toggle("late", late.includes(level));
    if (earned) choice.dataset.stars = earned.padEnd(3, "☆");
    const spoken = [
      day?.date ?? `${word("level")} ${level}`,
      title,
      word(isLate ? "share_late" : PROGRESS[progress]),
      earned,
    ];
    choice.ariaLabel = spoken.filter(Boolean).join(", ");
    choice.ariaCurrent = String(level === cursor);
    choice.dataset.medal = medals.find((medal) => medal.level === level)?.name ?? "";
    choice.tabIndex = level === cursor ? 0 : -1;
    choice.onclick = () => send({ command: { playLevel: level } });
    return choice;
  });
  part("levels").className = titles.some(Boolean) ? "titled" : "";
  part("weekdays").replaceChildren(...(daily?.weekdays ?? []).map((name) => html("span", name)));
  part("levels").replaceChildren(...choices);
  choices[cursor - 1]?.focus();
  part("medals").replaceChildren(...[...medals, ...earlierMedals].map(medalItem));
  const legend = stars.length > 0 || daily ? "" : word("tally_marks");
  say("map-message", `${telling.headline}\n${telling.remark} ${legend}`);
}

/** @param {Medal} medal */
function medalItem({ name, level, isEarned }) {
  const disc = html("div", level, isEarned ? "medal earned" : "medal");
  disc.dataset.medal = name;
  const item = html("li", word(name.toLowerCase()));
  item.title = `${word("level")} ${level}${isEarned ? `, ${word("medal_earned")}` : ""}`;
  item.prepend(disc);
  return item;
}

/** How many levels stand in a row. */
export function levelColumns() {
  return getComputedStyle(part("levels")).gridTemplateColumns.split(" ").length;
}

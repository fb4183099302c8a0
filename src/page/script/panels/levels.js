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
export function showLevels(map, captions, send) {
  const { levels, stars, chapters, late, cursor, medals, earlierMedals } = map;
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
  for (const [index, { title, first }] of chapters.entries()) {
    const heading = html("h2", "", levels[first - 1] === "locked" ? "chapter unopened" : "chapter");
    heading.append(html("span", title), html("span", captions.stars?.chapters[index] ?? ""));
    choices[first - 1].before(heading);
  }
  say("star-total", captions.stars?.total ?? "");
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

/**
 * The level that is drawn nearest to `level` in the row above or below it. Past the last row, that is the last level.
 * @param {number} level
 * @param {number} way -1 for up, or 1 for down.
 */
export function levelInNextRow(level, way) {
  const boxes = [...part("levels").querySelectorAll("button")].map((own) =>
    own.getBoundingClientRect(),
  );
  const { x, y } = boxes[level - 1] ?? { x: 0, y: 0 };
  const beyond = boxes
    .map((box, index) => ({
      level: index + 1,
      ahead: Math.round(box.y - y) * way,
      aside: Math.abs(box.x - x),
    }))
    .filter(({ ahead }) => ahead > 0)
    .sort((one, other) => one.ahead - other.ahead || one.aside - other.aside);
  return beyond.at(0)?.level ?? (way < 0 ? 1 : boxes.length);
}

// The choice of what to play: levels, medals, shuffles and the puzzle's own start.

/** @import { Round, SlideData } from "../data.js" */
/** @import { Save } from "../save.js" */
import { button, html, part, say } from "../dom.js";
import { same } from "./rules.js";

/** @param {Round[]} rounds */
function anyOf(rounds) {
  return rounds[Math.floor(Math.random() * rounds.length)];
}

export class Campaign {
  #data;
  #save;
  #buttons;

  /**
   * @param {SlideData} data
   * @param {Save} save
   * @param {(round: Round) => void} begin
   */
  constructor(data, save, begin) {
    this.#data = data;
    this.#save = save;
    this.#buttons = data.levels.map((rounds, index) => {
      const choice = html("button", index + 1);
      choice.addEventListener("click", () => begin(anyOf(rounds)));
      return choice;
    });
    part("levels").append(...this.#buttons);
    const { start } = data;
    button("shuffle").addEventListener("click", () => begin(anyOf(data.shuffles)));
    if (start) button("start").addEventListener("click", () => begin(start));
    else button("start").hidden = true;
  }

  /** The puzzle's own start, if that can be won; otherwise the first level that is not cleared. */
  firstRound() {
    const { start, levels } = this.#data;
    if (start?.obstacle === null) return start;
    return (levels.find((_, index) => !this.#save.saved.cleared.includes(index + 1)) ??
      levels[0])[0];
  }

  /**
   * The round of a saved game, if this page still has it.
   * @param {number[]} position
   * @param {number | null} level
   */
  roundFrom(position, level) {
    const { start, levels, shuffles } = this.#data;
    const rounds = [...(start ? [start] : []), ...levels.flat(), ...shuffles];
    return rounds.find((round) => round.level === level && same(round.position, position));
  }

  /**
   * The next level once one is cleared, and otherwise another round of the same kind.
   * @param {Round} round
   * @param {boolean} cleared
   */
  roundAfter(round, cleared) {
    const { levels, shuffles } = this.#data;
    const rounds =
      round.level === null
        ? shuffles
        : (levels[cleared ? round.level : round.level - 1] ?? shuffles);
    return rounds[(rounds.indexOf(round) + 1) % rounds.length];
  }

  medalsEarned() {
    return this.#data.medals.filter(({ level }) => this.#save.saved.unaided.includes(level));
  }

  /** @param {Round} round The one in play. */
  show(round) {
    const { cleared, unaided } = this.#save.saved;
    for (const [index, choice] of this.#buttons.entries()) {
      const level = index + 1;
      const [badge, state] = unaided.includes(level)
        ? ["★", ", cleared"]
        : cleared.includes(level)
          ? ["✓", ", cleared with a hint"]
          : ["", ""];
      choice.disabled = level > this.#data.openLevels && !cleared.includes(level - 1);
      choice.dataset.badge = badge;
      choice.ariaLabel = `Level ${level}${state}`;
      choice.ariaCurrent = String(level === round.level);
    }
    const earned = this.medalsEarned();
    const medals = this.#data.medals.map((medal) => {
      const item = html("li", medal.name);
      item.dataset.level = String(medal.level);
      item.className = earned.includes(medal) ? "earned" : "";
      item.title = `${earned.includes(medal) ? "You cleared" : "Clear"} level ${medal.level} without a hint`;
      return item;
    });
    part("medals").replaceChildren(...medals);
    say("round-title", round.level === null ? "Free play" : "Level");
    say("round", round.level ?? (round === this.#data.start ? "Original" : "Shuffle"));
  }
}

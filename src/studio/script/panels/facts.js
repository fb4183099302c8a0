// What the puzzle is. An answer is kept under a key that tells all that it depends on, so one for an
// older board is never shown.

/** @import { Answer, BoardOverview } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { html, part } from "../../../page/script/dom.js";
import { Oracle } from "../oracle.js";

/** @typedef {BoardOverview["questions"][number][0]} Fact */

/** @type {Record<Fact, string>} */
const HEADINGS = {
  solution: "Solution",
  reach: "Positions",
  clues: "Clues",
  census: "Distances",
  tour: "A tour",
  tours: "Tours",
};

/** Work begins once there has been no edit for so many milliseconds. */
const SETTLING_TIME = 120;
const MOST_KEPT_ANSWERS = 200;

export class Facts {
  /** @type {(() => void)[]} Each hears whenever what is known changes. */
  listeners = [];
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  /** @type {string | null} The key of the question that is being worked on. */
  #asked = null;
  #timer = 0;
  #workspace;
  #oracle;
  #watch;

  /**
   * @param {Workspace} workspace
   * @param {WebAssembly.Module} module
   * @param {(answer: Answer) => void} watch Steps through a solution or a tour.
   */
  constructor(workspace, module, watch) {
    this.#workspace = workspace;
    this.#oracle = new Oracle(module);
    this.#watch = watch;
    workspace.listeners.push(() => this.#update(SETTLING_TIME));
  }

  /** @param {Fact} fact */
  answer(fact) {
    return this.#answers.get(this.#questions.find(([own]) => own === fact)?.[1] ?? "");
  }

  /**
   * What steps through `answer`, if it has any steps.
   * @param {Answer} answer
   */
  watcher(answer) {
    return answer.path.length > 1 || answer.lines.length > 1
      ? () => this.#watch(answer)
      : undefined;
  }

  /** @returns {[Fact, string][]} */
  get #questions() {
    return (this.#workspace.overview.board?.questions ?? []).map(([fact, key]) => [
      fact,
      `${fact} ${key}`,
    ]);
  }

  /** @param {number} delay */
  #update(delay) {
    const open = this.#questions.filter(([, key]) => !this.#answers.has(key));
    if (!open.some(([, key]) => key === this.#asked)) {
      this.#oracle.stop();
      this.#asked = null;
      clearTimeout(this.#timer);
      if (open.length > 0) this.#timer = setTimeout(() => this.#ask(...open[0]), delay);
    }
    const known = this.#workspace.overview.facts.flatMap(([heading, text]) => [
      html("dt", heading),
      html("dd", text),
    ]);
    part("facts").replaceChildren(
      ...known,
      ...this.#questions.flatMap(([fact]) => this.#row(fact)),
    );
    for (const listener of this.listeners) listener();
  }

  /**
   * @param {Fact} fact
   * @param {string} key
   */
  async #ask(fact, key) {
    this.#asked = key;
    const answer = await this.#oracle.ask(this.#workspace.draft, fact, (progress) => {
      part(`fact-${fact}`).textContent = progress;
    });
    if (this.#answers.size >= MOST_KEPT_ANSWERS) this.#answers.clear();
    this.#answers.set(key, answer);
    this.#update(0);
  }

  /** @param {Fact} fact */
  #row(fact) {
    const answer = this.answer(fact);
    const text = html("dd", answer?.text ?? "…");
    Object.assign(text, { id: `fact-${fact}`, ariaBusy: String(!answer) });
    const watch = answer && this.watcher(answer);
    if (watch) text.appendChild(html("button", "Watch")).onclick = watch;
    if (answer?.moves.length)
      text.appendChild(html("ol", "")).append(...answer.moves.map((move) => html("li", move)));
    return [html("dt", HEADINGS[fact]), text];
  }
}

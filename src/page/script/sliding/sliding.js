// The sliding game: one round in play, with undo, hints and the way on to the next.

import { button, part, say } from "../dom.js";
import { playClick, playVictory } from "../sound.js";
import { least } from "../stage.js";
/** @import { Point, Round, SlideData } from "../data.js" */
/** @import { Game } from "../input.js" */
/** @import { Run } from "./rules.js" */
/** @import { Save } from "../save.js" */
/** @import { Stage } from "../stage.js" */
import { Campaign } from "./campaign.js";
import { Guide } from "./guide.js";
import { Pieces } from "./pieces.js";
import { after, runsFrom, same, slidesAlong, slidesOf } from "./rules.js";
import { showScore } from "./scores.js";

/** @implements {Game} */
export class Sliding {
  #stage;
  #data;
  #save;
  #guide;
  #pieces;
  #campaign;
  #round;
  #position;
  /** @type {Run[]} */
  #played = [];
  /** @type {Run[]} */
  #undone = [];
  /** @type {Run[]} The runs of a token that could go several ways, until the player picks one. */
  #options = [];
  #hinted = false;

  /**
   * @param {Stage} stage
   * @param {SlideData} data
   * @param {Save} save
   */
  constructor(stage, data, save) {
    this.#stage = stage;
    this.#data = data;
    this.#save = save;
    this.#guide = new Guide(stage.board, data);
    this.#pieces = new Pieces(stage, data);
    this.#campaign = new Campaign(data, save, (round) => this.#begin(round, false));
    part("conceal").addEventListener("change", () => this.#show());

    const inHand = save.saved.game;
    const resumed = inHand && this.#campaign.roundFrom(inHand.opening, inHand.level);
    this.#round = resumed ?? this.#campaign.firstRound();
    this.#position = this.#round.position;
    if (resumed) {
      this.#hinted = inHand.hinted;
      this.#replay(inHand.turns);
    }
    this.#pieces.arrange(this.#position);
    this.#show();
  }

  /** @param {number} cell */
  choose(cell) {
    const { board } = this.#stage;
    const picked = this.#options.find((run) => run.at(-1) === cell);
    const runs = this.#options[0]?.[0] === cell ? [] : runsFrom(board, this.#position, cell);
    const shortest = runs.filter((run) => runs.every((other) => other.length >= run.length));
    if (picked || shortest.length === 1) {
      this.#play(picked ?? shortest[0]);
    } else if (!this.#won) {
      this.#offer(shortest);
    }
  }

  /**
   * Moves the token under the finger that way. With one blank, a swipe anywhere else will do.
   * @param {number | null} from
   * @param {number | null} to
   * @param {Point} drag
   */
  swipe(from, to, [x, y]) {
    const { board } = this.#stage;
    const own = from === null ? [] : runsFrom(board, this.#position, from);
    const oneBlank = this.#position.indexOf(0) === this.#position.lastIndexOf(0);
    /** @param {Run[]} runs */
    const straightest = (runs) => {
      const askew = runs.map((run) => {
        const [dx, dy] = this.#stage.travel(run[0], run[1]);
        const angle = Math.abs(Math.atan2(dx * y - dy * x, dx * x + dy * y));
        return angle < Math.PI / 4 ? angle : Infinity;
      });
      return runs[least(askew) ?? runs.length];
    };
    const anywhere = oneBlank ? slidesOf(board, this.#position) : [];
    this.#play(straightest(own) ?? own.find((run) => run.at(-1) === to) ?? straightest(anywhere));
  }

  /** @param {number} direction */
  push(direction) {
    const { board } = this.#stage;
    const { next } = board.directions[direction];
    this.#play(slidesOf(board, this.#position).find(([from, to]) => next[from] === to));
  }

  /** @param {number} cell */
  describe(cell) {
    return this.#position[cell] === 0 ? "blank" : this.#data.labels[this.#position[cell]];
  }

  undo() {
    const run = this.#played.pop();
    if (!run) return;
    this.#undone.push(run);
    // Each token steps back, beginning with the one beside the blank that the run left.
    this.#move([...run].reverse());
  }

  redo() {
    const run = this.#undone.pop();
    if (!run) return;
    this.#played.push(run);
    this.#move(run);
  }

  /** A hint that was seen cannot be unseen, so it outlasts a retry. */
  retry() {
    this.#begin(this.#round, this.#hinted);
  }

  next() {
    this.#begin(this.#campaign.roundAfter(this.#round, this.#cleared), false);
  }

  hint() {
    const [slide] = this.#guide.wayHome(this.#round, this.#position) ?? [];
    if (!slide) {
      say("message", "No shortest way is known from here. Undo until Remaining shows a number.");
      return;
    }
    this.#hinted = true;
    this.#keep();
    this.#stage.mark("hint", [slide[0]]);
    this.#stage.mark("option", [slide[1]]);
    const [from, to] = slide.map((cell) => this.#stage.board.names[cell]);
    const cost = this.#round.level === null ? "" : " A hinted level earns no medal.";
    say("message", `Slide ${this.describe(slide[0])} from ${from} to ${to}.${cost}`);
  }

  get #moves() {
    return this.#played.reduce((moves, run) => moves + run.length - 1, 0);
  }

  get #won() {
    return same(this.#position, this.#data.goal);
  }

  /** Whether this is a level, and it was solved in its minimum. */
  get #cleared() {
    return this.#won && this.#moves === this.#round.level;
  }

  /**
   * @param {Round} round
   * @param {boolean} hinted
   */
  #begin(round, hinted) {
    this.#hinted = hinted;
    this.#round = round;
    this.#position = round.position;
    this.#played = [];
    this.#undone = [];
    this.#pieces.arrange(this.#position);
    this.#keep();
    this.#show();
    part("scores").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /**
   * Plays saved turns, as far as they are legal.
   * @param {Run[]} turns
   */
  #replay(turns) {
    for (const turn of turns) {
      const legal =
        turn[0] in this.#position ? runsFrom(this.#stage.board, this.#position, turn[0]) : [];
      if (!legal.some((run) => same(run, turn))) return;
      this.#played.push(turn);
      this.#position = after(this.#position, turn);
    }
  }

  /** @param {Run | undefined} run */
  #play(run) {
    if (!run || this.#won) return;
    this.#undone = [run];
    this.redo();
  }

  /** @param {Run} run */
  #move(run) {
    for (const [from, to] of slidesAlong(run)) this.#pieces.slide(this.#position[from], from, to);
    this.#position = after(this.#position, run);
    const before = this.#campaign.medalsEarned();
    if (this.#cleared && this.#round.level !== null)
      this.#save.clear(this.#round.level, this.#hinted);
    this.#keep();
    this.#show();
    const medals = this.#campaign.medalsEarned().filter((medal) => !before.includes(medal));
    for (const { name } of medals) part("message").append(` You earn a medal: ${name}.`);
    if (this.#won) playVictory();
    else playClick();
  }

  /** @param {Run[]} options */
  #offer(options) {
    this.#options = options;
    this.#stage.mark("hint", []);
    this.#stage.mark(
      "chosen",
      options.slice(0, 1).map((run) => run[0]),
    );
    this.#stage.mark(
      "option",
      options.map((run) => run[run.length - 1]),
    );
  }

  #keep() {
    this.#save.update((saved) => {
      saved.game = {
        opening: this.#round.position,
        level: this.#round.level,
        turns: this.#played,
        hinted: this.#hinted,
      };
    });
  }

  #show() {
    const round = this.#round;
    const minimum = this.#guide.wayHome(round, round.position)?.length;
    const remaining = this.#guide.wayHome(round, this.#position)?.length;
    this.#offer([]);
    this.#campaign.show(round);
    showScore({ round, moves: this.#moves, minimum, remaining });
    document.body.classList.toggle("won", this.#won);
    button("undo").disabled = this.#played.length === 0 || this.#won;
    button("redo").disabled = this.#undone.length === 0;
    button("retry").disabled = this.#played.length === 0;
    button("hint").disabled = minimum === undefined || this.#won;
    button("next").classList.toggle("primary", this.#won);
    say("next", this.#cleared ? "Next" : "New");
  }
}

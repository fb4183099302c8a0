// The pencil-and-paper tour: visited cells show their steps, and legal moves their exits.

/** @import { TourData } from "../data.js" */
/** @import { Game } from "../input.js" */
/** @import { Save } from "../save.js" */
/** @import { Stage } from "../stage.js" */
import { button, counted, say, svg } from "../dom.js";
import { playClick, playVictory } from "../sound.js";
import { Route } from "./route.js";

/** @implements {Game} */
export class Touring {
  #stage;
  #data;
  #save;
  #route;
  /** @type {number[]} */
  #undone = [];
  #hinted = false;

  /**
   * @param {Stage} stage
   * @param {TourData} data
   * @param {Save} save
   */
  constructor(stage, data, save) {
    this.#stage = stage;
    this.#data = data;
    this.#save = save;
    this.#route = new Route(stage.board, data);
    this.#hinted = save.saved.game?.hinted ?? false;
    for (const [cell] of save.saved.game?.turns ?? []) {
      if (!this.#route.moves.includes(cell)) break;
      this.#route.visit(cell);
    }
    say("round-title", "Start");
    say("moves-title", "Visited");
    say("remaining-title", "Ways on");
    say("rules", rulesOf(data));
    this.#show();
  }

  /**
   * Moves to a cell. Choosing the newest cell again takes it back.
   * @param {number} cell
   */
  choose(cell) {
    if (this.#route.won) return;
    if (this.#route.moves.includes(cell)) {
      this.#undone = [cell];
      this.redo();
    } else if (this.#route.path.at(-1) === cell) {
      this.undo();
    }
  }

  /**
   * @param {number | null} _from
   * @param {number | null} to
   */
  swipe(_from, to) {
    if (to !== null && this.#route.moves.includes(to)) this.choose(to);
  }

  /** @param {number} cell */
  describe(cell) {
    const step = this.#route.path.indexOf(cell);
    if (step >= 0) return `step ${step + 1}`;
    return this.#route.moves.includes(cell)
      ? counted(this.#route.exits[cell], "exit")
      : "not a move";
  }

  undo() {
    const cell = this.#route.retreat();
    if (cell !== undefined) this.#undone.push(cell);
    this.#moved();
  }

  redo() {
    const cell = this.#undone.pop();
    if (cell !== undefined) this.#route.visit(cell);
    this.#moved();
  }

  retry() {
    this.#route = new Route(this.#stage.board, this.#data);
    this.#undone = [];
    this.#hinted = false;
    this.#moved();
  }

  hint() {
    const advice = this.#route.advice();
    if (advice === "none") {
      say("message", "No tour goes on from here. Undo, and try another way.");
    } else if (advice === "unknown") {
      say("message", "No tour was found from here, though there may be one. Undo, and ask again.");
    } else {
      this.#hinted = true;
      this.#keep();
      this.#stage.mark("hint", [advice]);
      say("message", `${this.#stage.board.names[advice]} leads to a full tour.`);
    }
  }

  #moved() {
    const { path, won } = this.#route;
    if (won) this.#save.clear(path[0], this.#hinted);
    if (won) playVictory();
    else playClick();
    this.#keep();
    this.#show();
  }

  #keep() {
    this.#save.update((saved) => {
      saved.game = {
        opening: [],
        level: null,
        turns: this.#route.path.map((cell) => [cell]),
        hinted: this.#hinted,
      };
    });
  }

  #show() {
    const { path, moves, won } = this.#route;
    const { names } = this.#stage.board;
    const { cleared, unaided } = this.#save.saved;
    const options = path.length > 0 || moves.length === 1 ? moves : [];
    this.#stage.draw(
      "line",
      path.slice(1).flatMap((_, step) => this.#line(step)),
    );
    this.#stage.draw("steps", [
      ...path.flatMap((cell, step) => this.#stop(cell, step)),
      ...this.#clues(options),
    ]);
    this.#stage.mark("option", options);
    this.#stage.mark("chosen", won ? [] : path.slice(-1));
    this.#stage.mark("hint", []);
    say("round", names[path[0]] ?? "–");
    say("moves", `${path.length} / ${names.length}`);
    say("remaining", path.length > 0 ? moves.length : "–");
    say("message", this.#status());
    say(
      "record",
      cleared.length > 0
        ? `Toured from ${counted(cleared.length, "start")}, ${unaided.length} without a hint.`
        : "",
    );
    document.body.classList.toggle("won", won);
    button("undo").disabled = path.length === 0 || won;
    button("redo").disabled = this.#undone.length === 0;
    button("retry").disabled = path.length === 0;
    button("retry").classList.toggle("primary", won);
    button("hint").disabled = won || this.#data.obstacle !== null;
  }

  #status() {
    const { path, moves, won, closes, full } = this.#route;
    const { obstacle } = this.#data;
    const left = counted(this.#stage.board.names.length - path.length, "cell");
    if (won) return `Victory! You visited every cell${closes ? ", and the tour closes" : ""}.`;
    if (full) return "You visited every cell, but must end one move from the start. Undo.";
    if (path.length > 0 && moves.length === 0) return `Stuck, with ${left} to go. Undo, or retry.`;
    if (obstacle !== null) return `There is no full tour: ${obstacle}. How far can you get?`;
    if (path.length > 0) return "Move to a marked cell.";
    return moves.length === 1 ? "Begin on the marked cell." : "Choose a cell to start from.";
  }

  /**
   * The move after `step`. One that wraps leaves by one side and enters by the other.
   * @param {number} step
   */
  #line(step) {
    const [from, to] = this.#route.path.slice(step);
    const [[x0, y0], [x1, y1]] = [from, to].map((cell) => this.#stage.board.centres[cell]);
    const [dx, dy] = this.#stage.travel(from, to);
    const d = `M${x0} ${y0}l${dx} ${dy}M${x1} ${y1}l${-dx} ${-dy}`;
    return svg("path", { d, class: "leg", stroke: this.#data.colours[step] });
  }

  /**
   * @param {number} cell
   * @param {number} step
   */
  #stop(cell, step) {
    const [cx, cy] = this.#stage.board.centres[cell];
    return [
      svg("circle", { cx, cy, r: 18, fill: this.#data.colours[step] }),
      this.#text(cell, "step", step + 1),
    ];
  }

  /**
   * The given steps that lie ahead, and the exits of each legal move.
   * @param {number[]} options
   */
  #clues(options) {
    const { path } = this.#route;
    const ahead = this.#data.given.filter(([step]) => step >= path.length);
    const numbered = isNumbered(this.#data) || path.length === 0 ? [] : options;
    const open = numbered.filter((cell) => !ahead.some(([, given]) => given === cell));
    return [
      ...ahead.map(([step, cell]) => this.#text(cell, "given", step + 1)),
      ...open.map((cell) => this.#text(cell, "exits", this.#route.exits[cell])),
    ];
  }

  /**
   * @param {number} cell
   * @param {string} kind
   * @param {number} number
   */
  #text(cell, kind, number) {
    const [x, y] = this.#stage.board.centres[cell];
    return svg("text", { x, y, dy: "0.35em", class: kind }, number);
  }
}

/**
 * Whether more steps are given than the two ends. A count of exits would read as one more of them.
 * @param {TourData} data
 */
function isNumbered({ given }) {
  return given.length > 2;
}

/** @param {TourData} data */
function rulesOf(data) {
  const { closed, given } = data;
  const task = `Visit every cell exactly once${closed ? ", and end one move from where you began" : ""}.`;
  const numbers = given.length > 0 ? " A numbered cell must be visited at that step." : "";
  const exits = isNumbered(data)
    ? ""
    : " Each legal move shows its number of exits; the fewest is usually best.";
  return task + numbers + exits;
}

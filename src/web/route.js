// Touring, with no screen: which moves are legal, and a search for the rest of a tour.

/** @import { BoardData, TourData } from "./data.js" */

/** How many cells a search may look at, which keeps it within a blink. Each move looks at them all. */
const SEARCH_LOOKS = 10_000_000;

export class Route {
  /** @type {number[]} The cells visited so far. */
  path = [];
  #board;
  #data;
  #visited;
  /** The cell that the puzzle gives for a step, counted from 0. */
  #cellOfStep;
  #reserved;
  /** By cell: how many unvisited cells lie one move away. */
  exits;
  /** The tour that was last found, at first by the engine. */
  #known;

  /**
   * @param {BoardData} board
   * @param {TourData} data
   */
  constructor(board, data) {
    this.#board = board;
    this.#data = data;
    this.#visited = board.names.map(() => false);
    this.exits = board.neighbours.map((near) => near.length);
    this.#known = data.solution;
    this.#cellOfStep = new Map(data.given);
    this.#reserved = new Set(this.#cellOfStep.values());
  }

  /** @param {number} cell */
  visit(cell) {
    this.path.push(cell);
    this.#visited[cell] = true;
    for (const near of this.#board.neighbours[cell]) this.exits[near]--;
  }

  retreat() {
    const cell = this.path.pop();
    if (cell === undefined) return cell;
    this.#visited[cell] = false;
    for (const near of this.#board.neighbours[cell]) this.exits[near]++;
    return cell;
  }

  /** The cells that may come next. */
  get moves() {
    const last = this.path.at(-1);
    const given = this.#cellOfStep.get(this.path.length);
    const near = last === undefined ? [...this.#visited.keys()] : this.#board.neighbours[last];
    return near.filter(
      (cell) =>
        !this.#visited[cell] && (given === undefined ? !this.#reserved.has(cell) : cell === given),
    );
  }

  get full() {
    return this.path.length === this.#visited.length;
  }

  get closes() {
    return (
      this.full &&
      this.path.length > 2 &&
      this.#board.neighbours[this.path[0]].includes(this.path[this.path.length - 1])
    );
  }

  get won() {
    return this.#data.closed ? this.closes : this.full;
  }

  /**
   * The next cell of a tour that continues the path: the known tour while the player is on it,
   * and otherwise one found by Warnsdorff's rule with backtracking. "none" is a proof, because the
   * search then tried every move that `#hopeless` does not rule out.
   * @returns {number | "none" | "unknown"}
   */
  advice() {
    const depth = this.path.length;
    const known = this.#known;
    if (known && this.path.every((cell, step) => cell === known[step])) return known[depth];

    const cells = this.#visited.length;
    const mostMoves = cells + SEARCH_LOOKS / cells;
    const untried = [this.#promisingLast()];
    for (let tried = 0; untried.length > 0 && !this.won && tried < mostMoves; tried++) {
      const cell = untried[untried.length - 1].pop();
      if (cell === undefined) {
        untried.pop();
        if (untried.length > 0) this.retreat();
      } else {
        this.visit(cell);
        untried.push(this.#hopeless() ? [] : this.#promisingLast());
      }
    }
    if (this.won) this.#known = [...this.path];
    const advice = this.won ? this.path[depth] : untried.length > 0 ? "unknown" : "none";
    while (this.path.length > depth) this.retreat();
    return advice;
  }

  #promisingLast() {
    return this.moves.sort((a, b) => this.exits[b] - this.exits[a]);
  }

  /**
   * A cell that is not next and has one exit can be entered but never left, so it must be the last;
   * one with no exit cannot be entered at all. A closed tour must keep a way back to its start.
   */
  #hopeless() {
    const near = this.#board.neighbours[this.path[this.path.length - 1]];
    let ends = 0;
    for (const [cell, visited] of this.#visited.entries()) {
      if (!visited && this.exits[cell] < 2 && !near.includes(cell)) ends += 2 - this.exits[cell];
    }
    return ends > 1 || (this.#data.closed && !this.full && this.exits[this.path[0]] === 0);
  }
}

// Touring, with no screen: which moves are legal, and a search for the rest of a tour.

/** @import { BoardData, TourData } from "../data.js" */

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
  #seed = 1;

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
   * The next cell of a tour that continues the path: the known tour while the player is on it, and
   * otherwise a new one. A search that goes wrong early can stay lost for ever, so many short
   * searches are made before a few long ones.
   * @returns {number | "none" | "unknown"}
   */
  advice() {
    const cells = this.#visited.length;
    const onKnown = () => this.path.every((cell, step) => cell === this.#known?.[step]);
    let movesLeft = cells + SEARCH_LOOKS / cells;
    for (let moves = cells; !this.#known || !onKnown(); moves *= 1.1) {
      if (movesLeft < moves) return "unknown";
      if (this.#exhausts(moves)) return "none";
      movesLeft -= moves;
    }
    return this.#known[this.path.length];
  }

  /**
   * Follows Warnsdorff's rule with backtracking for so many moves, and keeps a tour if it finds one.
   * True is a proof that there is none: every move was tried that `#hopeless` does not rule out.
   * @param {number} mostMoves
   */
  #exhausts(mostMoves) {
    const depth = this.path.length;
    const untried = [this.#promisingLast()];
    for (let moves = 0; untried.length > 0 && !this.won && moves < mostMoves; ) {
      const cell = untried[untried.length - 1].pop();
      if (cell === undefined) {
        untried.pop();
        if (untried.length > 0) this.retreat();
      } else {
        this.visit(cell);
        untried.push(this.#hopeless() ? [] : this.#promisingLast());
        moves++;
      }
    }
    if (this.won) this.#known = [...this.path];
    while (this.path.length > depth) this.retreat();
    return untried.length === 0;
  }

  /** The legal moves from most exits to fewest, with ties broken at random. */
  #promisingLast() {
    const ranked = this.moves.map((cell) => ({ cell, rank: this.exits[cell] + this.#jitter() }));
    return ranked.sort((a, b) => b.rank - a.rank).map(({ cell }) => cell);
  }

  /** The next of a fixed stream of numbers between 0 and 1, so that hints repeat. */
  #jitter() {
    this.#seed = (this.#seed * 48271) % 0x7fffffff;
    return this.#seed / 0x7fffffff;
  }

  /**
   * Each unvisited cell needs a way in and a way out. Unvisited neighbours must supply them all,
   * except that the path leads into one cell beside its head, and that one cell needs no way out:
   * any cell in an open tour, but one beside the start in a closed tour.
   */
  #hopeless() {
    const { closed } = this.#data;
    const [byStart, byHead] = [0, this.path.length - 1].map(
      (step) => this.#board.neighbours[this.path[step]],
    );
    let [lacking, entered, ended] = [0, 0, 0];
    for (let cell = 0; cell < this.exits.length; cell++) {
      if (this.#visited[cell] || this.exits[cell] >= 2) continue;
      lacking += 2 - this.exits[cell];
      if (byHead.includes(cell)) entered = 1;
      if (!closed || byStart.includes(cell)) ended = 1;
    }
    return lacking > entered + ended || (closed && !this.full && this.exits[this.path[0]] === 0);
  }
}

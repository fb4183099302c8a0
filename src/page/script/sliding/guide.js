// What the page knows of the way home: everything if it carries the distance table, and otherwise
// the one shortest solution that came with the round.

/** @import { BoardData, Round, SlideData } from "../data.js" */
/** @import { Run } from "./rules.js" */
import { after, same, slidesOf } from "./rules.js";
import { Table } from "./table.js";

export class Guide {
  #board;
  #goal;
  #table;

  /**
   * @param {BoardData} board
   * @param {SlideData} data
   */
  constructor(board, data) {
    this.#board = board;
    this.#goal = data.goal;
    this.#table = data.table === null ? null : new Table(data.table);
  }

  /**
   * A shortest solution of a position that was reached in `round`, or null if none is known.
   * @param {Round} round
   * @param {number[]} position
   * @returns {Run[] | null}
   */
  wayHome(round, position) {
    if (round.obstacle !== null) return null;
    if (this.#table) return this.#descend(this.#table, position);
    const solution = round.solution ?? [];
    let onTheWay = round.position;
    for (const [played, slide] of solution.entries()) {
      // The rest of a shortest solution is itself shortest.
      if (same(onTheWay, position)) return solution.slice(played);
      onTheWay = after(onTheWay, slide);
    }
    return same(position, this.#goal) ? [] : null;
  }

  /**
   * A slide changes the distance by at most one, so distances modulo 3 tell which slides lead home.
   * @param {Table} table
   * @param {number[]} position
   */
  #descend(table, position) {
    const way = [];
    let here = position;
    while (!same(here, this.#goal)) {
      const nearer = (table.residue(here) + 2) % 3;
      const slide = slidesOf(this.#board, here).find(
        (slide) => table.residue(after(here, slide)) === nearer,
      );
      if (!slide) return null;
      way.push(slide);
      here = after(here, slide);
    }
    return way;
  }
}

// The distance table: two bits for each arrangement of the tokens, in lexicographic order.

export class Table {
  #bytes;

  /** @param {string} base64 */
  constructor(base64) {
    this.#bytes = atob(base64);
  }

  /**
   * A position's distance from the goal modulo 3, or 3 if it cannot reach the goal.
   * @param {number[]} position
   */
  residue(position) {
    const rank = rankOf(position);
    return (this.#bytes.charCodeAt(rank >> 2) >> (2 * (rank & 3))) & 3;
  }
}

/**
 * How many distinct arrangements of the same tokens come before this one. Of the arrangements of a
 * tail, each of its tokens begins an equal share, so those of the smaller tokens come first.
 * @param {number[]} position
 */
function rankOf(position) {
  let rank = 0;
  let arrangements = 1;
  for (let cell = position.length - 1; cell >= 0; cell--) {
    const tail = position.slice(cell);
    const equal = tail.filter((token) => token === tail[0]).length;
    const smaller = tail.filter((token) => token < tail[0]).length;
    rank += (arrangements * smaller) / equal;
    arrangements = (arrangements * tail.length) / equal;
  }
  return rank;
}

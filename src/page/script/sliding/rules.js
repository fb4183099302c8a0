// Sliding, with no screen: positions are arrays of tokens by cell, and 0 is a blank.

/** @import { BoardData } from "../data.js" */

/**
 * Cells from a token to a blank. Playing it moves each token on it one cell along; a single slide
 * is a run of two cells.
 * @typedef {number[]} Run
 */

/**
 * @param {number[]} one
 * @param {number[]} other
 */
export function same(one, other) {
  return one.length === other.length && one.every((value, index) => value === other[index]);
}

/**
 * Every single slide of a position.
 * @param {BoardData} board
 * @param {number[]} position
 * @returns {Run[]}
 */
export function slidesOf(board, position) {
  return position.flatMap((token, to) =>
    token === 0
      ? board.neighbours[to].filter((from) => position[from] !== 0).map((from) => [from, to])
      : [],
  );
}

/**
 * Every run that moves the token on `cell`: into a blank beside it, or pushing a straight line.
 * @param {BoardData} board
 * @param {number[]} position
 * @param {number} cell
 * @returns {Run[]}
 */
export function runsFrom(board, position, cell) {
  const runs = slidesOf(board, position).filter(([from]) => from === cell);
  if (position[cell] === 0) return runs;
  for (const { next } of board.directions) {
    const run = [cell];
    for (let at = next[cell]; at !== null && at !== cell; at = next[at]) {
      run.push(at);
      if (position[at] !== 0) continue;
      if (run.length > 2) runs.push(run);
      break;
    }
  }
  return runs;
}

/**
 * The slides of a run, in the order in which they are played.
 * @param {Run} run
 */
export function slidesAlong(run) {
  return run
    .slice(1)
    .map((to, index) => [run[index], to])
    .reverse();
}

/**
 * @param {number[]} position
 * @param {Run} run
 */
export function after(position, run) {
  const next = [...position];
  for (const [from, to] of slidesAlong(run)) [next[from], next[to]] = [0, next[from]];
  return next;
}

// What the sliding game tells the player: its counters, its task and its verdict.

/** @import { Round } from "../data.js" */
import { counted, find, say } from "../dom.js";

/**
 * @typedef {object} Score
 * @property {Round} round
 * @property {number} moves Slides made so far.
 * @property {number | undefined} minimum The fewest slides that solve the round, if that is known.
 * @property {number | undefined} remaining The fewest from here, if that is known.
 */

/** @param {Score} score */
export function showScore(score) {
  const { moves, minimum, remaining } = score;
  const concealed = find("#conceal", HTMLInputElement).checked;
  say("moves", minimum === undefined ? moves : `${moves} / ${minimum}`);
  say("remaining", concealed ? "–" : (remaining ?? "?"));
  say("message", remaining === 0 ? verdictOn(score) : taskOf(score, concealed));
}

/**
 * @param {Score} score
 * @param {boolean} concealed
 */
function taskOf({ round, moves, minimum, remaining }, concealed) {
  if (round.obstacle !== null) return `This one cannot be solved: ${round.obstacle}.`;
  if (minimum === undefined) return "Slide the tokens to match the goal.";
  const task = `Reach the goal in ${counted(minimum, "move")}.`;
  const astray = !concealed && round.level !== null && moves + (remaining ?? 1) > minimum;
  return astray ? `${task} That is out of reach now: undo, or retry.` : task;
}

/** @param {Score} score */
function verdictOn({ round, moves, minimum }) {
  const victory = `Victory in ${counted(moves, "move")}`;
  if (minimum === undefined) return `${victory}!`;
  if (moves === minimum) return `${victory}: perfect!`;
  const prize = round.level === null ? "" : ", which clears the level";
  return `${victory}! It can be done in ${minimum}${prize}.`;
}

// Chooses the words for each of the engine's messages.

/** @import { BoardData, CellView, GameFrame, Message, Victory } from "./protocol.js" */
import { CONTENTS, clock, PHRASES, PRAISE } from "./words.js";

/** @param {(string | false | null)[]} sentences */
function joined(...sentences) {
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Message} message Any but a victory, which needs its frame.
 * @param {BoardData} board
 * @returns {string}
 */
export function wordsFor({ kind, value }, board) {
  switch (kind) {
    case "trouble":
    case "unsolvable":
    case "noTour":
      return PHRASES[kind](value);
    case "autoplay":
      return value.isPaused ? PHRASES.paused : PHRASES.playing;
    case "task":
    case "par":
      return joined(PHRASES[kind](value.moves), value.best && PRAISE.best(value.best));
    case "tourTask":
      return joined(
        PHRASES.tourTask[value.grade ?? "none"],
        value.best && PRAISE.bestTime(value.best),
      );
    case "slide":
      return joined(
        PHRASES.slide(board.labels[value.token]),
        value.isOffShortest ? PHRASES.stillOff : !value.isProven && PHRASES.notProven,
      );
    case "chooseStart":
      return joined(PHRASES.chooseStart, value.mustClose && PHRASES.mustClose);
    case "chooseMove":
      return joined(PHRASES.chooseMove, value.hasFixedSteps && PHRASES.fixedSteps);
    case "deadEnd":
      return PHRASES.deadEnd(value.left);
    case "undo":
      return PHRASES.undo(value.moves, value.isProven);
    case "countOn":
    case "rubOut":
      return PHRASES[kind](value.step);
    case "write":
      return PHRASES.write[value.reason](value.step);
    case "conflict":
      return value.kind === "twice"
        ? PHRASES.twice(value.value.step)
        : PHRASES.tooFar(value.value.steps);
    // A page has all its levels, and never waits for one.
    case "measuringCampaign":
    case "makingLevel":
    case "victory":
      return "";
    default:
      return PHRASES[kind];
  }
}

/**
 * A headline, and what more there is to say.
 * @param {Victory} victory
 * @param {GameFrame} frame
 * @returns {[string, string]}
 */
export function wordsForVictory(victory, { played, time, isHinted }) {
  const { level, shortest, best } = victory;
  const standing = isHinted ? PRAISE.hinted : victory.isNewBest && PRAISE.newBest;
  if (played.kind !== "slides") {
    const headline = PRAISE.toured(played.value.length, clock(time.secs));
    if (level) return [PRAISE.passed(level.level), joined(headline, standing)];
    return [headline, joined(victory.isClosed && PRAISE.closed, standing)];
  }
  const moves = played.value.slides.length;
  const solved = PRAISE.solved(moves, clock(time.secs));
  if (level?.isPassed) {
    const noMedal = level.medal?.isEarned === false && PRAISE.noMedal;
    return [PRAISE.passed(level.level), joined(solved, noMedal || standing)];
  }
  if (level) return [PRAISE.notPassed(level.level, level.par ?? 0, moves), ""];
  const fewest =
    shortest &&
    (shortest.start === moves ? PRAISE.perfect : PRAISE.shortest(shortest.start, shortest.end));
  return [solved, joined(fewest, standing || (best && PRAISE.best(best)))];
}

/**
 * @param {CellView} view
 * @param {BoardData} board
 */
export function wordsForCell({ content: { kind, value }, hasConflict }, board) {
  if (kind === "empty") return CONTENTS.empty;
  if (kind === "token") return board.labels[value.token];
  return joined(CONTENTS.numbers[kind](value), hasConflict && CONTENTS.conflict);
}

// Every word of the page's own. A function makes a phrase out of what the engine says.

/** @import { Score } from "./protocol.js" */

/** @type {(count: number, noun: string) => string} "1 move", "2 moves". */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * "4:07", or "1:04:07".
 * @param {number} seconds
 */
export function clock(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = parts.map((part) => String(part).padStart(2, "0")).join(":");
  return padded.replace(/^00:0?|^0/, "");
}

/** The names of buttons, counters and headings. */
export const LABELS = {
  board: "The board",
  levels: "Levels",
  menu: "Menu",
  close: "Close",
  goal: "Goal",
  zoom: "Zoom",
  level: "Level",
  game: "Game",
  free: "Free",
  moves: "Moves",
  visited: "Visited",
  filled: "Filled",
  minimum: "Fewest left",
  time: "Time",
  hinted: "hinted",
  undo: "Undo",
  redo: "Redo",
  retry: "Retry",
  restart: "Restart",
  hint: "Hint",
  solve: "Solve",
  new: "New",
  nextLevel: "Next level",
  tryAgain: "Try again",
  playAgain: "Play again",
  seeMedals: "Your medals",
  seeBoard: "See the board",
  pause: "Pause",
  play: "Play",
  step: "Step",
  stop: "Stop",
  slower: "Slower",
  faster: "Faster",
  number: "Number",
  erase: "Rub out",
  countDown: "Backward",
  countUp: "Forward",
  whichNumber: "Which number?",
  shuffle: "Shuffle",
  original: "The original",
  continue: "Continue",
  howToPlay: "How to play",
  settings: "Settings",
  sound: "Sound",
  showMinimum: "Show the fewest moves left",
  progress: "Progress",
  export: "Export",
  import: "Import",
  slide: "slide",
  point: "point",
  pick: "pick",
  cycle: "next choice",
  write: "write",
};

/** What each kind of game says under its board, and then at more length in the menu. */
export const GUIDES = {
  pushes: [
    "Tap or swipe a token in line with a gap to slide it, until the board matches the goal. A dot means “at home”.",
  ],
  leaps: [
    "Tap a ringed token, or drag it along a line to an empty cell, until the board matches the goal. A dot means “at home”.",
  ],
  sliding: [
    "Tap the goal to see it at full size.",
    "“Fewest left” is the length of a shortest solution from here. Until that is proven, it shows two bounds.",
    "Only the fewest moves pass a level. A level passed with a hint opens the next, but earns no medal.",
    "Undo also brings back a game that Retry or New has wiped.",
  ],
  path: [
    "Visit every cell once. Tap a dashed cell to move there; its number is how many ways lead on from it.",
    "The move with the fewest ways on is usually best.",
    "Undo also brings back a tour that Restart has wiped.",
  ],
  numbers: [
    "Number every cell, each one move from the next. Drag a line from any number; the solid ones are clues.",
    "Or tap a number, and then dashed cells to count on from it. “Backward” counts down instead.",
    "To write any number anywhere, tap the cell, and then type or press “Number”.",
    "Red numbers with a ! stand twice, or too far apart.",
  ],
};

/** What the engine's messages say. */
export const PHRASES = {
  quiet: "Reach the goal in as few moves as you can.",
  resumed: "Resumed where you left off.",
  replaced: "A fresh start. Undo brings the last game back.",
  playing: "Playing the solution.",
  paused: "The solution is paused.",
  searching: "Searching for a hint…",
  noHint: "The search found no hint in time.",
  goal: "This is the goal. Tap to go back.",
  pickBlank: "Now tap the dashed cell to move it to.",
  offShortest: "This level is out of reach from here. Undo, or retry.",
  hintWithheld:
    "This level is out of reach from here: undo, or retry. Ask again for a hint anyway.",
  notProven: "It is not proven the best.",
  stillOff: "The level stays out of reach.",
  chooseStart: "Choose a cell to start from.",
  mustClose: "You must end one move from it.",
  chooseMove: "Choose your next move.",
  fixedSteps: "A solid number must be visited at that step.",
  notClosed: "Every cell is visited, but the tour must end one move from its start. Undo.",
  visit: "A full tour goes on through the gold cell.",
  chooseNumber: "Tap a number to count from, or an empty cell.",
  enterNumber: "Type this cell's number, or press “Number”.",
  /** @param {string} clause */
  trouble: (clause) => `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`,
  /** @param {string} reason */
  unsolvable: (reason) => `This cannot be solved: ${reason}.`,
  /** @param {string} reason */
  noTour: (reason) => `There is no tour: ${reason}.`,
  /** @param {number} moves */
  task: (moves) => `Reach the goal in ${counted(moves, "move")}.`,
  /** @param {number} moves */
  par: (moves) => `Reach the goal. Par is ${counted(moves, "move")}.`,
  tourTask: {
    none: "Visit every cell once.",
    easy: "An easy puzzle.",
    medium: "A medium puzzle.",
    hard: "A hard puzzle.",
  },
  /** @param {string} label */
  slide: (label) => `Move ${label} along the gold arrow.`,
  /** @param {number} left */
  deadEnd: (left) => `Stuck, with ${counted(left, "cell")} to go. Hint says how far to undo.`,
  /** @type {(moves: number, isProven: boolean) => string} */
  undo: (moves, isProven) =>
    `No tour ${isProven ? "goes on" : "was found"} from here. Undo ${counted(moves, "move")}.`,
  /** @param {number} step */
  countOn: (step) => `Tap a dashed cell to write ${step}, or drag on.`,
  /** @param {number} step */
  twice: (step) => `${step} is on the board twice.`,
  /** @param {[number, number]} steps */
  tooFar: ([a, b]) => `${a} and ${b} are too far apart.`,
  /** @param {number} step */
  rubOut: (step) => `No solution has all your numbers. Rub out the ${step} in the gold cell.`,
  /** @type {Record<import("./protocol.js").Reason, (step: number) => string>} */
  write: {
    onlyCell: (step) => `${step} goes in the gold cell: no other is within its reach.`,
    onlyNumber: (step) => `${step} goes in the gold cell: no other number can reach it.`,
    othersFail: (step) => `${step} goes in the gold cell: anywhere else leads to a dead end.`,
    choice: (step) => `No forced step was found. One solution has ${step} in the gold cell.`,
  },
};

/** What is said of victories, levels and medals. */
export const PRAISE = {
  perfect: "That is the fewest!",
  closed: "The tour is closed.",
  hinted: "You had help, so it sets no best.",
  newBest: "A new best!",
  noMedal: "A hinted level earns no medal.",
  complete: "Campaign complete!",
  progress: {
    locked: "locked",
    open: "open",
    passedWithHint: "passed with a hint",
    passed: "passed",
  },
  /** @type {(moves: number, time: string) => string} */
  solved: (moves, time) => `Solved in ${counted(moves, "move")} and ${time}.`,
  /** @type {(cells: number, time: string) => string} */
  toured: (cells, time) => `All ${counted(cells, "cell")} in ${time}!`,
  /** @type {(least: number, most: number) => string} */
  shortest: (least, most) => `The fewest is ${least === most ? least : `${least} to ${most}`}.`,
  /** @param {number} level */
  passed: (level) => `Level ${level} passed!`,
  /** @type {(level: number, par: number, moves: number) => string} */
  notPassed: (level, par, moves) =>
    `Level ${level} is not passed: it allows ${counted(par, "move")}, and you took ${moves}.`,
  /** @param {string} name */
  medal: (name) => `${name} medal!`,
  /** @param {string} name */
  medalName: (name) => name,
  /** @param {number} level */
  earned: (level) => `You passed level ${level} in the fewest moves, with no help.`,
  /** @param {number} level */
  toEarn: (level) => `Pass level ${level} with no help.`,
  /** @param {number} level */
  ending: (level) => `You have passed level ${level}, the last there is. Thank you for playing.`,
  /** @param {Score} best */
  best: ({ moves, millis }) => `Your best: ${counted(moves, "move")}, ${clock(millis / 1000)}.`,
  /** @param {Score} best */
  bestTime: ({ millis }) => `Your best: ${clock(millis / 1000)}.`,
  /** @type {(level: number, progress: string) => string} */
  level: (level, progress) => `Level ${level}, ${progress}`,
  /** @type {(passed: number, levels: number) => string} */
  tally: (passed, levels) => `${passed} of ${levels} passed: ★ with no help, ✓ with a hint.`,
  /** @type {(starts: number, unaided: number) => string} */
  tours: (starts, unaided) => `Toured from ${counted(starts, "start")}, ${unaided} without a hint.`,
  /** @type {(level: number | null, moves: number, time: string) => string} */
  resume: (level, moves, time) =>
    `Resume ${level === null ? "a game" : `level ${level}`}: ${counted(moves, "move")}, ${time}`,
};

/** What a screen reader says of a cell. */
export const CONTENTS = {
  empty: "empty",
  conflict: "in conflict",
  /** @type {Record<"visited" | "fixed" | "written" | "exits", (number: number) => string>} */
  numbers: {
    visited: (step) => `step ${step}`,
    fixed: (step) => `clue ${step}`,
    written: (step) => `${step}`,
    exits: (exits) => `a move, with ${counted(exits, "way")} on`,
  },
};

export const NOTICES = {
  notSaving:
    "Progress is not being saved: this browser's storage is full or off. Export it from the menu.",
  newerSave: "Progress is not being saved, because a newer page wrote the save that is here.",
  setAside: "The saved progress was damaged, and has been set aside.",
  imported: "The progress was imported, and added to what was here.",
  importDamaged: "That file is no saved progress, or is damaged. Nothing has changed.",
  importNewer: "A newer page wrote that file. Nothing has changed.",
  importForeign: "That file is the progress of another puzzle. Nothing has changed.",
  broken: "The game has stopped on an error. Reload the page, or try a newer browser.",
};

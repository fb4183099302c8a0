// Saved progress, in the browser's local storage.

/** Raise this when `Saved` changes in a way that an older page would misread. */
const FORMAT = 1;

/**
 * @typedef {object} Saved
 * @property {number} format
 * @property {string[]} settings The ids of the ticked boxes.
 * @property {number[]} cleared Levels solved in their minimum; in a tour, starts that were toured.
 * @property {number[]} unaided Those of `cleared` that took no hint.
 * @property {InHand | null} game
 *
 * @typedef {object} InHand The game in hand. It is replayed move by move, never trusted.
 * @property {number[]} opening The position it began from; empty in a tour.
 * @property {number | null} level
 * @property {number[][]} turns The cells that each turn played.
 * @property {boolean} hinted
 */

/**
 * @param {unknown} value
 * @returns {value is number[]}
 */
function isIntegers(value) {
  return Array.isArray(value) && value.every(Number.isInteger);
}

/**
 * @param {string} text
 * @returns {Saved | null} Null for a save that is damaged or of another format.
 */
function parseSave(text) {
  try {
    /** @type {Saved} */
    const saved = JSON.parse(text);
    const { format, settings, cleared, unaided, game } = saved;
    const lists = [cleared, unaided, ...(game === null ? [] : [game.opening, ...game.turns])];
    return format === FORMAT && Array.isArray(settings) && lists.every(isIntegers) ? saved : null;
  } catch {
    return null;
  }
}

export class Save {
  /** @type {Saved} */
  saved = { format: FORMAT, settings: [], cleared: [], unaided: [], game: null };
  /** What the player should know about the save, if anything. */
  notice = "";
  #key;
  #usable = true;

  /** @param {string} key Names the board and goal, so a renamed page keeps its progress. */
  constructor(key) {
    this.#key = `movegraph:${key}`;
    this.update(() => {});
  }

  /**
   * Reads, changes and writes the save in one go, so that two tabs lose none of each other's levels.
   * @param {(saved: Saved) => void} change
   */
  update(change) {
    this.#withStorage((storage) => this.#read(storage));
    change(this.saved);
    this.#withStorage((storage) => storage.setItem(this.#key, JSON.stringify(this.saved)));
  }

  /**
   * Records a cleared level, or a tour from a start.
   * @param {number} which
   * @param {boolean} hinted
   */
  clear(which, hinted) {
    this.update(({ cleared, unaided }) => {
      for (const list of hinted ? [cleared] : [cleared, unaided]) {
        if (!list.includes(which)) list.push(which);
      }
    });
  }

  /** @param {Storage} storage */
  #read(storage) {
    const text = storage.getItem(this.#key);
    if (text === null) return;
    const saved = parseSave(text);
    if (saved) {
      this.saved = saved;
    } else {
      storage.setItem(`${this.#key}:set-aside:${Date.now()}`, text);
      this.notice = "The saved progress was damaged or from a newer page, and has been set aside.";
    }
  }

  /**
   * Storage may be forbidden or full. The game then goes on in memory, and leaves storage alone.
   * @param {(storage: Storage) => void} use
   */
  #withStorage(use) {
    try {
      if (this.#usable) use(localStorage);
    } catch {
      this.#usable = false;
      this.notice = "This browser does not let the page save your progress.";
    }
  }
}

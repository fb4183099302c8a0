// Draws each view that the engine sends.

/** @import { GameFrame, LevelsFrame, PageData, Send, View } from "./protocol.js" */
import { drawMarks, newsworthyCell } from "./board/marks.js";
import { drawNumbers } from "./board/numbers.js";
import { Pieces } from "./board/pieces.js";
import { Stage } from "./board/stage.js";
import { part, say } from "./dom.js";
import { showActions } from "./panels/actions.js";
import { showLevels } from "./panels/levels.js";
import { explain, showOverview, showSettings } from "./panels/menu.js";
import { showScores } from "./panels/scores.js";
import { celebrate } from "./panels/victory.js";
import { wordsFor, wordsForCell, wordsForVictory } from "./sentences.js";
import { playTune } from "./sound.js";
import { NOTICES } from "./words.js";

/** The messages that stand out: as a hint, or as something gone wrong. */
const TONES = {
  hint: ["slide", "visit", "undo", "write", "rubOut", "searching"],
  warning: [
    "trouble",
    "unsolvable",
    "noTour",
    "offShortest",
    "hintWithheld",
    "deadEnd",
    "notClosed",
    "conflict",
  ],
};

export class Display {
  /** @type {View | null} */
  #view = null;
  #send;
  #isWon = false;

  /**
   * @param {PageData} page
   * @param {Send} send
   */
  constructor({ board, photo }, send) {
    this.#send = send;
    this.stage = new Stage(board);
    this.pieces = document.body.dataset.game === "slide" ? new Pieces(this.stage, photo) : null;
    explain(this.pieces ? "slides" : "path", board);
  }

  /** @returns {GameFrame | null} */
  get game() {
    return this.#view?.frame.kind === "game" ? this.#view.frame.value : null;
  }

  /** @returns {LevelsFrame | null} */
  get map() {
    return this.#view?.frame.kind === "levels" ? this.#view.frame.value : null;
  }

  /** @param {View} view */
  show(view) {
    const [before, lastGame] = [this.#view, this.game];
    const { frame, overview, notice } = view;
    this.#view = view;
    document.body.dataset.scene = frame.kind;
    showSettings(view);
    if (differ(before?.overview, overview)) showOverview(overview, this.#send);
    if (notice !== before?.notice) showNotice(notice);
    if (frame.kind === "levels") return showLevels(frame.value, this.stage.board, this.#send);

    const game = frame.value;
    if (game.played.kind !== lastGame?.played.kind) explain(game.played.kind, this.stage.board);
    if (before?.frame.kind === "levels") part("stage").focus({ preventScroll: true });
    showScores(game);
    showActions(game, this.#send);
    this.#showMessage(game);
    this.#showBoard(game, lastGame);
    const hasMoved = lastGame !== null && differ(lastGame.played, game.played);
    const tune = this.#celebrate(game) ?? (hasMoved ? "move" : null);
    if (tune && view.hasSound) playTune(tune);
  }

  /**
   * @param {GameFrame} game
   * @param {GameFrame | null} last
   */
  #showBoard(game, last) {
    const { stage } = this;
    if (game.played.kind === "slides") this.pieces?.show(game.cells, game.played.value);
    else drawNumbers(stage, game);
    drawMarks(stage, game);
    const cell = newsworthyCell(game, last);
    stage.follow(cell);
    if (cell !== null)
      say("cursor", `${stage.board.names[cell]}, ${wordsForCell(game.cells[cell], stage.board)}`);
    part("goal").ariaPressed = String(game.message.kind === "goal");
    document.body.dataset.played = game.played.kind;
  }

  /** @param {GameFrame} game */
  #showMessage(game) {
    const { message } = game;
    if (message.kind === "victory") {
      const [headline, more] = wordsForVictory(message.value, game);
      say("message", headline);
      say("remark", more);
      document.body.dataset.tone = message.value.level?.isPassed === false ? "warning" : "victory";
    } else {
      say("message", wordsFor(message, this.stage.board));
      say("remark", "");
      const tone = Object.entries(TONES).find(([, kinds]) => kinds.includes(message.kind));
      document.body.dataset.tone = tone?.[0] ?? "plain";
    }
    part("guide").hidden = message.kind === "victory";
  }

  /**
   * Celebrates a victory once, however often the goal is shown in its place.
   * @param {GameFrame} game
   */
  #celebrate({ message }) {
    const wasWon = this.#isWon;
    if (message.kind !== "goal") this.#isWon = message.kind === "victory";
    return message.kind === "victory" && !wasWon
      ? celebrate(message.value, this.stage.board.colours)
      : null;
  }
}

/** @param {keyof typeof NOTICES | null} notice */
export function showNotice(notice) {
  say("notice", notice ? NOTICES[notice] : "");
  part("notice").hidden = notice === null;
}

/** @type {(one: unknown, other: unknown) => boolean} */
function differ(one, other) {
  return JSON.stringify(one) !== JSON.stringify(other);
}

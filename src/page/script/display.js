// Draws each view that the engine sends.

/** @import { Captions, CellView, GameFrame, LevelsFrame, View } from "./protocol.js" */
/** @import { Stage } from "./board/stage.js" */
/** @import { Send } from "./engine.js" */
import { drawMarks, newsworthyCell } from "./board/marks.js";
import { drawNumbers } from "./board/numbers.js";
import { Pieces } from "./board/pieces.js";
import { word } from "./data.js";
import { part, say } from "./dom.js";
import { showActions } from "./panels/actions.js";
import { showDaily } from "./panels/daily.js";
import { showLevels } from "./panels/levels.js";
import { explain, rulesOf, showOverview, showSettings } from "./panels/menu.js";
import { showScores } from "./panels/scores.js";
import { showTimes } from "./panels/times.js";
import { celebrate } from "./panels/victory.js";
import { playTune } from "./sound.js";
import { askForLastingStorage } from "./storage.js";

/** The messages that stand in a victory's place for a while. */
const ASIDES = ["goal", "reviewing", "flawless", "loss"];

export class Display {
  stage;
  /** @type {Pieces | null} */
  pieces = null;
  /** @type {View | null} */
  #view = null;
  #send;
  #isWon = false;
  #mounted = -1;

  /**
   * @param {Stage} stage
   * @param {Send} send
   */
  constructor(stage, send) {
    this.stage = stage;
    this.#send = send;
  }

  /** @returns {GameFrame | null} */
  get game() {
    return this.#view?.frame.kind === "game" ? this.#view.frame.value : null;
  }

  /** @returns {LevelsFrame | null} */
  get map() {
    return this.#view?.frame.kind === "levels" ? this.#view.frame.value : null;
  }

  /** Whether the map, the goal or a review stands in the game's place. */
  get coversGame() {
    return this.map !== null || ASIDES.includes(this.game?.message.kind ?? "");
  }

  /** @param {View} view */
  show(view) {
    const [before, shownGame] = [this.#view, this.game];
    const { frame, captions, notice } = view;
    this.#view = view;
    document.body.dataset.scene = frame.kind;
    document.body.dataset.covered = String(this.coversGame);
    const isNewBoard = this.#mount((this.game?.puzzle ?? -1) + 1);
    const [lastGame, { board }] = [isNewBoard ? null : shownGame, this.stage];
    const kind = this.game?.played.kind ?? (this.pieces ? "slides" : "path");
    if (kind !== lastGame?.played.kind) explain(kind, board, view.hasStars, captions);
    showSettings(view);
    if (differ(before?.captions.overview, captions.overview))
      showOverview(captions.overview, this.#send);
    if (differ(before?.captions.times, captions.times)) showTimes(captions.times);
    if (notice !== before?.notice) showNotice(notice);
    say("chapter", captions.chapter ?? "");
    say("about", captions.title ?? captions.about);
    part("about").className = captions.title === null ? "" : "title";
    if (captions.daily) showDaily(captions.daily, before?.captions.daily);
    if (frame.kind === "levels") return showLevels(frame.value, captions, this.#send);

    const game = frame.value;
    if (before?.frame.kind === "levels") part("stage").focus({ preventScroll: true });
    showScores(game, captions);
    showActions(game, captions, this.#send);
    this.#showMessage(game, captions);
    this.#showBoard(game, lastGame);
    const hasMoved = lastGame !== null && differ(lastGame.played, game.played);
    const tune = this.#celebrate(game, captions) ?? (hasMoved ? "move" : null);
    if (tune && view.hasSound) playTune(tune);
    if (this.#isWon) askForLastingStorage();
  }

  /**
   * Puts one of the page's boards on the stage, and tells whether another was there.
   * @param {number} index
   */
  #mount(index) {
    if (index === this.#mounted) return false;
    this.#mounted = index;
    this.stage.mount(index);
    this.pieces = document.body.dataset.game === "slide" ? new Pieces(this.stage) : null;
    return true;
  }

  /**
   * @param {GameFrame} game
   * @param {GameFrame | null} last
   */
  #showBoard(game, last) {
    const { stage } = this;
    if (game.played.kind === "slides") this.pieces?.show(game, game.played.value.slides);
    else drawNumbers(stage, game);
    drawMarks(stage, game, this.pieces);
    const cell = newsworthyCell(game, last);
    stage.follow(cell);
    if (cell !== null)
      say("cursor", `${stage.board.names[cell]}, ${spoken(game.cells[cell], stage.board.labels)}`);
    part("goal").ariaPressed = String(game.message.kind === "goal");
    document.body.dataset.played = game.played.kind;
  }

  /**
   * @param {GameFrame} game
   * @param {Captions} captions
   */
  #showMessage({ message, played, level }, { telling, text, rule, transcript, times, daily }) {
    say("message", telling.headline);
    say("remark", telling.remark);
    // The moves stay on the screen too, since a page inside another may not reach the clipboard.
    if (transcript && !part("transcript").textContent)
      navigator.clipboard?.writeText(transcript).catch(() => {});
    say("transcript", transcript ?? "");
    const guide = word(rulesOf(played.kind, this.stage.board)[0]);
    // Nothing on a numbered board shows which cells are one move apart. A daily page says so in its heading.
    const needsRule = played.kind === "numbers" && rule !== null && daily === null;
    say("guide", text ?? (needsRule ? `${guide} ${rule}` : guide));
    document.body.dataset.tone = telling.tone;
    // A player who has times needs no guide.
    const showsTimes = times !== null && level === null;
    const isOver = message.kind === "victory" || ASIDES.slice(1).includes(message.kind);
    part("guide").hidden = isOver || showsTimes;
    part("times-strip").hidden = !showsTimes;
  }

  /**
   * Celebrates a victory once, however often something else is shown in its place.
   * @param {GameFrame} game
   * @param {Captions} captions
   */
  #celebrate({ message }, captions) {
    const wasWon = this.#isWon;
    if (!ASIDES.includes(message.kind)) this.#isWon = message.kind === "victory";
    return message.kind === "victory" && !wasWon
      ? celebrate(message.value, captions, this.stage.board.colours)
      : null;
  }
}

/**
 * What a screen reader says of a cell.
 * @param {CellView} view
 * @param {string[]} labels
 */
function spoken({ content, hasConflict }, labels) {
  if (content.kind === "empty") return word("cell_empty");
  const { kind, value } = content;
  if (kind === "token") return labels[value.token];
  const parts = [kind !== "written" && word(`cell_${kind}`), String(value)];
  return [...parts, hasConflict && word("cell_conflict")].filter(Boolean).join(" ");
}

/** @param {string | null} key */
export function showNotice(key) {
  say("notice", key ? word(key) : "");
  part("notice").hidden = key === null;
}

/** @type {(one: unknown, other: unknown) => boolean} */
function differ(one, other) {
  return JSON.stringify(one) !== JSON.stringify(other);
}

// The file's text: in the colours that the engine gives it, with each mistake underlined where it is.

/** @import { Tabs } from "../make/tabs.js" */
/** @import { PlacedMistake, Syntax } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
import { button, find, html, part, say } from "../../../page/script/dom.js";
import { sentence } from "../oracle.js";

/** @typedef {[text: string, syntax: Syntax, isWrong: boolean][]} ColouredLine */

/** A longer text is shown plain, since colouring it would hold up each key. */
const MOST_COLOURED_LETTERS = 100_000;

export class TextEditor {
  #field = find("#text", HTMLTextAreaElement);
  /** @type {string[]} The lines that are shown, as JSON, so that only those that change are made anew. */
  #shown = [];
  #workspace;
  #tabs;

  /**
   * @param {Workspace} workspace
   * @param {Tabs} tabs
   */
  constructor(workspace, tabs) {
    this.#workspace = workspace;
    this.#tabs = tabs;
    const field = this.#field;
    field.oninput = () => workspace.change({ ...workspace.draft, text: field.value }, "text");
    button("verdict-mend").onclick = () =>
      this.reveal(workspace.overview.mistakes[0].span ?? [0, 0]);
    tabs.listeners.push(() => this.#colour());
    workspace.listeners.push((isNew) => {
      const { text } = workspace.draft;
      const { mistakes, warnings, board } = workspace.overview;
      if (field.value !== text) replaceChanged(field, text);
      part("mistakes").replaceChildren(
        ...mistakes.map((mistake) => this.#mistakeItem(mistake)),
        ...warnings.map((warning) => html("li", sentence(warning), "warning")),
      );
      say("mistake-count", mistakes.length || warnings.length || "");
      part("mistake-count").classList.toggle("warning", mistakes.length === 0);
      if (isNew && !board && mistakes.length > 0) tabs.open("text");
      else this.#colour();
    });
  }

  /**
   * Opens the text with this part of it selected.
   * @param {[number, number]} span
   */
  reveal(span) {
    this.#tabs.open("text");
    this.#field.setSelectionRange(...span);
    this.#field.focus({ preventScroll: true });
    part("marks").children[this.#lineAt(span[0]) - 1]?.scrollIntoView({ block: "center" });
  }

  /** @param {number} offset */
  #lineAt(offset) {
    return this.#field.value.slice(0, offset).split("\n").length;
  }

  /** @param {PlacedMistake} mistake */
  #mistakeItem({ cause, fix, span }) {
    const item = html("li", "");
    const control = html(
      "button",
      span ? `Line ${this.#lineAt(span[0])}: ${cause}` : sentence(cause),
    );
    if (fix) control.append(html("small", sentence(fix)));
    control.onclick = () => span && this.reveal(span);
    item.append(control);
    return item;
  }

  #colour() {
    if (this.#tabs.current !== "text") return;
    const [workspace, marks] = [this.#workspace, part("marks")];
    const { text } = workspace.draft;
    const isPlain = text.length > MOST_COLOURED_LETTERS;
    part("editor").classList.toggle("plain", isPlain);
    const parts = /** @type {[Syntax, number][]} */ (isPlain ? [] : workspace.call("syntax"));
    const lines = colouredLines(text, parts, workspace.overview.mistakes);
    const keys = lines.map((line) => JSON.stringify(line));
    const [head, tail] = sharedEnds(this.#shown, keys);
    const old = [...marks.children];
    for (const line of old.slice(head, old.length - tail)) line.remove();
    for (const line of lines.slice(head, lines.length - tail))
      marks.insertBefore(lineElement(line), old[old.length - tail] ?? null);
    this.#shown = keys;
    if (!isPlain) this.#field.scrollTop = 0;
  }
}

/**
 * How many items two sequences have in common at their start, and how many more at their end.
 * @param {string | string[]} old
 * @param {string | string[]} now
 */
function sharedEnds(old, now) {
  const most = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === now[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [head, tail];
}

/**
 * Replaces only what differs, so that the caret stays where it was.
 * @param {HTMLTextAreaElement} field
 * @param {string} text
 */
function replaceChanged(field, text) {
  const [head, tail] = sharedEnds(field.value, text);
  const end = field.value.length - tail;
  field.setRangeText(text.slice(head, text.length - tail), head, end, "preserve");
}

/**
 * Cuts `text` wherever a line, one of its `parts` or a mistake begins or ends.
 * @param {string} text
 * @param {[Syntax, number][]} parts
 * @param {PlacedMistake[]} mistakes
 */
function colouredLines(text, parts, mistakes) {
  const wrong = new Uint8Array(text.length);
  for (const [start, end] of mistakes.flatMap(({ span }) => (span ? [span] : []))) {
    // Where something is missing at the end of a line, the letter before it is underlined.
    const isAtLineEnd = start > 0 && (text[start] ?? "\n") === "\n";
    wrong.fill(1, isAtLineEnd ? start - 1 : start, Math.max(end, start + 1));
  }
  /** @type {ColouredLine[]} */
  const lines = [[]];
  let at = 0;
  for (const [syntax, length] of parts)
    for (const end = at + length; at < end; ) {
      const start = at++;
      if (text[start] === "\n") {
        lines.push([]);
        continue;
      }
      while (at < end && text[at] !== "\n" && wrong[at] === wrong[start]) at++;
      lines[lines.length - 1].push([text.slice(start, at), syntax, wrong[start] === 1]);
    }
  return lines;
}

/** @param {ColouredLine} pieces */
function lineElement(pieces) {
  const line = html("div", "");
  for (const [text, syntax, isWrong] of pieces)
    line.append(html(isWrong ? "mark" : "span", text, `syntax-${syntax}`));
  return line;
}

// What is drawn over the board to catch the eye: outlines, the hint's arrow and the cursor.

/** @import { GameFrame, Slide } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */
import { svg } from "../dom.js";

/** Four corners around a cell, which look like no other mark. */
const CURSOR = "m-32 -18v-14h14m36 0h14v14m0 36v14h-14m-36 0h-14v-14";

/** An arrow stops this far short of each cell's centre, to leave the label in sight. */
const ARROW_GAP = 18;

/**
 * @param {Stage} stage
 * @param {GameFrame} frame
 */
export function drawMarks(stage, { cells, cursor, message }) {
  const { centres } = stage.board;
  const marked = cells.flatMap(({ mark }, cell) => (mark ? [{ mark, cell }] : []));
  stage.draw("marks", marked, ({ mark, cell }) =>
    mark === "any"
      ? svg("text", { class: "any", x: centres[cell][0], y: centres[cell][1], dy: "0.35em" }, "?")
      : svg("use", {
          href: mark === "movable" ? "#token" : "#cell",
          class: `mark ${mark}`,
          transform: `translate(${centres[cell].join(" ")}) ${stage.facing(cell)}`,
        }),
  );
  const advises = message.kind === "slide" || message.kind === "loss";
  stage.draw("arrow", advises ? [message.value.slide] : [], (slide) => arrow(stage, slide));
  stage.draw("cursor", cursor === null ? [] : [cursor], (cell) =>
    svg("path", { class: "cursor", d: `M${centres[cell].join(" ")}${CURSOR}` }),
  );
}

/**
 * @param {Stage} stage
 * @param {Slide} slide
 */
function arrow(stage, { from, to }) {
  const [dx, dy] = stage.travel(from, to);
  const degrees = (Math.atan2(dy, dx) * 180) / Math.PI;
  const tip = Math.hypot(dx, dy) - ARROW_GAP / 2;
  return svg("path", {
    class: "arrow",
    d: `M${ARROW_GAP + 4} 0H${tip}m-9 -9l9 9l-9 9`,
    transform: `translate(${stage.board.centres[from].join(" ")}) rotate(${degrees})`,
  });
}

/**
 * The cell that the player most needs to see, of those that have changed since the `last` frame.
 * @param {GameFrame} frame
 * @param {GameFrame | null} last
 */
export function newsworthyCell(frame, last) {
  const before = last ? notableCells(last) : [];
  return notableCells(frame).find((cell, rank) => cell >= 0 && cell !== before[rank]) ?? null;
}

/**
 * The hint, the cursor, the current cell and the place of the next move; each may be -1.
 * @param {GameFrame} frame
 */
function notableCells({ cells, cursor, played }) {
  /** @param {string} kind */
  const marked = (kind) => cells.findIndex(({ mark }) => mark === kind);
  const next =
    played.kind === "slides"
      ? (played.value.slides.at(-1)?.from ?? played.value.start.indexOf(0))
      : marked("target");
  return [marked("hint"), cursor ?? -1, marked("current"), next];
}

// What is drawn over the board to catch the eye: outlines, the hint's arrow and the cursor.

/** @import { GameFrame, Slide } from "../protocol.js" */
/** @import { Pieces } from "./pieces.js" */
/** @import { Stage } from "./stage.js" */
import { svg } from "../dom.js";
import { plus } from "./stage.js";

/** Four corners around a cell, which look like no other mark. */
const CURSOR = "m-32 -18v-14h14m36 0h14v14m0 36v14h-14m-36 0h-14v-14";

/** An arrow stops this far short of each cell's centre, to leave the label in sight. */
const ARROW_GAP = 18;
const ARROW_HEAD = 9;

/**
 * @param {Stage} stage
 * @param {GameFrame} frame
 * @param {Pieces | null} pieces
 */
export function drawMarks(stage, { cells, cursor, message, route }, pieces) {
  const { centres, hasBlocks } = stage.board;
  /** @param {number} cell */
  const blockOn = (cell) => (hasBlocks ? pieces?.on(cell)?.element : undefined);
  const advises = message.kind === "slide" || message.kind === "loss";
  // A block bears its own marks, and advice shows the whole of its next place.
  const marked = cells.flatMap(({ mark }, cell) =>
    mark && !blockOn(cell) && !(hasBlocks && advises && mark === "hint") ? [{ mark, cell }] : [],
  );
  stage.draw("marks", marked, ({ mark, cell }) =>
    mark === "any"
      ? svg("text", { class: "any", x: centres[cell][0], y: centres[cell][1], dy: "0.35em" }, "?")
      : svg("use", {
          href: mark === "movable" ? "#token" : "#cell",
          class: `mark ${mark}`,
          transform: `translate(${centres[cell].join(" ")}) ${stage.facing(cell)}`,
        }),
  );

  const advice = advises ? [route.length > 0 ? route : [message.value.slide]] : [];
  const block = advises ? blockOn(message.value.slide.from) : undefined;
  const bodies = [...(block?.querySelectorAll(".body") ?? [])].map((body) => ({
    d: body.getAttribute("d") ?? "",
    shift: body.getAttribute("transform") ?? "",
    at: centres[advice[0][advice[0].length - 1].to],
  }));
  stage.draw(
    "destination",
    bodies,
    ({ d, shift, at }) =>
      svg("path", { class: "destination", d, transform: `translate(${at.join(" ")}) ${shift}` }),
    ".tokens",
  );
  const middle = block?.getAttribute("data-middle") ?? "0 0";
  const arrows = advice.map((slides) => ({ slides, middle }));
  stage.draw("arrow", arrows, ({ slides }) =>
    svg("path", { class: "arrow", d: arrow(stage, slides), transform: `translate(${middle})` }),
  );
  stage.draw("cursor", cursor === null || blockOn(cursor) ? [] : [cursor], (cell) =>
    svg("path", { class: "cursor", d: `M${centres[cell].join(" ")}${CURSOR}` }),
  );
}

/**
 * Path data for an arrow along some slides.
 * @param {Stage} stage
 * @param {Slide[]} slides
 */
function arrow(stage, slides) {
  const legs = slides.map(({ from, to }, index) => {
    const [centre, way] = [stage.board.centres[from], stage.travel(from, to)];
    const unit = 1 / Math.hypot(...way);
    const tail = plus(centre, way, index === 0 ? (ARROW_GAP + 4) * unit : 0);
    if (index < slides.length - 1) return `M${tail}L${plus(centre, way)}`;
    const tip = plus(centre, way, 1 - (ARROW_GAP / 2) * unit);
    const base = plus(tip, way, -ARROW_HEAD * unit);
    const [left, right] = [1, -1].map((side) =>
      plus(base, [way[1], -way[0]], side * ARROW_HEAD * unit),
    );
    return `M${tail}L${tip}M${left}L${tip}L${right}`;
  });
  return legs.join("");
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

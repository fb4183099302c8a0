// A tour on screen: its line, its steps, clues and waypoints, and the exits of its legal moves.

/** @import { GameFrame } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */
import { svg } from "../dom.js";

/**
 * @param {Stage} stage
 * @param {GameFrame} frame
 */
export function drawNumbers(stage, { line, cells, played }) {
  const { centres, colours, inks, directions } = stage.board;
  // Among waypoints the line is the whole answer, so it is thick, and its cells show no steps.
  const drawn = played.kind === "line" ? played.value : [];
  const isThick = drawn.length > 0 && directions.length > 0;
  const tints = drawn.map((cell, index) => ({ cell, color: colours[index] }));
  stage.draw(
    "tints",
    tints,
    ({ cell, color }) => {
      const transform = `translate(${centres[cell].join(" ")}) ${stage.facing(cell)}`;
      return svg("use", { href: "#cell", class: "tint", transform, color });
    },
    ".walls",
  );
  // A move that wraps leaves by one side and enters by the other.
  const moves = line.map((move) => ({ ...move, isThick }));
  stage.draw("line", moves, ({ from, to, step }) => {
    const [dx, dy] = stage.travel(from, to);
    const d = `M${centres[from].join(" ")}l${dx} ${dy}M${centres[to].join(" ")}l${-dx} ${-dy}`;
    return svg("path", { d, class: isThick ? "line thick" : "line", color: colours[step - 1] });
  });
  stage.draw("head", tints.slice(-1), ({ cell, color }) =>
    svg("circle", { class: "head", cx: centres[cell][0], cy: centres[cell][1], r: 17, color }),
  );

  const numbered = cells.flatMap(({ content, hasConflict }, cell) => {
    if (content.kind === "empty" || content.kind === "token") return [];
    if (content.kind === "visited" && played.kind === "line") return [];
    return [{ cell, ...content, hasConflict, isReached: drawn.includes(cell) }];
  });
  stage.draw("numbers", numbered, ({ cell, kind, value, hasConflict, isReached }) => {
    const group = svg("g", {
      class: `number ${kind}${hasConflict ? " conflict" : ""}${isReached ? " reached" : ""}`,
      transform: `translate(${centres[cell].join(" ")})`,
      color: colours[Math.max(value - 1, 0)],
    });
    const size = Math.min(22, 60 / String(value).length);
    group.append(
      svg("circle", { r: kind === "waypoint" ? 18 : 21 }),
      svg("text", { dy: "0.35em", "font-size": size, fill: inks[Math.max(value - 1, 0)] }, value),
    );
    if (hasConflict) group.append(svg("text", { class: "alarm", x: 22, y: -12 }, "!"));
    return group;
  });
}

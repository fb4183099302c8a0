// A tour on screen: its line, its steps and clues, and the exits of its legal moves.

/** @import { GameFrame } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */
import { svg } from "../dom.js";

/**
 * @param {Stage} stage
 * @param {GameFrame} frame
 */
export function drawNumbers(stage, { line, cells }) {
  const { centres, colours, inks } = stage.board;
  // A move that wraps leaves by one side and enters by the other.
  stage.draw("line", line, ({ from, to, step }) => {
    const [dx, dy] = stage.travel(from, to);
    const d = `M${centres[from].join(" ")}l${dx} ${dy}M${centres[to].join(" ")}l${-dx} ${-dy}`;
    return svg("path", { d, class: "line", color: colours[step - 1] });
  });

  const numbered = cells.flatMap(({ content, hasConflict }, cell) =>
    content.kind === "empty" || content.kind === "token" ? [] : [{ cell, ...content, hasConflict }],
  );
  stage.draw("numbers", numbered, ({ cell, kind, value, hasConflict }) => {
    const group = svg("g", {
      class: `number ${kind}${hasConflict ? " conflict" : ""}`,
      transform: `translate(${centres[cell].join(" ")})`,
      color: colours[Math.max(value - 1, 0)],
    });
    const size = Math.min(22, 60 / String(value).length);
    group.append(
      svg("circle", { r: 21 }),
      svg("text", { dy: "0.35em", "font-size": size, fill: inks[Math.max(value - 1, 0)] }, value),
    );
    if (hasConflict) group.append(svg("text", { class: "alarm", x: 22, y: -12 }, "!"));
    return group;
  });
}

// A picture cut over the tokens: each shows the part that lies over its cell at the goal.

/** @import { Stage } from "./stage.js" */
import { find, svg } from "../dom.js";

/**
 * @param {Stage} stage
 * @param {(Element | null)[]} pieces The piece on each cell at the goal.
 * @param {string} href
 */
export function cutPhoto(stage, pieces, href) {
  const { x, y, width, height } = find("#frame rect", SVGRectElement);
  const frame = {
    x: x.baseVal.value,
    y: y.baseVal.value,
    width: width.baseVal.value,
    height: height.baseVal.value,
  };
  const photo = svg("image", {
    id: "photo",
    href,
    preserveAspectRatio: "xMidYMid slice",
    ...frame,
  });
  const cutter = svg("clipPath", { id: "cutter" });
  cutter.append(svg("use", { href: "#cell" }));
  find("#stage defs", SVGDefsElement).append(cutter, photo);

  for (const [cell, piece] of pieces.entries()) {
    const [cx, cy] = stage.board.centres[cell];
    // A face turns over with its token. Its part is turned too, and so is upright at home.
    const transform = stage.facing(cell);
    const face = svg("g", { class: "face", "clip-path": "url(#cutter)", transform });
    face.append(svg("use", { href: "#photo", x: -cx, y: -cy, transform }));
    if (piece) {
      piece.querySelector("use")?.after(face);
      piece.querySelector("text")?.classList.add("caption");
    } else {
      // A blank's part is held back until victory completes the picture.
      face.setAttribute("class", "missing");
      face.setAttribute("transform", `translate(${cx} ${cy}) ${transform}`);
      find("#stage .tokens", SVGGElement).before(face);
    }
  }
}

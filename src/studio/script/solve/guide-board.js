// The board beside the steps. It shows the puzzle after any number of them, and marks the next.

/** @import { Guide, GuideStep } from "../protocol.js" */
/** @import { Spot } from "../board/slots.js" */
/** @import { ZoomableBoard } from "./zoomable-board.js" */
import { svg } from "../../../page/script/dom.js";
import { parsePicture } from "./parts.js";

/** In the units of the picture: how far an arrow keeps from the label that it leaves, and its head. */
const ARROW_CLEARANCE = 20;
const ARROW_BARB = 10;

export class GuideBoard {
  #guide;
  #board;
  /** @type {SVGGElement[]} By step, the piece that it moves. */
  #movers = [];
  /** @type {Map<SVGGElement, Spot>} Where each piece is before the first step. */
  #origins = new Map();
  /** What earlier steps have written or drawn, and the marks of the next step. */
  #traces = svg("g", { class: "traces" });
  #marks = svg("g", { class: "marks" });

  /**
   * @param {Guide} guide
   * @param {string[]} images
   * @param {ZoomableBoard} board
   */
  constructor(guide, images, board) {
    this.#guide = guide;
    this.#board = board;
    const drawing = parsePicture(guide.picture, images);
    drawing.insertBefore(this.#traces, drawing.querySelector(".waypoints"));
    drawing.append(this.#marks);
    board.show(drawing);

    /** @type {Map<string, SVGGElement>} */
    const byPlace = new Map();
    for (const piece of drawing.querySelectorAll("g")) {
      if (!piece.matches(".token")) continue;
      const [x, y] = (piece.getAttribute("transform")?.match(/-?\d+/g) ?? []).map(Number);
      byPlace.set(`${x},${y}`, piece);
      this.#origins.set(piece, [x, y]);
      // A piece that waits is faded, and this keeps the cells from showing through it.
      const backing = piece.querySelector(".body")?.getAttribute("d");
      if (backing) piece.prepend(svg("path", { class: "backing", d: backing }));
    }
    for (const { route } of guide.steps) {
      const piece = byPlace.get(String(route[0]));
      if (!piece) break;
      this.#movers.push(piece);
      byPlace.set(String(route.at(-1)), piece);
    }
  }

  /** @param {number} done How many steps have been made. */
  show(done) {
    const { deed, steps } = this.#guide;
    const next = steps.at(done);
    if (deed === "slide") this.#placePieces(done);
    else {
      const trace = deed === "write" ? writtenNumber : drawnLine;
      this.#traces.replaceChildren(...steps.slice(0, done).map(trace));
    }
    this.#marks.replaceChildren(...(next ? this.#marksOf(next, this.#movers.at(done)) : []));
    if (!next) return;
    this.#board.reveal(next.route[next.route.length - 1]);
    if (deed === "slide") this.#board.reveal(next.route[0]);
  }

  /**
   * A picture of what a step is about: its piece, or else its number.
   * @param {number} index
   */
  portrait(index) {
    const [piece, { label }] = [this.#movers.at(index), this.#guide.steps[index]];
    const { x, y, width, height } = piece?.getBBox() ?? new DOMRect(-24, -24, 48, 48);
    const frame = svg("svg", { viewBox: `${x - 1} ${y - 1} ${width + 2} ${height + 2}` });
    if (piece) frame.append(...piece.cloneNode(true).childNodes);
    else frame.append(numberDisc(label, [0, 0]));
    return frame;
  }

  /** @param {number} done */
  #placePieces(done) {
    const places = new Map(this.#origins);
    for (const [index, { route }] of this.#guide.steps.slice(0, done).entries())
      places.set(this.#movers[index], route[route.length - 1]);
    for (const [piece, [x, y]] of places) {
      piece.style.transform = `translate(${x}px, ${y}px)`;
      piece.classList.toggle("waiting", done < this.#movers.length && piece !== this.#movers[done]);
    }
  }

  /** @type {(step: GuideStep, piece: SVGGElement | undefined) => SVGElement[]} */
  #marksOf({ label, route }, piece) {
    const end = route[route.length - 1];
    if (this.#guide.deed === "write") return [numberDisc(label, end)];
    // A block's route is that of its first cell, but its arrow leaves from its middle.
    const { x, y, width, height } = piece?.getBBox() ?? new DOMRect();
    const transform = `translate(${x + width / 2} ${y + height / 2})`;
    const d = arrowAlong(route, piece ? 0 : ARROW_CLEARANCE + 4);
    const arrow = ["halo", "shaft"].map((look) => svg("path", { class: look, d, transform }));
    const outline = piece?.querySelector(".body")?.getAttribute("d");
    if (!outline) return arrow;
    return [svg("path", { class: "ghost", d: outline, transform: `translate(${end})` }), ...arrow];
  }
}

/** @type {(label: string, at: Spot) => SVGElement} */
function numberDisc(label, at) {
  const disc = svg("g", { class: "disc", transform: `translate(${at})` });
  disc.append(svg("circle", { r: 24 }), svg("text", { dy: "0.35em" }, label));
  return disc;
}

/** @param {GuideStep} step */
function writtenNumber({ label, route }) {
  return svg("text", { transform: `translate(${route.at(-1)})`, dy: "0.35em" }, label);
}

/** @param {GuideStep} step */
function drawnLine({ route }) {
  return svg("path", { d: `M${route.join("L")}` });
}

/**
 * Path data for an arrow along `route`, which stops `short` of its end.
 * @type {(route: Spot[], short: number) => string}
 */
function arrowAlong(route, short) {
  /** @type {(from: Spot, to: Spot, length: number, aside?: number) => Spot} */
  const towards = ([x, y], [toX, toY], length, aside = 0) => {
    const [dx, dy] = [toX - x, toY - y].map((part) => part / Math.hypot(toX - x, toY - y));
    return [x + dx * length + dy * aside, y + dy * length - dx * aside];
  };
  const [before, end] = route.slice(-2);
  const [tail, tip] = [towards(route[0], route[1], ARROW_CLEARANCE), towards(end, before, short)];
  const [left, right] = [1, -1].map((side) => towards(tip, before, ARROW_BARB, side * ARROW_BARB));
  return `M${[tail, ...route.slice(1, -1), tip].join("L")}M${left}L${tip}L${right}`;
}

// A screenshot, and the box that its owner drags round the puzzle in it.

/** @import { Screenshot } from "../protocol.js" */
/** @import { Spot } from "../board/slots.js" */
import { button, find, html, part } from "../../../page/script/dom.js";
import { preventFlings } from "../board/gestures.js";
import { ARROW_WAYS } from "../board/slots.js";
import { toBase64 } from "../links.js";
import { notify } from "../workspace.js";
import { SizeChoice } from "./parts.js";

/** @typedef {[Spot, Spot]} Area Its span across, and its span down. */

/** In pixels: the longest side of the picture that is kept, and of a piece and a board that are matched. */
const MOST_PIXELS = { picture: 2400, piece: 170, board: 1000 };
/** So much of a piece beyond each side of the box is handed over too, in case the box cuts the board. */
const CROP_SLACK = 0.4;
/** The least side of the box, and how far a key moves a corner, as shares of the picture. */
const LEAST_BOX = 0.05;
const CORNER_STEP = 0.01;
/** A press within so many pixels of a corner takes that corner. */
const CORNER_REACH = 36;
/** Each as the ends of the two spans at which it lies. */
const CORNERS = [0, 1, 2, 3].map((index) => [index % 2, index >> 1]);

export class Cropper {
  /** @type {() => void} Hears of every new picture, box or size. */
  onChange = () => {};
  #canvas = find("#crop-canvas", HTMLCanvasElement);
  #sizes = new SizeChoice("crop-size", () => this.#show(this.#box));
  /** @type {Area} In shares of the picture. */
  #box = eachSpan(() => [0, 1]);

  constructor() {
    const chooser = find("#crop-file", HTMLInputElement);
    button("crop-pick").onclick = button("crop-other").onclick = () => {
      chooser.value = "";
      chooser.click();
    };
    chooser.onchange = () => chooser.files?.[0] && this.open(chooser.files[0]);
    part("crop-room").onpointerdown = (event) => part("crop-photo").hidden || this.#drag(event);
    preventFlings(part("crop-room"));
    for (const [index, corner] of part("crop-box").querySelectorAll("button").entries())
      corner.onkeydown = (event) => {
        const way = ARROW_WAYS[event.key];
        if (!way) return;
        event.preventDefault();
        const step = CORNER_STEP * (event.shiftKey ? 5 : 1);
        this.#show(withCornerMoved(this.#box, CORNERS[index], [way[0] * step, way[1] * step]));
      };
  }

  /** @param {File} file */
  async open(file) {
    const picture = await createImageBitmap(file).catch(() => null);
    if (!picture) return notify(`${file.name} cannot be shown here. Use a PNG or a JPEG.`);
    const sides = [picture.width, picture.height];
    const scale = Math.min(MOST_PIXELS.picture / Math.max(...sides), 1);
    paint(this.#canvas, picture, [eachSpan((axis) => [0, sides[axis]]), scale]);
    part("crop-photo").style.setProperty("--shape", String(sides[0] / sides[1]));
    [part("crop-photo").hidden, part("crop-pick").hidden] = [false, true];
    // A picture that is nearly square may be cropped already. In any other, the board is likely in the middle.
    const isWhole = Math.max(...sides) < 1.4 * Math.min(...sides);
    const reach = sides.map((side) => (isWhole ? 0.5 : (0.46 * Math.min(...sides)) / side));
    this.#show(eachSpan((axis) => [0.5 - reach[axis], 0.5 + reach[axis]]));
    button("crop-done").focus();
  }

  /**
   * The pixels in and around the box, for the engine, and the function that cuts out an area of them.
   * @returns {[Screenshot, (area: Area) => string]}
   */
  take() {
    const [{ size }, sides] = [this.#sizes, [this.#canvas.width, this.#canvas.height]];
    const board = this.#box.map((span, axis) => span.map((share) => share * sides[axis]));
    const lengths = board.map(([start, end]) => end - start);
    const around = eachSpan((axis) => {
      const slack = (CROP_SLACK * lengths[axis]) / size[axis];
      const [start, end] = [board[axis][0] - slack, board[axis][1] + slack].map(Math.round);
      return [Math.max(start, 0), Math.min(end, sides[axis])];
    });
    const most = size.map((count) => Math.min(MOST_PIXELS.piece * count, MOST_PIXELS.board));
    const scale = Math.min(most[0] / lengths[0], most[1] / lengths[1], 1);
    const copy = paint(html("canvas", ""), this.#canvas, [around, scale]);
    const { width, height } = copy;
    const bytes = new Uint8Array(
      copy.getContext("2d")?.getImageData(0, 0, width, height).data ?? [],
    );
    const inCopy = (/** @type {number} */ axis, /** @type {number} */ end) =>
      (board[axis][end] - around[axis][0]) * scale;
    const crop = eachSpan((axis) => [inCopy(axis, 0), inCopy(axis, 1)]);
    return [
      { pixels: toBase64(bytes), width, crop, size },
      (area) => paint(html("canvas", ""), copy, [area, 1]).toDataURL("image/jpeg"),
    ];
  }

  /**
   * A press near a corner drags that corner, and any other drags the whole box.
   * @param {PointerEvent} press
   */
  #drag(press) {
    const [room, box] = [part("crop-room"), this.#box];
    const { x, y, width, height } = this.#canvas.getBoundingClientRect();
    const gaps = CORNERS.map(([across, down]) =>
      Math.hypot(
        x + box[0][across] * width - press.clientX,
        y + box[1][down] * height - press.clientY,
      ),
    );
    const nearest = Math.min(...gaps);
    room.setPointerCapture(press.pointerId);
    room.onpointermove = ({ clientX, clientY, pointerId }) => {
      if (pointerId !== press.pointerId) return;
      /** @type {Spot} */
      const by = [(clientX - press.clientX) / width, (clientY - press.clientY) / height];
      const corner = nearest < CORNER_REACH ? CORNERS[gaps.indexOf(nearest)] : null;
      this.#show(corner ? withCornerMoved(box, corner, by) : movedWhole(box, by));
    };
    room.onpointerup = room.onpointercancel = () => {
      room.onpointermove = null;
    };
  }

  /** @param {Area} box */
  #show(box) {
    this.#box = box;
    const [[[left, right], [top, bottom]], [columns, rows]] = [box, this.#sizes.size];
    const inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    part("crop-box").style.cssText = `inset: ${inset}; --columns: ${columns}; --rows: ${rows}`;
    this.onChange();
  }
}

/** @type {(span: (axis: number) => Spot) => Area} */
function eachSpan(span) {
  return [span(0), span(1)];
}

/** @type {(box: Area, corner: number[], by: Spot) => Area} */
function withCornerMoved(box, corner, by) {
  return eachSpan((axis) => {
    const [start, end] = box[axis];
    if (corner[axis] === 0) return [Math.min(Math.max(start + by[axis], 0), end - LEAST_BOX), end];
    return [start, Math.max(Math.min(end + by[axis], 1), start + LEAST_BOX)];
  });
}

/** @type {(box: Area, by: Spot) => Area} */
function movedWhole(box, by) {
  return eachSpan((axis) => {
    const [start, end] = box[axis];
    const shift = Math.min(Math.max(by[axis], -start), 1 - end);
    return [start + shift, end + shift];
  });
}

/**
 * Makes `canvas` a copy of an area of `source`, at some scale.
 * @type {(canvas: HTMLCanvasElement, source: CanvasImageSource, view: [Area, number]) => HTMLCanvasElement}
 */
function paint(canvas, source, [area, scale]) {
  const [[left], [top]] = area;
  const [width, height] = area.map(([start, end]) => end - start);
  [canvas.width, canvas.height] = [width, height].map((side) => Math.round(side * scale) || 1);
  const context = canvas.getContext("2d");
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(source, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return canvas;
}

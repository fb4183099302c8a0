// A board of "Solve mine", under a camera. It fills its room until its reader zooms in.

/** @import { ToolDrag } from "../board/gestures.js" */
/** @import { Spot } from "../board/slots.js" */
import { part } from "../../../page/script/dom.js";
import { Camera } from "../board/camera.js";
import { watchGestures } from "../board/gestures.js";
import { extentOfDrawing } from "../board/pictures.js";

/** A wider or taller picture gets buttons to zoom with. It is nine cells, which a finger can still hit on a phone. */
const LONGEST_PLAIN_SIDE = 9 * 64;

export class ZoomableBoard {
  #camera;
  #controls;
  /** That of the last picture. */
  #viewBox = "";

  /**
   * @param {string} name Its elements' ids are this with `-board` and with `-zoom`.
   * @param {(at: Spot) => ToolDrag | null} beginDrag Returns null where a drag is to move the view.
   */
  constructor(name, beginDrag) {
    const surface = part(`${name}-board`);
    this.#controls = part(`${name}-zoom`);
    this.#camera = new Camera({ surface, room: surface, controls: this.#controls }, false);
    watchGestures(this.#camera, beginDrag);
  }

  /** @param {Element} drawing The view stays where it is if this is as large as the last one. */
  show(drawing) {
    const [extent, viewBox] = [extentOfDrawing(drawing), drawing.getAttribute("viewBox") ?? ""];
    this.#controls.hidden = Math.max(extent.width, extent.height) <= LONGEST_PLAIN_SIDE;
    this.#camera.surface.replaceChildren(drawing);
    this.#camera.follow(extent, []);
    if (viewBox !== this.#viewBox) this.#camera.fit();
    this.#viewBox = viewBox;
  }

  /** @param {Spot} point One of the picture, which is brought into sight. */
  reveal(point) {
    this.#camera.reveal(point);
  }
}

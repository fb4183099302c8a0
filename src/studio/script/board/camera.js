// Which part of the picture is in sight, and how large it is.

/** @import { Spot } from "./slots.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Extent A box in the picture. */

/** In pixels for each unit of the picture. A cell is 64 units wide. */
const LARGEST_FIT = 2.8;
const LARGEST_ZOOM = 6;
const ZOOM_STEP = 1.3;
const HALF_CELL = 32;
/** At least so many pixels of the picture stay in sight. */
const LEAST_IN_SIGHT = 48;

export class Camera {
  /** @type {Spot} The point of the picture that is in the middle of the room. */
  #centre = [0, 0];
  #scale = 1;
  /** Whether the user has left the view alone since it was last fitted. */
  #isFitted = true;
  /** @type {Extent} */
  #extent = { x: 0, y: 0, width: 1, height: 1 };
  #room;
  #roams;

  /**
   * @param {object} parts
   * @param {HTMLElement} parts.surface Its first child is the picture.
   * @param {HTMLElement} parts.room The part of the surface that the picture is fitted into.
   * @param {HTMLElement} parts.controls It has buttons with the values "in", "out" and "fit".
   * @param {boolean} roams Whether the view may leave the picture, and show it smaller than fits.
   */
  constructor({ surface, room, controls }, roams) {
    this.surface = surface;
    this.#room = room;
    this.#roams = roams;
    new ResizeObserver(() => (this.#isFitted ? this.fit() : this.#apply())).observe(room);
    for (const control of controls.querySelectorAll("button"))
      control.onclick = () => {
        if (control.value === "fit") this.fit();
        else this.zoom(control.value === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
      };
  }

  /**
   * Turns to a new picture. An edit may shift or scale the whole picture, so `pins` has up to two points
   * as they were and as they are, which then stay where they were in the window.
   * @param {Extent} extent
   * @param {[Spot, Spot][]} pins
   */
  follow(extent, pins) {
    this.#extent = extent;
    if (pins.length > 0) {
      const [[before, after], other] = pins;
      const growth = other ? gapBetween(after, other[1]) / gapBetween(before, other[0]) : 1;
      this.#centre = eachAxis((axis) => after[axis] + (this.#centre[axis] - before[axis]) * growth);
      this.#scale /= growth;
    }
    const { x, y, width, height } = extent;
    const isInSight = this.#sees([x, y], -1) && this.#sees([x + width, y + height], -1);
    if (this.#isFitted && (pins.length === 0 || !isInSight)) this.fit();
    else this.#apply();
  }

  fit() {
    const { x, y, width, height } = this.#extent;
    this.#centre = [x + width / 2, y + height / 2];
    this.#scale = this.#fittedScale();
    this.#isFitted = true;
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {Spot} [about] The point of the window that stays still. By default, the middle of the room.
   */
  zoom(factor, about = this.#middleOfRoom()) {
    const [fixed, old] = [this.inPicture(about), this.#scale];
    const least = this.#fittedScale() / (this.#roams ? 3 : 1);
    this.#scale = Math.min(Math.max(old * factor, least), LARGEST_ZOOM);
    const share = old / this.#scale;
    this.#centre = eachAxis((axis) => fixed[axis] + (this.#centre[axis] - fixed[axis]) * share);
    this.#isFitted = !this.#roams && this.#scale === least;
    this.#apply();
  }

  /** @param {Spot} by How many pixels the picture moves. */
  pan(by) {
    this.#centre = eachAxis((axis) => this.#centre[axis] - by[axis] / this.#scale);
    if (this.#roams) this.#isFitted = false;
    this.#apply();
  }

  /** @param {Spot} point The centre of a cell, which is brought wholly into sight if it is not. */
  reveal(point) {
    if (this.#sees(point, HALF_CELL * this.#scale)) return;
    this.#centre = point;
    this.#apply();
  }

  /** @param {Spot} point One of the window. */
  inPicture(point) {
    const middle = this.#middleOfRoom();
    return eachAxis((axis) => this.#centre[axis] + (point[axis] - middle[axis]) / this.#scale);
  }

  /** @type {(point: Spot, margin: number) => boolean} */
  #sees(point, margin) {
    return this.#sizeOfRoom().every(
      (side, axis) => Math.abs(point[axis] - this.#centre[axis]) * this.#scale <= side / 2 - margin,
    );
  }

  #fittedScale() {
    const [width, height] = this.#sizeOfRoom();
    return Math.min(width / this.#extent.width, height / this.#extent.height, LARGEST_FIT);
  }

  #apply() {
    const [{ x, y, width, height }, room] = [this.#extent, this.#sizeOfRoom()];
    this.#centre = eachAxis((axis) => {
      const [start, length] = axis === 0 ? [x, width] : [y, height];
      // How far the middle of the room may lie beyond the picture's edge.
      const slack = this.#roams
        ? Math.max(room[axis] / 2 - LEAST_IN_SIGHT, 0) / this.#scale
        : -Math.min(room[axis] / this.#scale, length) / 2;
      return Math.min(Math.max(this.#centre[axis], start - slack), start + length + slack);
    });
    const canvas = this.surface.getBoundingClientRect();
    const size = [canvas.width / this.#scale, canvas.height / this.#scale];
    const box = [...this.inPicture([canvas.x, canvas.y]), ...size];
    this.surface.firstElementChild?.setAttribute("viewBox", box.join(" "));
  }

  /** @returns {Spot} */
  #middleOfRoom() {
    const { x, y, width, height } = this.#room.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /** A room that is hidden counts as one pixel, so that no scale is 0. */
  #sizeOfRoom() {
    return [this.#room.clientWidth || 1, this.#room.clientHeight || 1];
  }
}

/** @type {(coordinate: (axis: number) => number) => Spot} */
export function eachAxis(coordinate) {
  return [coordinate(0), coordinate(1)];
}

/** @type {(a: Spot, b: Spot) => number} */
export function gapBetween(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

// Tells the gestures on a board apart. The wheel, two fingers and a drag beside the board move the
// camera, and any other drag is the tool's.

/** @import { Spot } from "./slots.js" */
/** @import { Camera } from "./camera.js" */
import { eachAxis, gapBetween } from "./camera.js";

/**
 * What a tool does with one press. Each point is in the window.
 * @typedef {{move: (to: Spot) => void, end: () => void, cancel: () => void}} ToolDrag
 */

/** A wheel that reports lines is taken to turn by so many pixels for each. */
const WHEEL_LINE = 32;
/** So many pixels of the wheel double the size. A pinch on a touchpad reports far fewer. */
const DOUBLING = { wheel: 400, pinch: 70 };

/**
 * @param {Camera} camera
 * @param {(at: Spot) => ToolDrag | null} beginDrag Returns null where the tool has nothing to do.
 */
export function watchGestures(camera, beginDrag) {
  const { surface } = camera;
  /** @type {Map<number, Spot>} The pointers that are down. */
  const pointers = new Map();
  /** @type {ToolDrag | null} */
  let drag = null;

  surface.onpointerdown = (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    surface.setPointerCapture(event.pointerId);
    drag?.cancel();
    const isForTool = pointers.size === 1 && event.button === 0;
    drag = isForTool ? beginDrag([event.clientX, event.clientY]) : null;
  };
  surface.onpointermove = ({ pointerId, clientX, clientY }) => {
    const [from, to] = [pointers.get(pointerId), /** @type {Spot} */ ([clientX, clientY])];
    if (!from || gapBetween(from, to) === 0) return;
    pointers.set(pointerId, to);
    if (drag) return drag.move(to);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    camera.pan(eachAxis((axis) => (to[axis] - from[axis]) / (other ? 2 : 1)));
    if (!other) return;
    const middle = eachAxis((axis) => (to[axis] + other[axis]) / 2);
    camera.zoom((gapBetween(to, other) || 1) / (gapBetween(from, other) || 1), middle);
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    const ended = drag;
    drag = null;
    pointers.delete(event.pointerId);
    if (event.type === "pointercancel") return ended?.cancel();
    ended?.move([event.clientX, event.clientY]);
    ended?.end();
  };
  preventFlings(surface);
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : WHEEL_LINE);
      const doublings = -pixels / (event.ctrlKey ? DOUBLING.pinch : DOUBLING.wheel);
      camera.zoom(2 ** Math.min(Math.max(doublings, -0.5), 0.5), [event.clientX, event.clientY]);
    },
    { passive: false },
  );
}

/**
 * Chromium takes a quick drag for a fling, and would spend the next tap on stopping that.
 * @param {HTMLElement} surface
 */
export function preventFlings(surface) {
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
}

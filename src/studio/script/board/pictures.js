// Turns the engine's pictures into elements.

/** @import { Extent } from "./camera.js" */

/**
 * The picture has no title, which a browser would show as a tooltip over every cell.
 * @param {string} picture The engine's SVG.
 */
export function parseSvg(picture) {
  const drawing = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  drawing.querySelector("title")?.remove();
  return drawing;
}

/**
 * The box that the engine drew a picture in.
 * @param {Element} drawing
 * @returns {Extent}
 */
export function extentOfDrawing(drawing) {
  const [x, y, width, height] = (drawing.getAttribute("viewBox") ?? "").split(" ").map(Number);
  return { x, y, width, height };
}

// Turns the engine's pictures into elements.

/**
 * The picture has no title, which a browser would show as a tooltip over every cell.
 * @param {string} picture The engine's SVG.
 */
export function parseSvg(picture) {
  const drawing = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  drawing.querySelector("title")?.remove();
  return drawing;
}

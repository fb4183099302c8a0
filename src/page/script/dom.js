// The few ways in which the script touches the document. Text only ever enters as text.

/**
 * The element that `selector` finds, which page.html or the engine's picture always holds.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export function part(id) {
  return find(`#${id}`, HTMLElement);
}

/** @param {string} id */
export function button(id) {
  return find(`#${id}`, HTMLButtonElement);
}

/** @param {string} id */
export function dialog(id) {
  return find(`#${id}`, HTMLDialogElement);
}

/**
 * Sets an element's text. The same text is left alone, or a screen reader would say it again.
 * @param {string} id
 * @param {string | number} text
 */
export function say(id, text) {
  if (part(id).textContent !== String(text)) part(id).textContent = String(text);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | number} text
 * @param {string} [className]
 */
export function html(tag, text, className = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.textContent = String(text);
  return element;
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {SVGElement}
 */
export function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = String(text);
  return element;
}

/** @param {string} name One of the symbols in page.html. */
export function icon(name) {
  const picture = svg("svg", { class: "icon", "aria-hidden": "true" });
  picture.append(svg("use", { href: `#icon-${name}` }));
  return picture;
}

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

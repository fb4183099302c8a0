// Where in the studio its user is. A place is a path such as "doors/play", whose first word names the
// screen. It is kept in the browser's history, so Back, Forward and a reload all lead where they should.

import { find } from "../../page/script/dom.js";

/** @type {((place: string) => void)[]} Each hears of every place that is come to. */
export const arrivals = [];

/** @returns {string} */
export function currentPlace() {
  return history.state?.place ?? "doors";
}

/**
 * Goes on to `place`. Any link stays behind with the place that it opened.
 * @param {string} place
 */
export function go(place) {
  if (place !== currentPlace()) history.pushState({ place }, "", location.href.split("#")[0]);
  showPlace();
}

/**
 * Goes to `place` in the stead of the current one, to which Back then does not return.
 * @param {string} place
 */
export function goInstead(place) {
  history.replaceState({ place }, "");
  showPlace();
}

/** @param {string} first The place to show, unless the page was reloaded at another. */
export function startPlaces(first) {
  for (const control of document.querySelectorAll("[data-go]"))
    control.addEventListener("click", () => go(control.getAttribute("data-go") ?? ""));
  // An entry with no place is a link that has just been followed.
  addEventListener("popstate", () => goInstead(history.state?.place ?? "make"));
  goInstead(history.state?.place ?? first);
}

function showPlace() {
  const place = currentPlace();
  const [screen, page] = place.split("/");
  const shown = page ? `${screen}/${page}` : screen;
  for (const open of document.querySelectorAll("dialog")) open.close();
  if (shown !== document.body.dataset.page) {
    Object.assign(document.body.dataset, { screen, page: shown });
    for (const element of document.querySelectorAll("[data-place]")) {
      const places = element.getAttribute("data-place")?.split(" ");
      element.toggleAttribute("hidden", !places?.includes(shown));
    }
    scrollTo(0, 0);
    // The keyboard and a screen reader begin again at the heading.
    if (screen !== "make") find(`#${screen} > :not([hidden]) h1`, HTMLElement).focus();
  }
  if (screen !== "make") document.title = "movegraph studio";
  for (const listener of arrivals) listener(place);
}

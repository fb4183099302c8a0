// The browser's Back button closes what lies over the game, as Escape does, before it leaves the page.
// While anything can be closed, the page keeps one spare entry in the history for the button to use up.

/** @import { Send } from "./engine.js" */
/** @import { Display } from "./display.js" */

/**
 * @param {Display} display
 * @param {Send} send
 */
export function listenToBack(display, send) {
  // A page without an address is on trial inside the studio, whose history is not its own.
  if (location.protocol === "about:") return;
  const openDialog = () =>
    [...document.querySelectorAll("dialog")].find(({ id, open }) => open && id !== "title");
  const countLayers = () => Number(openDialog() !== undefined) + Number(display.coversGame);
  const isOnSpareEntry = () => history.state === "spare";
  let layers = countLayers();

  const keepSpareEntry = () => {
    const before = layers;
    layers = countLayers();
    if (layers > 0 && layers !== before && !isOnSpareEntry()) history.pushState("spare", "");
  };
  const changes = { subtree: true, attributeFilter: ["open", "data-covered"] };
  new MutationObserver(keepSpareEntry).observe(document.body, changes);

  addEventListener("popstate", () => {
    if (isOnSpareEntry()) return;
    if (openDialog()) openDialog()?.close();
    else if (display.coversGame) send({ command: "back" });
    else history.back();
  });
}

// Keeps progress from being erased where a page can, and tells the player where it cannot.
//
// Safari forgets what a frame of another site has stored when it closes, and itch.io shows every game in
// such a frame. It also erases any site's storage after seven days without a visit, unless it has agreed
// to keep it.

/** @import { Send } from "./engine.js" */
import { word } from "./data.js";
import { button, part, say } from "./dom.js";

/** A new tab has another storage than the frame, so the progress goes along in its address, after this. */
const CARRIED_PROGRESS = "#progress=";

/** Nothing that a page can test reveals these rules. Every browser on an iPhone has them, and this vendor. */
const IS_SAFARI = navigator.vendor.startsWith("Apple");

/** A frame's element is hidden from it only if that belongs to another origin. */
const IS_IN_FOREIGN_FRAME = window.top !== window && window.frameElement === null;

let hasAskedForLastingStorage = false;

/**
 * Offers the way out of a frame, and takes in the progress of a player who has come that way.
 * @param {Send} send
 */
export function protectProgress(send) {
  button("dismiss-warning").onclick = () => {
    part("storage-warning").hidden = true;
  };
  for (const exit of document.querySelectorAll("button")) {
    if (!exit.matches(".own-tab")) continue;
    exit.hidden = !IS_IN_FOREIGN_FRAME;
    exit.onclick = () => {
      const address = new URL(location.href);
      address.hash = CARRIED_PROGRESS + encodeURIComponent(send("export").export ?? "");
      open(address, "_blank", "noopener");
    };
  }
  if (IS_SAFARI && IS_IN_FOREIGN_FRAME) warn("lost_in_frame");
  if (location.hash.startsWith(CARRIED_PROGRESS)) {
    send({ import: new URLSearchParams(location.hash.slice(1)).get("progress") ?? "" });
    history.replaceState(null, "", location.href.split("#")[0]);
  }
}

/** Firefox puts the question to the player, so this waits for a victory, and asks once in a visit. */
export async function askForLastingStorage() {
  if (hasAskedForLastingStorage || window.top !== window) return;
  hasAskedForLastingStorage = true;
  // A page that is served without https cannot ask.
  const isLasting = await navigator.storage?.persist().catch(() => false);
  if (IS_SAFARI && !isLasting) warn("lost_in_a_week");
}

/**
 * Says it under the board until the player closes it, and in the menu for good.
 * @param {string} key That of a phrase.
 */
function warn(key) {
  say("storage-risk", word(key));
  say("storage-note", word(key));
  part("storage-warning").hidden = false;
}

// Starts the game that the engine put in the page.

/** @import { PageData } from "./data.js" */
import { readPageData } from "./data.js";
import { find, part, say } from "./dom.js";
import { listen } from "./input.js";
import { Save } from "./save.js";
import { Sliding } from "./sliding/sliding.js";
import { Stage } from "./stage.js";
import { Touring } from "./touring/touring.js";

/**
 * Keeps the tick boxes in the save.
 * @param {Save} save
 */
function rememberSettings(save) {
  const boxes = ["sound", "conceal"].map((id) => find(`#${id}`, HTMLInputElement));
  for (const box of boxes) box.checked = save.saved.settings.includes(box.id);
  part("settings").addEventListener("change", () =>
    save.update((saved) => {
      saved.settings = boxes.filter((box) => box.checked).map((box) => box.id);
    }),
  );
}

/** @param {PageData} page */
function start({ key, board, game }) {
  const save = new Save(key);
  const stage = new Stage(board);
  rememberSettings(save);
  listen(
    stage,
    game.kind === "slide" ? new Sliding(stage, game, save) : new Touring(stage, game, save),
  );
  if (save.notice) say("message", save.notice);
}

start(readPageData());

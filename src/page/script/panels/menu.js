// The menu: how to play, the settings, other games in hand, and progress as a file.

/** @import { BoardData, GameFrame, Send, View } from "../protocol.js" */
import { button, dialog, find, html, part, say } from "../dom.js";
import { clock, GUIDES, LABELS, PRAISE } from "../words.js";

/** No more of a file is read than this, which is all that a browser stores. */
const MOST_IMPORTED_BYTES = 5 << 20;

/** @param {Send} send */
export function listenToMenu(send) {
  const chooser = find("#import-file", HTMLInputElement);
  button("open-menu").onclick = () => dialog("menu").showModal();
  part("sound").onchange = () => send("toggleSound");
  part("show-minimum").onchange = () => send({ command: "toggleMinimum" });
  button("export").onclick = () => download(send("export").export ?? "");
  button("import").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    const text = await file
      .slice(0, MOST_IMPORTED_BYTES)
      .text()
      .catch(() => "");
    chooser.value = "";
    dialog("menu").close();
    send({ import: text });
  };
}

/** @param {string} json */
function download(json) {
  const link = html("a", "");
  link.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  link.download = `${document.title} - ${LABELS.progress}.json`;
  link.click();
}

/** @param {View} view */
export function showSettings({ hasSound, showsMinimum }) {
  find("#sound", HTMLInputElement).checked = hasSound;
  find("#show-minimum", HTMLInputElement).checked = showsMinimum;
}

/**
 * @param {View["overview"]} overview
 * @param {Send} send
 */
export function showOverview({ otherGames, startsToured, startsUnaided }, send) {
  say("record", startsToured > 0 ? PRAISE.tours(startsToured, startsUnaided) : "");
  const choices = otherGames.map(({ level, moves, time }, index) => {
    const choice = html("button", PRAISE.resume(level, moves, clock(time.secs)));
    choice.onclick = () => {
      dialog("menu").close();
      send({ command: { resume: index } });
    };
    return choice;
  });
  part("other-games").replaceChildren(...choices);
}

/**
 * Says how to play: in short under the board, and in full in the menu.
 * @param {GameFrame["played"]["kind"]} kind
 * @param {BoardData} board
 */
export function explain(kind, board) {
  const moving = board.directions.length > 0 ? GUIDES.pushes : GUIDES.leaps;
  const rules = kind === "slides" ? [...moving, ...GUIDES.sliding] : GUIDES[kind];
  say("guide", rules[0]);
  part("rules").replaceChildren(...rules.map((rule) => html("li", rule)));
  for (const id of ["keys", "menu-keys"]) {
    const entries = keysOf(kind, board).map(([keys, label]) => {
      const entry = html("span", "");
      entry.append(...keys.split(" ").map((key) => html("kbd", key)), ` ${label.toLowerCase()}`);
      return entry;
    });
    part(id).replaceChildren(...entries);
  }
}

/**
 * @param {GameFrame["played"]["kind"]} kind
 * @param {BoardData} board
 * @returns {string[][]} Keys, with what they do.
 */
function keysOf(kind, { directions }) {
  const steering = directions.map(({ key, arrow }) => `${key?.toUpperCase() ?? ""}${arrow}`);
  const steers = kind === "slides" && steering.length > 0;
  const own = {
    slides: [
      ["N", LABELS.new],
      ["G", LABELS.goal],
      ["L", LABELS.levels],
    ],
    path: [],
    numbers: [
      ["0–9", LABELS.write],
      ["⌫", LABELS.erase],
      ["V", LABELS.countDown],
    ],
  };
  return [
    steers ? [steering.join(" "), LABELS.slide] : ["← ↑ ↓ →", LABELS.point],
    ["[ ]", LABELS.cycle],
    ["Enter", LABELS.pick],
    ["H", LABELS.hint],
    ["U", LABELS.undo],
    ["Y", LABELS.redo],
    ["P", LABELS.solve],
    ["T", kind === "slides" ? LABELS.retry : LABELS.restart],
    ...own[kind],
  ];
}

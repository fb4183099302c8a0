// The menu: how to play, the settings, other games in hand, and progress as a file.

/** @import { BoardData, Captions, GameFrame, View } from "../protocol.js" */
/** @import { Send } from "../engine.js" */
import { word } from "../data.js";
import { button, dialog, find, html, part, say } from "../dom.js";
import { playMusic } from "../sound.js";

/** No more of a file is read than this, which is all that a browser stores. */
const MOST_IMPORTED_BYTES = 5 << 20;

/** @param {Send} send */
export function listenToMenu(send) {
  const chooser = find("#import-file", HTMLInputElement);
  button("open-menu").onclick = () => dialog("menu").showModal();
  part("sound").onchange = () => send("toggleSound");
  button("mute").onclick = () => send("toggleSound");
  button("mute").hidden = document.querySelector("audio") === null;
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
  link.download = `${document.title} - ${word("progress")}.json`;
  link.click();
}

/** @param {View} view */
export function showSettings({ hasSound, showsMinimum }) {
  find("#sound", HTMLInputElement).checked = hasSound;
  find("#show-minimum", HTMLInputElement).checked = showsMinimum;
  button("mute").ariaPressed = String(hasSound);
  find("#mute use", SVGUseElement).href.baseVal = hasSound ? "#icon-sound" : "#icon-muted";
  playMusic(hasSound);
}

/**
 * @param {Captions["overview"]} overview
 * @param {Send} send
 */
export function showOverview({ games, tours }, send) {
  say("record", tours ?? "");
  const choices = games.map((game, index) => {
    const choice = html("button", game);
    choice.onclick = () => {
      dialog("menu").close();
      send({ command: { resume: index } });
    };
    return choice;
  });
  part("other-games").replaceChildren(...choices);
}

/**
 * The keys of the phrases that say how to play. The first is enough to begin with.
 * @param {GameFrame["played"]["kind"]} kind
 * @param {BoardData} board
 */
export function rulesOf(kind, board) {
  const tokens = board.isDragged ? "drags" : "pushes";
  const moving = board.hasBlocks ? "blocks" : board.directions.length > 0 ? tokens : "leaps";
  const rules = {
    slides: [moving, ...(moving === "pushes" ? ["sweeps"] : []), "goal", "minimum"],
    path: ["path", "exits"],
    line: ["line", "rubbing"],
    numbers: ["numbers", "counting", "writing", "conflicts"],
  };
  return rules[kind].map((rule) => `guide_${rule}`);
}

/**
 * Says in the menu how to play, and lists the keys.
 * @param {GameFrame["played"]["kind"]} kind
 * @param {BoardData} board
 * @param {boolean} hasStars
 * @param {Captions} captions
 */
export function explain(kind, board, hasStars, { rule, daily }) {
  const isDaily = daily !== null;
  const reward = kind === "slides" ? [hasStars ? "guide_stars" : "guide_medals"] : [];
  const rules = [
    ...rulesOf(kind, board),
    ...reward,
    "guide_undo",
    ...(isDaily ? ["guide_daily"] : []),
  ];
  const [first, ...rest] = rules.map(word);
  const sentences = [rule ? `${first} ${rule}` : first, ...rest];
  part("rules").replaceChildren(...sentences.map((sentence) => html("li", sentence)));
  /** @param {string[]} entry */
  const isOfUse = ([, label]) => !(isDaily && ["new", "solve"].includes(label));
  for (const id of ["keys", "menu-keys"]) {
    const entries = keysOf(kind, board)
      .filter(isOfUse)
      .map(([keys, label]) => {
        const entry = html("span", "");
        entry.append(...keys.split(" ").map((key) => html("kbd", key)), ` ${word(label)}`);
        return entry;
      });
    part(id).replaceChildren(...entries);
  }
}

/**
 * @param {GameFrame["played"]["kind"]} kind
 * @param {BoardData} board
 * @returns {string[][]} Keys, with the phrase for what they do.
 */
function keysOf(kind, { directions }) {
  const steering = directions.map(({ key, arrow }) => `${key?.toUpperCase() ?? ""}${arrow}`);
  const steers = (kind === "slides" || kind === "line") && steering.length > 0;
  const own = {
    slides: [
      ["N", "new"],
      ["G", "goal"],
      ["L", "levels"],
    ],
    path: [],
    line: [],
    numbers: [
      ["0–9", "write"],
      ["⌫", "erase"],
      ["V", "count_down"],
    ],
  };
  return [
    steers ? [steering.join(" "), kind === "line" ? "draw" : "slide"] : ["← ↑ ↓ →", "point"],
    ["[ ]", "cycle"],
    ["Enter", "pick"],
    ["H", "hint"],
    ["U", "undo"],
    ["Y", "redo"],
    ["P", "solve"],
    ["T", kind === "slides" ? "retry" : "restart"],
    ...own[kind],
  ];
}

// Starts the engine that the page carries, and passes events to it and its replies on.

/** @import { Call, Command, Reply } from "./protocol.js" */
/** @import { Send } from "./engine.js" */
import { listenToBack } from "./back.js";
import { Stage } from "./board/stage.js";
import { PAGE, word } from "./data.js";
import { Display, showNotice } from "./display.js";
import { button, dialog, icon, part } from "./dom.js";
import { ignoreSecondTaps } from "./double-tap.js";
import { startEngine } from "./engine.js";
import { listenToKeys } from "./keyboard.js";
import { compileModule } from "./module.js";
import { localDate } from "./panels/daily.js";
import { listenToMenu } from "./panels/menu.js";
import { listenToTimes } from "./panels/times.js";
import { listenToPointer } from "./pointer.js";
import { Searches } from "./searches.js";
import { listenForMusic } from "./sound.js";
import { protectProgress } from "./storage.js";

/** The milliseconds between ticks: while a solution is playing, and otherwise. */
const MOVING_TICK = 20;
const IDLE_TICK = 200;

/** @type {Record<string, Command>} By id: the buttons that always ask for the same. */
const BUTTONS = {
  "open-levels": "levels",
  goal: "showGoal",
  shuffle: "playShuffle",
  start: "playStart",
  continue: "continue",
  today: "today",
  "map-share": "copy",
  "award-onward": "confirm",
};

function fillInLabels() {
  for (const element of document.body.querySelectorAll("*")) {
    if (!(element instanceof HTMLElement)) continue;
    const { icon: name, word: key, label } = element.dataset;
    if (name) element.append(icon(name));
    if (key) element.append(word(key));
    if (label) element.ariaLabel = word(label);
  }
}

/** A clock in milliseconds that stands still while the board is out of sight. */
function startClock() {
  const isInSight = () => !document.hidden && !dialog("title").open;
  let [elapsed, lastRead, isRunning] = [0, performance.now(), isInSight()];
  const read = () => {
    const now = performance.now();
    if (isRunning) elapsed += now - lastRead;
    [lastRead, isRunning] = [now, isInSight()];
    return Math.floor(elapsed);
  };
  document.addEventListener("visibilitychange", read);
  return read;
}

/** Tells the style how tall the words under the board are, so that the board holds still when they give way. */
function keepRoomForGuide() {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.height === 0) return;
    requestAnimationFrame(() =>
      document.body.style.setProperty("--guide-height", `${contentRect.height}px`),
    );
  });
  observer.observe(part("standing"));
}

async function start() {
  fillInLabels();
  ignoreSecondTaps();
  if (document.body.dataset.titled === "true") dialog("title").showModal();
  listenForMusic();
  // Until the engine says where the tokens are, the style shows only the cells.
  const stage = new Stage();
  stage.mount(0);
  const [{ setup }, module] = [PAGE, await compileModule()];
  /** @type {(call: Call) => unknown} */
  const call = await startEngine(module, "page");
  const now = startClock();
  let nextTick = 0;

  /** @param {Reply} reply */
  const obey = (reply) => {
    searches.run(reply.searches);
    if (reply.view) display.show(reply.view);
    clearTimeout(nextTick);
    nextTick = setTimeout(() => send("tick"), reply.isMoving ? MOVING_TICK : IDLE_TICK);
    return reply;
  };
  /** @type {Send} */
  const send = (event) => obey(/** @type {Reply} */ (call({ event: [event, now(), localDate()] })));
  const searches = new Searches(part("worker").textContent, { module, setup }, (answer) =>
    send({ answer }),
  );
  const display = new Display(stage, send);
  obey(/** @type {Reply} */ (call({ openTab: { setup, words: PAGE.words, date: localDate() } })));

  for (const [id, command] of Object.entries(BUTTONS)) button(id).onclick = () => send({ command });
  button("start").hidden = !PAGE.boards[0].hasStart;
  listenToPointer(display, send);
  listenToKeys(display, send);
  listenToMenu(send);
  listenToBack(display, send);
  listenToTimes();
  keepRoomForGuide();
  protectProgress(send);
  addEventListener("storage", () => send("storageChanged"));
  addEventListener("pagehide", () => send("leave"));
  document.addEventListener("visibilitychange", () => document.hidden && send("leave"));
}

for (const failure of ["error", "unhandledrejection"])
  addEventListener(failure, () => showNotice("broken"));
start();

// Steps through a solution or a tour, in the drawing's place.

/** @import { Answer, Subject } from "../protocol.js" */
/** @import { Tools } from "../make/tools.js" */
import { button, find, part, say } from "../../../page/script/dom.js";

const STEP_TIME = 450;

/**
 * @param {Tools} tools
 * @param {Answer} answer
 */
export function watch(tools, { lines, moves, path }) {
  const last = Math.max(lines.length, path.length) - 1;
  const slider = Object.assign(find("#step-slider", HTMLInputElement), { max: last });
  let [step, timer] = [0, 0];
  /** @type {() => Subject} */
  const subject = () =>
    lines.length > 0 ? { position: lines[step] } : { path: path.slice(0, step + 1) };
  const end = () => {
    clearTimeout(timer);
    part("stepper").hidden = true;
  };
  /** @type {(to: number, plays: boolean) => void} */
  const go = (to, plays) => {
    clearTimeout(timer);
    step = Math.min(Math.max(to, 0), last);
    const goesOn = plays && step < last;
    if (goesOn) timer = setTimeout(() => go(step + 1, true), STEP_TIME);
    tools.showAside(subject(), end);
    slider.valueAsNumber = step;
    const words = moves[step - 1];
    say("advice", `Move ${step} of ${last}${words ? `: ${words}` : ""}`);
    say("step-play", goesOn ? "Pause" : "Play");
    button("step-play").onclick = () => go(step === last ? 0 : step, !goesOn);
  };
  button("step-back").onclick = () => go(step - 1, false);
  button("step-on").onclick = () => go(step + 1, false);
  slider.oninput = () => go(slider.valueAsNumber, false);
  button("step-done").onclick = () => tools.show();
  tools.show();
  go(0, false);
  part("stepper").hidden = false;
  button("step-on").focus({ preventScroll: true });
}

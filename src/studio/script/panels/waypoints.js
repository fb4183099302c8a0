// The button of the Waypoints tool with which the engine sets a puzzle.

/** @import { Workspace } from "../workspace.js" */
import { button, find, say } from "../../../page/script/dom.js";
import { Oracle } from "../oracle.js";

/**
 * @param {Workspace} workspace
 * @param {WebAssembly.Module} module
 */
export function startWaypoints(workspace, module) {
  const oracle = new Oracle(module);
  button("set-waypoints").onclick = async () => {
    const choice = find("#waypoint-grade", HTMLSelectElement);
    const grade = /** @type {"easy" | "medium" | "hard"} */ (choice.value);
    const asked = Math.floor(find("#waypoint-walls", HTMLInputElement).valueAsNumber) || 0;
    const [walls, seed] = [Math.min(Math.max(asked, 0), 1e6), Math.floor(Math.random() * 2 ** 32)];
    say("advice", "Setting a puzzle…");
    const question = { waypoints: { grade, walls, seed } };
    const { text, lines } = await oracle.ask(workspace.draft, question, () => {});
    if (lines.length > 0) workspace.edit({ waypoint: { take: lines[0] } });
    else say("advice", text);
  };
  // A puzzle for the board as it was is no longer wanted.
  workspace.listeners.push(() => oracle.stop());
}

// "Solve mine": leads from the choice of a kind, through its entry, to its steps. Every search is a worker's.

/** @import { Arranged, Call, EntryKind, Guide, MineCall } from "../protocol.js" */
import { button, part, say } from "../../../page/script/dom.js";
import { Oracle, sentence } from "../oracle.js";
import { arrivals, currentPlace, go, goInstead } from "../places.js";
import { notify } from "../workspace.js";
import { Cropper } from "./cropper.js";
import { Entering } from "./entering.js";
import { Following } from "./following.js";
import { keepInTab, keptInTab } from "./parts.js";
import { ZoomableBoard } from "./zoomable-board.js";

export class SolveMine {
  /** The card that the entry began with. To choose it again goes on with that entry. */
  #kind = keptInTab("kind");
  /** @type {{content: string, guide: Guide} | null} The last solution, and what had been entered for it. */
  #solved = keptInTab("solved");
  #cropper = new Cropper();
  #guideBoard = new ZoomableBoard("guide", () => null);
  #entering;
  #oracle;

  /**
   * @param {(call: Call) => unknown} call
   * @param {WebAssembly.Module} module
   */
  constructor(call, module) {
    this.#entering = new Entering(call);
    this.#oracle = new Oracle(module);
    this.#entering.onChange = this.#cropper.onChange = () => this.#stop();
    for (const card of part("kinds").querySelectorAll("button"))
      card.onclick = () => this.#choose(card.value);
    button("crop-done").onclick = () => this.#arrange();
    button("entry-solve").onclick = () => this.#solve();
    button("entry-leave").onclick = () =>
      go(this.#kind === "picture" ? "solve/picture" : "doors/solve");
    arrivals.push((place) => this.#arrive(place));
    this.#arrive(currentPlace());
  }

  /** @param {File} file A screenshot of a picture puzzle. */
  async crop(file) {
    go("solve/picture");
    await this.#cropper.open(file);
  }

  /** @param {string} kind */
  #choose(kind) {
    if (kind === "picture") return go("solve/picture");
    if (kind !== this.#kind || !this.#entering.view)
      this.#begin(kind, { begin: /** @type {EntryKind} */ (kind) }, []);
    go("solve/entry");
  }

  /** @type {(kind: string, call: MineCall, images: string[]) => void} */
  #begin(kind, call, images) {
    this.#kind = kind;
    keepInTab("kind", kind);
    this.#entering.begin(call, images);
  }

  /** @param {string} place */
  #arrive(place) {
    this.#stop();
    const guide = this.#solved?.content === this.#entering.content ? this.#solved?.guide : null;
    if (place === "solve/entry" && !this.#entering.view) goInstead("doors/solve");
    else if (place === "solve/entry") this.#entering.show();
    else if (place === "solve/steps" && guide) this.#follow(guide);
    else if (place === "solve/steps") goInstead("solve/entry");
  }

  #stop() {
    this.#oracle.stop();
    say("crop-done", "Put it together");
  }

  /**
   * The engine's reply, or else its reason for giving none.
   * @param {MineCall} call
   */
  #ask(call) {
    return this.#oracle.run([{ mine: call }], () => {});
  }

  async #arrange() {
    say("crop-done", "Matching the edges…");
    const [screenshot, cutOut] = this.#cropper.take();
    const reply = await this.#ask({ arrange: screenshot });
    this.#stop();
    if ("refusal" in reply) return notify(sentence(reply.refusal));
    const { entry, pieces } = /** @type {Arranged} */ (reply.answer);
    this.#begin("picture", { enter: [entry, null] }, pieces.map(cutOut));
    go("solve/entry");
  }

  async #solve() {
    const { view, content } = this.#entering;
    if (view && this.#solved?.content !== content) {
      say("entry-solve", "Solving…");
      const reply = await this.#ask({ solve: view.entry });
      if ("refusal" in reply) return this.#entering.show(sentence(reply.refusal));
      this.#keep(/** @type {Guide} */ (reply.answer));
      keepInTab("done", 0);
    }
    go("solve/steps");
  }

  /** @param {Guide} guide */
  #keep(guide) {
    this.#solved = { content: this.#entering.content, guide };
    keepInTab("solved", this.#solved);
  }

  /**
   * Shows the steps, and looks for fewer. Its reader may have begun on these, so others are only offered.
   * @param {Guide} guide
   */
  async #follow(guide) {
    const { view, images } = this.#entering;
    new Following(guide, images, keptInTab("done") ?? 0, this.#guideBoard);
    button("guide-shorter").hidden = true;
    say("guide-verdict", `${guide.verdict}${guide.mayImprove ? " Still looking…" : ""}`);
    if (!guide.mayImprove || !view) return;

    const reply = await this.#ask({ improve: view.entry });
    const found = "answer" in reply ? /** @type {Guide} */ (reply.answer) : guide;
    const saving = guide.steps.length - found.steps.length;
    // What is proven of one solution holds for another that is as long.
    const { verdict } = saving === 0 ? found : guide;
    if (saving <= 0) {
      this.#keep({ ...guide, verdict, mayImprove: false });
      return say("guide-verdict", verdict);
    }
    say("guide-verdict", `${guide.steps.length} moves. A shorter way starts at step 1.`);
    say("guide-shorter", `Use ${found.steps.length} moves`);
    button("guide-shorter").hidden = false;
    button("guide-shorter").onclick = () => {
      this.#keep({ ...found, mayImprove: false });
      keepInTab("done", 0);
      this.#arrive("solve/steps");
    };
  }
}

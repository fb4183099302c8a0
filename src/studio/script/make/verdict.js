// The verdict on what the board shows, as a shape, a colour and a word; and the buttons that act on it.

/** @import { Answer, Edit, Verdict } from "../protocol.js" */
/** @import { Facts } from "../panels/facts.js" */
/** @import { Publisher } from "../panels/publish.js" */
/** @import { Workspace } from "../workspace.js" */
/** @import { Tools } from "./tools.js" */
import { button, icon, part, say } from "../../../page/script/dom.js";
import { sentence } from "../oracle.js";
import { keepStart } from "../panels/levels.js";

/**
 * @typedef {object} Judgement
 * @property {"good" | "bad" | "unsure" | "open"} sign
 * @property {string} word
 * @property {string} detail
 * @property {Answer | undefined} [answer] What can be watched.
 * @property {() => void} [play]
 * @property {() => void} [keep] Makes it a level.
 */

/** @type {Record<Verdict, Pick<Judgement, "sign" | "word">>} */
const VERDICT_WORDS = {
  solvable: { sign: "good", word: "Solvable" },
  unique: { sign: "good", word: "One answer" },
  ambiguous: { sign: "unsure", word: "Several answers" },
  impossible: { sign: "bad", word: "Impossible" },
  unknown: { sign: "unsure", word: "Not known" },
};
const CHECKING = /** @type {const} */ ({ sign: "open", word: "Checking…", detail: "" });

/**
 * @param {Workspace} workspace
 * @param {Facts} facts
 * @param {Tools} tools
 * @param {Publisher} publisher
 */
export function startVerdict(workspace, facts, tools, publisher) {
  const playClues = () => publisher.play(workspace.draft, "trialOfClues");
  const hasClues = () => {
    const { board } = workspace.overview;
    return Boolean(board?.given.length || board?.waypoints.length);
  };

  /** @returns {Judgement} */
  const judge = () => {
    const { board, name, mistakes } = workspace.overview;
    if (name === null)
      return { sign: "bad", word: "A mistake in the text", detail: sentence(mistakes[0].cause) };
    if (tools.showsFlaws && board?.flaws.length)
      return { sign: "unsure", word: "Check the marked cells", detail: board.flaws[0][0] };
    const isAboutTour = tools.drawsClues || (board?.isTour && tools.name !== "start");
    if (!board || !isAboutTour) return judgeStart(workspace, facts, publisher);
    if (hasClues()) {
      const given = workspace.value(["tour", "given"]);
      const edit = /** @type {Edit} */ (
        given ? { addLevel: ["given", given] } : { waypoint: "keep" }
      );
      return {
        ...judgeAnswer(facts.answer("clues")),
        answer: facts.answer("tour"),
        play: playClues,
        keep: () => workspace.edit(edit),
      };
    }
    if (board.isTour) return judgeAnswer(facts.answer("tour"), "A tour visits every cell.");
    return { sign: "open", word: "No numbers yet", detail: "Tap a cell to begin." };
  };

  const show = () => {
    const { sign, word, detail, answer, play, keep } = judge();
    part("verdict").dataset.sign = sign;
    part("verdict-sign").replaceChildren(icon(`verdict-${sign}`));
    say("verdict-word", word);
    say("verdict-detail", detail);
    part("verdict-detail").title = detail;
    /** @type {(id: string, act: false | undefined | (() => void)) => void} */
    const offer = (id, act) => {
      button(id).hidden = !act || sign === "bad";
      button(id).onclick = act || null;
    };
    offer("verdict-watch", answer && facts.watcher(answer));
    offer("verdict-try", play);
    offer("verdict-keep", keep);
    button("verdict-mend").hidden = workspace.overview.name !== null;
  };
  facts.listeners.push(show);
  tools.listeners.push(show);
  button("try").onclick = () =>
    tools.drawsClues && hasClues() ? playClues() : publisher.tryGame(null);
}

/** @type {(workspace: Workspace, facts: Facts, publisher: Publisher) => Judgement} */
function judgeStart(workspace, facts, publisher) {
  const { board, verdict, facts: known } = workspace.overview;
  const said = Object.fromEntries(known);
  if (said.Goal)
    return { sign: "open", word: "No goal yet", detail: "Set one with the Goal tool." };
  if (!verdict) {
    const detail = board ? "Shuffle or swap with the Start tool." : "";
    return { sign: "open", word: "No start yet", detail };
  }
  const start = board?.start;
  // The quick check gives its reason after a colon, and any proof of that after a second one.
  const reason = said.Start?.split(": ")[1];
  const quick = { ...VERDICT_WORDS[verdict], detail: reason ? sentence(reason) : "" };
  if (verdict === "impossible" || !start) return quick;
  const answer = facts.answer("solution");
  const searched = judgeAnswer(answer);
  return {
    // A search that gives up takes nothing from what the quick check has proven.
    ...(verdict === "solvable" && searched.sign !== "good"
      ? { ...quick, detail: answer?.text ?? "Looking for the shortest solution…" }
      : searched),
    play: () => publisher.tryPosition(start),
    keep: () => keepStart(workspace),
  };
}

/**
 * @param {Answer | undefined} answer
 * @param {string} [whenSolvable] What to say then, in the place of the answer's own text.
 * @returns {Judgement}
 */
function judgeAnswer(answer, whenSolvable) {
  if (!answer) return CHECKING;
  const text = (answer.verdict === "solvable" && whenSolvable) || answer.text;
  const detail = sentence(text.replace(/^None: /, ""));
  return { ...VERDICT_WORDS[answer.verdict ?? "unknown"], detail, answer };
}

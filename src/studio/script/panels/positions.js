// The census as a chart, and the positions that it leads to or that are invented.

/** @import { Answer, Difficulty, Question } from "../protocol.js" */
/** @import { Facts } from "./facts.js" */
/** @import { Publisher } from "./publish.js" */
/** @import { Workspace } from "../workspace.js" */
import { button, find, html, part, say } from "../../../page/script/dom.js";
import { wholeNumber } from "../make/tools.js";
import { Oracle } from "../oracle.js";

/** @type {WeakMap<HTMLImageElement, string | null>} */
const shownPictures = new WeakMap();

/**
 * @param {Workspace} workspace
 * @param {WebAssembly.Module} module
 * @param {Facts} facts
 * @param {Publisher} publisher
 */
export function startPositions(workspace, module, facts, publisher) {
  const [oracle, field] = [new Oracle(module), find("#distance", HTMLInputElement)];
  /** @type {{key?: string | undefined, census?: Answer | undefined, seed: number}} */
  const shown = { seed: 0 };

  /** @param {string} text */
  const endSearch = (text) => {
    oracle.stop();
    say("finding", text);
    button("give-up").hidden = true;
    part("search").hidden = text === "";
  };
  /** @param {Question} question */
  const search = async (question) => {
    part("positions").replaceChildren();
    say("finding", "Searching…");
    button("give-up").hidden = part("search").hidden = false;
    const { text, positions } = await oracle.ask(workspace.draft, question, (progress) =>
      say("finding", progress),
    );
    endSearch(text);
    part("positions").replaceChildren(
      ...positions.map((each) => positionItem(workspace, publisher, ...each)),
    );
    part("positions").firstElementChild?.scrollIntoView({ block: "nearest" });
  };
  const browse = () => {
    const [distance, isTricky] = [wholeNumber(field), find("#tricky", HTMLInputElement).checked];
    for (const bar of part("chart").children)
      bar.ariaCurrent = String(bar === part("chart").children[distance - 1]);
    search({ positions: { distance, isTricky, seed: shown.seed++ } });
  };
  button("find").onclick = browse;
  button("hardest").onclick = () => search("hardest");
  button("invent").onclick = () => {
    const moves = find("#invent-moves", HTMLInputElement);
    const distance = moves.value ? wholeNumber(moves) : null;
    search({ invention: { distance, seed: Math.floor(Math.random() * 2 ** 32) } });
  };
  button("give-up").onclick = () => endSearch("");

  facts.listeners.push(() => {
    const [{ board }, census] = [workspace.overview, facts.answer("census")];
    if (!workspace.isMidEdit) part("distances").hidden = board?.isTour !== false;
    if (board?.key !== shown.key) {
      endSearch("");
      part("positions").replaceChildren();
    }
    const isCounting = !census && board?.questions.some(([fact]) => fact === "census");
    part("chart").dataset.note = isCounting
      ? "Counting…"
      : (census?.text ?? "Nothing to count yet.");
    if (census !== shown.census)
      drawChart(census?.layers ?? [], (distance) => {
        field.value = String(distance);
        browse();
      });
    Object.assign(shown, { key: board?.key, census });
  });
}

/**
 * @param {Answer["layers"]} layers
 * @param {(distance: number) => void} choose
 */
function drawChart(layers, choose) {
  const most = Math.max(...layers.map(([count]) => count));
  const bars = layers.map(([count, tricky], distance) => {
    const [bar, height] = [html("button", ""), (100 * count) / most];
    bar.title = `${distance} moves: ${count.toLocaleString("en")} positions, ${Math.round(100 * tricky)}% tricky`;
    bar.style.cssText = `--height: ${height}%; --tricky: ${height * tricky}%`;
    // The field beneath the chart does the same, and is one stop for the keyboard instead of many.
    bar.tabIndex = -1;
    bar.onclick = () => choose(distance);
    return bar;
  });
  part("chart").replaceChildren(...bars.slice(1));
  const ends = bars.length > 1 ? ["1", `${bars.length - 1} moves`] : ["", ""];
  part("chart-axis").replaceChildren(...ends.map((text) => html("span", text)));
}

/**
 * @param {Workspace} workspace
 * @param {Publisher} publisher
 * @param {string} position
 * @param {Difficulty | null} difficulty
 */
function positionItem(workspace, publisher, position, difficulty) {
  const [item, picture, row] = [html("li", ""), html("img", ""), html("div", "", "row")];
  showPicture(picture, workspace.picture({ position }));
  picture.alt = position;
  const [play, keep] = [html("button", "Play", "play"), html("button", "Keep", "keep")];
  play.onclick = () => publisher.tryPosition(position);
  keep.onclick = () => workspace.edit({ addLevel: ["position", position] });
  const take = html("button", "Use as the start", "take");
  take.dataset.with = "blocks";
  take.onclick = () => workspace.edit({ start: position });
  row.append(play, keep, take);
  const measures =
    difficulty &&
    `Extra moves: ${difficulty.detour}\nBest solutions: ${difficulty.shortest ?? "many"}\nFalse starts: ${difficulty.decoys}`;
  item.append(picture, html("p", measures ?? ""), row);
  return item;
}

/**
 * Shows one of the engine's pictures in `image`, or none.
 * @param {HTMLImageElement} image
 * @param {string | null} picture
 */
export function showPicture(image, picture) {
  if (shownPictures.get(image) === picture) return;
  shownPictures.set(image, picture);
  image.hidden = picture === null;
  if (picture) image.src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
}

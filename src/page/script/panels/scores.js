// The counters above the board.

/** @import { GameFrame, Minimum } from "../protocol.js" */
import { part, say } from "../dom.js";
import { clock, LABELS } from "../words.js";

/** @param {GameFrame} frame */
export function showScores({ level, campaignLength, played, cells, minimum, time, isHinted }) {
  say("round-title", level === null ? LABELS.game : LABELS.level);
  say("round", level === null ? LABELS.free : [level, campaignLength].filter(Boolean).join("/"));
  say(
    "moves-title",
    { slides: LABELS.moves, path: LABELS.visited, numbers: LABELS.filled }[played.kind],
  );
  say(
    "moves",
    played.kind === "slides"
      ? played.value.slides.length
      : `${played.value.length}/${cells.length}`,
  );
  say("minimum", figureFor(minimum));
  part("minimum").ariaBusy = String(minimum?.kind === "bounded" && minimum.value.isSearching);
  say("time", clock(time.secs));
  part("hinted").hidden = !isHinted;
}

/** @param {Minimum | null} minimum */
function figureFor(minimum) {
  if (minimum === null) return "–";
  if (minimum.kind === "unsolvable") return "∞";
  if (minimum.kind === "exactly") return minimum.value;
  const { least, most } = minimum.value;
  return most === null ? `${least}+` : `${least}–${most}`;
}

// The counters above the board.

/** @import { Captions, GameFrame, Minimum } from "../protocol.js" */
import { word } from "../data.js";
import { part, say } from "../dom.js";

/**
 * @param {GameFrame} frame
 * @param {Captions} captions
 */
export function showScores(
  { level, campaignLength, played, moves, cells, minimum, par, isHinted },
  { clock, daily },
) {
  // A daily page has the streak in this place.
  if (!daily) {
    say("round-title", word(level === null ? "game" : "level"));
    say("round", level === null ? word("free") : [level, campaignLength].filter(Boolean).join("/"));
  }
  const counted = { slides: "moves", path: "visited", line: "visited", numbers: "filled" };
  say("moves-title", word(counted[played.kind]));
  say("moves", played.kind === "slides" ? moves : `${moves}/${cells.length}`);
  // A level that does not tell the fewest moves left tells its par.
  const showsPar = minimum === null && par !== null;
  say("minimum-title", word(showsPar ? "par_title" : "minimum"));
  say("minimum", showsPar ? par : figureFor(minimum));
  part("minimum").ariaBusy = String(minimum?.kind === "bounded" && minimum.value.isSearching);
  say("time", clock);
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

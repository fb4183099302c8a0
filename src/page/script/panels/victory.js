// Celebrations: confetti for a victory, and an award for a medal or the end of the campaign.

/** @import { Tune } from "../sound.js" */
/** @import { Captions, Victory } from "../protocol.js" */
import { word } from "../data.js";
import { dialog, html, part, say, wantsStillness } from "../dom.js";

const CONFETTI = { victory: 40, medal: 90, ending: 200 };

/**
 * Celebrates as much as a victory deserves, and returns the tune that goes with that.
 * @param {Victory} victory
 * @param {Captions} captions
 * @param {string[]} colours
 * @returns {Tune}
 */
export function celebrate({ level }, { award, onward }, colours) {
  if (level && !level.isPassed) return "move";
  const medal = level?.medal?.isEarned ? level.medal : null;
  const occasion = level?.endsCampaign ? "ending" : medal ? "medal" : "victory";
  if (award) {
    say("award-title", award.headline);
    say("award-text", award.remark);
    part("credits").hidden = occasion !== "ending";
    say("award-medal", medal ? "★" : "✓");
    part("award-medal").dataset.medal = medal?.name ?? "";
    say("award-onward", word(onward ?? "continue"));
    dialog("award").showModal();
  }
  // Only what is inside an open dialog is drawn over it.
  const sky = dialog("award").open ? dialog("award") : document.body;
  if (!wantsStillness()) sky.append(confetti(CONFETTI[occasion], colours));
  return occasion;
}

/**
 * Scraps that burst from the middle of the window and fall. They remove themselves.
 * @param {number} count
 * @param {string[]} colours
 */
function confetti(count, colours) {
  const shower = html("div", "", "confetti");
  const flights = Array.from({ length: count }, (_, index) => {
    const scrap = shower.appendChild(html("span", ""));
    scrap.style.background = colours[Math.floor((index / count) * colours.length)];
    const [x, y, turns] = [Math.random() * 100 - 50, Math.random() * -50, Math.random() * 4 - 2];
    const frames = [
      { transform: "none", easing: "ease-out" },
      {
        transform: `translate(${x * 0.8}vw, ${y}vh) rotate(${turns / 2}turn)`,
        offset: 0.25,
        easing: "ease-in",
      },
      { transform: `translate(${x}vw, 60vh) rotate(${turns * 2}turn)` },
    ];
    return scrap.animate(frames, { duration: 1500 + Math.random() * 15 * count, fill: "forwards" })
      .finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
  return shower;
}

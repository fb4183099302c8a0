// A double tap on a button that changes the screen does no more than one tap. Otherwise its second tap
// would press whatever has taken the button's place.

/** A tap is the second of a pair if it begins this soon after the first has ended, and this near to it. */
const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 40;

/**
 * What a tap at a point would press. The buttons under the board change their names and stay the same
 * elements, so the name counts too.
 * @param {MouseEvent} point
 */
function controlAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY)?.closest("button, dialog, #stage");
  return { element, name: element?.getAttribute("name") };
}

/** Quick taps on one thing that stays, such as Undo or the board, all count. */
export function ignoreSecondTaps() {
  /** @type {{down: PointerEvent, control: ReturnType<typeof controlAt>, ended: number} | null} */
  let first = null;
  let isIgnoring = false;

  /** @param {PointerEvent} down */
  const isStraySecond = (down) => {
    if (!first) return false;
    const distance = Math.hypot(
      down.clientX - first.down.clientX,
      down.clientY - first.down.clientY,
    );
    if (distance > DOUBLE_TAP_PIXELS || down.timeStamp - first.ended > DOUBLE_TAP_MILLISECONDS)
      return false;
    const { element, name } = controlAt(first.down);
    return element !== first.control.element || name !== first.control.name;
  };
  /** @param {PointerEvent} down */
  const begin = (down) => {
    isIgnoring = isStraySecond(down);
    if (isIgnoring) down.stopPropagation();
    else first = { down, control: controlAt(down), ended: down.timeStamp };
  };
  /** @param {PointerEvent} up */
  const end = (up) => {
    if (first && !isIgnoring) first.ended = up.timeStamp;
  };
  /** @param {MouseEvent} event */
  const swallow = (event) => {
    // A click that a key makes has no detail.
    if (!isIgnoring || event.detail === 0) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", begin, { capture: true });
  addEventListener("pointerup", end, { capture: true });
  addEventListener("mousedown", swallow, { capture: true });
  addEventListener("click", swallow, { capture: true });
}

// The second half of a double click must not land on whatever the first half put there.

const DOUBLE_CLICK_MS = 500;
const SAME_PLACE_PX = 24;

/**
 * Drops a click that comes straight after another in the same place, unless both are on the same
 * move, which `data-repeats` names.
 */
export function guardAgainstDoubleClicks() {
  let last = {
    time: -Infinity,
    x: 0,
    y: 0,
    repeats: /** @type {string | undefined} */ (undefined),
  };
  /** @param {MouseEvent} event */
  const guard = (event) => {
    const target = event.target instanceof Element ? event.target : null;
    const clicked = /** @type {HTMLElement | null} */ (target?.closest("button, [data-repeats]"));
    // Enter in a text box clicks its form's button, and is no double click.
    if (event.detail === 0 && (!clicked || clicked !== document.activeElement)) return;
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const repeats = clicked?.dataset.repeats;
    const isNear = Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX;
    const isSecond = isNear && time - last.time < DOUBLE_CLICK_MS;
    if (isSecond && (!repeats || repeats !== last.repeats)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (clicked) {
      last = { time, x, y, repeats };
    }
  };
  addEventListener("click", guard, true);
}

// The second click of a double one, which was meant for what the first has taken away.

import { distance } from "../../report/viewer/camera.js";

const DOUBLE_MILLISECONDS = 400;
const DOUBLE_PIXELS = 40;

/** @type {MouseEvent | null} */
let click = null;
/** @type {MouseEvent | null} */
let spent = null;

/** The click that is being handled changes the game, so its repeat will count for nothing. */
export function spendClick() {
  if (click?.eventPhase) spent = click;
}

window.addEventListener("click", (event) => {
  // A click that is made by a key has no count.
  if (event.detail === 0) return;
  // The system may allow a double click more time than we do.
  const isSoon = spent && (event.timeStamp - spent.timeStamp < DOUBLE_MILLISECONDS || (event.detail > 1 && click === spent));
  click = event;
  if (spent && isSoon && distance(event, spent) < DOUBLE_PIXELS) {
    event.stopPropagation();
    event.preventDefault();
  }
  // Enter should play the move, and not press this again.
  if (event.target instanceof Element) event.target.closest("button")?.blur();
}, { capture: true });

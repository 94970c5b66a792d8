// The second click of a double one, which was meant for what the first has taken away.

import { distance } from "../../viewer/camera.js";

/** A click counts again after so long on a button that has stayed, such as Undo. */
const DOUBLE_MILLISECONDS = 400;
/** Anything else is the answer to a new question, which nobody reads and answers in less than this. */
const READING_MILLISECONDS = 900;
const DOUBLE_PIXELS = 40;

/** @type {MouseEvent | null} */
let click = null;
/** @type {MouseEvent | null} */
let spent = null;

/** The click that is being handled changes the game, so its repeat will count for nothing. */
export function spendClick() {
  if (click?.eventPhase) spent = click;
}

/** @param {() => void} onSlip Called for a slow repeat, whose user may wonder why nothing happens. */
export function guardClicks(onSlip) {
  window.addEventListener("click", (event) => {
    // A click that is made by a key has no count.
    if (event.detail === 0) return;
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const delay = spent && distance(event, spent) < DOUBLE_PIXELS ? event.timeStamp - spent.timeStamp : Infinity;
    // The system may allow a double click more time than we do.
    const isDouble = delay < DOUBLE_MILLISECONDS || (delay < Infinity && event.detail > 1 && click === spent);
    const isHasty = delay < READING_MILLISECONDS && !button?.closest("header");
    click = event;
    // Enter should play the move, and not press this again.
    button?.blur();
    if (!isDouble && !isHasty) return;
    event.stopPropagation();
    event.preventDefault();
    if (!isDouble) onSlip();
  }, { capture: true });
  // A mouse that has been elsewhere has come back on purpose.
  window.addEventListener("pointermove", (event) => {
    if (spent && event.pointerType === "mouse" && distance(event, spent) > DOUBLE_PIXELS) spent = null;
  });
}

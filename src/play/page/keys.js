// The keyboard, and the second click of a double one.

import { TILE, distance } from "../../report/viewer/camera.js";
import { find } from "./dom.js";
import { camera } from "./view.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Commands } from "./panel.js" */

/** @type {Record<string, { x: number, y: number } | undefined>} */
const WAYS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** The keys that press a button, by its id. @type {Record<string, string | undefined>} */
const BUTTONS = { h: "hint", u: "undo", f: "fit", "+": "in", "=": "in", "-": "out" };
const DOUBLE_MILLISECONDS = 400;
const DOUBLE_PIXELS = 40;

/** Does what a key stands for, and says whether it stands for anything. @param {KeyboardEvent} event @param {Chooser} chooser @param {Commands} commands */
export function press(event, chooser, { adjust, play }) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const [way, button] = [WAYS[key], BUTTONS[key]];
  const isTyping = event.target instanceof HTMLInputElement;
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z" || (isTyping && find("search").value !== "")) return false;
    find("undo").click();
  } else if (event.altKey || isTyping) return false;
  else if (way && event.shiftKey) camera.pan(way.x * TILE, way.y * TILE);
  else if (way) {
    adjust((it) => it.step(way, camera.shot));
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  } else if (button) find(button).click();
  else if (key === "r") adjust((it) => it.turn());
  else if (key === "t") adjust((it) => it.takeNext());
  else if (key === "Escape") adjust((it) => it.putDown());
  else if (event.repeat) return key === "Enter";
  else if (key === "n") chooser.game.choices.filter((choice) => choice.kind === "decline").forEach(play);
  else if (key !== "Enter" || event.target !== document.body) return false;
  else if (chooser.pointed) play(chooser.pointed);
  else /** @type {HTMLElement | null} */ (document.querySelector("#buttons .primary"))?.click();
  return true;
}

/** @type {MouseEvent | null} */
let click = null;
/** @type {MouseEvent | null} */
let spent = null;

/** The click that is being handled has changed the game. Another in its place, at once, was meant for what is gone. */
export function spendClick() {
  if (click?.eventPhase) spent = click;
}

window.addEventListener("click", (event) => {
  // A click that is made by a key has no count.
  if (event.detail === 0) return;
  click = event;
  if (spent && event.timeStamp - spent.timeStamp < DOUBLE_MILLISECONDS && distance(event, spent) < DOUBLE_PIXELS) {
    event.stopPropagation();
    event.preventDefault();
  }
  // Enter should play the move, and not press this again.
  if (event.target instanceof Element) event.target.closest("button")?.blur();
}, { capture: true });

// The keyboard.

import { TILE } from "../../viewer/camera.js";
import { find } from "./dom.js";
import { typeInSearch } from "./gallery.js";
import { camera } from "./view.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Commands } from "./prompt.js" */

/** @typedef {{ key: string, shift: boolean, control: boolean }} Stroke */

/** @type {Record<string, { x: number, y: number } | undefined>} */
const WAYS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };
/** The keys that press a button, by its id. @type {Record<string, string | undefined>} */
const BUTTONS = { h: "hint", q: "leave", f: "fit", "+": "in", "=": "in", "-": "out" };
/** Not in table mode, since a search may be typed a moment too early. @type {Record<string, string | undefined>} */
const OFF_TABLE = { u: "undo", y: "redo", c: "to-come" };
/** Only these go on while they are held, since they change nothing but the view. */
const REPEATING = [...Object.keys(WAYS), "+", "=", "-"];
/** These pass the screen on, so they count only once the question has been seen. */
const NEVER_AHEAD = ["s", "g"];

/** In table mode any other letter begins a search that is typed too early, which ends with so long a pause. */
const TABLE_LETTERS = "rtnhf";
const TYPING_MILLISECONDS = 1000;

let lastTyped = -Infinity;

/** Whether a key is part of a word, and so no command. @param {string} key */
function isTyping(key) {
  const isStray = /^\p{L}$/u.test(key) && !TABLE_LETTERS.includes(key);
  const goesOn = performance.now() - lastTyped < TYPING_MILLISECONDS && (key.length === 1 || key === "Enter");
  lastTyped = isStray || goesOn ? performance.now() : -Infinity;
  return isStray || goesOn;
}

/**
 * Takes a key from the browser, unless it is the browser's.
 * @param {KeyboardEvent} event
 * @param {boolean} isBusy Whether a request is out, so that the key is meant for the next question.
 * @returns {Stroke | null}
 */
export function strokeOf(event, isBusy) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = event.ctrlKey || event.metaKey;
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  if (event.repeat && key === "Enter") event.preventDefault();
  if (event.altKey || find("game").hidden || target.closest("dialog") || find("menu").matches(":popover-open")) return null;
  const isSearching = target === find("search") && !isBusy;
  if (control && (!["z", "y"].includes(key) || (isSearching && find("search").value !== ""))) return null;
  if (!control && isSearching && key !== "Enter") return null;
  if (["Enter", " "].includes(key) && target.matches("button, a") && !(isBusy && target.closest("#prompt"))) return null;
  if (WAYS[key] && target === find("story")) return null;
  if (key.length > 1 && !WAYS[key] && !["Enter", "Escape", "Backspace"].includes(key)) return null;
  event.preventDefault();
  if (event.repeat && (isBusy || !REPEATING.includes(key))) return null;
  if (isBusy && NEVER_AHEAD.includes(key) && !find("game").matches(".table")) return null;
  return { key, shift: event.shiftKey, control };
}

/** @param {string} selector */
function click(selector) {
  const button = document.querySelector(selector);
  if (button instanceof HTMLElement && !button.hidden) button.click();
}

/** Does what a key stands for. @param {Stroke} stroke @param {Chooser} chooser @param {Commands} commands */
export function press({ key, shift, control }, chooser, { adjust, play, tell }) {
  const way = WAYS[key];
  const button = BUTTONS[key] ?? (chooser.game.isTable ? undefined : OFF_TABLE[key]);
  if (!find("unseen").hidden && !control && !shift && !["fit", "in", "out"].includes(button ?? "")) {
    if (key === "Escape" || key === "c") click("#close-unseen");
  } else if (control) click(key === "y" || shift ? "#redo" : "#undo");
  else if (way && shift) camera.pan(way.x * TILE, way.y * TILE);
  else if (chooser.game.status === "draw") {
    if (key === "Enter") click("#cards .pointed");
    else if (key.length === 1 || key === "Backspace") typeInSearch(key);
  } else if (chooser.game.isTable && isTyping(key)) tell("Answer this question first. The next tile comes after it.");
  else if (way) {
    find("question").focus({ preventScroll: true });
    adjust((chooser) => chooser.step(way, camera.shot));
  } else if (button) click(`#${button}`);
  else if (key === "r") adjust((chooser) => chooser.turn());
  else if (key === "t") adjust((chooser) => chooser.takeNext());
  else if (key === "Escape") adjust((chooser) => chooser.putDown());
  else if (key !== "Enter") click(`#prompt [aria-keyshortcuts="${CSS.escape(key.toUpperCase())}"]`);
  else if (chooser.pointed) play(chooser.pointed);
}

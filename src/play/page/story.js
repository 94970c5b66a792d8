// The turns so far, and among them the news: what has happened since the user last played.

import { element, find, picture, say, swatch } from "./dom.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Commands } from "./prompt.js" */
/** @import { Game, Note, Turn } from "./types.js" */

/** The aim of the game is shown unasked until so many tiles are laid. */
const FIRST_TILES = 2;

/** The note that each button stands for. @type {WeakMap<Element, Note>} */
const notes = new WeakMap();

/** The turns from the last in which the reader laid a tile. @param {Game} game */
export function news({ turns, seats, toMove, stop, ending }) {
  if (ending) return turns.slice(-1);
  const reader = stop?.next ?? (toMove !== null && seats[toMove].isPerson ? toMove : null);
  const isReaders = (/** @type {Turn} */ { seat }) => (reader === null ? seats[seat ?? 0].isPerson : seat === reader);
  const last = turns.findLastIndex((turn) => isReaders(turn) && turn.changed.length > 0);
  return turns.slice(last >= 0 ? last : -seats.length - 1);
}

/** Whether a turn says more than the question does. @param {Game} game @param {Turn} turn */
function isWorthTelling(game, turn) {
  const isOpen = turn === game.turns.at(-1) && turn.changed.length === 0 && turn.seat === game.toMove;
  return turn.notes.length > 0 || (turn.sentence !== "" && !(isOpen && turn.tiles.length < 2));
}

/** @param {Game} game @param {Commands} commands */
export function drawStory(game, { adjust, send }) {
  const recent = news(game);
  /** @param {Note} note */
  const line = (note) => {
    if (note.marks.length === 0) return element("p", { className: "scoring" }, note.sentence);
    const onclick = () => adjust((chooser) => (chooser.note = chooser.note === note ? null : note));
    const button = element("button", { className: "scoring", onclick }, note.sentence);
    notes.set(button, note);
    return button;
  };
  /** @param {Turn} turn @param {number} number */
  const entry = (turn, number) => {
    const tiles = turn.tiles.map((tile) => picture(game.pictures[tile], "laid"));
    const opening = turn.seat === null ? [] : [element("small", {}, `${number + 1} `), swatch(game.seats[turn.seat].colour)];
    const correct = game.mayCorrect && turn.seat !== null && element("button", {
      className: "correct", ariaLabel: `Correct turn ${number + 1}`, onclick: () => send("correct", { turn: number + 1 }),
    }, "Correct");
    const item = element("li", {}, correct, element("p", {}, ...tiles, ...opening, turn.sentence), ...turn.notes.map(line));
    item.classList.toggle("news", recent.includes(turn));
    item.classList.toggle("eventful", turn.notes.length + turn.traces.length > 0);
    return item;
  };
  const ending = game.ending ? [entry({ ...game.ending, sentence: "Final scoring. Pick a line to see it on the board." }, 0)] : [];
  ending.forEach((item) => item.classList.add("news", "eventful"));
  const told = game.turns.flatMap((turn, number) => (isWorthTelling(game, turn) ? [entry(turn, number)] : []));
  find("log").replaceChildren(...ending, ...told.reverse());
  find("story").scrollTop = 0;
  const laid = game.turns.filter((turn) => turn.changed.length > 0);
  say("aim", laid.length < FIRST_TILES ? game.aim : null);
  const latest = laid.at(-1);
  say("latest", [latest, ...(latest?.notes ?? [])].map((part) => part?.sentence).join(" "));
}

/** @param {Chooser} chooser */
export function showPickedNote({ note }) {
  for (const button of find("log").querySelectorAll("button.scoring")) button.ariaPressed = String(notes.get(button) === note);
}

/** On a small screen, all the turns take the place of the board. @param {boolean} isWanted */
export function showAllTurns(isWanted) {
  find("game").classList.toggle("all-turns", isWanted);
  find("all-turns").ariaPressed = String(isWanted);
}

// Table mode: finding the tile or token that was drawn.

import { element, find, isTouch, picture } from "./dom.js";

/** @import { Card, Choice, Game } from "./types.js" */

/** Fewer cards than this are found faster by eye. */
const FEWEST_FILTERED = 10;
/** In a search of several words. The last is that of "T junction". */
const FILLERS = ["a", "and", "with", "t"];
const NUMBERS = ["no", "one", "two", "three", "four"];

/** The words of a search. Sides that are typed apart, as in "c r f r", are one word, and so is "two roads". @param {string} typed */
function termsOf(typed) {
  const counted = typed.toLowerCase().replace(/\b(no|one|two|three|four|\d) +(road|cit)\w*/g,
    (_, count, noun) => `${NUMBERS.includes(count) ? NUMBERS.indexOf(count) : count}-${noun}`);
  const terms = counted.split(/[\s,]+/).filter(Boolean);
  if (terms.length < 2) return terms;
  return terms.every((term) => term.length === 1) ? [terms.join("")] : terms.filter((term) => !FILLERS.includes(term));
}

/** @param {Card} card @param {string} typed One letter means the tile with that letter. */
function matches(card, typed) {
  const finds = (/** @type {string} */ term, /** @type {string} */ word) =>
    term.length === 1 ? word === term : word.startsWith(term) || term === `${word}s`;
  return termsOf(typed).every((term) => card.words.some((word) => finds(term, word)));
}

/** Types a key into the search, wherever the focus was when it was pressed. @param {string} key */
export function typeInSearch(key) {
  const search = find("search");
  search.focus({ preventScroll: true });
  search.value = key === "Backspace" ? search.value.slice(0, -1) : search.value + key;
  search.dispatchEvent(new Event("input"));
}

/** @param {Game} game @param {(choice: Choice) => void} play */
export function drawGallery(game, play) {
  const cards = game.choices.filter((choice) => choice.kind === "card");
  const search = find("search");
  const facets = cards.flatMap((card) => card.facets);
  find("gallery").hidden = cards.length === 0;
  find("not-here").hidden = facets.length === 0 || !game.mayCorrect;
  find("filters").hidden = cards.length < FEWEST_FILTERED;
  search.value = "";
  search.placeholder = facets.length > 0 ? "Type its sides (crfr), what it shows, or its letter" : "Type what it shows";
  /** The value that is picked in each filter. @type {Map<string, string>} */
  const picked = new Map();
  const has = (/** @type {Card} */ card, /** @type {string[]} */ [name, value]) =>
    card.facets.some((facet) => facet[0] === name && facet[1] === value);
  const shown = (filters = picked) => cards.filter((card) => matches(card, search.value) && [...filters].every((facet) => has(card, facet)));

  const rows = [...new Set(facets.map(([name]) => name))].map((name) => {
    const values = [...new Set(facets.filter((facet) => facet[0] === name).map(([, value]) => value))].sort();
    const chips = values.map((value) => element("button", {
      value,
      ariaLabel: `${name}: ${value}`,
      onclick: () => {
        if (picked.get(name) === value) picked.delete(name);
        else picked.set(name, value);
        update();
      },
    }, value));
    return { name, chips };
  });
  find("filters").replaceChildren(...rows.map(({ name, chips }) => element("div", {}, element("span", {}, name), ...chips)));

  const buttons = new Map(cards.map((card) => [card, element("button",
    { title: card.label, ariaLabel: card.label, onclick: () => play(card) },
    picture(game.pictures[card.picture]), element("small", { className: "copies" }, `×${card.copies}`))]));
  const nothing = element("p", {}, game.remark);
  find("cards").replaceChildren(...buttons.values(), nothing);

  function update() {
    const found = shown();
    for (const [card, button] of buttons) button.hidden = !found.includes(card);
    const commonest = found.toSorted((a, b) => b.copies - a.copies)[0];
    const best = found.find((card) => card.label === search.value.trim().toLowerCase()) ?? commonest;
    for (const [card, button] of buttons) button.classList.toggle("pointed", search.value !== "" && card === best);
    nothing.hidden = found.length > 0;
    for (const { name, chips } of rows) {
      for (const chip of chips) {
        chip.ariaPressed = String(picked.get(name) === chip.value);
        chip.disabled = picked.get(name) !== chip.value && shown(new Map(picked).set(name, chip.value)).length === 0;
      }
    }
  }
  update();
  search.oninput = update;
  if (cards.length > 0 && !isTouch()) search.focus({ preventScroll: true });
}

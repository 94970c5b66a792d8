// Table mode: finding the tile or token that was drawn.

import { element, find, isTouch, picture } from "./dom.js";

/** @import { Card, Choice, Game } from "./types.js" */

/** Fewer cards than this are found faster by eye. */
const FEWEST_FILTERED = 10;

/** @param {Card} card @param {string} typed One letter means the tile with that letter. */
function matches(card, typed) {
  const terms = typed.toLowerCase().split(/\s+/).filter(Boolean);
  return terms.every((term) => card.words.some((word) => (term.length === 1 ? word === term : word.startsWith(term))));
}

/** @param {Game} game @param {(choice: Choice) => void} play */
export function drawGallery(game, play) {
  const cards = game.choices.filter((choice) => choice.kind === "card");
  const search = find("search");
  find("gallery").hidden = cards.length === 0;
  search.value = "";
  search.hidden = find("filters").hidden = cards.length < FEWEST_FILTERED;
  /** The value that is picked in each filter. @type {Map<string, string>} */
  const picked = new Map();
  const has = (/** @type {Card} */ card, /** @type {string[]} */ [name, value]) =>
    card.facets.some((facet) => facet[0] === name && facet[1] === value);
  const shown = (filters = picked) => cards.filter((card) => matches(card, search.value) && [...filters].every((facet) => has(card, facet)));

  const facets = cards.flatMap((card) => card.facets);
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
  const nothing = element("p", {}, "No unseen tile matches. Try fewer words or filters. If yours is still missing, an earlier entry may be wrong.");
  find("cards").replaceChildren(...buttons.values(), nothing);

  function update() {
    const found = shown();
    for (const [card, button] of buttons) button.hidden = !found.includes(card);
    for (const [card, button] of buttons) button.classList.toggle("pointed", search.value !== "" && card === found[0]);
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
  search.onkeydown = (event) => {
    const [first] = shown();
    if (event.key === "Enter" && !event.repeat && search.value !== "" && first) play(first);
  };
  if (cards.length > 0 && !isTouch()) search.focus({ preventScroll: true });
}

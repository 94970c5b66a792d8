// The setup screen.

import { element, find, prose, say, swatch, worded } from "./dom.js";

/** @import { Form, GameOnOffer, Offer } from "./types.js" */

const PERSON = "person";

/** The name, which may be empty, if a person has the seat. @param {string} seat */
const personNamed = (seat) => seat.match(/^\s*person\s*(?::(.*))?$/is)?.slice(1).join("");

/** @param {Offer} offer @param {(form: Form) => void} start @param {(game: string, set: string) => void} edit */
export function drawSetup(offer, start, edit) {
  const form = structuredClone(offer.form);
  const game = () => offer.games.find(({ name }) => name === form.game) ?? offer.games[0];

  /** @param {GameOnOffer} chosen */
  function changeGame(chosen) {
    const { sets, rules } = chosen.name === offer.form.game ? offer.form : { sets: chosen.usualSets, rules: [] };
    const seats = form.seats.slice(0, chosen.seats.length);
    Object.assign(form, { game: chosen.name, sets, rules, seats, table: form.table && chosen.hasTable });
    draw();
  }

  function draw() {
    const { sets, mixesSets, hasTable } = game();
    find("setup-modes").hidden = !hasTable;
    find(form.table ? "setup-table" : "setup-dealt").checked = true;
    const boxes = sets.map(({ name, family }) => {
      const box = element("input", { type: mixesSets ? "checkbox" : "radio", name: "set", checked: form.sets.includes(name) });
      box.onchange = () => {
        const isKin = (/** @type {string} */ other) => sets.some((set) => set.name === other && set.family === family);
        const others = form.sets.filter((other) => mixesSets && !isKin(other));
        form.sets = box.checked ? [...others, name] : others;
        sets.forEach((set, place) => (boxes[place].checked = form.sets.includes(set.name)));
      };
      return box;
    });
    find("setup-sets").replaceChildren(...sets.map(({ name, about, isOwn }, place) => option(boxes[place], isOwn ? name : worded(name), about)));
    drawSeats(form, game());
    drawRules(form, game());
  }

  find("setup-games").replaceChildren(...offer.games.map((it) =>
    option(element("input", { type: "radio", name: "game", checked: it === game(), onchange: () => changeGame(it) }), it.title, "")));
  find("setup-dealt").onchange = () => (form.table = false);
  find("setup-table").onchange = () => {
    Object.assign(form, { table: true, seats: form.seats.map((seat) => (personNamed(seat) === undefined ? PERSON : seat)) });
    drawSeats(form, game());
  };
  find("setup-add").onclick = () => {
    form.seats.push(form.seats.findLast((seat) => personNamed(seat) === undefined) ?? PERSON);
    drawSeats(form, game());
  };
  find("setup-rotate").onclick = () => {
    form.seats.push(...form.seats.splice(0, 1));
    drawSeats(form, game());
  };
  find("open-editor").onclick = () => {
    const withTiles = game().sets.filter((set) => set.hasTiles);
    const picked = withTiles.findLast((set) => form.sets.includes(set.name)) ?? withTiles[0];
    // Whoever has begun to correct a set will want to go on with that.
    const own = picked.isOwn ? picked : withTiles.find((set) => set.isOwn && set.family === picked.family);
    edit(form.game, (own ?? picked).name);
  };
  find("setup-seed").value = form.seed;
  find("setup").onsubmit = (event) => {
    event.preventDefault();
    start({ ...form, seed: find("setup-seed").value });
  };
  say("setup-fault", null);
  draw();
}

/** @param {HTMLInputElement} box @param {string} name @param {string} about */
function option(box, name, about) {
  return element("label", {}, box, element("span", {}, element("b", {}, name), element("small", {}, ...prose(about))));
}

/** @param {Form} form @param {GameOnOffer} game */
function drawSeats(form, game) {
  find("setup-add").disabled = form.seats.length >= game.seats.length;
  find("setup-seats").replaceChildren(...form.seats.map((seat, number) => {
    const { name, colour } = game.seats[number];
    const choices = [{ name: PERSON, level: null }, ...game.bots].map(({ name, level }) =>
      element("option", { value: name }, level ? `${name} (${level})` : name));
    const who = element("select", { ariaLabel: `Who plays ${name}` }, ...choices);
    const called = element("input", { placeholder: "Name", maxLength: 40, ariaLabel: `The name of ${name}` });
    const about = element("small");
    [who.value, called.value] = [personNamed(seat) === undefined ? seat : PERSON, personNamed(seat) ?? ""];
    const update = () => {
      called.hidden = who.value !== PERSON;
      about.hidden = !called.hidden;
      about.replaceChildren(...prose(game.bots.find((bot) => bot.name === who.value)?.about ?? ""));
      form.seats[number] = !called.hidden && called.value.trim() ? `${PERSON}:${called.value}` : who.value;
    };
    who.onchange = called.oninput = update;
    update();
    const onclick = () => {
      form.seats.splice(number, 1);
      drawSeats(form, game);
    };
    const remove = element("button", { type: "button", ariaLabel: `Remove ${name}`, disabled: form.seats.length <= 2, onclick }, "×");
    return element("div", { className: "seat" }, element("b", {}, swatch(colour), name), who, called, about, remove);
  }));
}

/** Every rule of the game, and any other that the form changes, such as the copies of a tile. @param {Form} form @param {GameOnOffer} game */
function drawRules(form, game) {
  const changed = new Map(form.rules.map((rule) => [rule.slice(0, rule.indexOf("=")), rule.slice(rule.indexOf("=") + 1)]));
  const others = [...changed.keys()].filter((key) => !game.rules.some((rule) => rule.key === key));
  const update = () => {
    form.rules = [...changed].map(([key, value]) => `${key}=${value}`);
    say("setup-more", changed.size > 0 ? `Rules (${changed.size} changed) and seed` : "Rules and seed");
  };
  const rules = [...others.map((key) => ({ key, usual: "", about: "" })), ...game.rules];
  /** @param {GameOnOffer["rules"][number]} rule */
  const field = ({ key, usual, about }) => {
    const input = element("input", { name: key, placeholder: usual, value: changed.get(key) ?? "" });
    input.oninput = () => {
      if (input.value.trim()) changed.set(key, input.value);
      else changed.delete(key);
      update();
    };
    return element("label", { className: "rule" }, element("b", {}, worded(key)), input, element("small", {}, ...prose(about)));
  };
  const copies = rules.filter(({ key }) => key.startsWith("copies.") && !changed.has(key));
  const folded = element("details", { hidden: copies.length === 0 }, element("summary", {}, "Copies of each tile"), ...copies.map(field));
  find("setup-rules").replaceChildren(...rules.filter((rule) => !copies.includes(rule)).map(field), folded);
  update();
}

// The question, and the buttons that answer it.

import { drawHover } from "./board.js";
import { element, find, picture } from "./dom.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Choice, Hint, Item, Placing, Stop } from "./types.js" */

/**
 * @typedef {object} Commands
 * @property {(choice: Choice) => void} play
 * @property {(change: (chooser: Chooser) => void) => void} adjust Changes what is pointed at.
 * @property {(action: string, details?: object) => void} send
 * @property {() => void} review
 * @property {() => void} download
 * @property {(text: string) => void} tell Shows a few words for a while.
 */

/** There are only so many number keys. More spots are picked on the board alone. */
const MOST_NUMBERED = 9;

/**
 * @param {string} name Tells it from the prompt's other buttons, so that it keeps the focus when they are drawn again.
 * @param {string | undefined} key
 * @param {object} properties
 * @param {(Node | string | false)[]} children
 */
function button(name, key, properties, ...children) {
  const keycap = key !== undefined && element("kbd", { ariaHidden: "true" }, key);
  return element("button", { name, ariaKeyShortcuts: key ?? null, ...properties }, keycap, ...children);
}

/** Users' names are in these texts, so nothing in them is set as code. @param {string} id @param {string} text */
function write(id, text) {
  find(id).hidden = text === "";
  if (find(id).textContent !== text) find(id).textContent = text;
}

/** The question, and the line under it. @param {Chooser} chooser */
function heading({ game, taker }) {
  const { status, seats, toMove, question, remark } = game;
  if (game.ending) return [game.ending.sentence, ""];
  if (toMove === null) return [question, ""];
  if (game.stop && taker === null) return ["Does anyone play out of turn?", ""];
  if (taker !== null) return [`Hand the screen to ${seats[taker].name}.`, ""];
  const { name, player, isPerson } = seats[toMove];
  const who = isPerson || player === name ? name : `${name} (${player})`;
  if (status === "bot") return [game.isBetweenTurns ? `${who} may play out of turn…` : `${who} is thinking…`, ""];
  if (status === "stalled") return [`${who} has failed.`, "The terminal says why."];
  return [seats.filter((seat) => seat.isPerson).length > 1 ? `${who}: ${question}` : question, remark];
}

/** @param {Chooser} chooser @param {Commands} commands */
export function drawPrompt(chooser, commands) {
  const { game, pending } = chooser;
  const focused = document.activeElement?.closest("#prompt button")?.getAttribute("name");
  const [question, remark] = heading(chooser);
  write("question", question);
  write("remark", remark);
  write("pointed", pending?.label ?? advice(chooser));
  find("hint").disabled = game.status !== "move";
  find("hints").replaceChildren(...chooser.hints.map((hint, rank) => element("li", {}, hintButton(chooser, hint, rank, commands))));
  find("handover").hidden = !game.stop;
  find("handover").replaceChildren(...(game.stop ? handover(chooser, game.stop, commands) : []));
  drawItems(chooser, commands);
  drawAnswers(chooser, commands);
  const again = focused && find("prompt").querySelector(`button[name="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** What to do next, for someone who has not played here before. @param {Chooser} chooser */
function advice({ targets, item, game }) {
  if (game.status !== "move" || game.items.length === 0) return "";
  if (item === null) return targets.length > 0 ? "Pick a tile, or one of the marked cells." : "";
  if (targets.length === 0) return "That cannot be played now.";
  if (targets[0].kind === "tile") return "Pick one of the marked cells.";
  return targets.filter((spot) => !spot.refusal).length > MOST_NUMBERED ? "Pick one of the marked spots." : "";
}

/** @param {Chooser} chooser @param {Hint} hint @param {number} rank @param {Commands} commands */
function hintButton({ game }, { choice, words, behind, wins }, rank, { adjust }) {
  const first = game.choices[choice ?? -1];
  const onclick = () => first && adjust((chooser) => chooser.point(first));
  const tile = first?.kind === "tile" && picture(game.pictures[first.picture], "laid");
  return button(`hint-${rank}`, undefined, { onclick }, tile, `${words} `, element("small", {}, `${behind}, ${wins}`));
}

/**
 * The button that shows a hand stands where no button ever ends a turn, and has a key of its own. So
 * no press that is repeated can reach it.
 * @param {Chooser} chooser @param {Stop} stop @param {Commands} commands
 */
function handover({ game, taker, asker }, { next, others }, { adjust, send }) {
  const show = button("show", taker === null ? undefined : "S",
    { className: "primary show", disabled: taker === null, onclick: () => send("show", { seat: taker }) }, "Show my hand");
  const asking = others.map((seat, place) => {
    const onclick = () => adjust((chooser) => (chooser.asker = seat === asker ? null : seat));
    return button(`ask-${seat}`, String(place + 1), { ariaPressed: String(seat === asker), onclick }, game.seats[seat].name);
  });
  const goOn = next === null && button("go-on", "G", { className: "go-on", onclick: () => send("show") }, "Nobody, go on");
  const row = element("div", {}, element("small", {}, "To play out of turn first, ask for the screen:"), ...asking, goOn);
  return others.length > 0 ? [show, row] : [show];
}

/** @param {Chooser} chooser @param {Commands} commands */
function drawAnswers(chooser, commands) {
  const { choices } = chooser.game;
  const buttons = choices.filter((choice) => choice.kind === "button");
  const spots = chooser.targets.filter((target) => target.kind === "spot" && !target.refusal);
  const listed = spots.length <= MOST_NUMBERED ? spots : [];
  /** @type {Choice[]} */
  const numbered = [...buttons, ...listed].slice(0, MOST_NUMBERED);
  /** @param {Choice} choice */
  const answer = (choice) => {
    const key = choice.kind === "decline" ? "N" : numbered.includes(choice) ? String(numbered.indexOf(choice) + 1) : undefined;
    const className = `${choice.kind} ${choice === chooser.pointed ? "pointed" : ""}`;
    const detail = choice.detail !== "" && element("small", {}, choice.detail);
    return button(`choice-${choice.id}`, key, { className, onclick: () => commands.play(choice) }, choice.label, detail);
  };
  const spotButton = (/** @type {Placing} */ spot) => Object.assign(answer(spot), {
    onpointerenter: () => drawHover(chooser, spot),
    onpointerleave: () => drawHover(chooser, undefined),
  });
  find("spots").replaceChildren(...listed.map(spotButton));
  const declines = choices.filter((choice) => choice.kind === "decline");
  find("buttons").replaceChildren(...buttons.map(answer), ...declines.map(answer), ...ownButtons(chooser, commands));
  const leave = choices.find((choice) => choice.kind === "leave");
  find("leave").hidden = !leave;
  find("leave").classList.toggle("pointed", leave === chooser.pointed);
  find("leave").onclick = () => leave && commands.play(leave);
}

/** The buttons that are not a choice of the game's. @param {Chooser} chooser @param {Commands} commands */
function ownButtons({ game, pending, turnings }, commands) {
  const primary = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
    button("primary", undefined, { className: "primary", onclick }, label);
  if (game.status === "stalled") return [primary("Ask it again", () => commands.send("step"))];
  if (game.status === "over") {
    return [button("download", undefined, { onclick: commands.download }, "Download"), primary("Review the game", commands.review)];
  }
  if (pending?.kind !== "tile") return [];
  const onclick = () => commands.adjust((chooser) => chooser.turn());
  const label = `Turn (${turnings.indexOf(pending) + 1} of ${turnings.length})`;
  const turn = turnings.length > 1 ? [button("turn", "R", { onclick }, label)] : [];
  return [...turn, primary("Lay it here", () => commands.play(pending))];
}

/** @param {Chooser} chooser @param {Commands} commands */
function drawItems(chooser, commands) {
  const { game, pending } = chooser;
  const isSingle = game.items.length === 1;
  /** @param {Item} item */
  const face = ({ key, label, isTile, picture: number }) => button(`item-${key}`, undefined, {
    className: `${isTile ? "tile" : "figure"} ${chooser.isPlayable(key) || game.status !== "move" ? "" : "unfit"}`,
    title: label,
    ariaLabel: label,
    ariaPressed: String(key === chooser.item),
    disabled: game.status !== "move",
    onclick: () => commands.adjust((chooser) => (key === chooser.item && chooser.turnings.length > 1 ? chooser.turn() : chooser.take(key))),
  }, picture(game.pictures[pending?.kind === "tile" && isSingle ? pending.picture : number]), !isTile && label);
  const groups = [...new Set(game.items.map((item) => item.group))].map((group) => game.items.filter((item) => item.group === group));
  find("items").className = isSingle && game.items[0].isTile ? "single" : "";
  find("items").replaceChildren(...groups.map((faces) =>
    element("div", {}, ...faces.map(face), faces[0].copies > 1 && element("small", { className: "copies" }, `×${faces[0].copies}`))));
}

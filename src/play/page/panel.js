// All that is beside the board: the scores, the turns so far, and the question with its answers.

import { drawHover } from "./board.js";
import { element, find, picture, say, swatch } from "./dom.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Choice, Game, Item, Placing, Seat } from "./types.js" */

/**
 * @typedef {object} Commands
 * @property {(choice: Choice) => void} play
 * @property {(change: (chooser: Chooser) => void) => void} adjust Changes what is pointed at.
 * @property {(action: string) => void} send
 * @property {() => void} review
 */

/** More spots than this are picked on the board alone. */
const MOST_LISTED = 9;
/** How to play is shown unasked for so many turns. */
const FIRST_TURNS = 6;

/** @param {Game} game @param {Seat} seat */
function playerName(game, seat) {
  if (!seat.isPerson || seat.player !== "person") return seat.player;
  return game.seats.filter((other) => other.isPerson).length === 1 ? "you" : "";
}

/** @param {Game} game @param {Game | null} before */
export function drawPanel(game, before) {
  document.title = `${game.status === "move" ? "Your move · " : ""}${game.title} · Bellwether`;
  say("title", game.title);
  say("aim", game.aim);
  if (game.turns.length >= FIRST_TURNS && (before?.turns.length ?? 0) < FIRST_TURNS) find("aim").parentElement?.removeAttribute("open");
  say("progress", game.progress);
  find("review").hidden = !game.mayReview || game.status === "over";
  say("notice", game.notice);
  say("file", `Saved in ${game.file}`);
  find("details").innerHTML = game.detailsHtml;
  find("legend").innerHTML = game.legendHtml;
  find("caveats").replaceChildren(...game.caveats.map((caveat) => element("p", {}, caveat)));
  find("seats").replaceChildren(...game.seats.map((seat, number) => {
    const gain = (seat.score ?? NaN) - (before?.seats[number].score ?? NaN);
    const card = element("li", { className: game.toMove === number ? "to-move" : seat.hasWon ? "winner" : "" },
      element("span", { className: "who" }, element("b", {}, seat.name), " ", playerName(game, seat)),
      element("span", { className: "score" },
        gain > 0 && element("small", { ariaHidden: "true" }, `+${gain}`), element("b", {}, String(seat.score ?? "?"))),
      element("span", { className: "holdings", innerHTML: seat.holdingsHtml }));
    card.style.setProperty("--seat", seat.colour);
    return card;
  }));
  const told = game.turns.map((turn, number) => ({ ...turn, number })).filter((turn) => turn.sentence).reverse();
  find("log").replaceChildren(...told.map(({ seat, sentence, number }) =>
    element("li", { value: number + 1 }, swatch(game.seats[seat].colour), sentence)));
  // A turn that has only its tile so far says nothing that the question does not.
  find("latest").textContent = told.find((turn) => turn.changed.length > 0)?.sentence ?? "";
}

/** @param {Game} game */
function question(game) {
  const { status, seats, toMove } = game;
  if (toMove === null) return status === "over" ? "The game is over." : game.question;
  const { name, player } = seats[toMove];
  const who = player === "person" ? name : `${name} (${player})`;
  if (status === "bot") return `${who} is thinking…`;
  if (status === "stalled") return `${who} has failed. The terminal says why.`;
  if (status === "handover") return `Hand the screen to ${who}.`;
  return seats.filter((seat) => seat.isPerson).length > 1 ? `${who}: ${game.question}` : game.question;
}

/** @param {Chooser} chooser @param {Commands} commands */
export function drawPrompt(chooser, commands) {
  const { game, pending, hints } = chooser;
  say("question", question(game));
  find("prompt").style.setProperty("--seat", game.toMove === null ? "" : game.seats[game.toMove].colour);
  find("hint").disabled = game.status !== "move";
  find("undo").disabled = !game.canUndo;
  find("hints").replaceChildren(...hints.map(({ choice, words, behind }) => {
    const onclick = () => choice !== null && commands.adjust((it) => it.point(game.choices[choice]));
    const verdict = element("small", {}, behind);
    return element("li", {}, element("button", { onclick }, `${words} `, verdict));
  }));
  drawItems(chooser, commands);
  say("pointed", game.ending ?? pending?.label ?? advice(chooser));
  find("pointed").className = game.ending ? "ending" : "";

  /** @param {Choice} choice */
  const answer = (choice) => element("button", {
    className: `${choice.kind} ${choice === chooser.pointed ? "pointed" : ""}`,
    onclick: () => commands.play(choice),
    title: choice.kind === "decline" ? `${choice.label} (N)` : "",
  }, choice.label);
  const spots = chooser.targets.filter((target) => target.kind === "spot" && !target.refusal);
  const listed = (/** @type {Placing} */ spot) => Object.assign(answer(spot), {
    onpointerenter: () => drawHover(chooser, spot),
    onpointerleave: () => drawHover(chooser, undefined),
  });
  find("spots").replaceChildren(...(spots.length <= MOST_LISTED ? spots.map(listed) : []));
  const others = game.choices.filter((choice) => choice.kind === "button" || choice.kind === "decline");
  find("buttons").replaceChildren(...others.map(answer), ...ownButtons(chooser, commands));
}

/** What to do next, for someone who has not played here before. @param {Chooser} chooser */
function advice({ targets, item, game }) {
  if (game.status === "handover") return "Hands and colours are hidden until they are ready.";
  if (game.status !== "move" || item === null || targets[0]?.kind === "spot") return null;
  return targets.length > 0 ? "Pick one of the marked cells." : "That cannot be played now.";
}

/** The buttons that are not a choice of the game's. @param {Chooser} chooser @param {Commands} commands */
function ownButtons({ game, pending, turnings }, commands) {
  const primary = (/** @type {string} */ label, /** @type {() => void} */ onclick) => element("button", { className: "primary", onclick }, label);
  if (game.status === "handover") return [primary("Show my hand", () => commands.send("show"))];
  if (game.status === "stalled") return [primary("Ask it again", () => commands.send("step"))];
  if (game.status === "over") {
    const download = game.file.split(/[\\/]/).at(-1);
    return [element("a", { className: "button", href: "record", download }, "Download"), primary("Review the game", commands.review)];
  }
  if (pending?.kind !== "tile") return [];
  const label = `Turn (${turnings.indexOf(pending) + 1} of ${turnings.length})`;
  const turn = element("button", { disabled: turnings.length < 2, onclick: () => commands.adjust((it) => it.turn()) }, label);
  return [turn, primary("Lay it here", () => commands.play(pending))];
}

/** @param {Chooser} chooser @param {Commands} commands */
function drawItems(chooser, commands) {
  const { game, pending } = chooser;
  /** @param {Item} item */
  const button = ({ key, label, isTile, picture: number }) => element("button", {
    className: `${isTile ? "tile" : "figure"} ${chooser.isPlayable(key) || game.status !== "move" ? "" : "unfit"}`,
    title: label,
    ariaLabel: label,
    ariaPressed: String(key === chooser.item),
    disabled: game.status !== "move",
    onclick: () => commands.adjust((it) => (key === it.item && it.turnings.length > 1 ? it.turn() : it.take(key))),
  }, picture(game.pictures[pending?.kind === "tile" && pending.item === key && game.items.length === 1 ? pending.picture : number]), !isTile && label);
  const groups = [...new Set(game.items.map((item) => item.group))].map((group) => game.items.filter((item) => item.group === group));
  find("items").className = game.items.length === 1 ? "single" : "";
  find("items").replaceChildren(...groups.map((faces) =>
    element("div", {}, ...faces.map(button), faces[0].copies > 1 && element("small", { className: "copies" }, `×${faces[0].copies}`))));
}

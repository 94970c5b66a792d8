// The scores, and what the sheets say: how to play, and the points and pieces.

import { element, find, prose, say, shape } from "./dom.js";

/** @import { Game, Seat } from "./types.js" */

/** What stands after a seat's name. @param {Game} game @param {Seat} seat */
function playerName(game, seat) {
  if (seat.player !== "person") return seat.player === seat.name ? "" : seat.player;
  return game.seats.filter((other) => other.isPerson).length === 1 ? "you" : "";
}

/** @param {Game} game @param {(number | null)[]} earlier The scores as the user last played. */
export function drawSeats(game, earlier) {
  const awaited = game.stop ? game.stop.next : game.toMove;
  find("seats").dataset.count = String(game.seats.length);
  find("seats").replaceChildren(...game.seats.map((seat, number) => {
    const gain = (seat.score ?? NaN) - (earlier[number] ?? NaN);
    const card = element("li", { className: awaited === number ? "to-move" : seat.hasWon ? "winner" : "" },
      element("span", { className: "who" }, element("b", {}, seat.name), " ", playerName(game, seat)),
      element("span", { className: "score" },
        gain > 0 && element("small", { ariaHidden: "true" }, `+${gain}`), element("b", {}, String(seat.score ?? "?"))),
      element("span", { className: "holdings", innerHTML: seat.holdingsHtml }));
    card.style.setProperty("--seat", seat.colour);
    return card;
  }));
}

/** @param {Game} game */
export function drawPanel(game) {
  document.title = `${game.status === "move" ? "Your move · " : ""}${game.title} · Bellwether`;
  say("title", game.title);
  say("progress", game.progress);
  find("review").hidden = !game.mayReview || game.status === "over";
  find("undo").title = game.isTable ? "Undo (Ctrl+Z)" : "Undo (U)";
  find("file").textContent = `Saved in ${game.file}`;
  find("points").innerHTML = game.detailsHtml;
  drawHelp(game);
}

/** @param {Game} game */
function drawHelp({ lessons, houseRules, legendHtml, caveats }) {
  const paragraph = (/** @type {string} */ text) => element("p", {}, ...prose(text));
  find("lessons").replaceChildren(...lessons.flatMap(({ symbol, title, text }) => {
    const icon = shape("svg", { viewBox: "-20 -20 40 40", "aria-hidden": "true" });
    icon.append(shape("use", { href: `#${symbol}` }));
    return [element("dt", {}, icon, title), element("dd", {}, text)];
  }));
  const heading = houseRules.length > 0 ? [element("h3", {}, "House rules")] : [];
  find("house-rules").replaceChildren(...heading, ...houseRules.map(paragraph));
  find("legend").innerHTML = legendHtml;
  find("caveats").replaceChildren(...caveats.map(paragraph));
}

/** The last notice that the user has put away. */
let seenNotice = "";

/** A notice stays until it no longer holds, or the user has seen it. @param {string | null} notice */
export function drawNotice(notice) {
  seenNotice = notice === seenNotice ? seenNotice : "";
  find("notice").hidden = !notice || notice === seenNotice;
  if (find("notice-text").textContent !== notice) find("notice-text").textContent = notice;
  find("notice-seen").onclick = () => {
    seenNotice = notice ?? "";
    find("notice").hidden = true;
  };
}

// What the user is in the middle of, apart from the game: trying a mistake again, or correcting a turn.

import { element, find, picture } from "./dom.js";

/** @import { Commands } from "./prompt.js" */
/** @import { Game, Task } from "./types.js" */

/** @param {Game} game @param {Commands} commands */
export function drawTask({ task, status, pictures }, { adjust, send, review }) {
  find("task").hidden = !task;
  if (!task) return find("task").replaceChildren();
  const button = (/** @type {Task["buttons"][0]} */ { label, request }, /** @type {number} */ place) => element("button", {
    className: place === 0 && status === "tried" ? "primary" : "",
    onclick: () => (request.action === "review" ? review() : send(request.action, request)),
  }, label);
  const details = element("details", {}, element("summary", {}, "Show the better move"), task.spoiler?.sentence ?? "");
  details.ontoggle = () => adjust((chooser) => (chooser.note = details.open ? task.spoiler : null));
  find("task").replaceChildren(
    ...task.tiles.map((tile) => picture(pictures[tile], "laid")),
    element("h2", {}, task.title),
    ...task.lines.map((line) => element("p", {}, line)),
    element("div", {}, ...task.buttons.map(button)),
    task.spoiler ? details : "");
}

/** What a link in a review has asked for, if the page has come from one. */
export function takeOrder() {
  const [, kind, number] = location.hash.match(/^#(retry|turn|game|review)-?(\d*)$/) ?? [];
  if (kind) history.replaceState(null, "", location.pathname);
  if (!number) return kind === "review" ? { action: kind } : null;
  return kind === "retry" ? { action: "retry", event: Number(number) } : { action: "fork", turn: Number(number) };
}

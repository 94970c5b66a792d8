// The saved games and tile files, above the setup.

import { request } from "./api.js";
import { element, find } from "./dom.js";
import { download } from "./files.js";

/** @import { Offer, SavedGame } from "./types.js" */

/**
 * @typedef {object} Shelf
 * @property {(file: string) => void} resume
 * @property {(game: string, set: string) => void} edit
 * @property {(file: string) => void} remove
 */

/** In a browser, older games are folded away. */
const SHOWN = 3;

/** @param {SavedGame} game */
function headline({ title, turns, scores, isTable }) {
  if (title === "") return "A file of games";
  return `${title}${isTable ? " at a table" : ""}, ${scores ? scores.join(" to ") : `turn ${Math.max(turns, 1)}`}`;
}

/** @param {string[]} files */
async function downloadAll(files) {
  for (const file of files) download(file, await request(`stored/${file}`));
}

/** @param {Offer} offer @param {Shelf} shelf */
export function drawShelf({ saved, games, isInBrowser }, { resume, edit, remove }) {
  /** @param {string[]} files The first is its own. @param {() => void} onclick @param {string} title @param {string[]} lines */
  const row = (files, onclick, title, ...lines) => {
    const [file] = files;
    const tool = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
      isInBrowser && element("button", { type: "button", ariaLabel: `${label} ${file}`, onclick }, label);
    return element("div", { className: "saved" },
      element("button", { type: "button", onclick }, element("b", {}, title), ...lines.map((line) => element("small", {}, line))),
      tool("Download", () => downloadAll(files)),
      // The host refuses to delete what a game needs, and says so.
      tool("Delete", () => (saved.some((game) => game.tileFiles.includes(file)) || confirm(`Delete ${file} for good?`)) && remove(file)));
  };
  const rows = saved.map((game) => {
    const when = new Date(game.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return row([game.file, ...game.tileFiles], () => resume(game.file), headline(game), game.players.join(", "), `${game.file}, ${when}`);
  });
  const older = isInBrowser ? rows.splice(SHOWN) : [];
  const sets = games.flatMap((game) => game.sets.filter((set) => isInBrowser && set.isOwn)
    .map((set) => row([set.name], () => edit(game.name, set.name), set.name, set.about)));
  find("shelf").hidden = saved.length + sets.length === 0;
  find("shelf-title").textContent = isInBrowser ? "Kept in this browser" : "Go on with a saved game";
  find("shelf-games").replaceChildren(...rows);
  find("shelf-more").hidden = older.length + sets.length === 0;
  find("shelf-more-title").textContent = [older.length > 0 && "Older games", sets.length > 0 && "Your tile files"].filter(Boolean).join(" · ");
  find("shelf-older").replaceChildren(...older, ...sets);
}

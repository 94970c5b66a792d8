// The tile editor. The host says what each button does, so this knows no rule of tiles.

import { element, find, picture, say, shape, worded } from "./dom.js";
import { download } from "./files.js";

/** @import { Edit, Editor, FaceForm, Offer } from "./types.js" */
/** @typedef {(action: string, details?: object) => void} Send */

const SIDES = ["top", "right", "bottom", "left"];
/** The part of a picture that stands for each side. */
const WEDGES = ["M0 0H100L50 50Z", "M100 0V100L50 50Z", "M100 100H0L50 50Z", "M0 100V0L50 50Z"];

/** Whether the rarer options are shown. */
let showsAll = false;

/** @param {Editor} editor */
function status({ tiles, isMending, failure }) {
  const doubts = tiles.filter((tile) => !tile.isConfirmed).length;
  const total = tiles.reduce((sum, tile) => sum + tile.count, 0);
  if (failure) return failure;
  if (isMending) return "Pick the tile that is most like yours, and change it to match. Those in your game already are greyed.";
  if (doubts === 0) return `${total} ${total === 1 ? "tile" : "tiles"} in all. Pick one to change it.`;
  return `${doubts} of ${tiles.length} still to check against your box. Take a tile, pick the one most like it, and make them match.`;
}

/** @param {Editor} editor @param {Send} send */
function drawTiles({ tiles, tile: selected }, send) {
  find("editor-tiles").replaceChildren(...tiles.map(({ id, count, isConfirmed, isDrawn, pictures }, tile) => element("button", {
    name: `tile-${tile}`,
    className: isDrawn ? "drawn" : "",
    title: id,
    ariaLabel: isConfirmed ? id : `${id}, still to check`,
    ariaPressed: String(tile === selected),
    onclick: () => send("edit", { edit: "select", tile }),
  }, ...pictures.map((face) => picture(face)),
  count !== 1 && element("small", { className: "copies" }, `×${count}`),
  !isConfirmed && element("b", { className: "doubt", ariaHidden: "true" }, "?"))));
}

/** @param {FaceForm} form @param {number} face @param {string} drawing @param {Send} send */
function drawFace({ name, sides, rows }, face, drawing, send) {
  const press = (/** @type {Edit} */ { button }) => send("edit", { edit: "press", button });
  const tile = picture(drawing, "edited");
  const selects = sides.map((edits, side) => {
    const usual = edits.filter((edit) => !edit.isRare);
    const wedge = shape("path", { d: WEDGES[side], class: "wedge", "data-side": SIDES[side] });
    if (usual.length > 1) wedge.onclick = () => press(usual[(usual.findIndex((edit) => edit.isOn) + 1) % usual.length]);
    tile.append(wedge);
    const select = element("select", { name: `side-${face}-${side}`, className: SIDES[side], ariaLabel: `${name} ${SIDES[side]} side`.trim() },
      ...edits.map((edit) => element("option", { selected: edit.isOn }, edit.label)));
    select.onchange = () => press(edits[select.selectedIndex]);
    return select;
  });
  const turn = element("button", { name: `turn-${face}`, className: "turn", onclick: () => send("edit", { edit: "turn", face }) }, "↻ Turn");
  /** @param {string} row @param {Edit} edit */
  const chip = (row, edit) => element("button", { name: `${face} ${row} ${edit.label}`, ariaPressed: String(edit.isOn), onclick: () => press(edit) },
    edit.picture !== null && picture(edit.picture), edit.label);
  const shown = rows.map(({ label, edits }) => ({ label, edits: edits.filter((edit) => showsAll || !edit.isRare) }));
  const needed = shown.filter(({ edits }) => edits.length > (edits[0]?.picture && edits[0].isOn ? 1 : 0));
  return element("section", { className: "face" },
    element("div", { className: "sides" }, element("h3", {}, name), tile, ...selects, turn),
    element("div", { className: "rows" }, ...needed.map(({ label, edits }) =>
      element("div", { role: "group", ariaLabel: label }, element("small", {}, label), ...edits.map((edit) => chip(label, edit))))));
}

/** @param {Editor} editor @param {Offer} offer @param {Send} send */
function drawSets({ game, set, setsInPlay, name }, offer, send) {
  /** @param {string} game @param {string} set */
  const option = (game, set) => element("option", { value: JSON.stringify([game, set]) }, /\.toml$/i.test(set) ? set : worded(set) || "A new set");
  const groups = offer.games.map(({ name, title, sets, mixesSets }) => {
    const names = sets.filter((one) => one.hasTiles && (setsInPlay?.includes(one.name) ?? true)).map((one) => one.name);
    const all = new Set([...names, ...(name === game ? [set] : []), ...(mixesSets && !setsInPlay ? [""] : [])]);
    return element("optgroup", { label: title, hidden: all.size === 0 }, ...[...all].map((set) => option(name, set)));
  });
  const select = find("editor-set");
  select.replaceChildren(...groups);
  select.value = JSON.stringify([game, set]);
  select.title = name;
  select.onchange = () => {
    const [game, set] = JSON.parse(select.value);
    send(setsInPlay ? "mend" : "tiles", { game, set });
  };
}

/** @param {Editor} editor @param {Offer} offer @param {Send} send */
export function drawEditor(editor, offer, send) {
  const { id, count, isConfirmed, isDrawn, pictures } = editor.tiles[editor.tile];
  const focused = document.activeElement?.closest("#editor [name]")?.getAttribute("name");
  const order = (/** @type {string} */ edit, details = {}) => () => send("edit", { edit, ...details });
  document.title = "Tiles · Bellwether";
  find("symbols").innerHTML = editor.symbols;
  drawSets(editor, offer, send);
  drawTiles(editor, send);
  say("editor-status", status(editor));
  say("editor-fault", null);
  find("editor-status").classList.toggle("fault", editor.failure !== null);
  find("editor-faces").replaceChildren(...editor.faces.map((form, face) => drawFace(form, face, pictures[face], send)));
  find("editor-faces").inert = isDrawn;
  Object.assign(find("editor-id"), { value: id, disabled: isDrawn, onchange: () => order("rename", { id: find("editor-id").value })() });
  find("editor-count").textContent = `× ${count}`;
  Object.assign(find("editor-fewer"), { disabled: count === 0, onclick: order("count", { count: count - 1 }) });
  find("editor-more").onclick = order("count", { count: count + 1 });
  find("editor-copy").onclick = order("copy");
  Object.assign(find("editor-remove"), { disabled: isDrawn, onclick: order("remove") });
  Object.assign(find("editor-undo"), { disabled: !editor.canUndo, onclick: order("undo") });
  const hasDoubts = !editor.isMending && editor.tiles.some((tile) => !tile.isConfirmed);
  Object.assign(find("editor-confirm"), { hidden: !hasDoubts, textContent: isConfirmed ? "Next to check" : "It matches mine", onclick: order("confirm") });
  Object.assign(find("editor-use"), { textContent: editor.isMending ? "Go on with the game" : "Play with it", className: hasDoubts ? "" : "primary" });
  find("editor-use").onclick = () => send("use");
  find("editor-close").onclick = () => send("close");
  find("editor-download").onclick = () => download(editor.file, editor.text);
  find("editor-file").textContent = editor.isSaved ? `Saved in ${editor.set}` : "Your changes are saved as you go, in a file of their own.";
  find("editor-all").textContent = showsAll ? "Fewer options" : "More options";
  find("editor-all").onclick = () => {
    showsAll = !showsAll;
    drawEditor(editor, offer, send);
  };
  const again = focused && find("editor").querySelector(`[name="${CSS.escape(focused)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  const tiles = find("editor-tiles");
  const { offsetTop, offsetHeight } = /** @type {HTMLElement} */ (tiles.children[editor.tile]);
  tiles.scrollTop = Math.min(offsetTop - 8, Math.max(tiles.scrollTop, offsetTop + offsetHeight + 8 - tiles.clientHeight));
}

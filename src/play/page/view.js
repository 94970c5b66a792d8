// Where the camera looks, unless the user has chosen.

import { Camera, TILE } from "../../viewer/camera.js";
import { find, isTouch } from "./dom.js";

/** @import { Point } from "../../viewer/camera.js" */
/** @import { Chooser } from "./chooser.js" */
/** @import { Cell } from "./types.js" */

/** A small board is not blown up further than this. */
const MOST_SCALE = 1.25;
/** In pixels, between a tile and its buttons. */
const GAP = 6;

export const camera = new Camera(/** @type {SVGSVGElement} */ (document.querySelector("svg#board")), find("rulers"));

/** @param {Cell[]} cells @param {number} margin In tiles. */
function boxAround(cells, margin) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => -y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [right, bottom] = [Math.max(...xs) + 1 + margin, Math.max(...ys) + 1 + margin];
  return { x: left * TILE, y: top * TILE, width: (right - left) * TILE, height: (bottom - top) * TILE };
}

/** The cells that the user must see, and the least scale at which they can work there. @param {Chooser} chooser */
function focus({ pending, targets, game, note }) {
  if (note?.marks.length) return { cells: note.marks.map((mark) => mark.cell), scale: 0.6 };
  if (pending?.kind === "tile") return { cells: [pending.cell], scale: isTouch() ? 0.6 : 0 };
  const spots = targets.filter((target) => target.kind === "spot").map((spot) => spot.cell);
  const newest = game.turns.flatMap((turn) => turn.changed).slice(-1);
  if (spots.length > 0) return { cells: [...spots, ...newest], scale: isTouch() ? 1.2 : 0.7 };
  return { cells: newest, scale: 0 };
}

/** Shows the whole board with room to play, or closes in on what is too small to pick. @param {Chooser} chooser */
export function aim(chooser, glides = true, mayCloseIn = true) {
  const { cells, scale } = focus(chooser);
  if (camera.isManual) {
    const box = boxAround(cells, 0);
    if (cells.length > 0 && !camera.sees(box)) camera.moveTo(camera.framing(boxAround(cells, 0.5), camera.shot.scale), glides);
    return;
  }
  const { pieces, status } = chooser.game;
  const whole = camera.framing(boxAround(pieces.map((piece) => piece.cell), status === "over" ? 0.5 : 1.3), MOST_SCALE);
  const close = mayCloseIn && whole.scale < 0.85 * scale && camera.framing(boxAround(cells, 0.4), scale);
  camera.moveTo(close && close.scale > whole.scale ? close : whole, glides);
}

/** Keeps the buttons of the pending tile beside it, where they cover no legal cell. @param {Chooser} chooser */
export function placeButtons({ pending, turnings, targets }) {
  const buttons = find("beside");
  buttons.hidden = pending?.kind !== "tile";
  if (!pending || buttons.hidden) return;
  find("beside-turn").hidden = turnings.length < 2;
  const { offsetWidth: width, offsetHeight: height } = buttons;
  const { clientWidth, clientHeight } = find("stage");
  const side = TILE * camera.shot.scale;
  const cornerOf = (/** @type {Cell} */ cell) => camera.toScreen(boxAround([cell], 0));
  const covered = targets.map((target) => cornerOf(target.cell));
  const isFree = (/** @type {Point} */ { x, y }) =>
    x >= 0 && y >= 0 && x + width <= clientWidth && y + height <= clientHeight &&
    !covered.some((cell) => x < cell.x + side && cell.x < x + width && y < cell.y + side && cell.y < y + height);
  const { x, y } = cornerOf(pending.cell);
  const columns = [x + (side - width) / 2, x + side + GAP, x - width - GAP];
  const rows = [y + side + GAP, y - height - GAP, y + (side - height) / 2];
  const place = columns.flatMap((x) => rows.map((y) => ({ x, y }))).find(isFree);
  // The same buttons stand under the question.
  buttons.hidden = !place;
  if (place) Object.assign(buttons.style, { left: `${place.x}px`, top: `${place.y}px` });
}

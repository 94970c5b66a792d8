// Where the camera looks, unless the user has chosen.

import { Camera, TILE } from "../../report/viewer/camera.js";
import { find, isTouch } from "./dom.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Cell } from "./types.js" */

/** A small board is not blown up further than this. */
const MOST_SCALE = 1.25;

export const camera = new Camera(/** @type {SVGSVGElement} */ (document.querySelector("svg#board")), find("rulers"));

/** @param {Cell[]} cells @param {number} margin In tiles. */
function boxAround(cells, margin) {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => -y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [right, bottom] = [Math.max(...xs) + 1 + margin, Math.max(...ys) + 1 + margin];
  return { x: left * TILE, y: top * TILE, width: (right - left) * TILE, height: (bottom - top) * TILE };
}

/** The cells that the user must see, and the least scale at which they can work there. @param {Chooser} chooser */
function focus({ pending, targets, game }) {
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

/** Keeps the buttons of the pending tile beneath it, or above it at the foot of the board. @param {Chooser} chooser */
export function placeButtons({ pending, turnings }) {
  const [buttons, stage] = [find("beside"), find("stage")];
  buttons.hidden = pending?.kind !== "tile";
  if (!pending || buttons.hidden) return;
  find("beside-turn").hidden = turnings.length < 2;
  const { x, y } = boxAround([pending.cell], 0);
  const [top, foot] = [y, y + TILE].map((edge) => camera.toScreen({ x: x + TILE / 2, y: edge }));
  const { offsetWidth: width, offsetHeight: height } = buttons;
  const hasRoom = foot.y + 2 * height + 20 < stage.clientHeight;
  buttons.style.left = `${Math.max(4, Math.min(stage.clientWidth - width - 4, foot.x - width / 2))}px`;
  buttons.style.top = `${hasRoom ? foot.y + 6 : top.y - height - 6}px`;
}

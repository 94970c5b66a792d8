// The board: what lies on it, what has just happened, and where the user can play.

import { TILE } from "../../viewer/camera.js";
import { sameCell } from "./chooser.js";
import { find, shape } from "./dom.js";
import { news } from "./story.js";

/** @import { Chooser } from "./chooser.js" */
/** @import { Cell, Game, Mark, Placing } from "./types.js" */

/** Marks of a higher layer lie over the figures. */
const GROUND = 1;

/** The pieces that are drawn, by cell and picture. @type {Map<string, SVGElement>} */
let drawn = new Map();

/** @param {Cell} cell @param {string} className @param {SVGElement[]} children */
function inCell([x, y], className, ...children) {
  const group = shape("g", { transform: `translate(${x * TILE} ${-y * TILE})`, class: className });
  group.append(...children);
  return group;
}

/** @param {number} inset @param {Record<string, string>} more */
const square = (inset, more = {}) =>
  shape("rect", { x: inset, y: inset, width: TILE - 2 * inset, height: TILE - 2 * inset, rx: 5, ...more });

/** Shows something until its animation ends. @param {SVGElement} node */
function pass(node) {
  find("passing").append(node);
  setTimeout(() => node.remove(), 2400);
}

/**
 * @param {Game} game
 * @param {Game | null} before The same game as it was last shown, so that the changes can be.
 */
export function drawBoard(game, before) {
  if (game.symbols !== before?.symbols) find("symbols").innerHTML = game.symbols;
  const now = new Map();
  for (const { layer, cell, svg } of game.pieces) {
    const key = `${cell} ${svg}`;
    const node = drawn.get(key) ?? inCell(cell, layer === 0 ? "tile" : layer === GROUND ? "ground" : "figure", shape("g", { class: before ? "arrives" : "" }, svg));
    if (!node.parentNode && layer === GROUND) find("figures").prepend(node);
    if (!node.parentNode) find(layer === 0 ? "tiles" : "figures").append(node);
    now.set(key, node);
  }
  for (const [key, node] of drawn) {
    if (now.has(key)) continue;
    node.remove();
    node.firstElementChild?.setAttribute("class", "leaves");
    if (before && node.matches(".figure")) pass(node);
  }
  drawn = now;
}

/** Marks all that is in the news, or only the note that the user has picked. @param {Chooser} chooser */
export function drawMarks({ game, note }) {
  const turns = note || game.ending ? [] : news(game);
  const marks = note?.marks ?? turns.flatMap((turn) => [...turn.traces, ...turn.notes.flatMap((each) => each.marks)]);
  const drawing = (/** @type {Mark} */ { cell, picture }) => inCell(cell, "noted", shape("g", {}, game.pictures[picture]));
  const ring = (/** @type {Cell} */ cell, /** @type {number} */ seat) =>
    inCell(cell, "recent", square(2.5), square(2.5, { stroke: game.seats[seat].colour }));
  const laid = note || game.ending ? [] : game.turns.filter((turn) => turn.changed.length > 0).slice(-game.seats.length);
  const rings = laid.flatMap((turn) => turn.changed.map((cell) => ring(cell, turn.seat ?? 0)));
  find("marks").replaceChildren(...marks.filter((mark) => mark.layer <= GROUND).map(drawing), ...rings);
  find("labels").replaceChildren(...marks.filter((mark) => mark.layer > GROUND).map(drawing));
}

/** @param {Chooser} chooser @param {Placing} choice @param {string} className */
function ghost({ game }, choice, className) {
  const drawing = shape("g", {}, game.pictures[choice.picture]);
  if (choice.kind === "tile") return inCell(choice.cell, className, drawing, square(0, { class: "edge" }));
  const [cx, cy] = choice.spot;
  if (choice.refusal) return inCell(choice.cell, "refused", shape("path", { d: `M${cx - 5} ${cy - 5}l10 10m0 -10l-10 10` }));
  // Smaller than the figure will be, so that the spots of a crowded tile stay apart.
  drawing.setAttribute("transform", `translate(${cx} ${cy}) scale(0.62) translate(${-cx} ${-cy})`);
  return inCell(choice.cell, className, shape("circle", { cx, cy, r: 14, class: "edge" }), drawing);
}

/** @param {Chooser} chooser */
export function drawTargets(chooser) {
  const { pending } = chooser;
  const isHinted = pending && chooser.hints[0]?.choice === pending.id;
  const open = chooser.targets.filter((it) => it !== pending && !(it.kind === "tile" && pending && sameCell(it.cell, pending.cell)));
  const target = (/** @type {Placing} */ it) => (it.kind === "tile" ? inCell(it.cell, "cell", square(6)) : ghost(chooser, it, "spot"));
  const chosen = pending ? [ghost(chooser, pending, isHinted ? "pending hinted" : "pending")] : [];
  find("targets").replaceChildren(...open.map(target), ...chosen);
  drawHover(chooser, undefined);
}

/** @param {Chooser} chooser @param {Placing | undefined} target What the mouse is over. */
export function drawHover(chooser, target) {
  const { pending, item } = chooser;
  const isShown = target && !target.refusal && item !== null && !(pending?.kind === "tile" && sameCell(pending.cell, target.cell));
  find("hover").replaceChildren(...(isShown ? [ghost(chooser, target, target.kind)] : []));
  find("board").classList.toggle("over-target", Boolean(target));
}

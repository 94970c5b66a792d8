// What the user has in hand and is pointing at, before they play it.

import { TILE, distance } from "../../viewer/camera.js";

/** @import { Point } from "../../viewer/camera.js" */
/** @import { Cell, Choice, Game, Hint, Note, Placing } from "./types.js" */

/** @param {Cell} a @param {Cell} b */
export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/** Where a choice is on the board. @param {Placing} choice */
export const placeOf = ({ cell, spot }) => ({ x: cell[0] * TILE + spot[0], y: -cell[1] * TILE + spot[1] });

/** @param {Choice} choice @returns {choice is Placing} */
const isPlacing = (choice) => choice.kind === "tile" || choice.kind === "spot";

export class Chooser {
  /** The key of the item in hand. @type {string | null} */
  item = null;
  /** @type {Choice | null} */
  pointed = null;
  /** @type {Hint[]} */
  hints = [];
  /** The note whose feature alone is marked. @type {Note | null} */
  note = null;
  /** At a hand-over, the seat that asks to play out of turn. @type {number | null} */
  asker = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.placings = game.choices.filter(isPlacing);
    const [first] = game.items;
    if (first && (game.items.length === 1 || !first.isTile)) this.item = first.key;
  }

  /** What is pointed at, if it is on the board. */
  get pending() {
    return this.pointed && isPlacing(this.pointed) ? this.pointed : null;
  }

  /** The spots of the item in hand, or one choice in each cell that it fits. With no item, any tile counts. */
  get targets() {
    const own = this.placings.filter((choice) => this.item === null || choice.item === this.item);
    const places = new Map(own.reverse().map((choice) => [choice.kind === "tile" ? `${choice.cell}` : choice.id, choice]));
    return [...places.values()].sort((a, b) => a.id - b.id);
  }

  /** The ways that the pending tile can lie in its cell. */
  get turnings() {
    const { pending } = this;
    return pending?.kind === "tile" ? this.#fits(pending.item, pending.cell) : [];
  }

  /** Whether an item can be played anywhere. @param {string} item */
  isPlayable(item) {
    return this.placings.some((placing) => placing.item === item && !placing.refusal);
  }

  /** Whether an item can take the place of the pending tile, or be played at all if there is none. @param {string} item */
  #mayFollow(item) {
    const { pending } = this;
    return pending?.kind === "tile" ? this.#fits(item, pending.cell).length > 0 : this.isPlayable(item);
  }

  /** Who takes the screen at a hand-over. */
  get taker() {
    return this.asker ?? this.game.stop?.next ?? null;
  }

  /** @param {string} item @param {Cell} cell */
  #fits(item, cell) {
    return this.placings.filter((it) => it.kind === "tile" && it.item === item && sameCell(it.cell, cell));
  }

  /** Takes an item in hand. It stays in the pending cell if it fits there. @param {string} item */
  take(item) {
    const { pending } = this;
    this.item = item;
    this.pointed = (pending && this.#fits(item, pending.cell)[0]) ?? null;
  }

  takeNext() {
    const keys = this.game.items.map((item) => item.key).filter((key) => this.#mayFollow(key));
    if (keys.length > 0) this.take(keys[(keys.indexOf(this.item ?? "") + 1) % keys.length]);
  }

  /** @param {Choice} choice */
  point(choice) {
    this.note = null;
    this.pointed = choice;
    if (isPlacing(choice)) this.item = choice.item;
  }

  /** Goes to a target. A tile stays turned as it is, if it fits there so. @param {Placing} target */
  goTo(target) {
    const { pending } = this;
    this.point(this.#fits(target.item, target.cell).find((it) => it.picture === pending?.picture) ?? target);
  }

  turn() {
    const { turnings, pending } = this;
    if (pending && turnings.length > 0) this.pointed = turnings[(turnings.indexOf(pending) + 1) % turnings.length];
  }

  putDown() {
    const { items } = this.game;
    if (items.length > 1 && items[0].isTile) this.item = null;
    this.pointed = null;
    this.note = null;
  }

  /**
   * Goes to the next target in a direction, or to the one nearest to `start` if none is pointed at.
   * @param {Point} way
   * @param {Point} start
   */
  step(way, start) {
    const { pending } = this;
    const from = pending ? placeOf(pending) : start;
    const cost = (/** @type {Placing} */ target) => {
      const to = placeOf(target);
      if (!pending) return distance(from, to);
      const ahead = (to.x - from.x) * way.x + (to.y - from.y) * way.y;
      const aside = Math.abs((to.x - from.x) * way.y - (to.y - from.y) * way.x);
      return ahead > 0 ? ahead + 2 * aside : Infinity;
    };
    const [best] = this.targets.filter((it) => !it.refusal && cost(it) < Infinity).sort((a, b) => cost(a) - cost(b));
    if (best) this.goTo(best);
  }

  /** The target at a point of the board. @param {Point} point @param {number} reach How far off a spot may be. */
  at(point, reach) {
    const off = (/** @type {Placing} */ target) => distance(point, placeOf(target));
    const isHit = (/** @type {Placing} */ it) => (it.kind === "tile" ? sameCell(it.cell, cellAt(point)) : off(it) <= reach);
    return this.targets.filter(isHit).sort((a, b) => off(a) - off(b)).at(0);
  }
}

/** @param {Point} point @returns {Cell} */
export function cellAt({ x, y }) {
  return [Math.floor(x / TILE), 0 - Math.floor(y / TILE)];
}

// The tiles still to come. Each empty cell shows how many fit it, and picking one shows which.

import { TILE } from "./camera.js";

/** @import { Point } from "./camera.js" */

/** @typedef {{ kinds: { name: string, faces: string[] }[], names: string[] }} Kinds `faces` are SVG. */
/** @typedef {{ cells: [number, number][], kinds: number[], next: string, seats: string[] }} Gap */
/** @typedef {{ copies: number[], gaps: Gap[] }} Position `copies` are by kind. */

export class Unseen {
  /** @type {Kinds} */
  #all = { kinds: [], names: [] };
  /** @type {Position} */
  #position = { copies: [], gaps: [] };
  /** @type {[number, number] | null} */
  #cell = null;
  #panel;
  #layer;

  /**
   * @param {HTMLElement} panel It has a `p` for the words, and a `div` for the tiles.
   * @param {Element} layer A group of the board.
   */
  constructor(panel, layer) {
    this.#panel = panel;
    this.#layer = layer;
  }

  get isOpen() {
    return !this.#panel.hidden;
  }

  toggle(isWanted = !this.isOpen) {
    this.#panel.hidden = !isWanted;
    this.#cell = null;
    this.#draw();
  }

  /** @param {Kinds} all @param {Position} position */
  show(all, position) {
    this.#all = all;
    this.#position = position;
    this.#draw();
  }

  /** @param {Point} point A place on the board. */
  pick({ x, y }) {
    const cell = /** @type {[number, number]} */ ([Math.floor(x / TILE), 0 - Math.floor(y / TILE)]);
    this.#cell = `${cell}` === `${this.#cell}` ? null : cell;
    this.#draw();
  }

  /** @param {number[]} kinds */
  #count(kinds) {
    return kinds.reduce((sum, kind) => sum + this.#position.copies[kind], 0);
  }

  #draw() {
    if (!this.isOpen) return this.#layer.replaceChildren();
    const { copies, gaps } = this.#position;
    const isPicked = (/** @type {[number, number]} */ cell) => `${cell}` === `${this.#cell}`;
    const gap = gaps.find(({ cells }) => cells.some(isPicked));
    const unseen = [...copies.keys()].filter((kind) => copies[kind] > 0);
    const label = (/** @type {[number, number]} */ cell, /** @type {number} */ count) =>
      `<g class="gap ${count === 0 ? "dead" : ""} ${isPicked(cell) ? "picked" : ""}" transform="translate(${cell[0] * TILE} ${-cell[1] * TILE})">
        <rect x="6" y="6" width="88" height="88" rx="6"/><text x="50" y="64">${count}</text></g>`;
    this.#layer.innerHTML = gaps.flatMap(({ cells, kinds }) => cells.map((cell) => label(cell, this.#count(kinds)))).join("");
    this.#panel.querySelector("p")?.replaceChildren(this.#words(gap, this.#count(unseen)));
    this.#panel.querySelector("div")?.replaceChildren(...(gap?.kinds ?? unseen).map((kind) => this.#tile(kind)));
  }

  /** @param {Gap | undefined} gap @param {number} all */
  #words(gap, all) {
    if (all === 0) return this.#all.kinds.length > 0 ? "No tile is still to come." : "";
    const tiles = `${all} unseen tile${all === 1 ? "" : "s"}`;
    if (!gap) return `${tiles}. An empty cell shows how many fit it. Pick one to see which.`;
    const [fitting, cell] = [this.#count(gap.kinds), `(${this.#cell?.join(", ")})`];
    if (fitting === 0) return `None of the ${tiles} fits ${cell}.`;
    const seats = gap.seats.map((chance, seat) => `${this.#all.names[seat]} ${chance}`).join(", ");
    const later = seats && ` Of getting one before the end, if the rest are dealt in turn: ${seats}.`;
    return `${fitting} of the ${tiles} fit${fitting === 1 ? "s" : ""} ${cell}. Chance that the next is one: ${gap.next}.${later}`;
  }

  /** @param {number} kind */
  #tile(kind) {
    const { name, faces } = this.#all.kinds[kind];
    const copies = this.#position.copies[kind];
    const tile = Object.assign(document.createElement("span"), { title: name, role: "img", ariaLabel: `${copies} of ${name}` });
    tile.innerHTML = faces.map((face) => `<svg viewBox="0 0 100 100">${face}</svg>`).join("") + (copies > 1 ? `<b>×${copies}</b>` : "");
    return tile;
  }
}

// What the server sends. Only the type checker reads this file.

/** @typedef {[x: number, y: number]} Cell x grows east and y north. */

/**
 * @typedef {object} State
 * @property {string} version Every request repeats it, and is refused if the game has gone on.
 * @property {Game | null} game
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} aim
 * @property {string} file
 * @property {"move" | "draw" | "bot" | "stalled" | "handover" | "over"} status
 * @property {number | null} toMove
 * @property {Seat[]} seats
 * @property {string} question
 * @property {Item[]} items
 * @property {Choice[]} choices
 * @property {string[]} pictures SVG, 100 units square.
 * @property {string} symbols SVG that the pictures and pieces use.
 * @property {{ layer: number, cell: Cell, svg: string }[]} pieces From the bottom up.
 * @property {Turn[]} turns
 * @property {string} progress
 * @property {string} detailsHtml
 * @property {string} legendHtml
 * @property {string[]} caveats
 * @property {string | null} ending
 * @property {boolean} canUndo
 * @property {boolean} mayReview
 * @property {string | null} notice
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} colour
 * @property {string} player
 * @property {boolean} isPerson
 * @property {boolean} hasWon
 * @property {number | null} score
 * @property {string} holdingsHtml
 */

/** @typedef {{ seat: number, sentence: string, changed: Cell[], scored: Cell[] }} Turn */

/**
 * @typedef {object} Item A face of a tile, or a kind of figure.
 * @property {string} key
 * @property {string} label
 * @property {number} picture
 * @property {number} copies
 * @property {string} group The faces of one tile have the same.
 * @property {boolean} isTile
 */

/** @typedef {{ id: number, label: string, refusal: string | null }} Offered */
/** @typedef {Offered & { kind: "tile" | "spot", item: string, cell: Cell, spot: [number, number], picture: number }} Placing */
/** @typedef {Offered & { kind: "card", picture: number, copies: number, facets: [string, string][], words: string[] }} Card */
/** @typedef {Placing | Card | Offered & { kind: "button" | "decline" }} Choice */

/** @typedef {{ choice: number | null, words: string, behind: string }} Hint */

/** @typedef {{ name: string, about: string, level?: string | null }} Named */
/** @typedef {{ game: string, sets: string[], seats: string[], rules: string[], table: boolean, seed: string }} Form */
/**
 * @typedef {object} GameOnOffer
 * @property {string} name
 * @property {string} title
 * @property {Named[]} sets
 * @property {string[]} usualSets
 * @property {boolean} mixesSets
 * @property {Named[]} bots
 * @property {{ key: string, usual: string, about: string }[]} rules
 * @property {{ name: string, colour: string }[]} seats
 * @property {boolean} hasTable
 */
/** @typedef {{ games: GameOnOffer[], form: Form }} Offer */

export {};

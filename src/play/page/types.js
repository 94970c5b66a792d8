// What the host sends. Only the type checker reads this file.

/** @typedef {[x: number, y: number]} Cell x grows east and y north. */

/**
 * @typedef {object} State
 * @property {string} version Every request repeats it, and is refused if the game has gone on.
 * @property {Game | null} game
 * @property {Editor | null} editor It is shown in place of the game.
 * @property {boolean} canRedo
 * @property {{ command: string, folder: string } | null} restart How to go on once this server has stopped.
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {string} aim
 * @property {{ symbol: string, title: string, text: string }[]} lessons
 * @property {string[]} houseRules
 * @property {string} file
 * @property {boolean} isTable
 * @property {"move" | "draw" | "bot" | "stalled" | "handover" | "tried" | "over"} status
 * @property {number | null} toMove
 * @property {boolean} isBetweenTurns Whether the seat to move has only a chance to play out of turn.
 * @property {Stop | null} stop
 * @property {Seat[]} seats
 * @property {string} question
 * @property {string} remark For a draw, what to say when the search finds nothing.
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
 * @property {Turn | null} ending Who has won, and the final scoring.
 * @property {boolean} canUndo
 * @property {Task | null} task
 * @property {boolean} mayCorrect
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

/**
 * @typedef {object} Task A retry or a correction.
 * @property {string} title
 * @property {string[]} lines
 * @property {number[]} tiles
 * @property {Note | null} spoiler
 * @property {{ label: string, request: { action: string } }[]} buttons
 */

/**
 * @typedef {object} Stop Who can take the screen.
 * @property {number | null} next The person whose turn comes next, unless that is a bot's.
 * @property {number[]} others Those who may play out of turn first.
 */

/** @typedef {{ layer: number, cell: Cell, picture: number }} Mark */
/** @typedef {{ sentence: string, marks: Mark[] }} Note Why a score has moved, or what a player has lost. */
/** @typedef {{ seat: number | null, tiles: number[], sentence: string, notes: Note[], changed: Cell[], traces: Mark[] }} Turn */

/**
 * @typedef {object} Item A face of a tile, or a kind of figure.
 * @property {string} key
 * @property {string} label
 * @property {number} picture
 * @property {number} copies
 * @property {string} group The faces of one tile have the same.
 * @property {boolean} isTile
 */

/** @typedef {{ id: number, label: string, detail: string, refusal: string | null }} Offered */
/** @typedef {Offered & { kind: "tile" | "spot", item: string, cell: Cell, spot: [number, number], picture: number }} Placing */
/** @typedef {Offered & { kind: "card", picture: number, copies: number, facets: [string, string][], words: string[] }} Card */
/** @typedef {Placing | Card | Offered & { kind: "button" | "decline" | "leave" }} Choice */

/** @typedef {{ choice: number | null, words: string, behind: string, wins: string }} Hint */

/** @typedef {{ name: string, about: string, level?: string | null }} Named */
/** @typedef {Named & { family: string, hasTiles: boolean, isOwn?: boolean }} SetOnOffer A game has one set of a family at most. */
/** @typedef {{ game: string, sets: string[], seats: string[], rules: string[], table: boolean, seed: string }} Form */
/**
 * @typedef {object} GameOnOffer
 * @property {string} name
 * @property {string} title
 * @property {SetOnOffer[]} sets
 * @property {string[]} usualSets
 * @property {boolean} mixesSets
 * @property {Named[]} bots
 * @property {{ key: string, usual: string, about: string }[]} rules
 * @property {{ name: string, colour: string }[]} seats
 * @property {boolean} hasTable
 */
/**
 * @typedef {object} SavedGame
 * @property {string} file
 * @property {string} title Empty for a file that is not one game.
 * @property {string[]} players
 * @property {number} turns
 * @property {boolean} isTable
 * @property {number[] | null} scores Those of a game that is over.
 * @property {string[]} tileFiles
 * @property {number} saved In milliseconds since 1970.
 */
/** @typedef {{ games: GameOnOffer[], form: Form, saved: SavedGame[], isInBrowser: boolean }} Offer */

/**
 * @typedef {object} Editor
 * @property {string} game
 * @property {string} set A built-in name or a file. It is empty for a new set.
 * @property {string} name
 * @property {string} file Where its changes go.
 * @property {boolean} isSaved
 * @property {string | null} failure Why the last change could not be saved.
 * @property {string} text
 * @property {boolean} isMending Whether it is for the game at the table.
 * @property {string[] | null} setsInPlay Those of that game.
 * @property {boolean} canUndo
 * @property {string} symbols
 * @property {{ id: string, count: number, isConfirmed: boolean, isDrawn: boolean, pictures: string[] }[]} tiles
 * @property {number} tile The one that is selected.
 * @property {FaceForm[]} faces
 */
/** @typedef {{ name: string, sides: Edit[][], rows: { label: string, edits: Edit[] }[] }} FaceForm */
/** @typedef {{ button: number, label: string, isOn: boolean, isRare: boolean, picture: string | null }} Edit */

export {};

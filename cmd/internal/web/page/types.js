// The shapes of what the server sends and takes. A number that may pass 2^53 is a string.

/**
 * @typedef {{rule: string, starlark: boolean, sets: string[], misere: boolean, loopy: boolean, heaps: number}} Game
 * @typedef {{name: string, isHeap: boolean, start: string}} Coordinate
 * @typedef {{name: string, default: string, isNumber: boolean}} Parameter
 * @typedef {object} Description
 * @property {Game} game
 * @property {string} name
 * @property {string} about
 * @property {Coordinate[]} coordinates
 * @property {Parameter[]} parameters
 * @property {boolean} anyLength
 * @property {boolean} hasClaim
 * @property {boolean} isMisere
 * @property {boolean} isLoopy
 */

/**
 * @typedef {{text: string, line: number, column: number}} Message
 * @typedef {"P" | "N" | "D" | "?"} Outcome
 * @typedef {{others: {symbol: string, outcome: Outcome}[], basis: string, method: string, isRough: boolean}} TableHeader
 * @typedef {{text: string, version: string}} StoredRule
 * @typedef {{name: string, title: string, about: string, rule: string, starlark: boolean}} CatalogEntry
 */

/**
 * @typedef {{kind: string, text: string, proof: string, formula: string, basis: string, checkedTo: string}} Finding
 * @typedef {{slope: number, equation: string, isProved: boolean}} Line
 * @typedef {{findings: Finding[], scope: string, lines: Line[], period: string}} Analysis
 * @typedef {{reason: string, states: number, theorem: string, digits: string, proof: string, conditions: string[]}} Proof
 */

/**
 * @typedef {string[]} Position
 * @typedef {{part: number, to: Position[], typed?: string, text?: string}} Move
 * @typedef {{to: Position[], text: string, isBest: boolean}} Option
 * @typedef {{position: Position, text: string, name: string, isMain: boolean, options: Option[], hasMore: boolean}} Part
 * @typedef {object} Turn
 * @property {Move[]} moves
 * @property {Part[]} parts
 * @property {Outcome} outcome
 * @property {string} symbol
 * @property {string} basis
 * @property {boolean} isOver
 * @property {boolean} hasAllBest
 */

/**
 * @typedef {{what: string, format: string, kind: string, wrap: number, values: string[], losing: boolean}} Wish
 * @typedef {object} Offer
 * @property {string[]} formats
 * @property {string} format
 * @property {string[]} kinds
 * @property {string} kind
 * @property {string} command
 * @property {boolean} needsRule
 * @property {string} file
 */

/**
 * Each question of the server, with what it takes and what it gives.
 * @typedef {{game: Game, ranges?: string[]}} About
 * @typedef {object} Api
 * @property {[{}, {game: Game, file: string}]} opening
 * @property {[{}, CatalogEntry[]]} catalog
 * @property {[{}, StoredRule]} file
 * @property {[{game: Game, version: string}, StoredRule]} save
 * @property {[About, Description]} describe
 * @property {[About & {losing: boolean, isFirstLook: boolean}, TableHeader]} table
 * @property {[About & {isFirstLook: boolean}, Analysis]} analyze
 * @property {[About, Proof]} prove
 * @property {[About & {command: string}, {text: string, period: string}]} say
 * @property {[{game: Game, start: string, moves: Move[], reply: boolean}, Turn]} turn
 * @property {[About & Wish, Offer]} offer
 * @property {[About & Wish, Offer]} export
 */

export {};

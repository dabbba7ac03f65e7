// @ts-check
// The shapes of what the box sends, for tsc. web/parts.py and web/big_screen.py make them.

/**
 * @typedef {{ number: number, colour: string }} Seat
 * @typedef {{ id: string, label: string, detail: string, ticked: boolean | null, seat: Seat | null }} Choice
 * @typedef {{ name: string, is_playing: boolean }} Person
 * @typedef {{ id: string, label: string, values: (number | null)[], offer: number | null }} CardRow
 * @typedef {{ refused?: string, question?: string }} Reply
 *
 * @typedef {object} Choices
 * @property {number} scene
 * @property {Choice[]} options
 * @property {number} selected
 * @property {string} detail
 * @property {boolean} is_a_move In the game, as opposed to a menu
 * @property {Record<number, string>} dice The id that touches a die, by its place
 *
 * @typedef {object} News
 * @property {string} [title]
 * @property {number[]} [held] Dice from earlier rolls
 * @property {number[]} [dice]
 * @property {number[]} [kept] Places among the dice
 * @property {boolean} [tumbling]
 * @property {string} [card]
 * @property {string} [spelled] So much of a name
 * @property {[string, string][]} [rows]
 * @property {string[]} [lines]
 * @property {string[]} [notes]
 * @property {string} [question]
 *
 * @typedef {object} Parts
 * @property {boolean} may_play
 * @property {number | null} scene
 * @property {News | null} news
 * @property {Choices | null} choices
 * @property {[string, boolean][] | null} tiles
 * @property {CardRow[] | null} cards
 * @property {{ rows: (Seat & { name: string, up: boolean })[] } | null} scores
 * @property {Person[] | null} people
 */

export {};

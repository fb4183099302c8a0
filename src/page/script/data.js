// What the engine precomputes for the script. These types mirror the structs of the Rust files
// beside this one. Cells are indexes in reading order; tokens count from 1, and 0 is a blank.

/**
 * @typedef {[number, number]} Point In the units of the picture.
 *
 * @typedef {object} PageData
 * @property {string} key Names the saved game.
 * @property {BoardData} board
 * @property {SlideData | TourData} game
 *
 * @typedef {object} BoardData
 * @property {string[]} names
 * @property {Point[]} centres
 * @property {number} pitch The distance between cells that touch.
 * @property {number[][]} neighbours
 * @property {Record<string, Point>} wrapped By "from-to": the way that a move across a wrap sets out.
 * @property {Direction[]} directions The straight lines along which a run can be pushed.
 *
 * @typedef {object} Direction
 * @property {(number | null)[]} next By cell: the cell one move this way.
 * @property {string | null} key The key, in lower case, that slides a token this way.
 * @property {string} arrow
 *
 * @typedef {object} SlideData
 * @property {"slide"} kind
 * @property {string[]} labels By token.
 * @property {number[]} goal
 * @property {Round | null} start The puzzle's own start.
 * @property {Round[]} shuffles
 * @property {Round[][]} levels Level N is at N - 1, and its rounds are N moves from the goal.
 * @property {number} openLevels The highest level that needs no other to unlock it.
 * @property {Medal[]} medals
 * @property {string | null} table The distance table, in base64.
 * @property {string | null} photo A data address.
 *
 * @typedef {object} Round A position to play from.
 * @property {number[]} position
 * @property {number | null} level
 * @property {number[][] | null} solution A shortest one, as [from, to], where there is no table.
 * @property {string | null} obstacle Why there is no solution.
 *
 * @typedef {object} Medal
 * @property {string} name
 * @property {number} level
 *
 * @typedef {object} TourData
 * @property {"tour"} kind
 * @property {[number, number][]} given Steps, from 0, with the cells that they must fall on.
 * @property {boolean} closed
 * @property {string[]} colours By step.
 * @property {number[] | null} solution One tour.
 * @property {string | null} obstacle Why there is no tour.
 */

import { part } from "./dom.js";

/** @returns {PageData} */
export function readPageData() {
  return JSON.parse(part("data").textContent);
}

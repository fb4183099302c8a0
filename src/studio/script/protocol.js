// What the engine and the studio's script say to each other. These types mirror the Rust ones of the
// same names. This file has only types, and is no part of the page.

/**
 * @typedef {object} StudioData
 * @property {(Draft & {bundled?: string}) | null} draft What `engine studio` was given.
 * @property {[string, string][]} bundled Each puzzle's name, and what people call it.
 * @property {string[]} themes
 * @property {string[]} languages
 *
 * @typedef {{text: string, files: Record<string, string>}} Draft Files are in base64.
 * @typedef {{name: string, bytes: string, isAsset: boolean}} Upload Its bytes are in base64.
 * @typedef {{draft: Draft, isNew: boolean, unused: string[]}} Intake
 *
 * @typedef {{set: [string[], string | boolean | null]} | {cells: number[]} | {edge: number[]}
 *   | {paint: [number[], string]} | {swap: number[]} | {enter: [number, number]} | {shuffle: number}
 *   | {give: [number, number]} | {addLevel: [string, string]} | {moveLevel: [number, number | null]}
 *   | {only: string} | {forget: string[]} | "newId"} Edit
 *
 * @typedef {"usual" | "board" | "goal" | "start" | "clues" | {position: string} | {path: number[]}} Subject
 *
 * @typedef {"solution" | "clues" | "tour" | "levels" | "census" | "tours"} Fact
 * @typedef {Fact | "game" | {trial: number | null}
 *   | {positions: {distance: number, isTricky: boolean, seed: number}}} Question
 *
 * @typedef {"overview" | {files: Draft["files"]} | {text: string} | {draw: Subject} | {edit: Edit}
 *   | {ask: Question} | {file: string} | {starter: string} | {bundled: string}
 *   | {receive: Upload[]} | {nameFor: [string[], Upload]}} Call
 *
 * @typedef {object} Overview
 * @property {{cause: string, fix: string | null, span: [number, number] | null}[]} mistakes
 * @property {string[]} warnings
 * @property {unknown} values The file as JSON, or null if it is not TOML.
 * @property {string[]} files The paths of those that the text needs.
 * @property {string[]} levelFiles Those of them that levels are played on.
 * @property {string | null} name Null if the text is no puzzle.
 * @property {[string, string][]} facts Each with its heading.
 * @property {BoardOverview | null} board Null if there is nothing to draw.
 *
 * @typedef {object} BoardOverview
 * @property {string} key It changes with the board and the goal.
 * @property {boolean} isTour
 * @property {Slot[]} slots
 * @property {number[]} given By cell, its step or 0. It is empty if there are none.
 * @property {string[]} moves The names of the grid's moves. A graph has none.
 * @property {[string, string][]} labels Each with its colour.
 * @property {string[]} entries The labels in the order in which a start is entered, if one can be.
 * @property {[string, string][]} palette Each role with its colour.
 * @property {[Fact, string][]} questions Each with a key that changes whenever its answer may.
 *
 * @typedef {object} Slot
 * @property {number | null} cell
 * @property {string | null} name
 * @property {[number, number]} centre
 * @property {string} outline
 *
 * @typedef {object} Answer
 * @property {string} text
 * @property {string[]} lines
 * @property {number[]} path
 * @property {[number, number][]} layers
 * @property {[string, Difficulty | null][]} positions
 * @property {[string, string] | null} page
 *
 * @typedef {{detour: number, shortest: number | null, decoys: number}} Difficulty
 *
 * @typedef {{answer: Answer} | {progress: string} | {refusal: string}} WorkerNews
 */

export {};

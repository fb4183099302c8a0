// What the engine and the script say to each other. These types mirror the Rust ones of the same
// names, which hold the fuller account. Cells are indexes in reading order; tokens count from 1,
// and 0 is a blank. This file has only types, and is no part of the page.

/**
 * @typedef {[number, number]} Point In the units of the picture.
 *
 * @typedef {object} PageData
 * @property {string} setup The puzzle and its levels, for the module alone.
 * @property {{phrases: Record<string, string>}} words
 * @property {BoardData[]} boards The page's own, and then those of a composed campaign.
 *
 * @typedef {object} BoardData
 * @property {string[]} names
 * @property {Point[]} centres
 * @property {number[]} inverted The triangles that point down.
 * @property {number} pitch The distance between cells that touch.
 * @property {Record<string, Point>} wrapped By "from-to": the way that a move across a wrap sets out.
 * @property {{direction: string, way: Point | null, key: string | null, arrow: string}[]} directions
 *   One that leads to another layer has no way.
 * @property {string[]} labels By token.
 * @property {number[]} goal
 * @property {boolean} hasStart
 * @property {string[]} colours By step of a tour, from the first.
 * @property {string[]} inks The same for the numbers on them.
 */

/**
 * @typedef {"hideCursor" | "next" | "previous" | "confirm" | "back" | "undo" | "redo" | "retry"
 *   | "shuffle" | "hint" | "autoplay" | "step" | "faster" | "slower" | "toggleMinimum" | "showGoal"
 *   | "levels" | "playStart" | "playShuffle" | "continue" | "erase" | "reverse" | "review" | "copy"
 *   | {go: string} | {pick: number} | {trace: number} | {write: number} | {resume: number}
 *   | {drop: {from: number, on: number | null, direction: string | null}}
 *   | {pointAtLevel: number} | {playLevel: number}} Command
 *
 * @typedef {"tick" | "leave" | "storageChanged" | "toggleSound" | "export" | {command: Command}
 *   | {key: {typed: string, place: string | null}} | {answer: string} | {import: string}} TabEvent
 *
 * @typedef {object} Reply
 * @property {View | null} view Null if it has not changed.
 * @property {string[]} searches
 * @property {boolean} isMoving
 * @property {string | null} export
 *
 * @typedef {(event: TabEvent) => Reply} Send
 *
 * @typedef {object} View
 * @property {Case<"game", GameFrame> | Case<"levels", LevelsFrame>} frame
 * @property {Captions} captions
 * @property {boolean} hasStars
 * @property {boolean} hasSound
 * @property {boolean} showsMinimum
 * @property {string | null} notice The key of a phrase.
 *
 * @typedef {{tone: string, headline: string, remark: string}} Telling
 *
 * @typedef {object} Captions
 * @property {Telling} telling
 * @property {string | null} title
 * @property {string | null} text
 * @property {string} about
 * @property {string} clock
 * @property {string | null} onward The key of a phrase.
 * @property {Telling | null} award
 * @property {string | null} transcript
 * @property {(string | null)[]} titles
 * @property {{games: string[], tours: string | null}} overview
 */

/**
 * One case of a Rust enum.
 * @template {string} Kind
 * @template [Value=undefined]
 * @typedef {{kind: Kind, value: Value}} Case
 */

/**
 * @typedef {object} GameFrame
 * @property {number | null} puzzle
 * @property {CellView[]} cells
 * @property {Case<"slides", Slides> | Case<"path" | "numbers", number[]>} played
 * @property {number} moves
 * @property {{from: number, to: number, step: number}[]} line
 * @property {{countsDown: boolean, canWrite: boolean, canErase: boolean} | null} pencil
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number | null} cursor
 * @property {number | null} level
 * @property {number | null} campaignLength
 * @property {Minimum | null} minimum
 * @property {{secs: number}} time
 * @property {boolean} isHinted
 * @property {Message} message
 *
 * @typedef {{from: number, to: number}} Slide
 * @typedef {{start: number[], slides: Slide[]}} Slides
 *
 * @typedef {object} CellView
 * @property {Case<"empty"> | Case<"token", {token: number, isHome: boolean}>
 *   | Case<"visited" | "fixed" | "written" | "exits", number>} content
 * @property {"hint" | "current" | "target" | "movable" | "any" | null} mark
 * @property {boolean} hasConflict
 * @property {boolean} canDrag
 *
 * @typedef {Case<"exactly", number> | Case<"unsolvable">
 *   | Case<"bounded", {least: number, most: number | null, isSearching: boolean}>} Minimum
 *
 * @typedef {object} LevelsFrame
 * @property {("locked" | "open" | "passedWithHint" | "passed")[]} levels
 * @property {number[]} stars
 * @property {number} cursor
 * @property {Medal[]} medals
 * @property {Medal[]} earlierMedals
 * @property {Message} message
 *
 * @typedef {{name: string, level: number, isEarned: boolean}} Medal
 *
 * @typedef {object} LevelResult
 * @property {number} level
 * @property {boolean} isPassed
 * @property {boolean} endsCampaign
 * @property {Medal | null} medal
 * @property {number | null} par
 * @property {number | null} stars
 *
 * @typedef {{level: LevelResult | null}} Victory
 *
 * @typedef {Case<"goal" | "unsolvable" | "reviewing" | "flawless" | "quiet", unknown>
 *   | Case<"autoplay", {isPaused: boolean}>
 *   | Case<"victory", Victory>
 *   | Case<"slide", {slide: Slide}>
 *   | Case<"loss", {slide: Slide, count: number}>
 * } Message Of the many cases, those that change more than the words.
 */

export {};

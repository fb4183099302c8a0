// The tools: what each shows, and which edit a stroke of it asks for.

/** @import { Edit, Subject } from "../protocol.js" */
/** @import { Workspace } from "../workspace.js" */
/** @import { Scene } from "./canvas.js" */
import { button, find, html, part, say } from "../../../page/script/dom.js";
import { Canvas } from "./canvas.js";

/** @type {Record<string, Scene & {subject: Subject, advice: string}>} */
const TOOLS = {
  move: {
    subject: "usual",
    drag: "pan",
    advice: "Drag to move the view. Scroll or pinch to zoom.",
  },
  cells: {
    subject: "board",
    drag: "paint",
    showsFree: true,
    showsFlaws: true,
    advice: "Tap or drag over dotted places to add cells, or over cells to remove them.",
  },
  edges: {
    subject: "board",
    drag: "pair",
    showsFlaws: true,
    advice:
      "Drag from one cell to another, or tap both. That adds a move between them, or walls it off.",
  },
  goal: {
    subject: "goal",
    drag: "paint",
    showsFlaws: true,
    advice: "Tap or drag over cells to give them the label. A label such as “red” has that colour.",
  },
  start: {
    subject: "start",
    drag: "pair",
    advice: "Drag a token onto another cell, or tap both, to swap them.",
  },
  clues: {
    subject: "clues",
    drag: "paint",
    advice: "Tap a cell to give it the next number, or a number to rub it out.",
  },
  waypoints: {
    subject: "waypoints",
    drag: "pair",
    advice:
      "Tap a cell to add a waypoint, or a number to remove it. Drag a number to move or swap it.",
  },
};

/** @type {typeof TOOLS} What takes the place of those where the puzzle has blocks. */
const BLOCK_TOOLS = {
  goal: {
    subject: "start",
    drag: "pair",
    advice: "Drag a block to where it must end, or tap it and then there.",
  },
  start: {
    subject: "start",
    drag: "pair",
    advice: "Drag a block to empty cells, or tap it and then there.",
  },
};

/** @type {(typeof TOOLS)[string]} The Move tool on a board with no grid. */
const GRAPH_MOVE = {
  subject: "board",
  drag: "carry",
  advice: "Drag a cell to move it. Drag beside the cells to move the view.",
};

/** A puzzle cannot have just one waypoint. */
const FIRST_WAYPOINTS = {
  ...TOOLS.waypoints,
  advice: "Tap two cells for waypoints 1 and 2, or have the engine set a puzzle.",
};

/** The advice for each way to use the Blocks tool. */
const PENS = {
  draw: "Drag over empty cells to draw a block. Begin on a block to make it larger.",
  rubOut: "Tap or drag over blocks to rub them out.",
  close:
    "Tap or drag over empty cells to close them, so that nothing enters. Tap again to open one.",
};

export class Tools {
  /** @type {(() => void)[]} Each hears when the author takes up a tool. */
  listeners = [];
  /** @type {keyof typeof PENS} */
  #pen = "draw";
  #canvas = new Canvas();
  #workspace;
  /** Whether the last puzzle that could be drawn had blocks. */
  #hasBlocks = false;
  /** @type {number | null} The slot of a pair's first tap. */
  #first = null;
  /** @type {number | null} How many tokens of a start have been entered, while one is. */
  #entered = null;
  /** @type {(() => void) | null} Ends what is shown in the place of the tool's own picture. */
  #endAside = null;

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#canvas.onStroke = (stroke) => this.#use(stroke);
    this.#canvas.onCarry = (cell, by) => workspace.edit({ moveCell: [cell, by] });
    this.#canvas.neighboursOf = (cell) =>
      /** @type {number[] | null} */ (workspace.attempt({ neighbours: cell })) ?? [];
    part("tools").onchange = () => this.choose(this.name);
    for (const control of document.querySelectorAll("button[data-label]"))
      control.addEventListener("click", () => {
        find("#label", HTMLInputElement).value = control.getAttribute("data-label") ?? "";
      });
    for (const control of part("pens").querySelectorAll("button"))
      control.onclick = () => {
        this.#pen = /** @type {keyof typeof PENS} */ (control.value);
        this.show();
      };
    button("shuffle").onclick = () =>
      workspace.edit({ shuffle: Math.floor(Math.random() * 2 ** 32) });
    button("clear-start").onclick = () => workspace.edit({ set: [["tokens", "start"], null] });
    button("enter").onclick = () => this.choose("start", this.#entered === null);
    workspace.listeners.push((isNew) => {
      if (isNew) {
        [find("#step", HTMLInputElement).value, this.#pen] = ["1", "draw"];
        this.#canvas.camera.fit();
      }
      // The Blocks tool comes and goes with the blocks.
      const [had, has] = [this.#hasBlocks, workspace.overview.board?.hasBlocks ?? this.#hasBlocks];
      this.#hasBlocks = has;
      if (has && !had) this.choose("blocks");
      else this.choose(!has && this.name === "blocks" ? "goal" : this.name);
    });
  }

  get name() {
    return find("#tools :checked", HTMLInputElement).value;
  }

  /** Whether the tool in hand writes numbers for a tour. */
  get drawsClues() {
    return this.name === "clues" || this.name === "waypoints";
  }

  /** Whether the tool in hand is one that marks the flaws of the shape, and can mend them. */
  get showsFlaws() {
    return this.#tool.showsFlaws === true;
  }

  get #hasWaypoints() {
    return Boolean(this.#workspace.overview.board?.waypoints.length);
  }

  /** @returns {(typeof TOOLS)[string]} */
  get #tool() {
    if (this.name === "blocks") return { subject: "start", drag: "paint", advice: PENS[this.#pen] };
    if (this.name === "move" && this.#workspace.overview.board?.isGraph) return GRAPH_MOVE;
    if (this.name === "waypoints" && !this.#hasWaypoints) return FIRST_WAYPOINTS;
    return (this.#hasBlocks && BLOCK_TOOLS[this.name]) || TOOLS[this.name];
  }

  /**
   * @param {string} name
   * @param {boolean} [enters] Whether a start is to be entered, token by token.
   */
  choose(name, enters = false) {
    find(`#tools [value=${name}]`, HTMLInputElement).checked = true;
    this.#entered = enters ? 0 : null;
    this.show();
    for (const listener of this.listeners) listener();
  }

  /** Shows what the tool works on. */
  show() {
    const [name, { board }] = [this.name, this.#workspace.overview];
    this.#endAside?.();
    [this.#first, this.#endAside] = [null, null];
    this.#showOptions(name);
    this.#advise();
    button("enter").disabled = !board?.entries.length;
    this.#showBlockOptions(board?.namedBlocks ?? []);
    this.#draw(this.#tool.subject, this.#tool);
  }

  /** @param {string[]} named The labels of the blocks that the goal names. */
  #showBlockOptions(named) {
    for (const control of part("pens").querySelectorAll("button"))
      control.ariaPressed = String(control.value === this.#pen);
    const controls = named.map((label) =>
      Object.assign(html("button", `Let ${label} end anywhere`), {
        onclick: () => this.#workspace.edit({ block: { clearGoal: label } }),
      }),
    );
    part("named-blocks").replaceChildren(...controls);
  }

  /**
   * Shows something else for a while. The tool rests until `end` is called.
   * @param {Subject} subject
   * @param {() => void} end
   */
  showAside(subject, end) {
    this.#endAside = end;
    this.#showOptions("");
    this.#draw(subject, { drag: "pan" });
  }

  /** @param {string} name */
  #showOptions(name) {
    for (const options of document.querySelectorAll("[data-tool]"))
      options.toggleAttribute("hidden", options.getAttribute("data-tool") !== name);
  }

  #advise() {
    const next =
      this.#entered === null ? undefined : this.#workspace.overview.board?.entries[this.#entered];
    if (next === undefined) this.#entered = null;
    say(
      "advice",
      next === undefined ? this.#tool.advice : `Tap the cell where your ${next} stands.`,
    );
    button("enter").ariaPressed = String(next !== undefined);
  }

  /**
   * @param {Subject} subject
   * @param {Scene} scene
   */
  #draw(subject, scene) {
    const { overview, anchor, isMidEdit } = this.#workspace;
    const picture = overview.board && this.#workspace.picture(subject);
    if (overview.board && picture) this.#canvas.show(picture, overview.board, scene, anchor);
    else if (!isMidEdit) this.#canvas.clear();
  }

  /** @param {number[]} stroke */
  #use(stroke) {
    const [workspace, name] = [this.#workspace, this.name];
    const cellsOf = (/** @type {number[]} */ slots) =>
      slots.flatMap((slot) => this.#canvas.slots[slot].cell ?? []);
    const cells = cellsOf(stroke);
    this.#canvas.highlight([]);
    if (name === "cells") workspace.edit({ cells: stroke });
    else if (name === "blocks")
      workspace.edit(/** @type {Edit} */ ({ block: { [this.#pen]: cells } }));
    else if (name === "goal" && !this.#hasBlocks)
      workspace.edit({ paint: [cells, find("#label", HTMLInputElement).value.trim() || "_"] });
    else if (name === "clues") this.#give(cells[0]);
    else if (name === "waypoints" && this.#hasWaypoints) this.#changeWaypoint(cells);
    else if (this.#entered !== null) {
      const turn = this.#entered;
      workspace.edit({ enter: [cells[0], turn] });
      this.#entered = turn + 1;
      this.#advise();
    } else if (stroke.length === 1 && this.#first === null) {
      this.#first = stroke[0];
      this.#canvas.highlight(stroke);
    } else {
      const first = stroke.length === 1 ? (this.#first ?? stroke[0]) : stroke[0];
      const pair = /** @type {[number, number]} */ (cellsOf([first, stroke[stroke.length - 1]]));
      this.#first = null;
      // A block may have to end where it starts.
      if (pair[0] !== pair[1] || name === "goal") workspace.edit(this.#editOf(pair));
    }
  }

  /**
   * What a drag from one cell to another asks for.
   * @param {[number, number]} pair
   * @returns {Edit}
   */
  #editOf(pair) {
    if (this.name === "edges") return { edge: pair };
    if (this.name === "waypoints") return { waypoint: { begin: pair } };
    if (this.name === "goal") return { block: { setGoal: pair } };
    return this.#hasBlocks ? { block: { move: pair } } : { swap: pair };
  }

  /** @param {number[]} cells Those of a stroke. */
  #changeWaypoint(cells) {
    const [from, to] = [cells[0], cells[cells.length - 1]];
    const [workspace, field] = [this.#workspace, find("#waypoint-number", HTMLInputElement)];
    const number = field.value ? wholeNumber(field) : null;
    if (from !== to) workspace.edit({ waypoint: { move: [from, to] } });
    else if (workspace.overview.board?.waypoints[from] && number === null)
      workspace.edit({ waypoint: { remove: from } });
    else if (workspace.edit({ waypoint: { put: [from, number] } })) field.value = "";
  }

  /** @param {number} cell */
  #give(cell) {
    const [field, old] = [
      find("#step", HTMLInputElement),
      this.#workspace.overview.board?.given[cell],
    ];
    const step = old ? 0 : wholeNumber(field);
    if (this.#workspace.edit({ give: [cell, step] })) field.value = String(old || step + 1);
  }
}

/**
 * The number in a field, from 1 up.
 * @param {HTMLInputElement} field
 */
export function wholeNumber(field) {
  return Math.min(Math.max(Math.floor(field.valueAsNumber) || 1, 1), 1e6);
}

/**
 * The tool that a puzzle opens with: the one that shows the most of it.
 * @param {Workspace} workspace
 */
export function usualTool({ overview: { board } }) {
  if (board?.isTour && board.waypoints.length > 0) return "waypoints";
  if (board?.isTour && board.given.length > 0) return "clues";
  if (board?.isGraph && !board.start) return "move";
  if (board?.isTour) return "cells";
  return board?.hasBlocks ? "blocks" : "start";
}

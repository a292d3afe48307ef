// What the page shows now. The shelves keep the map, the tree and the words, and put the chosen ones here.

/** @import { Drawing, Point, Source } from "./api.js" */

/**
 * One of the page's views.
 * @typedef {object} View
 * @property {(signal: AbortSignal) => unknown} refresh Asks again. Once the signal is raised, it must show nothing of the answer.
 * @property {() => void} clear Takes away every result.
 * @property {() => void} paint Draws over the map.
 * @property {() => Drawing | null} [drawing] A map to show in the place of the user's.
 * @property {(cell: Point) => void} [steer] Takes the pointer, which then does not paint.
 * @property {(cell: Point) => void} [pick] Takes a click on a cell. A drag then pans.
 * @property {() => boolean} [hidesEnds]
 * @property {boolean} [plays]
 *
 * @typedef {{name: string, symbol: string, penalty: number | null, colour: string, missing_form: string | null}} Kind
 * @typedef {{name: string, tests: [number, number, string][]}} Sense Each test has a cell, as ahead and to the right.
 * @typedef {{kinds: Kind[], senses: Sense[], movement: string, reach: number}} Vocabulary
 */

export const state = {
  /** @type {Drawing} */
  drawing: { name: "", width: 0, cells: "", start: [0, 0], goal: [0, 0] },
  /** @type {Source} */
  program: { name: "", text: "" },
  /** @type {Source} */
  words: { name: "", text: "" },
  /** What the words and the tree define, as they last stood without a mistake. @type {Vocabulary} */
  vocabulary: { kinds: [], senses: [], movement: "four", reach: 0 },
  /** Where the sliders have put the tree's view, lookahead and memory; null for its own. @type {(number | null)[]} */
  dials: [null, null, null],
  guard: false,
  /** Empty for the tree's own. */
  movement: "",
  view: "walk",
  theme: "light",
};

/** @type {((changes: Partial<typeof state>) => void)[]} */
export const listeners = [];

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  listeners.forEach((listener) => listener(changes));
}

export const world = () => ({ words: state.words.text, movement: state.movement || null });
export const chosenTree = () => ({ ...state.program, dials: state.dials });
export const task = () => ({ drawing: state.drawing, program: chosenTree(), guard: state.guard, ...world() });

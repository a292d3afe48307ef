// What the user has made: the map, the program and the guard. It outlives a reload.

/** @import { Drawing, Program } from "./api.js" */

/**
 * One of the page's views. It paints over the map, and is refreshed when the state changes.
 * @typedef {{refresh: () => unknown, paint: () => void, drawing?: () => Drawing | null, plays?: boolean}} View
 * @typedef {{drawing: Drawing, program: Program, guard: boolean}} Task
 */

const KEY = "hampton-workbench-1";

export const state = {
  /** @type {Drawing} */
  drawing: { name: "", width: 0, cells: "", start: [0, 0], goal: [0, 0] },
  /** @type {Program} */
  program: { name: "", text: "" },
  guard: false,
  view: "walk",
  theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
};
Object.assign(state, JSON.parse(localStorage.getItem(KEY) ?? "{}"));

/** @type {((changes: Partial<typeof state>) => void)[]} */
export const listeners = [];

let saving = 0;
const save = () => localStorage.setItem(KEY, JSON.stringify(state));
addEventListener("pagehide", save);

/** @param {Partial<typeof state>} changes */
export function change(changes) {
  Object.assign(state, changes);
  listeners.forEach((listener) => listener(changes));
  // A large map is too slow to store on every stroke.
  clearTimeout(saving);
  saving = setTimeout(save, 300);
}

/** @returns {Task} */
export const task = () => ({ drawing: state.drawing, program: state.program, guard: state.guard });

// Asking the server, which holds all the rules.

import { make, tell } from "./dom.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{name: string, width: number, cells: string, start: Point, goal: Point}} Drawing
 * @typedef {{name: string, text: string, stored?: string | null}} Program
 * @typedef {{start: Point, path: string}} Track A letter for each move: E, S, W or N.
 * @typedef {Track & {name: string, outcome: string, moves: number, turns: number, cost: number,
 *   takeovers: number, optimum: number | null, efficiency: number | null}} Walk
 * @typedef {{step: number, mean: number, best: number, best_so_far: number}} Sample
 * @typedef {{programs: Program[], families: string[], default_families: string[], solvers: string[],
 *   exports: string[], upload_bytes: number}} Catalogue
 */

/** What the server said is wrong, and where. */
export class Refusal extends Error {
  /** @param {{error: string, line?: number, column?: number}} answer */
  constructor({ error, line, column }) {
    super(error);
    this.line = line;
    this.column = column;
  }
}

/** @param {string} route @param {object} request @returns {Promise<any>} */
export async function ask(route, request = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(`api/${route}`, options).catch(() => {
    throw new Error("The workbench does not answer. Start `hampton workbench` again; the drawing is kept.");
  });
  const answer = await response.json();
  if (answer.error) throw new Refusal(answer);
  return answer;
}

/** An event handler that shows what goes wrong. @param {() => unknown} work */
export const attempt = (work) => async () => {
  try {
    await work();
  } catch (error) {
    tell(/** @type {Error} */ (error).message);
  }
};

/** Runs `work` on each call, but never twice at once: calls that come meanwhile become one. @param {() => unknown} work */
export function oneAtATime(work) {
  let [busy, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (busy) return;
    for (busy = true; wanted; ) {
      wanted = false;
      await attempt(work)();
    }
    busy = false;
  };
}

/** Shows a job's status until it ends. @param {string} route @param {(status: any) => void} show */
export const follower = (route, show) =>
  oneAtATime(async () => {
    for (let running = true; running; ) {
      const status = await ask(route);
      show(status);
      running = status.running;
      if (status.failure) throw new Error(status.failure);
      if (running) await new Promise((resolve) => setTimeout(resolve, 150));
    }
  });

/** Saves the file that a route makes. @param {string} route @param {object} request */
export async function download(route, request) {
  const { name, content, notes } = await ask(route, request);
  const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell(notes.join("\n"));
}

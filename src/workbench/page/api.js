// Asking the server, which holds all the rules.

import { make } from "./dom.js";
import { tell } from "./messages.js";

/**
 * @typedef {[number, number]} Point
 * @typedef {{name: string, width: number, cells: string, start: Point, goal: Point, comments?: string}} Drawing
 * @typedef {{name: string, text: string, stored?: string | null, task?: string}} Source A tree, or words.
 * @typedef {{start: Point, path: string}} Track A letter for each move, clockwise from east: E e S s W w N n.
 * @typedef {Track & {name: string, outcome: string, moves: number, turns: number, cost: number,
 *   takeovers: number, optimum: number | null, efficiency: number | null}} Walk
 * @typedef {{step: number, mean: number, best: number, best_so_far: number, statistics?: Record<string, number>}} Sample
 * @typedef {{programs: Source[], families: string[], default_families: string[], solvers: string[],
 *   movements: string[], formats: string[], exports: string[], upload_bytes: number, recipes: string[],
 *   tasks: {name: string, terms: string[]}[], trail: Drawing, food: string}} Catalogue
 * @typedef {{options: [string, string][], gives: {walls: number, regions: number} | null}} Suggestion
 */

/** Milliseconds between two tries, while the server is busy or away. */
const RETRY = 400;
const FIRST_STAND_IN = 0xf000;

/** What the server said is wrong, and where. */
export class Refusal extends Error {
  /** @param {{error: string, file?: string, line?: number, column?: number, suggestions?: Suggestion[], notes?: string[]}} answer */
  constructor({ error, file, line, column, suggestions = [], notes = [] }) {
    super([error, ...notes].join("\n"));
    this.file = file;
    this.line = line;
    this.column = column;
    this.suggestions = suggestions;
  }
}

/** The server did not answer. The page says so once, and not for each request. */
export class Offline extends Error {}

/** They are called when the server answers again. It may have been restarted. @type {(() => unknown)[]} */
export const onReconnect = [];

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The page indexes a map's cells, so a symbol that takes two places in a string, such as an emoji, has a stand-in. @type {string[]} */
const wideSymbols = [];
/** @param {string} symbol */
const standIn = (symbol) => String.fromCharCode(FIRST_STAND_IN + (wideSymbols.includes(symbol) ? wideSymbols.indexOf(symbol) : wideSymbols.push(symbol) - 1));
/** @param {string} symbol */
const original = (symbol) => wideSymbols[symbol.charCodeAt(0) - FIRST_STAND_IN];
/** @param {(symbol: string) => string} replace @returns {(key: string, value: any) => any} */
const inSymbols = (replace) => (key, value) =>
  (key === "cells" || key === "symbol") && typeof value === "string" ? value.replace(/[\uf000-\uf8ff\u{10000}-\u{10ffff}]/gu, replace) : value;
/** @param {unknown} value */
export const toJson = (value) => JSON.stringify(value, inSymbols(original));
/** @param {string} text */
export const fromJson = (text) => JSON.parse(text, inSymbols(standIn));

let isOffline = false;

async function awaitServer() {
  if (isOffline) return;
  isOffline = true;
  const command = `hampton workbench --port ${location.port}`;
  tell("connection", `The workbench does not answer. Start it again in the same folder, with \`${command}\`, and this page goes on by itself.`);
  while (!(await fetch("style.css", { method: "HEAD" }).catch(() => null))) await pause(RETRY);
  isOffline = false;
  tell("connection", "");
  onReconnect.forEach((listener) => listener());
}

/** @param {string} route @param {object} request @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(route, request = {}, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: toJson(request), signal };
  let status, text;
  try {
    const response = await fetch(`api/${route}`, options);
    [status, text] = [response.status, await response.text()];
  } catch {
    signal?.throwIfAborted();
    awaitServer();
    throw new Offline("the workbench does not answer");
  }
  if (status === 429) return pause(RETRY).then(() => ask(route, request, signal));
  const answer = fromJson(text);
  if (answer.error) throw new Refusal(answer);
  return answer;
}

/**
 * Gives no answer once the signal has said that the question is out of date. The request is left to finish, because
 * the server would go on with it anyway, and the next one should wait for that.
 * @param {string} route @param {object} request @param {AbortSignal} signal
 */
export async function askUnlessStale(route, request, signal) {
  const answer = await ask(route, request);
  signal.throwIfAborted();
  return answer;
}

/** @param {string} source @param {unknown} error @param {Record<string, () => unknown>} [buttons] */
export function report(source, error, buttons) {
  if (!(error instanceof Offline)) tell(source, /** @type {Error} */ (error).message, buttons);
}

/** An event handler that shows what goes wrong, until the user does something else. @param {() => unknown} work */
export const attempt = (work) => async () => {
  try {
    tell("action", "");
    await work();
  } catch (error) {
    report("action", error);
  }
};

/**
 * As `attempt`, for a button that a double click must not press twice.
 * @param {() => unknown} work @param {number} rest The milliseconds for which it is still deaf afterwards.
 */
export function once(work, rest = 0) {
  let deafUntil = 0;
  return async (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1 || performance.now() < deafUntil) return;
    deafUntil = Infinity;
    await attempt(work)();
    deafUntil = performance.now() + rest;
  };
}

/** Runs `work` on each call, but never twice at once: calls that come meanwhile become one. @param {() => unknown} work */
export function oneAtATime(work) {
  let wanted = false;
  /** @type {Promise<void> | null} */
  let running = null;
  const run = async () => {
    while (wanted) {
      wanted = false;
      await Promise.resolve().then(work).catch((error) => report("action", error));
    }
    running = null;
  };
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

/** Calls `look` again and again, for as long as it says that a job is running. @param {() => Promise<unknown>} look */
export const follower = (look) =>
  oneAtATime(async () => {
    while (await look()) await pause(150);
  });

/** Downloads the file that a route makes. If something would be lost, it asks first. @param {string} route @param {object} request */
export async function download(route, request) {
  const { name, content, notes } = await ask(route, request);
  const save = () => {
    const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    tell("action", "");
  };
  if (notes.length) tell("action", `${name}: ${notes.join(";\n")}.`, { "Download anyway": save });
  else save();
}

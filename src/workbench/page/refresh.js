// Keeping the view true to the state. An answer is shown only if nothing has changed since its question was asked.

import { oneAtATime, Refusal, report } from "./api.js";
import { board, repaint } from "./board.js";
import { byId, fillIn } from "./dom.js";
import { tell } from "./messages.js";
import { goToMistake } from "./source.js";

/** @import { View } from "./state.js" */

/** Results stay this many milliseconds after a change, so that quick answers follow each other without a flicker. */
const GRACE = 200;

let asking = new AbortController();
let timer = 0;
/** @type {Map<View, () => unknown>} */
const askers = new Map();

/** @param {boolean} isBusy */
export function showBusy(isBusy) {
  clearTimeout(timer);
  timer = 0;
  byId("busy").hidden = !isBusy;
}

/** What the page can do about an error. @param {unknown} error @returns {Record<string, () => unknown>} */
export function remedies(error) {
  if (!(error instanceof Refusal)) return {};
  const movement = error.suggestions.flatMap(({ options }) => options).find(([option]) => option === "movement")?.[1];
  if (!movement) return error.line && [null, "words"].includes(error.file ?? null) ? { "Go to the mistake": () => goToMistake(error) } : {};
  return { [`Use the movement ${movement}`]: () => fillIn("movement", movement) };
}

/** @param {View} view */
async function askFor(view) {
  const { signal } = asking;
  if (view !== board.view || signal.aborted) return;
  try {
    await view.refresh(signal);
    signal.throwIfAborted();
    tell("view", "");
  } catch (error) {
    if (signal.aborted) return;
    view.clear();
    tell("view", "");
    report("view", error, remedies(error));
  }
  showBusy(false);
  repaint();
}

export function refreshView() {
  const { view } = board;
  if (!view) return;
  asking.abort();
  asking = new AbortController();
  timer ||= setTimeout(() => {
    board.view?.clear();
    tell("view", "");
    showBusy(true);
    repaint();
  }, GRACE);
  if (!askers.has(view)) askers.set(view, oneAtATime(() => askFor(view)));
  askers.get(view)?.();
}

byId("cancel").onclick = () => {
  asking.abort();
  showBusy(false);
  tell("view", "Cancelled.", { "Try again": refreshView });
};

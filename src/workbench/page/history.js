// Undo and redo, for every change to a map, a tree or the words, and for every change from one of them to another.

import { attempt } from "./api.js";
import { byId, field, isTyping } from "./dom.js";

/** @import { Document } from "./shelf.js" */
/**
 * A document as it was when it was shown. Changes with the same gesture are one step. A step has a name only if that
 * is what changed.
 * @typedef {{document: Document, value: any, gesture?: object, name?: string}} Step
 */

const MOST_STEPS = 200;

/** @type {Step[]} */
export const done = [];
/** @type {Step[]} */
const undone = [];

function showButtons() {
  field("undo").disabled = done.length === 0;
  field("redo").disabled = undone.length === 0;
}

/** Makes a document, as it is now, what undo comes back to. @param {Document} document @param {Partial<Step>} more */
export function record(document, more = {}) {
  if (more.gesture && done.at(-1)?.gesture === more.gesture && undone.length === 0) return;
  if (done.push({ document, value: document.value, ...more }) > MOST_STEPS) done.shift();
  undone.length = 0;
  showButtons();
}

/** Drops a document's steps. Once its file has other work in it, they would undo that too. @param {Document} document */
export function forget(document) {
  for (const steps of [done, undone]) steps.splice(0, Infinity, ...steps.filter((step) => step.document !== document));
  showButtons();
}

/** @param {Step[]} from @param {Step[]} to */
function travel(from, to) {
  const step = from.pop();
  if (!step) return;
  const { document, value, name } = step;
  const { current } = document.shelf;
  to.push({ document: current, value: current.value, name: name && current.name });
  document.set(value);
  document.shelf.show(document);
  if (name) attempt(() => document.rename(name))();
  showButtons();
}

/** Takes back what a gesture has done so far, for good. @param {object} gesture */
export function retract(gesture) {
  if (done.at(-1)?.gesture === gesture) travel(done, []);
}

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (isTyping(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  // Otherwise the browser undoes the typing in some field as well, and moves the focus there.
  event.preventDefault();
  if (key === "y" || event.shiftKey) travel(undone, done);
  else travel(done, undone);
});

byId("undo").onclick = () => travel(done, undone);
byId("redo").onclick = () => travel(undone, done);
showButtons();

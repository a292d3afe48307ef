// Undo and redo, for every change to a map, a tree or the words, and for every change from one of them to another.

import { byId, field, isTyping } from "./dom.js";

/** @import { Document } from "./shelf.js" */
/** A document as it was when it was shown. Changes with the same gesture are one step. @typedef {{document: Document, value: any, gesture?: object}} Step */

const MOST_STEPS = 200;

/** @type {Step[]} */
export const done = [];
/** @type {Step[]} */
const undone = [];

function showButtons() {
  field("undo").disabled = done.length === 0;
  field("redo").disabled = undone.length === 0;
}

/** Makes a document, as it is now, what undo comes back to. @param {Document} document @param {object} [gesture] */
export function record(document, gesture, value = document.value) {
  if (gesture && done.at(-1)?.gesture === gesture && undone.length === 0) return;
  if (done.push({ document, value, gesture }) > MOST_STEPS) done.shift();
  undone.length = 0;
  showButtons();
}

/** @param {Step[]} from @param {Step[]} to */
function travel(from, to) {
  const step = from.pop();
  if (!step) return;
  const { shelf } = step.document;
  to.push({ document: shelf.current, value: shelf.current.value });
  step.document.set(step.value);
  shelf.show(step.document);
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

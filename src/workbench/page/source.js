// The two text editors, for the tree and for the words, and the mistakes in them.

import { byId, field } from "./dom.js";
import { trees, words } from "./shelves.js";
import { change, listeners } from "./state.js";

/** @import { Refusal } from "./api.js" */

/** Typing that pauses for less than this many milliseconds is one step to undo. */
const BURST = 1000;

/** @param {boolean} editing */
export function editTreeAsText(editing) {
  byId("edit").ariaPressed = `${editing}`;
  byId("text").hidden = !editing;
  byId("tree").hidden = editing;
}

/** Selects some text, in the middle of the view. @param {HTMLInputElement} area @param {number} from @param {number} to */
function select(area, from, to) {
  area.focus();
  area.setSelectionRange(from, to);
  // A browser does not scroll to a selection that a script has made.
  const above = area.value.slice(0, from).split("\n");
  const longest = area.value.split("\n").reduce((most, { length }) => Math.max(most, length), 1);
  area.scrollTop = (above.length - 0.5) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
  area.scrollLeft = (above[above.length - 1].length / longest) * area.scrollWidth - area.clientWidth / 2;
}

/** @param {number} from @param {number} to */
export function selectInTree(from, to) {
  editTreeAsText(true);
  select(field("text"), from, to);
}

/** @param {HTMLInputElement} area @param {Refusal} mistake */
export function selectMistake(area, { line = 1, column = 1 }) {
  const lines = area.value.split("\n");
  const offset = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n").length;
  select(area, offset, offset + (area.value.slice(offset).match(/^[\w-]+/)?.[0].length ?? 1));
}

/** Opens the editor that has a mistake, and selects it. @param {Refusal} mistake */
export function goToMistake(mistake) {
  const isInWords = mistake.file === "words";
  change({ view: isInWords ? "words" : "walk" });
  if (!isInWords) editTreeAsText(true);
  selectMistake(field(isInWords ? "words-text" : "text"), mistake);
}

/** Shows a mistake below its editor, or none. A click on it goes to its place. @param {"text" | "words-text"} id @param {Refusal | null} mistake */
export function showMistake(id, mistake) {
  Object.assign(byId(`${id}-mistake`), { hidden: !mistake, textContent: mistake?.message, onclick: () => mistake && goToMistake(mistake) });
  byId(id).ariaInvalid = `${Boolean(mistake)}`;
}

for (const [id, shelf] of /** @type {const} */ ([["text", trees], ["words-text", words]])) {
  let burst = { at: -BURST };
  byId(id).oninput = ({ timeStamp }) => {
    burst = Object.assign(timeStamp - burst.at < BURST ? burst : {}, { at: timeStamp });
    shelf.edit({ text: field(id).value }, burst);
  };
  listeners.push((changes) => {
    const text = /** @type {{text?: string} | undefined} */ (changes[shelf.kind])?.text;
    if (text !== undefined && text !== field(id).value) field(id).value = text;
  });
}

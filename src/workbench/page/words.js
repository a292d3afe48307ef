// The user's own terrain and senses: their text, and the cells that each sense looks at.

import { ask, oneAtATime, onReconnect, Refusal } from "./api.js";
import { onTop, outline, repaint } from "./board.js";
import { byId, colour, field, make, offer } from "./dom.js";
import { words } from "./shelves.js";
import { showMistake } from "./source.js";
import { change, listeners, state, world } from "./state.js";

/** @import { View } from "./state.js" */

const EXAMPLE = `; A kind of cell: its name, its symbol and its penalty.
(terrain torchlight "*" 30)

; Questions for trees. "1 0" is the cell ahead.
(sense isLitAhead (or (torchlight 1 0) (torchlight 2 0)))
(sense isNiche (and (wall 2 0) (wall 1 -1) (wall 1 1)))
`;
/** The picture of a sense shows at least this many cells each way. */
const LEAST_REACH = 3;

let hasMistake = false;

const chosenSense = () => (hasMistake ? undefined : state.vocabulary.senses.find(({ name }) => name === field("sense").value));

/** Types at the caret, as the user might have. @param {string} text */
function type(text) {
  const area = field("words-text");
  const [from, to] = [area.selectionStart ?? 0, area.selectionEnd ?? 0];
  area.setRangeText(/[^\s(]$/.test(area.value.slice(0, from)) ? ` ${text}` : text, from, to, "end");
  area.dispatchEvent(new Event("input"));
  area.focus();
}

/** Draws the chosen sense, for an agent that faces up the page. */
function showSense() {
  const tests = chosenSense()?.tests ?? [];
  const reach = Math.min(Math.max(LEAST_REACH, ...tests.flatMap(([forward, right]) => [Math.abs(forward) + 1, Math.abs(right) + 1])), state.vocabulary.reach || LEAST_REACH);
  const steps = Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
  const cell = (/** @type {number} */ forward, /** @type {number} */ right) => {
    const asked = tests.filter((test) => test[0] === forward && test[1] === right).map((test) => test[2]);
    const [place, isAgent] = [`${forward} ${right}`, forward === 0 && right === 0];
    const title = [place, ...asked].join(": ");
    return make("button", { className: asked.length ? "asked" : "", title, ariaLabel: title, tabIndex: -1, onclick: () => type(place) }, isAgent ? "▲" : "");
  };
  byId("cells").style.setProperty("--side", `${steps.length}`);
  byId("cells").replaceChildren(...steps.flatMap((down) => steps.map((right) => cell(0 - down, right))));
  const kinds = [...new Set(tests.map((test) => test[2]))];
  const cellsOf = (/** @type {string} */ kind) => tests.filter((test) => test[2] === kind).map(([forward, right]) => `${forward} ${right}`);
  byId("tests").replaceChildren(...kinds.map((kind) => make("li", {}, make("b", {}, kind), ` at ${cellsOf(kind).join(", ")}`)));
  repaint();
}

/** Chooses the sense whose definition the caret is in. */
function followCaret() {
  const area = field("words-text");
  const begun = [...area.value.matchAll(/\(\s*(?:sense|helper)\s+([\w-]+)/gi)].findLast(({ index }) => index <= (area.selectionStart ?? 0));
  if (begun && state.vocabulary.senses.some(({ name }) => name === begun[1])) field("sense").value = begun[1];
  showSense();
}

function showSenses() {
  const [names, chosen] = [state.vocabulary.senses.map(({ name }) => name), field("sense").value];
  offer("sense", names.length ? names : [""], names.length ? names : ["none defined yet"]);
  if (names.includes(chosen)) field("sense").value = chosen;
  byId("words-example").hidden = state.words.text.trim() !== "";
  if (document.activeElement === byId("words-text")) followCaret();
  else showSense();
}

const readWords = oneAtATime(async () => {
  const request = { ...world(), program: state.program };
  const answer = await ask("words", request).catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
  if (request.words !== state.words.text) return;
  hasMistake = answer instanceof Refusal;
  showMistake("words-text", hasMistake ? answer : null);
  if (!hasMistake && JSON.stringify(answer) !== JSON.stringify(state.vocabulary)) change({ vocabulary: answer });
  // A page that opens with a mistake in its words still has the built-in brushes.
  if (state.vocabulary.kinds.length === 0) change({ vocabulary: await ask("words", { ...request, words: "" }) });
  showSenses();
});

/** A kind that only the tree defines joins the words once the map has it, so that the map outlives that tree. */
function adoptKinds() {
  const needed = state.vocabulary.kinds.filter((kind) => kind.missing_form && state.drawing.cells.includes(kind.symbol));
  const forms = needed.map((kind) => kind.missing_form ?? "").filter((form) => !state.words.text.includes(form));
  if (forms.length && !hasMistake) words.edit({ text: `${[...forms, state.words.text].join("\n").trimEnd()}\n` });
}

/** @type {View} */
export const wordsView = {
  refresh() {},
  clear() {},

  paint() {
    const [x, y] = state.drawing.start;
    // An agent starts facing east.
    onTop.push(() => chosenSense()?.tests.forEach(([forward, right]) => outline([x + forward, y + right], colour("series-1"))));
  },
};

export function setUpWords() {
  listeners.push((changes) => {
    if (changes.words || changes.program || "movement" in changes) readWords();
    if (changes.drawing) queueMicrotask(adoptKinds);
  });
  onReconnect.push(readWords);
  byId("sense").onchange = showSense;
  byId("words-text").onclick = byId("words-text").onkeyup = followCaret;
  byId("words-example").onclick = () => words.edit({ text: EXAMPLE });
}

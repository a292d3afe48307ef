// The brushes: wall, ground, a penalty, each kind of terrain, and a hand that pans.

import { colourOf } from "./board.js";
import { byId, field, isShortcut, make, swatch } from "./dom.js";
import { listeners, state } from "./state.js";

/** @type {Record<string, string>} */
const PLAIN = { wall: "X", ground: "." };

let chosen = "wall";

const buttons = () => [...byId("brushes").querySelectorAll("button")];

/** @param {string} name */
function choose(name) {
  chosen = name;
  buttons().forEach((button, index) => Object.assign(button, { ariaPressed: `${button.value === name}`, ariaKeyShortcuts: index < 9 ? `${index + 1}` : null }));
}

/** The character that the chosen brush paints; undefined for the hand. */
export function brushSymbol() {
  if (chosen === "penalty") return `${Math.min(Math.max(Math.round(Number(field("penalty").value)), 1), 9)}`;
  return PLAIN[chosen] ?? state.vocabulary.kinds.find(({ name }) => `kind ${name}` === chosen)?.symbol;
}

/** @param {number | null} penalty */
const price = (penalty) => (penalty === null ? "a wall" : `penalty ${penalty}`);

/** What a character of the map is, in words. @param {string} symbol */
export function meaning(symbol) {
  const kind = state.vocabulary.kinds.find((kind) => kind.symbol === symbol);
  if (kind) return `${kind.name}, ${price(kind.penalty)}`;
  return Object.keys(PLAIN).find((name) => PLAIN[name] === symbol) ?? (/\d/.test(symbol) ? price(Number(symbol)) : "not defined");
}

/** Whether the start or the goal may stand on it. @param {string} symbol */
export const isOpen = (symbol) => symbol !== PLAIN.wall && state.vocabulary.kinds.find((kind) => kind.symbol === symbol)?.penalty !== null;

listeners.push(({ vocabulary, theme }) => {
  if (!vocabulary && !theme) return;
  const button = (/** @type {import("./state.js").Kind} */ kind) =>
    make("button", { value: `kind ${kind.name}`, title: price(kind.penalty) }, swatch(`rgb(${colourOf(kind)})`), kind.name);
  byId("kinds").replaceChildren(...state.vocabulary.kinds.map(button));
  choose(buttons().some(({ value }) => value === chosen) ? chosen : "wall");
});

addEventListener("keydown", (event) => {
  const button = buttons()[Number(event.key) - 1];
  if (button && isShortcut(event)) choose(button.value);
});

byId("brushes").onclick = ({ target }) => choose(/** @type {Element} */ (target).closest("button")?.value ?? chosen);
byId("penalty").oninput = () => choose("penalty");

// Finding and making elements. Text only ever goes in as text, so no name can become markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An element with a value: an input, a select, a text area or a button. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {Partial<HTMLInputElement & HTMLAnchorElement>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** Fills a select. @param {string} id @param {string[]} values @param {string[]} labels */
export function offer(id, values, labels = values) {
  byId(id).replaceChildren(...values.map((value, index) => make("option", { value }, labels[index])));
}

/** @param {string} value @param {boolean} checked @param {string} label */
export const checkbox = (value, checked, label = value) => make("label", {}, make("input", { type: "checkbox", value, checked }), label);

/** The values of the ticked boxes in an element. @param {string} id */
export const ticked = (id) => [...byId(id).querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);

/** A whole number as it is, and any other to two decimals. @param {string | number} figure */
export const tidy = (figure) => (typeof figure === "number" && !Number.isInteger(figure) ? figure.toFixed(2) : `${figure}`);

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** The number in a field, or null if it is empty. It refuses one outside the field's limits. @param {string} name @param {HTMLInputElement} input */
export function numberIn(name, input) {
  if (input.validity.valid) return input.value ? Number(input.value) : null;
  throw new Error(`${name} must be a ${input.step ? "" : "whole "}number from ${input.min} to ${Number(input.max).toLocaleString("en")}`);
}

/** Puts a value in a control, as the user might have. @param {string} id @param {string | boolean} value */
export function fillIn(id, value) {
  Object.assign(field(id), typeof value === "boolean" ? { checked: value } : { value });
  for (const type of ["input", "change"]) byId(id).dispatchEvent(new Event(type, { bubbles: true }));
}

/** Shows labelled figures. @param {string} id @param {Record<string, string | number>} figures */
export function showFigures(id, figures) {
  const pairs = Object.entries(figures).map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, tidy(value))));
  byId(id).replaceChildren(...pairs);
}

/** A square of a colour. @param {string} fill */
export function swatch(fill) {
  const square = make("i", {});
  square.style.background = fill;
  return square;
}

/** A colour of the present theme. @param {string} name */
export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** Red, green and blue, `share` of the way between two colours of the form #rrggbb. @param {string} from @param {string} to */
export function blend(from, to) {
  const [a, b] = [from, to].map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  return (/** @type {number} */ share) => a.map((value, channel) => Math.round(value + (b[channel] - value) * share));
}

/** Whether a key press is text for a field. @param {KeyboardEvent} event */
export const isTyping = (event) => event.target instanceof Element && event.target.matches("textarea, input:not([type=range], [type=checkbox])");

/** Whether a key press is free to be a shortcut of one key. A menu takes letters too. @param {KeyboardEvent} event */
export const isShortcut = (event) =>
  !isTyping(event) && !(event.target instanceof HTMLSelectElement) && !event.ctrlKey && !event.metaKey && !event.altKey;

// Small choices that the browser keeps. Each has a key of its own, is written only when it changes, and is checked
// when it is read, so that neither another tab nor a bad value can spoil the rest.

import { fromJson, toJson } from "./api.js";
import { byId, ticked } from "./dom.js";

export const PREFIX = "hampton-workbench-2.";

/** @typedef {"localStorage" | "sessionStorage"} Place The second is one tab's own. */
/** @type {Place[]} */
const PLACES = ["localStorage", "sessionStorage"];

/** A stored value, or null if there is none that can be read. @param {string} key @param {Place} place @returns {any} */
export function read(key, place = "localStorage") {
  try {
    return fromJson(window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Whether it was stored; a browser may be full, or refuse. Null removes it. @param {string} key @param {unknown} value @param {Place} place */
export function write(key, value, place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, toJson(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** A tab begins with the latest choices of any tab, and from then on has its own. @param {string} name @param {Place} [place] @returns {any} */
export function recall(name, place) {
  if (place) return read(PREFIX + name, place);
  const own = recall(name, "sessionStorage") ?? recall(name, "localStorage");
  remember(name, own, "sessionStorage");
  return own;
}

/** @param {string} name @param {unknown} value @param {Place} [place] */
export function remember(name, value, place) {
  for (const each of place ? [place] : PLACES) write(PREFIX + name, value, each);
}

/** @param {string} name @param {string[]} choices */
export const recallOneOf = (name, choices) => choices.find((choice) => choice === recall(name));

/** The boxes of a group that were ticked, and from now on keeps them. @param {string} id @param {string[]} usual @returns {string[]} */
export function keepTicks(id, usual) {
  byId(id).addEventListener("input", () => remember(id, ticked(id)));
  return Array.isArray(recall(id)) ? recall(id) : usual;
}

/** Gives each control that is marked `data-kept` the value that it had, and keeps its changes. Menus must be filled first. */
export function keepControls() {
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-kept]"))) {
    const [property, usual, kept] = [control.type === "checkbox" ? "checked" : "value", control.value, recall(control.id)];
    if (typeof kept === typeof Reflect.get(control, property)) Reflect.set(control, property, kept);
    // A menu or a number field turns a value that it cannot hold into another.
    if (property === "value" && control.value !== kept) control.value = usual;
    control.addEventListener("input", () => remember(control.id, Reflect.get(control, property)));
  }
}

// The three shelves, and their menus.

import { ask, attempt, once, onReconnect, report } from "./api.js";
import { byId, checkbox, field, make, ticked } from "./dom.js";
import { tell } from "./messages.js";
import { keepTicks, recall, remember } from "./settings.js";
import { Document, saveAll, Shelf, stem, unsaved } from "./shelf.js";

/** @import { Catalogue, Source } from "./api.js" */

export const maps = new Shelf("drawing", ["txt"]);
export const trees = new Shelf("program", ["tree", "json"]);
export const words = new Shelf("words", ["words"]);
export const SHELVES = [maps, trees, words];

const GENERATED = "generated ";
const FIRST_MAP = { family: "terrain", size: "40", seed: "1" };
const NO_WORDS = "no words";
const FIRST_TREE = "navigator";
/** Another document is under the button once one is deleted, so it ignores clicks for this many milliseconds. */
const DELETE_REST = 800;

/** The names of the shipped trees. @type {string[]} */
let shipped = [];

/** A map that gets a file only when it is drawn on. @param {{family: string | null, size: string, seed: string}} request */
export const generated = async (request) => new Document(maps, (await ask("generate", request)).drawing, { label: GENERATED + JSON.stringify(request) });

/** @param {Shelf} shelf @param {string} key */
const documentOf = (shelf, key) => (key.startsWith(GENERATED) && !shelf.files.includes(key) ? generated(JSON.parse(key.slice(GENERATED.length))) : shelf.get(key));

/** The first document that opens: the wanted one, the last written, or the one that a new user gets. @param {Shelf} shelf @param {unknown} wanted */
async function firstToOpen(shelf, wanted) {
  const usual = { drawing: GENERATED + JSON.stringify(FIRST_MAP), program: FIRST_TREE, words: NO_WORDS }[shelf.kind];
  const isKnown = typeof wanted === "string" && (shelf.files.includes(wanted) || shelf.documents.has(wanted) || (shelf === maps && wanted.startsWith(GENERATED)));
  for (const key of [...(isKnown ? [wanted] : []), ...shelf.files]) {
    try {
      return await documentOf(shelf, key);
    } catch (error) {
      if (shelf.files.includes(key)) report("loading", error);
    }
  }
  return documentOf(shelf, usual);
}

/** Each file's key and name, in the order of the alphabet. @param {Shelf} shelf @returns {[string, string][]} */
function entries(shelf) {
  const label = (/** @type {string} */ file) => stem(file) + (file.endsWith(".json") ? " (evolved)" : "");
  return shelf.files.map((file) => /** @type {[string, string]} */ ([file, label(file)])).sort((a, b) => a[1].localeCompare(b[1], "en", { numeric: true }));
}

/** @param {Shelf} shelf */
function setUpMenu(shelf) {
  const [menu, options] = [field(`${shelf.kind}-menu`), (/** @type {string[][]} */ pairs) => pairs.map(([value, label]) => make("option", { value }, label))];
  let shown = "";
  shelf.watchers.push(() => {
    const { key, file, value } = shelf.current;
    const fixed = shelf === trees ? shipped.map((name) => [name, name]) : shelf === words ? [[NO_WORDS, NO_WORDS]] : [];
    const own = entries(shelf);
    if (value && ![...fixed, ...own].some(([other]) => other === key)) own.unshift([key, shelf.current.name]);
    // Filling a menu closes it, so it is left alone unless it has changed.
    if (shown !== (shown = JSON.stringify(own))) {
      const groups = shelf === trees ? [["Yours", own], ["Shipped", fixed]] : [];
      const group = (/** @type {any[]} */ [label, pairs]) => Object.assign(make("optgroup", { hidden: !pairs.length }, ...options(pairs)), { label });
      menu.replaceChildren(...(shelf === trees ? groups.map(group) : options([...own, ...fixed])));
    }
    menu.value = key;
    field(`${shelf.kind}-delete`).disabled = !file;
  });
  menu.onchange = attempt(async () => {
    const key = menu.value;
    try {
      const document = await documentOf(shelf, key);
      if (menu.value === key) shelf.choose(document);
    } catch (error) {
      shelf.announce();
      throw error;
    }
  });
  byId(`${shelf.kind}-rename`).onclick = attempt(() => {
    const name = prompt("Name", shelf.current.name)?.trim();
    return name && shelf.rename(name);
  });
  byId(`${shelf.kind}-delete`).onclick = once(async () => {
    await shelf.discard();
    shelf.choose(await firstToOpen(shelf, null));
  }, DELETE_REST);
}

/**
 * Boxes to tick, for every tree and for some other names. It returns a function that gives the ticked trees.
 * @param {string} id @param {string[]} usual @param {string[]} others @returns {() => Promise<Source[]>}
 */
export function treeChoices(id, usual, others = []) {
  let [chosen, shown] = [keepTicks(id, usual), ""];
  const fill = () => {
    const all = [...entries(trees), ...[...shipped, ...others].map((name) => [name, name])];
    if (shown) chosen = ticked(id);
    if (shown !== (shown = JSON.stringify(all))) byId(id).replaceChildren(...all.map(([key, label]) => checkbox(key, chosen.includes(key), label)));
  };
  trees.watchers.push(fill);
  trees.onRename.push((from, to) => {
    byId(id).querySelectorAll("input").forEach((box) => box.value === from && (box.value = to));
    remember(id, ticked(id));
  });
  return async () => {
    const sources = [];
    for (const key of ticked(id).filter((key) => !others.includes(key) && key !== trees.current.key)) {
      const { value, name } = await trees.get(key);
      sources.push({ ...value, name });
    }
    return sources;
  };
}

async function list() {
  const { files } = await ask("documents");
  SHELVES.forEach((shelf) => shelf.list(files));
}

/** Takes up what has happened in the folder while the user was elsewhere. */
async function catchUp() {
  try {
    await saveAll();
    const before = new Map(SHELVES.map(({ current }) => [current, current.file]));
    await list();
    for (const { current, files } of SHELVES) {
      if (files.includes(current.key)) await current.reload();
      else if (current.file && current.file === before.get(current) && !unsaved.has(current)) {
        tell("loading", `${current.file} was renamed or deleted elsewhere. If you change it here, it is saved again.`);
        current.loseFile();
      }
    }
  } catch (error) {
    report("loading", error);
  }
}

/** @param {Catalogue} catalogue */
export function setUpShelves({ programs }) {
  shipped = programs.map(({ name }) => name);
  programs.forEach((program) => trees.documents.set(program.name, new Document(trees, program, { label: program.name, isFixed: true })));
  SHELVES.forEach(setUpMenu);
}

/** Shows what was last worked on. */
export async function openShelves() {
  await list();
  // This one is made afresh whenever it has been typed in, and so has become a file.
  const blank = () => words.documents.has(NO_WORDS) || words.documents.set(NO_WORDS, new Document(words, { name: "my", text: "" }, { label: NO_WORDS }));
  blank();
  words.watchers.unshift(blank);
  for (const shelf of SHELVES) shelf.show(await firstToOpen(shelf, recall(shelf.kind)));
  addEventListener("focus", catchUp);
  onReconnect.push(catchUp);
}

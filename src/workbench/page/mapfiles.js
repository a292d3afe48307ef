// Generating, opening and downloading maps. Opening takes trees and words too.

import { ask, attempt, download, Offline, Refusal } from "./api.js";
import { byId, field, fillIn, numberIn, offer } from "./dom.js";
import { tell } from "./messages.js";
import { saveAll } from "./shelf.js";
import { generated, maps, SHELVES, trees, words } from "./shelves.js";
import { selectMistake } from "./source.js";
import { change, state, world } from "./state.js";

/** @import { Catalogue, Suggestion } from "./api.js" */

/** The options of reading, by the names that the server suggests them under. Each has a field `read-NAME`. */
const OPTIONS = ["legend", "walls", "wall-tiles", "ground", "ground-tiles", "level", "case", "format"];
/** Those that are lists, to which a suggestion adds. */
const LISTS = OPTIONS.slice(0, 5);
/** The longest file that can be mended in the page, in characters of Base64. */
const LONGEST_MENDED = 400_000;
const form = byId("reading");
const mending = field("mending");
/** The form is on the page only while a message holds it. @param {string} name */
const option = (name) => /** @type {HTMLInputElement} */ (form.querySelector(`#read-${name}`));

/** The files that were last chosen. @type {{name: string, content: string}[]} */
let files = [];
/**
 * The map that they gave, as it was then. Reading the same part of them again replaces it, unless it has been drawn on
 * or renamed.
 * @type {{value: unknown, name: string, part: string} | null}
 */
let opened = null;
/** Only the answer to the latest request for a map is shown. */
let latest = 0;

async function generate() {
  const mine = ++latest;
  const map = await generated({ family: field("family").value || null, size: field("size").value, seed: field("map-seed").value });
  if (mine === latest) maps.choose(map);
}

/** @param {File} file @returns {Promise<{name: string, content: string}>} */
const encode = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: `${reader.result}`.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name}: cannot read it`));
    reader.readAsDataURL(file);
  });

/** What a suggestion puts in each of its fields. @param {Suggestion} suggestion */
function fieldsOf({ options }) {
  const valuesOf = (/** @type {string} */ name) => options.filter(([other]) => other === name).map(([, value]) => value);
  return OPTIONS.map((name) => [name, valuesOf(name).join(", ")]).filter(([, value]) => value);
}

/** @param {Suggestion} suggestion */
function labelOf(suggestion) {
  const fields = fieldsOf(suggestion).map(([name, value]) => `${name.replace("-", " ")}: ${value}`);
  const { gives } = suggestion;
  return `Try ${fields.join("; ")}${gives ? ` (walls: ${gives.walls}, regions: ${gives.regions})` : ""}`;
}

/** A list with more parts. A legend's part replaces an earlier one for the same character. @param {string} list @param {string} more */
function added(list, more) {
  // The tiles of a tileset follow its name, so such a list stays whole.
  if (more.includes(":")) return list && !more.includes(list) ? `${list}, ${more}` : more;
  const parts = (/** @type {string} */ text) => text.match(/,=[^,]*|[^,]+/g)?.map((part) => part.trim()).filter(Boolean) ?? [];
  const key = (/** @type {string} */ part) => part.replace(/(?<=.)=[^=]*$/, "");
  return [...new Map([...parts(list), ...parts(more)].map((part) => [key(part), part])).values()].join(", ");
}

/** Offers the text of the file that a refusal is about, for the user to mend. @param {Refusal | null} refusal */
function offerToMend(refusal) {
  const file = files.find(({ name }) => name === refusal?.file);
  const text = file && file.content.length <= LONGEST_MENDED ? new TextDecoder().decode(Uint8Array.from(atob(file.content), (byte) => byte.charCodeAt(0))) : "\0";
  mending.hidden = text.includes("\0") || text.includes("\ufffd");
  if (!file || !refusal || mending.hidden) return;
  mending.value = text;
  mending.oninput = () => (file.content = btoa(Array.from(new TextEncoder().encode(mending.value), (byte) => String.fromCharCode(byte)).join("")));
  if (refusal.line) selectMistake(mending, refusal);
}

/** A message about the files, with the options for reading them again. @param {string} text @param {Suggestion[]} suggestions @param {Refusal | null} refusal */
function showReading(text, suggestions = [], refusal = null) {
  const take = (/** @type {Suggestion} */ suggestion) => () => {
    for (const [name, value] of fieldsOf(suggestion)) option(name).value = LISTS.includes(name) ? added(option(name).value, value) : value;
    open();
  };
  const offered = suggestions.filter((suggestion) => fieldsOf(suggestion).length > 0);
  const isMap = !/\.(tree|words)$/i.test(files[0].name);
  form.hidden = false;
  tell("open", text, Object.fromEntries(offered.map((each) => [labelOf(each), take(each)])), ...(isMap ? [form] : []));
  offerToMend(refusal);
}

/** Whether the files opened. */
async function open() {
  const mine = ++latest;
  const [legend, walls, wall_tiles, ground, ground_tiles, level, row, format] = OPTIONS.map((name) => option(name).value.trim());
  const names = (/** @type {string} */ list) => list.split(",").map((name) => name.trim()).filter(Boolean);
  const reading = { legend, walls: names(walls), wall_tiles, ground: names(ground), ground_tiles, level, format: format || null, skip_unreadable: option("skip-unreadable").checked };
  try {
    const answer = await ask("open", { files, ...reading, case: numberIn("the case", option("case")), ...world(), program: state.program });
    if (mine !== latest) return false;
    if (answer.program) trees.add(answer.program, { isFixed: Boolean(answer.program.stored) });
    if (answer.words) words.add(answer.words);
    const part = JSON.stringify([level, row]);
    if (!answer.drawing) change({ view: answer.words ? "words" : state.view });
    else if (opened?.part === part && opened.value === maps.current.value && opened.name === maps.current.name) maps.edit(answer.drawing);
    else maps.add({ ...answer.drawing, name: answer.drawing.name.replace(/(\.[a-z]{2,5})+$/i, "") });
    const shown = maps.current;
    opened = answer.drawing ? { value: shown.value, name: shown.name, part } : null;
    byId("read-again").hidden = !opened;
    showReading(answer.notes.join("\n"), answer.suggestions);
    // Its file may get another name than it asked for.
    saveAll().then(() => opened?.value === shown.value && opened && (opened.name = shown.name));
    return true;
  } catch (error) {
    const refusal = error instanceof Refusal ? error : null;
    if (mine === latest && !(error instanceof Offline)) showReading(/** @type {Error} */ (error).message, refusal?.suggestions, refusal);
    return false;
  }
}

/** @param {Catalogue} catalogue */
export function setUpMapFiles({ families, formats, upload_bytes }) {
  const choose = (/** @type {FileList | null | undefined} */ list) => {
    const chosen = [...(list ?? [])];
    field("upload").value = "";
    attempt(async () => {
      if (chosen.length === 0) return;
      if (chosen.reduce((bytes, file) => bytes + file.size, 0) > upload_bytes) {
        throw new Error(`${chosen[0].name}: over the workbench's limit of ${upload_bytes / 2 ** 20} MiB an upload`);
      }
      // Words and trees open one by one, and before a map that may need them.
      const uploads = await Promise.all(chosen.map(encode));
      const sources = [/\.words$/i, /\.tree$/i].flatMap((kind) => uploads.filter(({ name }) => kind.test(name)));
      const rest = uploads.filter((upload) => !sources.includes(upload));
      for (const group of [...sources.map((source) => [source]), ...(rest.length ? [rest] : [])]) {
        [files, opened] = [group, null];
        OPTIONS.forEach((name) => (option(name).value = ""));
        option("skip-unreadable").checked = false;
        if (!(await open())) break;
      }
    })();
  };

  offer("read-format", ["", ...formats], ["told from the file", ...formats]);
  offer("family", [...families, ""], [...families, "empty"]);
  field("family").value = "terrain";
  byId("generate").onclick = attempt(generate);
  byId("another").onclick = attempt(() => {
    const seed = field("map-seed").value.trim();
    fillIn("map-seed", `${/^\d+$/.test(seed) ? BigInt(seed) + 1n : 1}`);
    return generate();
  });
  byId("open").onclick = () => byId("upload").click();
  byId("upload").onchange = () => choose(field("upload").files);
  byId("frame").ondragover = (event) => event.preventDefault();
  byId("frame").ondrop = (event) => {
    event.preventDefault();
    choose(event.dataTransfer?.files);
  };
  byId("read-again").onclick = () => showReading(`How ${files.map(({ name }) => name).join(", ")} is read:`);
  form.onsubmit = (event) => {
    event.preventDefault();
    open();
  };
  for (const shelf of SHELVES) {
    let shown = shelf.current;
    shelf.watchers.push(() => {
      if (shown === (shown = shelf.current)) return;
      tell("open", "");
      if (shelf === maps) byId("read-again").hidden = true;
    });
  }
  // The server takes the name for a file's, and replaces what follows its last dot.
  byId("save").onclick = attempt(() => download("save", { drawing: { ...state.drawing, name: `${state.drawing.name}.txt` }, to: field("save-as").value, ...world() }));
}

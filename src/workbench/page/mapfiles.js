// Generating, opening and downloading maps. Opening takes trees and words too.

import { ask, attempt, download, Offline, Refusal } from "./api.js";
import { byId, field, offer } from "./dom.js";
import { tell } from "./messages.js";
import { generated, maps, SHELVES, trees, words } from "./shelves.js";
import { change, state, world } from "./state.js";

/** @import { Catalogue, Suggestion } from "./api.js" */

/** The options of reading, by the names that the server suggests them under. Each has a field `read-NAME`. */
const OPTIONS = ["legend", "walls", "wall-tiles", "ground", "ground-tiles", "level", "case", "format"];
const form = byId("reading");
/** The form is on the page only while a message holds it. @param {string} name */
const option = (name) => /** @type {HTMLInputElement} */ (form.querySelector(`#read-${name}`));

/** The files that were last chosen. @type {{name: string, content: string}[]} */
let files = [];
/** The map that they gave, as it was then. Reading them again replaces it, unless it has been drawn on. @type {unknown} */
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

/** A message about the files, with the options for reading them again. @param {string} text @param {Suggestion[]} suggestions */
function showReading(text, suggestions = []) {
  const take = (/** @type {Suggestion} */ suggestion) => () => {
    for (const [name, value] of fieldsOf(suggestion)) option(name).value = value;
    open();
  };
  const offered = suggestions.filter((suggestion) => fieldsOf(suggestion).length > 0);
  const isMap = !/\.(tree|words)$/i.test(files[0].name);
  form.hidden = false;
  tell("open", text, Object.fromEntries(offered.map((each) => [labelOf(each), take(each)])), ...(isMap ? [form] : []));
}

/** Whether the files opened. */
async function open() {
  const mine = ++latest;
  const [legend, walls, wall_tiles, ground, ground_tiles, level, row, format] = OPTIONS.map((name) => option(name).value.trim());
  const names = (/** @type {string} */ list) => list.split(",").map((name) => name.trim()).filter(Boolean);
  const reading = { legend, walls: names(walls), wall_tiles, ground: names(ground), ground_tiles, level, case: row ? Number(row) : null, format: format || null };
  try {
    const answer = await ask("open", { files, ...reading, ...world(), program: state.program });
    if (mine !== latest) return false;
    if (answer.program) trees.add(answer.program, { isFixed: Boolean(answer.program.stored) });
    if (answer.words) words.add(answer.words);
    if (!answer.drawing) change({ view: answer.words ? "words" : state.view });
    else if (opened && maps.current.value === opened) maps.edit(answer.drawing);
    else maps.add({ ...answer.drawing, name: answer.drawing.name.replace(/(\.[a-z]{2,5})+$/i, "") });
    opened = answer.drawing && maps.current.value;
    byId("read-again").hidden = !opened;
    showReading(answer.notes.join("\n"), answer.suggestions);
    return true;
  } catch (error) {
    if (mine === latest && !(error instanceof Offline)) showReading(/** @type {Error} */ (error).message, error instanceof Refusal ? error.suggestions : []);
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
        if (!(await open())) break;
      }
    })();
  };

  offer("read-format", ["", ...formats], ["told from the file", ...formats]);
  offer("family", [...families, ""], [...families, "empty"]);
  field("family").value = "terrain";
  byId("generate").onclick = attempt(generate);
  byId("another").onclick = attempt(() => {
    const seed = field("map-seed");
    seed.value = `${/^\d+$/.test(seed.value.trim()) ? BigInt(seed.value) + 1n : 1}`;
    seed.dispatchEvent(new Event("input"));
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

// Work that is in the browser and not in a file: what the first release left there, what a page could not save before
// it closed, and the steps to undo. Nothing that is read here is trusted.

import { Refusal } from "./api.js";
import { done, record } from "./history.js";
import { tell } from "./messages.js";
import { PREFIX, read, recall, remember, storedKeys, write } from "./settings.js";
import { Document, onSaved, saveAll, unsaved } from "./shelf.js";
import { maps, SHELVES, trees } from "./shelves.js";

/** @import { Shelf } from "./shelf.js" */

const FIRST_RELEASE = "hampton-workbench-1";
const UNSAVED = `${PREFIX}unsaved.`;
const OWN_UNSAVED = UNSAVED + crypto.randomUUID();
/** A browser stores about five million characters for a site. */
const UNDO_CHARACTERS = 2_000_000;

/** @param {any} drawing */
function isDrawing({ width, cells, start, goal }) {
  if (typeof cells !== "string" || !Number.isInteger(width) || width < 1 || cells.length % width) return false;
  const isOpen = (/** @type {any} */ at) => Array.isArray(at) && at.length === 2 && at.every(Number.isInteger) && at[0] >= 0 && at[0] < width && (cells[at[1] * width + at[0]] ?? "X") !== "X";
  return isOpen(start) && isOpen(goal);
}

/** @param {Shelf | undefined} shelf @param {any} value @returns {shelf is Shelf} */
const fits = (shelf, value) => Boolean(shelf) && typeof value?.name === "string" && (shelf === maps ? isDrawing(value) : typeof value.text === "string");

/** @param {unknown} kind */
const shelfOf = (kind) => SHELVES.find((shelf) => shelf.kind === kind);
/** @param {unknown} value @returns {any[]} */
const asList = (value) => (Array.isArray(value) ? value : []);

/** The first release's one stored value, as a list of unsaved documents. Its small choices become today's. */
function carryOver() {
  const { drawing, program, ...choices } = read(FIRST_RELEASE) ?? {};
  for (const name of ["guard", "view", "theme"]) if (name in choices) remember(name, choices[name]);
  const isShipped = fits(trees, program) && trees.documents.get(program.name)?.value.text === program.text;
  if (isShipped) remember("program", program.name);
  // An evolved tree keeps its origin, unless it was edited.
  const tree = { kind: "program", value: program, isFixed: typeof program?.stored === "string" && program.name !== "edited" };
  return [{ kind: "drawing", value: drawing }, ...(isShipped ? [] : [tree])];
}

/** Saves what earlier pages left in the browser. The tab that left it opens it again, and so does a new tab. */
export async function recover() {
  const leftByThisTab = recall("left", "sessionStorage");
  remember("left", OWN_UNSAVED, "sessionStorage");
  for (const key of storedKeys().filter((key) => key === FIRST_RELEASE || key.startsWith(UNSAVED))) {
    const left = key === FIRST_RELEASE ? carryOver() : asList(read(key));
    try {
      for (const entry of left) {
        const shelf = shelfOf(entry?.kind);
        if (!fits(shelf, entry?.value)) continue;
        const document = new Document(shelf, entry.value, { isFixed: entry.isFixed === true });
        if (typeof entry.file === "string" && typeof entry.revision === "string") Object.assign(document, { file: entry.file, revision: entry.revision });
        if (typeof entry.ticket === "string" && Number.isInteger(entry.edits)) Object.assign(document, { ticket: entry.ticket, edits: entry.edits });
        await document.save();
        remember(shelf.kind, document.key, key === FIRST_RELEASE || key === leftByThisTab ? undefined : "localStorage");
      }
      write(key, null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const forget = () => write(key, null) && tell("recovery", "");
      tell("recovery", `Some earlier work is still only in this browser: ${error.message}`, { "Forget it": forget });
    }
  }
}

/** Gives back the steps to undo that this tab had before it was reloaded, unless their file has changed since. */
export function recoverHistory() {
  for (const step of asList(recall("undo", "sessionStorage"))) {
    const shelf = shelfOf(step?.kind);
    if (fits(shelf, step?.value) && shelf.current.file === step.file && shelf.current.revision === step.revision) {
      record(shelf.current, { value: step.value });
    }
  }
  addEventListener("pagehide", () => {
    let room = UNDO_CHARACTERS;
    const isKept = (/** @type {import("./history.js").Step} */ { document, value }) =>
      document.file && document.shelf.current === document && value !== document.value && (room -= (value.cells ?? value.text).length) >= 0;
    const steps = done.toReversed().filter(isKept).toReversed();
    remember("undo", steps.map(({ document, value }) => ({ kind: document.shelf.kind, file: document.file, revision: document.revision, value })), "sessionStorage");
  });
}

/** Leaves what is not saved in the browser, for the next page. Returns whether that worked. */
function leaveUnsaved() {
  const entry = (/** @type {Document} */ { shelf, file, revision, value, isFixed, ticket, edits }) => ({ kind: shelf.kind, file, revision, value, isFixed, ticket, edits });
  return write(OWN_UNSAVED, unsaved.size ? [...unsaved].map(entry) : null) || unsaved.size === 0;
}

onSaved.push((hasFailed) => (hasFailed || unsaved.size === 0) && leaveUnsaved());
addEventListener("pagehide", leaveUnsaved);
addEventListener("beforeunload", (event) => leaveUnsaved() || event.preventDefault());
addEventListener("pageshow", (event) => event.persisted && saveAll());

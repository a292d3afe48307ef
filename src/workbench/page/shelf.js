// The user's maps, trees and words. Each is a document, which saves itself as a file in the workbench's folder.

import { ask, oneAtATime, pause, report } from "./api.js";
import { byId } from "./dom.js";
import { forget, record } from "./history.js";
import { tell } from "./messages.js";
import { remember } from "./settings.js";
import { change } from "./state.js";

/** Milliseconds from one save to the next, so that a stroke does not write a file for every cell. */
const SAVE_GAP = 100;

/** The documents that differ from their files. @type {Set<Document>} */
export const unsaved = new Set();
/** They are called after each try to save. @type {((hasFailed: boolean) => unknown)[]} */
export const onSaved = [];

/** @param {string} file */
export const stem = (file) => file.replace(/\.[^.]*$/, "");

export const saveAll = oneAtATime(async () => {
  /** @type {unknown} */
  let failure;
  for (const document of [...unsaved]) await document.save().catch((error) => (failure = error));
  tell("saving", "");
  if (failure) report("saving", failure, { "Try again": saveAll });
  byId("saved").textContent = failure ? "Not saved" : unsaved.size ? "Saving" : "Saved";
  onSaved.forEach((listener) => listener(Boolean(failure)));
  await pause(SAVE_GAP);
});

export class Document {
  /** @type {string | null} */
  file = null;
  /** The revision of the file that this was read from or last wrote. @type {string | null} */
  revision = null;
  /** The server knows by these a save that follows one whose answer never came. */
  ticket = `${crypto.randomUUID()}`;
  edits = 0;

  /**
   * @param {Shelf} shelf @param {any} value
   * @param {{label?: string, isFixed?: boolean}} options A shipped tree or a generated map needs no file, since its
   *   label is enough to get it again. Editing a fixed document makes a copy.
   */
  constructor(shelf, value, { label, isFixed = false } = {}) {
    this.shelf = shelf;
    this.value = value;
    this.label = label;
    this.isFixed = isFixed;
    /** The value that needs no saving. */
    this.saved = label ? value : null;
  }

  get key() {
    return this.file ?? this.label ?? "";
  }

  get name() {
    return this.file ? stem(this.file) : this.value.name;
  }

  /** @param {any} value */
  set(value) {
    this.value = value;
    this.edits++;
    if (value === this.saved && !unsaved.has(this)) return;
    unsaved.add(this);
    byId("saved").textContent = "Saving";
    saveAll();
  }

  async save() {
    const { value, shelf, revision, isFixed, file: earlier, name, ticket, edits } = this;
    const content = shelf.kind === "drawing" ? { drawing: value } : { text: isFixed ? value.stored : value.text };
    const kept = await ask("keep", { file: earlier ?? `${name}.${shelf.extensions[Number(isFixed)]}`, revision, ticket, edits, ...content });
    this.ticket = crypto.randomUUID();
    this.saved = value;
    if (this.value === value) unsaved.delete(this);
    this.moveTo(kept.file, kept.revision);
    if (earlier && earlier !== kept.file) tell("conflict", `${name} was changed in another tab or program. That work is kept, and yours is now ${this.name}.`);
  }

  /** @param {string} file @param {string | null} revision */
  moveTo(file, revision) {
    const { shelf, name } = this;
    // An evolved tree takes the file of an earlier one that is just the same.
    const earlier = shelf.documents.get(file);
    if (earlier && earlier !== this) forget(earlier);
    shelf.documents.delete(this.key);
    Object.assign(this, { file, revision, label: undefined });
    shelf.documents.set(file, this);
    shelf.files = [...new Set([...shelf.files, file])];
    if (shelf.current === this) remember(shelf.kind, file);
    if (shelf.current === this && name !== this.name) shelf.show(this);
    shelf.announce();
  }

  /** @param {string} name */
  async rename(name) {
    await saveAll();
    const { file } = await ask("rename", { file: this.file, name });
    this.shelf.files = this.shelf.files.filter((other) => other !== this.file);
    this.shelf.onRename.forEach((listener) => listener(this.key, file));
    this.moveTo(file, this.revision);
  }

  /** Its file is gone. It stays in memory, and gets a new file if it is edited or undo comes back to it. */
  loseFile() {
    const { shelf, file, name } = this;
    shelf.documents.delete(this.key);
    shelf.files = shelf.files.filter((other) => other !== file);
    Object.assign(this, { value: { ...this.value, name }, file: null, revision: null, saved: null });
    shelf.announce();
  }

  /** Takes up what another tab or program has written, unless there is work here that is not saved. */
  async reload() {
    const { file, revision: known } = this;
    if (!file || unsaved.has(this)) return;
    const { value, revision, notes } = await ask("load", { file, revision: known });
    if (!value || unsaved.has(this) || this.revision !== known) return;
    forget(this);
    Object.assign(this, { value, revision, saved: value });
    if (this.shelf.current === this) this.shelf.show(this);
    if (notes.length) tell("loading", notes.join("\n"));
  }
}

/** The documents of one kind, and the one of them that is shown. */
export class Shelf {
  /** The files in the folder, the last written first. @type {string[]} */
  files = [];
  /** Those that have been read or need no file, by their keys. @type {Map<string, Document>} */
  documents = new Map();
  /** They are called when the files or the choice change. @type {(() => void)[]} */
  watchers = [];
  /** @type {((from: string, to: string) => void)[]} */
  onRename = [];

  /** @param {"drawing" | "program" | "words"} kind Its place in the state. @param {string[]} extensions The second is a fixed document's. */
  constructor(kind, extensions) {
    this.kind = kind;
    this.extensions = extensions;
    this.current = new Document(this, null);
  }

  announce() {
    this.watchers.forEach((watcher) => watcher());
  }

  /** @param {string[]} files Of every kind. */
  list(files) {
    this.files = files.filter((file) => this.extensions.some((extension) => file.endsWith(`.${extension}`)));
    this.announce();
  }

  /** The document of a key, as its file has it now. @param {string} key */
  async get(key) {
    const document = this.documents.get(key) ?? Object.assign(new Document(this, null, { isFixed: key.endsWith(".json") }), { file: key });
    await document.reload();
    this.documents.set(key, document);
    return document;
  }

  /** @param {Document} document */
  show(document) {
    const isAnother = document !== this.current;
    if (isAnother) remember(this.kind, document.key, this.current.value ? undefined : "sessionStorage");
    this.current = document;
    change({ [this.kind]: { ...document.value, name: document.name } });
    if (isAnother) this.announce();
  }

  /** Shows another document, as one step that can be undone. @param {Document} document */
  choose(document) {
    if (this.current.value) record(this.current);
    tell("loading", "");
    this.show(document);
  }

  /** Shows a new document, which replaces nothing. @param {any} value @param {{label?: string, isFixed?: boolean}} [options] */
  add(value, options) {
    const document = new Document(this, value, options);
    this.choose(document);
    document.set(value);
    return document;
  }

  /** @param {object} changes @param {object} [gesture] */
  edit(changes, gesture) {
    const { current } = this;
    record(current, { gesture });
    const value = { ...current.value, ...changes };
    const document = current.isFixed ? new Document(this, Object.assign(value, { name: `${current.name}-edited` })) : current;
    document.set(value);
    this.show(document);
  }

  /** One that has no file is copied under the name. @param {string} name */
  async rename(name) {
    await saveAll();
    const { current } = this;
    if (!current.file) return this.add({ ...current.value, name }, { isFixed: current.isFixed && Boolean(current.value.stored) });
    const earlier = current.name;
    await current.rename(name);
    record(current, { name: earlier });
  }

  /** Deletes the shown document's file. */
  async discard() {
    await saveAll();
    const { current } = this;
    await ask("discard", { file: current.file, revision: current.revision });
    current.loseFile();
  }
}

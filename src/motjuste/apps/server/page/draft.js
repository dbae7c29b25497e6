// This tab's draft: saving it, its earlier versions, and what other tabs do to it.
// A stored draft is {format: 1, id, revision, updated, text, name, kind, file, closed, dismissed, lang}.

import { byId, say } from "./dom.js";
import { onStored, shelve, store, stored, storedUnder } from "./storage.js";

const SAVE_MS = 250;
const VERSION_MS = 120_000;
const VERSIONS = 40;
const MUCH = 80; // characters whose loss is worth a version
const scroller = byId("scroller");

const fresh = () => `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

export const allDrafts = () => storedUnder("drafts.").sort((a, b) => b.updated - a.updated);

export class Draft {
  record;
  #timer = 0;
  #isUnsaved = false;
  #versionAt = 0;

  /** `language` gives the one that is chosen, if there is a choice. */
  constructor(editor, language) {
    Object.assign(this, { editor, language });
    editor.addEventListener("change", ({ detail }) => this.#changed(detail));
    onStored((key) => key === `drafts.${this.record.id}` && this.#follow());
    document.addEventListener("visibilitychange", () => this.#leave());
    window.addEventListener("pagehide", () => this.#leave());
    window.addEventListener("beforeunload", (event) => this.#leave() || event.preventDefault());
  }

  /** Open the draft that this tab had, or else the latest, at the place where it was left. */
  resume() {
    const old = stored("draft"); // the one draft of version 0.1
    if (old && this.start({ text: old }) && !this.#isUnsaved) store("draft", undefined);
    if (this.record) return;
    const latest = stored(`drafts.${history.state?.draft}`) ?? allDrafts()[0];
    if (latest) this.open(latest);
    else this.start({ text: "" });
  }

  /** Whether it could: a draft that cannot be saved is left only if the user says so. */
  start(values) {
    const record = { format: 1, id: fresh(), name: "", kind: "text", closed: [], dismissed: [], ...values };
    if (!this.open(record)) return false;
    this.#isUnsaved = record.text !== "";
    this.#save();
    return true;
  }

  open(record) {
    if (this.record && !this.#leave() && !confirm("This draft could not be saved. Leave it all the same?")) return false;
    this.record = stored(`drafts.${record.id}`) ?? record;
    [this.#isUnsaved, this.#versionAt] = [false, 0];
    history.replaceState({ draft: record.id }, "");
    const { text, name, kind } = this.record;
    const [caret, top] = stored(`places.${record.id}`) ?? [0, 0];
    this.editor.area.readOnly = kind === "word";
    byId("about").textContent = kind === "word" ? `${name}: what you accept here becomes tracked changes. Type in Word.` : name;
    byId("unsaved").textContent = "";
    this.editor.load(text, caret);
    scroller.scrollTop = top;
    return true;
  }

  remove({ id, file }) {
    for (const key of [`drafts.${id}`, `places.${id}`]) store(key, undefined);
    const isShared = allDrafts().some((other) => other.file === file);
    for (const key of [`versions.${id}`, ...(file && !isShared ? [file] : [])]) shelve(key, () => undefined).catch(() => {});
  }

  /** A Word file goes as plain paragraphs, with its fields, code and quotations blanked. */
  forServer() {
    const [{ kind, closed }, { text }] = [this.record, this.editor];
    if (kind !== "word") return { text, format: kind };
    const [typed, lines] = [text.split("\n"), text.split("\n")];
    for (const [line, words, use] of closed) {
      const start = typed[line].split(words, use + 1).join(words).length;
      const blank = words.replace(/\p{L}/gu, (letter) => "X".repeat(letter.length));
      if (typed[line].startsWith(words, start)) lines[line] = lines[line].slice(0, start) + blank + lines[line].slice(start + words.length);
    }
    return { text: lines.join("\u2029"), format: "text" };
  }

  /** Whether nothing in a span of what was `sent` had been blanked. */
  isOpen(sent, span) {
    return sent.slice(...span) === this.editor.text.slice(...span);
  }

  dismiss(key) {
    this.record.dismissed.push(key);
    this.#isUnsaved = true;
    this.#save();
  }

  keepLanguage() {
    this.#isUnsaved ||= Boolean(this.record.revision) && this.record.lang !== this.language();
    this.#save();
  }

  isDismissed(key) {
    return this.record.dismissed.includes(key);
  }

  #changed({ start, removed, added }) {
    const { text } = this.editor;
    const isLoss = removed.length > MUCH || removed.length > text.length;
    if (isLoss || Date.now() - this.#versionAt > VERSION_MS) {
      this.#keepVersion(text.slice(0, start) + removed + text.slice(start + added.length));
    }
    this.#isUnsaved ||= text !== this.record.text;
    this.#timer ||= setTimeout(() => this.#save(), SAVE_MS);
  }

  #keepVersion(text) {
    if (!text.trim()) return;
    this.#versionAt = Date.now();
    const version = { text, at: this.#versionAt };
    const add = (versions = []) => [version, ...versions.filter((other) => other.text !== text)].slice(0, VERSIONS);
    shelve(`versions.${this.record.id}`, add).catch(() => this.#warn("cannot keep earlier versions of this draft"));
  }

  /** If another tab has written meanwhile, this one's text becomes a draft of its own. */
  #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!this.#isUnsaved) return;
    const theirs = stored(`drafts.${this.record.id}`);
    if (theirs && theirs.revision !== this.record.revision) {
      this.record = { ...this.record, id: fresh() };
      history.replaceState({ draft: this.record.id }, "");
      say("Another tab has changed this draft too. Both are kept, under Drafts.");
    }
    const record = { ...this.record, text: this.editor.text, lang: this.language() ?? this.record.lang, revision: fresh(), updated: Date.now() };
    if (!store(`drafts.${record.id}`, record)) return this.#warn("cannot save this draft");
    [this.record, this.#isUnsaved] = [record, false];
    if (byId("unsaved").textContent.includes("save this")) byId("unsaved").textContent = "";
  }

  #warn(what) {
    byId("unsaved").textContent = `The browser ${what}. Download it before you leave, or delete old drafts.`;
  }

  /** Whether all is saved. */
  #leave() {
    this.#save();
    if (this.record.revision) store(`places.${this.record.id}`, [this.editor.selection[0], scroller.scrollTop]);
    return !this.#isUnsaved;
  }

  #follow() {
    const theirs = stored(`drafts.${this.record.id}`);
    if (this.#isUnsaved || !theirs) return;
    [this.record, this.#versionAt] = [theirs, Date.now()];
    this.editor.become(theirs.text);
  }
}

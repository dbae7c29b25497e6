// The text area, and its history. Each change is announced as {start, removed, added}.

import { byId } from "./dom.js";
import { difference } from "./text.js";

const RUN_MS = 1000; // typing with no longer pause is undone as one step
const STEPS = 500;

export class Editor extends EventTarget {
  area = byId("draft");
  text = "";
  #past = [];
  #future = [];
  #typedAt = 0;

  constructor() {
    super();
    this.area.addEventListener("input", () => this.#typed());
    this.area.addEventListener("beforeinput", (event) => {
      if (!event.inputType.startsWith("history")) return;
      event.preventDefault();
      this.step(event.inputType === "historyUndo");
    });
    document.addEventListener("keydown", (event) => {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
      event.preventDefault();
      this.step(key === "z" && !event.shiftKey);
    });
    byId("undo").onclick = () => this.step(true);
    byId("redo").onclick = () => this.step(false);
  }

  get selection() {
    return [this.area.selectionStart, this.area.selectionEnd];
  }

  /** Start on another text, with no history. */
  load(text, caret = 0) {
    [this.#past, this.#future] = [[], []];
    const removed = this.text;
    this.area.value = text;
    this.text = this.area.value;
    this.area.setSelectionRange(caret, caret);
    this.#announce("load", { start: 0, removed, added: this.text });
  }

  replace([start, end], added) {
    this.#record(this.#make({ start, removed: this.text.slice(start, end), added }));
  }

  /** Change to a text, as one step that can be undone. */
  become(text) {
    if (text !== this.text) this.#record(this.#make(difference(this.text, text)));
  }

  step(back) {
    const [from, to] = back ? [this.#past, this.#future] : [this.#future, this.#past];
    if (!from.length) return;
    const { start, removed, added } = from.pop();
    to.push({ start, removed: added, added: removed });
    this.#typedAt = 0;
    this.area.focus({ preventScroll: true });
    this.#announce("change", this.#make(to.at(-1)));
  }

  #make(change) {
    this.area.setRangeText(change.added, change.start, change.start + change.removed.length, "end");
    this.text = this.area.value;
    return change;
  }

  #typed() {
    const change = difference(this.text, this.area.value, this.area.selectionEnd);
    this.text = this.area.value;
    const [last, now] = [this.#past.at(-1), performance.now()];
    const continues = last && now - this.#typedAt < RUN_MS && !change.removed && change.added.length < 3;
    if (continues && last.start + last.added.length === change.start && !/\s$/.test(last.added)) {
      last.added += change.added;
      this.#announce("change", change);
    } else this.#record(change);
    this.#typedAt = now;
  }

  #record(change) {
    this.#past = [...this.#past.slice(1 - STEPS), { ...change }];
    [this.#future, this.#typedAt] = [[], 0];
    this.#announce("change", change);
  }

  #announce(kind, detail) {
    byId("undo").disabled = !this.#past.length;
    byId("redo").disabled = !this.#future.length;
    this.dispatchEvent(new CustomEvent(kind, { detail }));
  }
}

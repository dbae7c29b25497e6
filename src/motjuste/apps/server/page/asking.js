// Asking for a word's substitutes, by mouse, touch or keyboard, and putting one in.

import { say } from "./dom.js";
import { Popover } from "./popover.js";
import { post } from "./server.js";
import { choicesOf, offsets } from "./text.js";

const SUGGESTIONS = 10;
const STEPS = { ArrowDown: 1, ArrowUp: -1 };
const TURNS = { ArrowRight: 1, ArrowLeft: -1 };

export class Asking {
  #asked = null; // the question in hand. Any change to the text drops it.
  #popover = new Popover(
    (choice) => this.#apply(choice),
    (sense) => this.ask(this.#asked.span, { ...this.#asked, sense }),
  );

  /** `controls` gives the switches, and `around` a finding's span for a caret that is in one. */
  constructor({ editor, mirror, draft, controls, around }) {
    Object.assign(this, { editor, mirror, draft, controls });
    mirror.mark(this, () => (this.#asked?.found ? [{ span: this.#asked.span, className: "target" }] : []));
    for (const kind of ["change", "load"]) editor.addEventListener(kind, () => this.dismiss());
    this.atCaret = (armed) => this.ask(around(editor.selection) ?? editor.selection, { armed });
    editor.area.addEventListener("click", () => setTimeout(this.atCaret)); // once the caret has moved
    document.addEventListener("keydown", (event) => this.#key(event));
    document.addEventListener("mousedown", (event) => event.target.closest("#popover, #settings") || this.dismiss());
    window.addEventListener("resize", () => this.#popover.isOpen && this.#place());
  }

  /** A switch has changed. */
  again() {
    if (!this.#asked) return;
    this.editor.area.focus({ preventScroll: true });
    this.ask(this.#asked.span, this.#asked);
  }

  dismiss() {
    if (!this.#asked) return;
    this.#asked.abort.abort();
    this.#asked = null;
    this.#popover.close();
    this.mirror.paintSoon();
    say("");
  }

  async ask(span, { armed = false, sense, senses } = {}) {
    this.#asked?.abort.abort();
    if (!sense) this.dismiss();
    const { text, format } = this.draft.forServer();
    if (!text.trim()) return;
    const { points, units } = offsets(text);
    const question = (this.#asked = { span, armed, sense, senses, found: !!sense, waits: true, abort: new AbortController() });
    const record = { text, format, start: points(span[0]), end: points(span[1]), n: SUGGESTIONS, sense, ...this.controls() };
    const options = { signal: question.abort.signal, doing: "Looking", show: say };
    const answer = await post("page/suggest", record, options).catch(({ message }) => ({ note: message }));
    if (this.#asked !== question) return;
    if (!answer) {
      this.dismiss();
      return armed && say("Put the caret in a word of prose, or select a short phrase.");
    }
    question.span = answer.target ? [units(answer.start), units(answer.end)] : span;
    Object.assign(question, { found: true, waits: false, senses: senses ?? answer.senses ?? [] });
    const choices = choicesOf(answer.suggestions ?? [], units).filter(({ span }) => this.draft.isOpen(text, span));
    const shown = { text: this.editor.text, choices, senses: question.senses, sense: answer.senses?.[0], note: answer.note };
    this.#popover.open(shown, armed);
    this.#place();
    this.#popover.reveal();
    this.mirror.reveal(question.span[0] + 1, 8); // in a low window, the word matters more
    this.mirror.paintSoon();
    const gloss = shown.sense ? `: ${shown.sense.gloss}` : "";
    say(answer.note ?? `${choices.length} suggestions for “${answer.target}”${gloss}`);
  }

  #place() {
    const [start, end] = this.#asked.span;
    this.#popover.place(this.mirror.rectangle(Math.min(start + 1, end)), this.mirror.rectangle(end));
  }

  #apply({ span, replacement }) {
    const old = this.editor.text.slice(...span);
    this.editor.area.focus({ preventScroll: true });
    this.editor.replace(span, replacement);
    say(`Replaced “${old}” with “${replacement}”`);
  }

  #key(event) {
    const [{ key }, popover, asked] = [event, this.#popover, this.#asked];
    const isPlain = !(event.shiftKey || event.altKey || event.ctrlKey || event.metaKey);
    if (event.isComposing || ["Shift", "Control", "Alt", "Meta", "Tab"].includes(key)) return;
    if (key === "Escape") return asked && (this.editor.area.focus({ preventScroll: true }), this.dismiss());
    if (event.target !== this.editor.area) return;
    if (key === "Enter" && (event.ctrlKey || event.metaKey)) this.atCaret(true);
    else if (!asked || !isPlain) return this.dismiss();
    else if (key in STEPS && popover.hasChoices) (asked.armed = true) && popover.move(STEPS[key]);
    else if (key in TURNS && asked.armed && popover.isOpen) popover.turn(TURNS[key]);
    else if (key === "Enter" && asked.armed) asked.waits || (popover.isArmed ? popover.pick() : this.dismiss());
    else return this.dismiss();
    event.preventDefault();
  }
}

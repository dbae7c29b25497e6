// The list of suggestions under a word, with its gloss, its opposites and its other senses.

import { button, byId, element } from "./dom.js";
import { surroundings } from "./text.js";

const [box, list, tail, preview, draft] = ["popover", "options", "tail", "preview", "draft"].map(byId);
const WEAK = 0.45; // as in results.py
const [WORDS_SHOWN, SENSES_SHOWN] = [6, 12];

export class Popover {
  #answer = { choices: [], senses: [] };
  #shown = 0;
  #active = -1; // Enter replaces nothing until a key has chosen

  /** `onPick` gets one of the choices, and `onSense` a sense's id. */
  constructor(onPick, onSense) {
    Object.assign(this, { onPick, onSense });
    box.addEventListener("mousedown", (event) => event.preventDefault()); // the draft keeps the focus
    tail.onclick = () => this.#list(this.#answer.choices.length);
  }

  get isOpen() {
    return !box.hidden;
  }

  get hasChoices() {
    return this.isOpen && this.#answer.choices.length > 0;
  }

  get isArmed() {
    return this.isOpen && this.#active >= 0;
  }

  /** `answer` has the `text`, its `choices`, the `senses`, the `sense` in hand, and a `note`. */
  open(answer, armed) {
    const { choices, senses, sense, note } = (this.#answer = answer);
    byId("gloss").replaceChildren(...(sense ? [element("i", {}, sense.pos), ` ${sense.gloss}`] : []));
    byId("note").textContent = note ?? (choices.length ? "" : "Nothing else fits here.");
    byId("opposites").textContent = sense?.opposites.length ? `Opposite: ${sense.opposites.join(", ")}` : "";
    const others = senses.slice(0, SENSES_SHOWN).filter(({ id }) => id !== sense?.id);
    byId("senses").replaceChildren(...others.map(({ id, gloss }) => button(() => this.onSense(id), `or: ${gloss}`)));
    [box.hidden, this.#active] = [false, -1];
    this.#list(Math.min(choices.filter(({ score }) => score >= WEAK).length, WORDS_SHOWN));
    this.#preview(this.#shown ? choices[0] : null);
    if (armed && this.#shown) this.#activate(0);
  }

  /** `first` and `last` are the rectangles of the word's ends. */
  place(first, last) {
    const sheet = box.parentElement.getBoundingClientRect();
    const left = Math.min((first.top === last.top ? first.left : sheet.left) - sheet.left - 17, sheet.width - box.offsetWidth);
    box.style.left = `${Math.max(left, 0)}px`;
    box.style.top = `${last.bottom - sheet.top + 9}px`;
  }

  reveal() {
    box.scrollIntoView({ block: "nearest" });
  }

  close() {
    if (!this.isOpen) return;
    box.hidden = true;
    list.replaceChildren();
    draft.removeAttribute("aria-activedescendant");
  }

  /** Moving past the last likely word unfolds the rest. */
  move(step) {
    const count = this.#answer.choices.length;
    if (this.#active + step >= this.#shown || !this.#shown) this.#list(count);
    const from = this.#active < 0 && step < 0 ? 0 : this.#active;
    this.#activate((from + step + this.#shown) % this.#shown);
  }

  turn(step) {
    const { senses, sense } = this.#answer;
    const place = senses.findIndex(({ id }) => id === sense?.id) + step + senses.length;
    if (senses.length > 1) this.onSense(senses[place % senses.length].id);
  }

  pick() {
    this.onPick(this.#answer.choices[this.#active]);
  }

  #list(count) {
    const { choices } = this.#answer;
    this.#shown = count;
    list.replaceChildren(...choices.slice(0, count).map((choice, place) => this.#option(choice, place)));
    list.hidden = !count;
    tail.hidden = count === choices.length;
    tail.textContent = `${choices.length - count} less likely`;
    draft.removeAttribute("aria-activedescendant");
    if (this.isArmed) this.#activate(this.#active);
  }

  #option(choice, place) {
    const percent = Math.round(Math.max(choice.score, 0) * 100);
    const strength = element("span", { className: "strength", title: `Strength ${percent}%` });
    strength.style.setProperty("--score", `${percent}%`);
    const isWeak = choice.score < WEAK;
    const notes = [choice.informal && "informal", choice.caution].filter(Boolean);
    const marks = notes.map((note) => element("small", {}, note));
    const ariaLabel = [choice.word, ...notes, ...(isWeak ? ["less likely"] : []), `strength ${percent}%`].join(", ");
    const option = element("li", { id: `option-${place}`, role: "option", ariaLabel, ariaSelected: "false" }, choice.word, ...marks, strength);
    option.classList.toggle("unlikely", isWeak);
    option.onmousemove = () => this.#preview(choice);
    option.onclick = () => this.onPick(choice);
    return option;
  }

  #activate(place) {
    this.#active = place;
    [...list.children].forEach((option, other) => (option.ariaSelected = String(other === place)));
    draft.setAttribute("aria-activedescendant", `option-${place}`);
    this.#preview(this.#answer.choices[place]);
  }

  #preview(choice) {
    const [before, after] = choice ? surroundings(this.#answer.text, choice.span) : [];
    preview.replaceChildren(...(choice ? [before, element("strong", {}, choice.replacement), after] : []));
  }
}

// The list of suggestions under a word. Text only ever goes into the page as text.

import { surroundings } from "./text.js";

const [box, note, list, preview, draft] = ["popover", "note", "options", "preview", "draft"].map(
  (id) => document.getElementById(id),
);

const WEAK = 0.3; // as in results.py: under this score, most edits cannot be pasted

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export class Popover {
  #choices = [];
  #active = 0;
  #text = "";

  /** `onPick` gets a choice: `{word, score, informal, caution, span, replacement}`. */
  constructor(onPick) {
    this.onPick = onPick;
    box.addEventListener("mousedown", (event) => event.preventDefault()); // the draft keeps the focus
  }

  get isOpen() {
    return !box.hidden;
  }

  get hasChoices() {
    return this.isOpen && this.#choices.length > 0;
  }

  open(anchor, text, choices, message) {
    [this.#text, this.#choices] = [text, choices];
    note.textContent = message;
    list.replaceChildren(...choices.map((choice, place) => this.#option(choice, place)));
    preview.replaceChildren();
    box.hidden = false;
    if (choices.length) this.#activate(0);
    this.place(anchor);
    box.scrollIntoView({ block: "nearest" });
  }

  place(anchor) {
    const sheet = box.parentElement.getBoundingClientRect();
    const word = [...anchor.getClientRects()].at(-1);
    const left = Math.min(word.left - sheet.left - 17, sheet.width - box.offsetWidth);
    box.style.left = `${Math.max(left, 0)}px`;
    box.style.top = `${word.bottom - sheet.top + 9}px`;
  }

  close() {
    box.hidden = true;
    list.replaceChildren();
    draft.removeAttribute("aria-activedescendant");
  }

  move(step) {
    this.#activate((this.#active + step + this.#choices.length) % this.#choices.length);
  }

  pick() {
    this.onPick(this.#choices[this.#active]);
  }

  #option(choice, place) {
    const percent = Math.round(Math.max(choice.score, 0) * 100);
    const strength = element("span", { className: "strength", title: `Strength ${percent}%` });
    strength.style.setProperty("--score", `${percent}%`);
    const isWeak = choice.score < WEAK;
    const notes = [choice.informal && "informal", choice.caution].filter(Boolean);
    const marks = notes.map((note) => element("small", {}, note));
    const ariaLabel = [choice.word, ...notes, ...(isWeak ? ["less likely"] : []), `strength ${percent}%`].join(", ");
    const option = element("li", { id: `option-${place}`, role: "option", ariaLabel }, choice.word, ...marks, strength);
    option.classList.toggle("weak", isWeak);
    option.addEventListener("mousemove", () => this.#activate(place));
    option.addEventListener("click", () => this.onPick(choice));
    return option;
  }

  #activate(place) {
    this.#active = place;
    [...list.children].forEach((option, own) => option.setAttribute("aria-selected", own === place));
    draft.setAttribute("aria-activedescendant", `option-${place}`);
    const { span, replacement } = this.#choices[place];
    const [before, after] = surroundings(this.#text, span);
    preview.replaceChildren(before, element("strong", {}, replacement), after);
  }
}

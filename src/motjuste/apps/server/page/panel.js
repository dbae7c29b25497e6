// The side panel: the checks with their counts, and the findings to step through.

import { button, byId, element, say } from "./dom.js";

const [list, checks, progress, kept] = ["findings", "checks", "progress", "kept"].map(byId);
const boxes = [...checks.querySelectorAll("input")];

export class Panel {
  #current = null; // where the open finding starts, and so which it is after the list is renewed
  #items = new Map(); // by what each shows, so that a renewed list leaves the focus where it is
  #message = "";

  constructor({ editor, mirror, reviewing, settings }) {
    Object.assign(this, { editor, mirror, reviewing, settings });
    mirror.mark(this, () => (this.#finding ? [{ span: this.#finding.span, className: "target" }] : []));
    editor.addEventListener("change", () => (this.#current = null));
    reviewing.addEventListener("findings", () => this.#show());
    reviewing.addEventListener("progress", ({ detail }) => {
      this.#message = detail;
      this.#show();
    });
    list.tabIndex = -1;
    list.addEventListener("keydown", (event) => this.#key(event));
    document.addEventListener("keydown", (event) => {
      if (event.key !== "F8") return;
      event.preventDefault();
      settings.turnOnReview();
      this.#step(event.shiftKey ? -1 : 1);
    });
  }

  get #finding() {
    return this.reviewing.findings.find(({ span }) => span[0] === this.#current);
  }

  /** Open a finding, without taking the focus. */
  point(finding) {
    this.#current = finding?.span[0] ?? null;
    this.#show();
    list.querySelector(".current")?.scrollIntoView({ block: "nearest" });
    this.mirror.paintSoon();
  }

  #go(finding) {
    this.point(finding);
    if (!finding) return this.editor.area.focus({ preventScroll: true });
    this.editor.area.setSelectionRange(finding.span[1], finding.span[1]);
    this.mirror.reveal(finding.span[1], 160);
    list.querySelector(".current .actions button").focus();
  }

  #step(step, from = this.#current ?? this.editor.selection[0] - step / 2) {
    const { findings } = this.reviewing;
    const next = step > 0 ? findings.find(({ span }) => span[0] > from) : findings.findLast(({ span }) => span[0] < from);
    this.#go(next ?? findings.at(step > 0 ? 0 : -1));
  }

  /** Do something with the open finding, and go on to the next. */
  #act(action) {
    const finding = this.#finding;
    if (!finding) return;
    const [start] = finding.span;
    say(action(finding));
    if (this.reviewing.findings.length) this.#step(1, start);
    else list.focus(); // so that one key too many is not typed into the draft
  }

  #accept(place) {
    this.#act(({ choices, target }) => {
      const { span, replacement, word } = choices[place];
      this.editor.replace(span, replacement);
      return `Replaced “${target}” with “${word}”`;
    });
  }

  #dismiss() {
    this.#act((finding) => (this.reviewing.dismiss(finding), `Dismissed “${finding.context[1]}”`));
  }

  #keep() {
    this.#act(({ context: [, term] }) => (this.settings.keep(term), `“${term}” will not be reported again`));
  }

  #key(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "ArrowDown" || key === "ArrowUp") this.#step(key === "ArrowDown" ? 1 : -1);
    else if (key === "Escape") this.#go(null);
    else if (key === "d" || key === "Delete") this.#dismiss();
    else if (key === "k") this.#keep();
    else if (this.#finding?.choices[key - 1]) this.#accept(key - 1);
    else return;
    event.preventDefault();
  }

  #show() {
    const [{ findings }, old, current] = [this.reviewing, this.#items, this.#finding];
    const hadFocus = list.contains(document.activeElement);
    this.#items = new Map();
    for (const finding of findings) {
      let key = [finding.message, ...finding.context, finding === current && finding.choices.map(({ word }) => word)].join("|");
      while (this.#items.has(key)) key += "+";
      this.#items.set(key, Object.assign(old.get(key) ?? this.#item(finding, finding === current), { finding }));
    }
    for (const [key, item] of old) if (!this.#items.has(key)) item.remove();
    [...this.#items.values()].forEach((item, place) => list.children[place] === item || list.insertBefore(item, list.children[place] ?? null));
    if (hadFocus && !list.contains(document.activeElement)) (list.querySelector(".current .actions button") ?? list).focus();
    for (const box of boxes) box.nextElementSibling.textContent = box.checked ? findings.filter(({ check }) => check === box.name).length : "";
    const total = `${findings.length || "No"} finding${findings.length === 1 ? "" : "s"}`;
    if (progress.textContent !== (this.#message || total)) progress.textContent = this.#message || total;
    kept.hidden = !this.settings.terms.length;
    if (kept.shown !== this.settings.terms) this.#showKept((kept.shown = this.settings.terms));
  }

  #showKept(terms) {
    const forget = (term) => Object.assign(button(() => this.settings.forget(term), `${term} ×`), { ariaLabel: `Report “${term}” again` });
    kept.lastElementChild.replaceChildren(...terms.map(forget));
  }

  #item({ check, message, context: [before, words, after], choices }, isCurrent) {
    const near = [before.replace(/^.*?\s(?=.{0,26}$)(?<=.{8})/s, "…"), element("mark", { className: check }, words), after.replace(/(?<=^.{22}\S*)\s.+/s, "…")];
    const item = element("li", { className: isCurrent ? "current" : "" });
    const summary = button(() => this.#go(item.finding), element("small", { className: check }, check), ...near);
    item.append(Object.assign(summary, { ariaExpanded: String(isCurrent) }));
    if (!isCurrent) return item;
    const keyed = (made, key) => Object.assign(made, { ariaKeyShortcuts: key, title: `Key: ${key}` });
    const picks = choices.map(({ word }, place) => keyed(Object.assign(button(() => this.#accept(place), word), { className: "pick" }), `${place + 1}`));
    const others = [keyed(button(() => this.#dismiss(), "Dismiss"), "D"), keyed(button(() => this.#keep(), "Keep for good"), "K")];
    item.append(element("p", {}, message), element("div", { className: "actions", role: "group", ariaLabel: `${words}: ${message}` }, ...picks, ...others));
    return item;
  }
}

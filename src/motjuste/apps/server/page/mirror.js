// The same text under the text area, one block a line. It sizes the area, and carries the marks.
// A key changes one block, and only the blocks in view get marks.

import { byId, element } from "./dom.js";

const [mirror, scroller] = ["mirror", "scroller"].map(byId);
const MARGIN = 48; // pixels between the caret and the window's edge

/** The first of `length` places that passes a test which all later ones pass too. */
function firstPassing(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = test(middle) ? [low, middle] : [middle + 1, high];
  }
  return low;
}

export class Mirror {
  #lines = [];
  #starts = [];
  #marks = new Map(); // by owner: a function that gives its {span, className}
  #frame = 0;

  constructor(editor) {
    editor.addEventListener("load", () => this.#follow(editor.text));
    editor.addEventListener("change", () => {
      this.#follow(editor.text);
      editor.area.scrollTop = 0;
      if (document.activeElement === editor.area) this.reveal(editor.selection[1]);
    });
    scroller.addEventListener("scroll", () => this.paintSoon());
    window.addEventListener("resize", () => this.paintSoon());
  }

  /** The offset of the first line in view. */
  get top() {
    return this.#starts[Math.min(this.#inView()[0], this.#starts.length - 1)];
  }

  mark(owner, marks) {
    this.#marks.set(owner, marks);
  }

  paintSoon() {
    this.#frame ||= requestAnimationFrame(() => this.#paint());
  }

  /** Where the character before an offset ends, in the window. */
  rectangle(offset) {
    const line = this.#lineAt(offset);
    const walker = document.createTreeWalker(mirror.children[line], NodeFilter.SHOW_TEXT);
    let rest = offset - this.#starts[line];
    while (walker.nextNode()) {
      if (rest <= walker.currentNode.length) {
        const range = new Range();
        range.setStart(walker.currentNode, Math.max(rest - 1, 0));
        range.setEnd(walker.currentNode, rest);
        return [...range.getClientRects()].at(-1) ?? mirror.children[line].getBoundingClientRect();
      }
      rest -= walker.currentNode.length;
    }
    return mirror.children[line].getBoundingClientRect();
  }

  reveal(offset, margin = MARGIN) {
    const [place, view] = [this.rectangle(offset), scroller.getBoundingClientRect()];
    const room = Math.min(margin, view.height / 3);
    const shift = Math.max(place.bottom + room - view.bottom, 0) + Math.min(place.top - room - view.top, 0);
    if (shift) scroller.scrollTop += shift;
  }

  #lineAt(offset) {
    return firstPassing(this.#starts.length, (line) => this.#starts[line] > offset) - 1;
  }

  #follow(text) {
    const [old, lines] = [this.#lines, text.split("\n")];
    const shortest = Math.min(old.length, lines.length);
    let [first, same, start] = [0, 0, 0];
    while (first < shortest && old[first] === lines[first]) first += 1;
    while (same < shortest - first && old.at(-1 - same) === lines.at(-1 - same)) same += 1;
    const stale = new Range();
    stale.setStart(mirror, first);
    stale.setEnd(mirror, old.length - same);
    stale.deleteContents();
    const blocks = document.createDocumentFragment();
    for (const line of lines.slice(first, lines.length - same)) blocks.append(element("div", {}, line));
    stale.insertNode(blocks);
    this.#lines = lines;
    this.#starts = lines.map((line) => (start += line.length + 1) - line.length - 1);
    this.paintSoon();
  }

  #inView() {
    const { top, bottom } = scroller.getBoundingClientRect();
    const edge = (line) => mirror.children[line].getBoundingClientRect();
    const count = this.#lines.length;
    return [firstPassing(count, (line) => edge(line).bottom > top), firstPassing(count, (line) => edge(line).top > bottom)];
  }

  #paint() {
    this.#frame = 0;
    const [first, stop] = this.#inView();
    const [from, to] = [this.#starts[first], this.#starts[stop] ?? Infinity];
    const marks = [...this.#marks.values()].flatMap((owned) => owned()).filter(({ span }) => span[1] > from && span[0] < to);
    for (let line = first; line < stop; line += 1) this.#paintLine(line, marks);
  }

  #paintLine(line, marks) {
    const [block, text, start] = [mirror.children[line], this.#lines[line], this.#starts[line]];
    const within = (offset) => Math.min(Math.max(offset - start, 0), text.length);
    const here = marks.map(({ span, className }) => [...span.map(within), className]).filter(([a, b]) => a < b);
    if ((block.painted ?? "") === here.join()) return;
    block.painted = here.join();
    const cuts = [...new Set([0, text.length, ...here.flatMap(([a, b]) => [a, b])])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((end, place) => {
      const className = here.filter(([a, b]) => a < end && cuts[place] < b).map((mark) => mark[2]).join(" ");
      const words = text.slice(cuts[place], end);
      return className ? element("mark", { className }, words) : words;
    });
    block.replaceChildren(...pieces);
  }
}

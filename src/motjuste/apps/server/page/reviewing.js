// The draft's findings. They follow the text as it is typed, and are renewed after each pause.

import { post } from "./server.js";
import { choicesOf, offsets, shifted } from "./text.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

/** What names a finding for as long as its sentence stays the same. */
const keyOf = ({ check, context }) => [check, context[0].slice(-20), context[1], context[2].slice(0, 20)].join("|");

/** It announces "findings" when they are new, and "progress" with a message. */
export class Reviewing extends EventTarget {
  findings = [];
  #abort;
  #pause;

  /** `wanted` gives the checks, the level and the terms to keep, or null while the review is off. */
  constructor({ editor, mirror, draft, wanted }) {
    super();
    Object.assign(this, { editor, mirror, draft, wanted });
    mirror.mark(this, () => this.findings);
    editor.addEventListener("load", () => this.renew(() => false));
    editor.addEventListener("change", ({ detail }) => this.#follow(detail));
  }

  /** The finding that has a caret in it. */
  at([start, end]) {
    return start === end ? this.findings.find(({ span }) => span[0] <= start && end <= span[1]) : undefined;
  }

  dismiss(finding) {
    this.draft.dismiss(keyOf(finding));
    this.#set(this.findings.filter((other) => keyOf(other) !== keyOf(finding)));
  }

  /** What is wanted has changed. The findings that `stays` passes are shown until they are renewed. */
  renew(stays) {
    this.#set(this.findings.filter(stays));
    this.#look(0);
  }

  #follow(change) {
    const count = this.findings.length;
    this.findings = this.findings.filter((finding) => {
      for (const part of [finding, ...finding.choices]) part.span = shifted(part.span, change);
      return finding.span && finding.choices.every(({ span }) => span);
    });
    if (this.findings.length < count) this.#set(this.findings);
    this.#look(PAUSE_MS);
  }

  #set(findings) {
    this.findings = findings;
    this.mirror.paintSoon();
    this.dispatchEvent(new Event("findings"));
  }

  #report(detail) {
    this.dispatchEvent(new CustomEvent("progress", { detail }));
  }

  #look(delay) {
    this.#abort?.abort();
    clearTimeout(this.#pause);
    if (this.wanted()) this.#pause = setTimeout(() => this.#review((this.#abort = new AbortController()).signal), delay);
  }

  /** From the paragraph in view to the end, and then the rest. The server remembers unchanged ones. */
  async #review(signal) {
    const { text, format } = this.draft.forServer();
    const { points, units } = offsets(text);
    const breaks = ["\n\n", "\u2029"].map((mark) => text.lastIndexOf(mark, this.mirror.top));
    const [length, top] = [points(text.length), points(Math.max(...breaks) + 1)];
    const options = { signal, doing: "Reviewing", show: (message) => message && this.#report(message) };
    let done = 0;
    try {
      for (let [start, end] of [[top, length], [0, top]]) {
        while (start < end) {
          const answer = await post("page/review", { text, format, start, end, ...this.wanted() }, options);
          if (signal.aborted) return;
          this.#merge(answer.findings, [units(start), units(answer.end)], text, units);
          [done, start] = [done + answer.end - start, answer.end];
          if (done < length) this.#report(`Reviewing… ${Math.round((100 * done) / length)}%`);
        }
      }
      this.#report("");
    } catch (error) {
      if (signal.aborted) return;
      this.#report(error.message);
      if (error.cause === "silence") this.#look(RETRY_MS);
    }
  }

  #merge(found, [start, end], text, units) {
    const fresh = found
      .filter((finding) => !this.draft.isDismissed(keyOf(finding)))
      .map((finding) => ({
        ...finding,
        className: finding.check,
        span: [units(finding.start), units(finding.end)],
        choices: choicesOf(finding.suggestions, units).filter(({ span }) => this.draft.isOpen(text, span)),
      }));
    const starts = new Set(fresh.map(({ span }) => span[0]));
    const others = this.findings.filter(({ span }) => (span[0] < start || span[0] >= end) && !starts.has(span[0]));
    this.#set([...others, ...fresh].sort((a, b) => a.span[0] - b.span[0]));
  }
}

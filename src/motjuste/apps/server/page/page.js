// The writing page: the draft, its marks, and the calls to the server.

import { Popover, element } from "./popover.js";
import { codePoints, contextOf, targetAt, unitsIn } from "./text.js";

const [draft, mirror, settings, status, undo] = ["draft", "mirror", "settings", "status", "undo"].map(
  (id) => document.getElementById(id),
);
const controls = settings.elements;
const popover = new Popover(apply);
const SUGGESTIONS = 8;
const PAUSE_MS = 400;

let asked = null; // the question in hand: {text, span, abort}. Any change to the text drops it.
let repeats = [];
let pause;

async function post(path, record, signal) {
  const body = JSON.stringify({ ...record, lang: controls.lang.value || null });
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal };
  const response = await fetch(path, request).catch(() => {
    throw new Error("The server does not answer. Is motjuste serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function paint() {
  const text = draft.value;
  const marks = repeats
    .filter(([start, end]) => !asked || end <= asked.span[0] || asked.span[1] <= start)
    .map((span) => [...span, "repeat"]);
  if (asked) marks.push([...asked.span, "target"]);
  const pieces = document.createDocumentFragment();
  let done = 0;
  for (const [start, end, className] of marks.sort((a, b) => a[0] - b[0])) {
    pieces.append(text.slice(done, start), element("mark", { className }, text.slice(start, end)));
    done = end;
  }
  mirror.replaceChildren(pieces, `${text.slice(done)}\n`);
  return mirror.querySelector(".target");
}

function dismiss() {
  asked?.abort.abort();
  asked = null;
  popover.close();
  paint();
}

async function ask(span) {
  dismiss();
  if (!span) return;
  const text = draft.value;
  const question = (asked = { text, span, abort: new AbortController() });
  paint();
  const [from, to] = contextOf(text, span);
  const record = {
    text: text.slice(from, to),
    start: codePoints(text.slice(from, span[0])),
    end: codePoints(text.slice(from, span[1])),
    n: SUGGESTIONS,
    simpler: controls.simpler.checked,
    formal: controls.formal.checked,
    spelling: controls.spelling.value || null,
  };
  const answer = await post("v1/suggest", record, question.abort.signal).catch((error) => ({
    suggestions: [],
    note: error.message,
  }));
  if (asked !== question || draft.value !== text) return;
  const units = unitsIn(record.text);
  const choices = answer.suggestions.map(({ edit, ...rest }) => ({
    ...rest,
    span: [from + units(edit.start), from + units(edit.end)],
    replacement: edit.text,
  }));
  const message = answer.note ?? (choices.length ? (answer.senses[0]?.gloss ?? "") : "Nothing else fits here.");
  popover.open(paint(), text, choices, message);
  undo.hidden = true;
  status.textContent = choices.length ? `${choices.length} suggestions for “${answer.target}”` : message;
}

function apply({ span, replacement }) {
  if (draft.value !== asked?.text) return dismiss();
  const old = draft.value.slice(...span);
  draft.focus();
  draft.setSelectionRange(...span);
  // This is the one way of editing that the browser's own undo knows of.
  if (!document.execCommand("insertText", false, replacement)) {
    draft.setRangeText(replacement, ...span, "end");
    changed();
  }
  status.textContent = `Replaced “${old}” with “${replacement}”`;
  undo.hidden = false;
}

async function markRepeats() {
  const text = draft.value;
  try {
    const found = controls.repeats.checked ? await post("page/repeats", { text }) : [];
    if (draft.value !== text) return;
    const units = unitsIn(text);
    repeats = controls.repeats.checked ? found.map((span) => span.map(units)) : [];
    paint();
  } catch (error) {
    status.textContent = error.message;
  }
}

function save(key, value) {
  try {
    localStorage.setItem(`motjuste.${key}`, JSON.stringify(value));
  } catch {
    status.textContent = "The browser cannot save this draft. Copy it before you leave.";
  }
}

function saved(key) {
  try {
    return JSON.parse(localStorage.getItem(`motjuste.${key}`));
  } catch {
    return null;
  }
}

/** Keep the marks that a change did not touch, until the server sends new ones. */
function shiftRepeats() {
  const [old, text] = [mirror.textContent.slice(0, -1), draft.value];
  const shift = text.length - old.length;
  let same = 0;
  while (same < old.length && old[same] === text[same]) same += 1;
  repeats = repeats.flatMap(([start, end]) => {
    const moved = start + shift > same && old.slice(start, end) === text.slice(start + shift, end + shift);
    return end < same ? [[start, end]] : moved && start > same ? [[start + shift, end + shift]] : [];
  });
}

function changed() {
  shiftRepeats();
  dismiss();
  status.textContent = "";
  undo.hidden = true;
  save("draft", draft.value);
  clearTimeout(pause);
  if (controls.repeats.checked) pause = setTimeout(markRepeats, PAUSE_MS);
}

function askAtCaret() {
  ask(targetAt(draft.value, draft.selectionStart, draft.selectionEnd));
}

function showSettings() {
  document.documentElement.dataset.theme = controls.theme.value;
  draft.lang = controls.lang.value;
  markRepeats();
}

draft.addEventListener("input", changed);
draft.addEventListener("click", () => setTimeout(askAtCaret)); // once the caret has moved
draft.addEventListener("keydown", (event) => {
  if (event.isComposing || ["Shift", "Control", "Alt", "Meta", "Tab"].includes(event.key)) return;
  const steps = { ArrowDown: 1, ArrowUp: -1 };
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) askAtCaret();
  else if (popover.hasChoices && !event.shiftKey && event.key in steps) popover.move(steps[event.key]);
  else if (popover.hasChoices && !event.shiftKey && event.key === "Enter") popover.pick();
  else return asked && dismiss();
  event.preventDefault();
});
document.addEventListener("mousedown", (event) => {
  if (asked && !event.target.closest("#popover, #settings")) dismiss();
});
window.addEventListener("resize", () => popover.isOpen && popover.place(paint()));
undo.addEventListener("click", () => {
  draft.focus();
  document.execCommand("undo");
});
settings.addEventListener("change", () => {
  save("settings", Object.fromEntries(new FormData(settings)));
  showSettings();
  if (asked) ask(asked.span);
});

const chosen = saved("settings") ?? {};
for (const control of controls) {
  if (control.type === "checkbox") control.checked = control.name in chosen;
  else control.value = chosen[control.name] ?? "";
}
draft.value = saved("draft") ?? "";
paint();
showSettings();

const { languages } = await (await fetch("health")).json();
const names = new Intl.DisplayNames(["en"], { type: "language" });
if (languages.length > 1) {
  controls.lang.append(...languages.map((code) => new Option(names.of(code), code, false, code === chosen.lang)));
  controls.lang.hidden = false;
  showSettings();
}

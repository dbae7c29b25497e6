// Spans are [start, end] in UTF-16 units, as the browser counts. The server counts code points.

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}]+)*/gu;
const LONGEST_TARGET = 100;
const CONTEXT = 5000;

export const codePoints = (text) => Array.from(text).length;

/** A function from an offset in code points to one in UTF-16 units. */
export function unitsIn(text) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return (offset) => offsets[offset];
}

/** The word at the caret, or the whole words that a selection touches; null if there are none. */
export function targetAt(text, start, end) {
  if (end - start > LONGEST_TARGET) return null;
  const from = Math.max(start - LONGEST_TARGET, 0);
  const touched = [...text.slice(from, end + LONGEST_TARGET).matchAll(WORD)]
    .map((match) => [from + match.index, from + match.index + match[0].length])
    .filter(([first, last]) => (start < end ? first < end && start < last : first <= start && start <= last));
  return touched.length ? [touched[0][0], touched.at(-1)[1]] : null;
}

/** The part of a document that is sent with a target. It never cuts a character in two. */
export function contextOf(text, [start, end]) {
  const whole = (offset) => offset - (/[\udc00-\udfff]/.test(text[offset] ?? "") ? 1 : 0);
  return [Math.max(whole(Math.max(start - CONTEXT, 0)), 0), whole(end + CONTEXT)];
}

/** The words on each side of a span, within its sentence, for a preview. */
export function surroundings(text, [start, end], reach = 34) {
  const before = text.slice(Math.max(start - reach, 0), start);
  const after = text.slice(end, end + reach);
  const opening = before.replace(/^[^]*(?:[.!?]["”’]?\s+|\n)/, "");
  const closing = after.replace(/([.!?]["”’]?)\s[^]*|\n[^]*/, "$1");
  return [
    opening === before && start > reach ? `…${before.replace(/^\S*\s/, "")}` : opening,
    closing === after && end + reach < text.length ? `${after.replace(/\s\S*$/, "")}…` : closing,
  ];
}

// Spans are [start, end] in UTF-16 units, as the browser counts. The server counts code points.

/** For one text, functions from units to code points and back. */
export function offsets(text) {
  const pairs = [...text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g)].map((match) => match.index);
  return {
    points: (offset) => offset - pairs.filter((index) => index < offset).length,
    units: (offset) => offset + pairs.filter((index, before) => index - before < offset).length,
  };
}

/** What was `removed` and `added` at `start` to make one text another. It ends at the caret, if it can. */
export function difference(old, text, caret = 0) {
  const shortest = Math.min(old.length, text.length);
  let [start, same] = [0, 0];
  while (same < Math.min(shortest, text.length - caret) && old[old.length - 1 - same] === text[text.length - 1 - same]) same += 1;
  while (start < shortest - same && old[start] === text[start]) start += 1;
  return { start, removed: old.slice(start, old.length - same), added: text.slice(start, text.length - same) };
}

/** A span after a change, or null if the change reached into it. */
export function shifted([first, last], { start, removed, added }) {
  const shift = added.length - removed.length;
  if (last <= start) return [first, last];
  return first >= start + removed.length ? [first + shift, last + shift] : null;
}

/** The server's suggestions, each with the `span` and the `replacement` of its edit. */
export function choicesOf(suggestions, units) {
  return suggestions.map(({ edit, ...rest }) => ({
    ...rest,
    span: [units(edit.start), units(edit.end)],
    replacement: edit.text,
  }));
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

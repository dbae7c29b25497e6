"""The default checks on well-edited documents and on planted faults, and their speed.

FOLDER has the documents as *.md, and planted.tsv: a file, a check, a stretch of the file, and what
replaces that, with the fault in brackets. Findings are judged on the sheet that --sheet writes.
"""

import argparse
import json
import random
import time
from collections import Counter
from pathlib import Path

from memory import peak_megabytes

from motjuste import Document, Suggester


def as_item(text, found):
    first, last = text.rfind("\n\n", 0, found.start) + 1, text.find("\n\n", found.end)
    marked = f"{text[first : found.start]}«{found.target}»{text[found.end : last]}".strip()
    edit = found.suggestions[0].edit
    before, after = text[max(edit.start - 60, first) : edit.start], text[edit.end :][:60]
    new = f"…{before}«{edit.text}»{after}…"
    return f"{marked}\n  {found.message}\n  {' '.join(new.split())}"


def on_edited(suggester, texts):
    words = sum(len(text.split()) for text in texts.values())
    documents = [Document.from_text(text, "markdown") for text in texts.values()]
    found = [(document.text, x) for document in documents for x in suggester.review(document)]
    checks = Counter(finding.check for _, finding in found)
    print(f"{1000 * len(found) / words:.1f} findings in 1,000 of {words:,} words:", checks)
    return [("edited", as_item(*pair)) for pair in found]


def on_planted(suggester, texts, faults):
    found, items = Counter(), []
    for name, check, old, new in faults:
        start = texts[name].index(old) + new.index("[")
        end = start + new.index("]") - new.index("[") - 1
        text = texts[name].replace(old, new.replace("[", "").replace("]", ""))
        findings = suggester.review(Document.from_text(text, "markdown"))
        if hit := next((x for x in findings if x.start < end and start < x.end), None):
            found[check] += 1
            items.append(("planted", as_item(text, hit)))
    planted = Counter(check for _, check, *_ in faults)
    print(f"{found.total()} of {len(faults)} planted faults:", found, "of", planted)
    return items


def speed(texts, words):
    """A word is added to each copy of a paragraph, so that no answer is remembered."""
    paragraphs, whole = [p for text in texts for p in text.split("\n\n") if "```" not in p], []
    while (count := sum(len(part.split()) for part in whole)) < words:
        whole += [f"{paragraph} {len(whole)}" for paragraph in paragraphs]
    text = "\n\n".join(whole)
    text = text[: len(text) * words // count]
    began = time.perf_counter()
    times = [
        time.perf_counter() - began
        for _ in Suggester.load().review(Document.from_text(text, "markdown"))
    ]
    print(
        json.dumps(
            {
                "words": words,
                "first s": times[0],
                "all s": times[-1],
                "findings": len(times),
                "peak MB": peak_megabytes(),
            }
        )
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheet", type=Path)
    parser.add_argument("--words", type=int, help="only time a text of this length")
    options = parser.parse_args()
    texts = {path.name: path.read_text("utf-8") for path in sorted(options.folder.glob("*.md"))}
    if options.words:
        speed(texts.values(), options.words)
        return
    suggester, lines = (
        Suggester.load(),
        (options.folder / "planted.tsv").read_text("utf-8").splitlines(),
    )
    items = on_edited(suggester, texts)
    items += on_planted(suggester, texts, [line.split("\t") for line in lines])
    if options.sheet:
        random.Random(0).shuffle(items)
        options.sheet.write_text("".join(f"{n} {x}\n\n" for n, (_, x) in enumerate(items)))
        options.sheet.with_suffix(".key").write_text(json.dumps([kind for kind, _ in items]))


if __name__ == "__main__":
    main()

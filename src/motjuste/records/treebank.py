"""CoNLL whose rows start with the token's number, as CoNLL-U's do."""

from collections.abc import Callable, Sequence
from typing import Any

import conllu
from conllu.exceptions import ParseException

from motjuste.errors import UsageError
from motjuste.text.edits import Edit, apply_all
from motjuste.text.spans import Span

_TREEBANK = ("lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


class Sentence:
    """One sentence's lines. `words` are its written words, each with its span in `text`.

    A word that joins several, as "dell'" does, comes with its parts after it.
    """

    def __init__(self, lines: str) -> None:
        self._comments = [line for line in lines.splitlines() if line.startswith("#")]
        rows = [line for line in lines.splitlines() if line.strip() and not line.startswith("#")]
        self._separator = "\t" if "\t" in "".join(rows) else " "
        widths = {row.count(self._separator) - 1 for row in rows}
        if len(widths) != 1 or min(widths) < 0:
            raise UsageError("Each line of a sentence needs the same columns, from its number on.")
        others = _TREEBANK if widths == {len(_TREEBANK)} else tuple(map(str, range(min(widths))))
        as_written = dict.fromkeys(("form", *others), lambda row, place: row[place])
        table = "\n".join(row.replace(self._separator, "\t") for row in rows)
        try:
            (self._tokens,) = conllu.parse(table, ("id", "form", *others), as_written)
        except (ParseException, ValueError) as error:
            raise UsageError(f"This is not CoNLL ({error}). Number each token.") from None
        self.text, self.words = "", list[tuple[Span, list[Any]]]()
        joined_to = 0
        for token in self._tokens:
            number = token["id"]
            if isinstance(number, int) and number <= joined_to:
                self.words[-1][1].append(token)
            elif isinstance(number, int) or (number and number[1] == "-"):
                joined_to = number if isinstance(number, int) else number[2]
                self.words.append(((len(self.text), len(self.text + token["form"])), [token]))
                self.text += token["form"] + " " * ("SpaceAfter=No" not in token.get("misc", ""))
        self.text = self.text.rstrip()

    def can_take(self, edit: Edit) -> bool:
        """Whether an edit puts one word for each, so that the numbers and the tree stay true."""
        covered = self._covered(edit)
        spans = [span for span, _ in covered]
        return (
            len(self.text[edit.start : edit.end].split()) == len(edit.text.split()) == len(spans)
            and (spans[0][0], spans[-1][1]) == (edit.start, edit.end)
            and all(len(tokens) == 1 for _, tokens in covered)
            # Neighbours are rewritten when the gender changes, and then their features are false.
            and (len(spans) == 1 or not any("Gender" in t.get("feats", "") for _, (t,) in covered))
        )

    def edited(self, edits: Sequence[Edit], number: int, lemma: Callable[[str, str], str]) -> str:
        """The lines of a variant. `lemma` takes a word and its universal part of speech."""
        changed = {
            token["id"]: word
            for edit in edits
            for (_, (token,)), word in zip(self._covered(edit), edit.text.split(), strict=True)
            if word != token["form"]
        }
        rows = []
        for token in self._tokens:
            cells = dict(token, id=conllu.serializer.serialize_field(token["id"]))
            if word := changed.get(token["id"]):
                cells["form"] = word
                if cells.get("lemma", "_") != "_":
                    cells["lemma"] = lemma(word.lower(), cells["upos"])
            rows.append(self._separator.join(cells.values()))
        comments = {"text": lambda _: apply_all(self.text, edits)}
        comments["sent_id"] = lambda old: f"{old}-{number}"
        parts = ((line, *map(str.strip, line[1:].partition("="))) for line in self._comments)
        head = [f"# {k} = {comments[k](v)}" if k in comments else line for line, k, _, v in parts]
        return "\n".join([*head, *rows]) + "\n"

    def _covered(self, edit: Edit) -> list[tuple[Span, list[Any]]]:
        return [word for word in self.words if word[0][0] < edit.end and edit.start < word[0][1]]

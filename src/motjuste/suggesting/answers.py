"""One record in and one out: what the command line and the HTTP API share."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from motjuste.documents.document import Document
from motjuste.errors import UsageError
from motjuste.jobs.batching import abreast
from motjuste.jobs.stopping import checkpoint
from motjuste.languages.loading import load_language
from motjuste.records.conll import is_tag
from motjuste.records.writing import set_aside
from motjuste.substitute.results import Result, Variant
from motjuste.substitute.tokens import retokenised
from motjuste.suggesting.suggester import Suggester

Values = Mapping[str, Any]
_NO_SPAN = (None, "")


def suggest_record(
    tool: Suggester, record: Values, options: Values, column: str = "text"
) -> dict[str, Any]:
    """The record with its suggestions. `options` are keywords of `Suggester.suggest`."""
    return _with(record, tool.suggest(**{**options, **target_keywords(record, column)}), column)


def rank_record(
    tool: Suggester, record: Values, options: Values, column: str = "text"
) -> dict[str, Any]:
    """The record with its `candidates` in order."""
    keywords = {**options, **target_keywords(record, column)}
    keywords["candidates"] = _listed(record.get("candidates") or options.get("candidates"))
    return _with(record, tool.rank(**keywords), column)


def augment_record(
    tool: Suggester, record: Values, options: Values, column: str = "text"
) -> dict[str, Any]:
    """The record with its `variants`. It may add words or [start, end] pairs to `protect`."""
    protected = _listed(record.get("protect") or [])
    if not isinstance(protected, list):
        raise UsageError('"protect" must be a list of words, or of [start, end] pairs.')
    words = [*options.get("protect", ()), *(entry for entry in protected if isinstance(entry, str))]
    keywords = {**options, "protect": words}
    record = set_aside(record, ["variants"])
    if isinstance(record.get("conllu"), str):
        return {**record, "variants": _numbered_variants(tool, record["conllu"], keywords)}
    if "tokens" in record and ("ner_tags" in record or column not in record):
        return {**record, "variants": _tagged_variants(tool, record, keywords)}
    spans = [entry for entry in protected if not isinstance(entry, str)]
    variants = tool._varier(**keywords).of_a_text(_text(record, column), spans)
    return {**record, "variants": [variant.to_dict() for variant in variants]}


def each_record(
    tool: Suggester, records: Sequence[Values], task: Callable[[Suggester, Values], dict[str, Any]]
) -> list[dict[str, Any] | Exception]:
    """What one of the functions above gives for each record, or what it raises."""

    def attempt(record: Values) -> dict[str, Any] | Exception:
        try:
            checkpoint()
            return task(tool, record)
        except Exception as error:
            return error

    return list(abreast(attempt, records))


def augment_whole(tool: Suggester, document: Document, options: Values) -> list[Variant]:
    """A document's variants."""
    return next(tool.augment([document], **options))


def review_record(tool: Suggester, record: Values, options: Values) -> dict[str, Any]:
    """The record with the `findings` in its `text`, which has the `format` among the options."""
    keywords = dict(options)
    document = Document.from_text(record["text"], keywords.pop("format", "text"))
    findings = [finding.to_dict() for finding in tool.review(document, **keywords)]
    return set_aside(record, ["findings"]) | {"findings": findings}


def _with(record: Values, result: Result, column: str) -> dict[str, Any]:
    answer = result.to_dict()
    return set_aside(record, answer.keys() - {column, "start", "end"}) | answer


def _numbered_variants(tool: Suggester, lines: str, keywords: Values) -> list[dict[str, Any]]:
    from motjuste.records.treebank import Sentence

    sentence, language = Sentence(lines), load_language(tool.lang)
    entities = [
        span
        for span, (token, *_) in sentence.words
        if any(is_tag(cell) and cell != "O" for cell in list(token.values())[2:])
    ]
    variants = tool._varier(**keywords).of_a_text(sentence.text, entities, sentence.can_take)

    def lemma(word: str, upos: str) -> str:
        return language.lemma(word, upos.lower())

    return [
        asdict(variant) | {"conllu": sentence.edited(variant.edits, number, lemma)}
        for number, variant in enumerate(variants, 1)
    ]


def _tagged_variants(tool: Suggester, record: Values, keywords: Values) -> list[dict[str, Any]]:
    """Every list of the record that has one value for each token is realigned."""
    tokens = _listed(record["tokens"])
    tags = _listed(record.get("ner_tags", ["O"] * len(tokens) if isinstance(tokens, list) else []))
    (variants,) = tool.augment_tokens([(tokens, tags)], **keywords)
    aligned = {
        key: values
        for key, values in {**record, "ner_tags": tags}.items()
        if isinstance(values, list)
        and len(values) == len(tokens)
        and key in record
        and key != "protect"
    }
    rows = []
    for variant in variants:
        _, origins = retokenised(tokens, variant.edits)
        moved = {key: _realigned(values, origins) for key, values in aligned.items()}
        rows.append(
            {
                "text": variant.text,
                "edits": [*map(asdict, variant.edits)],
                **moved,
                "tokens": variant.tokens,
            }
        )
    return rows


def _realigned(values: list[Any], origins: list[int]) -> list[Any]:
    """Where one token became several, a chunk that it began goes on."""

    def continued(value: Any) -> Any:
        if isinstance(value, list):
            return [continued(part) for part in value]
        return re.sub("^B-", "I-", value) if isinstance(value, str) else value

    pairs = zip(origins, [-1, *origins], strict=False)
    return [
        continued(values[origin]) if origin == before else values[origin]
        for origin, before in pairs
    ]


def _text(record: Values, column: str) -> Any:
    if column not in record:
        raise UsageError(
            f'The record has no "{column}", only {list(record)[:8]}. Add one, or use --column.'
        )
    return record[column]


def target_keywords(record: Values, column: str) -> dict[str, Any]:
    """How a record names its target: by `start` and `end`, by `word`, or by brackets."""
    text, start, end = _text(record, column), record.get("start"), record.get("end")
    if start not in _NO_SPAN or end not in _NO_SPAN:
        return {"text": text, "span": (_number(start), _number(end)), "word": None, "nth": None}
    if record.get("word") not in _NO_SPAN:
        return {"text": text, "word": record["word"], "nth": _number(record.get("nth"))}
    return {"text": text}


def _number(value: Any) -> Any:
    """A whole number as a spreadsheet or a data frame may give it: "8", "8.0", 8.0, "1,024"."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if not isinstance(value, str):
        return value
    match = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[,. \xa0]\d{3}){1,2})(?:[.,]00?)?", value.strip())
    return int(re.sub(r"\D", "", match[1])) if match else value.strip() or None


def _listed(value: Any) -> Any:
    """A list as a cell holds it: in JSON, or between semicolons, bars or commas."""
    if not isinstance(value, str):
        return value
    if value.lstrip().startswith("["):
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            value = re.sub(r"""^\s*\[['"]?|['"]?\]\s*$|['"](?=,)|(?<=, )['"]""", "", value)
    mark = next((mark for mark in ";|\n" if mark in value), ",")
    return [part.strip() for part in value.split(mark) if part.strip()]

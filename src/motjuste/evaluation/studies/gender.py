"""Table 5's Italian columns in Wada et al. (2022): does the article sway a substitute's gender?"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from motjuste.encoders.protocol import Encoder
from motjuste.encoders.reading import Reading
from motjuste.errors import MotjusteError
from motjuste.evaluation.benchmarks import Benchmark
from motjuste.evaluation.metrics import TOP
from motjuste.evaluation.predictions import Predictions
from motjuste.evaluation.report import Cell, Section
from motjuste.evaluation.statistics import totals
from motjuste.index.format import Index
from motjuste.jobs.progress import Progress
from motjuste.languages.italian.language import Italian
from motjuste.languages.italian.lexicon import Mark
from motjuste.languages.italian.neighbours import Neighbours
from motjuste.languages.italian.site import ItalianSite
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.assembly import assemble
from motjuste.substitute.fluent.pool import Pool
from motjuste.substitute.fluent.unfitted import PaperScorer
from motjuste.substitute.method import Method
from motjuste.substitute.paper import PaperMethod, PaperSettings, rerank_scores
from motjuste.substitute.style import Style
from motjuste.suggesting.suggester import Suggester
from motjuste.text.edits import match_case
from motjuste.text.spans import Target

_COLUMNS = {"un": "m", "una": "f", "la/le": "f", "il/i": "m"}
_GENDERS = {Mark.MASCULINE: "m", Mark.FEMININE: "f"}


def study_gender(
    benchmark: Benchmark,
    encoder: Encoder,
    index: Index,
    rerank: str,
    baselines: Mapping[str, Predictions],
    progress: Progress,
) -> list[Section]:
    """The paper's rows, and reranking with the article as it is, hidden, or repaired."""
    italian = Italian()
    columns = {
        item.id: column
        for item in benchmark.items
        for column in _COLUMNS
        if item.pos == "noun" and Neighbours.of(item.target).previous in column.split("/")
    }
    if not columns:
        raise MotjusteError("No target is a noun after un, una, la, le, il or i. Use other data.")
    nouns = replace(benchmark, items=[item for item in benchmark.items if item.id in columns])
    runs = dict(baselines)
    for name, method in _methods(encoder, index, italian, rerank).items():
        suggester, lists = Suggester(method, "it", Style(), ()), {}
        for done, item in enumerate(nouns.items, 1):
            lists[item.id] = nouns.predict(suggester, item, 2 * TOP)
            progress(name, done, len(nouns.items))
        runs[name] = Predictions(nouns.layout, lists)

    def agreement(words: Mapping[str, Iterable[str]]) -> list[Cell]:
        found: dict[str, list[bool]] = {column: [] for column in _COLUMNS}
        for key, column in columns.items():
            genders = filter(None, (_gender(italian, word) for word in words.get(key, ())))
            found[column] += [gender == _COLUMNS[column] for gender in genders]
        return [
            100 * sum(agreeing) / len(agreeing) if agreeing else None for agreeing in found.values()
        ]

    rows: list[list[Cell]] = []
    for name, run in runs.items():
        best = {key: [word for word, _ in ranked[:TOP]] for key, ranked in run.lists.items()}
        rows.append([name, *agreement(best), totals(nouns.score(run)).get("f@10")])
    rows.append(["gold", *agreement({item.id: item.votes for item in nouns.items}), None])
    rows.append(["targets", *map([*columns.values()].count, _COLUMNS), len(columns)])
    method_text = (
        "The percentage of top-ten substitutes that have the gender of the article before a noun "
        "target, among nouns of one gender in the lexicon. A method that the article does not sway "
        "is close to the gold. The rows marked Eq. 4 alone order fluent's pool by that cosine only."
    )
    header = ["method", *_COLUMNS, "F"]
    return [Section("articles", "Agreement with the article (Table 5)", method_text, header, rows)]


class _ArticleRepaired(PaperScorer):
    def cosines(self, pool: Pool) -> Array:
        sight, text = pool.sight, pool.site.target.text
        edited = (Target(found.edit.apply(text), *found.span) for found in pool.candidates)
        vectors = np.array([sight.reader.look(target).reading.vectors for target in edited])
        return rerank_scores(sight.reading.vectors, vectors, sight.reader.encoder.info.parts)


class _ArticleHidden(PaperScorer):
    def cosines(self, pool: Pool) -> Array:
        site = pool.site
        assert isinstance(site, ItalianSite)
        text, start, end = site.target.text, site.target.start, site.target.end
        first = min((word.start for word, _ in site.realiser.agreement.phrase.left), default=start)
        bare = Target(text[:first] + text[start:], first, first + end - start)
        return _in_place(pool, pool.sight.reader.look(bare).reading)


def _in_place(pool: Pool, reading: Reading) -> Array:
    words = [match_case(candidate.form, reading.window.word) for candidate in pool.candidates]
    return rerank_scores(reading.vectors, reading.swap(words), pool.sight.reader.encoder.info.parts)


def _methods(encoder: Encoder, index: Index, italian: Italian, rerank: str) -> dict[str, Method]:
    paper, fluent = PaperSettings(), assemble(encoder, index, italian, rerank)
    scorers = {"plain": PaperScorer, "hidden": _ArticleHidden, "repaired": _ArticleRepaired}
    return {
        "paper": PaperMethod(encoder, index, rerank, paper),
        "paper, no reranking": PaperMethod(encoder, index, "none", paper),
        "paper, no reranking or heuristic": PaperMethod(
            encoder, index, "none", replace(paper, min_distance=0)
        ),
        "fluent, no reranking": assemble(encoder, index, italian, "none"),
        **{
            f"Eq. 4 alone, article {name}": replace(fluent, scorer=kind(rerank=True))
            for name, kind in scorers.items()
        },
        "fluent": fluent,
    }


def _gender(italian: Italian, lemma: str) -> str | None:
    lexicon = italian.lexicon
    nouns = [reading for reading in lexicon.paradigms.readings(lemma) if reading.cell.pos == "noun"]
    if not nouns:
        return None
    marks = Mark(int(lexicon.marks[max(nouns, key=lexicon.weight).entry]))
    return _GENDERS.get(marks & (Mark.MASCULINE | Mark.FEMININE))

"""The ranker's evidence that needs no pass of the encoder for the candidate.

Each feature is named "kind: detail". Explanations add up the features of one kind.
"""

from collections.abc import Iterator

import numpy as np
from rapidfuzz.distance import Levenshtein

from motjuste.languages.protocol import Features
from motjuste.maths.arrays import Array
from motjuste.substitute.fluent.memory import Memory
from motjuste.substitute.fluent.pool import Pool
from motjuste.thesaurus.format import PARTS

_Columns = Iterator[tuple[str, Array | float]]


def pool_features(pool: Pool, memory: Memory, brief: bool = False) -> Features:
    """One value of each feature for each lemma. The `brief` ones need no scan of the index."""
    site, texts = pool.site, [lemma.text for lemma in pool.lemmas]
    columns = (*_index(pool), *_spelling(pool, texts), *_target(pool))
    features = {name: np.full(len(texts), column) for name, column in columns}
    features |= site.evidence(pool.lemmas, brief) | pool.listed.features(pool.lemmas)
    return features | memory.features(site.lemma.text, site.pos, texts)


def _index(pool: Pool) -> _Columns:
    site, sight = pool.site, pool.sight
    assert sight.reader.index
    rows, in_form = site.rows(pool.lemmas)
    queries = [sight.contextual, sight.sense(site.spellings), sight.reader.centre]
    products = sight.reader.index.table.products_of(rows, np.array(queries, np.float32))
    indexed = rows >= 0
    yield "index: has it", indexed
    yield "index: has its form", in_form >= 0
    yield "index: score", sight.fits_of(site.spellings, rows) * indexed
    for column, name in enumerate(("use", "sense", "average word")):
        yield f"index: best cosine to the {name}", products[:, :, column].max(axis=1) * indexed
        yield f"index: mean cosine to the {name}", products[:, :, column].mean(axis=1) * indexed


def _spelling(pool: Pool, texts: list[str]) -> _Columns:
    target = pool.site.lemma.text
    distances = [Levenshtein.normalized_distance(target, text) for text in texts]
    yield "spelling: alike", np.maximum(0.7 - np.array(distances), 0)
    yield "spelling: same start", np.array([len(t) > 3 and t[:4] == target[:4] for t in texts])
    yield "spelling: holds the target", np.array([target in text for text in texts])
    yield "spelling: within the target", np.array([text in target for text in texts])
    yield "spelling: length", np.log([len(text) + 1 for text in texts])
    yield "form: words", np.minimum([text.count(" ") for text in texts], 3)
    yield "form: hyphen", np.array(["-" in text for text in texts])
    yield "form: in the lexicon", np.array([lemma.exact for lemma in pool.lemmas])
    yield "form: has a stand-in", np.array([lemma.entry >= 0 for lemma in pool.lemmas])


def _target(pool: Pool) -> _Columns:
    site = pool.site
    for pos in PARTS:
        yield f"target: {pos}", site.pos == pos
    yield "target: frequency", site.lemma.zipf
    yield "target: typical use", min(pool.sight.typicality(site.spellings), 0.95)
    yield "target: alone", pool.sight.alone

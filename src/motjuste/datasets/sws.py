"""Smart Word Suggestions (Wang et al., 2023): what natives would change in learners' text."""

import json
from pathlib import Path

from motjuste.datasets.items import Item
from motjuste.datasets.spacing import detokenise
from motjuste.errors import MotjusteError
from motjuste.languages.loading import load_language
from motjuste.text.files import read_text
from motjuste.text.spans import Target


def read_sws(path: Path) -> list[Item]:
    """Read `sws_eval.json`, or the one in a folder. The votes are for inflected words."""
    path = path / "sws_eval.json" if path.is_dir() else path
    items, english = [], load_language("en")
    try:
        for key, entry in json.loads(read_text(path)).items():
            text, spans = detokenise(entry["sentence_split"])
            for (first, stop), votes, *_ in entry["substitutes"]:
                target = Target(text, spans[first][0], spans[stop - 1][1])
                lemma, pos = target.word.lower(), english.describe(target.word).pos or ""
                items.append(
                    Item(f"{key}/{first}-{stop}", target, lemma, pos, dict(votes), {}, [*votes])
                )
    except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
        raise MotjusteError(
            f"{path} is not an SWS file ({error!r}). Give one such as sws_eval.json."
        ) from error
    return items

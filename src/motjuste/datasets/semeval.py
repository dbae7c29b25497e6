"""SemEval-2007 task 10, and the sets in its formats: EVALITA 2009 and Melamud's CoInCo."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from motjuste.datasets.items import Item
from motjuste.errors import MotjusteError
from motjuste.text.files import read_lines, read_text
from motjuste.text.spans import Target

_POS = {"n": "noun", "v": "verb", "a": "adj", "j": "adj", "r": "adv"}
# The published XML is not well-formed, so no XML parser will take it. It has stray bytes too.
_INSTANCE = re.compile(
    r"""<instance\s+id\s*=\s*["']([^"']+)["'][^>]*>\s*<context>(.*?)</context>""", re.DOTALL
)
_GOLD_LINE = re.compile(r"\s*(\S.*?\.\w)\s+(\S+)\s+::(?!:)\s*(.*)")


def read_semeval(folder: Path, split: str | None = None) -> list[Item]:
    """Read a folder's contexts (`*.xml` or `*.preprocessed`) and gold (`*gold*`).

    `split` picks the gold files that have it in their name; by default, all are read.
    """
    if not folder.is_dir():
        raise MotjusteError(f"{folder} is not a folder. Give the folder with the gold files.")
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    targets = _targets(files)
    golds = [p for p in files if "gold" in p.name.lower() and not p.name.endswith("candidates")]
    gold = {path: dict(_gold(path)) for path in golds if "mwgold" not in path.name.lower()}
    chosen = {
        key: votes for path in _of_split(list(gold), split) for key, votes in gold[path].items()
    }
    if not targets or not chosen:
        lacking = f"gold file for the split {split or 'all'!r}" if targets else "contexts"
        raise MotjusteError(
            f"{folder} has no {lacking}. It needs *.xml or *.preprocessed files, and files with "
            "'gold' and the split in their name."
        )
    pools = _pools(files, [pair for by_item in gold.values() for pair in by_item.items()])
    items = []
    for (lexelt, number), votes in chosen.items():
        if number not in targets:
            raise MotjusteError(f"{folder} has gold for {lexelt} {number} but not its context.")
        lemma, pos = re.sub(r"(\.\w)+$", "", lexelt).lower(), _POS.get(lexelt[-1].lower(), "noun")
        candidates = pools.get(_pool_key(lexelt), list(votes))
        items.append(Item(f"{lexelt} {number}", targets[number], lemma, pos, votes, {}, candidates))
    return items


def _of_split(golds: list[Path], split: str | None) -> list[Path]:
    if split in (None, "all"):
        return golds
    named = [path for path in golds if str(split) in path.name]
    # The task's own test gold is called just "gold".
    return named or [path for path in golds if split == "test" and path.name == "gold"]


def _targets(files: list[Path]) -> dict[str, Target]:
    targets: dict[str, Target] = {}
    for path in files:
        if path.suffix == ".preprocessed":
            targets.update(_tokenised(path))
    for path in files:
        if path.suffix == ".xml":
            for number, context in _INSTANCE.findall(read_text(path, errors="replace")):
                parts = re.split("</?head>", re.sub(r"(&#\d+) ;", r"\1;", context), maxsplit=2)
                if len(parts) != 3:
                    raise MotjusteError(
                        f"{path}: instance {number} has no <head>. Mark its target."
                    )
                left, word, right = (html.unescape(re.sub("</?head>", "", p)) for p in parts)
                targets[number] = Target(left + word + right, len(left), len(left) + len(word))
    return targets


def _tokenised(path: Path) -> Iterator[tuple[str, Target]]:
    for count, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            _, number, position, sentence = line.strip().split("\t")
            tokens = sentence.split()
            start = sum(len(token) + 1 for token in tokens[: int(position)])
            yield number, Target(" ".join(tokens), start, start + len(tokens[int(position)]))
        except (ValueError, IndexError):
            raise MotjusteError(
                f"{path}, line {count}: expected a lemma, an id, the target's position and the "
                "sentence, between tabs."
            ) from None


def _gold(path: Path) -> Iterator[tuple[tuple[str, str], dict[str, int]]]:
    for count, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        match = _GOLD_LINE.match(line)
        pairs = [entry.strip().rpartition(" ") for entry in (match[3] if match else "").split(";")]
        pairs = [pair for pair in pairs if any(pair)]
        if not match or not all(votes.isdecimal() for _, _, votes in pairs):
            raise MotjusteError(
                f"{path}, line {count}: expected gold such as 'bright.a 1 :: clever 3;smart 1;'."
            )
        # Some words end in a stray space. The official scorer keeps it, so it stays.
        yield (match[1], match[2]), {word: int(votes) for word, _, votes in pairs}


def _pool_key(lexelt: str) -> str:
    """`stand.n.v` pools with `stand.n`, as in Melamud's candidate lists."""
    return re.sub(r"(\.\w)\.\w$", r"\1", lexelt)


def _pools(
    files: list[Path], gold: list[tuple[tuple[str, str], dict[str, int]]]
) -> dict[str, list[str]]:
    """Each lemma's candidates: as published, or else all of its gold words."""
    pooled: defaultdict[str, set[str]] = defaultdict(set)
    for (lexelt, _), votes in gold:
        pooled[_pool_key(lexelt)].update(word.strip() for word in votes)
    for path in files:
        if path.name.endswith("candidates"):
            for key, _, words in (line.partition("::") for line in read_lines(path)):
                pooled[key] = {word.strip() for word in words.split(";")}
    return {key: sorted(words - {""}) for key, words in pooled.items()}

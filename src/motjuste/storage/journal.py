"""The answers of a long job as they come, so that a stopped job can go on."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from motjuste.storage.files import writing


class Journal:
    """One line for each answer, in order: a key that names the question, and JSON."""

    def __init__(self, path: Path, stream: BinaryIO) -> None:
        self._path, self._stream = path, stream

    def replay(self, key: str) -> Any | None:
        """The next kept answer, if it is to this question. If not, the rest is dropped."""
        place, line = self._stream.tell(), self._stream.readline()
        if line.startswith(f"{key} ".encode()) and line.endswith(b"\n"):
            with suppress(ValueError):
                return json.loads(line.partition(b" ")[2])
        self._stream.seek(place)
        self.drop_rest()
        return None

    def drop_rest(self) -> None:
        """Forget the answers that have not been replayed."""
        with writing(self._path):
            self._stream.truncate(self._stream.tell())

    def add(self, key: str, answer: object) -> None:
        """Keep an answer."""
        with writing(self._path):
            self._stream.write(f"{key} {json.dumps(answer)}\n".encode())
            self._stream.flush()

    def answers(self) -> Iterator[Any]:
        """Every answer, from the first."""
        self._stream.seek(0)
        return (json.loads(line.partition(b" ")[2]) for line in self._stream)


@contextmanager
def open_journal(path: Path) -> Iterator[Journal]:
    """The journal at `path`, which is made if it is not there, and is left in place."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = path.open("a+b")
    try:
        stream.seek(0)
        yield Journal(path, stream)
    finally:
        with suppress(OSError):  # a full disk was reported when the answer was added
            stream.close()

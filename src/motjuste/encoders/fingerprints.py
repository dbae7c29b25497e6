"""Telling one model's weights from another's."""

import hashlib
import re
from collections.abc import Iterable

import numpy as np

from motjuste.maths.arrays import Array

FINGERPRINT_VALUES = 64
_IN_A_BLOCK = re.compile(r"(^|\.)\d+\.")


def is_block_matrix(name: str, shape: Iterable[int]) -> bool:
    """Whether a tensor is a matrix inside a transformer block, not an embedding or a head."""
    return bool(_IN_A_BLOCK.search(name)) and len(list(shape)) == 2


def fingerprint(first_rows: Iterable[Array]) -> str:
    """A digest of the start of every block matrix.

    It ignores names, order and file format, so both engines and a re-saved copy agree.
    """
    rows = sorted(np.asarray(row[:FINGERPRINT_VALUES], "<f4").tobytes() for row in first_rows)
    return hashlib.sha256(b"".join(rows)).hexdigest()[:16]

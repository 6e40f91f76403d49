"""The short runs of letters by which spellings are compared."""

from collections.abc import Sequence

import numpy as np

_SHORTEST, _LONGEST = 3, 5
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def gram_digests(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Every run of three to five characters, ends included: its text's number, and its hash.

    >>> owners, digests = gram_digests(["tax", "ax"])
    >>> owners.tolist(), len(set(digests))  # they share "ax" at the end
    ([0, 0, 0, 1, 1, 0, 0, 1, 0], 8)
    """
    padded = [f" {text} " for text in texts]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), [len(text) for text in padded])
    rows, grams = [], []
    digests = codes * _MIXER
    for length in range(2, _LONGEST + 1):
        digests = (digests[:-1] + codes[length - 1 :]) * _MIXER
        if length >= _SHORTEST:
            inside = owners[: len(digests)] == owners[length - 1 :]
            rows.append(owners[length - 1 :][inside])
            grams.append(digests[inside])
    return np.concatenate(rows), np.concatenate(grams)

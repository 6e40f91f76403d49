"""Independent pieces of array work, side by side."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 4  # each holds a block's similarities, which can take 200 MB


def in_threads(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Each item's result, in order. The first runs alone, and loads what the others need.

    The threads stand in for NumPy's own, which serve only its dense products. So OMP_NUM_THREADS
    limits them, and a call within a call gets one.
    """
    first, others = [function(item) for item in items[:1]], items[1:]
    if not others:
        return first
    from threadpoolctl import ThreadpoolController

    native = ThreadpoolController()
    threads = max((pool["num_threads"] for pool in native.info()), default=os.cpu_count() or 1)
    with native.limit(limits=1), ThreadPoolExecutor(min(threads, _MOST_THREADS)) as pool:
        return first + list(pool.map(function, others))

"""Timing, and the files that the peers exchange with the xtask."""

import time
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
T = TypeVar("T")


class Outcome(NamedTuple):
    seconds: float
    answer: list[Matrix]


def fastest(variants: Iterable[Callable[[], T]]) -> tuple[float, T]:
    """The time and the result of the fastest way to do one job."""
    seconds, work = min(((least_seconds(work), work) for work in variants), key=lambda pair: pair[0])
    return seconds, work()


def least_seconds(work: Callable[[], object]) -> float:
    """The least time of one call, over rounds of at least a millisecond that fill a quarter second."""
    least, spent, calls = float("inf"), 0.0, 1
    while spent < 0.25:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        elapsed = time.perf_counter() - start
        least, spent = min(least, elapsed / calls), spent + elapsed
        if elapsed < 1e-3:
            calls *= 2
    return least


def read_matrices(path: str) -> list[Matrix]:
    """Each matrix in the file, stored row by row as NumPy prefers."""
    values, matrices = np.fromfile(path, dtype="<f8"), []
    while values.size:
        rows, columns = int(values[0]), int(values[1])
        entries, values = np.split(values[2:], [rows * columns])
        matrices.append(np.ascontiguousarray(entries.reshape((rows, columns), order="F")))
    return matrices


def write_outcome(path: str, outcome: Outcome) -> None:
    matrices = [np.atleast_2d(matrix) for matrix in (np.array(outcome.seconds), *outcome.answer)]
    parts = [np.concatenate([matrix.shape, matrix.ravel(order="F")]) for matrix in matrices]
    np.concatenate(parts).astype("<f8").tofile(path)

"""What the hypothesis classes have in common.

A hypothesis that errs on e of m examples has correlation `sum_i y_i h(x_i) = m - 2 e`,
which is also twice the sum of the labels where h says +1, less the sum of all labels.
So ERM and the Rademacher supremum are one problem: find the region of greatest sum.

Arrays of sums keep one column for each sign vector, so that NumPy treats all at once.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacutils import _checks as check
from pacutils.samples import Sample, check_sample

Signs = NDArray[np.int8]
Sums = NDArray[Any]

MAX_ENTRIES = 2 * 10**8  # in a table of labellings, at one byte each


def examples(S: Sample, dim: int | None) -> tuple[check.Floats, check.Ints]:
    """The points of `S`, of shape (m, dim), and their labels."""
    return check.points(check_sample(S).X, dim), S.y


def sign_columns(signs: ArrayLike, m: int) -> Signs:
    """Check sign vectors given as rows, and return them as columns."""
    array = np.asarray(signs)
    if array.ndim != 2 or array.shape[1] != m:
        raise ValueError(f"signs must have shape (count, {m}), not {array.shape}")
    check.signs("signs", array, "signs")
    columns = np.empty(array.T.shape, np.int8)
    # Transposing 128 rows at a time keeps them in the processor's cache.
    step = 128 if array.flags.c_contiguous else max(len(array), 1)
    for start in range(0, len(array), step):
        columns[:, start : start + step] = array[start : start + step].T
    return columns


def integers(largest: int) -> np.dtype[np.signedinteger]:
    """The smallest, and so the fastest, integer type that holds ±`largest`."""
    return np.min_scalar_type(-largest - 1)


def sums_below(x: check.Floats, y: Sums) -> tuple[check.Floats, Sums]:
    """The cuts (each distinct value, then infinity) and the sum of `y` below each."""
    order = np.argsort(x)
    cuts = np.concatenate([x[order], [np.inf]])
    below = np.concatenate([[0], np.cumsum(y[order])])
    untied = np.concatenate([[True], cuts[1:] > cuts[:-1]])
    return cuts[untied], below[untied]


def tally(x: NDArray[Any], columns: Sums) -> Sums:
    """For each distinct value of `x`, from the least, the sum of its rows of `columns`."""
    order = np.argsort(x)
    _, first, ties = np.unique(x[order], return_index=True, return_counts=True)
    most = int(ties.max(initial=1))
    sums = columns[order[first]].astype(integers(most), copy=False)
    tied = np.arange(len(ties))
    for extra in range(1, most):  # add the second row of every tie, then the third...
        tied = tied[ties[tied] > extra]
        sums[tied] += columns[order[first[tied] + extra]]
    return sums


def correlation(inside: Sums, columns: Signs) -> check.Ints:
    """Turn sums over the region labelled +1 into correlations."""
    totals = columns.sum(axis=0, dtype=integers(len(columns)))
    return 2 * inside.astype(np.int64) - totals


def check_room(count: int, m: int) -> None:
    """Refuse a table of labellings that is too large to hold."""
    if count * m > MAX_ENTRIES:
        raise ValueError(
            f"the labellings of these {m:,} points could pass the limit of {MAX_ENTRIES:,} "
            "entries: use fewer points, or bound their number with bounds.sauer"
        )


def distinct(positive: NDArray[np.bool_]) -> Signs:
    """The distinct rows of a table of truth values, as ±1, in dictionary order."""
    if positive.shape[1] == 0:
        return np.empty((1, 0), np.int8)
    packed = np.ascontiguousarray(np.packbits(positive, axis=1))
    words = packed.view(f"V{packed.shape[1]}")  # each row as one value, which sorts quickly
    _, first = np.unique(words, return_index=True)
    return 2 * positive[first].astype(np.int8) - 1


def to_bits(mask: NDArray[np.bool_]) -> int:
    """A set as an integer, with bit i for member i. Then & intersects and | unites."""
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def from_bits(sets: Collection[int], m: int) -> NDArray[np.bool_]:
    """Undo `to_bits` for some subsets of m things, a row each."""
    packed = b"".join(bits.to_bytes(m // 8 + 1, "little") for bits in sets)
    table = np.frombuffer(packed, np.uint8).reshape(len(sets), -1)
    return np.unpackbits(table, axis=1, count=m, bitorder="little").view(bool)


def best_products(rows: NDArray[Any], columns: Signs) -> check.Floats:
    """For each column, its greatest inner product with one of the rows."""
    exact_in_float32 = rows.dtype == np.int8 and len(columns) <= 2**24
    floats = columns.astype(np.float32 if exact_in_float32 else np.float64)
    best = np.full(columns.shape[1], -np.inf)
    step = max(1, 2**19 // max(1, *columns.shape))  # rows at a time, to stay in the cache
    for start in range(0, len(rows), step):
        products = rows[start : start + step] @ floats
        best = np.maximum(best, products.max(axis=0))
    return best

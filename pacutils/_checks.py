"""Argument checks. Each returns the value in a standard form, or names what is wrong."""

from collections.abc import Callable
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Inputs = NDArray[np.int64 | np.float64]
Seed = int | np.random.Generator | None


def unmasked(name: str, value: Any) -> None:
    """Refuse masked entries, whose hidden values NumPy would otherwise use."""
    if np.ma.is_masked(value):
        raise ValueError(
            f"{name} has masked entries: fill them in, or leave out their rows"
        )


def _as_floats(value: ArrayLike) -> Floats | None:
    """`value` as floats, or None if it holds something else, such as text."""
    try:
        # The kinds are integers, unsigned integers, floats, and objects such as fractions.
        if np.asarray(value).dtype.kind in "iufO":
            return np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None
    return None


def numbers(name: str, value: ArrayLike, wanted: str, test: Callable) -> Floats:
    """Return `value` as floats if all entries pass `test`; `wanted` puts that in words."""
    unmasked(name, value)
    array = _as_floats(value)
    if array is None:
        raise ValueError(f"{name} must be {wanted}, not {value!r:.60}")
    with np.errstate(invalid="ignore"):
        good = test(array)
    if not np.all(good):
        raise ValueError(f"{name} must be {wanted}, not {array[~good].flat[0]:.15g}")
    return array


def finite(name: str, value: ArrayLike) -> Floats:
    """Finite numbers. False and True count as 0 and 1."""
    if getattr(value, "dtype", None) == np.bool_:
        value = np.asarray(value, dtype=float)
    return numbers(name, value, "finite numbers", np.isfinite)


def positive(name: str, value: ArrayLike) -> Floats:
    """Finite numbers above 0, such as epsilon."""
    return numbers(name, value, "positive and finite", lambda a: (a > 0) & (a < np.inf))


def non_negative(name: str, value: ArrayLike) -> Floats:
    """Numbers from 0 to infinity, ends included, such as a divergence."""
    return numbers(name, value, "at least 0", lambda a: a >= 0)


def magnitude(name: str, value: ArrayLike) -> Floats:
    """Finite numbers of at least 0, such as a norm."""
    return numbers(name, value, "finite and at least 0", lambda a: (a >= 0) & (a < np.inf))


def probability(name: str, value: ArrayLike) -> Floats:
    """Numbers strictly between 0 and 1, such as delta."""
    return numbers(name, value, "strictly between 0 and 1", lambda a: (a > 0) & (a < 1))


def proportion(name: str, value: ArrayLike) -> Floats:
    """Numbers from 0 to 1, ends included, such as a risk."""
    return numbers(name, value, "between 0 and 1", lambda a: (a >= 0) & (a <= 1))


def counts(name: str, value: ArrayLike, least: int = 1) -> Floats:
    """Whole numbers of at least `least`, as floats so that products cannot wrap round."""
    wanted = f"a whole number, at least {least}"
    return numbers(name, value, wanted, lambda a: (a >= least) & (a % 1 == 0))


def count(name: str, value: Any, least: int = 1) -> int:
    """One whole number of any size, as a Python int."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and value >= least and value != np.inf and value % 1 == 0):
        raise ValueError(
            f"{name} must be a whole number, at least {least}, not {value!r:.60}"
        )
    return int(value)


def single(check: Callable, name: str, value: Any) -> float:
    """One number, not an array, that passes one of the checks above."""
    if np.ndim(value):
        raise ValueError(f"{name} must be one number, not an array")
    return float(check(name, value))


def flag(name: str, value: Any) -> bool:
    """True or False, and nothing that merely behaves like one, such as None."""
    if value not in (True, False):
        raise ValueError(f"{name} must be True or False, not {value!r:.60}")
    return bool(value)


def errors_in(errors: ArrayLike, m: ArrayLike) -> tuple[Floats, Floats]:
    """Counts of errors, and the sizes of the samples in which they were made."""
    errors, m = counts("errors", errors, 0), counts("m", m)
    too_many = errors > m
    if np.any(too_many):
        errors, m = np.broadcast_arrays(errors, m)
        k, size = errors[too_many][0], m[too_many][0]
        raise ValueError(f"errors must be between 0 and m = {size:.15g}, not {k:.15g}")
    return errors, m


def same_index(**columns: Any) -> None:
    """Refuse pandas columns whose rows pair up differently by index and by position."""
    indexes = {k: v.index for k, v in columns.items() if hasattr(v, "iloc")}
    for (a, first), (b, second) in pairwise(indexes.items()):
        if not first.equals(second):
            raise ValueError(
                f"{a} and {b} have different indexes. Pass {b}.loc[{a}.index] to match "
                f"rows by index, or {b}.to_numpy() to match them by position"
            )


def points(X: ArrayLike, dim: int | None = None) -> Floats:
    """Finite points as an array of shape (m, dim). A flat array is m points on the line."""
    try:
        raw = np.asarray(X)
    except ValueError:
        raise ValueError(
            "X must be an array, such as S.X, with rows of one length"
        ) from None
    unmasked("X", X)
    array = finite("X", raw)
    if _has_huge_integers(raw):
        raise ValueError(
            "X has integers beyond 2**53, which floats would merge: rescale it"
        )
    if array.shape == (0,):  # no points, which will do in any dimension
        array = array.reshape(0, dim or 1)
    elif array.ndim == 1:
        array = array.reshape(-1, 1)
    is_table = array.ndim == 2 and array.shape[1] > 0
    if not is_table or dim not in (None, array.shape[1]):
        shape = "(m,) or (m, 1)" if dim == 1 else f"(m, {dim or 'dim'})"
        raise ValueError(f"X must have shape {shape}, not {raw.shape}")
    return array


def _has_huge_integers(array: NDArray[Any]) -> bool:
    if array.dtype == object:
        has_integers = any(type(entry) is int for entry in array.flat)
    else:
        has_integers = array.dtype.kind in "iu"
    if not has_integers or array.size == 0:
        return False
    return int(array.min()) < -(2**53) or int(array.max()) > 2**53


def inputs(X: ArrayLike) -> Inputs:
    """A copy of the points as a reader's hypothesis gets them: same shape, 64 bits each."""
    points(X)
    is_whole = np.asarray(X).dtype.kind in "biu"  # Booleans, or integers of either kind
    return np.array(X, dtype=np.int64 if is_whole else float)


def signs(name: str, value: ArrayLike, variable: str = "y") -> NDArray[np.number]:
    """An array of -1 and +1. The advice on converting other labels calls it `variable`."""
    array = np.asarray(value)
    if array.dtype.kind in "iuf" and np.all(abs(array) == 1):
        return array
    seen = set(array.ravel().tolist())
    if array.dtype != bool and seen <= {-1, 1}:
        return array
    if seen <= {-1, 0, 1} and seen >= {-1, 0}:
        fix = f"np.where({variable} >= 0, 1, -1), since np.sign(0) is 0"
    elif seen <= {0, 1}:
        cast = ".astype(int)" if array.dtype.kind == "u" else ""  # or 0 - 1 wraps round
        fix = f"2 * {variable}{cast} - 1"
    else:
        fix = f"np.where({variable} == positive_label, 1, -1)"
    raise ValueError(f"{name} must be -1 or +1; convert other labels with {fix}")


def labels(name: str, y: ArrayLike, m: int) -> Ints:
    """One label, -1 or +1, for each of m points."""
    unmasked(name, y)
    array = np.asarray(y)
    if array.shape != (m,):
        raise ValueError(
            f"{name} must have shape ({m},), one label a point, not {array.shape}"
        )
    return signs(name, array).astype(np.int64)

"""Finite classes, given by a list of hypotheses or by a table (chapters 4, 6 and 12)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pacutils import _checks as check
from pacutils.classes import _shared as shared
from pacutils.classes._dimensions import largest_shattered
from pacutils.samples import Hypothesis, Sample, predict


def _keys(X: ArrayLike, dim: int | None) -> NDArray[Any]:
    """One sortable value for each point. Adding 0.0 turns -0.0 into 0.0."""
    X = np.ascontiguousarray(check.points(X, dim) + 0.0)
    if X.shape[1] == 1:
        return X[:, 0]
    return X.view(f"V{8 * X.shape[1]}")[:, 0]  # the bytes of a whole row, as one value


@dataclass(frozen=True, repr=False)
class _Row:
    """The hypothesis that reads its labels from one row of a table."""

    owner: "FiniteClass"
    row: int

    def __call__(self, X: ArrayLike) -> check.Ints:
        return self.owner._labels(X, self.row).astype(np.int64)

    def __repr__(self) -> str:
        return f"row {self.row} of {self.owner}"


class FiniteClass:
    """A finite class of `hypotheses`, each a function from points to ±1 (chapter 4).

    It has a length, and can be indexed and iterated over like a list. Given a `domain` of
    distinct points, it labels them once, and knows its VC dimension on them.

    >>> from pacutils.hypotheses import Threshold
    >>> H = FiniteClass([Threshold(cut) for cut in range(1, 6)], domain=[1, 2, 3, 4])
    >>> S = Sample([1, 3], [-1, +1])
    >>> H.empirical_risks(S)
    array([0.5, 0. , 0. , 0.5, 0.5])
    >>> H.version_space(S)
    [Threshold(cut=2.0), Threshold(cut=3.0)]
    >>> len(H), H.vc_dim
    (5, 1)
    """

    def __init__(self, hypotheses: Iterable[Hypothesis], domain: ArrayLike | None = None):
        self._members = list(hypotheses)
        if not self._members or not all(map(callable, self._members)):
            raise ValueError(
                "hypotheses must be one or more functions from points to labels; "
                "for a matrix of labels use FiniteClass.from_table(domain, table)"
            )
        self._table_only = False
        self.domain = None if domain is None else check.inputs(domain)
        if self.domain is not None:
            self._dim = check.points(self.domain).shape[1]
            self._keys, self._order = np.unique(_keys(self.domain, None), return_index=True)
            if not 0 < len(self._keys) == len(self.domain):
                raise ValueError("domain must list one or more points, each only once")
            self.domain.flags.writeable = False

    @classmethod
    def from_table(cls, domain: ArrayLike, table: ArrayLike) -> "FiniteClass":
        """The class whose hypothesis number j gives `domain[i]` the label `table[j][i]`.

        >>> H = FiniteClass.from_table([10, 20], [[-1, -1], [-1, +1], [+1, +1]])
        >>> H[1]([20, 20, 10])
        array([ 1,  1, -1])
        """
        check.unmasked("table", table)
        table = np.asarray(table)
        size = len(check.points(domain))
        if table.ndim != 2 or table.shape[1] != size or len(table) == 0:
            raise ValueError(
                f"table must have shape (count, {size}), a row for each hypothesis and a "
                f"column for each point of the domain, not {table.shape}"
            )
        check.signs("table", table, "table")
        H = cls.__new__(cls)  # the rows need their class before it has any members
        FiniteClass.__init__(H, (_Row(H, row) for row in range(len(table))), domain)
        H._table_only = True
        H.table = table.astype(np.int8, order="F")  # by column, as it is read
        H.table.flags.writeable = False
        return H

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Hypothesis]:
        return iter(self._members)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Hypothesis: ...
    @overload
    def __getitem__(self, index: slice) -> list[Hypothesis]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Hypothesis | list[Hypothesis]:
        return self._members[index]

    def __repr__(self) -> str:
        on = "" if self.domain is None else f", domain of {len(self.domain)}"
        return f"FiniteClass(size={len(self)}{on})"

    @cached_property
    def table(self) -> shared.Signs:
        """The labels of the domain: a row for each hypothesis, a column for each point."""
        if self.domain is None:
            raise ValueError("this needs a domain: use FiniteClass(hypotheses, domain=X)")
        table = np.asfortranarray(self._call_all(self.domain))
        table.flags.writeable = False
        return table

    def _call_all(self, X: NDArray[Any]) -> shared.Signs:
        return np.array([predict(h, X).astype(np.int8) for h in self])

    def _labels(self, X: ArrayLike, rows: int | slice = slice(None)) -> shared.Signs:
        """The labels of `X`: from the table if it has them all, else from the members."""
        if self.domain is not None:
            keys = _keys(X, self._dim)
            found = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
            missing = self._keys[found] != keys
            if not missing.any():
                return self.table[rows, self._order[found]]
            if self._table_only:
                raise ValueError(
                    f"the point {np.asarray(X)[missing][0]} is not in the domain"
                )
        return self._call_all(check.inputs(X))

    def _errors(self, S: Sample) -> check.Floats:
        """Each member's number of errors. A repeated point is labelled only once."""
        X, y = shared.examples(S, None if self.domain is None else self._dim)
        _, first, which = np.unique(_keys(X, None), return_index=True, return_inverse=True)
        exact: Any = np.float32 if len(y) <= 2**24 else np.float64  # float32 is faster
        label_sums = np.bincount(which, y).astype(exact)  # one for each distinct point
        correlations = self._labels(S.X[first]) @ label_sums  # each is m - 2 errors
        return (len(y) - correlations.astype(np.float64)) / 2

    def empirical_risks(self, S: Sample) -> check.Floats:
        """The empirical risk of every member on `S`, in the order of the class."""
        errors = self._errors(S)
        if len(S.y) == 0:
            raise ValueError("S is empty, so it has no empirical risk")
        return errors / len(S.y)

    def version_space(self, S: Sample) -> list[Hypothesis]:
        """The members that make no error on `S`, in the order of the class."""
        return [self[j] for j in np.flatnonzero(self._errors(S) == 0)]

    def erm(self, S: Sample) -> Hypothesis:
        """A member with the fewest errors on `S`: of several, the first."""
        return self[np.argmin(self._errors(S))]

    def labelings(self, X: ArrayLike) -> shared.Signs:
        """The distinct ways to label `X`, one a row."""
        shared.check_room(len(self), len(check.points(X)))
        return shared.distinct(self._labels(X) == 1)

    def correlations(self, X: ArrayLike, signs: ArrayLike) -> check.Ints:
        """For each row of `signs`, its greatest inner product with a labelling of `X`."""
        rows = self.labelings(X)
        columns = shared.sign_columns(signs, rows.shape[1])
        return shared.best_products(rows, columns).astype(np.int64)

    @property
    def vc_dim(self) -> int:
        """The exact VC dimension on the domain: the size of `shattered_set()`."""
        return len(self._shattered)

    def shattered_set(self) -> check.Inputs:
        """A largest set of points of the domain that the class shatters (chapter 12).

        The time depends on the table and not only on its size, so the search gives up
        after 20 million steps, a few seconds, and says what it has proved by then.
        """
        return np.asarray(self.domain)[self._shattered]

    @cached_property
    def _shattered(self) -> list[int]:
        labelings = shared.distinct(self.table == 1)
        return largest_shattered(labelings == 1)

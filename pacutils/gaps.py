"""The largest gap between true and empirical risk over a whole class (chapters 6 and 7)."""

from functools import lru_cache
from typing import Any

import numpy as np

from pacutils import _checks as check
from pacutils.complexity import labelings
from pacutils.protocols import (
    Cuts,
    Distribution,
    Finite,
    Marginals,
    Noisy,
    Tabulated,
    defines,
    offers,
)
from pacutils.samples import Sample, check_sample


def supremum_gap(H: Any, S: Sample, D: Any, two_sided: bool = True) -> float:
    r"""The supremum over `H` of :math:`|R(h) - \hat{R}_S(h)|` (chapter 6).

    With ``two_sided=False`` it is the supremum of :math:`R(h) - \hat{R}_S(h)`, which can be
    negative. It is exact up to rounding, even where no hypothesis attains it. `H` may be:

    - a `FiniteClass`, under any `D`;
    - `Thresholds`, `Intervals` or `Stumps`, under any of this package's distributions;
    - any class, under a `Population` small enough for `labelings`.

    >>> from pacutils import ProductLaw, Threshold, Thresholds
    >>> D = ProductLaw(Threshold(0.5))
    >>> supremum_gap(Thresholds(), Sample([0.25, 0.625], [-1, +1]), D)
    0.375
    """
    check_sample(S)
    if len(S.y) == 0:
        raise ValueError("S must hold one or more examples")
    clean, kept = _without_noise(D)
    known = defines(clean, Marginals)  # as this package's own distributions do
    if known and S.dim != clean.dim:
        raise ValueError(f"S and D must have one dimension, not {S.dim} and {clean.dim}")
    if known and offers(H, Cuts):
        return _gap_on_lines(H, S, clean, kept, two_sided)
    if offers(H, Finite):
        clean_risks = _remembered_risks(H, clean) if known else _risks(H, clean)
        risks = (1 - kept) / 2 + kept * clean_risks
        gaps = risks - H.empirical_risks(S)
    elif defines(clean, Tabulated):
        gaps = _gaps_of_labelings(H, S, clean, kept)
    else:
        raise ValueError(
            f"no exact supremum gap for {H!r:.60} under {D!r:.60}. It needs Thresholds(), "
            "Intervals(k) or Stumps(dim) under one of this package's distributions, a "
            "small Population, or a FiniteClass: some members of H give a lower estimate"
        )
    return float(abs(gaps).max() if two_sided else gaps.max())


def _without_noise(D: Any) -> tuple[Any, float]:
    """`D` before any labels were flipped, and what the flips multiply a mean label by."""
    kept = 1.0
    while defines(D, Noisy):
        D, rate = D._noise()
        kept *= 1 - 2 * rate
    return D, kept


def _risks(H: Finite, D: Distribution) -> check.Floats:
    return np.array([D.risk(h) for h in H])


_remembered_risks = lru_cache(maxsize=8)(_risks)  # a trial asks for them again and again


def _gaps_of_labelings(H: Any, S: Sample, D: Tabulated, kept: float) -> check.Floats:
    """The gap of every way in which `H` labels the points of `D` and `S`."""
    support, signed = D._signed_weights()
    X = np.concatenate([support, S.X.reshape(-1, *support.shape[1:])])
    points, which = np.unique(X, axis=0, return_inverse=True)
    # A risk is (1 - the mean of y h(x)) / 2, so a gap is half of the sample's mean less
    # the true mean. That is a sum of h(x) times a weight, over the distinct points.
    weight_of_row = np.append(-kept * signed, S.y / len(S.y))
    weight_of_point = np.bincount(which.ravel(), weight_of_row)
    # This is the matrix product, but @ would first copy the whole table into floats.
    return np.einsum("ij,j->i", labelings(H, points), weight_of_point) / 2


def _gap_on_lines(H: Any, S: Sample, D: Any, kept: float, two_sided: bool) -> float:
    """The supremum for a class that cuts one coordinate at a time."""
    dim = getattr(H, "dim", 1)
    if dim != D.dim:
        raise ValueError(f"H and D must have one dimension, not {dim} and {D.dim}")
    gaps = []
    for j, x in enumerate(S.X.reshape(-1, dim).T):
        path = _path(x, S.y, D, j, kept)
        gaps.append(H._greatest_gap(path))
        if two_sided:  # negating the path negates every gap
            gaps.append(H._greatest_gap(-path))
    return float(max(gaps))


def _path(
    x: check.Inputs, y: check.Ints, D: Marginals, j: int, kept: float
) -> check.Floats:
    """The true mean of y [x_j <= t] less its sample mean, as t runs along the line.

    It is monotone between the sample's values and the turns of `D`, so we need it only
    just before and at each of those.
    """
    order = np.argsort(x)
    x = x[order]
    sums = np.append(0, y[order].cumsum()) / len(y)  # sums[i] is over the first i points
    t = np.unique(np.concatenate([[-np.inf, np.inf], x, D._turns(j)]))
    before = kept * D._signed_cdf(j, t, False) - sums[x.searchsorted(t, "left")]
    at = kept * D._signed_cdf(j, t, True) - sums[x.searchsorted(t, "right")]
    return np.column_stack([before, at]).ravel()  # before[0], at[0], before[1], ...

"""The logarithm of a binomial tail.

SciPy's tails underflow below 1e-308, and lose digits when m is near a billion.
"""

import math

import numpy as np

from pacutils._checks import Floats

NODES, WEIGHTS = np.polynomial.legendre.leggauss(28)
NODES, WEIGHTS = (NODES + 1) / 2, WEIGHTS / 2  # Gauss-Legendre quadrature on [0, 1]
# The values of `_stirling` below 50, where its series is not yet accurate.
_SMALL = np.array([math.log(math.factorial(n) / n**n) + n for n in range(50)])
BLOCK = 1024  # inputs at a time, which keeps memory small


def cdf(k: int, m: int, p: float) -> float:
    """P[Bin(m, p) <= k] from SciPy, where speed matters more than the far tail."""
    from scipy.special import betaincc

    return betaincc(k + 1, m - k, p) if k < m else 1.0


def log_peak(k: Floats, rest: Floats) -> Floats:
    """log P[Bin(m, k/m) = k], where m = k + rest."""
    return _stirling(k + rest) - _stirling(k) - _stirling(rest)


def log_tail(
    k: float | Floats, m: float | Floats, p: float | Floats, above: bool = False
) -> Floats:
    """log P[Bin(m, p) <= k] for k < m, or with `above` log P[Bin(m, p) >= k] for k > 0.

    A cut splits the outcomes into two tails. The smaller is computed, since it can be
    found accurately, and the larger is 1 less that.
    """
    cut = k - 1 if above else k
    lower_is_smaller = m * p >= cut + 0.5
    # The tail above the cut is a lower tail too: that of the number of failures.
    log_smaller = _log_small_tail(
        k=np.where(lower_is_smaller, cut, m - cut - 1),
        rest=np.where(lower_is_smaller, m - cut, cut + 1),
        p=np.where(lower_is_smaller, p, 1 - p),
        q=np.where(lower_is_smaller, 1 - p, p),
    )
    log_larger = np.log1p(-np.exp(log_smaller))
    if above:
        return np.where(lower_is_smaller, log_larger, log_smaller)
    return np.where(lower_is_smaller, log_smaller, log_larger)


def _log_small_tail(k: Floats, rest: Floats, p: Floats, q: Floats) -> Floats:
    """log P[Bin(m, p) <= k] for k < m p, where m = k + rest and q = 1 - p.

    The tail is P[Bin(m, p) = k] times m - k times the integral over 0 < x < 1 of
    (1 + x q/p)^k (1 - x)^(m-k-1). Beyond `reach` that has fallen below exp(-36).
    """
    m = k + rest  # beyond 2**53, m - k would lose a small `rest`
    gap = np.where(p < 0.5, m * p - k, rest - m * q)  # equal, but for their rounding
    log_term = log_peak(k, rest) - deviance(k, m * p, gap) - deviance(rest, m * q, -gap)
    # Two limits on -log(1 - x): from the integrand's slope at 0, and from its curvature.
    by_slope = 36 * p / gap
    by_curvature = (36 + np.sqrt(72 * k * rest / m)) / rest
    reach = -np.expm1(-np.minimum(by_slope, by_curvature))
    mean = _mean_of_integrand(k, rest - 1, q / p, reach)
    return log_term + np.log(rest * reach * mean)


def _mean_of_integrand(a: Floats, b: Floats, odds: Floats, reach: Floats) -> Floats:
    """The mean of (1 + odds x)^a (1 - x)^b over 0 < x < reach, by quadrature."""
    shape = reach.shape
    a, b, odds, reach = np.reshape([a, b, odds, reach], (4, -1, 1))  # a row for each input
    mean = np.empty(len(reach))
    for start in range(0, len(reach), BLOCK):
        rows = slice(start, start + BLOCK)
        x = reach[rows] * NODES
        log_integrand = a[rows] * np.log1p(odds[rows] * x) + b[rows] * np.log1p(-x)
        mean[rows] = np.exp(log_integrand) @ WEIGHTS
    return mean.reshape(shape)


def deviance(x: Floats, y: Floats, gap: Floats) -> Floats:
    """x log(x/y) + y - x, without cancellation; `gap` is an accurate y - x."""
    # It equals x (t - log(1 + t)). For tiny t those two terms cancel, so we use the
    # Taylor series of their difference. Far from 0, the formula as it stands is accurate.
    t = gap / x
    series = gap * t * (1 / 2 - t * (1 / 3 - t * (1 / 4 - t * (1 / 5 - t / 6))))
    near = np.where(abs(t) < 1e-3, series, gap - x * np.log1p(t))
    far = np.where(x > 0, x * (np.log(x) - np.log(y)), 0)
    return np.where(abs(t) < 0.9, near, gap + far)


def _stirling(n: Floats) -> Floats:
    """log(n!) - n log(n) + n."""
    x = np.maximum(n, 50)
    series = np.log(2 * np.pi * x) / 2 + (1 / 12 - (1 / 360 - 1 / 1260 / x**2) / x**2) / x
    row = np.fmin(n, 49).clip(0).astype(int)  # a valid index, even where it is not used
    return np.where(n < 50, _SMALL[row], series)

"""From a count of errors to a bound on the risk, for one hypothesis fixed in advance."""

import numpy as np
from numpy.typing import ArrayLike

from pacutils import _checks as check
from pacutils._checks import Floats
from pacutils.bounds._binomial import deviance, log_peak, log_tail
from pacutils.bounds._numerics import TINY, Numbers, bisect, number_or_array, round_up

PRECISION = 1e-10  # relative, of a binomial bound
NEWTON_STEPS = 10  # three or four are needed


def hoeffding_upper(*, errors: ArrayLike, m: ArrayLike, delta: ArrayLike) -> Numbers:
    """With probability 1 - delta, risk <= errors/m + sqrt(log(1/delta) / 2m) (chapter 5).

    >>> round(hoeffding_upper(errors=40, m=500, delta=0.05), 4)
    0.1347
    """
    errors, m = check.errors_in(errors, m)
    log_delta = np.log(check.probability("delta", delta))
    return round_up(errors / m + np.sqrt(-log_delta / (2 * m)))


def kl_upper(*, errors: ArrayLike, m: ArrayLike, delta: ArrayLike) -> Numbers:
    """The Chernoff bound: the largest p with kl(errors/m, p) <= log(1/delta)/m (chapter 5).

    >>> round(kl_upper(errors=40, m=500, delta=0.05), 4)
    0.113
    """
    errors, m = check.errors_in(errors, m)
    log_delta = np.log(check.probability("delta", delta))
    return kl_inverse(q=errors / m, budget=-log_delta / m)


def binomial_upper(*, errors: ArrayLike, m: ArrayLike, delta: ArrayLike) -> Numbers:
    """The Clopper-Pearson bound: the largest p with P[Bin(m, p) <= errors] >= delta.

    The risk is at most this with probability 1 - delta (chapter 5).

    >>> round(binomial_upper(errors=40, m=500, delta=0.05), 4)
    0.1029
    """
    errors, m = check.errors_in(errors, m)
    return invert_tail(errors, m, np.log(check.probability("delta", delta)))


def binomial_lower(*, errors: ArrayLike, m: ArrayLike, delta: ArrayLike) -> Numbers:
    """The least p with P[Bin(m, p) >= errors] >= delta.

    The risk is at least this with probability 1 - delta (chapter 5).

    >>> round(binomial_lower(errors=40, m=500, delta=0.05), 4)
    0.0609
    """
    errors, m = check.errors_in(errors, m)
    return invert_tail(errors, m, np.log(check.probability("delta", delta)), lower=True)


def kl(*, q: ArrayLike, p: ArrayLike) -> Numbers:
    """The divergence of two coins: q log(q/p) + (1-q) log((1-q)/(1-p)) (chapter 5).

    >>> round(kl(q=0.08, p=0.113), 4)
    0.006
    """
    q, p = check.proportion("q", q), check.proportion("p", p)
    # Each deviance is a term of the divergence plus p - q or q - p, and those cancel.
    with np.errstate(all="ignore"):
        return number_or_array(deviance(q, p, p - q) + deviance(1 - q, 1 - p, q - p))


def kl_inverse(*, q: ArrayLike, budget: ArrayLike) -> Numbers:
    """The largest p with kl(q, p) <= budget (chapters 5 and 16).

    If q is the mean of T independent draws in [0, 1], such as the errors of classifiers
    drawn from a posterior, a budget of log(1/delta)/T bounds their expectation.

    >>> round(kl_inverse(q=0.08, budget=0.01), 4)
    0.1239
    """
    given = check.proportion("q", q)
    budget = check.non_negative("budget", budget)
    # These limits keep clear of 0/0 and move the answer up by less than a part in 1e11.
    least_q = 1e-20 * np.minimum(budget, 1) + TINY
    q = np.minimum(np.maximum(given, least_q), 1 - 1e-16)
    least_budget = 1e-24 * q * (1 - q) + 1e-320
    p = _solve_kl(q, np.minimum(np.maximum(budget, least_budget), 50))
    p = np.minimum(round_up(p), 1)
    return number_or_array(np.where(budget == 0, given, p))


def _solve_kl(q: Floats, budget: Floats) -> Floats:
    """The p above q with kl(q, p) = budget, by Newton's method.

    The unknown is w = log((1-q)/(1-p)). Then p - q = (1-q)(1 - exp(-w)), and

        kl(q, p) = (1-q) w - q log(p/q),   whose derivative in w is (p - q)/p.

    That is convex in w, so every step ends above the root, on the safe side. The start
    is right for both small and large budgets, and four steps suffice.
    """
    rest = 1 - q
    w = (np.sqrt(2 * q * rest) * np.sqrt(budget) + budget) / rest
    for _ in range(4):
        rise = -rest * np.expm1(-w) / q  # (p - q)/q
        excess = rest * w - q * np.log1p(rise) - budget  # kl(q, p) - budget
        w = w - excess * (1 + 1 / rise)
    return q - rest * np.expm1(-w)


def invert_tail(k: Numbers, m: Floats, log_delta: Floats, lower: bool = False) -> Numbers:
    """The p at which the binomial tail falls to delta, moved outwards by a part in 1e10."""
    k, m, log_delta = np.broadcast_arrays(k, m, log_delta)
    if lower:  # with no errors, the answer is 0
        result, has_root, outwards = np.zeros(k.shape), k > 0, 1 - PRECISION
    else:  # with nothing but errors, it is 1
        result, has_root, outwards = np.ones(k.shape), k < m, 1 + PRECISION
    p = _solve_tail(k[has_root], m[has_root], log_delta[has_root], lower)
    result[has_root] = np.minimum(p * outwards, 1)
    return number_or_array(result)


def _solve_tail(k: Floats, m: Floats, log_delta: Floats, lower: bool) -> Floats:
    """The p at which the tail is delta, with a relative error of at most PRECISION / 2.

    Newton's method, with Halley's correction for the bend, starts from the Chernoff
    bound. Each step is checked: the log of the tail changes with log(p) at a rate of at
    least abs(m p - k), which turns a miss in the tail into a limit on the error in p.
    Bisection takes over where the check fails.
    """
    with np.errstate(all="ignore"):
        p = _chernoff(k, m, log_delta, lower)
        peak = log_peak(k, m - k)
        for _ in range(NEWTON_STEPS):
            tail = log_tail(k, m, p, above=lower)
            miss = tail - log_delta
            rate = k - m * p if lower else m * p - k  # negative if p is on the wrong side
            wrong = ~(abs(miss) <= PRECISION / 2 * rate)  # written so that NaN is wrong
            if not wrong.any():
                return p
            slope, bend = _derivatives(k, m, p, peak - tail, lower)
            p = np.where(wrong, p - miss / (slope - miss * bend / (2 * slope)), p)
        k, m, log_delta = k[wrong], m[wrong], log_delta[wrong]
        bad, good = (1.0, 0.0) if lower else (0.0, 1.0)
        p[wrong] = bisect(lambda x: log_tail(k, m, x, lower) <= log_delta, bad, good)
    return p


def _derivatives(
    k: Floats, m: Floats, p: Floats, log_peak_over_tail: Floats, lower: bool
) -> tuple[Floats, Floats]:
    """The first two derivatives of the log of the tail in p. They need not be exact."""
    gap = m * p - k
    # From its peak at p = k/m, P[Bin(m, p) = k] has fallen by the factor exp(-m kl).
    m_kl = -k * np.log1p(gap / np.maximum(k, 1))  # the term is 0 if k = 0
    m_kl -= (m - k) * np.log1p(-gap / np.maximum(m - k, 1))
    # The tail's derivative is that probability times `factor`, and so a power of p times
    # a power of 1 - p. The derivative of its logarithm is `growth`.
    if lower:
        factor, growth = k / p, (k - 1) / p - (m - k) / (1 - p)
    else:
        factor, growth = -(m - k) / (1 - p), k / p - (m - k - 1) / (1 - p)
    slope = factor * np.exp(log_peak_over_tail - m_kl)
    return slope, slope * (growth - slope)


def _chernoff(k: Floats, m: Floats, log_delta: Floats, lower: bool) -> Floats:
    """The kl bound, which lies a little outside the binomial one."""
    budget = -log_delta / m
    least = 1e-20 * budget  # in place of a rate of 0, by which `_solve_kl` would divide
    if lower:  # 1 less an upper bound on the chance of no error
        return 1 - _solve_kl(np.maximum(1 - k / m, least), budget)
    return _solve_kl(np.maximum(k / m, least), budget)

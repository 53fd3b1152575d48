"""Two models on one test set: which is better, and by how much (chapter 26).

Below, b and c count the rows where the first model alone and the second alone errs. They
are trinomial, with chances p_b and p_c, and the difference of the risks is p_b - p_c.
"""

import math
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR

import numpy as np

from pacutils import _checks as check
from pacutils._labels import quoted
from pacutils.bounds import binomial_lower, binomial_upper
from pacutils.certificates import report, shares
from pacutils.certificates.losses import kl_upper
from pacutils.certificates.report import counted

MAX_NARROW = 100_000  # rows, beyond which a simpler interval is used
CELLS, LEVELS = 1000, 400  # the steps of the grids for p_c and p_b


@dataclass(frozen=True, repr=False)
class Comparison(report.Claim):
    """The first model's true error less the second's lies in `interval`.

    `p_value` is that of the exact two-sided sign test of equal true errors. `exact` is
    false if the test set was too large for the narrow interval; the wider one is valid too.

    With clusters, which hold `rows` rows in all, errors are averaged over clusters. Then
    `m` counts clusters, and `only_first` those where the first model errs more.
    """

    only_first: int
    only_second: int
    m: int
    delta: float
    p_value: float
    interval: tuple[float, float]
    exact: bool
    names: tuple[str, str] | None = None
    rows: int | None = None

    @property
    def better(self) -> str | None:
        """The model that the interval shows to be better, if it shows either."""
        first, second = self.names or ("first", "second")
        if self.interval[0] > 0:
            return second
        if self.interval[1] < 0:
            return first
        return None

    @property
    def _titles(self) -> list[str]:
        named = [quoted([name]) for name in self.names or ()]
        return named or ["the first model", "the second model"]

    @property
    def sentence(self) -> str:
        (low, high), (first, second) = self.interval, self._titles
        opening = report.confidence(self.delta)
        if self.rows:
            opening += ", and averaged over clusters,"
        if self.better is None:
            return (
                f"Neither model is shown to be better. {opening} the true error of {first} "
                f"less that of {second} is {_points(low, high)}."
            )
        winner, by = (second, (low, high)) if low > 0 else (first, (-high, -low))
        return f"{opening} {winner} is better: its true error is lower by {_points(*by)}."

    @property
    def evidence(self) -> tuple[str, ...]:
        first, second = self._titles
        p = f"= {self.p_value:.3g}" if self.p_value > 1e-300 else "< 1e-300"
        if self.rows:
            return (
                f"Observed: of {counted(self.m, 'cluster')} ({counted(self.rows, 'row')}), "
                f"{first} makes more errors in {self.only_first:,} and {second} in "
                f"{self.only_second:,}.",
                f"Exact sign test that each is as likely to be the worse in a cluster: "
                f"p {p} (two-sided). The verdict goes by the interval.",
            )
        lines = [
            f"Observed: in {counted(self.m, 'test point')}, {first} alone is wrong on "
            f"{self.only_first:,} and {second} alone on {self.only_second:,}.",
            f"Exact sign test of equal true errors: p {p} (two-sided).",
        ]
        if (self.p_value <= self.delta) != (self.better is not None):
            lines.append(
                "The sign test and the interval disagree. Each is valid alone: go by the "
                "one that you chose before looking."
            )
        if not self.exact:
            lines.append(
                f"Above {MAX_NARROW:,} test points a simpler interval is used. "
                "It is valid, and may be a little wider."
            )
        return tuple(lines)

    @property
    def assumptions(self) -> tuple[str, ...]:
        unit = "cluster" if self.rows else "test point"
        lines = [
            f"The {unit}s were drawn independently from the distribution the models "
            "will meet.",
            "They played no part in training, tuning or choosing either model.",
            "The size of the test set was fixed in advance, and no point was left out.",
        ]
        if self.rows:
            lines.append("Each cluster is complete, and counts once whatever its size.")
        return tuple(lines)

    def as_dict(self) -> dict[str, object]:
        keys = "m", "delta", "only_first", "only_second", "p_value", "interval", "exact"
        record = {key: getattr(self, key) for key in (*keys, "better", "sentence")}
        if self.rows:
            record |= {"clusters": self.m, "rows": self.rows}
        return record


def _points(low: float, high: float) -> str:
    ends = report.percent(low, ROUND_FLOOR), report.percent(high, ROUND_CEILING)
    return "{} to {} percentage points".format(*ends).replace("%", "")


def compare_counts(
    only_first: int,
    only_second: int,
    m: int,
    *,
    delta: float = 0.05,
    names: tuple[str, str] | None = None,
) -> Comparison:
    """Compare two models from the rows, among `m`, where only one is wrong (chapter 26).

    The result has the `p_value` of the exact two-sided sign test, and an `interval` that
    holds the first model's true error less the second's with probability ``1 - delta``.
    The verdict in its `sentence` goes by the interval, and calls the models by any `names`.

    >>> result = compare_counts(only_first=12, only_second=1, m=200)
    >>> round(result.p_value, 4), [round(end, 3) for end in result.interval]
    (0.0034, [0.02, 0.097])
    """
    b = check.count("only_first", only_first, 0)
    c = check.count("only_second", only_second, 0)
    m, delta = check.count("m", m), shares.checked(delta)
    if b + c > m:
        raise ValueError(f"only_first + only_second must be at most m = {m}, not {b + c}")
    lower = _narrow_lower if m <= MAX_NARROW else _simple_lower
    interval = lower(b, c, m, delta), 0.0 - lower(c, b, m, delta)
    return Comparison(b, c, m, delta, _sign_test(b, c), interval, m <= MAX_NARROW, names)


def compare_clusters(
    differences: check.Floats, rows: int, delta: float, names: tuple[str, str] | None
) -> Comparison:
    """Compare two models from the difference d of their error rates in each cluster.

    The mean of d is that of max(d, 0) less that of max(-d, 0). Each of these lies in
    [0, 1], and gets a kl bound from each side with a quarter of delta.
    """
    delta, ones = shares.checked(delta), np.ones(len(differences))

    def ends(x: check.Floats) -> tuple[float, float]:
        return 1 - kl_upper(1 - x, ones, delta / 4), kl_upper(x, ones, delta / 4)

    least_b, most_b = ends(np.maximum(differences, 0))
    least_c, most_c = ends(np.maximum(-differences, 0))
    interval = least_b - most_c, most_b - least_c
    b, c = int(np.sum(differences > 0)), int(np.sum(differences < 0))
    return Comparison(
        b, c, len(ones), delta, _sign_test(b, c), interval, False, names, rows
    )


def _sign_test(b: int, c: int) -> float:
    """The chance that b + c fair coins split at least as unevenly as b to c."""
    from scipy.special import betainc

    if abs(b - c) <= 1:
        return 1.0
    return 2 * float(betainc(max(b, c), min(b, c) + 1, 0.5))


def _simple_lower(b: int, c: int, m: int, delta: float) -> float:
    """A lower limit for p_b - p_c = s (2 theta - 1), which fails with chance delta / 2.

    The models disagree on Bin(m, s) rows, and given those, b is Bin(b + c, theta). Nearly
    all of delta goes to theta, which decides the sign, as in the sign test.
    """
    gamma = shares.share(delta, 100)
    theta = 0.0
    if b > 0:
        theta = float(binomial_lower(errors=b, m=b + c, delta=delta / 2 - gamma))
    if theta > 0.5:
        s = binomial_lower(errors=b + c, m=m, delta=gamma / 2)
    else:
        s = binomial_upper(errors=b + c, m=m, delta=gamma / 2)
    return (2 * theta - 1) * float(s)


def _narrow_lower(b: int, c: int, m: int, delta: float) -> float:
    """The least p_b - p_c at which an outcome ranked as high as (b, c) is not rare.

    This is Buehler's limit, with p_c confined to an interval that fails with chance gamma
    (Berger and Boos). Given c, b is Bin(m - c, r) with r = p_b / (1 - p_c). The chance of
    ranking as high rises with r and falls with p_c, so the corners of a grid bound it.
    """
    from scipy.special import betainc, gammaln, xlog1py, xlogy

    gamma = shares.share(delta, 100)
    rare = (delta / 2 - gamma) * (1 - 1e-5)  # less the neglected counts, and rounding
    ends = [f(errors=c, m=m, delta=gamma / 2) for f in (binomial_lower, binomial_upper)]
    p_c = np.linspace(ends[0], ends[1], CELLS + 1)

    # By Bernstein's inequality, the counts beyond `reach` have chance below 1e-6 * rare.
    log_odds = math.log(2e6) - math.log(rare)
    reach = np.sqrt(2 * m * p_c * (1 - p_c) * log_odds) + 2 * log_odds / 3
    k = np.arange(max(0, int(min(m * p_c - reach))), min(m, int(max(m * p_c + reach))) + 1)
    log_ways = gammaln(m + 1) - gammaln(k + 1) - gammaln(m - k + 1)
    law = np.exp(log_ways + xlogy(k, p_c[:-1, None]) + xlog1py(m - k, -p_c[:-1, None]))
    least = _least_b(b, c, m, delta)[k, None]
    spare = m - k[:, None] - least + 1

    def rare_levels(r: check.Floats, cells: int | slice) -> check.Ints:
        """For each cell of p_c, at how many of the rising `r` the outcome is rare."""
        tails = betainc(np.maximum(least, 1), np.maximum(spare, 1), r)
        tails = np.where(least == 0, 1, np.where(spare > 0, tails, 0))
        return np.sum(law[cells] @ tails <= rare, axis=-1)

    def crossing(cell: int) -> check.Floats:
        """Two close values of r, between which the outcome stops being rare."""
        pair = np.array([0.0, 1.0])
        while pair[1] - pair[0] > 0.01 / m:
            middle = pair.mean(keepdims=True)
            pair[1 - rare_levels(middle, cell)] = middle[0]
        return pair

    r = np.linspace(crossing(0)[0], crossing(-1)[1], LEVELS + 1)
    found = rare_levels(r, slice(None))
    floor = np.append(0, r)[found]  # in each cell, r must exceed this
    return float(np.min((floor * (1 - p_c[:-1]) - p_c[1:])[floor < 1]))


def _least_b(b: int, c: int, m: int, delta: float) -> check.Floats:
    """For each count 0, ..., m of c, the least b that ranks as high as the observed pair.

    The region is closed under raising b and lowering c. Where it is empty, b is infinite.
    """
    from scipy.special import ndtri

    def rank(b: float | check.Floats, c: float | check.Floats) -> check.Floats:
        return b - c + ndtri(delta / 2) * np.sqrt(b + c + 1 - (b - c) ** 2 / m)

    k, observed = np.arange(m + 1.0), rank(b, c) - 1e-9  # ties count as reached
    # The rank is convex in b: if it starts below the observed one, it crosses it only once.
    low, high = np.zeros(m + 1), np.where(rank(0, k) >= observed, 0, m - k + 1)
    while np.any(high - low > 1):
        middle = (low + high) // 2
        reached = rank(middle, k) >= observed
        low, high = np.where(reached, low, middle), np.where(reached, middle, high)
    return np.minimum.accumulate(np.where(high > m - k, np.inf, high)[::-1])[::-1]

"""The tail bounds against mpmath, against the binomial law, and on known hard cases."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mpmath import mp, mpf
from scipy import special, stats

from pacutils import bounds
from pacutils.bounds import tails

TIGHT = mpf("1e-8")
DELTAS = [1 - 1e-12, 0.5, 0.05, 1e-20, 1e-99, 1e-101, 1e-300]
COUNTS = [(0, 1), (1, 2), (3, 7), (0, 2000), (40, 500), (49, 99), (499, 500), (999, 10**9)]
COUNTS += [(k, 10**12) for k in (0, 1, 30, 10**4, 10**11, 10**12 - 10**7, 10**12 - 2)]
COUNTS += [(20_000, 10**6), (5 * 10**8, 10**9), (7, 1_690_779_208)]


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(45):
        yield


def at_most(k, m, p, q):
    """P[Bin(m, p) <= k], for q = 1 - p: term by term, or else as a beta integral."""
    if p <= 0 or q <= 0:
        return mpf(p <= 0)
    log_choose = mp.loggamma(m + 1) - mp.loggamma(k + 1) - mp.loggamma(m - k + 1)
    term = total = mp.exp(log_choose + k * mp.log(p) + (m - k) * mp.log(q))
    if min(k, m - k) <= 2000 and (k <= 2000 or m * q < 10**4 or k < m * p):
        for j in range(k, 0, -1):
            term *= j * q / ((m - j + 1) * p)
            total += term
            if term < total * 1e-40:
                break
        return total

    def density(u):
        return mp.exp(k * mp.log1p(u / p) + (m - k - 1) * mp.log1p(-u / q))

    spread = mp.sqrt(p * q / m)
    if (z := (p - mpf(k) / m) / spread) < -1:
        return 1 - at_most(m - k - 1, m, q, p)
    cuts = [min(q, c * spread / max(z, 1)) for c in (0, 3, 12, 60)]
    integral = mp.quad(density, cuts, method="gauss-legendre", maxdegree=3)
    return term * (m - k) / q * integral


def assert_upper(value, k, m, delta):
    p, nearer = mpf(value), mpf(value) * (1 - TIGHT)
    assert at_most(k, m, p, 1 - p) <= delta < at_most(k, m, nearer, 1 - nearer), (
        k,
        m,
        delta,
    )


def assert_lower(value, k, m, delta):
    p, nearer = mpf(value), mpf(value) * (1 + TIGHT)
    assert at_most(m - k, m, 1 - p, p) <= delta < at_most(m - k, m, 1 - nearer, nearer), (
        k,
        m,
        delta,
    )


def exact_kl(q, p):
    with mp.workdps(700):
        q, p = mpf(q), mpf(p)
        return sum(
            a * mp.log(a / b) if b else mp.inf for a, b in [(q, p), (1 - q, 1 - p)] if a
        )


def assert_kl_inverse(value, q, budget):
    assert q <= value <= 1
    assert value == 1 or exact_kl(q, value) >= budget, (q, budget)
    assert exact_kl(q, max(q, value * (1 - TIGHT))) <= budget, (q, budget)


@pytest.mark.parametrize(("k", "m"), COUNTS)
def test_binomial_bounds_are_safe_and_tight(k, m):
    upper = bounds.binomial_upper(errors=k, m=m, delta=DELTAS)
    lower = bounds.binomial_lower(errors=k + 1, m=m, delta=DELTAS)
    for delta, high, low in zip(DELTAS, upper, lower, strict=True):
        assert_upper(high, k, m, delta)
        assert_lower(low, k + 1, m, delta)


@pytest.mark.parametrize(("k", "m"), COUNTS)
def test_occam_is_safe_and_tight_below_the_smallest_float(k, m):
    lengths = [7.5, 1060, 10_000]
    values = bounds.occam(errors=k, m=m, bits=lengths, delta=0.05)
    for bits, value in zip(lengths, values, strict=True):
        assert_upper(value, k, m, 0.05 * mpf(2) ** -bits)


@pytest.mark.parametrize("start", [0.01, 0.08, 0.999, np.nan])
@pytest.mark.parametrize("steps", [1, tails.NEWTON_STEPS])
def test_a_bound_is_right_however_newtons_method_fares(monkeypatch, start, steps):
    monkeypatch.setattr(tails, "_chernoff", lambda k, *_: np.full(k.shape, start))
    monkeypatch.setattr(tails, "NEWTON_STEPS", steps)
    assert_upper(bounds.binomial_upper(errors=40, m=500, delta=0.05), 40, 500, 0.05)
    assert_lower(bounds.binomial_lower(errors=40, m=500, delta=0.05), 40, 500, 0.05)


@pytest.mark.parametrize("dim", [1, 2, 25, 1000])
def test_sharp_box_bound_is_safe_and_tight(dim):
    bound, k = bounds.tightest_box_sharp(dim=dim), 2 * dim - 1
    for m, delta in product([2 * dim, 10 * dim, 10**6, 10**12], [0.05, 1e-90, 1e-300]):
        eps = bound.epsilon(m=m, delta=delta)
        assert_upper(eps, k, m, delta)
        if eps < 0.99:
            truth = at_most(k, m, mpf(eps), 1 - mpf(eps))
            assert truth <= bound.delta(m=m, epsilon=eps) <= truth * (1 + TIGHT)


def test_kl_inverse_is_safe_and_tight():
    rates = [0, 1e-300, 1e-30, 1e-12, 1e-4, 0.02, 0.1, 0.3, 0.5, 0.9, 0.999, 1 - 1e-12, 1]
    budgets = [
        1e-300,
        1e-40,
        1e-25,
        1e-20,
        1e-12,
        1e-4,
        0.02,
        0.3,
        1,
        3,
        15,
        40,
        1e4,
        np.inf,
    ]
    for q, budget in product(rates, budgets):
        assert_kl_inverse(bounds.kl_inverse(q=q, budget=budget), q, budget)
    assert bounds.kl_inverse(q=rates, budget=0).tolist() == rates


@given(st.floats(-14, 0), st.floats(-14, 1.5))
def test_kl_inverse_anywhere(log_q, log_budget):
    q, budget = 10**log_q, 10**log_budget
    assert_kl_inverse(bounds.kl_inverse(q=q, budget=budget), q, budget)


def test_kl_keeps_its_digits_when_the_coins_are_close():
    rates = [0, 1e-300, 1e-12, 0.3, 0.3 + 1e-13, 0.30029, 0.301, 0.5, 1 - 1e-12, 1]
    for q, p in product(rates, rates):
        truth = float(exact_kl(q, p))
        assert bounds.kl(q=q, p=p) == pytest.approx(truth, rel=1e-11, abs=0), (q, p)


@pytest.mark.parametrize(("k", "m"), COUNTS)
def test_hoeffding_kl_and_pac_bayes_are_safe_and_tight(k, m):
    for delta in (0.9, 0.05, 1e-300):
        q, cost = mpf(k) / m, -mp.log(delta)
        truth = q + mp.sqrt(cost / (2 * m))
        assert (
            truth
            <= bounds.hoeffding_upper(errors=k, m=m, delta=delta)
            <= truth * (1 + TIGHT)
        )
        assert_kl_inverse(bounds.kl_upper(errors=k, m=m, delta=delta), q, cost / m)
        value = bounds.pac_bayes(empirical_risk=k / m, divergence=12.5, m=m, delta=delta)
        assert_kl_inverse(value, k / m, (12.5 + cost + mp.log(2 * mp.sqrt(m))) / m)


@pytest.mark.parametrize(("m", "delta"), [(1, 0.3), (12, 0.05), (200, 0.01)])
def test_binomial_coverage_is_attained_and_never_broken(m, delta):
    """Failure is likeliest when the risk lies just beyond one of the possible bounds."""
    k = np.arange(m + 1)
    upper = bounds.binomial_upper(errors=k, m=m, delta=delta)
    lower = bounds.binomial_lower(errors=k, m=m, delta=delta)
    high, low = np.nextafter(upper[:-1, None], 1), np.nextafter(lower[1:, None], 0)
    for risk, fails in [(high, upper < high), (low, lower > low)]:
        chance = (stats.binom.pmf(k, m, risk) * fails).sum(axis=1)
        assert np.all((delta * (1 - 1e-4) < chance) & (chance <= delta))


@given(st.integers(1, 10**6), st.floats(0, 1), st.floats(1e-30, 0.4))
def test_the_bounds_are_ordered(m, rate, delta):
    k = round(rate * m)
    given = dict(errors=k, m=m, delta=delta)
    exact, chernoff = bounds.binomial_upper(**given), bounds.kl_upper(**given)
    assert bounds.binomial_lower(**given) <= k / m <= exact <= chernoff * (1 + 1e-9)
    assert chernoff <= bounds.hoeffding_upper(**given) * (1 + 1e-9)
    assert exact == bounds.occam(bits=0, **given) <= bounds.occam(bits=1, **given)
    assert exact <= bounds.binomial_upper(errors=min(k + 1, m), m=m, delta=delta)
    assert exact >= bounds.binomial_upper(errors=k, m=m + 1, delta=delta)
    point_mass = bounds.pac_bayes(
        empirical_risk=k / m, divergence=9 * math.log(2), m=m, delta=delta
    )
    assert bounds.occam(bits=9, **given) <= point_mass * (1 + 1e-9)


@pytest.mark.parametrize(
    ("k", "m", "delta", "right"),
    [
        (0, 40, 0.05, 0.0721575),
        (0, 2000, 0.05 / 2**60, 0.0220456),
        (999, 10**9, 0.05, 1.05258e-6),
        (1, 49, 0.05, 0.0931925),
    ],
)
def test_cases_that_other_libraries_get_wrong(k, m, delta, right):
    assert bounds.binomial_upper(errors=k, m=m, delta=delta) == pytest.approx(
        right, rel=5e-6
    )


def test_a_long_array_agrees_with_single_numbers():
    k = np.arange(2500)
    upper = bounds.occam(errors=k, m=10**5, bits=2000, delta=0.05)
    assert np.all(np.diff(upper) > 0)
    for i in (0, 1023, 1024, 2499):
        assert_upper(upper[i], i, 10**5, 0.05 * mpf(2) ** -2000)


def test_the_ends_are_exact():
    assert bounds.binomial_upper(errors=40, m=40, delta=0.05) == 1
    assert bounds.binomial_lower(errors=0, m=40, delta=0.05) == 0
    assert bounds.occam(errors=0, m=40, bits=np.inf, delta=0.05) == 1
    assert bounds.kl_inverse(q=[0, 1], budget=0.02) == pytest.approx(
        [0.0198013, 1], rel=2e-6
    )


@pytest.mark.parametrize("m", [10**15, 2**53 + 2, 10**16, 10**19, 10**40, 10**200])
@pytest.mark.parametrize("k", [1, 3, 1000])
def test_rare_errors_in_a_vast_sample_follow_the_poisson_law(k, m):
    given = {"errors": k, "m": m, "delta": 0.05}
    assert 1 - 1e-8 < bounds.binomial_lower(**given) * m / special.gammaincinv(k, 0.05) < 1
    assert (
        1
        < bounds.binomial_upper(**given) * m / special.gammainccinv(k + 1, 0.05)
        < 1 + 1e-8
    )

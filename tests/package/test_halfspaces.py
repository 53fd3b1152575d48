"""Half-spaces, against Fourier-Motzkin elimination in fractions, and known counts."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacutils as pac
from pacutils.classes import _linear

REFERENCE = json.loads(
    (Path(__file__).parents[1] / "data/reference_values.json").read_text()
)
SQUARE = [[0, 0], [0, 1], [1, 1], [1, 0]]


def reference(quantity):
    return [(row["args"], row["value"]) for row in REFERENCE if row["quantity"] == quantity]


def solvable(rows):
    """Whether some w has a.w >= c for every row (*a, c), by eliminating each unknown."""
    while rows and len(next(iter(rows))) > 1:
        scaled = [[v / (abs(row[0]) or 1) for v in row] for row in rows]
        rows = {tuple(row[1:]) for row in scaled if row[0] == 0} | {
            tuple(u + v for u, v in zip(low[1:], high[1:], strict=True))
            for low in scaled
            if low[0] > 0
            for high in scaled
            if high[0] < 0
        }
    return all(c <= 0 for (c,) in rows)


def possible(X, y, affine):
    constant = [Fraction(1)] if affine else []
    points = [[*map(Fraction, x), *constant] for x in np.array(X, float)]
    rows = [
        [*(int(s) * v for v in x), Fraction(int(s < 0))]
        for x, s in zip(points, y, strict=True)
    ]
    if affine or -1 in y:
        return solvable(rows)
    axes = np.vstack([np.eye(len(X[0])), -np.eye(len(X[0]))])
    return any(solvable([*rows, [*map(Fraction, e), Fraction(1)]]) for e in axes)


def check_everything(X, affine):
    X = np.array(X, float)
    H = pac.HalfSpaces(X.shape[1], affine)
    signs = np.array(list(product([-1, 1], repeat=len(X))), dtype=np.int8)
    allowed = [possible(X, y, affine) for y in signs]
    found = H.labelings(X)
    assert found.dtype == np.int8
    assert sorted(found.tolist()) == signs[allowed].tolist()
    assert len(found) <= H.growth(len(X))
    best = (signs.astype(int) @ signs[allowed].T).max(axis=1)
    assert H.correlations(X, signs).tolist() == best.tolist()
    for i in range(0, len(signs), 1 if len(X) < 4 else 3):
        S = pac.Sample(X, signs[i])
        h, separator = H.erm(S), H.separate(S)
        assert h(X) @ S.y == best[i]
        assert affine or (h.b == 0 and h.w.any())
        assert (separator is not None) == allowed[i]
        assert separator is None or pac.empirical_risk(separator, S) == 0


def point_sets(values, dim, most):
    return st.lists(st.tuples(*[values] * dim), min_size=1, max_size=most)


@pytest.mark.parametrize("affine", [True, False])
@pytest.mark.parametrize(("dim", "most"), [(1, 5), (2, 6), (3, 6), (4, 5)])
@settings(max_examples=20)
@given(data=st.data())
def test_small_grids(dim, most, affine, data):
    check_everything(data.draw(point_sets(st.integers(-1, 2), dim, most)), affine)


AWKWARD = [0, 5e-324, 1e-300, 0.1, 0.2, 0.3, 0.1 * 3, 1, 1 + 2**-52, -1, 1.7e308, -1.7e308]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("affine", [True, False])
@pytest.mark.parametrize("dim", [1, 2, 3])
@settings(max_examples=20)
@given(data=st.data())
def test_awkward_floats(dim, affine, data):
    check_everything(data.draw(point_sets(st.sampled_from(AWKWARD), dim, 5)), affine)


@pytest.mark.parametrize("dim", [2, 3])
def test_opposite_points_on_a_boundary_through_the_origin(dim):
    check_everything(np.vstack([np.eye(dim), -np.eye(dim)]), affine=False)


def test_rounded_points_are_taken_as_stored():
    X = [[0.1 * i, 0.3 * i] for i in range(1, 8)]
    check_everything(X, affine=True)
    assert len(pac.HalfSpaces(2).labelings(X)) > 14


@pytest.mark.parametrize("dim", [2, 3])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (2**-30, 0), (1, 2**30)])
@pytest.mark.parametrize(
    ("X", "count"),
    [
        ([[0, 0], [1, 0.001], [2, 0]], 8),
        (SQUARE, 14),
        ([[i, 3 * i] for i in range(1, 9)], 16),
        *[(args["points"], count) for args, count in reference("dichotomies_halfplanes")],
    ],
)
def test_known_counts(X, count, scale, shift, dim):
    X = np.pad(X, [(0, 0), (0, dim - 2)]) * scale + shift
    H = pac.HalfSpaces(dim)
    rows = H.labelings(X)
    assert len(rows) == count
    for y in rows[::3]:
        assert np.array_equal(H.separate(pac.Sample(X, y))(X), y)


def test_growth_is_covers_count_and_is_attained():
    for args, count in reference("cover_count"):
        m, dim = args["m"], args["d"]
        H = pac.HalfSpaces(dim, affine=False)
        assert H.growth(m) == pac.HalfSpaces(dim - 1).growth(m) == count
        if m <= 20:
            assert len(H.labelings(np.vander(np.arange(m), dim))) == count
    for args, count in reference("growth_halfplanes"):
        H = pac.HalfSpaces(2)
        X = [[i, i * i] for i in range(args["m"])]
        assert H.growth(args["m"]) == len(H.labelings(X)) == count


@pytest.mark.parametrize("affine", [True, False])
@pytest.mark.parametrize("dim", [1, 2, 5])
def test_vc_dimension(dim, affine):
    H = pac.HalfSpaces(dim, affine)
    X = np.random.default_rng(0).normal(size=(H.vc_dim + 1, dim))
    assert pac.shatters(H, X[:-1]) and not pac.shatters(H, X)


@pytest.mark.parametrize("kind", ["floats", "grid", "tenths"])
def test_the_sweep_agrees_with_enumeration(kind):
    rng = np.random.default_rng(0)
    X = rng.random((30, 2)) if kind == "floats" else rng.integers(6, size=(300, 2))
    X = X * 0.1 if kind == "tenths" else X
    rows = pac.HalfSpaces(3).labelings(np.pad(X, [(0, 0), (0, 1)]))
    H = pac.HalfSpaces(2)
    assert sorted(H.labelings(X).tolist()) == sorted(rows.tolist())
    signs = np.vstack([rng.choice([-1, 1], size=(1100, len(X))), rows[:20]])
    best = (signs.astype(float) @ rows.T).max(axis=1)
    assert np.array_equal(H.correlations(X, signs), best)
    assert [H.erm(pac.Sample(X, y))(X) @ y for y in signs[:5]] == best[:5].tolist()


@pytest.mark.parametrize("m", [255, 256, 300])
def test_points_on_a_parabola_are_cut_into_arcs(m):
    x = np.arange(m)
    signs = np.random.default_rng(m).choice([-1, 1], size=(20, m))
    signs[:2] = [[1], [-1]]
    arcs = pac.Intervals()
    best = np.maximum(arcs.correlations(x, signs), arcs.correlations(x, -signs))
    H, X = pac.HalfSpaces(2), np.column_stack([x**2 / 1024, x + 2.0**-30])
    assert np.array_equal(H.correlations(X, signs), best)
    assert H.erm(pac.Sample(X, signs[2]))(X) @ signs[2] == best[2]


def test_float_proofs_agree_with_the_exact_simplex():
    rng, answers = np.random.default_rng(0), set()
    for _ in range(40):
        X, y = rng.normal(size=(12, 6)), rng.choice([-1, 1], 12)
        A = _linear.as_integers(X * y[:, None])[0]
        w = _linear._simplex(A, np.ones(12, bool), np.arange(0))
        assert w is None or np.all(A @ w > 0)
        h = pac.HalfSpaces(6, affine=False).separate(pac.Sample(X, y))
        assert (h is None) == (w is None)
        answers.add(h is None)
    assert answers == {True, False}


def test_breast_cancer_is_separable_until_labels_are_shuffled():
    S, H = pac.datasets.breast_cancer(), pac.HalfSpaces(30)
    assert pac.empirical_risk(H.erm(S), S) == 0
    noise = pac.Sample(S.X, np.random.default_rng(0).permutation(S.y))
    assert H.separate(noise) is None
    with pytest.raises(ValueError, match="not separable.*LogisticRegression"):
        H.erm(noise)


def test_no_points():
    for H in [pac.HalfSpaces(dim, affine) for dim in (1, 2, 3) for affine in (True, False)]:
        assert H.labelings([]).shape == (1, 0) and H.growth(0) == 1
        assert H.correlations([], np.ones((2, 0))).tolist() == [0, 0]
        assert H.erm(pac.Sample([], [])).dim == H.dim


def test_a_half_space_gives_the_exact_sign():
    assert pac.HalfSpace([1, 1, -1])([[1e20, -1, 1e20], [1e20, 0, 1e20]]).tolist() == [
        -1,
        1,
    ]
    assert pac.HalfSpace([1e-200])([-1e-200, 0]).tolist() == [-1, 1]
    assert pac.HalfSpace([1e200, -1e200])([[1e200, 2e200]]).tolist() == [-1]
    third = pac.HalfSpace([1], Fraction(-1, 3))
    assert third([1 / 3, np.nextafter(1 / 3, 1)]).tolist() == [-1, 1]
    assert repr(third) == "HalfSpace([1.0], b=Fraction(-1, 3))"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pac.HalfSpace([1, np.nan]), "finite"),
        (lambda: pac.HalfSpace([[1, 2]]), "every dimension"),
        (lambda: pac.HalfSpace([1, 2])([1, 2, 3]), "shape"),
        (lambda: pac.HalfSpaces(0), "dim"),
        (lambda: pac.HalfSpaces(2, affine="no"), "affine"),
        (lambda: pac.HalfSpaces(3).erm(pac.Sample(SQUARE, [1] * 4)), "shape"),
        (lambda: pac.HalfSpaces(2).correlations(SQUARE, [[0, 1, 1, 1]]), "signs"),
        (lambda: pac.HalfSpaces(2).labelings(np.arange(4000).reshape(-1, 2)), "limit"),
        (lambda: pac.HalfSpaces(30).labelings(np.eye(30)), "separate"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()

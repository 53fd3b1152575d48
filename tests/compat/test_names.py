"""Every documented name of version 1.0 still takes the arguments that it took."""

import inspect
import json
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import pacutils as pac

FILE = Path(__file__).with_name("names.json")
EXAMPLES = {
    "Sample": lambda: pac.Sample([1], [1]),
    "Threshold": lambda: pac.Threshold(0),
    "IntervalUnion": lambda: pac.IntervalUnion([[0, 1]]),
    "Box": lambda: pac.Box([0], [1]),
    "Stump": lambda: pac.Stump(0, 0),
    "HalfSpace": lambda: pac.HalfSpace([1], 0),
    "Bound": lambda: pac.bounds.hoeffding(),
    "Intervals": lambda: pac.Intervals(),
    "Stumps": lambda: pac.Stumps(2),
    "Boxes": lambda: pac.Boxes(2),
    "HalfSpaces": lambda: pac.HalfSpaces(2),
    "FiniteClass": lambda: pac.FiniteClass([pac.Threshold(0)]),
    "ProductLaw": lambda: pac.ProductLaw(pac.Threshold(0)),
    "Population": lambda: pac.Population([1], [1]),
    "LabelNoise": lambda: pac.LabelNoise(pac.Population([1], [1]), rate=0),
    "GaussianClasses": lambda: pac.GaussianClasses([1], [0]),
    "RademacherEstimate": lambda: pac.rademacher([[0], [1]]),
    "Certificate": lambda: pac.certify_counts(1, 9),
    "Audit": lambda: pac.audit(lambda rng: 0, epsilon=1, delta=0.1, n_trials=1),
    "Slider": lambda: pac.Slider("m", [1, 2]),
}


def arguments(function):
    """The signature's parts, such as "m", "*" or "delta=0.05", without annotations."""
    parts = []
    for p in inspect.signature(function).parameters.values():
        if p.kind == p.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        parts.append(str(p.replace(annotation=p.empty)))
    return parts


def describe(thing):
    """The arguments of a function or class, and of each public member of the class."""
    if not callable(thing):
        return {}
    found = {"": arguments(thing)}
    if isinstance(thing, type):
        example = EXAMPLES[thing.__name__]() if thing.__name__ in EXAMPLES else thing
        special = "__call__", "__len__", "__iter__", "__getitem__"
        ours = [base for base in thing.__mro__ if base.__module__.startswith("pacutils")]
        for name in sorted({name for owner in (example, *ours) for name in vars(owner)}):
            if not name.startswith("_") or name in special:
                member = getattr(thing, name, None)
                found[name] = arguments(member) if callable(member) else None
    return found


def takes_the_calls_of(old, new):
    """Whether the arguments `new` accept every call that `old` did, with its defaults."""
    if old is None or new is None:
        return old == new
    places = old[: old.index("*")] if "*" in old else old
    added = set(new) - set(old)
    return (
        new[: len(places)] == places
        and set(old) <= {*new, "*"}
        and all("=" in part or part.startswith("*") for part in added)
    )


RELEASE = json.loads(FILE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASE)
def test_a_released_name_still_works(name):
    module, _, short = name.rpartition(".")
    assert short in import_module(module).__all__
    thing = pkgutil.resolve_name(name)
    now = describe(thing)
    for member, old in RELEASE[name].items():
        assert takes_the_calls_of(old, now[member]), (member, old, now[member])


@pytest.mark.parametrize(
    "new",
    [
        ["b", "a", "*", "c=1"],
        ["a", "b", "*", "c=2"],
        ["a", "*", "b", "c=1"],
        ["a", "b", "*", "c=1", "d"],
    ],
)
def test_a_changed_signature_is_caught(new):
    assert not takes_the_calls_of(["a", "b", "*", "c=1"], new)

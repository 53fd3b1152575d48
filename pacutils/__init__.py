"""Bounds, exact learners and simulations for the book *PAC Learning on Trial*.

>>> import pacutils as pac
>>> D = pac.ProductLaw(pac.Box([0.2, 0.2], [0.8, 0.8]))
>>> m = pac.bounds.tightest_box(dim=2).sample_size(epsilon=0.1, delta=0.05)
>>> D.risk(pac.closure(D.sample(m, rng=0))) < 0.1
True
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pacutils import bounds, datasets
from pacutils.audits import Audit, audit
from pacutils.bounds import Bound
from pacutils.certificates import (
    Certificate,
    certify,
    certify_counts,
    certify_losses,
    compare,
    compare_counts,
    conformal_threshold,
    plan_test_size,
)
from pacutils.classes.boxes import Boxes, closure
from pacutils.classes.finite import FiniteClass
from pacutils.classes.halfspaces import HalfSpaces
from pacutils.classes.line import Intervals, Stumps, Thresholds
from pacutils.complexity import (
    RademacherEstimate,
    labelings,
    littlestone_dim,
    rademacher,
    shatters,
    vc_dim,
)
from pacutils.curves import Curves
from pacutils.distributions import GaussianClasses, LabelNoise, Population, ProductLaw
from pacutils.gaps import supremum_gap
from pacutils.hypotheses import Box, HalfSpace, IntervalUnion, Stump, Threshold
from pacutils.samples import Sample, empirical_risk

if TYPE_CHECKING:
    from pacutils import plots, widgets
    from pacutils.explorers import Slider, explorer
    from pacutils.labs import lab
    from pacutils.practice import check, quick_check

__all__ = [
    "Sample", "empirical_risk", "Threshold", "IntervalUnion", "Box", "Stump", "HalfSpace",
    "bounds", "Bound",
    "Thresholds", "Intervals", "Stumps", "Boxes", "closure", "HalfSpaces", "FiniteClass",
    "ProductLaw", "Population", "LabelNoise", "GaussianClasses", "datasets",
    "labelings", "shatters", "vc_dim", "littlestone_dim",
    "rademacher", "RademacherEstimate", "supremum_gap",
    "certify", "certify_counts", "plan_test_size", "Certificate",
    "certify_losses", "compare", "compare_counts", "conformal_threshold",
    "audit", "Audit", "Curves", "lab",
    "plots", "explorer", "Slider", "widgets", "quick_check", "check",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Load Matplotlib and the widgets only for those who draw."""
    if name in ("plots", "widgets"):
        return import_module(f"pacutils.{name}")
    if name in ("explorer", "Slider"):
        return getattr(import_module("pacutils.explorers"), name)
    if name == "lab":
        return import_module("pacutils.labs").lab
    if name in ("quick_check", "check"):
        return getattr(import_module("pacutils.practice"), name)
    raise AttributeError(f"module 'pacutils' has no attribute {name!r}")

"""From pooled test points to a certificate. Groups and clusters are made here alone."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pacutils._checks import Floats, Ints
from pacutils.certificates import counts, losses, paired, shares
from pacutils.certificates.counts import Certificate
from pacutils.certificates.losses import LossCertificate, Losses
from pacutils.certificates.shares import Terms

MAX_GROUPS = 1000


@dataclass(frozen=True)
class Tally:
    """Test points pooled in cells. The `sizes[i]` points in cell i lose `lost[i]`.

    A cell lies within one cluster, if there are any: `clusters` gives its number.
    """

    lost: Floats
    sizes: Floats
    clusters: Ints | None = None

    def part(self, cells: Ints) -> "Tally":
        """The tally of some cells alone."""
        clusters = None if self.clusters is None else self.clusters[cells]
        return Tally(self.lost[cells], self.sizes[cells], clusters)

    def cluster_means(self) -> Floats:
        """Each cluster's mean loss, from the least to the greatest."""
        assert self.clusters is not None
        in_order = np.sort(self.clusters)
        if np.all(in_order[1:] != in_order[:-1]):  # each cluster is one cell already
            return np.sort(self.lost / self.sizes)
        order = np.argsort(self.lost)  # so that no sum depends on the order of the rows
        _, which = np.unique(self.clusters[order], return_inverse=True)
        lost = np.bincount(which, self.lost[order])
        sizes = np.bincount(which, self.sizes[order])
        return np.sort(lost / sizes)


@dataclass(frozen=True)
class Grouping:
    """Cell i of a tally lies in the group ``names[numbers[i]]``."""

    numbers: Ints
    names: Sequence[Hashable]
    by: str | None = None
    by_class: bool = False

    def cells(self) -> list[Ints]:
        """The cells of each group."""
        order = np.argsort(self.numbers)
        return np.split(order, np.cumsum(np.bincount(self.numbers))[:-1])


def numbered(values: Iterable[Hashable], names: Iterable[Hashable]) -> Ints:
    """The position of each value among the distinct `names`."""
    position = {name: i for i, name in enumerate(names)}
    return np.array([position[value] for value in values], dtype=np.int64)


def certify_tally(
    tally: Tally,
    terms: Terms,
    grouping: Grouping | None = None,
    loss_range: tuple[float, float] | None = None,
) -> Certificate | LossCertificate:
    """Bound the risk, overall and in any groups. With no `loss_range`, it is the error."""
    if grouping is None:
        return _certify_each([tally], terms, 1, loss_range)[0]
    seen = len(grouping.names)
    if seen > MAX_GROUPS and not grouping.by_class:
        raise ValueError(
            f"there must be at most {MAX_GROUPS:,} groups, not {seen:,}. For rows that "
            "depend on each other, such as one patient's, ask for clusters"
        )
    (overall,) = _certify_each([tally], terms, 2, loss_range)
    parts = shares.parts_for_groups(seen, terms.anytime)
    each = _certify_each(list(map(tally.part, grouping.cells())), terms, parts, loss_range)
    if tally.clusters is not None and sum(group.m for group in each) != overall.m:
        # The number of groups seen could then depend on the losses within one of them.
        raise ValueError(
            "a cluster has rows in several groups, so the groups' bounds would not hold "
            "together. Certify each group's rows apart, and count the groups as models"
        )
    return overall.with_groups(
        dict(zip(grouping.names, each, strict=True)), grouping.by, grouping.by_class
    )


def _certify_each(
    tallies: list[Tally], terms: Terms, parts: int, loss_range: tuple[float, float] | None
) -> Sequence[Certificate | LossCertificate]:
    """A certificate for each tally, with one in `parts` of a model's delta for each."""
    if loss_range is None and tallies[0].clusters is None:
        errors = [int(tally.lost.sum()) for tally in tallies]
        sizes = [int(tally.sizes.sum()) for tally in tallies]
        return counts.certificates(errors, sizes, terms, parts)
    return [losses.certificate(_observed(x, loss_range), terms, parts) for x in tallies]


def _observed(tally: Tally, loss_range: tuple[float, float] | None) -> Losses:
    """The independent observations: the rows' losses, or else the clusters' means."""
    if tally.clusters is None:
        assert loss_range is not None
        order = np.argsort(tally.lost)
        return Losses(tally.sizes[order], tally.lost[order], loss_range)
    means, clusters = np.unique(tally.cluster_means(), return_counts=True)
    rows, lost = int(tally.sizes.sum()), float(np.sort(tally.lost).sum())
    errors = int(lost) if loss_range is None else None
    alike = clusters.astype(float)
    return Losses(alike, alike * means, loss_range or (0, 1), rows, lost / rows, errors)


def compare_tally(
    tally: Tally, delta: float, names: tuple[str, str] | None = None
) -> paired.Comparison:
    """Compare two models. A point's loss is the first model's error less the second's.

    Without clusters, all the points in a cell must have the same loss.
    """
    points = int(tally.sizes.sum())
    if tally.clusters is not None:
        return paired.compare_clusters(tally.cluster_means(), points, delta, names)
    only_first = int(tally.lost[tally.lost > 0].sum())
    only_second = -int(tally.lost[tally.lost < 0].sum())
    return paired.compare_counts(only_first, only_second, points, delta=delta, names=names)

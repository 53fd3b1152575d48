"""From marked rows to the `Tally` that Python's certificates take."""

import numpy as np
from duckdb import Expression, FunctionExpression

from paccert.table import Column, Table, constant
from pacutils.certificates.losses import STEPS
from pacutils.certificates.tally import Tally


def step(loss: Expression, loss_range: tuple[float, float]) -> Expression:
    """The step of its range in which a loss lies. A tally's cell keeps within one."""
    low, high = loss_range
    part = (loss - constant(low)) / constant(high - low)
    return FunctionExpression("floor", part * constant(STEPS))


def pool(
    table: Table,
    lost: Expression,
    weight: Expression,
    *,
    alike: Expression | None = None,
    cluster: Column | None,
    group: Expression | None = None,
) -> tuple[Tally, list[str]]:
    """Pool the rows of each cluster, or else any that are `alike`, within each group.

    Also give the group of each cell.
    """
    keys, outputs = {}, ["lost", "size"]
    if cluster is not None:
        keys["unit"] = cluster.cell
        # Among a million clusters, two share a hash in about one file in 10**7.
        outputs.append("(hash(whole(unit)) >> 1)::BIGINT AS cluster")
    elif alike is not None:
        keys["unit"] = alike
    if group is not None:
        keys["name"] = group
        outputs.append("name::VARCHAR AS name")
    rows = table.select(lost=lost * weight, size=weight, **keys)
    sums = ["fsum(lost) AS lost", "sum(size::DOUBLE) AS size"]
    cells = rows.aggregate(", ".join([*keys, *sums]), ", ".join(keys))
    arrays = cells.project(", ".join(outputs)).fetchnumpy()
    clusters = None if cluster is None else np.asarray(arrays["cluster"])
    tally = Tally(np.asarray(arrays["lost"]), np.asarray(arrays["size"]), clusters)
    return tally, list(arrays.get("name", []))

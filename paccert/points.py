"""The straight line from a file to its test points: table, columns, rows, marks, doubts."""

from dataclasses import dataclass, replace
from functools import partial

from duckdb import Expression, FunctionExpression

from paccert import columns, join, outcomes, where
from paccert.columns import Roles
from paccert.doubts import mixtures, quotes, repeats, summaries
from paccert.formats import Request
from paccert.options import Reading
from paccert.outcomes import Outcome
from paccert.read import read
from paccert.table import Column, Scratch, Table, constant, naming, text, whole
from pacutils._labels import quoted

MAX_MODELS = 1000  # in long form


@dataclass(frozen=True)
class Points:
    """Test points that no doubt hangs over, and what each model lost on them."""

    table: Table
    roles: Roles
    weight: Expression  # the number of points that a row stands for
    outcomes: list[Outcome]
    n_models: int  # those shown, and those that --where left out
    unused: list[str]  # the columns that played no part

    def unused_lines(self) -> list[str]:
        if not self.unused:
            return []
        return [f"Columns not used: {quoted(self.unused, 12)}."]


def load(file: str, options: Reading, scratch: Scratch) -> Points:
    """Read a file and any --labels, and refuse whatever would void a certificate."""
    is_header = None if options.no_header else partial(columns.is_header, options)
    request = Request(is_header, columns.advice(options), options.sheet)
    with naming(file):
        table = read(file, request, options, scratch)
    labels = None
    if options.labels:
        request = replace(request, sheet=None, prefix="b", suffix=f" of {options.labels}")
        with naming(options.labels):
            labels = read(options.labels, request, options, scratch)
    with naming(file):
        return _points(table, labels, options, scratch.notes)


def _points(own: Table, labels: Table | None, options: Reading, notes: list[str]) -> Points:
    joined = labels.columns if labels else []
    roles = columns.assign(own.columns, joined, options)
    visible = columns.beside(own.columns, joined)
    conditions = [where.parse(typed, visible) for typed in options.where]
    chosen = [condition.column for condition in conditions]
    parts = [roles.truth, roles.id, roles.by, roles.cluster, roles.long, roles.counts]
    used = [*filter(None, parts), *roles.results, *chosen]
    _refuse_formulas(used)
    for file in filter(None, [own, labels]):
        quotes.refuse_swallowed_rows(file, roles, options)

    everything = _joined(own, labels, roles, conditions, options) if labels else own
    table = where.apply(everything, conditions, notes)
    if not table.count():
        raise ValueError("there are no rows to count")
    summaries.refuse_totals(table, roles, options)
    table, weight = _weighted(table, roles.counts)
    for column in filter(None, [roles.by, roles.cluster, roles.long]):
        why = ", so its group is unknown: fill it in"
        if column not in roles.results:
            table.refuse(column, column.cell == text(""), why)
    marked = outcomes.mark(_by_model(table, roles.long), roles, options, notes)

    mixtures.refuse_training_rows(table, roles, options)
    mixtures.refuse_pooled_models(table, roles, options)
    summaries.refuse_counts(table, roles)
    repeats.refuse_repeats(table, roles, options)

    per_row = 1 if options.argmax else len(roles.results)
    n_models = per_row * mixtures.count_models(everything, roles, chosen)
    unused = [column.name for column in visible if column not in used]
    return Points(table, roles, weight, marked, n_models, unused)


def _refuse_formulas(used: list[Column]) -> None:
    if stale := [column for column in used if column.uncalculated]:
        raise ValueError(
            f"the formulas in {stale[0]} (line {stale[0].uncalculated}) were never "
            "calculated: open the workbook in a spreadsheet program, and save it"
        )


def _joined(
    own: Table,
    labels: Table,
    roles: Roles,
    conditions: list[where.Condition],
    options: Reading,
) -> Table:
    """Every row must have a label, and every model that is kept must answer every label."""
    assert roles.id is not None and options.labels is not None
    label_id = columns.named(labels.columns, "--id", options.id)
    join.refuse_repeats(labels, label_id)
    kept = own.where(where.kept(conditions, own.columns))
    join.refuse_unmatched(kept, roles.id, labels, label_id, options.labels)
    asked = labels.where(where.kept(conditions, labels.columns))
    of_models = [x for x in own.columns if x is roles.long or mixtures.names_models(x)]
    answers = own.where(where.kept(conditions, of_models))
    for table in _by_model(answers, roles.long).values():
        join.refuse_unmatched(asked, label_id, table, roles.id, str(options.file))
    return join.join(own, roles.id, labels, label_id)


def _weighted(table: Table, counts: Column | None) -> tuple[Table, Expression]:
    """The rows that stand for any test points, and for how many."""
    if counts is None:
        return table, constant(1)
    digits = whole(counts.cell)
    is_count = FunctionExpression("regexp_full_match", digits, text(r"\d{1,15}"))
    why = ", but --counts needs whole numbers, with no mark between thousands"
    table.refuse(counts, ~is_count, why)
    weight = counts.number
    table = table.where(weight > constant(0))
    if not table.count():
        raise ValueError("there are no rows to count")
    return table, weight


def _by_model(table: Table, long: Column | None) -> dict[str, Table]:
    """The rows of each model that --long names, or else all the rows."""
    if long is None:
        return {"": table}
    names = table.values(long, MAX_MODELS + 1)
    if len(names) > MAX_MODELS:
        raise ValueError(f"{long} has over {MAX_MODELS:,} models")
    return {name: table.where(long.cell == text(name)) for name in names}

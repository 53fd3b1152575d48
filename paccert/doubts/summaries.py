"""Rows that are not one test point each: totals, means, and tables of counts."""

import math
import re

from duckdb import FunctionExpression

from paccert import cells
from paccert.columns import Roles
from paccert.options import Reading
from paccert.table import Column, Table, text, whole

TOTAL = (
    "(grand|sub)?totals?|sum|all|overall|summary|mean|median"
    "|(macro|micro|weighted)?(avg|average)"
)
COUNT = (
    "n|(row|sample)?counts?|freq|frequency|support|occurrences"
    "|(n|num|number)(of)?(rows|samples|cases|obs|examples)"
)
EDGE = 10  # rows at the end in which to look for a summary


def refuse_counts(table: Table, roles: Roles) -> None:
    """Refuse a column of counts, since its rows would be counted once each."""
    if roles.counts is not None:
        return
    for column in roles.others:
        if re.fullmatch(COUNT, cells.column_key(column.name)):
            pattern = text(r"\d{1,15}([., ]\d{3})*([.,]00?)?")
            is_count = FunctionExpression("regexp_full_match", column.cell, pattern)
            table.refuse(
                column,
                is_count & (whole(column.cell) != text("1")),
                f", like a table of counts. Give --counts {column.argument} if that is a "
                f"number of test points, or --ignore-column {column.argument} if each row "
                "is one",
            )


def refuse_totals(table: Table, roles: Roles, options: Reading) -> None:
    """Refuse a row at either end that sums up the others, by its name or by its numbers."""
    columns = list(roles.others)
    if roles.truth is not None and not options.as_written:
        columns.append(roles.truth)
    if not columns:
        return
    rows = table.select(**{f"x{i}": column.cell for i, column in enumerate(columns)})
    top, bottom = rows.aggregate("min(row), max(row)").fetchall()[0]
    ends = rows.filter(f"row > {bottom - EDGE}").union(rows.filter(f"row = {top}"))
    edge = ends.order("row DESC").fetchall()
    for i, column in enumerate(columns, 1):
        for cell in dict.fromkeys(row[i] for row in edge):
            if _names_a_total(table, column, cell, roles):
                _refuse(table, column, cell, roles)
    last = dict(zip(columns, edge[0][1:], strict=True))
    for column, cell in last.items():
        if _is_unnamed_total(table, column, cell, roles, options):
            _refuse(table, column, cell, roles)


def _names_a_total(table: Table, column: Column, cell: str, roles: Roles) -> bool:
    """Whether a cell says such as Total, and is no ordinary value of its column."""
    if not re.fullmatch(TOTAL, cells.column_key(cell)):
        return False
    if roles.counts is not None:  # the margins of a table have several such rows
        return True
    return table.where(column.cell == text(cell)).is_one_row() and not table.is_one_row()


def _is_unnamed_total(
    table: Table, column: Column, cell: str, roles: Roles, options: Reading
) -> bool:
    """Whether the last row's cell is the sum of the truths, or a gap beside a mean."""
    if column is roles.truth:
        summed = column
        if not re.fullmatch(r"[1-9]\d*", cells.whole(cell)):
            return False
    elif not cell and (options.loss or options.score):
        summed = roles.results[0]
    else:
        return False
    marked = table.where(column.cell == text(cell))
    if not marked.is_one_row():
        return False
    value = marked.select(x=summed.number).fetchall()[0][1]
    rest = table.where(column.cell != text(cell)).select(x=summed.number)
    total, mean, most, n = rest.aggregate("sum(x), avg(x), max(x), count(x)").fetchall()[0]
    if value is None or n < 5:
        return False
    if math.isclose(value, total) and value > 2 * most:
        return True
    return not cell and math.isclose(value, mean, rel_tol=0.01)


def _refuse(table: Table, column: Column, cell: str, roles: Roles) -> None:
    insist = (
        "--as-written" if column is roles.truth else f"--ignore-column {column.argument}"
    )
    table.refuse(
        column,
        column.cell == text(cell),
        f", like a row of totals or means. Leave it out with {column.where('!=', cell)}, "
        f"or give {insist} if it is a test point",
    )

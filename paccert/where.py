"""The conditions of ``--where``."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import Expression, FunctionExpression

from paccert import cells
from paccert.columns import named
from paccert.table import Column, Table, constant, every, text, whole
from pacutils._labels import quoted

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True, eq=False)
class Condition:
    typed: str
    column: Column
    test: Expression
    excludes: bool = False  # whether it names the rows to leave out


def parse(typed: str, columns: Sequence[Column]) -> Condition:
    """Read such as ``split=test``. Only a column's exact name may hold a sign."""
    names = [column.name for column in columns]
    for sign in re.finditer(r"[!=]==?|<>|[<>]=?|=", typed):
        name, value = typed[: sign.start()].strip(), typed[sign.end() :].strip()
        plain = re.fullmatch(r"[\w\s.()/%-]+", name)
        longer = any(typed.startswith(x) and len(x) > len(name) for x in names)
        if name in names or (plain and not longer):
            return _condition(typed, named(columns, "--where", name), sign[0], value)
    raise ValueError(
        "--where needs a column, one of = != < <= > >=, and a value, such as "
        f"split=test, and not {quoted([typed])}"
    )


def _condition(typed: str, column: Column, sign: str, value: str) -> Condition:
    if sign in ORDERS:
        limit = cells.decimal(value, percent=True)
        if limit is None:
            raise ValueError(f"--where {typed} needs a number after {sign}")
        test = ORDERS[sign](column.number, constant(float(limit)))
        return Condition(typed, column, test)
    same = _folded(column.cell) == _folded(text(value))
    if sign in ("=", "==", "==="):
        return Condition(typed, column, same)
    return Condition(typed, column, ~same, excludes=True)


def _folded(cell: Expression) -> Expression:
    return whole(FunctionExpression("lower", cell))


def kept(conditions: Sequence[Condition], columns: Sequence[Column]) -> Expression:
    """Whether a row meets those conditions that are on some columns."""
    return every(x.test for x in conditions if x.column in columns)


def apply(table: Table, conditions: Sequence[Condition], notes: list[str]) -> Table:
    """Keep the rows that meet every condition, and say how many each leaves out."""
    for condition in conditions:
        column, option = condition.column, f"--where {condition.typed}"
        table.refuse(column, condition.test.isnull(), f", but {option} needs a number")
        dropped = table.where(~condition.test)
        has, n = f"{column} has {quoted(dropped.values(column))}", dropped.count()
        if n and n == table.count():
            raise ValueError(f"{option} keeps no row: {has}")
        if n:
            notes.append(f"Rows left out by --where, because {has}: {n:,}.")
        elif condition.excludes:
            notes.append(f"{option} leaves out no row.")
        table = table.where(condition.test)
    return table

"""A file's rows in DuckDB, and the questions that every later step asks of them.

Every cell is text. Queries hold only names that are made here, such as ``a0``. Users' text
enters them through `text` alone, as a constant, and never as SQL.
"""

import math
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
from duckdb import (
    CaseExpression,
    ColumnExpression,
    ConstantExpression,
    DuckDBPyConnection,
    DuckDBPyRelation,
    Expression,
    FunctionExpression,
)

from paccert import cells
from pacutils._checks import Ints
from pacutils._labels import quoted

SAMPLE = 5000  # rows
Lines = Sequence[int] | Ints

# What cells.decimal and cells.whole do to one cell, for a whole column.
MACROS = rf"""
CREATE MACRO double_in(x) AS coalesce(try_cast(x AS DOUBLE), try_cast(regexp_replace(
    translate(x, ',−', '.-'), ' ?%$', 'e-2') AS DOUBLE));
CREATE MACRO whole(x) AS CASE WHEN contains(x, '.0') OR contains(x, ',0')
    THEN regexp_replace(x, '{cells.WHOLE}', '\1') ELSE x END
"""


@dataclass(frozen=True)
class Scratch:
    """A database and a folder, which last as long as the command."""

    database: DuckDBPyConnection
    folder: Path
    notes: list[str]


@contextmanager
def scratch(notes: list[str]) -> Iterator[Scratch]:
    """Open both. Whatever the user should hear of is appended to `notes`."""
    with TemporaryDirectory(prefix="pacutils-") as folder:
        config: dict = {
            "threads": 1,
            "temp_directory": f"{folder}/spill",
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
        }
        with duckdb.connect(config=config) as database:
            database.execute("SET enable_progress_bar = false").execute(MACROS)
            try:
                yield Scratch(database, Path(folder), notes)
            except duckdb.Error as error:
                cause = f"{error!s:.150}".partition("\n")[0]
                raise ValueError(f"the file is damaged, or too large ({cause})") from None
            except RuntimeError as error:
                if "interrupted" in str(error):  # as DuckDB reports Ctrl-C
                    raise KeyboardInterrupt from None
                raise


@contextmanager
def naming(file: str) -> Iterator[None]:
    """Put a file's name before the message of any error."""
    name = "standard input" if file == "-" else file
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def text(value: str) -> Expression:
    """A user's text, as a constant."""
    return ConstantExpression(value)


def constant(value: float) -> Expression:
    return ConstantExpression(value)


def contains(cell: Expression, part: str) -> Expression:
    return FunctionExpression("contains", cell, text(part))


def whole(cell: Expression) -> Expression:
    return FunctionExpression("whole", cell)


def either(test: Expression, then: Expression, otherwise: Expression) -> Expression:
    return CaseExpression(test, then).otherwise(otherwise)


def among(cell: Expression, values: Iterable[str]) -> Expression:
    """Whether a cell is one of some texts, of which there may be none."""
    constants = list(map(text, values))
    return cell.isin(*constants) if constants else ConstantExpression(False)


def every(tests: Iterable[Expression]) -> Expression:
    result = ConstantExpression(True)
    for test in tests:
        result = result & test
    return result


@dataclass(frozen=True, eq=False)
class Source:
    """Where some columns came from."""

    key: str  # the column that numbers its rows from 0
    lines: Lines  # the line on which each row starts
    kind: str  # text, xlsx, jsonl, json or parquet
    suffix: str = ""  # such as " of labels.csv"
    header: int = 0
    titles: Sequence[cells.Row] = ()
    separator: str = ","
    may_span_lines: bool = False  # whether it is text with quotes, and more lines than rows

    def place(self, *rows: int) -> str:
        """Such as "line 7", or "lines 7 and 9"."""
        word = {"json": "record", "parquet": "row"}.get(self.kind, "line")
        if len(rows) > 1:
            word += "s"
        return f"{word} {' and '.join(str(self.lines[row]) for row in rows)}{self.suffix}"


@dataclass(frozen=True, eq=False)
class Column:
    """A column of the file, or one that is worked out from others."""

    name: str
    cell: Expression
    source: Source
    position: int = -1  # in its file
    uncalculated: int = 0  # the line of a formula that has no value
    double: Expression | None = None  # the cell as a number, if that is stored too

    def __str__(self) -> str:
        return quoted([self.name])

    @property
    def number(self) -> Expression:
        """The number in the cell, or NULL."""
        double = self.double
        if double is None:
            double = FunctionExpression("double_in", self.cell)
        return FunctionExpression("nullif", double, constant(math.nan))

    @property
    def argument(self) -> str:
        """The name, as it must be typed in a shell."""
        return shlex.quote(self.name)

    def where(self, sign: str, value: object) -> str:
        """An option to filter on this column, as it must be typed in a shell."""
        return "--where " + shlex.quote(f"{self.name}{sign}{value}")


@dataclass(frozen=True)
class Table:
    """Some rows. Their column ``row`` numbers them as in the first file."""

    rows: DuckDBPyRelation
    columns: Sequence[Column] = ()

    def where(self, test: Expression) -> "Table":
        return replace(self, rows=self.rows.filter(test))

    def select(self, **named: Expression) -> DuckDBPyRelation:
        """A relation with ``row`` and these expressions, to be grouped by their names."""
        aliased = [expression.alias(name) for name, expression in named.items()]
        return self.rows.project(ColumnExpression("row"), *aliased)

    def start(self) -> "Table":
        """A sample, in which to look for a pattern before it is checked on all the rows."""
        return replace(self, rows=self.rows.limit(SAMPLE))

    def count(self) -> int:
        return self.rows.aggregate("count(*)").fetchall()[0][0]

    def is_one_row(self) -> bool:
        return replace(self, rows=self.rows.limit(2)).count() == 1

    def values(self, column: Column, most: int = 100) -> dict[str, int]:
        """A column's first distinct cells, in order, and the number of rows with each."""
        groups = self.select(x=column.cell).aggregate("x, count(*), min(row) AS first", "x")
        return {cell: n for cell, n, _ in groups.order("first").limit(most).fetchall()}

    def sizes(self, columns: Sequence[Column]) -> dict[Column, int]:
        """Roughly how many distinct cells each column has, from one pass."""
        if not columns:
            return {}
        cells = self.select(**{f"x{i}": column.cell for i, column in enumerate(columns)})
        estimates = ", ".join(f"approx_count_distinct(x{i})" for i in range(len(columns)))
        return dict(zip(columns, cells.aggregate(estimates).fetchall()[0], strict=True))

    def first(self, column: Column, test: Expression) -> tuple[str, str] | None:
        """The place of the first row to pass a test, and its cell in a column."""
        at = ColumnExpression(column.source.key)
        found = self.where(test).select(i=at, x=column.cell).order("i").limit(1).fetchall()
        if not found:
            return None
        _, row, cell = found[0]
        return column.source.place(row), cell

    def place(self, column: Column, cell: str) -> str:
        """Where a column first has this cell, which it must have somewhere."""
        found = self.first(column, column.cell == text(cell))
        assert found is not None
        return found[0]

    def cite(self, column: Column, test: Expression) -> str | None:
        """Such as "line 7 has 'x' in 'y'", for the first row to pass a test."""
        found = self.first(column, test)
        if found is None:
            return None
        place, cell = found
        return f"{place} has {quoted([cell]) if cell else 'no value'} in {column}"

    def refuse(self, column: Column, test: Expression, why: str) -> None:
        """Refuse the file if any row passes a test."""
        if cited := self.cite(column, test):
            raise ValueError(cited + why)

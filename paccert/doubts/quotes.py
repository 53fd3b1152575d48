"""Rows that two stray quotes have swallowed, which look like one cell of several lines.

A cell is in doubt if its lines have cells enough to be rows. Prose with commas may have
them too. So it passes if its column also holds a cell of several lines that cannot be
rows, which shows that quotes were written with care; but never if a line has the labels
of a row, or if many lines have just a row's number of cells.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from paccert import cells
from paccert.columns import Roles
from paccert.table import SAMPLE, Column, Table, contains

FEW = 20  # a column with more distinct numbers than this may hold any number
MANY = 5  # lines that prose will hardly fill with equally many separators


@dataclass(frozen=True)
class Seen:
    """What a column of labels, verdicts or losses holds."""

    cells: Collection[str]
    any_number: bool

    def holds(self, cell: str) -> bool:
        return cell in self.cells or (self.any_number and _is_number(cell))


def _is_number(cell: str) -> bool:
    return cells.decimal(cell, percent=True) is not None


def refuse_swallowed_rows(table: Table, roles: Roles) -> None:
    """Refuse a cell of several lines, or such a name of a column, that may hide rows."""
    source = table.columns[0].source
    if source.kind != "text":
        return
    results = [x for x in [roles.truth, *roles.results] if x in table.columns]
    places = [column.position for column in results if column is not None]
    for column in table.columns:
        if "\n" in column.name and _may_be_rows(column.name, column, places):
            raise ValueError(
                f"the header, on line {source.header}{source.suffix}, opens a quote that "
                "runs over lines which look like rows. Write each name on one line, and "
                'a quote within it as ""'
            )
    if not source.may_span_lines:
        return
    seen = {i: _seen(table, table.columns[i]) for i in places}
    for column in table.columns:
        if column in results or column in roles.ignored:
            continue
        if (row := _first_swallower(table, column, seen)) is not None:
            raise ValueError(
                f"{source.place(row)} opens a quote in {column} that runs over lines which "
                "look like rows, and they would not be counted. If they are rows, put "
                'quotes round each cell that has a quote, and write that quote as ""; or '
                f"give --ignore-column {column.argument} if they are the text of one cell"
            )


def _seen(table: Table, column: Column) -> Seen:
    values = table.values(column, SAMPLE).keys() - {""}
    return Seen(values, len(values) > FEW and all(map(_is_number, values)))


def _first_swallower(table: Table, column: Column, seen: Mapping[int, Seen]) -> int | None:
    """The first row whose cell in this column hides others, if any may."""
    width, first_in_doubt, holds_prose = len(table.columns), None, False
    spanning = table.where(contains(column.cell, "\n")).select(x=column.cell)
    for row, cell in spanning.order("row").fetchall():
        if not _may_be_rows(cell, column, seen):
            holds_prose = True
        elif _has_known_results(cell, column, width, seen) or _is_grid(cell, column, width):
            return row
        elif first_in_doubt is None:
            first_in_doubt = row
    return None if holds_prose else first_in_doubt


def _may_be_rows(cell: str, column: Column, places: Collection[int]) -> bool:
    """Whether the two lines with the quotes reach the results, or most lines between do."""
    first, *between, last = (x.count(column.source.separator) for x in _lines(cell))
    reach = max(places, default=0)  # the separators before the last result of a row
    left = max((i for i in places if i < column.position), default=0)
    if first >= reach - column.position and last >= left:
        return True
    return 2 * sum(separators >= reach for separators in between) > len(between)


def _lines(cell: str) -> list[str]:
    first, *between, last = cell.split("\n")
    return [first, *filter(str.strip, between), last]


def _is_grid(cell: str, column: Column, width: int) -> bool:
    """Whether there are many lines between the quotes, each with just a row's cells."""
    between = _lines(cell)[1:-1]
    separators = {line.count(column.source.separator) for line in between}
    return len(between) >= MANY and separators == {width - 1}


def _has_known_results(
    cell: str, column: Column, width: int, seen: Mapping[int, Seen]
) -> bool:
    """Whether some line, read as a row, has results such as other rows have.

    A note may have separators of its own, so the results after it are counted from the
    line's end. The first line holds only those, and the last only the ones before it.
    """
    before = {i: seen[i] for i in seen if i < column.position}
    after = {i - width: seen[i] for i in seen if i > column.position}
    first, *between, last = (x.split(column.source.separator) for x in _lines(cell))
    readings = [(first, after), *((row, before | after) for row in between), (last, before)]
    return any(_holds(row, results) for row, results in readings)


def _holds(row: list[str], results: Mapping[int, Seen]) -> bool:
    if not results or len(row) <= len(results):
        return False
    return all(
        -len(row) <= i < len(row) and seen.holds(row[i].strip())
        for i, seen in results.items()
    )

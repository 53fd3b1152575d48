"""Rows that two stray quotes have swallowed, which look like one cell of several lines.

A cell is in doubt if its lines have cells enough to be rows. Prose with commas may have
them too. So it passes only if no line has the labels of a row, and its column also holds a
cell of several lines that cannot be rows, which shows that the file was written with care
for its quotes.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from paccert import cells
from paccert.columns import Roles
from paccert.table import SAMPLE, Column, Table, contains

FEW = 20  # a column with more distinct numbers than this may hold any number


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
    first_in_doubt, holds_prose = None, False
    spanning = table.where(contains(column.cell, "\n")).select(x=column.cell)
    for row, cell in spanning.order("row").fetchall():
        if not _may_be_rows(cell, column, seen):
            holds_prose = True
        elif _has_known_results(cell, column, len(table.columns), seen):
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


def _has_known_results(
    cell: str, column: Column, width: int, seen: Mapping[int, Seen]
) -> bool:
    """Whether some line, read as a row, has results such as other rows have."""
    for row in _readings(cell, column, width):
        places = [i for i in seen if i in row]
        if places and all(seen[i].holds(row[i]) for i in places):
            return True
    return False


def _readings(cell: str, column: Column, width: int) -> Iterator[dict[int, str]]:
    """Each line's cells by their places, counted from the row's start and from its end.

    The two differ if a note has separators of its own. The first line has lost its start,
    and the last line its end, to the row that was read.
    """
    lines = _lines(cell)
    for number, line in enumerate(lines, 1):
        parts = [part.strip() for part in line.split(column.source.separator)]
        if number > 1:
            yield dict(
                enumerate(parts[: column.position if number == len(lines) else None])
            )
        if number < len(lines):
            after = parts[1:] if number == 1 else parts
            yield dict(enumerate(after, width - len(after)))

"""Rows that two stray quotes have swallowed, which look like one cell of several lines.

Under the header ``y,pred,note``, these three test points are read as one:

    cat,cat,"big
    cat,dog,fine
    dog,cat,disk 5"

Real text spans lines too. To tell the two apart, each line of the cell is read as a row,
and the file is refused if half of them have results such as the other rows have.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace

from paccert import cells
from paccert.columns import Roles
from paccert.labels import read_label
from paccert.options import Reading
from paccert.outcomes import RIGHT, WRONG
from paccert.table import SAMPLE, Column, Table, contains

MANY = 5  # lines, which prose will hardly fill with equally many separators


@dataclass(frozen=True)
class Results:
    """What the columns of labels, verdicts, scores or losses can hold."""

    places: list[int]
    labels: set[Hashable]
    number_range: Mapping[int, tuple[float, float]]  # for the places of scores or losses
    open_ended: bool  # whether a hidden row may well have a label that no other row has
    quotes_doubled: bool = False  # whether the column in doubt shows that they were

    def knows(self, place: int, cell: str) -> bool:
        if place in self.number_range:
            low, high = self.number_range[place]
            value = cells.decimal(cell, percent=True)
            return value is not None and low <= value <= high
        label = read_label(cell)
        return label is not None and label.loose in self.labels


def refuse_swallowed_rows(table: Table, roles: Roles, options: Reading) -> None:
    """Refuse a cell of several lines, or such a name of a column, that may hide rows."""
    source, width = table.columns[0].source, len(table.columns)
    wrapped = [column for column in table.columns if "\n" in column.name]
    if source.kind != "text" or not (source.may_span_lines or wrapped):
        return
    results = _results(table, roles, options)
    if any(_hides_rows(column.name, column, width, results) for column in wrapped):
        raise ValueError(
            f"the header, on line {source.header}{source.suffix}, opens a quote that runs "
            "over lines which look like rows. Write each name on one line, and a quote "
            'within it as ""'
        )
    ignored = {column.name for column in roles.ignored}  # in a file of labels too
    for column in table.columns:
        if column.position in results.places or column.name in ignored:
            continue
        if (row := _first_swallower(table, column, results)) is not None:
            raise ValueError(
                f"{source.place(row)} opens a quote in {column} that runs over lines which "
                "look like rows, and they would not be counted. If they are rows, put "
                'quotes round each cell that has a quote, and write that quote as ""; or '
                f"give --ignore-column {column.argument} if they are the text of one cell"
            )


def _results(table: Table, roles: Roles, options: Reading) -> Results:
    columns = [x for x in table.columns if x is roles.truth or x in roles.results]
    labels: set[Hashable] = set()
    number_range, open_ended = {}, False
    for column in columns:
        if options.loss:
            number_range[column.position] = options.loss_range[0], options.loss_range[1]
        elif column.double is not None:
            number_range[column.position] = float("-inf"), float("inf")
        elif options.correct and not options.right:
            labels |= RIGHT | WRONG
        else:
            rows = table.start().values(column, SAMPLE)
            labels.update(label.loose for x in rows if (label := read_label(x)))
            # The share of labels seen once estimates the chance of a new one (Good-Turing).
            seen_once = list(rows.values()).count(1)
            open_ended = open_ended or len(rows) == 1 or 10 * seen_once > sum(rows.values())
    return Results([x.position for x in columns], labels, number_range, open_ended)


def _first_swallower(table: Table, column: Column, results: Results) -> int | None:
    """The first row whose cell in this column hides others, if any may."""
    spanning = table.where(contains(column.cell, "\n")).select(x=column.cell)
    found = spanning.order("row").fetchall()
    if len(found) == 1:  # nothing shows that the column is one of long texts
        results = replace(results, open_ended=True)
    elif sum('"' in cell for _, cell in found) > 1:
        # These quotes were doubled in the file, and a program that does so leaves none
        # astray. So it takes known results to raise a doubt.
        results = replace(results, quotes_doubled=True)
    for row, cell in found:
        if _hides_rows(cell, column, len(table.columns), results):
            return row
    return None


def _hides_rows(cell: str, column: Column, width: int, results: Results) -> bool:
    """Whether half of the lines read as rows, or many have just a row's cells."""
    first, *between, last = (x.split(column.source.separator) for x in cell.split("\n"))
    between = [row for row in between if "".join(row).strip()]
    full = sum(len(row) == width for row in between)
    if full >= MANY and full >= 0.9 * len(between):
        return True
    # The cells outside the quotes went to the row that was read. So the first line holds
    # only the results after this column, and the last line only those before it.
    lines = [(row, results.places) for row in between]
    if after := [i for i in results.places if i > column.position]:
        lines.append(([""] * column.position + first, after))
    if before := [i for i in results.places if i < column.position]:
        lines.append((last, before))
    rows = sum(_is_row(row, places, column, width, results) for row, places in lines)
    return rows > 0 and 2 * rows >= len(lines)


def _is_row(
    row: list[str], places: list[int], column: Column, width: int, results: Results
) -> bool:
    """Whether a line has results in these places."""
    # The last line ends at the note, and any other at the end of the row.
    has_just_its_cells = len(row) in (width, column.position + 1)
    if len(row) > width:  # the note may have separators of its own
        row = row[: column.position] + row[column.position + len(row) - width :]
    if len(row) < 2 or len(row) <= max(places, default=width):
        return False
    known = [results.knows(i, row[i].strip()) for i in places]
    if results.quotes_doubled or len(row) <= column.position:
        return all(known)
    if results.open_ended and all(row[i].strip() for i in places):
        return True
    # One known result may be enough, since a wrong prediction may be anything, or missing.
    return any(known) if has_just_its_cells else all(known)

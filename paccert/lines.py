"""The line on which each row starts, which DuckDB does not give.

Every line of text must be accounted for, so that no row can be dropped in silence.
"""

from typing import NoReturn

import numpy as np
from duckdb import ColumnExpression, FunctionExpression

from paccert import cells, formats, plain
from paccert.cells import TableError
from paccert.formats import Parsed
from paccert.table import Lines, Table, contains, every, text
from pacutils._checks import Ints
from pacutils._labels import quoted


def of_rows(parsed: Parsed, table: Table, keys: list[str], notes: list[str]) -> Lines:
    """The line of each row, or its number if the format has no lines."""
    count, copy, head = table.count(), parsed.copy, parsed.head
    if parsed.kind == "xlsx" and head is not None:
        return [line for line, _ in head.rows]
    if copy is None or parsed.kind == "json":
        return range(1, count + 1)
    if table.where(~every(ColumnExpression(key).isnotnull() for key in keys)).count():
        refuse_faulty_row(parsed)  # DuckDB reads a quote that is never closed as NULL
    lines: Lines = copy.lines
    lone_column = parsed.kind == "text" and len(keys) == 1  # where a blank line is a row
    if count != len(lines) and not lone_column:
        lines = _not_blank(copy, parsed.kind)
    if count != len(lines):
        lines = _starts(parsed, table, keys, np.asarray(lines), notes)
    return lines


def _not_blank(copy: plain.Copy, kind: str) -> Ints:
    """The lines that DuckDB does not skip. In a table, a line of spaces is a row."""
    blank = None if kind == "jsonl" else b"\n"
    with copy.path.open("rb") as stream:
        filled = np.fromiter((bool(line.strip(blank)) for line in stream), bool)
    return copy.lines.start + np.flatnonzero(filled)


def _starts(
    parsed: Parsed, table: Table, keys: list[str], filled: Ints, notes: list[str]
) -> Ints:
    """Share the lines among the rows. Each break within a cell takes one more."""
    row = FunctionExpression("concat_ws", text(" "), *map(ColumnExpression, keys))
    line_break = "\n" if len(keys) == 1 else "\n+"  # as blank lines are in `filled` or not
    pieces = FunctionExpression("regexp_split_to_array", row, text(line_break))
    spanning = table.where(contains(row, "\n"))
    found = spanning.select(taken=FunctionExpression("len", pieces)).fetchnumpy()
    taken = np.ones(table.count(), int)
    taken[found["row"]] = found["taken"]
    if taken.sum() != len(filled):
        refuse_faulty_row(parsed)
    lines = filled[np.cumsum(taken) - taken]
    first = lines[np.argmax(taken > 1)]
    notes.append(f"A quoted cell runs on from line {first}. Such lines are one row.")
    return lines


def refuse_faulty_row(parsed: Parsed) -> NoReturn:
    """Name the line that DuckDB could not read, or left out."""
    copy, width = parsed.copy, len(parsed.names)
    if copy is None:
        raise TableError("the file is damaged: save it again")
    if parsed.head is None:
        raise TableError(formats.json_fault(copy.path, parsed.kind == "json"))
    with copy.path.open(encoding="utf-8", newline="") as stream:
        for line, row in cells.split(stream, parsed.head.separator, copy.lines.start):
            if any(row[width:]):
                raise TableError(
                    f"line {line} has more cells than the {width} columns: {quoted(row)}. "
                    "Name every column, put quotes round a cell that holds the separator, "
                    "or give the right --separator"
                )
    raise TableError("the file is damaged, or its quotes do not pair up")

"""From a file to a `Table`, whose cells DuckDB holds in memory."""

import gzip
import zlib
from dataclasses import replace

import duckdb
from duckdb import ColumnExpression

from paccert import cells, columns, formats, lines, plain
from paccert.cells import TableError
from paccert.formats import Parsed, Request
from paccert.options import Reading
from paccert.store import store
from paccert.table import Column, Scratch, Source, Table, every, text


def read(file: str, request: Request, options: Reading, scratch: Scratch) -> Table:
    """Load a path, or ``-`` for standard input."""
    try:
        path = plain.on_disk(file, scratch.folder)
        parsed = formats.parse(path, request, options, scratch)
        return _load(parsed, request, options, scratch)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise TableError("the gzip file is damaged or cut short: make it again") from None
    except OSError as error:
        raise TableError(f"cannot read the file: {error.strerror or error}") from None


def _load(parsed: Parsed, request: Request, options: Reading, scratch: Scratch) -> Table:
    """Store the cells, and find the line of each row."""
    keys = [f"{request.prefix}{i}" for i in range(len(parsed.names))]
    numeric = columns.numeric(parsed.names, options)
    labelled = columns.labelled(parsed.names, options)
    try:
        stored = store(parsed, keys, numeric, labelled, scratch)
    except duckdb.InvalidInputException:
        lines.refuse_faulty_row(parsed)
    row = f"{request.prefix}_row"
    rows = stored.project(f"*, rowid AS row, rowid AS {row}")
    head = parsed.head or cells.Table(0, [], [], [])
    starts = lines.of_rows(parsed, Table(rows), keys, scratch.notes)
    source = Source(row, starts, parsed.kind, request.suffix, head.line, head.titles)
    if parsed.kind == "text" and parsed.copy:
        spans = parsed.copy.quoted and len(starts) < len(parsed.copy.lines)
        source = replace(source, separator=head.separator, may_span_lines=spans)
    found = [
        Column(
            parsed.names[i] or f"unnamed_{i + 1}",
            ColumnExpression(key),
            source,
            i,
            parsed.uncalculated.get(i, 0),
            ColumnExpression(f"{key}_number") if i in numeric else None,
        )
        for i, key in enumerate(keys)
    ]
    table = Table(rows, found)
    return _data_rows(table, parsed, scratch.notes) if parsed.head else table


def _data_rows(table: Table, parsed: Parsed, notes: list[str]) -> Table:
    """Leave out rows of empty cells, and repeats of the header."""
    source = table.columns[0].source
    if source.titles:
        notes.append(f"The lines above the header on line {source.header} are titles.")
    skipped = {}
    if len(table.columns) > 1:  # in a lone column, an empty cell is a missing value
        skipped["Rows skipped because every cell is empty"] = [""] * len(table.columns)
    if source.header:
        skipped["Repeats of the header skipped"] = parsed.names
    for what, row in skipped.items():
        test = every(c.cell == text(x) for c, x in zip(table.columns, row, strict=True))
        if found := table.first(table.columns[0], test):
            notes.append(f"{what}: {table.where(test).count():,}, first on {found[0]}.")
            table = table.where(~test)
    return table

"""Hold a file's cells in DuckDB, in the forms that are quickest to ask about.

Later steps go through the rows several times. So scores and losses are read as numbers
once, here, and labels are stored as an ENUM, which reads as text but is a small integer.
"""

from contextlib import suppress

from duckdb import ConversionException, DuckDBPyRelation

from paccert import plain
from paccert.formats import Parsed
from paccert.table import Scratch, Table

FIRST_ROWS = 20_000  # in which every label is expected to occur


def store(
    parsed: Parsed,
    keys: list[str],
    numeric: list[int],
    labelled: list[int],
    scratch: Scratch,
) -> DuckDBPyRelation:
    """A table with a column for each key, and one more, such as a0_number, if `numeric`."""
    trimmed = [f"{_trimmed(parsed, i)} AS {key}" for i, key in enumerate(keys, 1)]
    numbers = [f"double_in({keys[i]}) AS {keys[i]}_number" for i in numeric]
    rows = parsed.relation.project(", ".join(trimmed)).project(", ".join(["*", *numbers]))
    name = plain.new_file(scratch.folder).name  # which no other table has
    if labelled:
        with suppress(ConversionException):  # a new label came late, so they all stay text
            _coded(rows, [keys[i] for i in labelled], name, scratch).create(name)
            return scratch.database.table(name)
    rows.create(name)
    return scratch.database.table(name)


def _trimmed(parsed: Parsed, position: int) -> str:
    """SQL for a cell without outer spaces. To trim every cell would be slow."""
    cell = f"#{position}" if parsed.head else f"coalesce(#{position}, '')"
    if parsed.copy and not parsed.copy.padded:
        return cell
    padded = f"prefix({cell}, ' ') OR suffix({cell}, ' ')"
    return f"CASE WHEN {padded} THEN trim({cell}) ELSE {cell} END"


def _coded(
    rows: DuckDBPyRelation, keys: list[str], name: str, scratch: Scratch
) -> DuckDBPyRelation:
    """The rows, with these columns as one ENUM of the empty cell and the first labels."""
    labels, enum = f"{name}_labels", f"{name}_enum"
    first = rows.limit(FIRST_ROWS).project(f"unnest(['', {', '.join(keys)}]) AS label")
    first.filter("label IS NOT NULL").distinct().create(labels)
    database = scratch.database
    database.execute(f"CREATE TYPE {enum} AS ENUM (SELECT * FROM {labels} ORDER BY label)")
    is_binary = Table(database.table(labels)).count() == 3  # the first is the empty cell
    casts = [f"{_cast(key, enum, is_binary)} AS {key}" for key in keys]
    return rows.project(f"* REPLACE ({', '.join(casts)})")


def _cast(key: str, enum: str, is_binary: bool) -> str:
    """SQL for a cell as an ENUM. To try two labels is quicker than to look each one up."""
    if not is_binary:
        return f"{key}::{enum}"
    one, other = (f"enum_range(NULL::{enum})[{i}]" for i in (2, 3))
    return (
        f"CASE {key} WHEN {one} THEN {one}::{enum} WHEN {other} THEN {other}::{enum} "
        f"ELSE {key}::{enum} END"
    )

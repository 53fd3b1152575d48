"""Each format of file, as a relation of text cells. DuckDB parses the rows."""

import csv
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import duckdb
from duckdb import ColumnExpression, DuckDBPyRelation, FunctionExpression

from paccert import cells, plain
from paccert.cells import MAX_LINE, MAX_TITLES, HeaderTest, TableError
from paccert.options import Reading
from paccert.table import Scratch, text

MAX_RECORD = 16_000_000  # characters in one record of JSON
# In JSON: an escaped backslash, a pair of surrogates, or one surrogate alone.
ESCAPE = re.compile(r"(?i)\\(?:\\|ud[89ab]..\\ud[c-f]..|(?P<half>ud[89a-f]..))")
UNCALCULATED = rb'<c r="([A-Z]+)(\d+)"[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v>0?</v>|</c>)'


@dataclass(frozen=True)
class Request:
    """How to find the header, and what to advise if no row is one."""

    is_header: HeaderTest | None
    advice: str
    sheet: str | None
    prefix: str = "a"  # of the columns in DuckDB, which must differ between joined files
    suffix: str = ""  # for messages, such as " of labels.csv"


@dataclass(frozen=True)
class Parsed:
    """A relation of text, whose columns have these names."""

    kind: str
    names: list[str]
    relation: DuckDBPyRelation
    copy: plain.Copy | None = None  # what DuckDB reads, if the file is text
    head: cells.Table | None = None
    uncalculated: dict[int, int] = field(default_factory=dict)  # a column's first line


def parse(path: Path, request: Request, options: Reading, scratch: Scratch) -> Parsed:
    """Tell the format from the first bytes, and find the names of the columns."""
    start = plain.start(path)
    cells.refuse_other_formats(start)
    if start.startswith(cells.ZIP):
        return _workbook(path, request, scratch)
    if request.sheet is not None:
        raise TableError("--sheet is for xlsx workbooks, and this is not one")
    if start.startswith(b"PAR1"):
        return _parquet(path, scratch)
    encoding = options.encoding or cells.find_encoding(plain.telling_bytes(path))
    if not options.encoding and not encoding.startswith("utf"):
        scratch.notes.append(
            "The file is not UTF-8, and was read as Windows-1252 (see --encoding)."
        )
    top = cells.decode(start, encoding, cut=True)
    if re.match(r'([#`/].*\n)*\s*(\[\s*)?\{\s*"', top):
        is_array = top.lstrip().startswith("[")  # which may be one long line
        longest = path.stat().st_size + 1 if is_array else MAX_RECORD
        return _json(plain.blocks(path, encoding, longest), is_array, scratch)
    return _delimited(path, encoding, request, options, scratch)


def _parquet(path: Path, scratch: Scratch) -> Parsed:
    relation = scratch.database.read_parquet(str(path), hive_partitioning=False)
    # The shortest text of a 32-bit float, such as 0.1, is not its value.
    casts = [
        f"#{i}::DOUBLE::VARCHAR" if str(kind) == "FLOAT" else f"#{i}::VARCHAR"
        for i, kind in enumerate(relation.types, 1)
    ]
    return Parsed("parquet", relation.columns, relation.project(", ".join(casts)))


def _json(blocks: Iterator[str], is_array: bool, scratch: Scratch) -> Parsed:
    """Each value in the first records makes a column, such as doc.subject or probs.0."""
    copy = plain.save(map(_without_half_characters, blocks), scratch.folder)
    objects = scratch.database.table_function(
        "read_json_objects_auto" if is_array else "read_ndjson_objects", [str(copy.path)]
    )
    try:
        objects = objects.project("json::VARCHAR AS json")
        first = [json.loads(record) for (record,) in objects.limit(MAX_TITLES).fetchall()]
    except (duckdb.InvalidInputException, ValueError, RecursionError):
        raise TableError(json_fault(copy.path, is_array)) from None
    steps = list(dict.fromkeys(chain.from_iterable(map(_leaves, first))))
    if not steps:
        raise TableError("the first records hold no values")
    pointers = [
        "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in leaf)
        for leaf in steps
    ]
    listed = FunctionExpression("list_value", *map(text, pointers))
    found = FunctionExpression("json_extract_string", ColumnExpression("json"), listed)
    picks = ", ".join(f"x[{i + 1}]" for i in range(len(pointers)))
    relation = objects.project(found.alias("x")).project(picks)
    names = [".".join(leaf) for leaf in steps]
    return Parsed("json" if is_array else "jsonl", names, relation, copy)


def _without_half_characters(block: str) -> str:
    """Turn half of an escaped emoji, which DuckDB refuses, into the text of its escape."""
    if "\\" not in block:
        return block
    return ESCAPE.sub(lambda found: "\\" + found[0] if found["half"] else found[0], block)


def _leaves(value: object, steps: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, (*steps, key))
    elif isinstance(value, list):
        for i, item in enumerate(value):
            yield from _leaves(item, (*steps, str(i)))
    elif steps:
        yield steps


def json_fault(path: Path, is_array: bool) -> str:
    """Name the line of JSON that DuckDB could not read."""
    with path.open(encoding="utf-8") as stream:
        pieces = [stream.read()] if is_array else stream
        for number, piece in enumerate(pieces):
            try:
                json.loads(piece if piece.strip() else "{}")
            except json.JSONDecodeError as error:
                line = error.lineno if is_array else number + 1
                return f"line {line} is not a whole JSON object ({error.msg})"
            except RecursionError:
                break
    return f"the JSON is nested too deeply, or has a record of over {MAX_RECORD:,} bytes"


def _workbook(path: Path, request: Request, scratch: Scratch) -> Parsed:
    data = path.read_bytes()
    head = cells.read_workbook(data, request.is_header, request.sheet, request.advice)
    scratch.notes.extend(head.notes)
    while head.rows and not any(head.rows[-1][1]):
        head.rows.pop()
    copy = plain.new_file(scratch.folder)
    with copy.open("w", encoding="utf-8", errors="replace", newline="") as stream:
        writer = csv.writer(stream, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerows(row for _, row in head.rows)
    relation = _csv(scratch, copy, ",", len(head.columns), has_quotes=True)
    return Parsed("xlsx", head.columns, relation, head=head, uncalculated=_formulas(path))


def _formulas(path: Path) -> dict[int, int]:
    """A program that writes formulas leaves their results empty or 0, and says so."""
    found: dict[int, int] = {}
    with zipfile.ZipFile(path) as archive:
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    if any(b"fullCalcOnLoad" in part for part in parts):
        for letters, line in re.findall(UNCALCULATED, b"".join(parts)):
            position = 0
            for letter in letters:
                position = 26 * position + letter - ord("A") + 1
            found.setdefault(position - 1, int(line))
    return found


def _delimited(
    path: Path,
    encoding: str,
    request: Request,
    options: Reading,
    scratch: Scratch,
) -> Parsed:
    sample = list(
        islice(plain.lines(plain.blocks(path, encoding, MAX_LINE)), 3 * MAX_TITLES)
    )
    separator = options.separator or cells.find_separator(sample, request.is_header)

    def blocks() -> Iterator[str]:
        return (
            plain.unpadded(x, separator) for x in plain.blocks(path, encoding, MAX_LINE)
        )

    rows = islice(cells.split(plain.lines(blocks()), separator), 2 * MAX_TITLES)
    head = cells.find_header(rows, request.is_header, request.advice)
    head.separator = separator
    if not head.rows:
        raise TableError("there are no rows to count")
    names = _names(head, scratch.notes)
    first = head.rows[0][0]
    if len(names) == 1:  # where a blank line is a missing value
        first = head.line + 1 + names[0].count("\n")
    copy = plain.save(blocks(), scratch.folder, first, separator)
    relation = _csv(scratch, copy.path, separator, len(names), copy.quoted)
    return Parsed("text", names, relation, copy, head)


def _names(head: cells.Table, notes: list[str]) -> list[str]:
    """The header, less any empty cells at its end, and with one for R's row names."""
    names, rows = list(head.columns), [row for _, row in head.rows]
    labels = [row[0] for row in rows if len(row) == len(names) + 1 and row[-1]]
    counted = len(labels) > 1 and labels == [str(i + 1) for i in range(len(rows))]
    if counted or len(set(labels)) == len(rows) >= 10:
        notes.append("The first cell of each row has no heading: it names the row.")
        return ["", *names]
    while not names[-1] and not any(rows[0][len(names) - 1 : len(names)]):
        names.pop()
    return names


def _csv(
    scratch: Scratch, path: Path, separator: str, width: int, has_quotes: bool
) -> DuckDBPyRelation:
    """Nothing is left to DuckDB's guesses, which can drop rows."""
    names = [f"c{i}" for i in range(width)]
    return scratch.database.read_csv(
        str(path),
        auto_detect=False,
        header=False,
        skiprows=0,
        sep=separator,
        quotechar='"',
        escapechar='"',
        columns=dict.fromkeys(names, "VARCHAR"),
        force_not_null=names,
        null_padding=True,
        parallel=not has_quotes,  # which needs less memory, but one row on each line
        hive_partitioning=False,
        max_line_size=4 * MAX_LINE,
        buffer_size=5 * MAX_LINE,
    )

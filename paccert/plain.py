"""From a file as it was saved to plain UTF-8 text, which is all that DuckDB reads."""

import gzip
import io
import os
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkstemp
from typing import IO

import numpy as np
from numpy.typing import NDArray

from paccert import cells
from paccert.cells import TableError

BLOCK = 1 << 16


def new_file(folder: Path) -> Path:
    descriptor, name = mkstemp(dir=folder)
    os.close(descriptor)
    return Path(name)


def on_disk(file: str, folder: Path) -> Path:
    """An unpacked file that can be read twice, whose name cannot pass for a pattern."""
    if file == "-":
        path = _copy(sys.stdin.buffer, folder)
    else:
        path = Path(file).absolute()
        if re.search(r"[*?[\\\udc80-\udcff]", path.as_posix()) or not path.is_file():
            with path.open("rb") as stream:
                path = _copy(stream, folder)
    if start(path).startswith(b"\x1f\x8b"):
        with gzip.open(path) as unpacked:
            path = _copy(unpacked, folder)
    return path


def _copy(stream: IO[bytes] | gzip.GzipFile, folder: Path) -> Path:
    path = new_file(folder)
    with path.open("wb") as copy:
        shutil.copyfileobj(stream, copy)
    return path


def start(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(BLOCK)


def telling_bytes(path: Path) -> bytes:
    """The first stretch of a file that is not plain ASCII, and so shows its encoding."""
    first = start(path)
    if cells.is_wide(first):
        return first
    with path.open("rb") as stream:
        while block := stream.read(BLOCK):
            if not block.isascii():
                return block + stream.readline(cells.MAX_LINE)  # so no character is cut
    return first[:256]


def blocks(path: Path, encoding: str, longest: int) -> Iterator[str]:
    """The text in stretches of whole lines, with one kind of line end and no marks."""
    try:
        with path.open(encoding=encoding) as stream:
            while block := stream.read(BLOCK) + stream.readline(longest + 1):
                if len(block) - block.rfind("\n", 0, -1) > longest:
                    raise TableError(f"a line is over the limit of {longest:,} characters")
                if "\ufeff" in block or "\x1a" in block:  # the latter ends a file of DOS
                    block = re.sub("[\ufeff\x1a]", "", block)
                yield block
    except UnicodeError as error:
        raise TableError(
            f"the text is damaged, or needs another --encoding ({error})"
        ) from None


def unpadded(block: str, separator: str) -> str:
    """Remove the padding that DuckDB would take for part of a cell, or for more cells."""
    block = block.replace("\xa0", " ")
    if separator != "\t":
        block = block.replace("\t", " ")
    if separator == " ":
        return re.sub(r"(?m)^ +| +$| +(?= )", "", block)
    if '"' in block and ' "' in block:
        return re.sub(rf'(?m)(^|{re.escape(separator)}) +"', r'\1"', block)
    return block


def lines(stretches: Iterator[str]) -> Iterator[str]:
    for block in stretches:
        yield from io.StringIO(block)


@dataclass(frozen=True)
class Copy:
    """A file that holds the `lines` of the user's on which there are rows."""

    path: Path
    lines: range
    quoted: bool  # whether there is any quote
    padded: bool  # whether any cell may start or end with a space


def save(
    stretches: Iterator[str], folder: Path, first: int = 1, separator: str | None = None
) -> Copy:
    """Write the text from its line `first`, without any blank lines at the end."""
    path, line = new_file(folder), 1
    quoted, padded = False, separator is None
    held = b""  # line ends that are written only if more text follows
    with path.open("wb") as copy:
        for block in stretches:
            while line < first and block:
                line, block = line + 1, block.partition("\n")[2]
            data = held + block.encode(errors="replace")
            if b"\0" in data:
                line += data.count(b"\n", 0, data.index(b"\0"))
                raise TableError(f"line {line} has a zero byte: the file is damaged")
            if separator is not None:
                padded = padded or _is_padded(data, separator)
                if padded:
                    data = _without_blank_ends(data, separator)
            body = data.rstrip(b"\n")
            held = data[len(body) :]
            copy.write(body)
            line += int(np.count_nonzero(_places(body, b"\n")))  # quicker than body.count
            quoted = quoted or b'"' in body
        copy.write(b"\n")
    return Copy(path, range(first, line + 1), quoted, padded)


def _places(data: bytes, marks: bytes) -> NDArray[np.bool_]:
    """For each byte, whether it is one of the marks."""
    codes = np.frombuffer(data, np.uint8)
    found = codes == marks[0]
    for mark in marks[1:]:
        found |= codes == mark
    return found


def _without_blank_ends(lines: bytes, separator: str) -> bytes:
    """Drop the cells of spaces that end a line, which DuckDB would count as too many."""
    mark = separator.encode()
    if b" \n" not in lines and b" %b\n" % mark not in lines and not lines.endswith(b" "):
        return lines
    # After the last character of a cell: one separator, then only spaces and separators.
    blank_end = rb"(?m)(?<! )(?<!%b)( *%b)(?: |%b)*+$" % ((re.escape(mark),) * 3)
    return re.sub(blank_end, rb"\1", lines)


def _is_padded(lines: bytes, separator: str) -> bool:
    """Whether a space stands beside a line's end, a quote or a separator."""
    if b" " not in lines:
        return False
    marks = f"\n{separator}".encode()
    if b'"' in lines:
        marks += b'"'
    space, edge = _places(lines, b" "), _places(lines, marks)
    before, after = space[:-1] & edge[1:], edge[:-1] & space[1:]
    return bool(space[0] or space[-1] or before.any() or after.any())

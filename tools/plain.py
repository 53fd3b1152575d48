"""Copies of the notebooks for Colab and other editors that know only plain Markdown."""

import re
from collections import Counter
from pathlib import Path

import nbformat

from tools.contents import number_of
from tools.directives import Directive, outermost
from tools.notebooks import read
from tools.numbering import next_number
from tools.templating import render

# A copy travels alone, so its links to other pages would lead nowhere.
INTERNAL_LINK = re.compile(r"\[([^\[\]]+)\]\((?:#|[\w./-]+\.(?:ipynb|md))[^)\s]*\)")
FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n", re.S)


def rewritten(directive: Directive, chapter: int | None, counts: Counter[str]) -> str:
    """One directive, as a title in bold or as a section that folds."""
    title = directive.name if directive.kind == "admonition" else directive.kind.title()
    if number := next_number(directive, chapter, counts):
        title += f" {number}"
    if directive.name and directive.kind not in ("admonition", "solution"):
        title += f" ({directive.name})"
    body = markdown(directive.body, chapter, counts)
    if "dropdown" in directive.options.get("class", ""):
        return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
    if directive.kind == "proof":
        body += "\n\n∎"
    return f"**{title}**\n\n{body}"


def markdown(text: str, chapter: int | None, counts: Counter[str]) -> str:
    """`text` without MyST. `counts` carries the numbering from one cell to the next."""
    lines, plain, done = text.split("\n"), [], 0
    for directive in outermost(text):
        plain += [*lines[done : directive.start], rewritten(directive, chapter, counts)]
        done = directive.end
    return INTERNAL_LINK.sub(r"\1", "\n".join(plain + lines[done:]))


def plain_copy(path: Path, address: str) -> str:
    """The notebook at `path`, as JSON. It installs from `address`, if that is not empty."""
    notebook, counts = read(path), Counter[str]()
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = FRONT_MATTER.sub("", cell.source)
            cell.source = markdown(text, number_of(f"chapters/{path.stem}"), counts)
        elif "colab-install" in cell.metadata.get("tags", []):
            cell.source = render("install_cell.jinja", address=address)
            cell.metadata = {}
    return nbformat.writes(notebook) + "\n"

"""Link each entry of the package reference to its code, on a page of the site.

Sphinx's own viewcode gives no link to a method that is inherited from another module.
"""

import inspect
import pkgutil
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from tools.extensions.package import REFERENCE


class Place(NamedTuple):
    module: str
    line: int


def page_of(module: str) -> str:
    return f"_modules/{module.replace('.', '/')}"


def definition(name: str) -> Place | None:
    """Where the package defines the function, class or property `name`, if it does."""
    thing = pkgutil.resolve_name(name)
    if isinstance(thing, property):
        thing = thing.fget
    elif isinstance(thing, cached_property):
        thing = thing.func
    thing = inspect.unwrap(thing)
    module = getattr(thing, "__module__", None) or ""
    if not module.startswith("pacutils"):
        return None
    return Place(module, inspect.getsourcelines(thing)[1])


def link_entries(app: Sphinx, tree: nodes.document, page: str) -> None:
    if page != REFERENCE or app.builder.format != "html":
        return
    modules = app.env.metadata[REFERENCE]["modules"] = set()
    for signature in tree.findall(addnodes.desc_signature):
        if signature.parent["objtype"] in ("attribute", "data"):
            continue
        place = definition(f"{signature['module']}.{signature['fullname']}")
        if place is not None:
            modules.add(place.module)
            address = app.builder.get_relative_uri(page, page_of(place.module))
            words = nodes.inline("", "[source]", classes=["viewcode-link"])
            signature += nodes.reference(
                "", "", words, refuri=f"{address}#line-{place.line}", internal=True
            )


def highlighted(app: Sphinx, module: ModuleType) -> str:
    highlighter = app.builder.highlighter  # type: ignore[attr-defined]
    return highlighter.highlight_block(
        inspect.getsource(module), "python", linespans="line"
    )


def source_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    for name in sorted(app.env.metadata.get(REFERENCE, {}).get("modules", [])):
        context = {"title": name, "code": highlighted(app, import_module(name))}
        yield page_of(name), context, "source.html"


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", link_entries, priority=600)  # once search has its text
    app.connect("html-collect-pages", source_pages)
    return {"parallel_read_safe": True}

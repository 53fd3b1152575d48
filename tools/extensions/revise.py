"""Fill the Revise page, and write the file of instances that it loads for each chapter."""

import hashlib
import html
import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from pacutils.widgets.base import embed
from pacutils.widgets.practice.progress import chapter_data
from pacutils.widgets.practice.quick_check import QuickCheck, mathml
from tools.contents import Chapter, chapters

PAGE = "chapters/revise"
INSTANCES = 24  # of each family, if it has that many


def title_as_html(section: nodes.section) -> str:
    parts = []
    for text in section[0].findall(nodes.Text):
        if isinstance(text.parent, nodes.math):
            parts.append(mathml(text.astext(), False))
        else:
            parts.append(html.escape(text.astext()))
    return "".join(parts).removesuffix(" (optional)")


def section_holding(name: str, tree: nodes.Element) -> nodes.section | None:
    """The innermost section in which a chapter shows the quick check `name`."""
    for output in tree.findall(nodes.raw):
        if output.astext().startswith(f'<div data-question="{name}">'):
            node = output.parent
            while node is not None and not isinstance(node, nodes.section):
                node = node.parent
            return node
    return None


def topic(name: str, chapter: Chapter, tree: nodes.Element) -> dict[str, str]:
    """A link to the section that teaches `name`, or else to its chapter."""
    href = f"{Path(chapter.page).name}.html"
    title = html.escape(f"chapter {chapter.number}, {chapter.short}")
    if section := section_holding(name, tree):
        href += f"#{section['ids'][0]}"
        title += f": {title_as_html(section)}"
    return {"href": href, "title": title}


def publish(chapter: Chapter, tree: nodes.Element, site: Path) -> dict[str, object]:
    """Write a chapter's instances into `site`, and return what revise.js needs of it."""
    data = chapter_data(chapter.number)
    questions, instances = [], {}
    for question in data["questions"]:
        name = question["name"]
        questions.append({**question, "topic": topic(name, chapter, tree)})
        instances[name] = QuickCheck(name, INSTANCES).page_data()
    script = f"document.currentScript.instances = {json.dumps(instances)};\n".encode()
    path = site / "_static" / "revise" / f"{chapter.number:02}.js"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(script)
    version = hashlib.sha256(script).hexdigest()[:8]  # or a browser may use an old copy
    return {
        **data,
        "questions": questions,
        "short": chapter.short,
        "file": f"../_static/revise/{path.name}?v={version}",
    }


def fill_page(app: Sphinx, tree: nodes.document, page: str) -> None:
    if page != PAGE or app.builder.format != "html":
        return
    published = []
    for chapter in chapters(Path(app.srcdir)).values():
        if chapter.page in app.env.found_docs:
            source: nodes.Element = app.env.get_doctree(chapter.page)
        else:  # a preview of this page alone
            source = nodes.Element()
        published.append(publish(chapter, source, Path(app.outdir)))
    [place] = [box for box in tree.findall(nodes.container) if "revise" in box["classes"]]
    still = f"<p>{html.escape(place.astext())}</p>"
    widget = embed("practice/revise.js", {"chapters": published}, still)
    place[:] = [nodes.raw("", widget, format="html")]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", fill_page)
    return {"parallel_read_safe": True}

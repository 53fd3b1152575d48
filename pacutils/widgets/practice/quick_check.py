"""Questions from the bank: live in a page, and with their answers on paper."""

import hashlib
import html
import re
import zlib
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from latex2mathml.converter import convert

from pacutils.practice import bank
from pacutils.widgets.base import embed

INSTANCES = 12  # drawn when the cell runs, so that "Another one" needs no kernel
STILL_NOTE = "To answer this in Jupyter, run its cell."


@cache
def mathml(tex: str, display: bool) -> str:
    """MathML, which browsers draw themselves. The site sets it again from `alttext`."""
    markup = convert(tex, display="block" if display else "inline")
    alttext = f'alttext="{html.escape(tex)}"'
    return re.sub('xmlns="[^"]*"', lambda _: alttext, markup, count=1)


_markdown = import_module(f"{bank.__name__}._markdown")
MARKDOWN = _markdown.renderer(mathml)


def _number_data(q: Any) -> dict[str, object]:
    values = [
        {"value": x, "margin": q.margin(x), "feedback": MARKDOWN.renderInline(feedback)}
        for x, feedback in [(q.answer, ""), *q.mistakes]
    ]
    return {
        "kind": "number",
        "whole": q.whole,
        "instruction": q.instruction,
        "values": values,
        "solution": q.solution,
    }


def _choice_data(q: Any, options: list[str]) -> dict[str, object]:
    feedback = dict(q.wrong)
    return {
        "kind": "choice",
        "numbered": q.place is not None,
        "right": options.index(q.right),
        "feedback": [MARKDOWN.renderInline(feedback.get(text, "")) for text in options],
    }


def _page_data(q: Any, options: list[str]) -> dict[str, object]:
    """What question.js needs of one instance. The record knows it by its `id`."""
    shared: dict[str, object] = {
        "id": hashlib.sha256(repr(q).encode()).hexdigest()[:8],
        "prompt": MARKDOWN.render(q.prompt),
        "options": [MARKDOWN.renderInline(text) for text in options],
        "explanation": MARKDOWN.render(q.explanation),
    }
    if isinstance(q, bank.Number):
        return shared | _number_data(q)
    if isinstance(q, bank.Order):
        return shared | {"kind": "order", "order": [options.index(s) for s in q.steps]}
    return shared | _choice_data(q, options)


class QuickCheck:
    """Up to `count` different instances of the family `name`, with their options."""

    def __init__(self, name: str, count: int = INSTANCES) -> None:
        self.name = name
        family = bank.find(name, "family").function
        # With one seed for all families, their right options would stand in the same place.
        rng = np.random.default_rng(zlib.crc32(name.encode()))
        distinct: dict[str, Any] = {}
        for _ in range(4 * count):
            q = family(rng)
            distinct[repr(q)] = q
            if len(distinct) == count:
                break
        self.instances = [
            (q, [] if isinstance(q, bank.Number) else q.options(rng))
            for q in distinct.values()
        ]

    def page_data(self) -> list[dict[str, object]]:
        """The instances, as the page's scripts take them."""
        return [_page_data(q, options) for q, options in self.instances]

    def printed(self) -> tuple[str, str]:
        """The first instance as Markdown: the question, and its answer."""
        q, options = self.instances[0]
        question = "\n\n".join([q.prompt, *bank.lettered(options).values()])
        return question, f"*Answer:* {bank.answer(q, options)}. {q.explanation}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        question, answer = self.printed()
        # Jupyter strips scripts and MathML from an untrusted notebook, but typesets TeX.
        with_tex = _markdown.MARKDOWN.render
        still = (
            with_tex(f"**Quick check.** {question}")
            + f"<details><summary>Answer</summary>{with_tex(answer)}</details>"
            + f"<p><em>{STILL_NOTE}</em></p>"
        )
        data = {"name": self.name, "instances": self.page_data()}
        page = embed("practice/quick_check.js", data, still)
        return {
            "text/html": f'<div data-question="{self.name}">{page}</div>',
            "text/markdown": f":::{{admonition}} Quick check\n{question}\n\n{answer}\n:::",
            "text/plain": f"Quick check. {question}",
        }

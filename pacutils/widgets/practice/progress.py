"""The reader's progress. The browser keeps the record, and nothing is sent."""

from typing import Any, TypedDict

from pacutils.practice import bank
from pacutils.widgets.base import embed


class QuestionData(TypedDict):
    name: str
    minutes: int


class ChapterData(TypedDict):
    """A chapter's quick checks and exercises, as the page's scripts take them."""

    number: int
    page: str
    questions: list[QuestionData]
    exercises: list[str]


def chapter_data(number: int) -> ChapterData:
    families = bank.entries(number, "family")
    return {
        "number": number,
        "page": bank.chapters()[number],
        "questions": [{"name": name, "minutes": x.minutes} for name, x in families.items()],
        "exercises": list(bank.entries(number, "checker")),
    }


class Progress:
    """A bar for each chapter."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        still = "On the website, your progress through the chapters shows here."
        chapters = [chapter_data(number) for number in bank.chapters()]
        page = embed("practice/progress.js", {"chapters": chapters}, f"<p>{still}</p>")
        return {"text/html": page, "text/markdown": still, "text/plain": still}


class Passed:
    """Adds the exercise `name` to the record when Jupyter displays it."""

    def __init__(self, name: str) -> None:
        self.name = name

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        page = embed("practice/passed.js", {"name": self.name}, "")
        return {"text/html": page, "text/plain": ""}

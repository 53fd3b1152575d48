"""A problem set, as the later stages know it."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from typing import Any

from coursework import ROOT
from coursework.notebooks import Notebook

PACKAGE = ROOT / "pacutils"
NO_COMPUTING = ("cli", "questions", "widgets")  # the parts of it that decide no mark


@dataclass(frozen=True)
class Question:
    name: str
    points: float
    written: bool


@dataclass(frozen=True)
class Case:
    """One test of a question."""

    function: str  # its name in the question's test file
    hidden: bool
    points: float
    description: str  # what a student who fails it is told, if the master says


@dataclass(frozen=True)
class ProblemSet:
    name: str
    questions: list[Question]
    solved: Notebook  # what a student with every answer right would hand in
    blank: Notebook
    tools: str  # the code that public and hidden tests share
    public_tests: dict[str, str]  # question -> Otter test file, which needs `tools` first
    tests: dict[str, str]  # question -> complete Otter test file, hidden tests included
    cases: dict[str, list[Case]]
    provided: list[str]  # the cells of definitions that students are given
    autograder: dict[str, bytes]  # the files with which Otter sets Gradescope up

    @property
    def possible(self) -> float:
        """The points that the tests can give."""
        return sum(q.points for q in self.questions if not q.written)

    @property
    def points(self) -> float:
        return sum(q.points for q in self.questions)

    @property
    def title(self) -> str:
        heading = re.match(r"# (.+)", self.blank["cells"][0]["source"])
        return heading[1].strip() if heading else self.name

    @property
    def personal(self) -> list[str]:
        """The questions whose answers depend on the student's id."""
        return [name for name, text in self.tests.items() if "roster_id(env)" in text]

    @property
    def fingerprint(self) -> str:
        """Changes whenever the same submission might get another result."""
        paths = [*PACKAGE.rglob("*.py"), *PACKAGE.glob("data/*.csv")]
        paths = [p for p in paths if p.relative_to(PACKAGE).parts[0] not in NO_COMPUTING]
        paths += (ROOT / "coursework" / "running").glob("*.py")
        code = [hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(paths)]
        parts = json.dumps([self.tests, self.provided, repr(self.cases), code])
        return hashlib.sha256(parts.encode()).hexdigest()

    def for_running(self) -> "ProblemSet":
        """What running a notebook needs. It has no model answer."""
        return replace(self, solved={}, autograder={})

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "ProblemSet":
        questions = [Question(**question) for question in stored["questions"]]
        cases = {
            name: [Case(**case) for case in listed]
            for name, listed in stored["cases"].items()
        }
        return replace(cls(**stored), questions=questions, cases=cases)

"""The autograder archive for Gradescope: Otter's set-up, with our runner and pacutils."""

import json
from dataclasses import asdict

from coursework import ROOT, CourseworkError, files
from coursework.authoring import wheels
from coursework.authoring.problem_set import ProblemSet
from coursework.intake.students import Student
from coursework.running.gradescope import SETTINGS
from coursework.running.session import Limits

RUNNER = [
    "coursework/__init__.py",
    "coursework/notebooks.py",
    "coursework/authoring/__init__.py",
    "coursework/authoring/problem_set.py",
    "coursework/marking/*.py",
    "coursework/running/*.py",
]
# Otter's `run_autograder` calls the script of this name, in the environment that it made.
RUN_OTTER = b"""\
from pathlib import Path

from coursework.running.gradescope import main

main(Path(__file__).resolve().parents[1])
"""


def archive(problem_set: ProblemSet, students: list[Student]) -> bytes:
    """The zip file to upload. It accepts every id of these students, by email address."""
    by_email = {student.email.lower(): student.ids for student in students}
    if "" in by_email:
        raise CourseworkError(
            f"the roster has no email address for {by_email[''][0]}, and Gradescope "
            "knows students by that. Add a column called email."
        )
    settings = {
        "problem_set": asdict(problem_set.for_running()),
        "ids": by_email,
        "seconds": Limits.seconds,
    }
    contents = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for pattern in RUNNER
        for path in sorted(ROOT.glob(pattern))
    }
    contents[SETTINGS] = json.dumps(settings, sort_keys=True).encode()
    contents["run_otter.py"] = RUN_OTTER
    contents[wheels.file_name()] = wheels.wheel()
    return files.zipped(problem_set.autograder | contents)

"""Tools for the tests of a problem set. This file is copied into each test file."""

import ast
import contextlib
import numbers
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

ROSTER_IDS: list[str] = []  # the grader fills this in, with the main id first
BUILDING_BLOCKS = [
    "pacutils.__getattr__",
    "pacutils._checks",
    "pacutils.datasets",
    "pacutils.distributions",
    "pacutils.hypotheses",
    "pacutils.samples",
]


def id_key(student_id: object) -> str:
    """An id without its case, outer spaces or leading zeros, which spreadsheets drop."""
    text = str(student_id).strip().lower()
    return text.lstrip("0") or text[:1]


def roster_id(env: dict[str, Any]) -> str:
    """The id of the student being graded, according to the roster.

    The notebook's `STUDENT_ID` counts only if the roster lists it for this same student or
    a partner, or if there is no roster, as when an author runs a master.
    """
    claimed, known = str(env.get("STUDENT_ID", "")), ROSTER_IDS
    if not known or id_key(claimed) in map(id_key, known):
        return claimed
    return known[0]


def is_a(value: Any, kind: str) -> bool:
    """Whether the value is a "number", "list", "pair" or "triple", or any "value"."""
    is_single = getattr(value, "shape", None) == ()  # one of NumPy's
    is_list = hasattr(value, "__getitem__") and not is_single
    is_list = is_list and not isinstance(value, str | dict)
    return {
        "value": value is not None and value is not ...,
        "number": isinstance(value, numbers.Real) or is_single,
        "list": is_list,
        "pair": is_list and len(value) == 2,
        "triple": is_list and len(value) == 3,
    }[kind]


def returning(function: object, kind: str, or_none: bool = False) -> Callable[..., object]:
    """The same function, but it fails at once if it returns the wrong kind of thing.

    If the test fails later, its message ends with what the function last returned.
    """
    assert callable(function), (
        f"Your answer is {function!r:.80}, not a function. Run the cell that defines it."
    )
    name = getattr(function, "__name__", "Your function")
    wanted = "a list or an array" if kind == "list" else f"a {kind}"

    def checked(*arguments: object, **options: object) -> object:
        value = function(*arguments, **options)
        vars(checked)["last_returned"] = name, value
        advice = " Is a `return` missing?" if value is None else ""
        assert is_a(value, kind) or (or_none and value is None), (
            f"{name} returned {value!s:.200}, but should return {wanted}.{advice}"
        )
        return value

    return checked


def typed(env: dict[str, Any], name: str, kind: str | None = None) -> object:
    """The value that the notebook last assigned to `name`, which must be typed out.

    A formula would give the right answer to anyone who copied it and changed the id.
    """
    assigned = [value for source in env["_ih"] for value in _assigned(source, name)]
    assert assigned, f"Run a cell with a line of the form {name} = 123."
    answer = ...
    with contextlib.suppress(ValueError):
        answer = ast.literal_eval(assigned[-1])
    assert answer is not ..., f"Type the value itself, as in {name} = 123."
    advice = " Write it like 1234.5, with no comma or quotes." if kind == "number" else ""
    assert kind is None or is_a(answer, kind), (
        f"{name} is {answer!r}, but should be a {kind}.{advice}"
    )
    return answer


def _assigned(source: str, name: str) -> Iterator[ast.expr]:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return
    for statement in statements:
        match statement:
            case (
                ast.Assign(targets=[ast.Name(id=target)], value=value)
                | ast.AnnAssign(target=ast.Name(id=target), value=ast.expr() as value)
            ) if target == name:
                yield value


@contextlib.contextmanager
def own_work(allow: Sequence[str] = (), forbid: Sequence[str] = ()) -> Iterator[None]:
    """Fail if code in this block calls on pacutils for more than its building blocks.

    Calls are watched as they happen, so the name a function goes by makes no difference.
    `allow` and `forbid` hold dotted names of further modules, classes or functions.
    """
    borrowed: list[str] = []

    def within(name: str, prefixes: Sequence[str]) -> bool:
        return any(f"{name}.".startswith(f"{prefix}.") for prefix in prefixes)

    packages = {"pacutils", *(name.partition(".")[0] for name in forbid)}

    def watch(frame: Any, event: str, argument: Any) -> None:
        module = frame.f_globals.get("__name__") or ""
        if module.partition(".")[0] not in packages:
            return
        name = f"{module}.{frame.f_code.co_qualname}"
        if not within(name, forbid) and (
            not within(name, ["pacutils"]) or within(name, [*BUILDING_BLOCKS, *allow])
        ):
            return
        while frame is not None and frame is not test:
            if frame.f_code.co_name == "<module>":
                return  # importing is not using
            frame = frame.f_back
            if frame and within(frame.f_globals.get("__name__") or "", ["pacutils"]):
                return  # one part of pacutils calling another
        borrowed.append(name)

    test, previous = sys._getframe(2), sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(previous)
    assert not borrowed, f"Write this one yourself: your code calls {borrowed[0]}."


@contextlib.contextmanager
def replaced(env: dict[str, Any], **correct: Any) -> Iterator[None]:
    """Swap in correct answers to earlier questions, so that a mistake costs marks once."""
    theirs = {name: env.get(name) for name in correct}
    env.update(correct)
    try:
        yield
    finally:
        env.update(theirs)

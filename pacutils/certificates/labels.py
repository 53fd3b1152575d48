"""Labels that would make a certificate mislead, whether from Python or from a file."""

import math
import re
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass

from pacutils._labels import in_order, is_number, quoted
from pacutils.certificates.report import counted

_GAP = re.compile(r"(?i)|-?nan|na|n/a|<na>|null|#(n/a|value!|ref!|div/0!|name\?|num!)")
PADDING = "<pad>", "[pad]", "<PAD>", "[PAD]"


@dataclass(frozen=True)
class Side:
    """The distinct labels among the truths, or among the predictions."""

    name: str
    rows: Mapping[Hashable, int]  # how many rows have each label
    written: Mapping[Hashable, Hashable]  # how the user wrote it
    place: Callable[[Hashable], str]  # where it first occurs, such as "line 7"

    def listing(self) -> str:
        return quoted(self.written[label] for label in in_order(self.rows))

    def cite(self, label: Hashable) -> str:
        return f"{self.place(label)} has {quoted([self.written[label]])}"


@dataclass(frozen=True)
class Remedies:
    """What a message tells its reader to do: Python and the command differ."""

    insist: str  # to take the labels as they are
    threshold: str  # to turn scores into labels
    leave_out: Callable[[Hashable], str]  # to drop the rows that have a true label


def is_gap(cell: object) -> bool:
    """Whether this is text, such as NA or nan, that programs write for a missing value."""
    return isinstance(cell, str) and bool(_GAP.fullmatch(cell.strip()))


def refuse_misleading(truth: Side, model: Side, remedies: Remedies) -> None:
    """Refuse padding, scores in place of labels, and two ways to name the classes."""
    _refuse_padding(truth, remedies)
    _refuse_scores(truth, model, remedies)
    _refuse_conventions(truth, model, remedies)


def placeholders(labels: Collection[Hashable]) -> set[str]:
    """The labels, such as ? or -, that seem to stand for a missing one."""
    marks = {x for x in labels if isinstance(x, str) and re.fullmatch(r"[\W_]+", x)}
    if marks & set(",:;!()"):  # punctuation is what is being classified
        return set()
    pattern = r"\?+|\.+|\u2026"
    if "+" not in marks:
        pattern += r"|[-\u2013\u2014\u2212]+"
    return {mark for mark in marks if re.fullmatch(pattern, mark)}


def _refuse_padding(truth: Side, remedies: Remedies) -> None:
    """Refuse a true label that stands for no test point, such as PyTorch's -100."""
    marks: list[Hashable] = [mark for mark in PADDING if mark in truth.rows]
    negative = [label for label in truth.rows if is_number(label) and label < 0]
    if set(negative) in ({-100}, {-100, -1}):
        marks.append(-100)
    if marks:
        raise ValueError(
            f"{truth.cite(marks[0])} in {truth.name}, which marks padding, and padding "
            f"is no test point. Leave out {counted(truth.rows[marks[0]], 'such row')} with "
            f"{remedies.leave_out(truth.written[marks[0]])}, or {remedies.insist} if it is "
            "a real label"
        )


def _is_fractional(label: object) -> bool:
    return is_number(label) and (abs(label) == math.inf or label != int(label))


def _refuse_scores(truth: Side, model: Side, remedies: Remedies) -> None:
    """Refuse real numbers that the truth never takes, unless they are a few answers."""
    strays = [x for x in model.rows if _is_fractional(x) and x not in truth.rows]
    most = 2 * sum(model.rows[x] for x in strays) >= sum(model.rows.values())
    if any(map(_is_fractional, truth.rows)):  # half stars are labels; prices are not
        most = most and len(strays) > max(10, len(model.rows) / 2)
    binary = set(truth.rows) <= {0, 1} or set(truth.rows) <= {-1, 1}
    if not strays or not (most or binary):
        return
    example = model.cite(strays[0])
    if len(truth.rows) > 2:
        raise ValueError(
            f"{model.name} holds real numbers or scores ({example}) and {truth.name} has "
            f"{len(truth.rows):,} values, as in regression. A certificate counts wrong "
            f"labels: turn both columns into classes, or {remedies.insist} if these are "
            "labels"
        )
    raise ValueError(
        f"{model.name} holds probabilities or scores, not labels ({example}). For the "
        f"threshold that you fixed before testing, {remedies.threshold}; or "
        f"{remedies.insist} if these are labels"
    )


def _conventions_differ(a: set[Hashable], b: set[Hashable]) -> bool:
    """Whether two sets of distinct labels seem to name the same classes differently."""
    if not a or not b:
        return False
    if set(map(str, a - b)) & set(map(str, b - a)):  # 1 against "1"
        return True
    if not a & b:  # only a model that is always wrong, on very few classes, does this
        kinds = {is_number(label) for label in a | b}
        return len(kinds) > 1 or min(len(a), len(b)) > 1 or a | b == {-1, 0, 1}
    from_zero, from_one = set(range(len(a))), set(range(1, len(a) + 1))
    rivals = [({0, 1}, {-1, 1}), (from_zero, from_one)]
    return (a, b) in rivals or (b, a) in rivals


def _refuse_conventions(truth: Side, model: Side, remedies: Remedies) -> None:
    if not _conventions_differ(set(truth.rows), set(model.rows)):
        return
    stray = next(label for label in model.rows if label not in truth.rows)
    remedy = "Convert one column"
    if len(truth.rows) <= 2:
        remedy += f"; or for scores, {remedies.threshold}"
    raise ValueError(
        f"the labels follow different conventions: {truth.name} has {truth.listing()} "
        f"but {model.name} has {model.listing()} (see {model.place(stray)}). {remedy}; "
        f"or {remedies.insist} if the labels are meant"
    )

"""What each model lost on each row: from labels, scores, verdicts or losses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from duckdb import CaseExpression, Expression, FunctionExpression

from paccert import labels
from paccert.columns import Roles, starred
from paccert.doubts import gaps
from paccert.labels import read_label
from paccert.options import Reading
from paccert.table import Column, Table, among, constant, either, text
from pacutils._labels import quoted

RIGHT = {1, "yes", "y", "t", "correct", "right", "pass"}
WRONG = {0, "no", "n", "f", "incorrect", "wrong", "fail"}


@dataclass(frozen=True)
class Outcome:
    """One model: its rows, and its loss on each. For `conformal`, the loss is the score."""

    name: str
    table: Table
    lost: Expression
    answer: Expression  # what it predicted, for --by
    classes: Mapping[str, str] = field(default_factory=dict)  # that of each true cell


def mark(
    tables: Mapping[str, Table], roles: Roles, options: Reading, notes: list[str]
) -> list[Outcome]:
    """Mark every model. `tables` has the rows of each model of --long, or else all rows."""
    results = [_largest(roles.results, options)] if options.argmax else roles.results
    outcomes: dict[str, Outcome] = {}
    for model, table in tables.items():
        for column in results:
            name = f"{model} {column.name}".strip()
            if model and len(results) == 1:
                name = model
            if name in outcomes:
                raise ValueError(f"two models are called {quoted([name])}: rename one")
            marker = Marker(table, column, roles, options, notes)
            outcomes[name] = marker.outcome(name)
    return list(outcomes.values())


def _largest(columns: list[Column], options: Reading) -> Column:
    """The class with the largest score. The first of equal scores wins."""
    pattern = options.argmax[0]
    found = [starred(pattern, column.name) for column in columns]
    classes = [match[1] for match in found if match and match.lastindex == 1]
    if len(classes) < max(2, len(columns)):
        raise ValueError("--argmax needs a pattern whose * is the class, such as 'prob_*'")
    numbers = [column.number for column in columns]
    scores = FunctionExpression("list_value", *numbers)
    best = FunctionExpression(
        "list_position", scores, FunctionExpression("list_max", scores)
    )
    names = FunctionExpression("list_value", *map(text, classes))
    complete = FunctionExpression("list_count", scores) == constant(len(columns))
    winner = either(complete, FunctionExpression("list_extract", names, best), text(""))
    return Column(pattern, winner, columns[0].source)


@dataclass(frozen=True)
class Marker:
    """Marks one column of results, on the rows of one model."""

    table: Table
    column: Column
    roles: Roles
    options: Reading
    notes: list[str]

    def outcome(self, name: str) -> Outcome:
        if self.options.score:
            return Outcome(name, self.table, self._scores(), self.column.cell)
        if self.options.loss:
            return Outcome(name, self.table, self._losses(), self.column.cell)
        if self.options.correct:
            return Outcome(name, self.table, _error(self._verdicts()), self.column.cell)
        assert self.roles.truth is not None
        guess, answer = self.column, self.column.cell
        if self.options.threshold is not None:
            guess, answer = self._thresholded(self.roles.truth, self.options.threshold)
        elif self.options.positive is not None:
            guess = self._translated(self.roles.truth)
        right, classes = labels.judge(
            self.table, guess, self.roles, self.options, self.notes
        )
        return Outcome(name, self.table, _error(right), answer, classes)

    def _only_gaps(self, odd: Expression, needs: str) -> None:
        """Refuse the odd cells, unless they are missing values that count as errors."""
        cells = self.table.where(odd).values(self.column, 1000)
        if not cells:
            return
        missing = among(self.column.cell, (x for x in cells if read_label(x) is None))
        self.table.refuse(self.column, odd & ~missing, f", but {needs}")
        gaps.settle(self.table, self.column, odd, self.roles, self.options, self.notes)

    def _scores(self) -> Expression:
        score = self.column.number
        self._only_gaps(score.isnull(), "--score needs numbers")
        return score

    def _losses(self) -> Expression:
        low, high = self.options.loss_range
        loss = self.column.number
        within = loss.between(constant(low), constant(high))
        odd = either(within, constant(False), constant(True))  # also where it is NULL
        needs = (
            f"a loss is a number in --loss-range {low:g} {high:g}, which no loss may leave"
        )
        self._only_gaps(odd, needs)
        return FunctionExpression("least", loss, constant(high))  # which passes over NULL

    def _verdicts(self) -> Expression:
        """Whether each row is right."""
        cells = labels.distinct(self.table, self.column)
        read = {cell: label.loose for cell in cells if (label := read_label(cell))}
        if self.options.right:
            meant = {label.loose for x in self.options.right if (label := read_label(x))}
            known = list(read)
        else:
            meant = set(RIGHT)
            known = [cell for cell in read if read[cell] in RIGHT | WRONG]
        if len(known) < len(cells):
            self._only_gaps(~among(self.column.cell, known), self._verdict_advice(read))
        right = [cell for cell in read if read[cell] in meant]
        if self.options.right and not right:
            self.notes.append(f"No row is right: {self.column} has {quoted(cells)}.")
        return among(self.column.cell, right)

    def _verdict_advice(self, read: Mapping[str, object]) -> str:
        advice = (
            "--correct knows only 1 or 0, true or false, yes or no, and pass or fail. Name "
            f"the values that mean right, among {quoted(read)}, with --right VALUE"
        )
        if self.options.command == "certify":
            advice += ". Partial credit is a --loss"
        return advice

    def _thresholded(self, truth: Column, threshold: float) -> tuple[Column, Expression]:
        """The label that each score predicts, and its side of the threshold in words."""
        high, low = _two_classes(self.table, truth, self.options, self.notes)
        score = self.column.number
        needs = "--threshold needs numbers: choose the scores with --prediction"
        self._only_gaps(score.isnull(), needs)
        if not self.options.as_written:
            self._refuse_other_scale(score, threshold)

        def side(above: str, below: str) -> Expression:
            case = CaseExpression(score >= constant(threshold), text(above))
            return case.when(score.isnotnull(), text(below)).otherwise(text(""))

        words = side(f"score >= {threshold:g}", f"score < {threshold:g}")
        return replace(self.column, cell=side(high, low), double=None), words

    def _refuse_other_scale(self, score: Expression, threshold: float) -> None:
        """Refuse a threshold for probabilities on other scores, and the reverse."""
        finite = self.table.select(x=score).filter("isfinite(x)")
        least, most = finite.aggregate("min(x), max(x)").fetchall()[0]
        if least is None:
            return
        if 0 < threshold < 1 and (least < -0.5 or most > 1.5):
            extreme = least if least < -0.5 else most
            guess = "0 for logits" if least < 0 else f"{100 * threshold:g} for percentages"
        elif not 0 < threshold <= 1 and 0 <= least < most <= 1:
            extreme, guess = most, "0.5 for probabilities"
        else:
            return
        self.table.refuse(
            self.column,
            score == constant(extreme),
            f". Those scores run from {least:g} to {most:g}, so --threshold {threshold:g} "
            f"seems to be on another scale. Give it on theirs, such as --threshold "
            f"{guess}; or give --as-written if it is meant",
        )

    def _translated(self, truth: Column) -> Column:
        """The labels that predictions of 1 and 0 stand for."""
        high, low = _two_classes(self.table, truth, self.options, self.notes)
        cell, cells = self.column.cell, labels.distinct(self.table, self.column)
        read = {x: label.loose for x in cells if (label := read_label(x))}
        if not set(read.values()) <= {-1, 0, 1} or len(set(read.values())) > 2:
            raise ValueError("--positive needs --threshold, or predictions of 0 and 1")
        case = CaseExpression(among(cell, (x for x in read if read[x] == 1)), text(high))
        meant = case.when(among(cell, read), text(low)).otherwise(text(""))
        return replace(self.column, cell=meant)


def _error(right: Expression) -> Expression:
    return either(right, constant(0), constant(1))


def _two_classes(
    table: Table, truth: Column, options: Reading, notes: list[str]
) -> tuple[str, str]:
    """The true label that a high answer predicts, and the one that a low answer does."""
    classes = _classes(table, truth, options)
    has = f"{truth} has {quoted(classes.values())}"
    if options.positive is None and not (set(classes) <= {0, 1} or set(classes) <= {-1, 1}):
        raise ValueError(f"{has}: say which a high score predicts, with --positive")
    high = options.positive or "1"
    positive = (read_label(high) or labels.Label(high, high)).loose
    if options.positive is not None and positive not in classes:
        if len(classes) == 2:
            raise ValueError(f"--positive must be a true label, and {has}")
        notes.append(f"No row belongs to the --positive class: {has}.")
    high = classes.pop(positive, high)
    unseen = "0" if positive == 1 else f"not {high}"
    return high, next(iter(classes.values()), unseen)


def _classes(table: Table, truth: Column, options: Reading) -> dict[object, str]:
    """The first cell of each true class, of which there may be two."""
    classes: dict[object, str] = {}
    spellings = set()
    for cell in labels.distinct(table, truth):
        label = read_label(cell)
        if label is None and cell and options.as_written:
            label = labels.Label(cell, cell)
        if label is None:
            continue
        classes.setdefault(label.loose, cell)
        spellings.add(label.loose if options.ignore_case else label.strict)
        if len(classes) > 2 or len(spellings) > len(classes):
            remedy = "For padding or the like, leave it out with " + truth.where("!=", cell)
            if len(classes) <= 2:
                remedy = "Give --ignore-case if two are one class"
            raise ValueError(
                f"--threshold needs two classes, but {truth} has "
                f"{quoted(classes.values())} "
                f"and {quoted([cell])} by {table.place(truth, cell)}. {remedy}"
            )
    return classes

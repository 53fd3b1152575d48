"""Find the part that each column plays, by the names given or else by the usual names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from paccert.cells import column_key
from paccert.options import Reading
from paccert.table import Column
from pacutils._labels import quoted

# Usual names, as column_key writes them. The first pattern with a match decides.
_NOUN = "(y|labels?|class(es)?|values?|targets?|category)?"
TRUTH = [
    f"{_NOUN}(true|truth|actuals?|groundtruth|gt|gold|observed|obs|reference|expected){_NOUN}",
    "y|ytest|yval|labels?|targets?|class|outcome",
]
PREDICTION = [
    f"{_NOUN}(model)?(preds?|predict|predicted|predictions?|hat|guess|estimate){_NOUN}",
    "y?pred(?!.*(prob|score)).+|.+(preds?|predicted|predictions?)|(model)?output",
]
SCORE = ["(y|pred|predict|predicted)?(probs?|probas?|probability|probabilities|scores?)"]
# One class's score, such as prob_1. Which to use is never guessed.
CLASS_SCORE = re.compile(
    r"(?i)(y|pred|predicted)?[\W_]?(p|proba?|probability|score|logit)([\W_].+|[0-9]+)"
)


@dataclass(frozen=True)
class Roles:
    """The column that plays each part, if any does."""

    results: list[Column]  # one for each model; with --argmax, one for each class
    truth: Column | None
    id: Column | None
    by: Column | None
    cluster: Column | None
    long: Column | None
    counts: Column | None
    ignored: list[Column]  # by --ignore-column
    others: list[Column]  # all but the results, truth, --long, --counts and --ignore-column


def matches(
    names: Sequence[str], given: str | None, usual: Sequence[str] = ()
) -> list[int]:
    """The positions of the columns that were named, or else of those with a usual name."""
    if given is not None and given.strip() in names:
        return [i for i, name in enumerate(names) if name == given.strip()]
    if given and (found := [i for i, x in enumerate(names) if x and starred(given, x)]):
        return found
    keys = [column_key(name[:200]) for name in names]
    for pattern in usual if given is None else [re.escape(column_key(given))]:
        if found := [i for i, key in enumerate(keys) if re.fullmatch(pattern, key)]:
            return found
    return []


def starred(pattern: str, name: str) -> re.Match[str] | None:
    """Match a name with a pattern, in which * stands for anything."""
    if "*" not in pattern:
        return None
    parts = "(.*)".join(map(re.escape, pattern.split("*")))
    return re.fullmatch(parts, name, re.IGNORECASE)


def named(
    columns: Sequence[Column], option: str, given: str | None, usual: Sequence[str] = ()
) -> Column:
    """The one column that an option names, or that has a usual name."""
    names = [column.name for column in columns]
    found = matches(names, given, usual)
    if not found:
        message = f"{option} must name one of the columns {quoted(names, 30)}"
        if given is None:
            message += ", unless --correct or --loss names one"
        raise ValueError(message)
    if len(found) > 1:
        rivals = [names[i] for i in found]
        remedy = f"choose with {option}"
        if len(set(rivals)) < len(rivals):
            remedy = f"rename one, and {remedy}"
        raise ValueError(f"several columns could be meant ({quoted(rivals)}): {remedy}")
    return columns[found[0]]


def wanted(options: Reading) -> tuple[str, Sequence[str]]:
    """The option that names the results, and the names that it was given."""
    for option, names in [
        ("--correct", options.correct),
        ("--loss", options.loss),
        ("--score", options.score),
        ("--argmax", options.argmax),
    ]:
        if names:
            return option, names
    return "--prediction", options.prediction


def needs_truth(options: Reading) -> bool:
    return not (options.correct or options.loss or options.score)


def _usual_results(options: Reading) -> list[str]:
    return PREDICTION + SCORE if options.threshold is None else SCORE + PREDICTION


def _likely_results(names: Sequence[str], options: Reading) -> set[int]:
    givens = wanted(options)[1]
    if not givens:
        return set(matches(names, None, _usual_results(options)))
    return {i for given in givens for i in matches(names, given)}


def numeric(names: Sequence[str], options: Reading) -> list[int]:
    """The positions of the columns that should hold scores or losses."""
    if options.loss or options.score or options.argmax or options.threshold is not None:
        return sorted(_likely_results(names, options))
    return []


def labelled(names: Sequence[str], options: Reading) -> list[int]:
    """The positions of the columns that should hold labels or verdicts."""
    found = _likely_results(names, options)
    if needs_truth(options):
        found.update(matches(names, options.truth, TRUTH))
    return sorted(found.difference(numeric(names, options)))


def is_header(options: Reading, cells: list[str]) -> bool:
    """Whether a row names the columns that are needed."""
    if options.labels:
        return bool(matches(cells, options.id))
    has_truth = len(cells) > 1 and matches(cells, options.truth, TRUTH)
    if needs_truth(options) and not has_truth:
        return False
    if names := wanted(options)[1]:
        return all(matches(cells, name) for name in names)
    has_scores = any(map(CLASS_SCORE.fullmatch, cells))
    return has_scores or bool(matches(cells, None, _usual_results(options)))


def advice(options: Reading) -> str:
    """What to do if no row is the header."""
    option, names = wanted(options)
    sentences = []
    if asked := [name for name in (options.truth, *names, options.id) if name]:
        sentences.append(f"You asked for {quoted(asked)}.")
    if option == "--prediction" and not options.labels:
        sentences.append(
            "Name the columns with --truth and --prediction, or a lone one with --correct. "
            "If they have no names, give --no-header --truth 1 --prediction 2"
        )
    return " ".join(sentences)


def assign(own: Sequence[Column], joined: Sequence[Column], options: Reading) -> Roles:
    """Find the parts among a file's columns, and after them any of --labels."""
    visible = beside(own, joined)

    def part(option: str, given: str | None) -> Column | None:
        return None if given is None else named(visible, option, given)

    id, by = part("--id", options.id), part("--by", options.by)
    cluster, long = part("--cluster", options.cluster), part("--long", options.long)
    counts = part("--counts", options.counts)
    truth = _truth(own, joined, options) if needs_truth(options) else None
    candidates = [column for column in own if column is not id]
    results = _results(candidates, [truth, cluster, long, counts], options)
    if counts is not None and counts in (truth, *results):
        raise ValueError("--counts must not name the truth or a prediction")
    ignored = [named(visible, "--ignore-column", name) for name in options.ignore_column]
    taken = [truth, long, counts, *results, *ignored]
    others = [column for column in visible if column not in taken]
    return Roles(results, truth, id, by, cluster, long, counts, ignored, others)


def beside(own: Sequence[Column], joined: Sequence[Column]) -> list[Column]:
    """The columns of two files. Of two with one name, the first file's is meant."""
    names = {column.name for column in own}
    return [*own, *(column for column in joined if column.name not in names)]


def _truth(own: Sequence[Column], joined: Sequence[Column], options: Reading) -> Column:
    if not joined:
        return named(own, "--truth", options.truth, TRUTH)
    id = named(joined, "--id", options.id)
    rest = [column for column in joined if column is not id]
    usual = [".+"] if len(rest) == 1 else TRUTH  # a lone column needs no usual name
    return named(rest, "--truth", options.truth, usual)


def _results(
    columns: list[Column], taken: list[Column | None], options: Reading
) -> list[Column]:
    """The columns of the models. `taken` starts with the truth."""
    option, givens = wanted(options)
    names, truth = [column.name for column in columns], taken[0]
    found = [] if givens else [_usual_result(columns, options)]
    for given in givens:
        starred_columns = []
        if "*" in given and given not in names:
            starred_columns = [columns[i] for i in matches(names, given)]
        free = [column for column in starred_columns if column not in taken]
        found += free or [named(columns, option, given)]
    if twice := [x for x in found if x is truth or found.count(x) > 1]:
        raise ValueError(
            f"the column {twice[0]} is used twice: give --truth and each model a different "
            "column"
        )
    return found


def _usual_result(columns: list[Column], options: Reading) -> Column:
    names = [column.name for column in columns]
    usual = [".+"] if options.labels and len(columns) == 1 else _usual_results(options)
    scores = list(filter(CLASS_SCORE.fullmatch, names))
    if scores and not matches(names, None, usual):
        raise ValueError(
            f"there are scores ({quoted(scores)}) but no usual name for the predicted "
            "labels. Name their column with --prediction; or take the largest score, "
            "as in --argmax 'prob_*'; or, with two classes, give such as "
            f"--prediction {scores[-1]} --threshold 0.5"
        )
    return named(columns, "--prediction", None, usual)

"""Bound a model's true error or loss, from its results on a test set."""

from dataclasses import fields

from paccert import columns, counts, gates, points
from paccert.options import CertifyOptions, Reading, Report, check_error_rate, flag
from paccert.outcomes import Outcome
from paccert.points import Points
from paccert.table import naming, scratch
from pacutils import _checks
from pacutils._labels import in_order, quoted
from pacutils.certificates import certify_counts, shares
from pacutils.certificates.models import Models
from pacutils.certificates.report import as_text
from pacutils.certificates.risk import RiskBound
from pacutils.certificates.tally import Grouping, certify_tally, numbered


def run(options: CertifyOptions, notes: list[str]) -> Report:
    _check(options)
    if options.file is None:
        return _report(options, {"model": _from_counts(options)}, None)
    with scratch(notes) as space:
        found = points.load(options.file, options, space)
        _check_models(options, len(found.outcomes))
        n_models = options.models or found.n_models
        terms = shares.checked_terms(options.delta, n_models, options.anytime)
        with naming(options.file):
            results = {x.name: _certify(found, x, terms, options) for x in found.outcomes}
    if len({result.m for result in results.values()}) > 1:
        sizes = quoted(f"{name}: {result.m}" for name, result in results.items())
        raise ValueError(f"the models must share their test points, but have {sizes}")
    return _report(options, results, found)


def _check(options: CertifyOptions) -> None:
    counted = [options.errors is not None, options.m is not None]
    if counted != [options.file is None] * 2:
        raise ValueError("give either a file of predictions, or both --errors and --m")
    _check_models(options, len(options.prediction or options.correct or options.loss))
    limits = {
        "--max-error": options.max_error,
        "--group-max-error": options.group_max_error,
    }
    given = {name: limit for name, limit in limits.items() if limit is not None}
    if options.loss:
        low, high = options.loss_range
        if not all(low <= limit < high for limit in [low, *given.values()]):
            raise ValueError("--loss-range needs LOW < HIGH, and any gate between them")
        return
    for name, limit in given.items():
        check_error_rate(name, limit)


def _check_models(options: CertifyOptions, shown: int) -> None:
    if options.models is not None and _checks.count("--models", options.models) < shown:
        raise ValueError(
            f"--models counts every model compared: at least the {shown} given"
        )


def _from_counts(options: CertifyOptions) -> RiskBound:
    about_files = [x for x in fields(Reading) if x.name != "command"]
    if given := [x.name for x in about_files if getattr(options, x.name) != x.default]:
        raise ValueError(f"{flag(given[0])} needs a file of predictions")
    assert options.errors is not None and options.m is not None
    return certify_counts(
        options.errors,
        options.m,
        delta=options.delta,
        n_models=options.models or 1,
        anytime=options.anytime,
    )


def _certify(
    found: Points, outcome: Outcome, terms: shares.Terms, options: CertifyOptions
) -> RiskBound:
    roles, loss_range, alike = found.roles, None, None
    if options.loss:
        loss_range = options.loss_range[0], options.loss_range[1]
        alike = counts.step(outcome.lost, loss_range)
    by = roles.truth if options.by_class else roles.by
    group = None if by is None else by.cell
    if by is not None and by in roles.results and options.threshold is not None:
        group = found.outcomes[roles.results.index(by)].answer
    tally, groups = counts.pool(
        outcome.table,
        outcome.lost,
        found.weight,
        alike=alike,
        cluster=roles.cluster,
        group=group,
    )
    grouping = None
    if options.by_class:
        names = list(dict.fromkeys(outcome.classes.values()))
        classes = (outcome.classes[cell] for cell in groups)
        grouping = Grouping(numbered(classes, names), names, by_class=True)
    elif by is not None:
        names = in_order(set(groups))
        grouping = Grouping(numbered(groups, names), names, by=options.by)
    return certify_tally(tally, terms, grouping, loss_range)


def _report(
    options: CertifyOptions, results: dict[str, RiskBound], found: Points | None
) -> Report:
    models = Models(results)
    truth = found.roles.truth if found else None
    record = models.as_dict() | {
        "truth": truth.name if truth else None,
        "assumptions": models.assumptions,
        "unused_columns": found.unused if found else [],
    }
    patterns = [name for name in columns.wanted(options)[1] if "*" in name]
    as_table = len(results) > 1 and bool(patterns or options.long)
    if as_table or found is None:
        blocks = [as_text(models if as_table else results["model"], assumptions=False)]
    else:
        against = f" against {truth}" if truth else ""
        blocks = [
            f"{quoted([name])}{against}\n{as_text(result, assumptions=False)}"
            for name, result in results.items()
        ]
    blocks.append("\n  - ".join(["This assumes:", *models.assumptions]))
    if found:
        blocks += found.unused_lines()
    verdicts = gates.verdicts(options, models, as_table)
    passed = all(verdict.passed for verdict in verdicts)
    if verdicts:
        blocks.append("\n".join(map(str, verdicts)))
        record |= gates.record(options, models) | {"passed": passed}
    return Report(record, "\n\n".join(blocks), passed)

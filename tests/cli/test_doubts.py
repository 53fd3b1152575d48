"""Whatever would void a certificate is refused, and both remedies in the message work."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta, binomtest, multinomial

import pacutils as pac
from pacutils.certificates.report import percent

DATA = Path(__file__).parents[1] / "data/predictions"


@pytest.fixture(autouse=True)
def among_the_files(monkeypatch):
    monkeypatch.chdir(DATA)


def arguments(command):
    """``file.csv/old/new`` is that file with some text replaced."""
    file, *options = shlex.split(command)
    name, *changes = file.split("/")
    if not changes:
        return [name, *options]
    data = Path(name).read_text()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in data
        data = data.replace(old, new)
    return [data.encode(), *options]


def refused(run, args, *remedies, command="certify"):
    """The results of each remedy, which the refusal must name along with a line."""
    refusal = run(*args, command=command)
    assert refusal.status == 2 and re.search(r"lines? \d", refusal.err), refusal
    results = []
    for remedy in remedies:
        assert remedy in refusal.err
        results.append(run(*args, *shlex.split(remedy), "--json", command=command))
        assert results[-1].status == 0, results[-1].err
    return results


def ignoring(column):
    return f"--cluster {column}", f"--ignore-column {column}"


@pytest.mark.parametrize(
    "command, real, unreal, bound, unguarded",
    [
        ("padding.csv", "--where 'y_true!=-100'", "--as-written", "27.73%", "2.90%"),
        (
            "padding.csv/-100/[PAD]",
            "--where 'y_true!=[PAD]'",
            "--as-written",
            "27.73%",
            "2.90%",
        ),
        ("repeated_ids.csv", *ignoring("question_id"), "25.89%", "1.49%"),
        ("repeated_patients.csv", *ignoring("patient"), "25.89%", "1.49%"),
        ("repeated_patients.csv/patient/wer", *ignoring("wer"), "25.89%", "1.49%"),
        ("repeated_index.csv", *ignoring("unnamed_1"), "25.89%", "1.49%"),
        (
            "repeated_trials.jsonl --correct correct",
            *ignoring("question"),
            "17.69%",
            "8.06%",
        ),
        (
            "repeated_trials.jsonl/question/a/trial/b --correct correct",
            *ignoring("a"),
            "17.69%",
            "8.06%",
        ),
        ("two_models.csv", "--long model", "--ignore-column model", "8.46%", "4.05%"),
        (
            "validation_rows.csv",
            "--where split=test",
            "--ignore-column split",
            "16.38%",
            "1.70%",
        ),
        (
            "training_rows.csv",
            "--where phase=eval",
            "--ignore-column phase",
            "16.38%",
            "1.70%",
        ),
        (
            "training_rows.csv/train/train_1/phase/x",
            "--where x=eval",
            "--ignore-column x",
            "16.38%",
            "1.70%",
        ),
        (
            "training_rows.csv/train/trn",
            "--where phase=eval",
            "--ignore-column phase",
            "16.38%",
            "1.70%",
        ),
        (
            "counts_by_site.csv",
            "--counts count",
            "--ignore-column count",
            "30.63%",
            "2.34%",
        ),
        (
            "scores_to_100.csv --threshold 0.5",
            "--threshold 50",
            "--as-written",
            "22.20%",
            "1.70%",
        ),
        ("totals_row.csv", "--where 'item!=Total'", None, "5.04%", None),
    ],
)
def test_each_doubt_and_its_remedies(run, command, real, unreal, bound, unguarded):
    results = refused(run, arguments(command), *filter(None, [real, unreal]))
    worst = [percent(max(x["upper"] for x in one.json["results"])) for one in results]
    assert worst == list(filter(None, [bound, unguarded]))


def test_two_providers(run):
    log = ["two_providers.jsonl", "--correct", "success"]
    each, one = refused(run, log, "--long provider.id", "--where provider.id=vendor:big")
    assert percent(max(x["upper"] for x in each.json["results"])) == "20.03%"
    assert (one.json["m"], one.json["n_models"]) == (100, 2)
    # One model asked twice is still not 200 independent points.
    log += ["--ignore-column", "provider.id"]
    clustered, _ = refused(run, log, *ignoring("testIdx"))
    assert clustered.json["m"] == 100


def test_a_grid_is_seen_with_a_trial_missing_and_in_any_order(run):
    rows = [f"w{q},{t},1" for t in range(4) for q in range(30) if (q, t) != (3, 3)]
    log = ["\n".join(["a,b,ok", *rows]).encode(), "--correct", "ok"]
    assert [x.json["m"] for x in refused(run, log, *ignoring("a"))] == [30, 119]


def test_a_grid_is_seen_when_its_first_trial_fills_the_sample(run):
    rows = [f"w{q},{t},1" for t in range(2) for q in range(6000)]
    log = "\n".join(["a,b,ok", *rows]).encode()
    assert "lines 2 and 6002 have the same 'a'" in run(log, "--correct", "ok").err


def test_logits_and_the_reverse(run):
    logits = [b"y,score\n0,-3\n1,.4\n", "--threshold", 0.5]
    results = refused(run, logits, "--threshold 0", "--as-written")
    assert [x.counts for x in results] == [(0, 2), (1, 2)]
    for threshold in (0, 50):
        chances = [b"y,score\n0,.1\n1,.9\n", "--threshold", threshold]
        results = refused(run, chances, "--threshold 0.5", "--as-written")
        assert [x.counts for x in results] == [(0, 2), (1, 2)]


LOSSES = "item,loss\n" + "".join(f"a{i},0.{i}\n" for i in range(1, 10))
BITS = "y,pred\n" + "1,1\n0,0\n" * 10


@pytest.mark.parametrize(
    "text, options, real, unreal, sizes",
    [
        (
            LOSSES + "Mean,.5",
            "--loss loss",
            "--where 'item!=Mean'",
            "--ignore-column item",
            [9, 10],
        ),
        (
            LOSSES + ",.5",
            "--loss loss",
            "--where 'item!='",
            "--ignore-column item",
            [9, 10],
        ),
        ("loss,n\n0,1\n1,9\n", "--loss loss", "--counts n", "--ignore-column n", [10, 2]),
        (BITS + "10,10", "", "--where 'y!=10'", "--as-written", [20, 21]),
        (BITS + "Total,Total", "", "--where 'y!=Total'", "--as-written", [20, 21]),
        (
            BITS.replace("\n", "\nkg,kg\n", 1),
            "",
            "--where 'y!=kg'",
            "--as-written",
            [20, 21],
        ),
    ],
)
def test_rows_that_sum_up(run, text, options, real, unreal, sizes):
    results = refused(run, [text.encode(), *options.split()], real, unreal)
    assert [x.json["m"] for x in results] == sizes


def test_a_named_total_that_is_a_test_point(run):
    data = b"item,y,pred\na,x,x\nb,x,z\nTotal,z,z\n"
    results = refused(run, [data], "--where 'item!=Total'", "--ignore-column item")
    assert [x.counts for x in results] == [(1, 2), (1, 3)]


def test_a_confidence_given_as_delta(run):
    counts = "--errors", 10, "--m", 200, "--delta"
    assert re.search("0.95 is the confidence.*give 0.05", run(*counts, 0.95).err)
    assert run(*counts, 0.05, "--json").result["upper"] == pytest.approx(
        beta.isf(0.05, 11, 190)
    )


def test_large_clusters_cannot_hide_behind_small_ones(run):
    gated = "unequal_clusters.csv", "--cluster", "pt", "--max-error", "5%"
    result = run(*gated)
    assert result.status == 1 and "PASS" not in result.out
    assert re.search(
        "FAIL: .*averaged over clusters.*rows is 70.0.*--equal-clusters", result.out
    )
    meant = run(*gated, "--equal-clusters")
    assert meant.status == 0 and "1.90%, averaged over clusters, is within" in meant.out


@pytest.mark.parametrize(
    "command, right",
    [
        ("verdict_letters.csv --correct score_choice", "C"),
        ("verdict_words.jsonl --correct base_status", "PASS"),
        ("list.json --correct resolved", None),
    ],
)
def test_other_verdicts(run, command, right):
    args = command.split()
    if right:
        assert "--right VALUE" in run(*args).err
        args += ["--right", right]
    assert percent(run(*args, "--json").result["upper"]) == "11.50%"


def test_right_takes_several_values_and_no_gap(run):
    log = b"id,v\n1,ok\n2,close\n3,bad\n4,\n", "--correct", "v", "--right", "ok", "close"
    assert "line 5 has no value" in run(*log).err
    assert run(*log, "--missing-as-error", "--json").counts == (2, 4)


def test_stray_quotes_among_the_verdicts_swallow_no_rows(run):
    log = b'id,v\n1,ok\n2,"bad\n3,bad\n4,bad"\n5,ok\n'
    assert re.search(
        "line 3 .*spans lines", run(log, "--correct", "v", "--right", "ok").err
    )


def test_a_log_with_other_events(run):
    events = ['{"spec": {"name": "x"}}']
    for i in range(50):
        events.append(f'{{"sample_id": {i}, "type": "sampling"}}')
        events.append(f'{{"sample_id": {i}, "type": "match", "ok": {int(i >= 6)}}}')
    log = ["\n".join(events).encode(), "--correct", "ok"]
    assert refused(run, log, "--where type=match")[0].counts == (6, 50)
    assert "--missing-as-error" in run(*log).err


def test_compare_on_repeats(run):
    args = "compare_repeats.csv --correct old --correct new".split()  # noqa: SIM905
    real, unreal = refused(run, args, *ignoring("question_id"), command="compare")
    found = [
        real.json[key] for key in ("only_first", "only_second", "m", "p_value", "better")
    ]
    assert found == [3, 0, 30, 0.25, None] and unreal.json["better"] == "new"
    df = pd.read_csv("compare_repeats.csv")
    python = pac.compare([1] * len(df), df.old, df.new, clusters=df.question_id)
    assert real.json["interval"] == pytest.approx(python.interval)


def test_the_interval_over_clusters_covers_the_difference():
    """Exactly, for clusters of two rows whose difference is -1, 0 or 1/2."""
    m, delta = 30, 0.5
    counts = np.array([(a, m - a - b, b) for a in range(m + 1) for b in range(m + 1 - a)])
    first, second = np.array([[0, 0], [0, 0], [1, 0]]), np.array([[1, 1], [0, 0], [0, 0]])
    terms = {"clusters": np.arange(2 * m) // 2, "delta": delta, "check_labels": False}
    low, high = np.transpose(
        [
            pac.compare(
                [0] * 2 * m,
                first.repeat(n, 0).ravel(),
                second.repeat(n, 0).ravel(),
                **terms,
            ).interval
            for n in counts
        ]
    )
    laws = np.random.default_rng(0).dirichlet([0.3] * 3, 300)
    mean = laws @ np.array([[-1], [0], [0.5]])
    failures = multinomial.pmf(counts, m, laws[:, None]) * ((mean < low) | (high < mean))
    assert delta / 10 < failures.sum(axis=1).max() <= delta


def test_compare_on_two_logs(run):
    args = "run_old.jsonl", "run_new.jsonl", "--correct", "acc"
    assert "needs --id" in run(*args, command="compare").err
    report = run(*args, "--id", "doc_id", "--json", command="compare").json
    assert (report["only_first"], report["only_second"], report["m"]) == (2, 14, 100)
    assert report["p_value"] == pytest.approx(binomtest(2, 16).pvalue)


def test_two_logs_with_repeated_questions(run):
    df = pd.read_csv("compare_repeats.csv")
    logs = [
        df.assign(ok=df[x]).iloc[::n].to_csv(index=False)
        for x, n in [("old", 1), ("new", -1)]
    ]
    args = [*map(str.encode, logs), "--correct", "ok", "--id", "question_id"]
    (result,) = refused(run, args, "--cluster question_id", command="compare")
    assert (result.json["only_first"], result.json["m"], result.json["rows"]) == (
        3,
        30,
        300,
    )


@pytest.mark.parametrize(
    "second, message",
    [
        ("1,a,a\n", "line 3 has '2' in 'id', which .* lacks"),
        ("1,a,a\n2,b,b\n3,a,a\n", "line 4 has '3' in 'id', which .* lacks"),
        ("1,a,a\n2,b,b\n2,b,b\n", "lines 3 and 4 have the same 'id'"),
        ("2,a,a\n1,b,b\n", "line 2 .*true label differs"),
    ],
)
def test_two_logs_must_meet_the_same_points(run, second, message):
    logs = b"id,y,pred\n1,a,a\n2,b,a\n", f"id,y,pred\n{second}".encode()
    assert re.search(message, run(*logs, "--id", "id", command="compare").err)


@pytest.mark.parametrize(
    "command, options", [("compare", "--correct a --correct b"), ("conformal", "--score a")]
)
@pytest.mark.parametrize(
    "column, cells, real, size",
    [
        ("split", ["train", "test"], "--where split=test", 1),
        ("model", ["svm", "tree"], "--where model=svm", 1),
        ("count", ["4", "5"], "--counts count", 9),
        ("item", ["x", "Total"], "--where 'item!=Total'", 1),
    ],
)
def test_the_same_guards_serve_the_others(run, command, options, column, cells, real, size):
    data = f"{column},a,b\n{cells[0]},1,0\n{cells[1]},0,1\n".encode()
    remedies = real, f"--ignore-column {column}"
    results = refused(run, [data, *options.split()], *remedies, command=command)
    assert [x.json["m"] for x in results] == [size, 2]


def test_conformal(run):
    def thresholds(command, *remedies):
        results = refused(run, command.split(), *remedies, command="conformal")
        return [result.json["threshold"] for result in results]

    counts = "conformal_counts.csv --score s"
    assert thresholds(counts, "--counts count", "--ignore-column count") == [0.99, 0.19]
    repeats = "conformal_repeats.csv --score score"
    assert thresholds(repeats, "--ignore-column patient_id") == [5.1]
    message = run(*repeats.split(), command="conformal").err
    assert "keep one row for each 'patient_id'" in message and "--cluster" not in message
    one_each = (
        pd.read_csv("conformal_repeats.csv").groupby("patient_id").sample(random_state=0)
    )
    kept = one_each.to_csv(index=False).encode()
    assert run(kept, "--score", "score", "--json", command="conformal").json["m"] == 5
    narrow = run("float32.parquet", "--score", "score", "--json", command="conformal")
    assert narrow.json["threshold"] == float(np.float32(0.1))


@pytest.mark.parametrize("seed", range(3))
def test_an_ordinary_file_passes_untouched(run, seed):
    rng, m = np.random.default_rng(seed), [40, 200, 1000][seed]
    y = rng.choice(["train", "bus", "total"], m)
    features = {
        "id": np.sort(rng.choice(9 * m, m, replace=False)),
        "colour": rng.choice(["red", "green"], m),
        "site": [f"s{i * 10 // m}" for i in range(m)],
        "fold": np.arange(m) % 5,
        "age": rng.integers(20, 70, m),
        "uv_index": rng.integers(11, size=m),
        "subject": rng.choice(["law", "algebra", "anatomy"], m),
        "vehicle": rng.choice(["train", "car"], m),
        "class_name": y,
        "run_id": "r7",
        "model": "svm",
        "split": "test",
    }
    df = pd.DataFrame(features | {"y_true": y, "y_pred": ["bus", *y[1:]]})
    result = run(df.to_csv(index=False).encode(), "--json")
    assert (result.err, result.counts) == ("", (int(y[0] != "bus"), m))
    assert result.json["unused_columns"] == list(features)


def test_the_report_names_the_columns_that_it_did_not_use(run):
    result = run(b"id,colour,site,y,pred\n1,red,x,a,a\n", "--by", "site")
    assert "Columns not used: 'id', 'colour'." in result.out


def test_python_sees_the_same_signs():
    df = pd.read_csv("padding.csv")
    with pytest.raises(ValueError, match="position .*y_true != -100.*check_labels=False"):
        pac.certify(df.y_true, df.y_pred)
    real = df[df.y_true != -100]
    assert percent(pac.certify(real.y_true, real.y_pred).upper) == "27.73%"
    assert pac.certify(df.y_true, df.y_pred, check_labels=False).m == 1000

    df = pd.read_csv("repeated_index.csv", index_col=0)
    for call in pac.certify, lambda y, guess: pac.compare(y, guess, guess):
        with pytest.raises(
            ValueError, match="position 10.*clusters=y_true.index.*to_numpy"
        ):
            call(df.y_true, df.y_pred)
    for call in pac.certify_losses, pac.conformal_threshold:
        with pytest.raises(ValueError, match="index"):
            call(df.y_true)
    assert percent(pac.certify(df.y_true, df.y_pred, clusters=df.index).upper) == "25.89%"
    assert pac.certify(df.y_true.to_numpy(), df.y_pred.to_numpy()).m == 200


@pytest.mark.parametrize("rows", [slice(None), slice(7, None)])
def test_python_sees_repeats_in_an_index_of_two_levels(rows):
    index = pd.MultiIndex.from_product([range(3), range(10)], names=["trial", "question"])
    loss = pd.Series(0.0, index).iloc[rows]
    with pytest.raises(ValueError, match=r"clusters=losses.index.get_level_values\(1\)"):
        pac.certify_losses(loss)
    with pytest.raises(ValueError, match="level 1 of the index.*keep one of each"):
        pac.conformal_threshold(loss)
    assert pac.certify_losses(loss, clusters=loss.index.get_level_values(1)).m == 10
    by_site = pd.MultiIndex.from_arrays([[0, 1] * 15, range(30)])
    assert pac.certify_losses(pd.Series(0.0, by_site)).m == 30

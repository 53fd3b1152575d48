"""Files of the kinds that people report, each with its right answer."""

import re
from pathlib import Path

import pytest

SUBMISSION = "submission.csv --labels submission_labels.csv --id customerID --positive Yes"


@pytest.fixture(autouse=True)
def among_the_files(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1] / "data/predictions")


@pytest.mark.parametrize(
    "command, status, counts, upper",
    [
        ("where_not_equal.csv --where site!=home --max-error 0.05", 1, (30, 100), 0.384221),
        (
            "repeats_question_id.csv --cluster question_id --max-error .1",
            1,
            (30, 50),
            0.176844,
        ),
        ("clusters_passage.csv --cluster passage_id", 0, (30, 50), 0.176844),
        ("pad_minus100.csv --where label!=-100", 0, (8, 40), 0.332028),
        ("thousands_false_match.csv", 0, (4, 6), 0.937150),
        ("llm_one_decimal.csv", 0, (1, 40), 0.113188),
        (SUBMISSION, 0, (1, 30), 0.148596),
        (SUBMISSION + " --prediction churn_proba --threshold .5", 0, (1, 30), 0.148596),
        ("correct_only.csv --correct correct", 0, (20, 200), 0.141989),
        ("llm_samples.jsonl --correct acc", 0, (20, 200), 0.141989),
        ("r_rownames.tsv", 0, (6, 50), 0.223170),
        ("bounded_loss.csv --loss loss", 0, (None, 899), 0.059088),
    ],
)
def test_bounds(run, command, status, counts, upper):
    result = run(*command.split(), "--json")
    assert (result.status, result.counts) == (status, counts)
    assert result.result["upper"] == pytest.approx(upper, abs=1e-6)
    assert {"model", "errors", "upper", "interval", "sentence"} <= set(result.result)
    assert {"m", "delta", "n_models", "truth", "assumptions", "notes"} <= set(result.json)


@pytest.mark.parametrize(
    "command, status, message",
    [
        ("repeats_question_id.csv --max-error 0.1", 2, "--cluster question_id"),
        ("repeats_question_id.csv --id question_id", 2, "lines 2 and 11 .*--cluster"),
        ("pad_minus100.csv", 2, "160 such rows with --where 'label!=-100'"),
        ("ids_disagree.csv", 2, "ids_disagree.csv: line 3 .*--labels"),
        (
            "index_and_name.csv",
            2,
            "'true_class_index'.*'pred_confidence'.*--truth and --pred",
        ),
    ],
)
def test_messages(run, command, status, message):
    result = run(*command.split())
    assert result.status == status and re.search(message, result.err + result.out)


def test_a_class_index_is_not_an_id(run):
    options = "--truth true_class_name --prediction pred_class_name"
    result = run("index_and_name.csv", *options.split())
    assert result.status == 0 and "same" not in result.err


def test_early_looks(run):
    loss = run("bounded_loss.csv", "--loss", "loss", "--anytime", "--json").result
    assert loss["mean"] < loss["upper"] <= 0.055
    counted = run("--errors", 40, "--m", 500, "--anytime", "--json").result
    assert counted["upper"] == pytest.approx(0.1309, abs=5e-5)


def test_compare(run):
    options = "paired.csv --prediction old --prediction new --json"
    report = run(*options.split(), command="compare").json
    assert (report["only_first"], report["only_second"], report["m"]) == (12, 1, 500)
    assert report["p_value"] == pytest.approx(2 * 14 / 2**13)
    assert report["interval"] == pytest.approx([0.008, 0.040], abs=1e-3)

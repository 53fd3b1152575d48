"""Each kind of certificate from a file, against Python's from the same rows."""

import re

import numpy as np
import pandas as pd
import pytest

import pacutils as pac


@pytest.fixture(scope="module")
def df():
    rng, m = np.random.default_rng(0), 600
    df = pd.DataFrame({"id": range(m), "ward": rng.integers(90, size=m)})
    df["site"] = np.array(["north", "south", "east"])[df.ward % 3]
    df["y"] = rng.integers(3, size=m)
    for name, rate in {"ckpt_1": 0.2, "ckpt_2": 0.03, "ckpt_3": 0.1}.items():
        df[name] = (df.y + (rng.random(m) < rate)) % 3
    df["loss"] = 7 * rng.random(m) ** 3 - 2
    return df


def saved(df):
    return df.to_csv(index=False).encode()


def agrees(result, certificate):
    assert result["upper"] == pytest.approx(certificate.upper, rel=1e-9)
    assert result["interval"] == pytest.approx(certificate.interval, rel=1e-9)
    assert result["sentence"] == certificate.sentence
    groups = {str(name): group.upper for name, group in certificate.groups.items()}
    found = {group["group"]: group["upper"] for group in result.get("groups", [])}
    assert found == pytest.approx(groups, rel=1e-9)


@pytest.mark.parametrize("anytime", [False, True])
@pytest.mark.parametrize("cluster", [None, "ward"])
@pytest.mark.parametrize("by", [None, "site"])
def test_labels_verdicts_and_losses_agree_with_python(run, df, by, cluster, anytime):
    options = ["--json", "--delta", 0.1, "--models", 3]
    if anytime:
        options.append("--anytime")
    if by:
        options += ["--by", by]
    if cluster:
        options += ["--cluster", cluster]
    terms = {"by": df.get(by), "clusters": df.get(cluster), "anytime": anytime}
    terms |= {"delta": 0.1, "n_models": 3}
    data = saved(df.assign(right=df.y == df.ckpt_1))
    expected = pac.certify(df.y, df.ckpt_1, **terms)
    agrees(run(data, "--prediction", "ckpt_1", *options).result, expected)
    agrees(run(data, "--correct", "right", *options).result, expected)
    report = run(data, "--loss", "loss", "--loss-range", -2, 5, *options)
    expected = pac.certify_losses(df.loss, loss_range=(-2, 5), **terms)
    agrees(report.result, expected)
    assert report.json["assumptions"] == list(expected.assumptions)


def test_losses_do_not_depend_on_the_order_of_the_rows(run, df):
    options = "--loss", "loss", "--loss-range", -2, 5, "--anytime", "--json"
    assert run(saved(df), *options).out == run(saved(df.sort_values("loss")), *options).out


def test_counts_and_gaps_among_losses(run):
    data = b"loss,n\n0.5,6\n,2\n1,0\n"
    result = run(data, "--loss", "loss", "--counts", "n", "--missing-as-error", "--json")
    agrees(result.result, pac.certify_losses([0.5] * 6 + [1] * 2))


def test_grouping_by_the_prediction_gives_precision(run, df):
    result = run(saved(df), "--prediction", "ckpt_1", "--by", "ckpt_1", "--json").result
    agrees(result, pac.certify(df.y, df.ckpt_1, by=df.ckpt_1))
    data = b"y,score\n1,.9\n0,.8\n1,.7\n0,.1\n"
    groups = run(data, "--threshold", 0.5, "--by", "score", "--json").result["groups"]
    found = [(group["group"], group["errors"], group["m"]) for group in groups]
    assert found == [("score < 0.5", 0, 1), ("score >= 0.5", 1, 3)]


def test_a_gate_on_every_group(run):
    data = b"site,y,pred\n" + b"big,a,a\n" * 900 + b"small,a,a\n" * 20
    overall = run(data, "--by", "site", "--max-error", 0.05)
    assert overall.status == 0 and re.search("--group-max-error.*'small'", overall.out)
    small = 1 - (0.05 / 4) ** (1 / 20)  # no errors in 20, with a quarter of delta
    for limit, status in (small - 1e-6, 1), (small + 1e-6, 0):
        result = run(data, "--by", "site", "--max-error", 0.05, "--group-max-error", limit)
        assert result.status == status and "for 'small'" in result.out


def test_many_models_share_delta_in_wide_and_long_form(run, df):
    names = ["ckpt_1", "ckpt_2", "ckpt_3"]
    long = df.melt(["id", "y"], names, "model", "pred")
    for arguments in (
        (saved(df), "--prediction", "ckpt_*"),
        (saved(long), "--long", "model"),
    ):
        report = run(*arguments, "--json").json
        assert (report["n_models"], report["best"], report["notes"]) == (3, "ckpt_2", [])
        for name, result in zip(names, report["results"], strict=True):
            agrees(result, pac.certify(df.y, df[name], n_models=3))
        assert re.findall(r"(?m)^  ckpt_(\d)", run(*arguments).out) == ["2", "3", "1"]
        assert run(*arguments, "--max-error", 0.08).status == 1
        assert run(*arguments, "--max-error", 0.08, "--gate", "best").status == 0
        assert run(*arguments, "--max-error", 0.01, "--gate", "best").status == 1
        assert "at least the 3" in run(*arguments, "--models", 2).err


def test_the_largest_score_wins(run):
    data = b"y,p_a,p_b,p_c\na,.5,.3,.2\nb,-3,-1,-2\nc,9,10,2\na,1,1,0\nc,,0,1\n"
    assert run(data, "--argmax", "p_*", "--missing-as-error", "--json").counts == (2, 5)
    assert "line 6 has no value" in run(data, "--argmax", "p_*").err
    log = b'{"label": 1, "logits": [0.1, 2]}\n{"label": 0, "logits": [0.1, 2]}\n'
    assert run(log, "--argmax", "logits.*", "--json").counts == (1, 2)


def test_a_join_is_by_id_and_not_by_position(run, df):
    labels = saved(df[["site", "y", "id"]].sort_values("y").astype({"id": float}))
    predictions = saved(df[["id", "ckpt_1"]].rename(columns={"ckpt_1": "y"}))
    join = predictions, "--labels", labels, "--id", "id", "--json"
    agrees(run(*join, "--by", "site").result, pac.certify(df.y, df.ckpt_1, by=df.site))
    east = df[df.site == "east"]
    agrees(run(*join, "--where", "site=east").result, pac.certify(east.y, east.ckpt_1))


LONG = "id,model,pred\n1,m,a\n2,m,b\n1,n,a\n"


@pytest.mark.parametrize(
    "predictions, labels, options, message",
    [
        (
            "id,pred\n1,a\n",
            "1,a\n2,b\n",
            "",
            "line 3 of .*labels.csv has '2' in 'id', which .*p.csv lacks",
        ),
        (
            "id,pred\n1,a\n3,b\n",
            "1,a\n",
            "",
            "p.csv: line 3 .*'3' in 'id', which .*labels.csv lacks",
        ),
        ("id,pred\n1,a\n1,b\n", "1,a\n", "", "p.csv: lines 2 and 3 have the same 'id'"),
        (
            "id,pred\n1,a\n",
            "1,a\n1,a\n",
            "",
            "lines 2 and 3 of .*labels.csv have the same id",
        ),
        ("id,pred\n,a\n", ",a\n", "", "line 2 has no value in 'id'"),
        ("id,pred\n1,a\n2,a\n", "2,\n1,a\n", "", "line 2 of .*labels.csv has no value"),
        (LONG, "1,a\n2,b\n", "--where model=n", "line 3 of .*labels.csv has '2'"),
        (LONG, "1,a\n2,b\n", "--long model", "line 3 of .*labels.csv has '2'"),
    ],
)
def test_a_join_drops_no_row(run, predictions, labels, options, message):
    files = predictions.encode(), "--labels", f"id,y\n{labels}".encode()
    result = run(*files, "--id", "id", *options.split())
    assert result.status == 2 and re.search(message, result.err)


@pytest.mark.parametrize(
    "text, options, message",
    [
        (
            "i,loss\n1,.5\n2,1.5\n",
            "--loss loss",
            "line 3 has '1.5' in 'loss'.*--loss-range",
        ),
        (
            "i,loss\n1,.5\n2,-inf\n",
            "--loss loss --missing-as-error",
            "line 3 .*--loss-range",
        ),
        ("i,loss\n1,.5\n2,NaN\n", "--loss loss", "line 3 .*--missing-as-error"),
        ("i,ok\n1,1\n2,0.5\n", "--correct ok", "line 3 has '0.5'.*--loss"),
        ("i,ok\n1,yes\n2,\n", "--correct ok", "line 3 has no value"),
        ("g,y,pred\nu,a,a\n,a,a\n", "--by g", "line 3 has no value in 'g'"),
        ("g,y,pred\nu,a,a\n,a,a\n", "--cluster g", "line 3 has no value in 'g'"),
        ("g,c,y,pred\nu,1,a,a\nv,1,a,a\n", "--by g --cluster c", "several groups"),
        ("g,y,pred\nu,a,a\nu,a,a\nv,a,a\n", "--long g", "share their test points"),
        ("y,p_a\na,1\n", "--argmax p_*", "pattern whose"),
        ("y,pred\na,a\n", "--prediction ckpt_*", "asked for 'ckpt_\\*'"),
        ("id,y,id.1,pred\n1,a,1.0,a\n2,b,3,b\n", "", "line 3 .*--labels"),
    ],
)
def test_refusals(run, text, options, message):
    result = run(text.encode(), *options.split())
    assert result.status == 2 and re.search(message, result.err)


def test_an_id_may_repeat_within_a_cluster_but_not_across(run):
    text = "doc,question_id,seed,y,pred\n1,a,1,x,x\n1,a,2,x,x\n2,{},1,x,x\n3,c,1,x,x\n"
    options = "--cluster", "doc", "--ignore-column", "seed"
    assert run(text.format("b").encode(), *options).err == ""
    assert "lines 2 and 4" in run(text.format("a").encode(), *options).err


def test_compare_agrees_with_python(run, df):
    expected = pac.compare(df.y, df.ckpt_1, df.ckpt_3, delta=0.1)
    data = saved(df.assign(a=df.y == df.ckpt_1, b=df.y == df.ckpt_3))
    for models in "--prediction ckpt_1 --prediction ckpt_3", "--correct a --correct b":
        report = run(
            data, *models.split(), "--delta", 0.1, "--json", command="compare"
        ).json
        for key in "only_first", "only_second", "m", "p_value", "interval":
            assert report[key] == pytest.approx(getattr(expected, key))
    assert "two models" in run(data, "--prediction", "ckpt_*", command="compare").err


def test_plan(run):
    options = "--max-error", "10%", "--true-error"
    assert run(*options, 0.05, "--json", command="plan").json["m"] == 203
    assert (
        "--true-error must be below --max-error" in run(*options, 0.2, command="plan").err
    )


def test_conformal(run):
    def threshold(m, *options):
        data = "\n".join(["id,s", *(f"{i},{m - i}" for i in range(m))]).encode()
        return run(data, "--score", "s", "--json", *options, command="conformal").json[
            "threshold"
        ]

    assert threshold(99) == 90 and threshold(8) is None
    pac_version = "--epsilon", 0.05, "--delta", 0.05
    assert threshold(59, *pac_version) == 59 and threshold(58, *pac_version) is None
    assert "line 3" in run(b"i,s\n1,1\n2,\n", "--score", "s", command="conformal").err


def test_spaces_round_cells_change_nothing(run, df):
    options = "--prediction ckpt_1 --by site --cluster ward --id id --where y!=2 --json"
    expected = run(saved(df), *options.split()).json
    padded = saved(df).replace(b",", b", ")
    assert run(padded, *options.split()).json == expected and expected["m"] > 50

"""The table reader: files as people save them, damaged files, and fuzzing."""

import csv
import gzip
import io
import json
import re
from pathlib import Path

import duckdb
import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paccert import cells, plain, store

fuzz = settings(max_examples=25, suppress_health_check=list(HealthCheck), deadline=None)
SAMPLES = sorted((Path(__file__).parents[1] / "data/predictions").glob("[a-z]*"))
SAMPLES = [path for path in SAMPLES if path.stat().st_size < 1000]


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "y,pred\n007,Zoë".encode(),
        "Y , Pred\r 007 ,\xa0Zoë \r".encode("cp1252"),
        'y, pred\n"007" ,   "Zoë"\n\x1a'.encode(),
        "sep=;\r\ny;pred\r\n007;Zoë\r\n".encode("utf-8-sig"),
        "Term 1, 2, 3\nA, B, C\n\ny|pred\n|\n007|Zoë\n".encode("utf-32"),
        "y\tpred\n007\tZoë\n".encode("utf-16-be"),
        "y   pred\n007  Zoë\n".encode(),
        gzip.compress("y,pred\n007,Zoë".encode("utf-16")),
        '{"y": "007", "pred": "Zoë"}\n\n'.encode(),
        '{"y": "007", "pred": "Zoë"}\r\n'.encode("utf-16"),
        '[\n {"y": "007",\n "pred": "Zoë"}]'.encode("utf-8-sig"),
        workbook(About=[["Hello"]], List=[["Title"], ["y", "pred"], ["007", "Zoë"]]),
    ],
    ids=range(12),
)
def test_the_same_table_however_it_was_saved(run, data):
    result = run(data, "--as-written", "--by-class", "--json")
    assert [(x["label"], x["m"]) for x in result.result["classes"]] == [("007", 1)]
    assert "predicts 'Zoë'" in result.err


def test_a_windows_byte_long_after_the_start(run):
    data = b"y,pred\n" + b"a,a\n" * plain.BLOCK + b"a,Zo\xeb\n"
    assert f"predicts 'Zoë' (first on line {plain.BLOCK + 2})" in run(data).err


def test_lines_are_counted_past_blank_lines_and_long_cells(run):
    data = b'Title\n\nt,y,pred\n\n"x\n\nz",a,a\n\n,,\nw,b,\n'
    assert "line 10 has no value" in run(data).err


@pytest.mark.parametrize("end", ["\n\n", "\r\r\n", "\n \n"])
def test_lines_are_counted_when_every_other_one_is_blank(run, end):
    data = end.join(["y,pred", "a,a", "b,a", "b,", "a,a"]).encode()
    assert "line 7 has no value" in run(data).err
    assert run(data, "--missing-as-error", "--json").counts == (2, 4)


@pytest.mark.parametrize("last", ["a ,a", "a, a", " a,a", "a,a ", '" a",a', 'a,"a "'])
def test_a_space_round_one_cell_long_after_the_start(run, last):
    data = b"y,pred\n" + b"b c,b c\n" * plain.BLOCK + last.encode()
    assert run(data, "--as-written", "--json").counts == (0, plain.BLOCK + 1)


@pytest.mark.parametrize("end", [", ", ",  ", ", ,", ", , ", ",\t", " ,"])
@pytest.mark.parametrize("last", ["", "\n"])
def test_cells_of_spaces_at_the_end_of_a_line(run, end, last):
    data = f"y,pred{end}\n1,1{end}\n0,0\n0,1{end}{last}".encode()
    assert run(data, "--json").counts == (1, 3)


def test_half_an_emoji_in_json(run):
    pairs = [("a\ud83d", "a\ud83d"), ("\ud83d", "\ud83e"), ("\\ud83d x", "\\ud83d x")]
    log = "".join(json.dumps({"y": y, "pred": guess}) + "\n" for y, guess in pairs)
    log += '{"y": "\\ud83d\\ude00", "pred": "\N{GRINNING FACE}"}\n'
    assert run(log.encode(), "--json").counts == (1, 4)


@pytest.mark.parametrize("last, counts", [("b,a", (1, 1)), ("c,c", (0, 1)), (",", (0, 0))])
def test_the_row_after_many_of_two_labels(run, last, counts):
    data = b"y,pred\n" + b"a,a\nb,b\n" * store.FIRST_ROWS + last.encode()
    assert run(data, "--json").counts == (counts[0], 2 * store.FIRST_ROWS + counts[1])


def test_a_label_that_first_occurs_late(run):
    m = 2 * store.FIRST_ROWS
    data = b"y,pred\n" + b"a,a\nb,a\n" * store.FIRST_ROWS + b"c,c\nc,d\n"
    result = run(data, "--by-class", "--json")
    found = [(x["label"], x["errors"], x["m"]) for x in result.result["classes"]]
    assert found == [("a", 0, m // 2), ("b", m // 2, m // 2), ("c", 1, 2)]
    assert f"'d' (first on line {m + 3})" in result.err


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("option", ["--by-class", "--threshold=0.5", "--missing-as-error"])
def test_labels_stored_as_codes_read_as_text_does(run, monkeypatch, path, option):
    coded = run(path, option, "--json")
    monkeypatch.setattr(store, "FIRST_ROWS", 0)  # so that every label comes late
    assert run(path, option, "--json") == coded


def test_errors_in_a_sheet_are_not_empty_rows(run):
    data = workbook(A=[["y", "pred"], [1, 1], ["#N/A", "#N/A"], [0, 0]])
    assert "line 3 has no value" in run(data).err


def test_remarks_beside_a_sheet_do_no_harm(run):
    data = workbook(A=[["y", "pred"], [1, 1.0], [0, 1, None, "check this"], [0, 0]])
    assert run(data, "--json").counts == (1, 3)


@pytest.mark.parametrize("options", [(), ("--missing-as-error",)])
def test_formulas_that_were_never_calculated(run, options):
    result = run(workbook(A=[["y", "pred"], [1, "=A2"], [0, "=A3"]]), *options)
    assert result.status == 2 and re.search("'pred' .line 2.*open .* save", result.err)
    beside = workbook(A=[["y", "pred", "same"], [1, 1, "=A2=B2"], [0, 1, "=A3=B3"]])
    assert run(beside, "--json", *options).counts == (1, 2)


@pytest.mark.parametrize("ending", ["csv.gz", "jsonl", "jsonl.gz", "parquet"])
def test_other_formats(run, tmp_path, ending):
    query = "SELECT i % 3 y, (i % 3 + (i < 7)::INT) % 3 * 1.0 pred FROM range(50) t(i)"
    duckdb.execute(f"COPY ({query}) TO '{tmp_path / f'p.{ending}'}'")
    data = (tmp_path / f"p.{ending}").read_bytes()
    assert run(data, "--json").counts == (7, 50)
    assert run(data[:-9]).status == 2


@pytest.mark.parametrize("gap", ["", "\n"])
def test_json_lines_reach_inside_records(run, gap):
    records = [
        {"doc": {"a/b": "x", "it's": 1}, "answers": ["x", "y"], "score": float("nan")},
        {"doc": {"a/b": "y"}, "answers": ["x"]},
        {"doc": {"a/b": "y"}, "answers": []},
    ]
    data = f"\n{gap}".join(map(json.dumps, records)).encode()
    options = "--truth", "doc.a/b", "--prediction", "answers.0"
    assert f"line {5 if gap else 3} has no value" in run(data, *options).err
    assert run(data, *options, "--missing-as-error", "--json").counts == (2, 3)


def test_an_empty_cell_in_a_lone_column_is_not_dropped(run):
    for data in b"correct\n1\n\n0\n", b"Title\ncorrect\n\n1\n0\n", b'correct\n1\n""\n':
        assert "line 3 has no value" in run(data, "--correct", "correct").err
    assert run(b"loss\n0,5\n0,25\n\n", "--loss", "loss", "--json").result["mean"] == 0.375


@pytest.mark.parametrize(
    "name", ["p*.csv", "p[1].csv", "p?.csv", "it's;.csv", "a.gz", "y=0/p"]
)
def test_a_file_name_is_only_a_name(run, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / "p1.csv").write_text("y,pred\n1,1\n0,0\n")
    (tmp_path / name).write_text("y,pred\n1,1\n0,1\n")
    assert run(tmp_path / name, "--json").counts == (1, 2)


def test_names_and_labels_are_never_sql(run):
    text = "y'); --,%s $1 ?,g\nit's,it's,');--\n%s,it's,');--\n"
    options = "--truth", "y'); --", "--prediction", "%s $1 ?", "--by", "g", "--json"
    result = run(text.encode(), *options, "--where", "g=');--")
    assert result.counts == (1, 2) and result.result["groups"][0]["group"] == "');--"


@pytest.mark.parametrize(
    "data, options, message",
    [
        (b'y,pred\n1,"a\n2,b\n', "", "line 2 opens a quote"),
        (b'y,pred\n1,"a\n2,"b"\n', "", "line 2 opens a quote"),
        (b"y,pred\n" + b"a,a\n" * 300 + b'a,"b\na,a\n', "", "line 302 opens a quote"),
        (b"y,pred\n" + b"a,a\n" * 300 + b'a,"b', "", "line 302 opens a quote"),
        (b"y,pred\n" + b"a,a\n" * 300 + b"a,\0\n", "", "line 302 has a zero byte"),
        (b"\x1f\x8b\x08", "", "gzip"),
        (b"PK\x03\x04 cut short", "", "damaged"),
        ("y,pred\n1,a".encode("utf-16")[:-1], "", "damaged.*--encoding"),
        (b"y,pred", "--encoding zip", "--encoding"),
        (b"y,pred", "--separator ;;", "--separator"),
        (b'{"y": 1, "pred": 2}\n{"y"', "", "line 2 is not a whole JSON object"),
        (b'{"y": 1, "pred": 1}\n' * 300 + b'{"y"', "", "line 301 is not a whole JSON"),
        (b'[{"y": 1, "pred": 2},\n{"y"', "", "line . is not a whole JSON object"),
        (b'[{"y": 1, "pred": 1}, {"y": 1}]', "", "record 2 has no value"),
        (b'# results\n{"y": 1, "pred": 2}', "", "line 1 is not a whole JSON object"),
        (b'{"y": {}}', "", "no values"),
        (b"y,pred\naa,a\0\n", "", "line 2 has a zero byte"),
        (b"PAR1 cut short", "", "damaged"),
    ],
    ids=range(18),
)
def test_bad_files(run, data, options, message):
    result = run(data, *options.split())
    assert result.status == 2 and re.search(message, result.err)


@pytest.mark.parametrize("start, piece", [(b"", b"x"), (b'"', b"x\n")])
def test_an_endless_row_is_refused(run, start, piece):
    result = run(b"y,pred\n" + start + piece * 2 * cells.MAX_LINE)
    assert result.status == 2 and "1,000,000 characters" in result.err


@fuzz
@given(
    st.lists(st.text("ab,;|\t\"'é <", max_size=5), min_size=1, max_size=4),
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(0, 3), st.text('x,;"\n')), max_size=20
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([[], [["Results; March, 2024"], []]]),
)
def test_fuzz_what_csv_writes_is_counted_right(
    run, names, picks, separator, end, encoding, quoting, titles
):
    labels = [f"{name}#{i}" for i, name in enumerate((names * 4)[:4])]
    picks = [(0, 0, ""), *picks]
    rows = [(labels[y], comment, labels[guess]) for y, guess, comment in picks]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerows([*titles, ("Actual", "comment", "Predicted"), *rows])
    data = text.getvalue().encode(encoding)
    result = run(data, "--json")
    if "lines which look like rows" in result.err:
        assert any(separator in comment and "\n" in comment for *_, comment in picks)
        result = run(data, "--json", "--ignore-column", "comment")
    assert result.counts == (sum(y != guess for y, guess, _ in picks), len(picks))


PIECES = [b'"', b",", b";", b"\n", b"\r", b"\0", b"\xff", b"1e999", b"nan", b".5", b"%"]


@fuzz
@given(
    st.sampled_from(
        [path.read_bytes() for path in SAMPLES] + [workbook(A=[["y", "pred"], [1, 1]])]
    ),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 9),
            st.sampled_from(PIECES) | st.binary(max_size=4),
        ),
        max_size=5,
    ),
    st.sets(st.sampled_from(["--by-class", "--threshold=0.5", "--missing-as-error"])),
)
def test_fuzz_a_damaged_file_is_counted_or_refused(run, data, edits, options):
    for place, cut, piece in edits:
        at = int(place * len(data))
        data = data[:at] + piece + data[at + cut :]
    result = run(data, *sorted(options), "--json")
    if result.status != 2:
        errors, m = result.counts
        classes = result.result.get("classes", [{"errors": errors, "m": m}])
        assert 0 <= errors == sum(c["errors"] for c in classes) <= m
        assert m == sum(c["m"] for c in classes)


@fuzz
@given(st.lists(st.text('ab," \t', max_size=6), max_size=8))
def test_fuzz_no_line_vanishes_without_a_note(run, lines):
    result = run("\n".join(["y,pred", *lines]).encode(), "--missing-as-error", "--json")
    filled = sum(bool(re.search("[ab,]", line)) for line in lines)
    if result.status != 2:
        assert result.json["m"] >= filled or re.search("skipped|one row", result.err)

"""Stray quotes swallow no test point, and text of several lines still passes."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

PROSE = '"It broke.\nTwice.\nI want my money"'


def with_notes(notes, results, place, separator=","):
    """A file whose notes are written as they stand, before, among or after the results."""
    rows = [["y", "pred"], *map(list, results)]
    for row, note in zip(rows, ["note", *notes], strict=True):
        row.insert(place, note)
    return "".join(separator.join(row) + "\n" for row in rows).encode()


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize(
    ("labels", "separator", "opening", "closing", "last"),
    [
        (("0", "1"), ",", '"big', 'disk 5"', 15),
        (("cat", "dog"), ";", '"', '"', 11),  # ditto marks
        (("cat", "dog"), "\t", '"big', 'disk 5"', 15),
    ],
)
def test_two_stray_quotes_swallow_no_rows(
    run, place, labels, separator, opening, closing, last
):
    results = [(labels[i % 2], labels[i % 2]) for i in range(40)]
    results[11 : last + 1] = [labels] * (last - 10)
    notes = ["fine"] * 40
    notes[10], notes[last] = opening, closing
    stray = with_notes(notes, results, place, separator)
    refusal = run(stray)
    assert refusal.status == 2
    assert re.search("line 12 .*'note'.*--ignore-column note", refusal.err)
    assert run(stray, "--ignore-column", "note", "--json").json["m"] == 50 - last
    mended = ['"' + note.replace('"', '""') + '"' for note in notes]
    counts = run(with_notes(mended, results, place, separator), "--json").counts
    assert counts == (last - 10, 40)


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("labels", [("0", "1"), ("cat", "dog")])
def test_text_of_several_lines_passes(run, place, labels):
    texts = [
        "Dear Sir,\n\nIt broke.\nYours, Al",
        "Well, yes, it works\nbut, alas, slowly\nat times",
        "Slow\nand, I think, dear",
        "Count:\n1, 0, 1\n\nthen rest\nand stop",
    ]
    notes = [f'"{text}"' for text in texts] * 10
    results = [(labels[i % 2], labels[i % 2]) for i in range(39)] + [labels]
    assert run(with_notes(notes, results, place), "--json").counts == (1, 40)


def round_stray_quotes(swallowed, place, other="fine", closing='disk 5"'):
    """Line 12 opens a quote. The rows `swallowed` follow, and the last one closes it."""
    results = [("cat", "cat"), ("dog", "dog")] * 5 + [("cat", "cat")]
    notes = ["fine"] * 10 + ['"big']
    results += [row[:2] for row in swallowed] + [("dog", "dog")]
    notes += [row[2] for row in swallowed[:-1]] + [closing, other]
    return with_notes(notes, results, place)


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("other", ["fine", PROSE])
@pytest.mark.parametrize(
    "between, closing",
    [
        ([("cat", "dog", "red, green, blue")], 'disk 5"'),
        ([], 'thin, flat, 5"'),
        ([("cat", "dog", "fine\nand more")], 'disk 5"'),
        ([("owl", "bat", "fine")], 'disk 5"'),
    ],
    ids=["more cells", "more cells at the end", "a short line", "new labels"],
)
def test_swallowed_rows_need_not_be_tidy(run, place, other, between, closing):
    result = run(round_stray_quotes([*between, ("cat", "dog", "")], place, other, closing))
    assert result.status == 2 and "line 12 opens a quote in 'note'" in result.err


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("rows, other", [(1, "fine"), (3, "fine"), (6, PROSE)])
def test_swallowed_rows_whose_labels_occur_nowhere_else(run, place, rows, other):
    data = round_stray_quotes([("owl", "bat", "x")] * rows, place, other)
    data = re.sub(rb'(?m)^.*"big.*$', lambda line: line[0].replace(b"cat", b"ant"), data)
    result = run(data)
    assert result.status == 2 and "line 12 opens a quote in 'note'" in result.err


def test_a_quote_that_a_footer_closes(run):
    data = b'y,pred,note\na,a,"big\n' + b"a,b,fine\n" * 9 + b'Screens of 5"\n'
    assert "line 2 opens a quote in 'note'" in run(data).err


def test_swallowed_losses(run):
    rows = [f"{i / 100},fine" for i in range(50)] + ['0,"big', '0.999,5"', f"0,{PROSE}"]
    result = run("\n".join(["loss,note", *rows]).encode(), "--loss", "loss")
    assert "line 52 opens a quote in 'note'" in result.err


def test_a_quote_in_the_header(run):
    data = b'y,pred,"note\na,b,fine\na,b,5"\na,a,fine\n'
    assert "the header, on line 1, opens a quote" in run(data).err
    assert run(b'y,pred,"note\nif any"\na,b,x\na,a,x\n', "--json").counts == (1, 2)


def test_a_quote_in_the_file_of_labels(run):
    labels = b'id,y,note\n1,a,"big\n2,b,5"\n3,a,x\n'
    result = run(b"id,pred\n1,a\n3,a\n", "--labels", labels, "--id", "id")
    assert re.search("line 2 of .*labels.csv opens a quote in 'note'", result.err)


@pytest.mark.parametrize(
    "data, options, line",
    [
        (b"t,y,pred\n" + b"x,a,a\n" * 300 + b'"x\nz",a,"b\n', "", 302),
        (b"y,pred,t\n" + b"a,a,x\n" * 300 + b'a,a,"x\n', "", 302),
        (b"ok\n" + b"1\n" * 300 + b'\n"0\n', "--correct ok", 303),
    ],
    ids=range(3),
)
def test_a_quote_left_open_at_the_very_end(run, data, options, line):
    result = run(data, *options.split(), "--missing-as-error")
    assert result.status == 2 and f"line {line} opens a quote" in result.err


NOTES = ["", "fine", "fine", "red, green", '"', '"big', 'disk 5"', 'thin, 5"', '"a, b"']
LABELS = st.sampled_from(["cat", "dog", "owl", "bat"])


@settings(max_examples=100, suppress_health_check=list(HealthCheck), deadline=None)
@given(
    st.lists(st.tuples(LABELS, LABELS, st.sampled_from(NOTES)), min_size=2, max_size=6),
    st.integers(0, 2),
)
def test_fuzz_notes_written_as_they_stand_lose_no_row(run, rows, place):
    data = with_notes([row[2] for row in rows], [row[:2] for row in rows], place)
    result = run(data, "--as-written", "--json")
    if result.status != 2:
        assert result.json["m"] == len(rows)


@pytest.mark.parametrize(
    "header, right, wrong, options",
    [
        ("note,ok", "1", "0", "--correct ok"),
        ("note,ok", "yes", "no", "--correct ok"),
        ("note,ok", "C", "I", "--correct ok --right C"),
        ("note,y,pred", "a,a", "a,b", ""),
        ("note,y,pred", "Oslo {i},Oslo {i}", "Rome {i},Bern {i}", ""),
    ],
)
def test_prose_elsewhere_does_not_let_every_error_be_swallowed(
    run, header, right, wrong, options
):
    rows = [("fine", right)] * 50 + [(PROSE, right)]
    rows += [('"Hi', wrong), ("fine", wrong), ("fine", wrong), ('size 5"', right)]
    lines = [f"{note},{result.format(i=i)}" for i, (note, result) in enumerate(rows)]
    result = run("\n".join([header, *lines]).encode(), *options.split())
    assert "line 55 opens a quote in 'note'" in result.err


def test_free_answers_beside_prose_whose_quotes_are_doubled(run):
    notes = ['"He said ""no""\nand left"', '"Well, yes, it works\nbut slowly"'] * 10
    results = [(f"city {i}", f"city {max(i, 2)}") for i in range(20)]
    assert run(with_notes(notes, results, 0), "--json").counts == (2, 20)
    rows = "\n".join(f"fine,town {i},village {i}" for i in range(6))
    notes[-1] = f'"Hi,a,b\n{rows}\nsize 5"'
    assert "opens a quote in 'note'" in run(with_notes(notes, results, 0)).err


@pytest.mark.parametrize(
    "data, options",
    [
        (b'ok,reply\n1,"a\nb"\n0,c\n', "--correct ok"),
        (b'"True\nlabel","Predicted\nlabel"\n1,1\n0,1\n', ""),
        (b'ok,"Time\n(ms, total)"\n1,5\n0,7\n', "--correct ok"),
        (b'id,"Is\ncorrect"\n1,1\n2,0\n', "--correct is_correct"),
        (b'reply,ok\n"Try:\na, b = 0, 1\nprint(a)\nDone",1\n"x\ny",0\n', "--correct ok"),
    ],
    ids=range(5),
)
def test_wrapped_text_that_is_no_rows(run, data, options):
    assert run(data, *options.split(), "--json").counts == (1, 2)


def test_a_number_in_prose_that_is_no_loss(run):
    data = b'reply,loss\n"The price is 1,200\nor so",0.5\n"x\ny",0\n'
    assert run(data, "--loss", "loss", "--json").result["mean"] == 0.25


def test_the_remedy_reaches_a_column_that_both_files_have(run):
    labels = b'id,y,note\n1,a,"big\n2,b,5"\n3,a,x\n'
    files = b"id,pred,note\n1,a,x\n3,b,x\n", "--labels", labels, "--id", "id"
    assert run(*files, "--ignore-column", "note", "--json").counts == (1, 2)


def test_a_verdict_that_spans_a_blank_line(run):
    result = run(b'ok\n"1"\n"a\n\nb"\n0\n', "--correct", "ok")
    assert re.search("line 3 .*spans lines", result.err)


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("guess", ["", "N/A", "I cannot tell"])
def test_swallowed_rows_whose_predictions_are_no_labels(run, place, guess):
    results = [("cat", "cat"), ("dog", "dog")] * 20 + [("cat", guess)] * 4
    notes = [PROSE] + ["fine"] * 39 + ['"big', "fine", "fine", 'disk 5"']
    result = run(with_notes(notes, results, place), "--missing-as-error")
    assert result.status == 2 and "line 44 opens a quote in 'note'" in result.err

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

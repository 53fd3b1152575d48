"""The map of the chapters, plain copies of them, and the local server."""

import json
import re
import threading
import urllib.request
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.inputtransformer2 import TransformerManager

from tools import ROOT, chapter_map, contents, plain, serve
from tools.templating import render

CHAPTERS = contents.chapters()


def test_every_chapter_is_in_the_contents_in_order():
    files = sorted(ROOT.glob("chapters/[0-9]*.ipynb"))
    assert [c.page for c in CHAPTERS.values()] == [f"chapters/{f.stem}" for f in files]


def test_the_map_leaves_out_just_the_prerequisites_that_others_bring():
    requires = {1: (), 2: (1,), 3: (1,), 4: (1, 2), 5: (1, 3, 4)}
    chapters = {n: contents.Chapter(n, "", "", "", r) for n, r in requires.items()}
    assert chapter_map.direct(chapters) == {1: [], 2: [1], 3: [1], 4: [2], 5: [3, 4]}


@given(st.dictionaries(st.integers(1, 27), st.integers(1, 20)))
def test_lines_that_share_a_lane_never_meet(lengths):
    lane = chapter_map.lanes({start: [start + n] for start, n in lengths.items()})
    for a, b in combinations(sorted(lengths), 2):
        assert lane[a] != lane[b] or a + lengths[a] < b


def test_plain_markdown_keeps_names_and_numbers_and_folds_answers():
    text = (
        ":::{prf:lemma} Sums\n:label: lem-a\n\n"
        "See [this](03_a.ipynb#b) and $[0, 1](x)$.\n:::\n\n"
        "::::{solution} ex-a\n:class: dropdown\n\n:::{prf:proof}\nClear.\n:::\n::::"
    )
    assert plain.markdown(text, 4, Counter(lemma=1)) == (
        "**Lemma 4.2 (Sums)**\n\nSee this and $[0, 1](x)$.\n\n"
        "<details><summary>Solution</summary>\n\n**Proof**\n\nClear.\n\n∎\n\n</details>"
    )


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("chapters/*.ipynb")), ids=lambda p: p.stem
)
def test_a_plain_copy_has_no_myst_and_the_same_code(path):
    copy, source = json.loads(plain.plain_copy(path, "")), json.loads(path.read_bytes())
    for new, old in zip(copy["cells"], source["cells"], strict=True):
        text = "".join(new["source"])
        if new["cell_type"] == "markdown":
            assert not re.search(
                r"^\s*:(::|label:|class:)|\]\(\S*\.(ipynb|md)\b", text, re.M
            )
        elif "colab-install" not in old["metadata"].get("tags", []):
            assert text == "".join(old["source"])


def test_a_copy_installs_what_it_needs_or_says_how(tmp_path, monkeypatch):
    def installs(address):
        lines = []

        class Shell:
            def run_line_magic(self, magic, line):
                lines.append(f"{magic} {line.format(**names)}")

        names = {"get_ipython": Shell}
        cell = render("install_cell.jinja", address=address)
        exec(TransformerManager().transform_cell(cell), names)
        return lines

    monkeypatch.chdir(tmp_path)
    assert installs("") == []
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(SystemExit, match="Run the book"):
        installs("")
    assert installs("ADDRESS") == ["pip install --quiet git+ADDRESS"]
    (tmp_path / "pac_learning_course-1-py3-none-any.whl").touch()
    assert installs("") == ["pip install --quiet pac_learning_course-1-py3-none-any.whl"]


def test_the_server_sends_modules_as_scripts_and_reports_a_busy_port(tmp_path, capsys):
    assert serve.main([], tmp_path) == 2 and "make book" in capsys.readouterr().err
    for name in ("index.html", "worker.mjs"):
        (tmp_path / name).write_text("text")
    with serve.server(tmp_path, 0) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{server.server_port}/worker.mjs") as reply:
            assert reply.headers["Content-Type"] == "text/javascript"
        assert serve.main(["--port", str(server.server_port)], tmp_path) == 2
    assert "cannot use port" in capsys.readouterr().err

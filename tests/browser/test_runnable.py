"""Python in the page, served from a sub-path of a server on the loopback address."""

import shutil
from zipfile import ZipFile

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from tools import ROOT, BookError
from tools.book import build
from tools.extensions.runnable import parse
from tools.notebooks import code_cells, expanded, read
from tools.runtime import fetched

STARTER = 'def version_space(table, y):\n    return ...  # "<b>&"\n'
CHECK = 'pac.check("04/version_space", version_space)'
RIGHT = "def version_space(table, y):\n    return (table == y).all(axis=1).nonzero()[0]\n"
CUT = "\n[Output is cut after 20,000 characters.]"
CONFIG = """
only_build_toc_files: true
execute: {execute_notebooks: "off"}
sphinx:
  extra_extensions:
    [sphinx-mathjax-offline, tools.extensions.runnable, tools.extensions.theme]
  config: {html_context: {default_mode: auto}}
"""


def exercises():
    """Each runnable cell of the book, with the next code cell: its model solution."""
    for path in sorted(ROOT.glob("chapters/[0-9][0-9]_*.ipynb")):
        cells = code_cells(expanded(read(path)))
        for cell, after in zip(cells, cells[1:], strict=False):
            if "runnable" in cell.metadata.get("tags", []):
                yield pytest.param(path.stem, cell.source, after.source, id=path.stem)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A book of one exercise, built into html/."""
    root = tmp_path_factory.mktemp("runnable")
    shutil.copytree(ROOT / "_static/python", root / "_static/python")
    (root / "_config.yml").write_text(CONFIG)
    (root / "_toc.yml").write_text("format: jb-book\nroot: page\n")
    cell = new_code_cell(f"{STARTER}\n\n{CHECK}", metadata={"tags": ["runnable"]})
    cell.outputs = [new_output("stream", text="Not yet.")]
    notebook = new_notebook(cells=[new_markdown_cell("# Practice"), cell])
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, root / "page.ipynb")
    build(root, root / "_build" / "html")
    return root / "_build"


@pytest.fixture(scope="module")
def server(book, serve):
    """The page's address, and the paths that have been asked for."""
    port, asked = serve(book)
    return f"http://127.0.0.1:{port}/html/page.html", asked


@pytest.fixture(scope="module")
def page(browser, server):
    """One page, and so one Python, for most of the tests."""
    page, faults = browser.new_page(), []
    page.set_default_timeout(300_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(server[0])
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def fresh(browser, server):
    page = browser.new_page()
    page.set_default_timeout(300_000)
    page.goto(server[0])
    yield page
    page.close()


def editor(page):
    return page.get_by_label("Your Python code")


def press(page, button, code=None):
    if code is not None:
        editor(page).fill(code)
    page.locator("[data-runnable]").get_by_role("button", name=button).click()


def outcome(page):
    """The state, the output and the message, once the run has ended."""
    root = page.locator("[data-runnable]:not([data-state=busy])")
    state = root.get_attribute("data-state")
    return state, *(root.locator(f".pac-{x}").text_content() for x in ("output", "status"))


def run(page, code, button="Run"):
    press(page, button, code)
    return outcome(page)


@pytest.mark.parametrize(("chapter", "starter", "solution"), list(exercises()))
def test_the_solution_passes_and_the_starter_fails(page, chapter, starter, solution):
    starter, solution = parse(starter), parse(solution)
    assert starter.check == solution.check
    call = "([code, check]) => pacPython.run({ code, check }, () => {})"
    for exercise, state in [(solution, "passed"), (starter, "failed")]:
        result = page.evaluate(call, [exercise.code, exercise.check])
        assert result["state"] == state, result["message"]


def test_the_real_site_has_every_editor_and_its_python(site):
    for chapter, starter, _ in (case.values for case in exercises()):
        html = (site / "chapters" / f"{chapter}.html").read_text(encoding="utf-8")
        assert f'data-runnable="{parse(starter).name}"' in html
        assert "_static/python/exercise.js" in html
    assert (site / "_static/python/runtime/sizes.json").exists()


def test_python_loads_at_the_first_run_with_progress_and_within_15_mb(fresh, server, book):
    asked = server[1]
    asked.clear()
    fresh.reload()
    assert asked and not [path for path in asked if "runtime" in path or "worker" in path]
    asked.clear()
    fresh.get_by_label("Loading Python").evaluate("""(bar) => new MutationObserver(() => {
        window.progressShown ||= bar.checkVisibility() && bar.value > 0;
    }).observe(bar, { attributes: true })""")
    press(fresh, "Run", "import pacutils as pac\npac.datasets.heights().X.shape")
    assert outcome(fresh)[:2] == ("done", "(5185,)\n")
    assert fresh.evaluate("progressShown")
    sizes = [(book / path[1:]).stat().st_size for path in asked if "python" in path]
    assert 5e6 < sum(sizes) <= 15e6


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print('ε', end='')\n'a' * 2", "ε'aa'\n"),
        ("1 + 1;", ""),
        ("print('<img src=x onerror=f()>')", "<img src=x onerror=f()>\n"),
        ("for i in range(10**5): print('x')", "x\n" * 10**4 + CUT),
    ],
    ids=["value", "semicolon", "markup", "flood"],
)
def test_output(page, code, printed):
    assert run(page, code)[:2] == ("done", printed)


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def f():\n    return 1 / 0\nf()", 2, "ZeroDivisionError"),
        ("x = 1\nif x\n    pass", 2, "SyntaxError"),
        ("def f(): f()\nf()", 1, "RecursionError"),
        ("import sys\nsys.exit()", 2, "SystemExit"),
        ("input()", 1, "does not work in the page"),
        ("import scipy.stats", 1, "This needs SciPy"),
        ("import pacutils as pac\npac.plots", 2, "This needs Matplotlib"),
    ],
)
def test_an_error_shows_the_students_line(page, code, line, words):
    state, _, message = run(page, code)
    source = code.split("\n")[line - 1]
    assert state == "error" and words in message and "harness" not in message
    assert f"line {line}" in message and source.strip() in message
    assert page.locator(".pac-fault").text_content() == source


def test_the_libraries_come_compiled(page):
    code = "import ast\nast.__file__"
    assert run(page, code)[1].endswith(".pyc'\n")
    assert any(
        "__pycache__" in name for name in ZipFile(fetched() / "numpy.zip").namelist()
    )


def test_each_run_has_fresh_names(page):
    assert run(page, "x = 1")[0] == "done"
    assert "NameError" in run(page, "x")[2]


def test_check_gives_hints_and_records_only_a_pass(page):
    record = "localStorage.getItem('pac-progress:04/version_space')"
    assert "returns nothing" in run(page, STARTER, "Check")[2]
    assert "needs version_space" in run(page, "", "Check")[2]
    assert "Line 2" in run(page, STARTER.replace("...", "y[99]"), "Check")[2]
    assert (
        "needs SciPy"
        in run(page, STARTER.replace("...", "__import__('scipy')"), "Check")[2]
    )
    assert page.evaluate(record) is None
    editor(page).fill(RIGHT)
    editor(page).press("Control+Shift+Enter")
    assert outcome(page)[0] == "passed"
    assert page.evaluate(record) == "1"
    editor(page).press("x")
    assert outcome(page) == ("done", "", "Your code has changed since it was checked.")


def test_a_solved_exercise_says_so_after_a_reload(fresh):
    assert outcome(fresh)[2] == ""
    fresh.evaluate("localStorage.setItem('pac-progress:04/version_space', '1')")
    fresh.reload()
    assert outcome(fresh)[2] == "You have solved this exercise before."


def test_an_endless_loop_can_be_stopped(page):
    press(page, "Run", "print('begun')\nwhile True: pass")
    page.locator(".pac-output", has_text="begun").wait_for()
    press(page, "Stop")
    assert outcome(page) == ("stopped", "begun\n", "Stopped.")
    editor(page).fill("6 * 7")
    editor(page).press("Control+Enter")
    assert outcome(page)[1] == "42\n"


def test_a_missing_runtime_is_reported(fresh, book):
    sizes = book / "html/_static/python/runtime/sizes.json"
    hidden = sizes.rename(sizes.with_suffix(".hidden"))
    try:
        state, _, message = run(fresh, "1")
    finally:
        hidden.rename(sizes)
    assert state == "error" and "could not start" in message and "404" in message


def test_typing_indents_and_tab_is_no_trap(fresh):
    area, keys = editor(fresh), fresh.keyboard
    area.focus()
    keys.press("Tab")
    expect(area).not_to_be_focused()
    area.fill("")
    keys.type("if a:  # b\nc\n")
    keys.press("Backspace")
    keys.type("d")
    assert area.input_value() == "if a:  # b\n    c\nd"
    keys.press("Control+a")
    keys.press("Tab")
    assert area.input_value() == "    if a:  # b\n        c\n    d"
    keys.press("Shift+Tab")
    assert area.input_value() == "if a:  # b\n    c\nd"
    keys.press("Control+z")
    assert area.input_value().startswith("    if")
    keys.press("Escape")
    keys.press("Tab")
    expect(fresh.locator("button[name=run]")).to_be_focused()


def test_code_survives_a_reload_and_a_reset_asks_and_can_be_undone(fresh):
    assert editor(fresh).input_value() == STARTER
    editor(fresh).fill(RIGHT)
    fresh.reload()
    press(fresh, "Reset")  # Playwright declines a dialogue that nobody handles
    assert editor(fresh).input_value() == RIGHT
    fresh.once("dialog", lambda dialog: dialog.accept())
    press(fresh, "Reset")
    assert editor(fresh).input_value() == STARTER
    fresh.keyboard.press("Control+z")
    fresh.reload()
    assert editor(fresh).input_value() == RIGHT


def test_without_storage_the_student_is_told(fresh):
    fresh.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    editor(fresh).fill(RIGHT)
    expect(fresh.get_by_text("not saving your work")).to_be_visible()


def test_from_a_file_run_says_what_to_do(visit, book, phone):
    page = visit(book / "html" / "page.html", **phone)
    assert "make serve" in run(page, f"x = '{'long ' * 40}'")[2]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(page, theme):
    page.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)
    for code in (RIGHT, "print('a')  # b\nif 1: 1 / 0"):
        run(page, code, "Check")
        assert Axe().run(page, context="[data-runnable]").response["violations"] == []


def test_on_paper_the_cell_is_the_starter(book):
    build(book.parent, book / "latex", "latex")
    tex = next((book / "latex").glob("*.tex")).read_text(encoding="utf-8")
    assert r"version\PYGZus{}space" in tex
    assert "Not yet" not in tex and "{check}" not in tex and "data-" not in tex


def test_a_cell_must_end_in_its_check():
    with pytest.raises(BookError, match="must end in a line"):
        parse(f"{CHECK}\nprint(1)")


def test_a_failed_fetch_fails_the_build_but_leaves_the_pages(book, monkeypatch, capsys):
    def refuse(out):
        raise BookError("cannot fetch pyodide")

    monkeypatch.setattr("tools.runtime.install", refuse)
    with pytest.raises(BookError):
        build(book.parent, book / "offline")
    assert "Run and Check will not work" in capsys.readouterr().err
    assert (book / "offline" / "page.html").exists()

"""Every lab in the page's editor, and a lab's controls in a real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from tools import ROOT
from tools.notebooks import code_cells, read, tagged

CHAPTERS = sorted(ROOT.glob("chapters/[0-9]*.ipynb"))
MODEL = ROOT / "chapters" / "04_finite_consistent.ipynb"
LAB = re.compile(r"<div data-lab=[^>]*>")


@pytest.fixture(scope="module")
def page(browser, site, serve):
    """The model chapter's page with every chapter's lab as built, so Python starts once."""

    def built(path):
        return (site / "chapters" / f"{path.stem}.html").read_text(encoding="utf-8")

    others = [path for path in CHAPTERS if path != MODEL]
    labs = "".join(f"{LAB.search(built(path))[0]}</div>" for path in others)
    body = LAB.sub(lambda own: labs + own[0], built(MODEL))
    port, _ = serve(site)
    page, faults = browser.new_page(), []
    page.set_default_timeout(300_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.route("**/labs.html", lambda r: r.fulfill(body=body, content_type="text/html"))
    page.goto(f"http://127.0.0.1:{port}/chapters/labs.html")
    yield page
    page.close()
    assert faults == []


def edit_and_run(page, path, old, new):
    """The lab, once it has run with the last `old` in its code replaced."""
    selector = f"[data-lab='{path.stem[:2]}/lab']"
    before, found, after = page.get_attribute(selector, "data-starter").rpartition(old)
    assert found
    page.locator(f"{selector} textarea").fill(before + new + after)
    page.locator(selector).get_by_role("button", name="Run").click()
    page.locator(f"{selector}:not([data-state=busy])").wait_for()
    return page.locator(selector)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_an_edited_lab_gives_a_verdict_and_a_picture(page, path):
    lab = edit_and_run(page, path, "seed=", "seed=1 + ")
    verdict = lab.locator(".pac-status").text_content()
    assert lab.get_attribute("data-state") == "done", verdict
    assert verdict in lab.get_by_role("img").get_attribute("aria-label")
    assert lab.locator(".pac-output").text_content() == ""


def test_the_verdict_follows_the_numbers_and_an_error_leaves_no_old_picture(page):
    expect(edit_and_run(page, MODEL, "m=77", "m=5")).to_contain_text("Refuted: ")
    lab = edit_and_run(page, MODEL, "delta=0.05", "delta=5")
    expect(lab.locator(".pac-status")).to_contain_text("delta must be")
    assert lab.get_by_role("img").count() == 0
    assert not lab.get_by_role("button", name="Check").is_visible()


def test_in_jupyterlab_the_controls_work_and_a_reopened_lab_is_a_still_picture(
    lab, tmp_path
):
    notebook = read(MODEL)
    equations = [cell for cell in notebook.cells if r"\tag{4.2}" in cell.source]
    wanted = [tagged(notebook, tag) for tag in ("lab-needs", "experiment", "lab")]
    imports = code_cells(notebook)[1]
    notebook.cells = [notebook.cells[0], *equations, imports, *sum(wanted, [])]
    nbformat.write(notebook, tmp_path / "lab.ipynb")
    page = lab(tmp_path / "lab.ipynb")
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    panel, still = page.locator(".pac-lab"), page.locator(".pac-lab-still img")
    panel.get_by_text("Not refuted").wait_for()
    assert not still.is_visible()
    tags = page.locator(".myst .katex-html > .tag").all_text_contents()
    assert tags == ["(4.1)", "(4.2)"]
    assert (
        page.locator(".myst").get_by_text("(4.3)").count() == 0
    )  # it adds none of its own

    handle, box = panel.get_by_role("slider").first, panel.get_by_role("textbox").first
    handle.press("ArrowLeft")
    expect(box).to_have_value("76", timeout=60_000)
    box.fill("5")
    panel.get_by_role("button", name="Run").click()
    panel.get_by_text(re.compile("With m = 5,.*Refuted")).wait_for()
    assert panel.get_by_role("img").is_visible()
    box.fill("0")
    panel.get_by_role("button", name="Run").click()
    panel.get_by_text("m must be a whole number from 1 to").wait_for()

    with page.expect_response(lambda r: r.request.method == "PUT" and "lab.ipynb" in r.url):
        page.evaluate("void jupyterapp.commands.execute('docmanager:save')")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.reload()
    still.wait_for()
    complaint = page.get_by_text("model not found")
    complaint.wait_for(state="attached")
    assert not complaint.is_visible()

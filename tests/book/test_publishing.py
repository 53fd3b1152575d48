"""`make configure`, the launch buttons and the workflows. Every address is made up."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
import types

import nbformat
import pytest
import yaml

from tools import ROOT, colab, configure, github

REPO = "example-owner/example-course"
ADDRESS = f"https://github.com/{REPO}"
HUB = "https://hub.example.invalid"
PAGES = ["chapters/03_rectangles", "coursework/ps1/ps1"]
FIRST = "chapters/01_three_errors"
BUILD = """
import pathlib, sys
from tools import book, cache, runtime
cache.run = lambda path, notebook, root: [[]]
runtime.install = lambda folder: None
root = pathlib.Path(sys.argv[1])
book.build(root, root / "_build" / "html")
"""
README = "# Title\n\n<!-- launch -->\n<!-- /launch -->\n\nThe rest.\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def add_remote(folder, url, name="origin"):
    subprocess.run(["git", "init", "-q", "-b", "teaching"], cwd=folder, check=True)
    subprocess.run(["git", "remote", "add", name, url], cwd=folder, check=True)


@pytest.fixture(scope="module")
def unconfigured(tmp_path_factory):
    """The real settings and notebooks, as they are before anybody configures them."""
    tmp_path = tmp_path_factory.mktemp("course")
    for path in [*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("coursework/[!_]*/*.ipynb")]:
        copy = tmp_path / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        text, generated = path.read_text(encoding="utf-8"), path.parent.name == path.stem
        copy.write_bytes(colab.with_address(text, "", generated=generated).encode())
    keys = [("repository", "url"), ("launch_buttons", "jupyterhub_url")]
    text = (ROOT / "_config.yml").read_text(encoding="utf-8")
    text = configure.with_settings(text, dict.fromkeys(keys, ""))
    text = configure.with_settings(text, {("sphinx", "config", "course_chapters"): "all"})
    shutil.copy(ROOT / "_toc.yml", tmp_path)
    (tmp_path / "_config.yml").write_text(text, encoding="utf-8")
    (tmp_path / "README.md").write_text(README)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


@pytest.fixture
def course(unconfigured, tmp_path):
    return shutil.copytree(unconfigured, tmp_path, dirs_exist_ok=True)


@pytest.mark.parametrize(
    "text",
    [
        REPO,
        ADDRESS,
        f"{ADDRESS}/",
        f" {ADDRESS}.git ",
        f"github.com/{REPO}",
        f"https://www.GitHub.com/{REPO}",
        f"https://someone:made-up-token@github.com/{REPO}.git",
        f"git@github.com:{REPO}.git",
        f"ssh://git@github.com/{REPO}",
        f"ssh://git@ssh.github.com:443/{REPO}.git",
    ],
)
def test_every_usual_form_gives_the_same_address(text):
    assert github.address_of(text) == ADDRESS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "REPO"),
        (["example-course"], "REPO"),
        (["github.com/example-owner"], "REPO"),
        (["example-owner/.."], "REPO"),
        (['example-owner/a "course"'], "REPO"),
        ([f"{ADDRESS}/tree/main"], "REPO"),
        ([f"https://made-up-token@git.example.invalid/{REPO}"], "REPO"),
        ([REPO, "--chapters", "1-99"], "there is no chapter"),
        (["--chapters", "9-1"], "1-9,12"),
        ([REPO, "--branch", "two words"], "BRANCH"),
        ([REPO, "--branch", "a..b"], "BRANCH"),
        ([REPO, "--hub", "hub.example.invalid"], "HUB"),
        ([REPO, "--hub", "https://me:made-up-token@hub.example.invalid"], "HUB"),
    ],
)
def test_bad_input_changes_nothing(course, capsys, arguments, cause):
    before = contents(course)
    assert configure.main(arguments, course) == 2
    message = capsys.readouterr().err
    assert cause in message and "made-up-token" not in message
    assert contents(course) == before


@pytest.mark.parametrize("name", ["coursework/ps1/ps1.ipynb", "README.md", "_config.yml"])
def test_one_damaged_file_stops_every_change(course, capsys, name):
    (course / name).write_text("damaged")
    before = contents(course)
    assert configure.main([REPO], course) == 2
    assert name in capsys.readouterr().err
    assert contents(course) == before


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"cells": 1}', '{"nbformat": 4}'])
@pytest.mark.parametrize("name", ["chapters/01_three_errors.ipynb", "_config.yml"])
def test_a_file_of_the_wrong_shape_is_named(tmp_path, capsys, name, text):
    (tmp_path / "chapters").mkdir()
    (tmp_path / "README.md").write_text(README)
    (tmp_path / name).write_text(text)
    assert configure.main([REPO], tmp_path) == 2
    assert name in capsys.readouterr().err


def test_settings_that_do_not_change_leave_the_text_as_it_was():
    assert configure.with_settings(text := (ROOT / "_config.yml").read_text(), {}) == text


def test_the_address_is_set_everywhere_and_nothing_else_changes(course):
    before = contents(course)
    assert (
        configure.main([REPO, "--branch", "t/1", "--hub", f"{HUB}/hub/login"], course) == 0
    )
    for path in course.rglob("*.ipynb"):
        if path.parent.name == "colab":
            assert f"{ADDRESS}@t/1" in path.read_text(encoding="utf-8")
            continue
        assert colab.installs_from(path) == f"{ADDRESS}@t/1"
        lines = zip(before[path].split(b"\n"), path.read_bytes().split(b"\n"), strict=True)
        changed = [new.split()[0] for old, new in lines if old != new]
        if path.parent.name == path.stem:  # a handout, whose cell ids come from the text
            assert changed == [b'"id":', b'"REPOSITORY']
        else:
            assert changed == [b'"REPOSITORY']
    expected = yaml.safe_load(before[course / "_config.yml"])
    expected["repository"] |= {"url": ADDRESS, "branch": "t/1"}
    expected["launch_buttons"]["jupyterhub_url"] = HUB
    settings = (course / "_config.yml").read_bytes()
    assert yaml.safe_load(settings) == expected
    assert settings.count(b"#") == before[course / "_config.yml"].count(b"#")
    readme = (course / "README.md").read_text(encoding="utf-8")
    assert re.findall(r"\[(\w+)\]\(", readme) == ["Binder", "Colab", "JupyterHub"]
    assert re.sub(r"Run it .*\n", "", readme) == README


def test_a_rerun_leaves_no_trace_of_the_earlier_address(course):
    configure.main([REPO], course)
    once = contents(course)
    configure.main([f"example-other/{'x' * 90}", "--branch", "old", "--hub", HUB], course)
    assert contents(course) != once
    configure.main([REPO], course)
    assert contents(course) == once


@pytest.mark.parametrize("length", [1, 30, 100])
def test_the_notebooks_still_pass_ruff(course, length):
    (course / "pacutils").mkdir()  # so that Ruff sorts the imports as in the checkout
    assert configure.main([f"example-owner/{'x' * length}"], course) == 0
    for command in (["check"], ["format", "--check"]):
        ruff = [sys.executable, "-m", "ruff", *command, *(f"{p}.ipynb" for p in PAGES)]
        done = subprocess.run(ruff, cwd=course, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


def test_a_student_notebook_stays_in_step_with_its_master(course):
    masters, out = course / "coursework" / "masters", course / "rebuilt"
    if not masters.exists():
        pytest.skip("this copy of the course has no masters")
    configure.main([REPO], course)
    build = [sys.executable, ROOT / "coursework" / "build.py", "ps1", "--no-verify"]
    subprocess.run([*build, "--masters", masters, "--out", out], check=True)
    student = "ps1/ps1.ipynb"
    assert (out / student).read_bytes() == (course / "coursework" / student).read_bytes()


def test_the_readme_has_its_marks():
    assert configure.LAUNCH.search((ROOT / "README.md").read_text(encoding="utf-8"))


def test_the_colab_cell_installs_from_the_address(course, monkeypatch):
    from IPython.core.inputtransformer2 import TransformerManager

    configure.main([REPO], course)
    cell = colab.install_cell(nbformat.read(course / f"{PAGES[0]}.ipynb", 4))
    calls = []
    shell = types.SimpleNamespace(run_line_magic=lambda *call: calls.append(call))
    names = {"get_ipython": lambda: shell}
    monkeypatch.setitem(sys.modules, "google.colab", types.ModuleType("colab"))
    exec(TransformerManager().transform_cell("".join(cell["source"])), names)
    [(magic, line)] = calls
    assert (magic, line.format(**names)) == ("pip", f"install --quiet git+{ADDRESS}@main")


def test_chapters_are_chosen_without_an_address_and_the_choice_can_be_undone(
    course, capsys
):
    before = contents(course)
    assert configure.main(["", "--chapters", "1-2, 4"], course) == 0
    warnings = re.findall("warning: (.*)", capsys.readouterr().out)
    assert warnings == ["chapter 4 needs chapter 3 (Rectangles), which is left out."]
    assert [p.name for p, x in contents(course).items() if x != before[p]] == [
        "_config.yml"
    ]
    assert configure.main(["--chapters", "All"], course) == 0
    assert contents(course) == before


@pytest.mark.parametrize(
    ("ref", "base", "branch"),
    [("refs/heads/t/1", "", "t/1"), ("refs/pull/7/merge", "trunk", "trunk")]
    + [("refs/tags/v1", "", "main")],
)
def test_github_actions_gives_the_address(tmp_path, ref, base, branch):
    values = dict(SERVER_URL="https://github.com", REPOSITORY=REPO, REF=ref, BASE_REF=base)
    environment = {f"GITHUB_{key}": value for key, value in values.items()}
    assert github.discover(tmp_path, environment) == (ADDRESS, branch)


@pytest.mark.parametrize("url", [REPO, f"https://git.example.invalid/{REPO}.git"])
def test_only_a_remote_on_github_counts(tmp_path, url):
    add_remote(tmp_path, url)
    assert github.discover(tmp_path, {}) is None
    add_remote(tmp_path, f"git@github.com:{REPO}.git", "mirror")
    assert github.discover(tmp_path, {}) == (ADDRESS, "teaching")


def build_site(course, *options):
    """Build a site with the real settings, and the opening cells of a few real pages."""
    for folder in ("tools/templates", "_static"):
        shutil.copytree(ROOT / folder, course / folder)
    for page in [FIRST, *PAGES]:
        notebook = nbformat.read(course / f"{page}.ipynb", 4)
        notebook["cells"][0] |= {"source": "# A page", "metadata": {}}
        notebook["cells"] = [notebook["cells"][0], colab.install_cell(notebook)]
        notebook["metadata"]["course"] = {"short": "A page", "requires": []}
        (course / f"{page}.ipynb").write_text(json.dumps(notebook))
    parts = [
        {
            "caption": "Part",
            "numbered": 1,
            "chapters": [{"file": FIRST}, {"file": PAGES[0]}],
        },
        {"caption": "Sets", "chapters": [{"file": PAGES[1]}]},
    ]
    toc = {"format": "jb-book", "root": "README", "parts": parts}
    (course / "_toc.yml").write_text(yaml.safe_dump(toc))
    if options:
        assert configure.main(list(options), course) == 0
    for folder in ("_build/student-repo", "coursework/_build"):  # the build must skip these
        shutil.copytree(course / "chapters", course / folder / "chapters")
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GITHUB_")}
    subprocess.run([sys.executable, "-c", BUILD, course], env=environment, check=True)
    site = course / "_build" / "html"
    assert not (site / "_build").exists() and not (site / "coursework/_build").exists()
    for path in [*site.rglob("*.html"), *site.glob("*.js"), *site.rglob("*.ipynb")]:
        text = path.read_text(encoding="utf-8")
        assert not re.search("executablebooks/|binder-examples|made-up-token", text), path
    return site


def launch_links(site, page):
    text = (site / f"{page}.html").read_text(encoding="utf-8")
    links = re.findall(r'href="([^"]*)"[^>]*title="Launch on (\w+)"', text)
    return {place: html.unescape(url) for url, place in links}


def test_with_no_address_there_is_no_button(course):
    site = build_site(course)
    assert [launch_links(site, page) for page in PAGES] == [{}, {}]


def test_a_remote_gives_binder_alone_and_keeps_its_token(course):
    add_remote(course, f"https://someone:made-up-token@github.com/{REPO}.git")
    site = build_site(course)
    for page in PAGES:
        url = f"https://mybinder.org/v2/gh/{REPO}/teaching?urlpath=lab/tree/{page}.ipynb"
        assert launch_links(site, page) == {"Binder": url}


def test_a_configured_site_has_all_three_buttons_and_its_own_chapters(course):
    add_remote(course, "git@github.com:example-other/ignored.git")
    site = build_site(course, REPO, "--branch", "spring", "--hub", HUB, "--chapters", "3")
    text = (site / "README.html").read_text(encoding="utf-8")
    menu = re.findall(r'(?:caption-text"|toctree-l1"><a [^>]*)>([^<]+)', text)
    assert menu == ["Part", "3. A page", "Further reading", "1. A page", "Sets", "A page"]
    assert launch_links(site, "README") == {}
    for page in PAGES:
        path = f"{page}.ipynb"
        copy = path.replace("chapters/", "colab/")
        assert launch_links(site, page) == {
            "Binder": f"https://mybinder.org/v2/gh/{REPO}/spring?urlpath=lab/tree/{path}",
            "Colab": f"https://colab.research.google.com/github/{REPO}/blob/spring/{copy}",
            "JupyterHub": f"{HUB}/hub/user-redirect/git-pull?repo=https%3A//github.com/"
            f"{REPO}&urlpath=lab/tree/example-course/{path}&branch=spring",
        }


@pytest.mark.slow
@pytest.mark.skipif(
    not shutil.which("actionlint"), reason="actionlint is not on PATH (conda-forge has it)"
)
def test_the_workflows_pass_actionlint():
    workflows = sorted(ROOT.glob(".github/workflows/*.yml"))
    assert workflows
    done = subprocess.run(["actionlint", *workflows], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

"""A real browser: the Chromium or Chrome named by PAC_BROWSER, or found on PATH."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from pacutils.widgets.base import program
from tools.serve import Handler

ROOT = Path(__file__).parents[2]
NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
LAB_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    setting = os.environ.get("PAC_BROWSER")
    path = next(filter(None, map(shutil.which, [setting] if setting else NAMES)), None)
    if path is None and setting:
        pytest.fail(f"PAC_BROWSER is {setting!r}, which is not a program")
    if path is None:
        unavailable("no Chromium or Chrome on PATH: install one, or set PAC_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def site():
    folder = ROOT / "_build" / "html"
    if not (folder / "index.html").exists():
        unavailable("the site is not built: run `make book`")
    return folder


@pytest.fixture(scope="module")
def serve():
    """serve(folder) serves it on the loopback address, as `make serve` does.

    It returns the port, and a list that gathers the paths that are asked for.
    """
    servers = []

    def start(folder):
        asked = []

        class Recorder(Handler):
            def do_GET(self):
                asked.append(self.path)
                super().do_GET()

        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Recorder, directory=folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        servers.append(server)
        return server.server_port, asked

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def visit(browser):
    """visit(path, **context) opens a file. Script errors and remote requests fail."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_page(path, query="", **options):
        context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 900}} | options
        )
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.route(lambda url: url.startswith("http"), refuse)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on(
            "console",
            lambda m: m.type == "error" and faults.append(f"{m.text} {m.location}"),
        )
        page.goto(path.as_uri() + query)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def show(visit, tmp_path):
    """show(widget, **context) opens the widget's HTML alone, as the site embeds it."""

    def open_widget(widget, **options):
        head = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'  # noqa: E501
        path = tmp_path / "widget.html"
        path.write_text(head + widget._repr_mimebundle_()[0]["text/html"], encoding="utf-8")
        return visit(path, **options)

    return open_widget


@pytest.fixture
def javascript(browser):
    """javascript(script, name, cases) calls an export on each list of arguments."""
    page = browser.new_page()
    caller = """async ([source, name, cases]) => {
        const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
        const module = await import(url);
        const finish = (steps) => {  // runs a generator
            for (let step; ; ) if ((step = steps.next()).done) return step.value;
        };
        const results = cases.map((args) => module[name](...args));
        return results.map((x) => (x?.next ? finish(x) : x));
    }"""
    yield lambda script, name, cases: page.evaluate(caller, [program(script), name, cases])
    page.close()


@pytest.fixture
def phone():
    """Options for `visit` and `show`: show(widget, **phone)."""
    return {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def lab_server(tmp_path_factory):
    """A real JupyterLab on the loopback address: its folder, and its pages' address."""
    home = tmp_path_factory.mktemp("lab")
    for name, values in LAB_SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    folders = {
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    token = secrets.token_hex()
    env = os.environ | {key: str(home / name) for key, name in folders.items()}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=home, env=env | {"JUPYTER_TOKEN": token}) as server:
        try:
            deadline = time.monotonic() + 180
            while not list(home.glob("runtime/jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab stopped"
                assert time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.2)
            port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())[
                "port"
            ]
            yield home, f"http://127.0.0.1:{port}/lab/tree/{{}}?reset&token={token}"
        finally:
            server.terminate()


@pytest.fixture
def lab(browser, lab_server):
    """lab(path) opens a copy of a notebook in JupyterLab, and waits for its kernel.

    The window is tall, because JupyterLab draws only the cells that are in view.
    """
    (home, address), pages = lab_server, []

    def open_notebook(path, height=4000):
        shutil.copy(path, home)
        pages.append(page := browser.new_page(viewport={"width": 1280, "height": height}))
        page.set_default_timeout(120_000)
        page.goto(address.format(path.name))
        session = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session"
        page.wait_for_function(f"{session}?.kernel?.status == 'idle'")
        return page

    yield open_notebook
    for page in pages:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        page.close()

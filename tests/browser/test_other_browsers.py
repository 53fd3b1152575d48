"""A smoke test of the built site in Firefox and WebKit. The other tests use Chromium.

Playwright drives only its own patched builds of these two, so Selenium drives the system's.
"""

import io
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.slow

MODEL = "04_finite_consistent"
PATIENCE = 300  # seconds


def program(name, source):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH: install {source}")


@pytest.fixture(scope="module")
def port(site, serve):
    port, _ = serve(site)
    return port


@pytest.fixture(scope="module")
def firefox(port):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "Debian's firefox-esr")
    options.add_argument("-headless")
    # Firefox calls its maker's services as it starts. Those calls end at our own server.
    ours = f"127.0.0.1:{port}"
    options.proxy = webdriver.Proxy({"httpProxy": ours, "sslProxy": ours})
    service = webdriver.FirefoxService(program("geckodriver", "conda-forge's geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@pytest.fixture(scope="module")
def display():
    """A screen in memory, since WebKitGTK cannot run without one."""
    command = [program("Xvfb", "Debian's xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    command += ["-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@pytest.fixture(scope="module")
def webkit(display):
    path = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
    env = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
    service = webdriver.WebKitGTKService(path, env=env)
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        yield driver


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    driver = request.getfixturevalue(request.param)
    driver.set_window_size(1280, 900)
    return driver


@pytest.fixture
def chapter(driver, port):
    driver.get(f"http://127.0.0.1:{port}/chapters/{MODEL}.html")
    driver.execute_script("return MathJax.startup.promise.then(() => true)")
    return driver


def find(parent, selector):
    return parent.find_element(By.CSS_SELECTOR, selector)


def centred(element):
    """Scroll `element` clear of the bar at the top of the page."""
    script = "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })"
    element.parent.execute_script(script, element)
    return element


def press(parent, name):
    centred(parent.find_element(By.XPATH, f".//button[.='{name}']")).click()


def wait_for(driver, condition):
    script = f"return {condition}"
    WebDriverWait(driver, PATIENCE).until(
        lambda _: driver.execute_script(script), condition
    )


def pixels(element, theme):
    """What the screen shows of `element`, as red, green and blue from 0 to 1."""
    driver = element.parent
    driver.execute_script("document.documentElement.dataset.theme = arguments[0]", theme)
    script = """const { left, top, right, bottom } = arguments[0].getBoundingClientRect();
        return [left, top, right, bottom].map((x) => x * devicePixelRatio)"""
    box = driver.execute_script(script, centred(element))
    window = Image.open(io.BytesIO(driver.get_screenshot_as_png()))
    return np.asarray(window.convert("RGB").crop(box)) / 255


def assert_inverted_in_the_dark(picture):
    light, dark = pixels(picture, "light"), pixels(picture, "dark")
    paper, ink = light.min(axis=2) > 0.98, light.max(axis=2) < 0.3
    coloured = np.ptp(light, axis=2) > 0.4
    assert paper.mean() > 0.5 and ink.sum() > 100 and coloured.sum() > 100
    assert np.median(dark[paper]) < 0.15
    assert np.median(dark[ink]) > 0.65
    same_hue = dark[coloured].argmax(axis=1) == light[coloured].argmax(axis=1)
    assert same_hue.mean() > 0.9


def test_an_explorer_moves_and_is_inverted_in_the_dark(chapter):
    explorer = find(chapter, ".pac-widget:has(svg.pac-figure)")
    picture, readout = find(explorer, "svg.pac-figure"), find(explorer, ".pac-readout")
    assert_inverted_in_the_dark(picture)
    before, words = pixels(picture, "dark"), readout.text
    find(explorer, "input[type=range]").send_keys(Keys.END)
    assert readout.text != words
    assert not np.array_equal(pixels(picture, "dark"), before)
    assert_inverted_in_the_dark(picture)


def test_a_still_figure_is_inverted_in_the_dark(chapter):
    figure = find(chapter, "img.pac-figure")
    # WebKit decodes a large image only once it is in view, and paints nothing until then.
    WebDriverWait(chapter, PATIENCE).until(lambda _: pixels(figure, "light").min() < 0.3)
    assert_inverted_in_the_dark(figure)


def test_a_quick_check_marks_a_wrong_answer_and_a_right_one(chapter):
    question = find(chapter, ".pac-question")
    field, feedback = find(question, "input"), find(question, ".pac-feedback")
    centred(field).send_keys("1000", Keys.ENTER)
    assert feedback.text.startswith("Not quite.")
    press(question, "Another one")
    # The version space lies between the highest safe floor and the lowest fatal one.
    _, safe, fatal, _ = map(int, re.findall(r"\d+", question.text)[:4])
    find(question, "input").send_keys(str(fatal - safe))
    press(question, "Check")
    assert feedback.text.startswith("Correct.")
    chapter.refresh()
    assert find(chapter, ".pac-question .pac-title").text != "Quick check"


def test_the_lab_runs_as_it_is_and_after_an_edit(chapter):
    lab = find(chapter, "[data-lab]")

    def verdict():
        press(lab, "Run")
        wait_for(chapter, "document.querySelector('[data-lab]').dataset.state != 'busy'")
        status = find(lab, ".pac-status").text
        assert lab.get_attribute("data-state") == "done", status
        return status

    assert "Not refuted" in verdict()
    editor = centred(find(lab, "textarea"))
    script = """const [editor] = arguments, start = editor.value.lastIndexOf("m=77") + 2;
        editor.focus();
        editor.setSelectionRange(start, start + 2);"""
    chapter.execute_script(script, editor)
    ActionChains(chapter).send_keys("5").perform()
    assert "Refuted: " in verdict()
    assert find(lab, "[role=img]").size["height"] > 50


def test_keys_turn_a_deck_and_a_vote_is_marked(driver, port):
    def turn(key):
        ActionChains(driver).send_keys(key).perform()
        return driver.execute_script("return Reveal.getIndices()")

    driver.get(f"http://127.0.0.1:{port}/slides/{MODEL}.html")
    wait_for(driver, "Reveal.isReady()")
    assert driver.find_elements(By.CSS_SELECTOR, "mjx-math")
    for forward, back in [(Keys.RIGHT, Keys.LEFT), (Keys.PAGE_DOWN, Keys.PAGE_UP)]:
        assert (turn(forward)["h"], turn(back)["h"]) == (1, 0)

    vote = find(driver, ".pac-question:has([type=radio])")
    script = """const { h, v } = Reveal.getIndices(arguments[0].closest("section"));
        Reveal.slide(h, v, 99);
        return h;"""
    slide = driver.execute_script(script, vote)
    marks = []
    for option in vote.find_elements(By.CSS_SELECTOR, "[type=radio]"):
        option.click()
        press(vote, "Check")
        marks.append(find(vote, ".pac-feedback strong").text)
    assert marks.count("Correct.") == 1 and set(marks) == {"Correct.", "Not quite."}
    assert turn(Keys.RIGHT)["h"] == slide + 1  # the button that was clicked keeps no key

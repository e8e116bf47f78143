"""A short test of each kind of page in Firefox and WebKit, by real clicks and keys, read off the screen."""

import base64
import io

import naive
import numpy as np
import pytest
import webdriver
from helpers import needs, rectangle, write
from PIL import Image
from webdriver import eventually

from liferender import Scene

KEYS = {"pattern": "glider", "view": rectangle(0, 0, 6, 6), "style": {"cell_size": 20, "shape": "circle"}}
HISTORY = naive.history(naive.library("glider"), 4)
HOME, RIGHT = "\ue011", "\ue014"
WATCH = "<script>errors = []; onerror = onunhandledrejection = (error) => errors.push(String(error))</script>"


class Tab:
    def __init__(self, send):
        self._send = send

    def open(self, html):
        self._send("Navigate", url=write("page.html", f"<!doctype html>{WATCH}{html}").absolute().as_uri())

    def run(self, expression):
        find = "(selector) => (document.querySelector('div')?.shadowRoot ?? document).querySelector(selector)"
        return self._send("ExecuteScript", script=f"const find = {find}; return {expression}", args=[])

    def _middle(self, selector):
        box = self.run(f"find('{selector}').getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector, dx=0, dy=0):
        x, y = self._middle(selector)
        steps = [{"type": "pointerMove", "x": int(x + dx), "y": int(y + dy)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def type(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def cells(self, selector, size=20):
        """The dark ones among the six by six in its middle."""
        picture = np.asarray(
            Image.open(io.BytesIO(base64.b64decode(self._send("TakeScreenshot")))).convert("L")
        )
        left, top = (int(middle - 2.5 * size) for middle in self._middle(selector))
        return {(x, y) for x, y in np.ndindex(6, 6) if picture[top + y * size, left + x * size] < 128}


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(webdriver.firefox, marks=needs("firefox-esr")),
        pytest.param(webdriver.webkit, marks=needs("WebKitWebDriver", "xvfb-run", "xauth")),
    ],
)
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as send:
        yield Tab(send)


@pytest.fixture
def tab(driver):
    yield driver
    assert driver.run("window.errors") == []


def test_the_player(tab):
    tab.open(Scene(**KEYS, generations=4, loop=False).player())
    eventually(lambda: tab.run("find('#readout').textContent") == "Generation 4")
    eventually(lambda: tab.cells("#stage") == HISTORY[4])
    tab.click("#back")
    eventually(lambda: tab.cells("#stage") == HISTORY[3])
    tab.type(HOME + RIGHT)
    eventually(lambda: tab.cells("#stage") == HISTORY[1])


def test_the_animated_svg(tab):
    Scene(**KEYS, generations=4, loop=False).save({"path": "a.svg", "animated": True})
    tab.open("<img src=a.svg>")
    eventually(lambda: tab.cells("img") == HISTORY[4])


def test_the_playground(tab):
    tab.open(Scene(**KEYS | {"pattern": "O"}).player(interactive=True))
    for x, y in [(0, 0), *HISTORY[0]]:
        tab.click("canvas", (x - 2.5) * 20, (y - 2.5) * 20)
    eventually(lambda: tab.cells("canvas") == HISTORY[0])
    tab.type("...")
    eventually(lambda: tab.run("find('#generation').value") == "3")
    eventually(lambda: tab.cells("canvas") == HISTORY[3])
    tab.run("location.hash = 'rle=2o$2o!&x=4&y=4&generation=7'")
    eventually(lambda: tab.run("find('#generation').value") == "7")
    eventually(lambda: tab.run("find('#population').textContent") == "4")


def test_the_exercise(tab):
    html = Scene(**KEYS, generations=1, layout="strip", reveal=1).player(interactive=True)
    tab.open(html)
    for x, y in HISTORY[1]:
        tab.click(".open", (x - 2.5) * 30, (y - 2.5) * 30)
    eventually(lambda: tab.cells(".open", 30) == HISTORY[1])
    tab.open(html)
    eventually(lambda: tab.cells(".open", 30) == HISTORY[1])
    tab.click(".check")
    eventually(lambda: tab.run("find('.verdict').textContent") == "Right")

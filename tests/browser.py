"""A real browser, for pages on the local disk."""

import io
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
SITE = "https://school.test/"
_QUIET = [
    "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update",
    "--disable-domain-reliability", "--disable-sync", "--no-pings",
]  # fmt: skip


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium")
    with chromium() as launched:
        yield launched


@contextmanager
def visiting(browser, path, requests=(), **settings):
    """Fails if the page logs anything, or asks for any file but those named. Its timers wait for the test."""
    with browser.new_context(offline=True, **settings) as context:
        page, said, asked = context.new_page(), [], []
        page.set_default_timeout(90_000)
        page.on("console", lambda message: said.append(message.text))
        page.on("pageerror", said.append)
        page.on("request", lambda request: asked.append(request.url))
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.goto(path.absolute().as_uri())
        yield page
    assert said == []
    assert {url.rpartition("/")[2] for url in asked if not url.startswith("data:")} == {path.name, *requests}


@contextmanager
def served(browser, folder=None, **settings):
    """A context in which SITE is that folder, with a web server's spellings. No socket is opened."""
    folder = folder or Path.cwd()

    def answer(route):
        address = urlsplit(route.request.url)
        path = folder / unquote(address.path).lstrip("/")
        found = [each for each in (path, path / "index.html", Path(f"{path}.html")) if each.is_file()]
        if found and route.request.url.startswith(SITE):
            route.fulfill(path=found[0])
        else:
            route.abort()

    with browser.new_context(**settings) as context:
        errors = []
        context.set_default_timeout(90_000)
        context.route("**/*", answer)
        context.on("weberror", lambda error: errors.append(error.error))
        yield context
    assert errors == []


def opened(context, address):
    page = context.new_page()
    page.goto(address if "://" in address else SITE + address)
    return page


def screenshot(locator):
    box = {
        side: int(value + 0.5) for side, value in locator.bounding_box().items()
    }  # as the browser snaps it
    return np.asarray(Image.open(io.BytesIO(locator.page.screenshot(clip=box))).convert("RGBA"))

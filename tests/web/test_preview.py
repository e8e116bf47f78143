"""`liferender preview`, in a real browser."""

import base64
import http.client
import io
import json
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import naive
import numpy as np
import pytest
from browser import browser  # noqa: F401
from helpers import PROGRAM, dark_cells, files_here, write
from PIL import Image
from playwright.sync_api import expect

from liferender import loads
from liferender.cli.console import explained

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
PLAIN = "pattern: glider\nview: 8x8\nstyle: {cell_size: 10}\n"
expect.set_options(timeout=30_000)


@contextmanager
def previewing(text, *flags):
    write("a.yaml", text)
    command = [*PROGRAM, "preview", "a.yaml", "--no-browser", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGINT)
            try:
                said = process.communicate(timeout=30)[1]
            finally:
                process.kill()
    assert process.returncode == 130 and said.splitlines()[1:] == ["liferender: interrupted"]


@pytest.fixture
def open_preview(browser):  # noqa: F811
    @contextmanager
    def opened(text, **settings):
        settings = {
            "permissions": ["clipboard-read", "clipboard-write"],
            "reduced_motion": "reduce",
        } | settings
        with previewing(text) as address, browser.new_context(**settings) as context:
            page, said = context.new_page(), []
            page.on("console", lambda message: said.append(message.text))
            page.on("pageerror", said.append)
            page.goto(address)
            page.locator("#size:not(:empty), #error:not([hidden])").wait_for()
            yield page
            assert said == []

    return opened


def surface(page):
    return page.locator("#stage > *")


def pixels(page):
    data = base64.b64decode(surface(page).get_attribute("src").partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))


def rendered(text):
    return np.asarray(Image.open(io.BytesIO(loads(text).to_bytes("png"))).convert("RGBA"))


@contextmanager
def new_picture(page):
    before = surface(page).get_attribute("src")
    yield
    expect(surface(page)).not_to_have_attribute("src", before)
    expect(page.locator("#busy")).to_be_hidden()


def go_to(page, generation):
    with new_picture(page):
        page.locator("#generation").fill(str(generation))
        page.keyboard.press("Enter")


def spot_of(page, color):
    """Where on the screen the pixels of that colour have their middle."""
    rows, columns = np.nonzero(((picture := pixels(page))[..., :3] == color).all(axis=2))
    box = surface(page).bounding_box()
    scale = box["width"] / picture.shape[1]
    return box["x"] + (columns.mean() + 0.5) * scale, box["y"] + (rows.mean() + 0.5) * scale


def assert_copied(page, text):
    expect(page.locator("#copy")).to_have_text(f"Copied {text}")
    assert page.evaluate("navigator.clipboard.readText()") == text


def test_a_save_shows_the_new_picture_and_a_bad_one_its_error_over_the_old(open_preview):
    with open_preview(PLAIN) as page:
        assert np.array_equal(pixels(page), rendered(PLAIN))
        write("ship.rle", "3o!")
        with new_picture(page):
            write("a.yaml", text := PLAIN.replace("glider", "ship.rle"))
        with new_picture(page):
            write("ship.rle", "2o$2o!")
        write("a.yaml", text + "caption: <b>\nlayout: stripe\n")
        expect(page.locator("#error")).to_contain_text("a.yaml:5:9")
        assert "    layout: stripe\n            ^\n" in page.locator("#error").text_content()
        assert surface(page).is_visible() and np.array_equal(pixels(page), rendered(text))
        with new_picture(page):
            write("a.yaml", PLAIN)
        expect(page.locator("#error")).to_be_hidden()
    assert files_here() == ["a.yaml", "ship.rle"]


def test_it_may_start_with_an_error_which_a_new_file_mends(open_preview):
    with open_preview("pattern: <i>.rle") as page:
        expect(page.locator("#error")).to_contain_text("there is no file '<i>.rle'")
        write("<i>.rle", "3o!")
        expect(surface(page)).to_be_visible()


RED, BLUE = (255, 0, 0), (0, 0, 255)
SPOTS = "[{cells: [[-2, 3]], fill: '#f00', color: '#f00'}, {cells: [[4, 5]], fill: '#00f', color: '#00f'}]"
VIEW = "{x: -6, y: -2, width: 14, height: 10}"
POINTED_AT = {
    "a strip": f"pattern: glider\nview: {VIEW}\nlayout: strip\ngenerations: [0, 1, 2]\n"
    f"marks: {SPOTS.replace('}', ', generations: [1, 1]}')}",
    "nested panels": "pattern: glider\npanels: [{caption: A}, {title: B, columns: 1, panels: "
    f"[{{pattern: block}}, {{view: {VIEW}, marks: {SPOTS}, style: [rulers, {{cell_size: 9}}]}}]}}]",
    "hexagons": f"pattern: glider\nrule: B2/S34H\nstyle: {{lattice: hexagonal}}\n"
    f"view: {VIEW}\nmarks: {SPOTS}",
    "a zoom": f"pattern: glider\nwidth: 500\nfps: 4\nmarks: {SPOTS}\nkeyframes:\n"
    f"- {{time: 0, view: {{x: -40, y: -30, width: 70, height: 60}}}}\n- {{time: 1, view: {VIEW}}}",
    "a camera that glides": f"pattern: glider\nview: follow\nmargin: 8\ngenerations: 3\ntween: 3\n"
    f"marks: {SPOTS}",
    "a diagram that has scrolled": "pattern: O\nrule: W0\nstart: 1\ngenerations: 6\noutput: a.gif\n"
    f"view: {{x: -6, y: 1, width: 14, height: 6}}\nmarks: {SPOTS}",
    "a film": f"pattern: glider\nwidth: 400\nfps: 2\n"
    f"shots: [{{title: A, duration: 1}}, {{view: {VIEW}, marks: {SPOTS}}}]",
    "a page": f"page: {{size: a6}}\n"
    f"panels: [{{text: A}}, {{page_break: true, view: {VIEW}, marks: {SPOTS}}}]\n"
    "output: '{page}.png'",
}


@pytest.mark.parametrize("text", POINTED_AT.values(), ids=POINTED_AT)
def test_a_click_a_drag_and_clicks_with_shift_copy_the_right_cells(text, open_preview):
    with open_preview(text) as page:
        expect(page.locator("#busy")).to_be_hidden()
        page.keyboard.press("End")
        if "keyframes" in text or "tween" in text:
            page.evaluate(
                "(({player}) => player.show(player.current - 1))(document.querySelector('main > div'))"
            )
        red, blue = spot_of(page, RED), spot_of(page, BLUE)
        page.mouse.click(*red)
        assert_copied(page, "[-2, 3]")
        page.keyboard.down("Shift")
        page.mouse.click(*blue)
        assert_copied(page, "[[-2, 3], [4, 5]]")
        page.mouse.click(*red)
        assert_copied(page, "[[4, 5]]")
        page.keyboard.up("Shift")
        page.mouse.move(*blue)
        page.mouse.down()
        page.mouse.move(*red, steps=3)
        page.mouse.up()
        assert_copied(page, "{x: -2, y: 3, width: 7, height: 3}")
        expect(page.locator("#asView")).to_be_visible(visible="start: 1" in text)


def test_a_drag_in_a_diagram_can_be_copied_as_a_view(open_preview):
    marks = "[{cells: [[-2, 3]], fill: red, color: red}, {cells: [[4, 5]], fill: blue, color: blue}]"
    with open_preview(f"pattern: O\nrule: W30\nstart: 30\ngenerations: 20\nmarks: {marks}") as page:
        page.mouse.move(*spot_of(page, RED))
        page.mouse.down()
        page.mouse.move(*spot_of(page, BLUE), steps=3)
        page.mouse.up()
        assert_copied(page, "{x: -2, y: 3, width: 7, height: 3}")
        page.click("#asView")
        assert_copied(page, "{x: -2, y: 33, width: 7, height: 3}")


def point_at(page, x, y, cell=10):
    box = surface(page).bounding_box()
    scale = box["width"] / pixels(page).shape[1] * cell
    page.mouse.move(box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale)


def test_pointing_tells_a_cells_state_and_its_object(open_preview):
    with open_preview(PLAIN + "start: 4") as page:
        point_at(page, 2, 1)
        expect(page.locator("#under")).to_have_text(
            "[2, 1] alive in generation 4 · glider, a spaceship heading south-east"
        )
        point_at(page, 7, 0)
        expect(page.locator("#under")).to_have_text("[7, 0] dead in generation 4")
        with new_picture(page):
            write("a.yaml", "{pattern: O, rule: W90, generations: 4, view: 8x1, style: {cell_size: 10}}")
        point_at(page, 3, 3)
        expect(page.locator("#under")).to_have_text("[3, 3] alive in generation 3")


def test_a_magnified_picture_scrolls_and_is_pointed_at_alike(open_preview):
    with open_preview(
        f"pattern: glider\nview: {{x: -49, y: -49, width: 99, height: 99}}\nmarks: {SPOTS}"
    ) as page:
        page.locator("#zoom").select_option("400%")
        assert surface(page).bounding_box()["width"] == 4 * pixels(page).shape[1]
        page.mouse.click(*spot_of(page, RED))
        assert_copied(page, "[-2, 3]")


def test_the_sliders_boards_are_those_of_a_render(open_preview):
    text = PLAIN + "caption: 'Generation {generation}'\n"
    with open_preview(text + "generations: 2") as page:
        for generation in (13, 5):
            with new_picture(page):
                page.locator("#travel").fill(str(generation))
            assert np.array_equal(pixels(page), rendered(f"{text}start: {generation}"))
        with new_picture(page):
            write("a.yaml", PLAIN)
        assert dark_cells(pixels(page), 10) == set(naive.history(GLIDER, 5)[5])
        with new_picture(page):
            page.locator("#home").click()
        assert dark_cells(pixels(page), 10) == GLIDER
    assert Path("a.yaml").read_text() == PLAIN


@pytest.mark.parametrize(
    ("text", "generation", "same"),
    [
        (PLAIN + "layout: strip\ngenerations: [0, 3]", 5, PLAIN + "layout: strip\ngenerations: [5, 8]"),
        ("pattern: glider", 4 * 10**15 + 1, f"pattern: glider\nstart: {4 * 10**15 + 1}"),
        ("recording: [[[0, 1]], [[1, 0]]]", 9, "recording: [[[0, 1]], [[1, 0]]]\nstart: 1"),
    ],
)
def test_the_slider_moves_a_strip_follows_cells_far_and_ends_with_a_recording(
    text, generation, same, open_preview
):
    with open_preview(text) as page:
        go_to(page, generation)
        assert np.array_equal(pixels(page), rendered(same))


@pytest.mark.parametrize("length", ["", "generations: 150"])
def test_a_diagram_with_a_view_of_rows_starts_at_the_typed_generation(length, open_preview):
    rows = "pattern: O\nrule: W30\nview: {{x: -20, y: {}, width: 40, height: 20}}\n".format
    with open_preview(rows(100) + length) as page:
        expect(page.locator("#generation")).to_have_value("100")
        for generation in 105, 40:
            go_to(page, generation)
            assert np.array_equal(pixels(page), rendered(rows(generation)))
            expect(page.locator("#generation")).to_have_value(str(generation))


def test_a_diagram_of_open_length_keeps_all_its_rows(open_preview):
    with open_preview(text := "pattern: O\nrule: W30\nview: {x: -20, width: 40}\n") as page:
        go_to(page, 7)
        assert np.array_equal(pixels(page), rendered(text + "start: 7"))


def test_an_unexpected_error_that_the_page_shows_has_its_traceback_in_the_terminal(monkeypatch, capsys):
    monkeypatch.setenv("LIFERENDER_DEBUG", "1")
    with pytest.raises(ValueError) as raised:
        int("one")
    assert explained(raised.value).startswith("unexpected ValueError")
    assert 'int("one")' in capsys.readouterr().err


def test_events_are_ticks_on_the_slider(open_preview):
    text = "pattern: [{use: glider}, {use: eater, at: [7, 8]}]"
    with open_preview(text) as page:
        told = subprocess.check_output([*PROGRAM, "info", "a.yaml", "--objects", "--json"])
        touch, stable = (event["generation"] for event in json.loads(told)["events"])
        expect(page.locator("#ticks .input")).to_have_attribute(
            "title", f"Generation {touch}: a glider is first touched"
        )
        with new_picture(page):
            page.locator("#ticks .stable").click()
        expect(page.locator("#generation")).to_have_value(str(stable))


def test_a_slow_scene_shows_its_first_picture_and_progress_until_a_save_cancels_it(open_preview):
    soup = "pattern: {random: 0.4, size: 400x400}\nboard: {edges: wrap}\nstyle: {cell_size: 2}\n"
    with open_preview(soup + "generations: 20000") as page:
        expect(page.locator("#doing")).to_contain_text("of 20,001")
        assert np.array_equal(pixels(page), rendered(soup))
        point_at(page, 0, 0, cell=2)
        expect(page.locator("#about")).to_contain_text("in generation 0")
        with new_picture(page):
            write("a.yaml", PLAIN)
        assert np.array_equal(pixels(page), rendered(PLAIN))


def test_an_animation_plays_and_each_output_can_be_chosen(open_preview):
    text = PLAIN + "generations: 4\nvary: {rule: [B3/S23, B2/S]}\noutput: ['{rule}.svg', '{rule}.gif']"
    with open_preview(text, reduced_motion="no-preference") as page:
        expect(page.locator("#play")).to_have_attribute("aria-label", "Pause")
        expect(page.locator("#outputs option")).to_have_count(4)
        page.locator("#outputs").select_option("B2-S.svg")
        expect(page.locator("#stage > svg")).to_be_visible()
        expect(page.locator("#play")).to_be_hidden()


def test_it_answers_only_at_its_own_address_and_serves_no_file():
    with previewing(PLAIN) as address:
        _, host, path, *_ = urlsplit(address)

        def status(asked, named=host):
            connection = http.client.HTTPConnection(host)
            connection.request("GET", asked, headers={"Host": named})
            with connection.getresponse() as response:
                assert b"glider" not in response.read() or response.status == 200
                return response.status

        assert host.startswith("127.0.0.1:") and len(path) > 20
        assert status(path) == status(f"{path}status") == 200
        for named in ("example.test", host.replace("127.0.0.1", "localhost"), "127.0.0.1", ""):
            assert status(path, named) == status(f"{path}status", named) == 403
        for asked in ("/", "/status", "/a.yaml", f"{path[:-2]}/", "/%C3%A9/"):
            assert status(asked) == 403
        for name in ("a.yaml", "../a.yaml", "preview.js", "%2e%2e/a.yaml", str(Path("a.yaml").absolute())):
            assert status(path + name) == 404


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*PROGRAM, "preview", "glider", "--port", port], capture_output=True, text=True)
    assert done.returncode == 1 and f"port {port} is taken" in done.stderr and not done.stdout
    with previewing(PLAIN, "--port", port) as address:
        assert address.startswith(f"http://127.0.0.1:{port}/")

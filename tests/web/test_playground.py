"""The playground, in a real browser. Boards are read back through "Copy RLE" and from the screen."""

import re
from pathlib import Path
from urllib.parse import quote

import naive
import numpy as np
import pytest
from browser import ON_ITS_SIDE, PHONE, browser, screenshot, visiting  # noqa: F401 - a fixture
from helpers import error_of, film, rectangle, write
from reader import CELL, board, copied, go_to, message, paste, pixel, press, readout, tap

from liferender import Scene

# ruff: noqa: F811 - tests take the fixture by its name
VIEW = -6, -6, 12, 12
GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
KEYS = {"pattern": "block", "view": rectangle(*VIEW), "style": {"cell_size": CELL}}
SMALL = {"viewport": {"width": 640, "height": 480}}
ODD_TEXT = """</script></title><b id=odd>"a' & $title <!--"""


def playground(**keys):
    return Scene(**KEYS | keys).save({"path": "lab.html", "interactive": True})[0]


def colors(page):
    """Of the middle of each cell of the view."""
    picture = screenshot(page.locator("canvas"))
    top, left = (side // 2 - 6 * CELL + CELL // 2 for side in picture.shape[:2])
    return picture[top::CELL, left::CELL][:12, :12].astype(int)


def on_screen(page):
    return {(x - 6, y - 6) for y, x in np.argwhere(colors(page)[..., 1] < 128).tolist()}


def by_mouse(page):
    for cell in (1, 0), (2, 1), (4, 4), (4, 4):
        page.mouse.click(*pixel(page, *cell))
    page.mouse.move(*pixel(page, 0, 2))
    page.mouse.down()
    page.mouse.move(*pixel(page, 2, 2))  # One jump, which must leave no gap.
    page.mouse.up()
    for _ in range(4):
        press(page, "Step forward")


def by_touch(page):
    for cell in GLIDER:
        page.touchscreen.tap(*pixel(page, *cell))
    for _ in range(4):
        page.get_by_role("button", name="Step forward").tap()


def by_keys(page):
    page.get_by_role("application").focus()
    for key in "Right Enter Right Down Enter Down Enter Left Enter Left Enter".split():  # noqa: SIM905
        page.keyboard.press(key if key == "Enter" else f"Arrow{key}")
    assert page.locator("#spoken").text_content() == "alive, x 0, y 2"
    page.keyboard.type("....")
    page.get_by_role("application").blur()


@pytest.mark.parametrize(("draw", "device"), [(by_mouse, SMALL), (by_touch, PHONE), (by_keys, SMALL)])
def test_a_glider_is_drawn_stepped_and_read_back(browser, draw, device):
    with visiting(browser, playground(), **device) as page:
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        press(page, "Clear")
        draw(page)
        history = naive.history(GLIDER, 4)
        assert on_screen(page) == board(page) == history[4] and readout(page) == (4, 5)
        press(page, "Step back")
        assert board(page) == history[3]
        press(page, "Back to the start")
        assert board(page) == GLIDER
        press(page, "Reset")
        assert board(page) == naive.library("block")
        press(page, "Undo")
        assert board(page) == GLIDER


def test_it_plays_at_the_scenes_pace_and_draws_under_a_moved_view(browser):
    with visiting(browser, playground(pattern="glider", fps=5, step=2, start=3), **SMALL) as page:
        page.clock.run_for(500)
        assert readout(page) == (3, 5)
        page.keyboard.press("Space")
        page.clock.run_for(450)
        page.keyboard.press("+")
        page.clock.run_for(300)
        press(page, "Pause")
        assert readout(page) == (13, 5)
        press(page, "Clear", "Move the view")
        page.mouse.move(*pixel(page, 3, 2))
        page.mouse.down()
        page.mouse.move(*pixel(page, 0, 0))
        page.mouse.up()
        press(page, "Zoom in", "Zoom out", "Zoom out", "Draw")
        page.mouse.click(*pixel(page, 2.5, 0))  # 60 pixels from the middle, with cells of 13
        assert board(page) == {(3 + 4, 2)}
        press(page, "Erase")
        page.mouse.click(*pixel(page, 2.5, 0))
        page.mouse.click(*pixel(page, 0, 0))
        assert board(page) == set()


def test_two_fingers_zoom_and_draw_nothing(browser):
    with visiting(browser, playground(), **PHONE) as page:
        touch, (x, y) = page.context.new_cdp_session(page), pixel(page, -0.5, -0.5)
        for kind, offsets in ("Start", [-50]), ("Start", [-50, 50]), ("Move", [-100, 100]), ("End", []):
            points = [{"x": x + offset, "y": y, "id": n} for n, offset in enumerate(offsets)]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        block = naive.library("block")
        assert board(page) == block
        assert on_screen(page) == {(2 * x + dx, 2 * y + dy) for x, y in block for dx, dy in np.ndindex(2, 2)}


def soup(size, seed=1):
    return {"random": 0.4, "size": size, "seed": seed}


def states(count, width=45, height=40):
    random = np.random.default_rng(count)
    return random.integers(count, size=(height, width)) * (random.random((height, width)) < 0.7)


RUNS = {
    "Life": {"pattern": soup("70x70")},
    "isotropic": {"pattern": soup("50x50"), "rule": "B2-a3i/S12-k3"},
    "hexagonal": {"pattern": soup("30x30"), "rule": "B2/S34H"},
    "written": {"pattern": states(3), "rule": {"states": 3, "next": "(self + sum(n) // 4) % 3"}},
    "Generations": {"pattern": states(4), "rule": "345/2/4"},
    "Wireworld": {"pattern": states(4), "rule": "Wireworld"},
    "History": {"pattern": states(7), "rule": "LifeHistory"},
    "Super": {"pattern": states(26), "rule": "LifeSuper"},
    "Investigator": {"pattern": states(21), "rule": "LifeInvestigator"},
    "1-D of range 2": {"pattern": states(3, height=1), "rule": "W123456,K3,R2,T"},
    "many states": {"pattern": states(60), "rule": "2345/23/60"},
    "B0": {"pattern": soup("30x30"), "rule": "B017/S1", "start": 1},
    "1-D": {"pattern": states(2, height=1), "rule": "W30"},
    "1-D that flashes": {"pattern": states(2, height=1), "rule": "W57"},
    "1-D ring": {"pattern": states(2, height=1), "rule": "W110", "board": {"edges": "wrap"}},
    "torus": {"pattern": soup("70x45"), "board": {"edges": "wrap"}},
    "dead edges": {"pattern": soup("70x45"), "board": {"edges": "dead"}},
    "filled": {"pattern": states(3), "rule": "23/013/3", "board": {"edges": "wrap"}},
    "late": {"pattern": [{"use": "r-pentomino"}, {"use": "glider", "at": [-9, 9], "generation": 20}]},
} | {
    suffix: {"pattern": soup("30x30"), "rule": f"B3/S23:{suffix}"}
    for suffix in ("T70+3,40", "T40,0", "T0,33", "K40*+1,70", "C40,36", "S70")
}


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the rules, since opening one takes longer than a test."""
    with browser.new_context(offline=True, **SMALL) as context:
        context.set_default_timeout(90_000)
        context.add_init_script("localStorage.clear()")
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        yield page
    assert errors == []


@pytest.mark.parametrize("name", RUNS)
def test_the_stepper_equals_liferenders(tab, name):
    def cells(rle):
        rule_and_runs = rle.partition("!")[0].partition("rule = ")[2]
        return re.search("Pos=.*?(?= |\n)", rle)[0], "".join(rule_and_runs.split())

    keys = RUNS[name] | {"view": "8x8"} | ({"view": None} if "1-D" in name else {})
    tab.goto(playground(**keys).as_uri())
    for generation in 2, 300, 298:
        go_to(tab, generation)
        tab.get_by_role("button", name="Play").wait_for()
        expected = Scene(**keys | {"start": generation}).to_bytes("rle").decode().partition("!")[0] + "!"
        assert cells(copied(tab)) == cells(expected)


@pytest.mark.parametrize(
    "keys",
    [
        {"style": ["ember", {"cell_size": CELL}]},
        {"style": ["aurora", {"cell_size": CELL}]},
        {"style": {"cell_size": CELL, "fate": True, "trail": {"colors": "#abcdef"}}},
        {"marks": [{"cells": rectangle(0, 0, 3, 9), "fill": "#ffee00", "color": "#008000"}]},
        {
            "marks": [
                {"cells": "live", "color": "red", "generations": [9, 9]},
                {"halo": "live", "fill": "cyan"},
            ]
        },
        {"style": {"cell_size": CELL, "trail": "all"}},
        {"rule": "345/2/4"},
        {"rule": "345/2/4", "style": {"cell_size": CELL, "colormap": {"colors": "magma", "range": [0, 3]}}},
    ],
    ids=str,
)
def test_cells_have_the_colours_of_the_scenes_own_picture(tab, keys):
    keys = KEYS | {"pattern": "r-pentomino"} | keys
    tab.goto(playground(**keys).as_uri())
    go_to(tab, 9)
    tab.get_by_role("button", name="Play").wait_for()
    expected = film(**keys, generations=9)[-1][CELL // 2 :: CELL, CELL // 2 :: CELL]
    assert np.abs(colors(tab) - expected).max() <= 2


def test_a_link_restores_its_board_and_only_its_own(browser):
    path = write("page.html", "<!doctype html>" + Scene(**KEYS).player(interactive=True) * 2)
    with visiting(browser, path) as page:
        first, second = page.get_by_role("group").all()
        press(second, "Paste RLE")
        second.locator("textarea").fill("#CXRLE Pos=-5000000000,70\nx = 3, y = 3, rule = b3s23\nbo$2bo$3o!")
        press(second, "Load", "Step forward")
        expected, link = board(second), copied(second, "link")
        assert expected == {(x - 5 * 10**9, y + 70) for x, y in naive.life(GLIDER)} and link == page.url
        page.reload()
        assert (board(first), board(second), readout(second)) == (naive.library("block"), expected, (1, 5))


BAD_PATTERNS = {
    "": "no pattern",
    "!Name: nothing\n...\n": "no live cells",
    "!Name: odd\n.O\nO?": "unlike “O?”",
    "#Life 1.05\n#P 0 0\n.*\n#P 9 9\n*": "Life 1.05",
    "x = 1, y = 1, rule = Wireworld\nC!": "names the rule Wireworld",
    "hello, world": "not RLE",
    "<img src=x onerror=alert(1)>": "not RLE",
    "bo$2bo$3": "not RLE",
    "bo$2bo$3o": "cut short",
    "2.C!": "state 3",
    "99999999999o!": "too large",
    "9" * 400 + "o!": "not RLE",
    "o99999999999999$o!": "too large",
    "o40$" * 9000 + "!": "too large",
}


DAMAGE = (
    "x=1e9",
    "generation=-1",
    "background=1",
    "y=%",
    "from=1",
    "from=0&generation=99999",
    "strokes=1.2.3",
)


def test_a_bad_paste_or_link_gets_a_message_and_the_drawing_is_kept(browser):
    with visiting(browser, playground(), **SMALL) as page:
        page.mouse.click(*pixel(page, 4, 4))
        press(page, "Paste RLE")
        for text, said in (BAD_PATTERNS | {"o$" * 5_000_000: "too large"}).items():
            page.locator("textarea").evaluate(  # Laying out so much text would take the browser long.
                "(field, value) => void Object.defineProperty(field, 'value', {value, configurable: true})",
                text,
            )
            press(page, "Load")
            assert said in page.get_by_role("alert").text_content(), text[:30]
        press(page, "Close")
        links = {f"rle={quote(text)}": said for text, said in BAD_PATTERNS.items() if "\n" not in text}
        links |= {f"rle=o!&{each}": "damaged" for each in DAMAGE}
        for fragment, said in (links | {"rle=o!&x=999999999999999": "does not fit"}).items():
            page.evaluate("f => new Promise((done) => { onhashchange = done; location.hash = f })", fragment)
            assert message(page).startswith("The link cannot") and said in message(page), fragment[:30]
        assert board(page) == naive.library("block") | {(4, 4)} and page.locator("img").count() == 0
        paste_event = """text => { const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            document.dispatchEvent(new ClipboardEvent("paste", { clipboardData })) }"""
        page.evaluate(paste_event, "x = 3, y = 1, rule = B36/S23\r\n3o!")
        assert "B36/S23" in message(page) and board(page) == {(-1, 0), (0, 0), (1, 0)}


GLIDER_CELLS = "!Name: Glider\r\n!\r\n.O\r\n..O\r\nOOO\r\n"
CENTRED = {(x - 1, y - 1) for x, y in GLIDER}


@pytest.mark.parametrize(
    ("rule", "pastes"),
    [
        (
            "B3/S23",
            {
                GLIDER_CELLS: "",
                ".*.\n..*\n***": "",
                "x = 3, y = 3, rule = S23/B3\nbo$2bo$3o!": "",
                "x = 3, y = 3, rule = 32/3\nbo$2bo$3o!": "",
                "x = 3, y = 3, rule = Life:P0,0\nbo$2bo$3o!": "",
                "x = 3, y = 3, rule = B3/S23:T32,32\nbo$2bo$3o!": "board :T32,32, but this page has the inf",
                "x = 3, y = 3, rule = LifeHistory\nBAB$2BC$2AEB!": "rule LifeHistory, but this page runs B3/",
                "x = 3, y = 3, rule = B3/S23V\nbo$2bo$3o!": "rule B3/S23V",
            },
        ),
        (
            "B36/S23:T32,32",
            {
                "x = 3, y = 3, rule = HighLife\nbo$2bo$3o!": "",
                "x = 3, y = 3, rule = b63s23:t32\nbo$2bo$3o!": "",
                "x = 3, y = 3, rule = B36/S23:P32,32\nbo$2bo$3o!": "this page has the board :T32,32",
            },
        ),
        (
            "B2-a/S12",
            {
                "x = 3, y = 3, rule = B2nkiec/S12\nbo$2bo$3o!": "",
                "x = 3, y = 3, rule = B2a/S12\nbo$2bo$3o!": "rule B2a/S12",
            },
        ),
    ],
    ids=["Life", "torus", "isotropic"],
)
def test_a_paste_gives_its_cells_and_names_only_what_differs(tab, rule, pastes):
    tab.goto(playground(rule=rule).as_uri())
    for text, said in pastes.items():
        paste(tab, text)
        assert message(tab) == "Loaded 5 cells." if not said else said in message(tab), text
        assert board(tab) == CENTRED, text


def test_a_board_off_the_middle_is_copied_as_golly_places_it_and_pasted_back(tab):
    tab.goto(playground(pattern=states(2, 6, 4), board={"edges": "wrap"}, view=None).as_uri())
    text = copied(tab)
    assert "B3/S23:T6,4" in text and board(tab) <= {(x - 3, y - 2) for x, y in np.ndindex(6, 4)}
    paste(tab, "#CXRLE Pos=2,1\nx = 1, y = 1, rule = B3/S23:T6,4\no!")
    assert message(tab) == "Loaded 1 cell." and board(tab) == {(2, 1)}


def test_on_a_phone_on_its_side_most_of_the_screen_is_board_and_states_can_be_read(browser):
    path = playground(rule="Wireworld", pattern=states(4, 9, 9), title="Wires", caption="Draw one")
    for device, share in (ON_ITS_SIDE, 0.55), (PHONE, 0.45):
        with visiting(browser, path, **device) as page:
            box, screen = page.locator("#stage").bounding_box(), device["viewport"]
            assert box["width"] * box["height"] > share * screen["width"] * screen["height"]
            for each in page.locator("#layout button, #layout select, #layout input").all():
                box = each.bounding_box()
                assert box["x"] + box["width"] <= screen["width"] and box["width"] >= 36
                assert box["y"] + box["height"] <= screen["height"]
            menu = page.get_by_label("State to draw")
            assert menu.inner_text().split("\n")[:2] == ["electron head", "electron tail"]
            assert menu.bounding_box()["width"] > 150


FIRE = {
    "states": {"ash": "white", "tree": "green", "fire": "red"},
    "neighborhood": "von-neumann",
    "cases": {"I": "tree -> fire if count(fire) > 0", "W": "fire -> ash"},
}


def test_a_written_rule_runs_with_its_states_names_and_its_cases(tab):
    record = "const write = CanvasRenderingContext2D.prototype; write.fillText = (text) => said.push(text)"
    tab.goto(playground(rule=FIRE, pattern=[[1, 1, 1, 0, 1]], labels="cases").as_uri())
    tab.get_by_label("State to draw").select_option(label="fire")
    tab.evaluate(f"() => {{ window.said = []; {record} }}")
    tap(tab, (0, 0))
    assert tab.evaluate("said.slice(-2)") == ["W", "I"]
    press(tab, "Step forward", "Step forward")
    write("copied.rle", copied(tab))  # It carries its rule.
    assert Scene(pattern="copied.rle", margin=0).to_bytes("csv").split() == [b"2,0,1"]
    assert Scene(pattern="copied.rle", start=1, margin=0).to_bytes("csv").split() == [b"1"]
    paste(tab, copied(tab))
    assert message(tab) == "Loaded 2 cells."


def test_rulers_are_drawn(tab):
    def ink_at_the_top(has_rulers):
        tab.goto(playground(style={"rulers": has_rulers}).as_uri())
        return (screenshot(tab.locator("canvas"))[3:16, 10:-10, 1] < 100).sum()

    assert ink_at_the_top(False) == 0 < ink_at_the_top(True)


def test_an_explosion_stops_with_a_message_and_never_holds_the_page(tab):
    """Under this rule each cell becomes eight, so a sparse lattice soon reaches all the tiles."""
    tab.goto(playground(rule="B1357/S1357").as_uri())
    paste(tab, ("o63b" * 60 + "64$") * 60 + "!")
    go_to(tab, 1000)
    assert readout(tab)[0] < 10  # The page answers while it works.
    tab.get_by_role("status").filter(has_text="too large").wait_for()
    generation, population = readout(tab)
    assert generation < 40 and population >= 3600
    press(tab, "Back to the start")
    assert readout(tab) == (0, 3600)


def test_a_board_with_no_colours_of_its_own_follows_a_dark_page(browser):
    with visiting(browser, playground(), color_scheme="dark", **SMALL) as page:
        assert len(on_screen(page)) == 12 * 12 - 4
        page.emulate_media(color_scheme="light")
        page.locator("#frame:not(.dark)").wait_for()
        assert on_screen(page) == naive.library("block")


def test_text_stays_text_and_follows_the_run(browser):
    keys = {"title": ODD_TEXT, "alt": ODD_TEXT, "caption": "{name}: {population} at {generation}"}
    marks = [{"text": ODD_TEXT, "at": [0, 0]}]
    with visiting(browser, playground(pattern="r-pentomino", marks=marks, **keys)) as page:
        press(page, "Step forward")
        assert page.title() == page.get_by_role("heading").text_content() == ODD_TEXT
        assert page.locator("#odd").count() == 0 and page.get_by_text("R-pentomino: 6 at 1").is_visible()


def test_it_has_the_same_bytes_each_time_and_names_no_address():
    page = playground().read_bytes()
    assert page == playground().read_bytes() and Scene(**KEYS).player(interactive=True).encode() in page
    assert set(re.findall(rb"\w+://[\w.]+", page)) <= {b"http://www.w3.org"}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("pattern: glider\nrule: R2,C0,M0,S2..3,B3..3,NM", "has range 2"),
        ("pattern: glider\nrule: {states: 2, cases: [1 -> 0 with 50%]}", "at random"),
        ("pattern: glider\nrule: {next: self + 1}", "states"),
        ("recording: boards/*.txt", "gives only boards"),
        ("pattern: glider\nstyle: {lattice: hexagonal}", "square cells"),
        ("pattern: glider\nlayout: spacetime\ngenerations: 4", "flat, square cells"),
        ("pattern: glider\nmarks: [{cells: spaceships, color: red}]", "needs an analysis"),
        ("pattern: glider\nmarks: [{cells: live, over: 8, fill: red}]", "needs an analysis"),
        ("pattern: glider\ncaption: '{count[glider]}'", "needs an analysis"),
        ("pattern: glider\ngenerations: 40\nreverse: true", "no clock"),
        ("pattern: glider\ngenerations: 40\ncaption: {0: a, 1: b}", "no clock"),
        ("pattern: glider\ngenerations: 40\nmarks: [{ring: [0, 0], seconds: [1, 2]}]", "no clock"),
        ("panels: [{pattern: glider}, {pattern: block}]", "this scene has 2"),
        ("pattern: glider\ngenerations: 2\nlayout: strip", "this scene has 3"),
        ("pattern: {random: 0.9, size: 1100x1100}", "limit of 1,000,000"),
        ("pattern: {use: glider, at: [0, 2000000000000]}", "coordinates"),
    ],
)
def test_what_a_playground_cannot_run_is_an_error(keys, said):
    write("boards/0.txt", "O.\n.O")
    assert said in error_of(keys, {"path": "a.html", "interactive": True}) and not Path("a.html").exists()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"path": "a.gif"}, "cannot be interactive"),
        ({"path": "a{frame}.html"}, "is one file"),
        ({"path": "a.html", "animated": True}, "no animation"),
    ],
)
def test_mistakes_in_an_output(keys, said):
    assert said in error_of("pattern: glider", keys | {"interactive": True})


def test_a_long_1_d_run_leaves_cells_large_enough_to_draw_in():
    page = Scene(rule="traffic", board={"size": 30, "edges": "wrap"}).player(interactive=True)
    assert '"width":30,"height":30}' in page

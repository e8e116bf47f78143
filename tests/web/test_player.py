"""The player and the animated SVG, in a real browser."""

import json
import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import naive
import numpy as np
import pytest
from browser import PHONE, browser, screenshot, visiting  # noqa: F401 - a fixture
from helpers import dark_cells, error_of, needs, pictures, rectangle, scene, write

from liferender import Scene

# ruff: noqa: F811 - tests take the fixture by its name
VIEW = -8, -8, 20, 20
KEYS = {"pattern": "r-pentomino", "generations": 20, "view": rectangle(*VIEW), "style": {"cell_size": 10}}
HISTORY = [naive.within(cells, *VIEW) for cells in naive.history(naive.library("r-pentomino"), 20)]
ODD_TEXT = """</script></title><b id=odd>"a' & $title {{x}} <!--"""


def player(**keys):
    return Scene(**KEYS | keys).save("player.html")[0]


def generations(page):
    return [int(text.removeprefix("Generation ")) for text in page.locator("#readout").all_text_contents()]


def cells(locator, scale=1):
    return dark_cells(screenshot(locator), 10 * scale, *VIEW[:2])


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_it_plays_pauses_steps_and_slides(browser):
    with visiting(browser, player()) as page:
        stage = page.get_by_role("img")
        assert generations(page) == [0] and cells(stage) == HISTORY[0]
        page.clock.run_for(750)
        assert generations(page) == [7] and cells(stage) == HISTORY[7]
        button(page, "Pause").click()
        page.clock.run_for(1000)
        assert generations(page) == [7]
        button(page, "Step forward").click()
        assert generations(page) == [8] and cells(stage) == HISTORY[8]
        button(page, "Step back").click(click_count=2)
        assert generations(page) == [6]
        page.get_by_role("slider").fill("17")
        assert generations(page) == [17] and cells(stage) == HISTORY[17]
        assert page.get_by_role("slider").get_attribute("aria-valuetext") == "Generation 17"
        page.get_by_label("Speed").select_option("2")
        button(page, "Play").click()
        page.clock.run_for(330)
        assert generations(page) == [2]


def test_keys(browser):
    with visiting(browser, player(), reduced_motion="reduce") as page:
        for keys, wait, expected in (
            ("", 1000, 0),  # It starts paused for this reader.
            ("ArrowRight ArrowRight", 1000, 2),
            ("End ArrowLeft", 0, 19),
            ("Home ArrowLeft", 0, 20),
            ("Home Space", 350, 3),
            ("Space", 1000, 3),
            ("- Space", 450, 5),
            ("Space + + Space", 230, 9),
            ("Tab Tab Tab Space", 1000, 9),  # The button takes the key, once.
            ("Tab Tab ArrowRight", 0, 10),  # So does the slider.
        ):
            for key in keys.split():
                page.keyboard.press(key)
            page.clock.run_for(wait)
            assert generations(page) == [expected], keys


def test_holds_tweens_and_playing_once(browser):
    with visiting(browser, player(generations=3, start=5, loop=False, tween=2, hold={"first": 1})) as page:
        page.clock.run_for(1000)
        assert generations(page) == [5]
        page.clock.run_for(3000)
        assert generations(page) == [8]
        button(page, "Step back").click()
        assert generations(page) == [7] and cells(page.get_by_role("img")) == HISTORY[7]
        page.keyboard.press("End")
        button(page, "Play").click()
        assert generations(page) == [5]


def test_a_film_shows_the_generation_of_each_picture(browser):
    keyframes = [{"time": 0, "generation": 0}, {"time": 2, "generation": 4, "ease": "linear"}]
    path = Scene(pattern="glider", keyframes=keyframes, fps=4, width=160).save("film.html")[0]
    with visiting(browser, path, reduced_motion="reduce") as page:
        page.keyboard.press("ArrowRight")
        assert (generations(page), page.get_by_role("slider").input_value()) == ([1], "2")
        page.keyboard.press("End")
        assert generations(page) == [4]


def test_it_is_crisp_on_a_dense_screen_and_fits_a_phone(browser):
    with visiting(browser, player(), device_scale_factor=2) as page:
        picture = screenshot(page.get_by_role("img"))
        assert np.array_equal(picture, film_frame(0).repeat(2, 0).repeat(2, 1))
    phone = {"viewport": {"width": 320, "height": 560}, "is_mobile": True, "has_touch": True}
    with visiting(browser, player(style={"cell_size": 50}), **phone) as page:
        assert page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [320, 320]
        for box in (each.bounding_box() for each in page.locator("#stage, #controls > :visible").all()):
            assert box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 560


def film_frame(number, **keys):
    return np.asarray(list(Scene(**KEYS | keys).images())[number].convert("RGBA"))


def test_a_large_soup_is_played_as_pixels(browser):
    keys = {"pattern": {"random": 0.4, "size": "300x300"}, "view": "300x300", "style": {"cell_size": 1}}
    path = player(**keys)
    assert path.stat().st_size < 2 * len(Scene(**KEYS | keys).to_bytes("gif"))
    with visiting(browser, path, device_scale_factor=2) as page:
        page.keyboard.press("End")
        page.locator("img").evaluate("image => image.decode()")
        assert np.array_equal(
            screenshot(page.locator("img")), film_frame(20, **keys).repeat(2, 0).repeat(2, 1)
        )


def test_several_on_a_page_do_not_disturb_each_other(browser):
    made = Scene(**KEYS)
    parts = [made.player(), made.player(), made.replace(start=10, generations=10).player()]
    path = write("page.html", "<!doctype html><style>button, svg { display: none }</style>" + "".join(parts))
    with visiting(browser, path, viewport={"width": 700, "height": 1100}) as page:
        page.keyboard.press("End")
        page.get_by_role("img").nth(1).click()
        page.keyboard.press("ArrowRight")
        page.clock.run_for(450)
        assert generations(page) == [4, 1, 14]
        assert [cells(stage) for stage in page.get_by_role("img").all()] == [HISTORY[n] for n in (4, 1, 14)]


def test_without_script_it_shows_its_first_picture(browser):
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.goto(player(style={"cell_size": 10}).as_uri())
        assert cells(page.get_by_role("img")) == HISTORY[0]


def test_text_stays_text(browser):
    write("odd.rle", f"#N {ODD_TEXT}\n3o!")
    keys = {"pattern": "odd.rle", "caption": ODD_TEXT, "alt": ODD_TEXT}
    with visiting(browser, player(**keys)) as page:
        assert page.title() == ODD_TEXT and page.locator("#odd").count() == 0
        assert page.get_by_role("img").get_attribute("aria-label").startswith(ODD_TEXT[:30])
    svg = ElementTree.fromstring(Scene(**KEYS | keys).to_bytes("svg", animated=True))
    assert svg[0].text == ODD_TEXT and not svg.findall(".//{*}script")


def test_the_player_has_the_same_bytes_each_time_and_names_no_address():
    page = Scene(**KEYS).to_bytes("html")
    assert page == Scene(**KEYS).save("a.gif", "a.html")[1].read_bytes()
    assert set(re.findall(rb"\w+://[\w.]+", page)) <= {b"http://www.w3.org"}


def animated_svg(**keys):
    scene(json.dumps(KEYS | keys | {"output": {"path": "a.svg", "animated": True}})).save()
    return Path("a.svg")


def at_second(page, seconds):
    page.evaluate(
        "t => (document.rootElement.pauseAnimations(), document.rootElement.setCurrentTime(t))", seconds
    )
    return cells(page.locator("svg"))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, {0: 0, 0.099: 0, 0.101: 1, 1.35: 13, 2.099: 20, 2.101: 0, 210.75: 7}),
        ({"style": {"cell_size": 10, "shape": "circle"}}, {0: 0, 1.35: 13, 2.05: 20}),
        ({"loop": False, "hold": {"first": 1}}, {1.05: 0, 1.15: 1, 99: 20}),
    ],
)
def test_an_animated_svg_shows_each_generation_at_its_time(browser, keys, expected):
    with visiting(browser, animated_svg(**keys)) as page:
        for seconds, generation in expected.items():
            assert at_second(page, seconds) == HISTORY[generation], seconds


def test_an_animated_svg_plays_inside_an_img_and_never_blinks(browser):
    animated_svg(generations=2, fps=7)
    with visiting(browser, write("page.html", "<!doctype html><img src=a.svg>"), ["a.svg"]) as page:
        seen = []
        while len(set(seen)) < 3 and len(seen) < 200:
            seen.append(HISTORY.index(cells(page.locator("img"))))
        assert set(seen) == {0, 1, 2}


@needs("rsvg-convert")
@pytest.mark.parametrize(
    "style", ["default", "header", ["circles", {"shape": "cross"}], {"trail": True}], ids=str
)
def test_a_viewer_that_cannot_play_it_shows_the_first_picture(style):
    keys = {"style": style, "start": 9, "caption": "{generation}", "generations": [9, 10, 11]}
    first = pictures(animated_svg(**keys))[0].astype(int)
    still = pictures(Scene(**KEYS | keys | {"generations": [9]}).save("still.svg")[0])[0]
    assert first.shape == still.shape and np.abs(first - still).max() <= 16


@pytest.mark.parametrize("style", ["default", "header", "lifewiki"])
def test_the_gun_is_smaller_than_its_gif(style):
    gun = Scene(pattern="gosper-glider-gun", style=style)
    assert len(gun.to_bytes("svg", animated=True)) < len(gun.to_bytes("gif"))


@pytest.mark.parametrize(
    ("output", "said"),
    [
        ("{path: a.png, animated: true}", "cannot be animated"),
        ("{path: 'a{frame}.svg', animated: true}", "holds all the frames"),
        ("'a{frame}.html'", "holds all the frames"),
        ("{animated: true}", "'path' is missing"),
    ],
)
def test_mistakes_in_an_output(output, said):
    assert said in error_of(f"pattern: glider\noutput: {output}")


def setup_of(path):
    return json.loads(unescape(re.search("data-setup='([^']*)'", path.read_text())[1]))


@pytest.mark.parametrize(
    ("side", "style", "is_pixels"),
    [
        (200, {"shape": "circle", "cell_size": 4}, True),
        (200, {"shape": "rounded", "cell_size": 4}, True),
        (200, {"shape": "cross", "cell_size": 4}, True),
        (200, {"cell_size": 4}, False),
        (30, {"shape": "circle", "cell_size": 4}, False),
    ],
    ids=str,
)
def test_pictures_that_a_browser_would_draw_too_slowly_are_pixels(side, style, is_pixels):
    size = f"{side}x{side}"
    path = player(pattern={"random": 0.35, "size": size}, view=size, style=style, generations=2)
    assert ("images" in setup_of(path)) == is_pixels


def test_a_transparent_player_can_be_read_on_any_page(browser):
    parts = [
        Scene(**KEYS | {"style": {"cell_size": 10, "dead": "transparent", "alive": ink}}).player()
        for ink in ("black", "white")
    ]
    path = write("page.html", "<!doctype html><body>" + "".join(parts))
    with visiting(browser, path, reduced_motion="reduce") as page:
        for paper, ink, own in (("#101020", "#eee", 1), ("#fff8e0", "#222", 0)):
            page.evaluate(f"document.body.style = 'background: {paper}; color: {ink}'")
            page.locator("#frame.dark").nth(1).wait_for(state="attached" if own else "detached")
            black, white = (screenshot(stage) for stage in page.get_by_role("img").all())
            assert dark_cells(black, 10, *VIEW[:2]) == dark_cells(255 - white, 10, *VIEW[:2]) == HISTORY[0]
            assert bytes((black, white)[own][5, 5, :3]).hex() == paper[1:]  # There it stays transparent.


def test_keys_keep_their_meanings_after_a_click_on_any_control(browser):
    with visiting(browser, player(), reduced_motion="reduce") as page:
        for control in ("#speed", "#forward", "#back", "#slider"):
            page.locator(control).click()
            if control == "#speed":
                page.keyboard.press("Enter")  # The menu closes, and keeps the focus.
            for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft", "+", "+", "-", "Space"):
                page.keyboard.press(key)
            page.clock.run_for(230)
            page.keyboard.press("Space")
            page.keyboard.press("-")
            assert (generations(page), page.get_by_label("Speed").input_value()) == ([5], "1"), control


@pytest.mark.parametrize(
    ("second", "captions"),
    [
        ({"start": 50}, ["Step 0", "Step 1", "Step 2"]),
        ({"step": 4, "generations": 8}, ["Step 0", "Step 1", "Step 2"]),
        ({"generations": 1}, ["Step 0", "Step 1", "Step 2"]),
        ({"pattern": "glider"}, ["Generation 0", "Generation 1", "Generation 2"]),
    ],
    ids=str,
)
def test_panels_at_different_generations_count_steps(second, captions):
    setup = setup_of(player(generations=2, tween=2, panels=[{"pattern": "r-pentomino"}, second]))
    assert [setup["captions"][stop] for stop in setup["stops"]] == captions


def test_steps_go_on_while_only_the_camera_moves(browser):
    times = [(0, 0, 20), (1, 4, 20), (3, 4, 40), (4, 8, 40), (5, 8, 20)]
    keyframes = [
        {"time": time, "generation": generation, "view": f"{side}x{side}", "ease": "linear"}
        for time, generation, side in times
    ]
    path = Scene(pattern="glider", keyframes=keyframes, fps=4, width=160).save("film.html")[0]
    with visiting(browser, path, reduced_motion="reduce") as page:
        slider, seen = page.get_by_role("slider"), []
        count = int(slider.get_attribute("max")) + 1
        for _ in range(count):
            page.keyboard.press("ArrowRight")
            seen.append(int(slider.input_value()))
        assert count >= 20 and seen == [*range(1, count), 0]


def test_on_a_phone_a_wide_picture_can_fill_the_screen(browser):
    path = player(generations=2, columns=3, caption="A caption", panels=[{"start": n} for n in range(3)])
    with visiting(browser, path, **PHONE) as page:
        stage = page.get_by_role("img")
        before = stage.bounding_box()["width"]
        button(page, "Full screen").tap()
        assert stage.bounding_box()["height"] > 1.5 * before  # It is turned on its side.
        for box in (each.bounding_box() for each in page.locator("#stage, #controls > :visible").all()):
            assert 0 <= box["x"] <= 360 - box["width"] and 0 <= box["y"] <= 640 - box["height"]
        button(page, "Full screen").tap()
        assert stage.bounding_box()["width"] == before


def test_without_script_it_fits_a_phone(browser):
    soup = {"pattern": {"random": 0.4, "size": "200x200"}, "view": "200x200", "style": "circles"}
    with browser.new_context(java_script_enabled=False, offline=True, **PHONE) as context:
        page = context.new_page()
        for keys in ({"style": {"cell_size": 50}}, soup):
            page.goto(player(generations=1, **keys).as_uri())
            box = page.get_by_role("img").bounding_box()
            assert box["x"] + box["width"] <= 360 and abs(box["width"] - box["height"]) < 1


def test_on_an_upright_phone_all_controls_show_in_the_full_screen(browser):
    path = player(generations=2, view="30x20")
    for device in PHONE, PHONE | {"viewport": {"width": 320, "height": 480}}:
        with visiting(browser, path, **device) as page:
            button(page, "Full screen").tap()
            width, height = device["viewport"].values()
            for box in (each.bounding_box() for each in page.locator("#stage, #controls > :visible").all()):
                assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]


@pytest.mark.parametrize("is_pixels", [False, True])
def test_a_paused_film_shows_no_fades_and_has_buttons_for_its_shots(browser, is_pixels, monkeypatch):
    if is_pixels:
        monkeypatch.setattr("liferender.output.web.player._DRAWING_TIME", (0, 0))
    ring = {"ring": [-5, -5], "seconds": [1, 2]}
    shots = [
        {"generations": 0, "start": 20, "duration": 1},
        {"generations": 3, "duration": 0.8, "transition": "fade"},
        {"generations": 0, "start": 9, "duration": 3, "transition": "fade", "marks": [ring]},
    ]
    keys = {"pattern": "r-pentomino", "view": KEYS["view"], "style": {"cell_size": 10}}
    path = Scene(**keys, shots=shots, width=200, height=200, fps=30).save("film.html")[0]
    assert ("images" in setup_of(path)) == is_pixels
    with visiting(browser, path, reduced_motion="reduce", **PHONE) as page:
        for name, generation in (
            ("Next shot", 0),
            *(("Step forward", each) for each in (1, 2, 3, 9, 9, 9, 20)),  # The ring comes, and goes.
            ("Next shot", 0),
            ("Next shot", 9),
            ("Previous shot", 0),
        ):
            button(page, name).tap()
            page.locator("#stage > *").evaluate("picture => picture.decode?.()")
            shown = {(x, y) for x, y in cells(page.locator("#stage")) if max(x, y) > -3}
            assert (generations(page), shown) == ([generation], HISTORY[generation]), name


def test_page_up_and_page_down_go_by_shots(browser):
    shots = [
        {"title": "Life", "duration": 1},
        {"pattern": "glider", "generations": 4, "duration": 2},
        {"pattern": "blinker", "start": 7, "duration": 1, "transition": "fade"},
    ]
    path = Scene(shots=shots, width=160, height=90, fps=10).save("film.html")[0]
    with visiting(browser, path, reduced_motion="reduce") as page:
        for keys, wait, picture, caption in (
            ("PageDown", 0, 1, "Generation 0"),
            ("PageDown", 0, 6, "Generation 7"),
            ("PageDown", 0, 11, "Generation 7"),
            ("PageUp", 0, 6, "Generation 7"),
            ("PageUp PageUp PageUp", 0, 0, ""),
            ("Space PageDown", 500, 2, "Generation 1"),  # It goes on playing,
            ("PageUp", 150, 0, ""),  # and passes over a shot that has only just begun.
        ):
            for key in keys.split():
                page.keyboard.press(key)
            page.clock.run_for(wait)
            shown = int(page.get_by_role("slider").input_value()), page.locator("#readout").text_content()
            assert shown == (picture, caption), keys

"""The exercise, in a real browser. Answers come from the naive stepper."""

import json
import re
from html import unescape

import naive
import numpy as np
import pytest
from browser import PHONE, browser, screenshot, visiting  # noqa: F401 - a fixture
from helpers import error_of, rectangle, write
from reader import cell, press, spoken, verdicts

import liferender
from liferender import Scene

# ruff: noqa: F811 - tests take the fixture by its name
KEYS = {"pattern": "glider", "generations": 2, "layout": "strip", "reveal": 1, "view": rectangle(0, 0, 5, 5)}
HISTORY = naive.history(naive.library("glider"), 2)
ODD_TEXT = """</script></title><b id=odd>"a' & $title <!--"""


def exercise(**keys):
    return Scene(**KEYS | keys).save({"path": "quiz.html", "interactive": True})[0]


def boards_of(path):
    return json.loads(unescape(re.search("data-setup='([^']*)'", path.read_text())[1]))["boards"]


def seen(page, number):
    picture = screenshot(page.locator(".board").nth(number))
    middles = [np.linspace(0, side, 11).astype(int)[1::2] for side in picture.shape[:2]]
    return {(x, y) for y, x in np.argwhere(picture[np.ix_(*middles)][..., 1] < 128).tolist()}


def test_right_and_wrong_answers_are_judged_and_work_survives_a_reload(browser):
    with visiting(browser, exercise()) as page:
        first, second = page.get_by_role("grid").all()
        assert spoken(page.get_by_role("table")) == seen(page, 0) == HISTORY[0]
        assert len(spoken(first, "dead")) == 25 and verdicts(page) == ["", ""]
        slip = {min(HISTORY[2]), (4, 4)}
        for grid, cells in (first, HISTORY[1]), (second, HISTORY[2] ^ slip):
            for x, y in cells:
                cell(grid, x, y).click()
        page.reload()
        assert seen(page, 1) == spoken(first) == HISTORY[1]
        press(page, "Check")
        assert verdicts(page) == ["Right", "2 cells are wrong"] and spoken(second, "wrong") == set()
        assert "Generation 2: 2 cells are wrong" in page.get_by_role("status").text_content()
        press(page, "Show the mistakes")
        assert spoken(second, "wrong") == slip
        cell(second, 4, 4).click()
        assert verdicts(page) == ["Right", "1 cell is wrong"]
        press(page, "Show the answer")
        cell(second, 4, 4).click()
        assert seen(page, 2) == HISTORY[2]
        press(page, "Show the answer")
        assert spoken(second) == HISTORY[2] - slip
        press(page, "Start again", "Bring my work back")
        assert spoken(first) == HISTORY[1]
        press(page, "Start again")
        page.reload()
        assert spoken(first) == spoken(second) == set()


def test_cells_are_filled_by_keys_and_by_dragging(browser):
    with visiting(browser, exercise()) as page:
        first, second = page.get_by_role("grid").all()
        keys = (
            "Tab ArrowDown Space ArrowRight ArrowRight Enter ArrowDown 1 ArrowLeft 1 ArrowDown 1 End 1 Delete"
        )
        for key in [*keys.split(), "Tab", "Tab", "Enter"]:
            page.keyboard.press(key)
        assert spoken(first) == HISTORY[1] and verdicts(page) == ["Right", "5 cells are wrong"]
        cell(second, 0, 4).hover()
        page.mouse.down()
        for x in 1, 2:
            cell(second, x, 4).hover()
        page.mouse.up()
        cell(second, 3, 4).hover()
        assert spoken(second) == {(0, 4), (1, 4), (2, 4)}


def test_the_whole_worksheet_can_be_done_on_a_phone(browser):
    handout = liferender.load(naive.ROOT / "gallery/worksheet/handout.yaml")
    with visiting(browser, handout.save({"path": "a.html", "interactive": True})[0], **PHONE) as page:
        assert page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [360, 360]
        widths = page.locator(".open [role=row] > :first-child").evaluate_all(
            "cells => cells.map((cell) => cell.getBoundingClientRect().width)"
        )
        assert min(widths) > 19.9 and page.locator(".check").count() == 15
        blinker = page.locator(".question").nth(8)
        for number, points in enumerate([(7, 12, 17), (11, 12, 13), (7, 12)]):
            for point in points:
                blinker.locator("[role=grid]").nth(number).locator("[role=gridcell]").nth(point).tap()
        blinker.locator(".check").tap()
        assert [each for each in verdicts(page) if each] == ["Right", "Right", "1 cell is wrong"]


def test_several_on_a_page_keep_their_own_work(browser):
    part = Scene(**KEYS | {"generations": 1}).player(interactive=True)
    path = write(
        "page.html", "<!doctype html><style>button, p, div > div { display: none }</style>" + part * 2
    )
    with visiting(browser, path) as page:
        first, second = page.get_by_role("grid").all()
        cell(first, 0, 0).click()
        cell(second, 1, 1).click()
        page.reload()
        assert (spoken(first), spoken(second)) == ({(0, 0)}, {(1, 1)})
        cells = {"0,0": 1, "1,0": 9, "2,0": -1, "3,0": 0.5, "4,0": "<b>", "0,1": 1, "x": 1}
        damaged = json.dumps({"work": {"cells": cells, "aside": 3}})
        page.evaluate("text => Object.keys(localStorage).forEach((key) => localStorage[key] = text)", damaged)
        page.reload()
        assert spoken(first) == {(0, 0), (0, 1)}


def test_a_space_time_diagram_has_given_rows_and_rows_to_fill_in(browser):
    keys = {"pattern": "O", "rule": "W90", "layout": "spacetime", "view": {"x": -2, "width": 5}}
    with visiting(browser, exercise(**keys, title=ODD_TEXT, caption=ODD_TEXT)) as page:
        assert page.title() == page.get_by_role("heading").text_content() == ODD_TEXT
        for generation, column in (0, 1), (0, 3), (1, 2), (1, 4), (2, 1), (2, 5):
            page.get_by_role("gridcell", name=f"Generation {generation}, column {column}:").click()
        press(page, "Check")
        assert verdicts(page) == ["Right"] and page.locator("#odd").count() == 0


def test_the_answer_tells_dying_cells_and_births_if_the_style_does():
    board = boards_of(exercise(style={"fate": True}))[1]
    names = [choice["name"] for choice in board["choices"]]
    found = {(x, y): names[n] for y, row in enumerate(board["cells"]) for x, n in enumerate(row) if n}
    assert found == (
        dict.fromkeys(HISTORY[1], "about to die")
        | dict.fromkeys(HISTORY[2], "about to be born")
        | dict.fromkeys(HISTORY[1] & HISTORY[2], "alive")
    )


@pytest.mark.parametrize(
    "keys",
    [
        {"style": ["rulers", "circles"]},
        {"style": {"lattice": "hexagonal"}, "rule": "B2/S34H", "view": None},
        {"style": {"cell_size": "fit"}, "width": 500},
    ],
    ids=str,
)
def test_cells_lie_exactly_over_those_of_the_picture(browser, keys):
    with visiting(browser, exercise(**keys)) as page:
        picture = screenshot(page.locator("html"))
        cells = (
            page.get_by_role("table")
            .get_by_role("cell")
            .evaluate_all(
                "all => all.map((c) => [c.ariaLabel.endsWith('alive'), c.getBoundingClientRect().toJSON()])"
            )
        )
        assert sum(is_alive for is_alive, _ in cells) == 5
        for is_alive, box in cells:
            x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
            assert ((picture[y - 7 : y + 7, x - 7 : x + 7, 1] < 128) == is_alive).all()


def test_plots_formulas_and_recordings_are_at_home_in_an_exercise():
    write("boards/0.txt", "O.\n.O")
    write("boards/1.txt", ".O\nO.")
    panels = [
        {"text": "Is $x^2$ **even**?"},
        {"recording": "boards/*.txt", "layout": "strip", "reveal": 1},
        {"pattern": "glider", "generations": 9, "plot": "population"},
    ]
    path = Scene(panels=panels, layout="rows", style={"markup": True}).save(
        {"path": "a.html", "interactive": True}
    )[0]
    assert [np.sum(board["cells"]) for board in boards_of(path)] == [2, 2]
    assert all(
        part in path.read_text() for part in ('aria-label="x^2"', "<strong>even</strong>", "population")
    )


def test_each_sheet_of_a_class_set_has_its_own_buttons(browser):
    path = liferender.load(naive.ROOT / "gallery/series/class-set.yaml").replace(vary={"variant": "1..3"})
    with visiting(browser, path.save({"path": "a.html", "interactive": True})[0]) as page:
        sheets = page.locator(".question").all()
        assert [each.get_by_role("grid").count() for each in sheets] == [8, 8, 8]
        for sheet in sheets:
            cell(sheet.get_by_role("grid").first, 0, 0).click()
        press(sheets[0], "Start again")
        press(sheets[1], "Check")
        assert [spoken(each.get_by_role("grid").first) for each in sheets] == [set(), {(0, 0)}, {(0, 0)}]
        assert [any(verdicts(each)) for each in sheets] == [False, True, False]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_key_has_the_colours_of_the_board(browser, scheme):
    def colour(locator):
        picture = screenshot(locator)
        return picture[len(picture) // 2, picture.shape[1] // 2].tolist()

    with visiting(browser, exercise(style={"fate": True}), color_scheme=scheme) as page:
        first = page.get_by_role("grid").first
        for taps in 1, 2, 3:
            cell(first, taps, 0).click(click_count=taps)
        page.mouse.move(0, 0)
        colours = [colour(cell(first, taps, 0)) for taps in (1, 2, 3)]
        assert colours == [colour(each) for each in page.locator(".key").first.locator("i").all()]


def test_on_a_phone_it_goes_to_the_mistakes_and_a_caption_gives_its_answer(browser):
    with visiting(browser, exercise(generations=6, caption="{population} cells"), **PHONE) as page:
        press(page, "Check", "Show the mistakes")
        first = cell(page.get_by_role("grid").first, *min(HISTORY[1], key=lambda each: each[::-1]))
        assert first.evaluate("cell => cell.matches(':focus')") and 0 < first.bounding_box()["y"] < 600
        assert page.locator("figcaption").all_inner_texts() == ["5 cells", *["? cells"] * 6]
        press(page, "Show the answer")
        assert page.locator("figcaption").all_inner_texts() == ["5 cells"] * 7


def test_a_written_rule_needs_states_and_then_gives_their_names():
    rule = {"states": ["ash", "tree", "fire"], "cases": ["tree -> fire if count(fire) > 0", "fire -> ash"]}
    board = boards_of(exercise(rule=rule, pattern=[[2, 1, 1]]))[1]
    assert [board["choices"][n]["name"] for n in board["cells"][0][:3]] == ["ash", "fire", "tree"]
    scene = json.dumps(KEYS | {"rule": {"next": "self * 2"}})
    assert "only if its rule has `states`" in error_of(scene, {"path": "a.html", "interactive": True})


@pytest.mark.parametrize(("turns", "count"), [("RL", 10), ("RLRRLLRL", 10)])
def test_every_board_offers_an_ant_in_each_heading(turns, count):
    boards = boards_of(exercise(rule={"ant": turns}, pattern=None, view=None))
    assert len(boards[0]["choices"]) == count and all(
        each["choices"] == boards[0]["choices"] for each in boards
    )


def test_boards_under_a_rule_of_many_states_offer_the_same_ones():
    boards = boards_of(exercise(rule="/2/20", pattern="OO"))
    assert [[choice["id"] for choice in each["choices"]] for each in boards] == [[0, 1, 2, 3]] * 3


def test_an_ant_that_is_filled_in_or_answered_shows_its_heading(browser):
    def heading(locator):
        """A dart is heavier at its tail."""
        picture = screenshot(locator).astype(int)
        is_red = picture[..., 0] - picture[..., 1] > 100
        spots = np.argwhere(is_red)
        dy, dx = (spots.min(axis=0) + spots.max(axis=0)) / 2 - spots.mean(axis=0)
        assert is_red.mean() < 0.5
        return ("west", "east")[int(dx > 0)] if abs(dx) > abs(dy) else ("north", "south")[int(dy > 0)]

    with visiting(browser, exercise(rule={"ant": "RL"}, pattern=None, view=None)) as page:
        first = page.get_by_role("grid").first
        for taps, way in enumerate(["north", "east", "south", "west"], 2):
            cell(first, 0, 0).press(str(taps))
            cell(first, 0, 0).blur()
            assert heading(cell(first, 0, 0)) == way
        press(page, "Show the answer")
        assert heading(first.get_by_role("gridcell", name="facing east")) == "east"


def test_the_mark_of_a_mistake_on_hexagons_is_a_hexagon(browser):
    with visiting(browser, exercise(rule="B2/S34H", pattern="OO", view=None)) as page:
        press(page, "Check", "Show the mistakes")
        box = page.locator(".wrong").last.bounding_box()
        picture = screenshot(page.locator("html")).astype(int)

        def is_red(across, down):
            red, green, *_ = picture[
                int(box["y"] + down * box["height"]), int(box["x"] + across * box["width"])
            ]
            return red - green > 15

        assert is_red(0.5, 0.5) and not is_red(0.05, 0.97) and not is_red(0.95, 0.97)
        assert is_red(0.5, 1.02) or is_red(0.5, 1.1)


def test_a_rule_with_chance_gets_a_note(caplog):
    caplog.set_level("INFO", "liferender")
    exercise(rule="epidemic", pattern=[[0, 1, 0]], board="5x5")
    assert "draws at random, so Check" in caplog.text


def test_a_sheets_legend_stands_above_its_buttons():
    keys = {"pattern": {"random": 0.5, "size": "4x4"}, "legend": True, "title": "{variant}"}
    text = exercise(vary={"variant": ["Ada", "Bob"]}, **keys).read_text()
    assert text.count("</svg></section>") == 2


def test_too_many_blank_cells_are_an_error():
    scene = "pattern: glider\ngenerations: 1\nlayout: strip\nreveal: 1\nview: 500x500"
    assert "limit of 200,000 cells" in error_of(scene, {"path": "a.html", "interactive": True})

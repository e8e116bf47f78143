"""A reader's work is never lost: not to a reload, a step back, another tab, an edit or an upgrade."""

import lzma
import random
import shutil
from pathlib import Path

import naive
import numpy as np
import pytest
from browser import SITE, browser, opened, screenshot, served  # noqa: F401 - a fixture
from helpers import needs, rectangle, write
from hosts import build
from playwright.sync_api import expect
from reader import CELL, board, cell, copied, go_to, message, paste, press, readout, settled, spoken, tap

import liferender
from liferender import Scene

# ruff: noqa: F811 - tests take the fixture by its name
BLOCK = naive.library("block")
LAB = {"pattern": "block", "view": rectangle(-6, -6, 12, 12), "style": {"cell_size": CELL}}
FROM_1_2 = Path(__file__).with_name("from-1.2")
expect.set_options(timeout=90_000)


@pytest.fixture
def site(browser):
    with served(browser, viewport={"width": 640, "height": 520}) as context:
        yield context


def save(path="lab.html", **keys):
    Path(path).parent.mkdir(exist_ok=True)
    Scene(**keys).save({"path": path, "interactive": True})
    return path


def quiz(path="quiz.html", patterns=("glider", "blinker", "toad"), words="Question"):
    strip = {"generations": 1, "layout": "strip", "reveal": 1, "view": "6x6"}
    panels = [each for name in patterns for each in ({"text": f"{words} {name}"}, {"pattern": name} | strip)]
    return save(path, panels=panels, layout="rows")


def answers(page):
    return [spoken(grid) for grid in page.get_by_role("grid").all()]


class Model:
    """Each drawing is a first generation, its cells and the taps since. Undo goes back through `order`."""

    def __init__(self):
        self.drawings, self.order, self.at, self.generation = [(0, BLOCK, ())], [0], 0, 0
        self.left_at = {}

    @property
    def cells(self):
        first, cells, taps = self.drawings[self.order[self.at]]
        for generation in range(first, self.generation + 1):
            cells = naive.life(cells) if generation > first else cells
            for when, tapped in taps:
                cells = cells ^ {tapped} if when == generation else cells
        return cells

    def add(self, drawing, generation):
        current = self.order[self.at]
        self.left_at[current] = self.generation
        self.order += [current] * (self.at < len(self.order) - 1) + [len(self.drawings)]
        self.drawings.append(drawing)
        self.at, self.generation = len(self.order) - 1, generation

    def tap(self, tapped):
        first, cells, taps = self.drawings[self.order[self.at]]
        earlier = [each for each in taps if each[0] <= self.generation]
        self.add((first, cells, (*earlier, (self.generation, tapped))), self.generation)

    def revisit(self, way):
        if 0 <= self.at + way < len(self.order):
            self.left_at[self.order[self.at]] = self.generation
            self.at += way
            self.generation = self.left_at[self.order[self.at]]


@pytest.mark.parametrize("seed", [1, 2])
def test_random_actions_give_the_board_of_a_naive_model(site, seed):
    chance, model, page = random.Random(seed), Model(), opened(site, save(**LAB))
    actions = ["tap", "tap", "forward", "back", "undo"] * 3
    actions += ["go", "redo", "paste", "clear", "reload", "link"]
    drawn, history = [], ["tap", *chance.choices(actions, k=60), "undo", "undo", "tap"]

    def click(name):  # even if it is dimmed
        page.get_by_role("button", name=name, exact=True).dispatch_event("click")

    for number, action in enumerate(history):
        count = len(model.drawings)
        if action == "tap":
            tap(page, tapped := (chance.randrange(-2, 3), chance.randrange(-2, 3)))
            model.tap(tapped)
        elif action in ("forward", "back"):
            click(f"Step {action}")
            model.generation = max(0, model.generation + (1 if action == "forward" else -1))
        elif action in ("undo", "redo"):
            click(action.title())
            model.revisit(1 if action == "redo" else -1)
        elif action == "go":
            go_to(page, generation := chance.randrange(9))
            model.generation = generation
        elif action == "paste":  # It lies round (0, 0), so the view stays there.
            paste(page, "#CXRLE Pos=-2,-2\nb3o$o2bo$o$2o!")
            model.add((0, naive.parse_rle("#CXRLE Pos=-2,-2\nb3o$o2bo$o$2o!"), ()), 0)
        elif action == "clear":
            click("Clear")
            model.add((0, set(), ()), 0)
        elif action == "reload":
            page.reload()
        else:
            with served(site.browser) as teachers:
                theirs = settled(opened(teachers, copied(page, "link")))
                assert (readout(theirs)[0], board(theirs)) == (model.generation, model.cells)
        shown = readout(settled(page))[0], board(page)
        assert shown == (model.generation, model.cells), history[: number + 1]
        drawn += [(model.generation, model.cells)] * (len(model.drawings) > count)

    page.reload()
    reached = []
    for first, _, taps in (model.drawings[number] for number in reversed(model.order)):
        go_to(page, taps[-1][0] if taps else first)
        reached.append((readout(settled(page))[0], board(page)))
        click("Undo")
    assert [each for each in drawn if each not in reached] == []


def test_undo_alone_reaches_a_drawing_that_was_undone_and_drawn_past(site):
    page = opened(site, save(**LAB | {"board": {"size": "8x8"}, "view": rectangle(-6, -6, 12, 12)}))
    tap(page, (3, 3))
    press(page, "Undo")
    tap(page, (-6, -6))  # It is off the board, and so leaves Redo as it was.
    press(page, "Redo")
    lost = board(page)
    press(page, "Undo")
    tap(page, (2, 3))
    page.reload()
    seen = []
    for _ in range(3):
        press(page, "Undo")
        seen.append(board(page))
    assert len(lost) == 5 and seen == [seen[0], lost, seen[0]] and len(seen[0]) == 4


def test_a_drawing_outlives_a_reload_a_copied_link_and_a_step_back(site):
    page = opened(site, save(**LAB))
    tap(page, (3, 3))
    link = copied(page, "link")
    assert page.url == link
    page.reload()
    tap(page, (4, 3), (5, 3))
    page.reload()
    drawn = BLOCK | {(3, 3), (4, 3), (5, 3)}
    assert board(page) == drawn
    press(page, "Step forward")
    tap(page, (-5, -5))
    press(page, "Step back", "Step forward")
    assert board(settled(page)) == naive.life(drawn) | {(-5, -5)}
    page.goto(link)
    expect(page.locator("#population")).to_have_text("5")
    page.reload()
    press(page, "Undo")
    assert board(settled(page)) == naive.life(drawn) | {(-5, -5)}


def test_after_a_link_an_earlier_generation_is_shown_or_the_earliest_is_named(site):
    page = opened(site, save(**LAB | {"pattern": "r-pentomino"}))
    go_to(page, 1103)
    link, earliest = copied(settled(page), "link"), "The earliest generation that this board has is 1,103."
    for address, generation, said in (link, 0, ""), ("lab.html#rle=3o!&generation=1103", 1103, earliest):
        page = settled(opened(site, address))
        assert readout(page)[0] == 1103
        page.get_by_label("Generation").click()
        page.keyboard.type("0\n")
        assert (readout(settled(page))[0], message(page)) == (generation, said)


def test_a_diagram_keeps_its_rows_through_undo_and_a_link(site):
    def dark_rows(page):
        picture = screenshot(page.locator("canvas"))[8:-8, 8:-8, 1] < 60
        return picture.any(axis=1).sum() / picture.any(axis=0).sum()

    page = opened(site, save(pattern="O", rule="W90", generations=30, style={"grid": False}))
    go_to(page, 30)
    before = screenshot(settled(page).locator("canvas"))[8:-8]
    page.get_by_role("application").focus()
    for key in ["ArrowRight", "Enter"] * 4:
        page.keyboard.press(key)
    press(page, *["Undo"] * 4)
    assert np.array_equal(screenshot(settled(page).locator("canvas"))[8:-8], before)
    link = copied(page, "link")
    with served(site.browser) as teachers:
        assert 0.45 < dark_rows(settled(opened(teachers, link))) < 0.55  # 31 rows, 61 cells wide


def test_answers_outlive_the_authors_edits_and_a_move(site):
    page = opened(site, quiz())
    for number, grid in enumerate(page.get_by_role("grid").all()):
        cell(grid, number, 0).click()
    quiz(patterns=("boat", "glider", "beacon", "toad"), words="Now the")
    page.reload()
    assert answers(page) == [set(), {(0, 0)}, set(), {(2, 0)}]
    assert answers(opened(site, quiz("quiz (1).html"))) == [{(0, 0)}, {(1, 0)}, {(2, 0)}]


def test_answers_outlive_any_style_view_and_margin(site):
    def ask(**keys):
        keys = {"pattern": "glider", "generations": 1, "layout": "strip", "reveal": 1} | keys
        return opened(site, save("quiz.html", **keys))

    def said(page):
        return [
            each.get_attribute("aria-label").split(": ")[1] for each in page.locator(".open .filled").all()
        ]

    whole = rectangle(0, 0, 6, 6)
    page = ask(view=whole, style={"fate": True})
    for x, y, taps in (0, 1, 1), (2, 1, 2), (5, 5, 3):
        cell(page.get_by_role("grid"), x, y).press(str(taps))
    for keys in {"style": "colorblind"}, {"style": {"trail": True}}, {"margin": 4}:
        assert said(ask(**keys)) == ["alive", "alive"]
    page = ask(view=rectangle(1, -1, 3, 4))
    assert answers(page) == [{(1, 2)}]
    cell(page.get_by_role("grid"), 0, 1).click()
    press(page, "Start again", "Bring my work back")
    assert said(ask(view=whole, style={"fate": True})) == [
        "alive",
        "alive",
        "about to die",
        "about to be born",
    ]
    assert said(ask(view=whole, rule="B2/S")) == said(ask(view=whole, pattern="toad")) == []


def test_answers_in_a_diagram_keep_their_generation_and_place(site):
    def ask(x, rows, rule="W90"):
        keys = {"pattern": "O", "rule": rule, "layout": "spacetime", "reveal": 1, "generations": rows}
        return opened(site, save("quiz.html", **keys, view={"x": x, "width": 9}))

    ask(-2, 3).get_by_role("gridcell", name="Generation 2, column 1:").click()
    assert ask(-4, 5).locator(".filled").get_attribute("aria-label") == "Generation 2, column 3: alive"
    assert ask(-2, 3, "W30").locator(".filled").count() == 0


def test_a_drawing_goes_with_what_a_rule_does_and_not_with_its_words(site):
    def lab(state, least, **name):
        rule = {"states": ["dead", state], "cases": [f"dead -> {state} if count({state}) > {least}"]}
        return save(**LAB, rule=rule | name)

    page = opened(site, lab("fire", 2))
    assert "to draw on, under your rule." in Path("lab.html").read_text()
    tap(page, (3, 3))
    assert readout(opened(site, lab("flame", 2, name="Fire")))[1] == 5
    assert "to draw on, under the rule Fire." in Path("lab.html").read_text()
    assert readout(opened(site, lab("fire", 3)))[1] == 4


def test_empty_playgrounds_keep_their_own_drawings(site):
    def week(path, *captions):
        parts = (Scene(**LAB | {"pattern": "."}, caption=each).player(interactive=True) for each in captions)
        write(path, f"<!doctype html><title>{path}</title>" + "".join(parts))
        return opened(site, path).get_by_role("group").all()

    first, second = week("1.html", "A still life", "A ship")
    tap(first, (1, 1))
    tap(second, (2, 2))
    link = copied(second, "link")
    assert [board(each) for each in week("1.html", "A still one", "A ship")] == [{(1, 1)}, {(2, 2)}]
    longer = week("1.html", "New", "A still life", "A ship")
    assert [board(each) for each in longer] == [set(), {(1, 1)}, {(2, 2)}]
    assert [board(each) for each in week("2.html", "A gun", None)] == [set(), set()]
    write("1.html", Scene(**LAB).player(interactive=True) + Path("2.html").read_text())
    with served(site.browser) as teachers:
        assert [board(each) for each in opened(teachers, link).get_by_role("group").all()][2] == {(2, 2)}


def test_two_tabs_and_all_spellings_of_an_address_share_one_work(site):
    quiz("week 1/index.html")
    one, other = (opened(site, address) for address in ("week 1/", "week%201/index.html?from=mail"))
    for page, x in (one, 0), (other, 1), (one, 2):
        cell(page.get_by_role("grid").first, x, 0).click()
        for each in one, other:
            expect(each.locator(".open .filled")).to_have_count(x + 1)
    assert answers(opened(site, "week 1"))[0] == {(0, 0), (1, 0), (2, 0)}

    one, other = (opened(site, address) for address in (save(**LAB), "lab"))
    for page, x in (one, 3), (other, 4), (one, 5):
        tap(page, (x, 4))
        for each in one, other:
            expect(each.locator("#population")).to_have_text(str(x + 2))


def test_starting_again_can_be_undone_after_new_work_and_a_reload(site):
    page = opened(site, quiz(patterns=["glider"]))
    for x in 0, 1:
        cell(page.get_by_role("grid"), x, 0).click()
        press(page, "Start again", "Start again")
    cell(page.get_by_role("grid"), 2, 0).click()
    page.reload()
    for x in 1, 0, 2:
        press(page, "Bring my work back")
        assert answers(page) == [{(x, 0)}]


def test_a_browser_that_stores_nothing_is_told_of_before_any_work(site):
    frames = (f"<iframe sandbox=allow-scripts src={each}></iframe>" for each in (quiz(), save(**LAB)))
    write("both.html", "".join(frames))
    for frame in opened(site, "both.html").frames[1:]:
        expect(frame.get_by_text("does not let the page keep your work")).to_be_visible()
    page = opened(site, "lab.html")
    page.evaluate("for (let n = 2 ** 22; n >= 1; n /= 2) try { localStorage[n] = 'x'.repeat(n) } catch {}")
    tap(page, (3, 3))
    expect(page.get_by_text("no room left")).to_be_visible()


@pytest.fixture
def old_pages():
    shutil.copytree(FROM_1_2, ".", dirs_exist_ok=True)
    for packed in Path().glob("*.xz"):
        write(packed.stem, lzma.decompress(packed.read_bytes()))


def test_work_and_links_from_1_2_open(site, old_pages):
    page = opened(site, "quiz.html")
    first, second, _ = page.get_by_role("grid").all()
    cell(first, 1, 2).click()
    cell(second, 2, 1).click()
    page.get_by_role("gridcell", name="Generation 2, column 3:").click()
    before = [grid.aria_snapshot() for grid in page.get_by_role("grid").all()]
    lab = opened(site, "lab.html")
    tap(lab, (3, 3), (4, 3), (5, 3))
    press(lab, "Step forward")
    link, drawn = copied(lab, "link"), board(lab)
    for name in "quiz", "lab":
        liferender.load(f"{name}.yaml").save()
    assert [grid.aria_snapshot() for grid in opened(site, "quiz").get_by_role("grid").all()] == before
    lab = opened(site, link)
    assert (board(lab), readout(lab)[0]) == (drawn, 1) and lab.get_by_role("button", name="Redo").count()


@needs("pandoc")
def test_work_and_links_from_either_copy_in_a_site_of_1_2_open(site, old_pages):
    page, links = opened(site, "site.html"), []
    for number, scheme in enumerate(["light", "dark"]):
        page.emulate_media(color_scheme=scheme)
        cell(page.get_by_role("grid").nth(number), 1, 1).click()
        lab = page.locator(".liferender-playground:visible").nth(1 - number)
        tap(lab, (3, 3))
        links.append((1 - number, copied(lab, "link"), board(lab)))
    assert build("pandoc -s --filter pandoc-liferender site.md -o site.html") == (0, "")
    for number, link, drawn in links:
        page = opened(site, link)
        assert board(page.locator(".liferender-playground").nth(number)) == drawn
    assert answers(page)[:2] == [{(1, 1)}, {(1, 1)}]

"""`layout: spacetime` in two dimensions, read back against the naive stepper and a naive painter."""

import naive
import numpy as np
import pytest
from helpers import error_of, film, needs, pictures, rectangle, still
from PIL import Image, ImageDraw, ImageFilter

from liferender import Scene

UNIT = 5  # a quarter of a cube's height
FACES = [
    [(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1)],
    [(0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1)],
    [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)],
]
KEYS = {"layout": "spacetime", "style": {"cell_size": 4 * UNIT, "colormap": ["red", "green", "blue"]}}


def painted_naively(boards):
    """Each pixel has a number for the layer and the face that it shows, or 0; and is it well inside that?"""
    numbers, inner = Image.new("L", (1200, 1200)), Image.new("L", (1200, 1200))
    cubes = [(x, y, t) for t, cells in enumerate(boards) for x, y in cells]
    for x, y, t in sorted(cubes, key=lambda cube: (-cube[2], cube[1], -cube[0])):
        for number, face in enumerate(FACES):
            corners = [(x + dx, y + dy, t + dt) for dx, dy, dt in face]
            points = [(600 + UNIT * (4 * a + 2 * b), 300 + UNIT * (2 * b - a + 4 * c)) for a, b, c in corners]
            ImageDraw.Draw(numbers).polygon(points, 1 + 3 * t + number)
            ImageDraw.Draw(inner).polygon(points, 255, outline=0)
    box = numbers.getbbox()
    return np.asarray(numbers.crop(box)), np.asarray(inner.crop(box).filter(ImageFilter.MinFilter(5))) > 0


def assert_shows(picture, boards):
    numbers, is_inner = painted_naively(boards)
    is_inked = picture[..., :3].min(axis=2) < 200
    top, left = (np.flatnonzero(is_inked.any(axis=axis))[0] for axis in (1, 0))
    assert is_inked.sum() == pytest.approx((numbers > 0).sum(), rel=0.05)
    shown = picture[top:, left:][: len(numbers), : numbers.shape[1], :3][is_inner].astype(int)
    colors = set()
    for number in np.unique(numbers[is_inner]):
        own = shown[numbers[is_inner] == number]
        assert np.ptp(own, axis=0).max() <= 6
        colors.add(tuple(np.median(own, axis=0)))
    assert len(colors) == len(np.unique(numbers[is_inner])) > 2 * len(boards)


@pytest.mark.parametrize("name", ["glider", "r-pentomino"])
@pytest.mark.parametrize(
    "suffix",
    ["png", pytest.param("svg", marks=needs("rsvg-convert")), pytest.param("pdf", marks=needs("pdftoppm"))],
)
def test_the_cubes_are_those_of_the_naive_run(name, suffix):
    (path,) = Scene(pattern=name, generations=12, **KEYS).save(f"a.{suffix}")
    assert_shows(pictures(path)[0], naive.history(naive.library(name), 12))


def test_it_grows_layer_by_layer_into_its_still():
    keys = KEYS | {"pattern": "r-pentomino", "start": 3, "generations": 8, "step": 2}
    frames, boards = film(**keys), naive.history(naive.library("r-pentomino"), 11)[3::2]
    assert len(frames) == len(boards) and np.array_equal(frames[-1], still(**keys))
    for count, frame in enumerate(frames, 1):
        assert_shows(frame, boards[:count])
    assert np.array_equal(film(**keys, reverse=True), frames[::-1])
    assert np.abs(np.array(pictures(Scene(**keys).save("a.gif")[0]), int) - frames).max() < 16


def test_cubes_take_the_colours_of_their_states_and_marks():
    pattern = [{"use": [[1, 0, 2, 0, 3]]}, {"use": [[3]], "at": [7, 0], "color": "teal"}]
    states = {0: "white", 1: "red", 2: "lime", 3: "navy"}
    picture = still(
        pattern=pattern, rule="WireWorld", generations=0, layout="spacetime", style={"states": states}
    )
    shown = set(map(tuple, picture[..., :3].reshape(-1, 3).tolist()))
    assert shown >= {(255, 0, 0), (0, 255, 0), (0, 0, 128), (0, 128, 128)}


def test_a_view_cuts_the_stack():
    picture = still(pattern="glider", generations=12, view=rectangle(0, 0, 4, 5), **KEYS)
    boards = naive.history(naive.library("glider"), 12)
    assert_shows(picture, [naive.within(cells, 0, 0, 4, 5) for cells in boards])


@pytest.mark.parametrize("keys", [{}, {"pattern": "O", "generations": 3}, {"pattern": "gosper-glider-gun"}])
def test_it_fills_a_canvas_exactly(keys):
    picture = still(
        **{"pattern": "glider", "generations": 30} | keys, layout="spacetime", width=211, height=307
    )
    assert picture.shape[:2] == (307, 211) and (picture[[0, -1]] == 255).all() and picture.min() < 100


def test_without_generations_it_has_forty_layers_and_does_not_follow_a_ship():
    keys = {"pattern": "glider", "layout": "spacetime"}
    assert np.array_equal(still(**keys), still(**keys, generations=39, view="all"))
    assert len(pictures(Scene(**keys).save("a.gif")[0])) == 40


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("labels: neighbors", "`color`"),
        ("marks: [{box: 3x3}]", "`color`"),
        ("reveal: 2", "no blank boards"),
        ("style: rulers", "no rulers"),
        ("start: 300\nrule: B1/S012345678", "limit"),
    ],
)
def test_what_a_stack_cannot_show_is_an_error(keys, said):
    assert said in error_of(f"pattern: glider\nlayout: spacetime\ngenerations: 40\n{keys}", "a.png")


def test_a_stack_has_no_details():
    panels = "[{layout: spacetime, generations: 3}, {detail_of: 0, view: 3x3}]"
    assert "cannot be framed" in error_of(f"pattern: glider\npanels: {panels}", "a.png")


def test_a_stack_of_any_numbers_has_the_legend_that_its_board_would():
    keys = {"rule": "sandpile", "pattern": [[200]], "generations": 20, "layout": "spacetime", "legend": True}
    assert "state" not in Scene(**keys).save("stack.svg")[0].read_text(encoding="utf-8")

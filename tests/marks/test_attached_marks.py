"""Text, rings and arrows that go with cells."""

from itertools import pairwise

import naive
import numpy as np
import pytest
from boards.test_library import islands, moved
from helpers import film, rectangle, still, write

CELL = 8
STYLE = {"cell_size": CELL, "grid": False}
VIEW = rectangle(-20, -12, 50, 40)


def red(picture):
    """Where the red ink is, in cells from the view's corner."""
    return np.argwhere(picture[..., 0].astype(int) - picture[..., 1] > 60)[:, ::-1] / CELL


def black(picture):
    return np.argwhere((picture[..., :3] == 0).all(axis=2))[:, ::-1] / CELL


def middle(points):
    return (points.min(axis=0) + points.max(axis=0)) / 2


def marked(pattern, *marks, **keys):
    marks = [{"color": "red", **mark} for mark in marks]
    return film(**{"pattern": pattern, "marks": marks, "style": STYLE, "view": VIEW, **keys})


@pytest.mark.parametrize("view", [VIEW, "all", "follow"])
@pytest.mark.parametrize("follow", [False, True])
@pytest.mark.parametrize("ship", ["glider", "lwss"])
def test_a_label_keeps_its_distance_from_its_ship_and_covers_none_of_it(ship, follow, view):
    frames = marked(ship, {"text": "ship", "at": "spaceships", "follow": follow}, generations=24, view=view)
    offsets = np.array([middle(red(each)) - middle(black(each)) for each in frames])
    assert np.abs(offsets - offsets.mean(axis=0)).max() <= 1
    for frame, cells in zip(frames, naive.history(naive.library(ship), 24), strict=True):
        assert len(black(frame)) == len(cells) * CELL**2


@pytest.mark.parametrize("mark", [{"text": "ship", "at": "live"}, {"ring": "live"}])
@pytest.mark.parametrize(("step", "tween"), [(1, 1), (1, 4), (4, 8)])
def test_it_glides_at_the_speed_of_the_ship(mark, step, tween):
    frames = marked("glider", mark, generations=8, step=step, tween=tween)
    moves = np.diff([middle(red(each)) for each in frames], axis=0)
    assert len(frames) == 8 // step * tween + 1
    assert np.abs(moves - step / tween / 4).max() <= 1.01 / CELL


def test_a_ring_holds_each_copy_and_touches_none():
    pattern = [{"use": "glider"}, {"use": "glider", "at": [15, 0]}, {"use": "block", "at": [-15, 0]}]
    for frame in marked(pattern, {"ring": {"find": "glider"}}, generations=3):
        ink, cells = red(frame), black(frame)
        assert len(cells) == 14 * CELL**2 and ink[:, 0].min() > 15
        for left in (15, 30):
            ring, ship = (points[np.abs(points[:, 0] - left - 7) < 7] for points in (ink, cells))
            inner, outer = (np.linalg.norm(points - middle(ring), axis=1) for points in (ship, ring))
            assert inner.max() < outer.min() < inner.max() + 1.5


def test_an_arrow_runs_between_objects_and_stops_short_of_both():
    pattern = [{"use": "lwss", "at": [20, 0]}, {"use": "pond", "at": [-15, 0]}]
    for frame in marked(pattern, {"arrow": ["spaceships", "still-lifes"]}, generations=20, step=5):
        ink, cells = red(frame)[:, 0], black(frame)[:, 0]
        assert 0 < ink.min() - cells[cells < 15].max() < 2 and 0 < cells[cells > 15].min() - ink.max() < 3


def test_a_label_follows_descendants_smoothly_and_takes_no_colour_from_them():
    pattern = {"use": "pi-heptomino", "color": "black"}
    mark = {"text": "pi", "at": "3x3", "follow": True}
    frames = marked(
        pattern, mark, generations=30, view=rectangle(-20, -22, 44, 44), style=STYLE | {"alive": "blue"}
    )
    for frame, cells in zip(frames, naive.history(naive.library("pi-heptomino"), 30), strict=True):
        assert len(black(frame)) == len(cells) * CELL**2
    assert max(np.abs(middle(red(a)) - middle(red(b))).max() for a, b in pairwise(frames)) <= 1


def test_within_chooses_among_the_copies():
    pattern = [{"use": "block"}, {"use": "block", "at": [20, 0]}]
    [frame] = marked(pattern, {"ring": {"find": "block"}, "within": "5x5"}, generations=0)
    assert np.abs(middle(red(frame)) - (21, 13)).max() < 0.2


def test_it_works_on_a_torus_on_a_recording_and_in_one_dimension():
    ring, board = [{"ring": "live", "color": "red"}], {"size": "12x12", "edges": "wrap"}
    frames = film(pattern="glider", board=board, generations=48, marks=ring, style=STYLE)
    assert all(len(red(each)) for each in frames)
    for number, cells in enumerate(naive.history(moved(naive.library("glider"), 3, 3), 3)):
        assert len(list(islands(cells))) == 1
        write(
            f"b{number}.txt", "\n".join("".join(".O"[(x, y) in cells] for x in range(10)) for y in range(10))
        )
    assert all(len(red(each)) for each in film(recording="b*.txt", marks=ring, style=STYLE))
    rows = still(pattern="o!", rule="W2", generations=12, marks=ring, style=STYLE)
    assert red(rows)[:, 1].min() > 9


@pytest.mark.parametrize("follow", [False, True])
@pytest.mark.parametrize("rule", ["B3/S23:T14,14", "B3/S23:K14*,14"])
def test_marks_stay_with_the_visible_cells_of_a_ship_that_crosses_a_seam(rule, follow):
    def gaps(mark):
        """In each frame, how far each bit of a live cell is from the mark."""
        for frame in marked("glider", mark | {"follow": follow}, rule=rule, view=None, generations=60):
            yield np.linalg.norm(black(frame)[::9, None] - red(frame), axis=2).min(axis=1)

    assert all(each.max() < 3.5 for each in gaps({"ring": "spaceships"}))
    assert all(each.min() < 4.5 for each in gaps({"text": "g", "at": "spaceships"}))

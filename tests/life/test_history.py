"""The one record of visited ground, as trails and `over` read it, against the naive stepper."""

import naive
import numpy as np
import pytest
from helpers import film, rectangle
from life.test_search import points, recording
from marks.test_circuits import picked, red_cells

from liferender.geometry import Rect
from liferender.record import NEVER, Lookback, Window
from liferender.record.history import History
from liferender.record.lead_in import earlier_cells, lead_in_of

VIEW = Rect(-12, -12, 40, 30)


def by_cell(values):
    return {(x + VIEW.x, y + VIEW.y): int(values[y, x]) for y, x in np.argwhere(values != NEVER).tolist()}


@pytest.mark.parametrize(("name", "last"), [("r-pentomino", 200), ("pi-heptomino", 901)])
def test_a_long_exposure_says_when_in_the_run_each_cell_last_lived(name, last, monkeypatch):
    monkeypatch.setattr("liferender.record.history._SHORT_GAP", 300)  # so that the second skips its loops
    history = History(recording(name).survey, Window.fixed(VIEW, 1), Lookback(50, True, spans_run=True))
    history.advance_to(last)
    boards = [naive.within(board, *VIEW) for board in naive.history(naive.library(name), last)]
    died = {cell: now + 1 for now, board in enumerate(boards) for cell in board}
    found = by_cell(history.unchanged_for())
    assert found.keys() == died.keys()
    for cell in died.keys() - boards[-1]:
        assert found[cell] == pytest.approx((last - died[cell]) * 50 / last - 0.5, abs=0.51)


@pytest.mark.parametrize(
    ("pattern", "period"),
    [("pentadecathlon", 15), ("lwss", 4), ("gosper-glider-gun", 30), ("r-pentomino", 0), ("block", 0)],
)
def test_a_lead_in_is_one_period_unless_it_is_given(pattern, period):
    survey = recording(pattern).survey
    assert (lead_in_of(survey, None), lead_in_of(survey, 7), lead_in_of(survey, 0)) == (period, 7, 0)


def test_any_pattern_that_repeats_can_be_turned_back():
    for name in ("achims-p144", "brians-brain-oscillator"):
        run = recording(name)
        period = lead_in_of(run.survey, None)
        later = [points(run.at(period - back).cells()) for back in range(1, period + 1)]
        assert period > 2 and list(map(points, earlier_cells(run.survey, period))) == later


def test_a_long_over_in_a_small_view_is_all_its_ground():
    field = {"use": "block", "at": [10_000, 0]}
    blocks = [field | {"at": [10_000 + 600 * (n % 9), 600 * (n // 9)]} for n in range(81)]
    ground = set().union(*naive.history(naive.library("herschel"), 300))
    found = picked([{"use": "herschel"}, *blocks], {"cells": "live", "over": 150_000}, VIEW)
    assert found == naive.within(ground, *VIEW)


def test_over_leaves_out_dying_cells_and_begins_at_its_first_generation():
    mark = {"cells": "live", "over": 3, "generations": [5, 5]}
    run = recording("brians-brain-ship")
    boards = [run.at(now).cells() for now in range(5, 9)]
    assert picked("brians-brain-ship", mark) == set().union(
        *(points(b.select(b.states == 1)) for b in boards)
    )


def test_over_is_whole_wherever_the_camera_goes():
    keyframes = [{"time": n, "generation": 0, "view": rectangle(30 * n, 30 * n, 10, 10)} for n in range(3)]
    marks = [{"cells": "live", "over": 400, "fill": "red", "color": "red"}]
    style = {"grid": False}
    frames = film(
        pattern="glider", keyframes=keyframes, fps=1, width=100, height=100, marks=marks, style=style
    )
    ground = set().union(*naive.history(naive.library("glider"), 400))
    for n, frame in enumerate(frames):
        assert red_cells(frame[5::10, 5::10], (30 * n, 30 * n)) == naive.within(
            ground, 30 * n, 30 * n, 10, 10
        )


@pytest.mark.parametrize("start", [0, 4, 100])
def test_a_still_with_a_trail_shows_an_oscillators_whole_envelope(start):
    style = {"cell_size": 1, "grid": False, "trail": {"colors": ["red"], "length": 20}, "alive": "red"}
    [picture] = film(pattern="pentadecathlon", start=start, generations=0, margin=0, style=style)
    ground = set().union(*naive.history(naive.library("pentadecathlon"), 15))
    assert red_cells(picture, (min(x for x, _ in ground), min(y for _, y in ground))) == ground

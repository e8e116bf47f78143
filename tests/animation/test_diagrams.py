"""Space-time diagrams: which rows they show, how they scroll, and how they keep time with plots."""

import re

import numpy as np
import pytest
from helpers import dark_cells, error_of, film, milliseconds, pictures, rectangle, scene, states, still
from hypothesis import given
from hypothesis import strategies as st

import liferender

TINY = {"cell_size": 2, "grid": False}


def naive_rows(number, count):
    """The live cells of each generation from one cell, under a Wolfram rule that leaves space empty."""
    rows = [{0}]
    for generation in range(1, count):
        around = (
            (x, sum((x + dx in rows[-1]) << (1 - dx) for dx in (-1, 0, 1)))
            for x in range(-generation, generation + 1)
        )
        rows.append({x for x, case in around if number >> case & 1})
    return rows


def cells_of(rows, first, stop, left=-999, right=999):
    return {(x, y) for y in range(first, min(stop, len(rows))) for x in rows[y] if left <= x < right}


def test_a_diagram_has_64_rows_unless_it_says():
    assert dark_cells(still(pattern="O", rule="W30", style=TINY), 2, -64) == cells_of(
        naive_rows(30, 64), 0, 64
    )
    path = liferender.Scene(pattern="O", rule="W30", style=TINY).save("a.gif")[0]
    assert len(pictures(path)) == 64


@pytest.mark.parametrize("keys", [{"reveal": "all"}, {"expect": {"population": 1}}, {"layout": "strip"}])
def test_what_counts_on_one_generation_keeps_it(keys):
    assert still(pattern="O", rule="W30", style=TINY, **keys).shape[0] == 2


def test_files_of_cells_take_no_usual_rows():
    assert states(pattern="O", rule="W30").sum() == 1


@pytest.mark.parametrize("generations", [60, None])
def test_a_view_with_a_height_shows_exactly_those_rows(generations):
    picture = still(
        pattern="O", rule="W30", generations=generations, view=rectangle(-20, 30, 40, 10), style=TINY
    )
    assert picture.shape[:2] == (20, 80)
    assert dark_cells(picture, 2, -20, 30) == cells_of(naive_rows(30, 61), 30, 40, -20, 20)


def test_a_height_of_one_is_all_rows():
    picture = still(pattern="O", rule="W30", generations=9, view=rectangle(-5, 0, 10, 1), style=TINY)
    assert dark_cells(picture, 2, -5) == cells_of(naive_rows(30, 10), 0, 10, -5, 5)


def test_y_is_the_generation_whatever_the_start():
    keys = {"start": 20, "generations": 30, "view": rectangle(-9, 25, 18, 4)}
    picture = still(pattern="O", rule="W30", style=TINY, **keys)
    assert dark_cells(picture, 2, -9, 25) == cells_of(naive_rows(30, 51), 25, 29, -9, 9)


@pytest.mark.parametrize(("y", "step", "right"), [(3, 1, 33), (3, 2, 36), (-4, 1, 30)])
def test_a_view_before_the_start_is_an_error_that_gives_the_generation(y, step, right):
    text = f"pattern: O\nrule: W30\nstart: 30\nstep: {step}\nview: {rectangle(-5, y, 9, 7)}"
    assert f"`y: {right}`" in error_of(text, "a.png")


def test_a_view_that_gives_no_y_begins_at_the_start():
    picture = still(pattern="O", rule="W30", start=30, view="9x7", style=TINY)
    assert dark_cells(picture, 2, 0, 30) == cells_of(naive_rows(30, 61), 30, 37, 0, 9)


def test_a_view_below_the_last_row_is_an_error():
    text = "{pattern: O, rule: W30, generations: 5, view: {y: 30, width: 9, height: 4}}"
    assert "the diagram ends at 5" in error_of(text, "a.png")


@given(st.integers(0, 127), st.integers(0, 9), st.integers(2, 8), st.integers(9, 25))
def test_an_animation_scrolls_once_its_rows_are_full(half, top, height, last):
    rows, view = naive_rows(2 * half, last + 1), rectangle(-7, top, 15, height)
    frames = film(pattern="O", rule=f"W{2 * half}", generations=last, view=view, style=TINY)
    assert len(frames) == last + 1
    for generation, frame in enumerate(frames):
        first = max(top, generation + 1 - height)
        assert dark_cells(frame, 2, -7, first) == cells_of(rows, first, generation + 1, -7, 8)


def test_a_scrolling_gif_goes_on_for_a_while_and_does_not_freeze():
    keys = {"pattern": "O", "rule": "W110", "view": rectangle(-30, 0, 32, 12), "style": TINY}
    path = liferender.Scene(**keys).save("a.gif")[0]
    frames = pictures(path)
    assert len(frames) == 300 and milliseconds(path)[-1] < 100
    assert dark_cells(frames[-1], 2, -30, 288) == cells_of(naive_rows(110, 300), 288, 300, -30, 2)


def test_keyframes_move_over_a_diagram():
    keyframes = [
        {"time": 0, "generation": 4, "view": rectangle(-4, 0, 8, 8)},
        {"time": 1, "generation": 40, "view": rectangle(-10, 20, 16, 16)},
    ]
    keys = {"keyframes": keyframes, "width": 64, "height": 64, "fps": 5, "style": {"grid": False}}
    frames, rows = film(pattern="O", rule="W30", **keys), naive_rows(30, 41)
    assert dark_cells(frames[0], 8, -4) == cells_of(rows, 0, 5, -4, 4)
    assert dark_cells(frames[-1], 4, -10, 20) == cells_of(rows, 20, 36, -10, 6)


def test_tracking_keeps_all_the_rows_whole_and_large():
    keys = {"generations": 120, "view": "track", "width": 160, "height": 90, "style": {"grid": False}}
    frames = film(pattern="O", rule="W254", **keys)
    for frame in frames[40:]:
        inked = np.argwhere(frame[..., 0] < 200)
        (top, left), (bottom, right) = inked.min(axis=0), inked.max(axis=0)
        assert top > 0 and left > 0 and bottom < 89 and right - left > 90 and right < 159


def test_the_next_shot_keeps_the_rows_already_drawn():
    shots = [{"generations": 3}, {"start": "previous", "generations": 2}, {"start": "previous"}]
    keys = {"view": rectangle(-8, 0, 16, 8), "width": 32, "height": 16, "fps": 10, "style": TINY}
    frames, rows = film(pattern="O", rule="W30", shots=shots, **keys), naive_rows(30, 6)
    for frame, count in zip(frames, [1, 2, 3, 4, 4, 5, 6, *[6] * 30], strict=True):
        assert dark_cells(frame, 2, -8) == cells_of(rows, 0, count)


@pytest.mark.parametrize("pace", ["generations: 100\nduration: 3", "generations: 400\nduration: 2"])
def test_a_plot_keeps_time_with_its_diagram(pace):
    panels = "[{caption: 'at {generation}'}, {plot: population, caption: 'at {generation}'}]"
    text = f"pattern: O\nrule: W30\n{pace}\npanels: {panels}\nstyle: {{cell_size: 1}}"
    figure = scene(text)._compiled(is_animated=True)
    for picture in figure.pictures():
        texts = (item.text for item in picture.items if hasattr(item, "text"))
        diagram, plot = (text.removeprefix("at ") for text in texts if text.startswith("at "))
        assert diagram == plot
    assert plot == pace.split()[1] and sum(figure.durations) == int(pace[-1]) and figure.shots[0].rate <= 50


@pytest.mark.parametrize("output", ["a.png", "a.gif"])
def test_a_plot_has_the_usual_rows_of_its_diagram(output):
    both = scene("pattern: O\nrule: W30\nstyle: {cell_size: 2}\npanels: [{}, {plot: population}]")
    assert "generations 0 to 63 of" in both.alt and "population for generations 0 to 63" in both.alt
    assert len(pictures(both.save(output)[0])) == (64 if output == "a.gif" else 1)


def test_a_playground_starts_at_the_first_row():
    page = liferender.Scene(pattern="O", rule="W30").player(interactive=True)
    assert re.search(r'"view":\{"x":-?\d+,"y":0,', page)


def test_a_diagram_of_tiny_cells_is_as_dark_as_it_is_full():
    soup = {"pattern": {"random": 0.5, "size": 200}, "rule": "W30", "board": {"edges": "wrap"}}
    picture = still(generations=199, style={"cell_size": "1/2"}, **soup)
    assert 0.4 < picture[..., 0].mean() / 255 < 0.6


def test_keyframes_with_one_view_scroll():
    def last(y, generation):
        keyframes = [{"time": 0, "generation": 0, "view": rectangle(-20, y, 40, 20)}]
        keyframes.append({"time": 1, "generation": generation})
        return still(pattern="o!", rule="W30", width=200, height=100, keyframes=keyframes)

    assert np.array_equal(last(0, 100), last(81, 100))
    assert not np.array_equal(last(0, 100), last(0, 19))

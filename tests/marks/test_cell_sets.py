"""Unions, `except`, states, differences, parts and order, against set arithmetic on the naive run."""

import naive
import numpy as np
import pytest
from boards.test_library import islands, moved
from helpers import centres, error_of, film, rectangle, scene, still
from hypothesis import given
from hypothesis import strategies as st
from marks.test_marks import texts

VIEW = (-30, -30, 110, 90)
COLORS = {"accent1": "red", "tint1": "red", "tint2": "lime", "tint3": "blue"}
TRACK = [{"use": "herschel", "at": [1, 10]}, {"use": "fx77"}, {"use": "f117", "flip": "y", "at": [24, 0]}]
SOUP = {(x, y) for x in range(9) for y in range(9) if (x * 7 + y * y * 3 + x * y) % 5 < 2}


def keys_for(pattern, *marks, view=VIEW):
    style = {"cell_size": 1, "palette": COLORS, "alive": "black"}
    return {"pattern": pattern, "view": rectangle(*view), "marks": list(marks), "style": style}


def cells_in(picture, rgb=(255, 0, 0), view=VIEW):
    return {
        (x + view[0], y + view[1]) for y, x in np.argwhere((picture[..., :3] == rgb).all(axis=2)).tolist()
    }


def listed(cells):
    return {"cells": sorted(map(list, cells))}


def area(x, y, width, height):
    return {(column, row) for column in range(x, x + width) for row in range(y, y + height)}


def red(**mark):
    return {"color": "red", "fill": "red", **mark}


# Each is a way to write some cells, and a function from the board to the same cells.
points = st.tuples(st.integers(-2, 10), st.integers(-2, 10))
rects = st.tuples(st.integers(-2, 8), st.integers(-2, 8), st.integers(1, 6), st.integers(1, 6))
simple = st.one_of(
    st.just(("live", lambda board: board)),
    st.just(({"state": "dead"}, lambda board: area(*VIEW) - board)),
    points.map(lambda point: ([list(point)], lambda board: {point})),
    rects.map(lambda rect: (rectangle(*rect), lambda board: area(*rect))),
    rects.map(lambda rect: ({"outside": rectangle(*rect)}, lambda board: area(*VIEW) - area(*rect))),
)
mixed = st.tuples(points, st.lists(simple, min_size=1, max_size=3)).map(
    lambda own: (
        [list(own[0]), *(written for written, _ in own[1])],
        lambda board: {own[0]}.union(*(cells(board) for _, cells in own[1])),
    )
)


@given(simple | mixed, simple | mixed, simple | mixed)
def test_lists_within_and_except_are_set_arithmetic(cells, within, left_out):
    boards = naive.history(SOUP, 2)
    mark = red(cells=cells[0], within=within[0], **{"except": left_out[0]})
    for board, picture in zip(boards, film(**keys_for(listed(SOUP), mark), generations=2), strict=True):
        assert cells_in(picture) == (cells[1](board) & within[1](SOUP)) - left_out[1](board)


def test_except_acts_in_each_generation_before_over():
    pattern, boards = (
        [{"use": "glider"}, {"use": "blinker", "at": [9, 0]}],
        naive.history(naive.library("blinker"), 1),
    )
    mark = red(cells="live", over=40, **{"except": "spaceships"})
    assert cells_in(still(**keys_for(pattern, mark))) == moved(boards[0] | boards[1], 9, 0)
    mark = red(cells="4x4", over=8, **{"except": {"state": 0}})
    assert cells_in(still(**keys_for("glider", mark))) == area(0, 0, 4, 4) & set().union(
        *naive.history(naive.library("glider"), 8)
    )


def test_a_list_may_hold_a_placement_that_is_drawn_and_be_a_target():
    mark = {"cells": [{"use": "block", "at": [8, 0]}, [5, 5], "live"], "color": "red"}
    expected = naive.library("glider") | area(8, 0, 2, 2)
    assert cells_in(still(**keys_for("glider", mark))) == expected
    pattern = "pattern: [{use: glider}, {use: block, at: [12, 0]}, {use: blinker, at: [24, 0]}]"
    assert len(texts(f"{pattern}\nmarks: [{{text: a, at: [spaceships, still-lifes]}}]")) == 2
    assert len(texts(f"{pattern}\nmarks: [{{text: a, at: live, except: spaceships}}]")) == 2


@pytest.mark.parametrize(("state", "cells"), [(1, {(1, 0)}), (2, {(2, 0)}), ("dying 2", {(3, 0), (4, 0)})])
def test_cells_in_a_state(state, cells):
    assert (
        cells_in(
            still(**keys_for("CAB2C!", red(cells={"state": state}, **{"except": [[0, 0]]})), rule="/2/4")
        )
        == cells
    )


@given(st.sampled_from(sorted(area(0, 0, 9, 9))), st.booleans())
def test_differs_from_is_the_difference_of_two_runs(cell, wraps):
    torus, other = (12, 12) if wraps else None, SOUP ^ {cell}
    keys = keys_for(listed(SOUP), red(cells={"differs_from": listed(other)}))
    board = {"board": {"size": "12x12", "edges": "wrap"}} if wraps else {}
    runs = (naive.history(cells, 6, torus) for cells in (SOUP, other))
    for own, changed, picture in zip(*runs, film(**keys, **board, generations=6), strict=True):
        assert cells_in(picture) == own ^ changed


def test_differs_from_in_a_diagram_and_between_live_states():
    def rows(row):
        for y in range(13):
            yield from ((x, y) for x in row)
            row = {x for x in range(-20, 30) if (x - 1 in row) != (x in row or x + 1 in row)}

    view = (-20, 0, 50, 13)
    mark = red(cells={"differs_from": "O.OO"}, **{"except": rectangle(-20, 5, 50, 2)})
    picture = still(**keys_for("OOOO", mark, view=view), rule="W30", generations=12)
    assert cells_in(picture, view=view) == (set(rows({0, 1, 2, 3})) ^ set(rows({0, 2, 3}))) - area(
        -20, 5, 50, 2
    )
    assert cells_in(still(**keys_for("AB!", red(cells={"differs_from": "2A!"})), rule="/2/3")) == {(1, 0)}


def is_a_glider(cells):
    later = naive.history(set(cells), 4)[-1] if len(cells) == 5 else None
    return any(later == moved(cells, dx, dy) for dx in (-1, 1) for dy in (-1, 1))


def test_parts_share_out_the_cells_with_no_gap_and_the_nearest_wins():
    sites = [cells_in(still(**keys_for(TRACK, red(cells={"find": name})))) for name in ("fx77", "f117")]
    start = cells_in(still(**keys_for(TRACK, red(cells="live"))))
    boards = naive.history(start, 194)
    ground = naive.within(set().union(*boards), *VIEW)
    used = {cell for board in boards for each in islands(board) if not is_a_glider(each) for cell in each}
    parts = {"Fx77": {"find": "fx77"}, "F117": {"find": "f117"}}
    mark = {"cells": "live", "over": 194, "parts": parts}
    picture = still(**keys_for(TRACK, mark))
    # The legend puts a margin round the board.
    (x, y), (left, top) = (
        min(each, key=lambda cell: cell[::-1]) for each in (start, cells_in(picture, (0, 0, 0)))
    )
    first, second, lanes = (
        naive.within(moved(cells_in(picture, rgb), x - left, y - top), *VIEW)
        for rgb in [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    )
    assert first | second | lanes == ground - start and lanes == ground - used and lanes

    def nearest(x, y):
        distances = [min((x - sx) ** 2 + (y - sy) ** 2 for sx, sy in part) for part in sites]
        return distances.index(min(distances))

    assert {nearest(*cell) for cell in first} == {0} and {nearest(*cell) for cell in second} == {1}


def test_each_part_has_a_line_in_the_legend_and_the_first_wins_a_tie():
    source = "view: 5x1\nmarks: [{cells: 5x1, parts: {left: [[0, 0]], right: [[4, 0]]}}]"
    assert [text for text, *_ in texts(source)] == ["left", "right"]
    view, mark = (0, 0, 201, 1), {"cells": "201x1", "parts": {"a": [[200, 0]], "b": [[0, 0]]}}
    picture = still(**keys_for([], mark, view=view))
    row = next(row[:, :2] for row in picture if (row[:, :3] != 255).any())
    assert [each for each in row.tolist() if each != [255, 255]] == [[0, 255]] * 100 + [[255, 0]] * 101


def numbers(source):
    """From left to right."""
    return [text for text, *_ in sorted(texts(source), key=lambda found: found[1])]


def test_inputs_are_numbered_by_their_first_touch_and_keep_their_numbers():
    ships = [moved(naive.library("glider"), 40 * n - back, -back) for n, back in enumerate([12, 6, 18])]
    board = set().union(*ships, *(area(40 * n + 3, 3, 2, 2) for n in range(3)))
    touches = naive.first_touches(board, ships, 150)
    expected = [str(1 + sorted(touches).index(each)) for each in touches]
    source = f"pattern: {listed(board)}\nview: {rectangle(-30, -30, 130, 50)}"
    source += "\nmarks: [{cells: inputs, labels: order}]"
    assert numbers(source) == expected == ["2", "1", "3"]
    assert numbers(f"{source}\ngenerations: {min(touches) + 1}") == ["2", "3"]


def test_outputs_are_numbered_by_their_first_appearance():
    source = (
        "pattern: gosper-glider-gun\nview: 70x50\nmarks: [{cells: outputs, labels: order%s}]\ngenerations: %d"
    )
    assert numbers(source % ("", 130)) == ["4", "3", "2", "1"]
    assert numbers(source % (", ghost: 100", 0)) == ["3", "2", "1"]
    assert numbers(source % (", over: 100", 70)) == ["2", "1"]


@pytest.mark.parametrize(
    ("pattern", "start", "from_the_left"),
    [
        ("gosper-glider-gun", 120, "4 3 2 1"),
        ("gosper-glider-gun", 700, "23 22 21 20 19 18"),
        ("r-pentomino", 200, "5 3 4 1 2"),
    ],
)
def test_outputs_have_the_same_numbers_whatever_the_start(pattern, start, from_the_left):
    source = f"pattern: {pattern}\nview: {rectangle(-40, -40, 110, 96)}\nstart: {start}"
    assert numbers(source + "\nmarks: [{cells: outputs, labels: order}]") == from_the_left.split()


def test_ghosts_of_first_appearances_are_numbered_labelled_and_ringed():
    source = f"pattern: {TRACK}\nmarks: [{{%s: {{find: herschel}}, ghost: first, within: 70x30, %s}}]"
    assert numbers(source % ("cells", "labels: order"))[:2] == ["1", "2"]
    snark = [{"use": "snark"}, {"use": "glider", "at": [-9, -12]}]
    ghost = np.array(sorted(cells_in(still(**keys_for(snark, red(cells="outputs", ghost="first"))))))
    for mark in (
        {"ring": "outputs", "line_width": 2},
        {"text": ".", "at": "outputs", "fill": "red", "font_size": 4},
    ):
        found = np.array(
            sorted(cells_in(still(**keys_for(snark, mark | {"ghost": "first", "color": "red"}))))
        )
        assert np.abs(found.mean(axis=0) - ghost.mean(axis=0)).max() < (1.5 if "ring" in mark else 8)


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        ("{cells: [3, 4, 5]}", "such as [3, -2]"),
        ("{cells: [live, spaceship]}", "Did you mean 'spaceships'"),
        ("{cells: {state: 2}}", "no state 2"),
        ("{cells: {state: 0}, over: 3}", "no end"),
        ("{cells: {differs_from: 'AB!'}}", "state"),
        ("{box: 3x3, except: live}", "`except` goes with"),
        ("{cells: live, parts: {Hive: {find: beehive}}}", "the part 'Hive' picks no cells"),
        ("{cells: live, parts: {}}", "no parts"),
        ("{cells: live, labels: order}", "numbers `inputs`"),
        ("{ring: live, ghost: 3, follow: true}", "not both"),
    ],
)
def test_errors(mark, words):
    message = error_of(f"pattern: glider\nmarks: [{mark}]", "a.png")
    assert words in message and message.startswith("scene.yaml:2:")


def test_marks_begin_where_the_shot_before_ended():
    shots = [{"generations": 8}, {"start": "previous", "marks": [red(cells="live", over=4)]}]
    keys = keys_for("glider") | {"shots": shots, "width": VIEW[2], "height": VIEW[3]}
    assert cells_in(film(**keys)[-1]) == set().union(*naive.history(naive.library("glider"), 12)[8:])


def test_differs_from_is_placed_as_the_pattern_is_and_may_have_late_placements():
    assert not cells_in(
        still(**keys_for("glider", red(cells={"differs_from": "glider"})), rule="B3/S23:T12,12")
    )
    late = [{"use": "glider"}, {"use": "block", "at": [9, 0], "generation": 2}]
    frames = film(**keys_for("glider", red(cells={"differs_from": late})), generations=2)
    assert list(map(cells_in, frames)) == [set(), set(), area(9, 0, 2, 2)]


def test_a_marks_generations_may_be_events():
    second = {"when": {"find": "herschel"}, "nth": 2}
    for named, numbered in [
        ({"over": second}, {"over": 194}),
        (
            {"over": second, "generations": [{"when": {"find": "herschel"}}, 200]},
            {"over": 117, "generations": [77, 200]},
        ),
        ({"ghost": second}, {"ghost": 194}),
    ]:
        one, other = (
            cells_in(still(**keys_for(TRACK, red(cells="live", **each)))) for each in (named, numbered)
        )
        assert one == other and one
    mark = red(cells="live", generations=[{"when": {"find": "herschel"}}, second])
    frames = film(**keys_for(TRACK, mark), generations=[76, 77, 194, 195])
    assert [bool(cells_in(frame)) for frame in frames] == [False, True, True, False]


def test_a_mark_begins_at_a_start_that_is_an_event():
    picture = still(**keys_for(TRACK, red(cells="live", over=3)), start={"when": {"find": "herschel"}})
    assert cells_in(picture) == cells_in(still(**keys_for(TRACK, red(cells="live", over=3)), start=77))


FIRE = {
    "states": ["empty", "tree", "fire"],
    "cases": ["tree -> fire if count(fire) > 0", "fire -> empty", "empty -> tree if count(tree) == 3"],
}


def case_of(at, offsets):
    trees, fires = (sum(at(*offset) == state for offset in offsets) for state in (1, 2))
    return (
        "A"
        if at(0, 0) == 1 and fires
        else "B"
        if at(0, 0) == 2
        else "C"
        if not at(0, 0) and trees == 3
        else "."
    )


@pytest.mark.parametrize("wraps", [False, True])
def test_cells_are_labelled_with_a_written_rules_own_cases(wraps):
    rows = [[1, 0, 1, 0, 0, 2], [0, 1, 0, 0, 0, 0], [0, 0, 1, 2, 1, 0], [1, 0, 0, 0, 0, 1]]

    def letter(x, y):
        def at(dx, dy):
            is_on_board = wraps or (0 <= x + dx < 6 and 0 <= y + dy < 4)
            return rows[(y + dy) % 4][(x + dx) % 6] if is_on_board else 0

        return case_of(at, naive.MOORE)

    letters = ["".join(letter(x, y) for x in range(6)) for y in range(4)]
    keys = {
        "pattern": rows,
        "rule": FIRE,
        "board": {"edges": "wrap" if wraps else "dead"},
        "style": {"cell_size": 24},
    }
    assert set("".join(letters)) == set("ABC.")
    assert np.array_equal(still(**keys, labels="cases"), still(**keys, marks=[{"map": letters}]))


def test_labels_of_cases_with_chance_say_what_then_happens():
    rule = {"states": ["off", "on"], "cases": {"up": "off -> on with 40%"}}
    keys = {"rule": rule, "dimensions": 1, "board": {"size": 12}, "pattern": [], "style": {"cell_size": 24}}
    lit = centres(still(**keys, generations=3), 24)
    lit = (lit != lit[0, 0]).any(axis=2)
    letters = ["".join("u" if each else "." for each in row) for row in lit[1:] & ~lit[:-1]]
    marks = [{"map": letters, "key": {"u": {"text": "up"}}}]
    assert lit.any() and np.array_equal(
        still(**keys, generations=2, labels="cases"), still(**keys, generations=2, marks=marks)
    )


def test_a_written_rules_states_go_by_name():
    keys = keys_for([[1, 2, 0, 2]], red(cells={"state": "fire"}))
    assert cells_in(still(**keys, rule=FIRE)) == {(1, 0), (3, 0)}


@pytest.mark.parametrize("view", ["follow", rectangle(0, 3, 12, 4)], ids=str)
def test_marks_keep_to_their_cells_in_a_diagram_that_moves_or_is_cut(view):
    keys = {"pattern": "O.O", "rule": "W16", "generations": 8, "view": view}
    style, text = {"cell_size": 12, "grid": False}, {"text": "words", "at": [9, 4], "fill": "transparent"}
    marked = still(**keys, marks=[{"cells": {"state": 1}, "color": "red"}, text], style=style)
    assert np.array_equal(marked, still(**keys, marks=[text], style=style | {"alive": "red"}))


def test_except_and_within_hold_for_the_lanes_that_run_on():
    pattern = [{"use": "glider"}, {"use": "block", "at": [20, 0]}]
    mark = red(cells="live", over="stable", **{"except": "spaceships"})
    assert cells_in(still(**keys_for(pattern, mark))) == area(20, 0, 2, 2)
    lane = set().union(*naive.history(naive.library("glider"), 80))
    mark |= {"within": "12x12", "except": rectangle(5, 5, 2, 2)}
    assert cells_in(still(**keys_for(pattern, mark))) == lane & area(0, 0, 12, 12) - area(5, 5, 2, 2)


@pytest.mark.parametrize(
    "keys",
    [
        "marks: [{cells: CELL}]",
        "marks: [{cells: live, except: CELL, color: red}]",
        "marks: [{outline: live, within: CELL}]",
        "marks: [{cells: {hull: CELL}}]",
        "marks: [{cells: live, parts: {a: CELL}}]",
        "start: {when: CELL}",
    ],
)
def test_a_copied_cell_needs_no_list_around_it(keys):
    bare, in_list = (
        scene(f"pattern: glider\n{keys.replace('CELL', cell)}").to_bytes("png")
        for cell in ("[2, 1]", "[[2, 1]]")
    )
    assert bare == in_list

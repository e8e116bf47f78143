"""Slips that a new user makes with recordings, colour maps and ghosts."""

import logging

import numpy as np
from helpers import error_of, still, write

from liferender import Scene


def test_fractions_are_not_labelled_with_their_levels():
    text = "recording: [[[0, 0.5, 1]]]\nlabels: states\nstyle: {colormap: viridis}"
    assert "scene.yaml:2:" in (said := error_of(text)) and "`legend: true`" in said


def test_headings_that_do_not_rise_get_a_note(caplog):
    write("run.txt", "".join(f"Day {day}\nO.\n.O\n\n" for day in (1, 2, 2)))
    with caplog.at_level(logging.INFO, "liferender"):
        assert [path.name for path in Scene(recording="run.txt").save("{generation}.csv")][-1] == "2.csv"
    assert "the heading 2 comes after 2" in caplog.text


def test_a_ghost_keeps_clear_of_the_colours_that_other_marks_ask_for():
    def ghost_beside(color):
        marks = [{"cells": "live", "color": color}, {"cells": "live", "ghost": 20}]
        return still(pattern="glider", view="9x9", marks=marks, style={"cell_size": 20})[100:, 100:]

    assert np.array_equal(ghost_beside("accent1"), ghost_beside("accent3"))
    assert not np.array_equal(ghost_beside("accent1"), ghost_beside("accent2"))


def test_a_bare_name_among_placements_is_shown_its_form():
    assert "{use: glider}" in error_of("pattern: [snark, {use: glider, at: [-9, -12]}]")

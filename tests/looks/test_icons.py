"""A rule file's @ICONS and @NAMES, and the arrows of our own rules."""

import logging

import numpy as np
import pytest
from helpers import needs, pictures, still, write

from liferender import Scene

RULE = "@RULE Mine\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n"
RULE += "@COLORS\n0 0 0 40\n1 200 0 0\n3 0 200 0\n"
ICONS = np.random.default_rng(1).integers(0, 3, (2, 7, 7))
GREYS, COLOURS = ["000000", "808080", "FFFFFF"], ["000000", "0000FF", "FFFFFF"]


def xpm(icons, inks, codes=".AB"):
    rows = ["".join(codes[ink] for ink in row) for icon in icons for row in icon]
    header = f"{icons.shape[2]} {len(rows)} {len(inks)} {len(codes[0])}"
    strings = [header, *(f"{code} c #{ink}" for code, ink in zip(codes, inks, strict=True)), *rows]
    return "XPM\n/* a comment */\n" + "".join(f'"{text}",\n' for text in strings)


def keys(cell, **style):
    style = {"icons": True, "cell_size": cell, "grid": False, **style}
    return {"pattern": [[1, 2, 3]], "rule": "Mine.rule", "style": style}


def drawn(picture, side=7):
    """The colour at the middle of each of the icons' own pixels."""
    rows, columns = (((np.arange(n * side) + 0.5) * len(picture) / side).astype(int) for n in (1, 3))
    return picture[np.ix_(rows, columns)][..., :3].astype(int)


def coloured():
    return np.array([[0, 0, 40], [0, 0, 255], [255, 255, 255]])[np.hstack(ICONS[[0, 1, 1]])]


@pytest.mark.parametrize("cell", [8, 14, 30, 140])
def test_icons_keep_their_colours_and_are_sharp_at_any_size(cell):
    write("Mine.rule", f"{RULE}@ICONS\n{xpm(ICONS, COLOURS, ['..', '#A', 'BB'])}")
    picture = still(**keys(cell))
    assert len(np.unique(picture.reshape(-1, 4), axis=0)) == 3
    assert cell == 8 or np.array_equal(drawn(picture), coloured())


@needs("rsvg-convert", "pdftoppm")
@pytest.mark.parametrize("name", ["a.svg", "a.pdf", "smooth.png"])
def test_every_painter_draws_them(name):
    write("Mine.rule", f"{RULE}@ICONS\n{xpm(ICONS, COLOURS)}")
    fitted = {"width": 211, **keys("fit")} if name == "smooth.png" else keys(70)
    assert np.abs(drawn(pictures(Scene(**fitted).save(name)[0])[0]) - coloured()).max() <= 2


def test_grey_icons_take_the_cells_colour():
    write("Mine.rule", f"{RULE}@ICONS\n{xpm(ICONS, GREYS)}")
    found = drawn(still(**keys(21)))
    assert np.array_equal(found[:, :7], np.array([[0, 0, 40], [100, 0, 20], [200, 0, 0]])[ICONS[0]])
    assert np.array_equal(found[:, 14:], np.array([[0, 0, 40], [0, 100, 20], [0, 200, 0]])[ICONS[1]])


def test_the_nearest_size_is_drawn_and_none_in_small_cells():
    large = np.ones((1, 15, 15), int)
    write("Mine.rule", f"{RULE}@ICONS\n{xpm(large, COLOURS)}{xpm(ICONS, COLOURS)}")
    assert np.array_equal(still(**keys(8, grid=True))[1:8, 1:8, :3], coloured()[:, :7])
    assert (still(**keys(16))[..., :3] == (0, 0, 255)).all()
    assert np.array_equal(still(**keys(7)), still(**keys(7, icons=False)))


def test_a_built_in_set_and_names_from_a_shared_file():
    write("Mine-a.rule", RULE)
    write(
        "Mine-shared.rule",
        "@RULE Mine-shared\n@ICONS\ndiamonds\n@NAMES\n# none\n1 old\n1 wire #1\n9 beyond\n",
    )
    shared = keys(40) | {"rule": "Mine-a.rule"}
    picture = still(**shared)
    assert picture[20, 20, :3].tolist() == [200, 0, 0] and picture[4, 4, :3].tolist() == [0, 0, 40]
    assert Scene(**shared)._spec.panels[0].world.rule.state_names[1] == "wire #1"


def test_what_cannot_be_drawn_gets_a_note(caplog):
    caplog.set_level(logging.INFO, "liferender")
    write("Mine.rule", f"{RULE}@ICONS\n{xpm(ICONS, COLOURS)[:-30]}")
    assert np.array_equal(still(**keys(20)), still(**keys(20, icons=False))) and "damaged" in caplog.text
    assert Scene(pattern="glider", style={"icons": True}) and "has none" in caplog.text


def heading(picture):
    """Which way an arrow points: across it, it is a mirror image, and its tip is the thinner end."""
    ink = (picture != picture[0, 0]).any(axis=-1)
    is_level = (ink != ink[::-1]).sum() < (ink != ink[:, ::-1]).sum()
    widths = ink.sum(axis=0 if is_level else 1)
    first, *_, last = widths[widths > 0][2:-2]
    return ("ns", "we")[int(is_level)][int(first > last)]


def test_von_neumanns_arrows_point_where_their_pulse_goes():
    style = {"icons": True, "cell_size": 60, "grid": False}
    found = [heading(still(pattern=[[state]], rule="JvN29", style=style)) for state in range(9, 17)]
    assert "".join(found) == "enws" * 2


@pytest.mark.parametrize("state", range(2, 10))
def test_the_ant_faces_the_way_that_it_came(state):
    picture = still(
        pattern=[[state]], rule="langtons-ant", style={"icons": True, "cell_size": 60, "grid": False}
    )
    assert heading(picture) == "nesw"[(state - 2) % 4] and (picture[0, 0, 0] < 128) == (state > 5)

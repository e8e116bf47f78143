"""Details that are set inside the board that they enlarge, read back into cells."""

import naive
import numpy as np
import pytest
from helpers import dark_cells, error_of, film, needs, pictures, rectangle, run, still, write

from liferender import Scene

VIEW = rectangle(-3, -3, 8, 8)
KEYS = {
    "pattern": "r-pentomino",
    "style": {"cell_size": 4, "grid": False, "palette": {"accent2": "red"}},
}
WHOLE = {"view": rectangle(-45, -45, 90, 90)}
BOARDS = naive.history(naive.library("r-pentomino"), 30)


def scene(inset, **own):
    return KEYS | {"panels": [WHOLE, {"detail_of": 0, "view": VIEW, "inset": inset, **own}]}


@pytest.mark.parametrize(
    ("inset", "x", "y"),
    [("top-left", 12, 12), ("top", 120, 12), ("right", 228, 120), ("Bottom Right", 228, 228)],
)
def test_an_inset_takes_a_third_of_the_board_at_its_corner_or_side(inset, x, y):
    picture = still(**scene(inset), start=30)
    assert picture.shape[:2] == (360, 360)
    assert dark_cells(picture[y : y + 120, x : x + 120], 15, -3, -3) == naive.within(BOARDS[30], **VIEW)
    assert (picture[y, x + 5 : x + 115, :3] == (255, 0, 0)).all()


def test_it_takes_its_width_and_stays_on_top_in_an_animation():
    keys = scene("top-left", width=80)
    keys["panels"][0] = {"view": rectangle(-30, -30, 50, 50)}
    frames = film(**keys, start=20, generations=10)
    for board, frame in zip(BOARDS[20:], frames, strict=True):
        assert dark_cells(frame[12:92, 12:92], 10, -3, -3) == naive.within(board, **VIEW)
    assert np.array_equal(frames[-1], still(**keys, start=30))


def test_it_hides_what_changes_under_it():
    keys = scene("top-left") | {"pattern": {"random": 0.4, "size": "90x90"}, "board": {"edges": "wrap"}}
    keys["panels"] = [{}, keys["panels"][1] | {"view": rectangle(60, 60, 8, 8), "caption": "Near"}]
    frames = pictures(Scene(**keys, generations=3).save("a.gif")[0])
    assert all(np.array_equal(frame, still(**keys, start=now)) for now, frame in enumerate(frames))


@pytest.mark.parametrize("inset", ["top-right", "right", "top", "bottom-right"])
@pytest.mark.parametrize("size", [{}, {"width": 600, "height": 400}], ids=str)
def test_an_automatic_view_makes_room_and_a_stated_one_gets_a_note(inset, size):
    keys = {"pattern": "gosper-glider-gun", "start": 300, **size}
    detail = {"detail_of": 0, "inset": inset, "view": rectangle(0, 2, 6, 6)}

    def notes(whole):
        return run("render", write("a.yaml", str(keys | {"panels": [whole, detail]})), "-o", "a.png").stderr

    assert notes({}).startswith("a.png: 1 frame")
    assert "this inset hides live cells" in notes({"view": rectangle(-1, -1, 42, 28)})


@needs("rsvg-convert", "pdftoppm")
def test_vectors_show_the_same():
    raster, *vectors = (
        pictures(path)[0] for path in Scene(**scene("left"), start=30).save("a.png", "a.svg", "a.pdf")
    )
    assert all(np.abs(each.astype(int) - raster).mean() < 2 for each in vectors)


def test_a_frame_is_open_where_the_detail_reaches_beyond_the_board():
    picture = still(**scene("top-left", view=rectangle(35, 20, 20, 10)))
    red = (picture[..., :3] == (255, 0, 0)).all(axis=2)
    assert red[280, 320] and not red[280, 330:].any() and red[260, 330:358].all()


@pytest.mark.parametrize(
    ("panels", "said"),
    [
        ("{inset: top}", "`inset` is for a detail"),
        ("{detail_of: 0, view: 4x4, inset: middle}", "top-left, top"),
        ("{detail_of: 0, view: 4x4, inset: top-left}", "would hide cells that are enlarged"),
        ("{detail_of: 0, view: 4x4, inset: right}, {detail_of: 0, view: 4x4, inset: right}", "on another"),
        ("{detail_of: 0, view: {x: 90, y: 0, width: 4, height: 4}}", "outside the view that it enlarges"),
    ],
)
def test_errors(panels, said):
    assert said in error_of(f"pattern: block\npanels: [{{view: 60x60}}, {panels}]")

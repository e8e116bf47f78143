"""The sizes past which liferender refuses quickly, rather than run out of memory or time."""

from typing import SupportsInt

from liferender.errors import InputError
from liferender.geometry import Rect

PIXELS = 80_000_000
FRAMES = 100_000
BOARDS = 2_000
PANELS = 10_000
LIVE_CELLS = 50_000_000
BOARD_CELLS = 100_000_000
FILE_BYTES = 256 * 2**20
SCENE_BYTES = 16 * 2**20
COORDINATE = 2**62
PLAYGROUND_CELLS = 1_000_000  # in a pattern that is loaded, pasted or copied
PLAYGROUND_TILES = 8192  # squares of 32 x 32 that have live cells
PLAYGROUND_COORDINATE = 10**12  # JavaScript's numbers then still have room for fractions of a cell.
EXERCISE_CELLS = 200_000  # on blank boards; each is an element of the page

# The work of a search, in counted units of about a microsecond.
THOROUGH = 12_000_000  # for what the user asked for by name
QUICK = 2_000_000  # for choosing a default


def check_live_cells(count: SupportsInt) -> None:
    if int(count) > LIVE_CELLS:
        raise InputError(
            f"{int(count):,} live cells is past the limit of 50 million held one by one",
            "Use a smaller pattern or fewer generations. A macrocell file can hold any number of cells.",
        )


def check_board(cells: int) -> None:
    if cells > BOARD_CELLS:
        raise InputError(
            f"a board of {cells:,} cells is past the limit of 100 million",
            "Use a smaller size, or the infinite plane with a `view`.",
        )


def check_coordinates(*coordinates: float) -> None:
    if any(abs(coordinate) > COORDINATE for coordinate in coordinates):
        raise InputError(
            "a cell lies past the coordinate limit of ±2^62",
            "Move the pattern nearer to (0, 0), or use an earlier `start`.",
        )


def check_bounds(box: Rect | None) -> None:
    if box:
        check_coordinates(box.x, box.y, box.right - 1, box.bottom - 1)


def check_frames(count: int) -> None:
    if count > FRAMES:
        raise InputError(
            f"{count:,} frames is past the limit of {FRAMES:,}",
            "Raise `step`, or use fewer `generations`. For one late picture, use `start`.",
        )


def check_film(frames: int) -> None:
    if frames > FRAMES:
        raise InputError(
            f"with this shot the film has {frames:,} frames, which is past the limit of {FRAMES:,}",
            "Shorten the shots, lower the film's `fps`, or make several films.",
        )


def check_pixels(width: float, height: float) -> None:
    if width * height > PIXELS:
        raise InputError(
            f"a picture of {round(width):,} x {round(height):,} pixels is past the limit of 80 megapixels",
            "Use a smaller `view`, `width` or `cell_size`; `cell_size: 1/8` puts 8 x 8 cells in a pixel.",
        )


def check_boards(count: int) -> None:
    if count > BOARDS:
        raise InputError(
            f"a strip of {count:,} boards is past the limit of {BOARDS:,}",
            "Raise `step`, or list the `generations` to show.",
        )


def check_panels(count: int) -> None:
    if count > PANELS:
        raise InputError(f"this scene is past the limit of {PANELS:,} panels", "Split it into several.")

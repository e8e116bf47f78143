"""Arrays and nested lists of states, from Python."""

import numpy as np
from numpy.typing import ArrayLike

from liferender.errors import InputError
from liferender.formats.pattern import Pattern
from liferender.geometry import Rect
from liferender.life.cells import Cells


def read_array(board: ArrayLike) -> Pattern:
    try:
        array = np.asarray(board)
    except ValueError:
        raise InputError("the board's rows must all have the same length") from None
    if array.ndim not in (1, 2) or not array.size:
        raise InputError(f"the board must be rows of cells, but its shape is {array.shape}")
    if array.dtype.kind not in "biuf" or not np.isin(array, np.arange(256)).all():
        raise InputError(
            "the board's cells must be whole numbers from 0 to 255, or True and False",
            'For coordinates, write {"cells": [[x, y], ...]}.',
        )
    rows = np.atleast_2d(array)
    return Pattern(Cells.from_array(rows), Rect(0, 0, rows.shape[1], rows.shape[0]), is_board=True)

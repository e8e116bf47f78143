"""A group of items with an opacity, in every painter."""

import numpy as np
from painting import assert_painters_agree, picture, pixels

from liferender.color import BLACK, CLEAR, WHITE, Color
from liferender.geometry import circle
from liferender.lattice import SQUARE
from liferender.paint.picture import Box, CellGrid, Faded, Layer, Look, Path, Text
from liferender.paint.raster import RasterPainter
from liferender.text.typeface import default_typeface

RED, BLUE = Color(200, 0, 0), Color(0, 0, 200)


def test_a_group_fades_as_one_so_its_items_do_not_show_through_each_other():
    image = pixels(picture([Faded([Box(0, 0, 20, 10, RED), Box(10, 0, 20, 10, BLUE)], 0.5)]))
    assert np.abs(image[5, [5, 15, 25], :3] - [(227.5, 127.5, 127.5), *[(127.5, 127.5, 227.5)] * 2]).max() < 3
    assert (image[50, 50] == WHITE).all()


def test_on_a_clear_ground_a_group_keeps_its_colour():
    drawn = picture([Faded([Box(0, 0, 20, 10, RED)], 0.25)])._replace(background=CLEAR)
    assert pixels(drawn)[5, 5].tolist() == [200, 0, 0, 64]


def test_the_painters_agree_on_a_faded_group():
    layer = Layer(0, 0, 10, np.eye(4, dtype=np.uint8), [Look(WHITE), Look(BLACK)])
    board = CellGrid(150, 10, 40, 40, SQUARE, "square", 10, (WHITE,), (layer,), is_snapped=True)
    words = Text(20, 100, "fading", default_typeface(), 30, BLACK)
    group = Faded([Box(20, 20, 60, 40, RED), Path(circle(80, 50, 25), BLUE), words, board], 0.6)
    assert_painters_agree(picture([Box(0, 30, 300, 15, BLACK), group]))


def test_what_a_fading_group_changes_is_never_left_out_of_the_changed_rectangle():
    painter, box = RasterPainter(), Box(0, 0, 9, 9, RED)
    sequence = [[], [Faded([box], 0.3)], [Faded([box], 0.6)], [Box(50, 50, 5, 5, RED)]]
    rasters = [painter.paint(picture([Box(99, 99, 5, 5, BLUE), *items])) for items in sequence]
    assert len({raster.pixels[4, 4] for raster in rasters}) == 3
    assert all(not raster.changed or raster.changed.corner == (0, 0) for raster in rasters)

"""What the preview says of a cell in a space-time diagram is what its picture shows."""

import numpy as np
import pytest
from helpers import scene

from liferender import simulate
from liferender.cli.preview.pointing import about_cell, cell_at
from liferender.cli.preview.showing import drawn_outputs, showings_of
from liferender.output.encoders.stills import to_image
from liferender.output.render import figure_for
from liferender.paint.raster import RasterPainter
from liferender.record.run import Run

WINDOW = "view: {x: -5, y: 0, width: 11, height: 4}"
DIAGRAMS = {
    "scrolling": f"generations: 12\n{WINDOW}",
    "from a later row": "generations: 12\nview: {x: -5, y: 3, width: 11, height: 4}",
    "from a later start": "start: 5\ngenerations: 12\nview: {x: -5, y: 5, width: 11, height: 4}",
    "in steps": f"generations: 24\nstep: 3\n{WINDOW}",
    "backwards": f"generations: 12\nreverse: true\n{WINDOW}",
    "tweened": f"generations: 8\ntween: 2\n{WINDOW}",
    "growing": "generations: 6",
    "tracked": "generations: 6\nview: track\nwidth: 200\nheight: 100",
    "keyframes": "width: 120\nheight: 60\nfps: 3\nkeyframes:\n"
    "- {time: 0, generation: 0, view: {x: -5, y: 0, width: 10, height: 5}}\n"
    "- {time: 2, generation: 12, view: {x: -6, y: 7, width: 12, height: 6}}",
    "a film": f"width: 120\nheight: 60\nfps: 4\n{WINDOW}\n"
    "shots: [{generations: 3}, {start: previous, generations: 6}]",
}


@pytest.mark.parametrize("text", DIAGRAMS.values(), ids=DIAGRAMS)
def test_each_cell_of_a_diagram_is_told_as_it_is_shown(text):
    spec = scene(f"pattern: O\nrule: W30\nstyle: {{grid: false}}\noutput: a.gif\n{text}")._spec
    (chosen,) = drawn_outputs(spec)
    *_, showing = showings_of(*chosen)
    run, painter = Run(spec.panels[0].world), RasterPainter()
    rows = simulate([0] * 40 + [1] + [0] * 40, 40, 30)
    alive = 0
    shown = list(zip(showing.places, figure_for(*chosen).pictures(), strict=True))
    for place, picture in shown[:: (len(shown) - 1) // 3]:
        dark = np.asarray(to_image(painter.paint(picture)))[..., 1] < 128
        height, width = dark.shape
        spots = (cell_at(place, (x + 0.5) / 14, (y + 0.5) / 7) for x in range(14) for y in range(7))
        for spot in {each.cell: each for each in spots if each}.values():
            x, y = spot.viewport.centre(*spot.cell)
            if 0 <= x < width and 0 <= y < height:
                said = about_cell(spot, lambda _: run)
                assert said.startswith("alive") == dark[int(y), int(x)], (place.moment, spot.cell, said)
                if said != "in an empty row":
                    assert said.startswith("alive") == rows[int(said.split()[3]), 40 + spot.cell[0]]
                    alive += said.startswith("alive")
    assert alive > 8

"""Random nested layouts: nothing overlaps or leaves its page, no text is clipped, and the painters agree."""

from itertools import combinations
from pathlib import Path

import numpy as np
from helpers import needs, pictures
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st
from PIL import Image

from liferender import InputError, Scene
from liferender.figure.compile import compile_figure
from liferender.geometry import Area
from liferender.paint.picture import Box, CellGrid, Text
from liferender.plan import Purpose
from liferender.scene.loader import load_node
from liferender.scene.syntax.nodes import from_python

TEXTS = st.sampled_from(
    [
        "A",
        "Generation {generation}",
        "**Bold** and *more*",
        "A rather longer line of words, which has to wrap",
        r"$\frac{n}{2}$ steps",
    ]
)
STRIP = st.fixed_dictionaries({"layout": st.just("strip"), "generations": st.integers(1, 4)})
AROUND = {"title": TEXTS, "footer": TEXTS, "columns": st.integers(1, 3), "letters": st.just("(a)")}
BOARDS = st.builds(
    lambda keys, strip: keys | (strip or {}),
    st.fixed_dictionaries(
        {"pattern": st.sampled_from(["block", "glider", "pentadecathlon", "lwss"])},
        optional={"caption": TEXTS, "arrow": TEXTS},
    ),
    st.none() | STRIP,
)
LEAVES = st.one_of(
    BOARDS,
    BOARDS,
    st.builds(lambda keys, width: keys | {"width": width}, BOARDS, st.integers(150, 300)),
    st.fixed_dictionaries({"text": TEXTS}),
    st.sampled_from([{"plot": "population", "pattern": "glider", "generations": 8}, {"diagram": "rule"}]),
)


def groups(members):
    layouts = st.sampled_from(["rows", "strip", "single"])
    return st.fixed_dictionaries(
        {"panels": st.lists(members, min_size=1, max_size=4)}, optional=AROUND | {"layout": layouts}
    )


SIZES = st.sampled_from(
    [
        {},
        {"width": 900},
        {"width": 1000, "height": 900},
        {"width": "190mm"},
        {"page": "A4"},
        {"page": {"size": "letter", "margin": "1in"}},
    ]
)
STYLES = st.sampled_from([{}, {"cell_size": 6}, {"font_size": 13}])
SCENES = st.builds(
    lambda keys, size, style: keys | size | {"style": style | {"markup": True}},
    groups(st.recursive(LEAVES, groups, max_leaves=4)),
    SIZES,
    STYLES,
)


def compiled(keys, is_exact=False):
    scene = load_node(from_python(keys, Path.cwd()), "scene")
    try:
        return compile_figure(scene, Purpose(False, is_exact and scene.is_physical))
    except InputError as error:
        assert " needs " in str(error) or "shows no board" in str(
            error
        )  # too little room; nothing to fill in
        assume(False)


def inked(item):
    """Where an item puts ink. Text is taken to reach from its capitals to its descenders."""
    if isinstance(item, CellGrid | Box):
        return Area(item.x, item.y, item.width, item.height)
    if isinstance(item, Text):
        return Area(
            item.x, item.y - 0.72 * item.size, item.typeface.width(item.text) * item.size, 0.94 * item.size
        )
    if [step for step, _ in item.outline] == [*"MLLLLLLZ"]:
        # An arrow counts as its shaft: its label stands beside the head.
        values = [item.outline[corner][1] for corner in (0, 6, 3)]
    else:
        values = [v for _, step in item.outline for v in step]
    (left, top), (right, bottom) = (pick(np.reshape(values, (-1, 2)), axis=0) for pick in (np.min, np.max))
    return Area(left, top, right - left, bottom - top)


def overlap(a, b):
    return min(min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y))


@settings(max_examples=100, phases=[Phase.generate])
@given(SCENES, st.booleans())
def test_no_block_overlaps_another_or_leaves_its_page(keys, is_exact):
    margin = 67 if "page" in keys else 0
    for page in compiled(keys, is_exact).pages:
        inks = [[inked(item) for item in part.still()] for part in page.parts]
        for area in (area for own in inks for area in own):
            assert margin - 0.5 <= area.x <= area.right <= page.width - margin + 1
            assert margin - 0.5 <= area.y <= area.bottom <= page.height - margin + 1
        for ours, theirs in combinations(inks, 2):
            assert [(a, b) for a in ours for b in theirs if overlap(a, b) >= 0.5] == [], keys


@needs("rsvg-convert", "pdftoppm")
@settings(max_examples=8, phases=[Phase.generate])
@given(SCENES.filter(lambda keys: "page" not in keys and not isinstance(keys.get("width"), str)))
def test_raster_and_vector_agree(keys):
    compiled(keys)
    png, *vectors = (pictures(path)[0] for path in Scene(**keys).save("a.png", "a.svg", "a.pdf"))
    height, width = png.shape[:2]
    for vector in vectors:
        blurred = [
            np.asarray(Image.fromarray(p[:height, :width]).convert("L").reduce(4), int) for p in (png, vector)
        ]
        assert np.abs(blurred[0] - blurred[1]).max() < 64

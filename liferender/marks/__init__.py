"""The kinds of mark, a file for each. `KINDS` in `scene/marks.py` lists them, and nothing else knows them.

A file has the `KEYS` that its kind takes, a `read` that makes marks of an `Entry`, and a class that draws:
an `Overlay` gives items that lie over the cells, and a `CellMark` changes how cells look.
What most of them are made with can be imported from here.
"""

from liferender.figure.marks.sheet import Overlay, Sheet
from liferender.figure.marks.strokes import STROKE_KEYS, Stroked, cut
from liferender.paint.picture import Box, Item, Path, Text
from liferender.scene.looks.style import Style
from liferender.scene.mark_entry import TARGET_KEYS, Entry
from liferender.scene.marks import Anchor, Mark, Sketch
from liferender.scene.selectors import CELLS, TARGET, Selector
from liferender.scene.syntax.forms import Key

__all__ = [
    "CELLS", "STROKE_KEYS", "TARGET", "TARGET_KEYS", "Anchor", "Box", "Entry", "Item", "Key", "Mark",
    "Overlay", "Path", "Selector", "Sheet", "Sketch", "Stroked", "Style", "Text", "cut",
]  # fmt: skip

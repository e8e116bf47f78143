"""The keys that put panels together: blocks, their text, and pages."""

import re
from fractions import Fraction

from liferender.errors import Problems
from liferender.scene.pages import PAPERS, Paper
from liferender.scene.panel_numbering import read_numbering
from liferender.scene.syntax.forms import Either, Key, ListOf, Record, Scalar, normalised
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import BOOLEAN, SOURCE, TEXT, Length, choice, length, whole

_SIDE = length("whole pixels, or a length such as 80mm")
_ANY_LENGTH = length("a length such as 18mm", whole_pixels=False)


def _margin(node: Node) -> Length:
    is_zero = re.fullmatch(r"0+\s*(px|mm|cm|in|pt)?", node.text.strip())
    return Length(Fraction()) if is_zero else _ANY_LENGTH.convert(node, Problems())


def _paper(node: Node) -> Paper | list[Length] | None:
    """A name, or two lengths with an x between. In 210x297mm the unit is both sides'."""
    name, _, turn = normalised(node.text).partition("_")
    if name in PAPERS and turn in ("", "landscape"):
        return PAPERS[name].landscape() if turn else PAPERS[name]
    sides = re.fullmatch(r"([\d.]+)\s*([a-z]{2})?\s*[x×]\s*([\d.]+)\s*([a-z]{2})?", node.text.strip().lower())
    if not sides:
        return None
    texts = sides[1] + (sides[2] or sides[4] or ""), sides[3] + (sides[4] or "")
    return [_SIDE.convert(Node(node.place, node.folder, text), Problems()) for text in texts]


_PAPERS = "A0 to A6, letter, legal, tabloid or slide (each may add landscape), or two lengths: [297mm, 210mm]"
_PAPER = Scalar(_PAPERS, _paper, {"type": "string"})
_SIDES = ListOf(_PAPERS, _SIDE, length=2)
PAGE_KEYS = {
    "size": Key(
        Either(_PAPERS, _PAPER, _SIDES),
        "`A0` to `A6`, `letter`, `legal`, `tabloid` or `slide` (16:9), each also with `landscape` after it; "
        "or a width and a height.",
        "A4",
    ),
    "margin": Key(
        Scalar(_ANY_LENGTH.expected, _margin, {"type": ["string", "number"]}),
        "The empty border on all four sides.",
        "18mm",
    ),
}
PAGE = Either("{size, margin}", _PAPER, _SIDES, Record("{size, margin}", PAGE_KEYS))

BLOCK_KEYS = {
    "columns": Key(
        whole(1),
        "The number of boards in a row of a strip or of panels.",
        "one row of up to eight, else even rows",
    ),
    "width": Key(_SIDE, "The picture's or panel's width: pixels, or mm, cm, in or pt.", "from `cell_size`"),
    "height": Key(_SIDE, "The picture's or panel's height.", "from `cell_size`"),
    "title": Key(TEXT, "Text above the whole figure or panel. Placeholders are filled in."),
    "footer": Key(
        TEXT,
        "Text below the whole figure or panel. With `page`, it is on every page, and `{page}` is filled in.",
    ),
    "letters": Key(
        Scalar("a form such as (a)", lambda node: read_numbering(node.text), {"type": ["string", "integer"]}),
        "Numbers the panels in this form: `(a)`, `A.`, `1` or `(i)`.",
    ),
}
_SERIES = "population, births, deaths or count[NAME]"
CONTENT_KEYS = {
    "text": Key(TEXT, "In place of a board: a paragraph, or a table's heading."),
    "plot": Key(
        Either(_SERIES, SOURCE, ListOf(f"a list of {_SERIES}", SOURCE, least=1)),
        "In place of a board: `population`, `births`, `deaths`, `count[NAME]` or a list, against generation.",
    ),
    "scale": Key(choice("linear", "log"), "A plot's vertical axis: `linear` or `log`.", "linear"),
    "diagram": Key(
        Scalar("rule", lambda node: None, {}, ("rule",)), "In place of a board: `rule` draws the rule itself."
    ),
}
EXTENDS = Key(
    Either("a scene file or a list of them", SOURCE, ListOf("a list of scene files", SOURCE)),
    "Scene files whose keys this scene or panel starts from.",
)
MEMBER_KEYS = {
    "arrow": Key(TEXT, "The text on the arrow that leads into this panel.", "the generations that pass"),
    "detail_of": Key(
        whole(0), "Makes this panel an enlargement of an earlier one in the same list. Panels count from 0."
    ),
    "page_break": Key(BOOLEAN, "`true` starts a new page with this panel.", "false"),
}

"""TeX math as outlines. ziamath lays it out, in the font that it brings."""

import logging
import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from liferender.color import Color, parse_color
from liferender.errors import InputError, quoted, suggestion
from liferender.geometry import Outline, part_way

LONGEST_FORMULA = 1000  # characters
DEEPEST_FORMULA = 30  # groups inside one another
BLANK = "\ue000"  # In TeX, it stands for text that is filled in later.
_ENVIRONMENTS = ["aligned", "array", "cases", *(f"{kind}matrix" for kind in ("", "small", *"pbBvV"))]
_STEPS = {"moveTo": "M", "lineTo": "L", "curveTo": "C", "qCurveTo": "C", "closePath": "Z"}
_BEARING = 6  # hundredths of an em on each side, since the bar of a fraction has none
_SIZE = 100  # ziamath rounds to thousandths of a pixel.


class Formula(NamedTuple):
    """Measures are in ems, from the left end of the baseline."""

    layers: tuple[tuple[Color | None, Outline], ...]  # None is the colour of the text around it
    width: float
    ascent: float
    descent: float


@lru_cache(maxsize=256)
def typeset(tex: str, is_display: bool = False, fillings: tuple[str, ...] = ()) -> Formula:
    _check(tex)
    math = _ziamath()
    try:
        root = math(_mathml(tex, is_display, fillings), _SIZE).node
        left = min(0, root.bbox.xmin) - _BEARING
        runs = groupby(_paths(root, -left, 0), lambda path: path[0])
        layers = tuple((color, _outline(" ".join(path for _, path in run))) for color, run in runs)
    except InputError:
        raise
    except RecursionError:
        raise _too_deep() from None
    except Exception:  # Neither library has one exception for TeX that it cannot read.
        fix = r"Give each command, ^ and _ what it needs, and each \left a \right."
        raise InputError(f"the formula {_shown(tex)} cannot be read", fix) from None
    ys = [y for _, outline in layers for _, values in outline for y in values[1::2]]
    width = (max(root.bbox.xmax, root.xadvance()) + _BEARING - left) / _SIZE
    return Formula(layers, width, -min([0, *ys]), max([0, *ys]))


@cache
def _ziamath() -> Any:
    """Its class for formulas, with two of its habits mended."""
    from xml.etree.ElementTree import tostring

    from ziamath.nodes.mrow import Mrow
    from ziamath.zmath import Math

    # It logs through `logging.debug` and the like, which give the host's root logger a handler.
    logger = logging.getLogger("ziamath")
    logger.addHandler(logging.NullHandler())
    for name, module in list(sys.modules.items()):
        if name.startswith(("ziamath.", "ziafont.")) and getattr(module, "logging", None) is logging:
            module.logging = logger  # type: ignore[attr-defined]

    # It lays out each group twice, first in draft for its height, so the time doubles with each level
    # of nesting. Here a formula keeps the drafts of its groups.
    lay_out = Mrow._setup_single_line

    def lay_out_with_drafts(row: Any, line: list[Any], **context: Any) -> None:
        if not context.get("nostretch"):
            return lay_out(row, line, **context)
        formula = row
        while not isinstance(formula, Math):
            formula = formula.parent
        drafts = vars(formula).setdefault("drafts", {})
        settings = {name: value for name, value in context.items() if name not in ("rowymin", "rowymax")}
        key = repr((row.style, row.size, settings, [tostring(child) for child in line]))
        if key not in drafts:
            lay_out(row, line, **context)
            drafts[key] = {name: getattr(row, name) for name in ("nodes", "nodexy", "bbox", "_xadvance")}
        vars(row).update(drafts[key])

    Mrow._setup_single_line = lay_out_with_drafts  # type: ignore[method-assign, assignment]
    return Math


def _mathml(tex: str, is_display: bool, fillings: tuple[str, ...]) -> Any:
    from html import escape, unescape
    from xml.etree.ElementTree import fromstring

    from ziamath.tex import tex2mml

    def as_typed(text: re.Match[str]) -> str:
        return text[1] + escape(re.sub(r"\\([&%#$_{}])", r"\1", unescape(text[2])))

    # The converter leaves what is in \text{...} unescaped.
    source = tex2mml(tex.replace(BLANK, rf"\text{{{BLANK}}}"), inline=not is_display)
    root, texts = fromstring(re.sub("(<mtext[^>]*>)(.*?)(?=</mtext>)", as_typed, source)), iter(fillings)
    for element in root.iter():
        if unknown := re.search(r"\\[A-Za-z]+", element.text or ""):
            raise InputError(f"there is no TeX command {unknown[0]}", "Check its spelling.")
        if element.text == BLANK:
            element.text = next(texts, "")
    if _depth(root) - 1 > DEEPEST_FORMULA:  # The whole formula is a group too.
        raise _too_deep()
    return root


def _depth(element: Any) -> int:
    return element.tag.endswith(("mrow", "mtd")) + max(map(_depth, element), default=0)


def _too_deep() -> InputError:
    return InputError(f"a formula is nested past the limit of {DEEPEST_FORMULA} levels", "Split it.")


def _shown(tex: str) -> str:
    """Unlike `quoted`, it leaves backslashes single."""
    return quoted(tex.replace(BLANK, "...")).replace("\\\\", "\\")


def _check(tex: str) -> None:
    """For the mistakes that the libraries would pass over."""
    if len(tex) > LONGEST_FORMULA:
        raise InputError(f"a formula is over the limit of {LONGEST_FORMULA:,} characters", "Split it.")
    if re.search(r"[\a\b\t\v\f\r\x1b]|\n(?:eq?|u|ot|otin|abla)\b", tex):
        raise InputError(
            f"YAML took a backslash in the formula {_shown(tex)} for an escape",
            "Put the text in single quotes, not double ones.",
        )
    bare, depth = re.sub(r"\\.", "", tex), 0
    for character in bare:
        depth += (character == "{") - (character == "}")
        if depth < 0:
            break
    if depth:
        raise InputError(
            f"the braces in the formula {_shown(tex)} do not pair up", "Add the one that is missing."
        )
    for name in re.findall(r"\\begin\s*\{([^}]*)\}", tex):
        if name not in _ENVIRONMENTS:
            raise InputError(f"there is no TeX environment {quoted(name)}", suggestion(name, _ENVIRONMENTS))
    if "%" in bare:
        raise InputError(f"the % in the formula {_shown(tex)} would hide the rest of it", r"Write \%.")


def _paths(node: Any, x: float, y: float) -> Iterator[tuple[Color | None, str]]:
    """The colour and the SVG path data of each glyph and rule of ziamath's layout."""
    if getattr(node, "phantom", False):
        return
    for (dx, dy), inner in zip(getattr(node, "nodexy", ()), getattr(node, "nodes", ()), strict=True):
        yield from _paths(inner, x + dx, y + dy)
    for path in _own_paths(node, x, y):
        yield None if node.style.mathcolor in ("black", None) else parse_color(node.style.mathcolor), path


def _own_paths(node: Any, x: float, y: float) -> Iterator[str]:
    from ziamath import drawable

    match node:
        case drawable.Glyph():
            if node.glyph.index == 0:
                raise InputError(
                    f"the math font has no glyph for {quoted(node.char)}", "Put it outside the $ signs."
                )
            if (path := node.glyph.svgpath(x, y, node.size / node.glyph.DFLT_SIZE_PT)) is not None:
                yield from (part.attrib["d"] for part in path.iter("path"))
        case drawable.HLine():
            yield _rule(x, y, node.length, node.lw)
        case drawable.VLine():
            yield _rule(x - node.lw / 2, y, node.lw, node.height)
        case drawable.Box():
            top, line = y - node.height, node.lw
            yield from (_rule(x, level, node.width + line, line) for level in (top, y))
            yield from (_rule(side, top, line, node.height) for side in (x, x + node.width))
        case drawable.Diagonal():
            yield f"M{x} {y - node.height}l{node.width} {node.height}h{node.lw}l{-node.width} {-node.height}z"


def _rule(x: float, y: float, width: float, height: float) -> str:
    """Wound as the font's glyphs are, or the two would cancel where they overlap."""
    return f"M{x} {y}h{width}v{height}h{-width}z"


def _outline(path: str) -> Outline:
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.svgLib.path import parse_path

    parse_path(path, pen := RecordingPen())
    steps, last = [], (0.0, 0.0)
    for name, points in pen.value:
        if name == "qCurveTo":  # An outline's curves are cubic.
            control, end = points
            points = part_way(last, control, 2 / 3), part_way(end, control, 2 / 3), end
        if name != "endPath":
            steps.append((_STEPS[name], tuple(value / _SIZE for point in points for value in point)))
        last = points[-1] if points else last
    return tuple(steps)

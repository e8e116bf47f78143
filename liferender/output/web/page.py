"""Puts a player, a playground or an exercise together as one HTML page."""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from html import escape
from importlib.resources import files
from string import Template

import numpy as np

from liferender.color import Color
from liferender.errors import InputError
from liferender.life.rules import Ability, Rule
from liferender.paint.shapes import outline
from liferender.paint.svg import path_data
from liferender.scene.looks.style import Style
from liferender.scene.prose import Prose
from liferender.scene.spec import Panel
from liferender.text.formula import typeset
from liferender.text.markup import Math, Words

CSS_DPI = 96
_TRIED_SIDE = 64  # cells
# The scripts are modules, so that each can be read and linted alone. A page runs them as one.
_MODULE_WORDS = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)
_SCRIPTS = {
    "player": "controls player",
    "playground": "controls store stepper rle history links painter gestures playground",
    "exercise": "controls store exercise",
}


def web_page(
    kind: str, title: str, setup: object, surface: str, work: Sequence[str] = (), **parts: str
) -> bytes:
    """`setup` goes to the script, and `surface` shows without it. All colours are in those two: the skin.

    `work` has a `work_name` for each thing that the reader fills in. `parts` fill in the kind's HTML file.
    """
    shared = {name: _file(f"{name}.html") for name in ("buttons", "speeds")}
    page = Template(_file("page.html")).substitute(
        kind=kind,
        title=escape(title),
        work=" ".join(work),
        setup=escape(json.dumps(setup, separators=(",", ":")), quote=False).replace("'", "&#39;"),
        surface=surface,
        style=_file("controls.css") + _file(f"{kind}.css"),
        controls=Template(_file(f"{kind}.html")).substitute(shared | parts),
        script="".join(_MODULE_WORDS.sub("", _file(f"{name}.js")) for name in _SCRIPTS[kind].split()),
    )
    return page.encode(errors="replace")


def fragment_of(page: str) -> str:
    """The part of a page that works inside any other."""
    return page.partition('<main id="liferender-page">\n')[2].rpartition("</main>")[0]


def with_dark_skin(light: str, dark: str) -> str:
    """One fragment from those of a scene in two styles. Its script changes the skin with the site's theme."""
    setup, surface = dark.partition(" data-setup=")[2].partition("\n<template>")[0].split(">\n", 1)
    skin = f'<template class="dark" data-setup={setup}>{surface}</template>'
    return light.replace("</div>\n<script>", f"{skin}\n</div>\n<script>", 1)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def work_name(cells: object, words: str) -> str:
    """What `store.js` keeps a reader's work under. Whatever changes a name loses that work."""
    return f"{digest(cells)}.{digest(words) if words else ''}"


def rule_digest(rule: Rule) -> str:
    """Of what it makes of one fixed soup, since its name and its wording are only words."""
    side = _TRIED_SIDE + 2 * rule.radius
    noise = np.frombuffer(hashlib.shake_128().digest(side * side), np.uint8).astype(int)
    soup = (noise % rule.states).astype(np.uint8).reshape(side, side)
    with suppress(InputError):  # A written rule may fail on cells that its own pattern never has.
        if rule.can(Ability.STEPS):
            return digest([rule.states, rule.step(soup, 0).astype(int).tolist()])
    return ""


def prose_html(prose: Prose, values: Mapping[str, int | str]) -> str:
    """Text that the browser can wrap, select and read aloud. Formulas are outlines in the text's colour."""
    spans = prose.in_turn[-1].filled(values).spans
    return "".join(_formula(span) if isinstance(span, Math) else _words(span) for span in spans)


def css(color: Color | None) -> str | None:
    return color and color.hex + (f"{color.alpha:02x}" if color.alpha < 255 else "")


def shape_path(style: Style) -> str:
    """A live cell's outline around (0, 0), in a cell of side 1. It is empty for a square that fills that."""
    size = style.shape_size or (1 if style.shape in ("square", "hexagon") else 0.8)
    return "" if (style.shape, size) == ("square", 1) else path_data(outline(style.shape, size))


def suits_any_theme(panel: Panel) -> bool:
    """Whether the board is black on white only for want of a choice, so that a dark page may swap them."""
    style, rule = panel.style, panel.world.rule
    colors = style.alive, style.dead, style.invert, style.colormap, style.states, rule.colors
    return rule.states == 2 and not (any(colors) or panel.legend or panel.marks)


def _words(words: Words) -> str:
    html = escape(words.text).replace("\n", "<br>")
    html = f"<em>{html}</em>" if words.emphasis.italic else html
    return f"<strong>{html}</strong>" if words.emphasis.bold else html


def _formula(math: Math) -> str:
    layers, width, ascent, descent = typeset(*math)
    paths = (
        f'<path d="{path_data(shape)}" fill="{color.hex if color else "inherit"}"/>'
        for color, shape in layers
    )
    return (
        f'<svg role="img" aria-label="{escape(Prose((math,)).plain)}" fill="currentColor"'
        f' viewBox="0 {-ascent:.3f} {width:.3f} {ascent + descent:.3f}"'
        f' style="width: {width:.3f}em; vertical-align: {-descent:.3f}em; overflow: visible">'
        f"{''.join(paths)}</svg>"
    )


def _file(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")

"""The options of a block in a document. They are the same in every host."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from liferender.errors import InputError

_ANSWERS = {"": True, "true": True, "yes": True, "false": False, "no": False}
_CHOICES = {"format": ("svg", "png", "gif", "webp"), "align": ("left", "center", "right")}
_WIDTH = re.compile(r"(\d+(?:\.\d+)?|\.\d+) *(%|px|mm|cm|in|pt|pc|em|ex|)")
_WORD = re.compile(r"""([^\s={},]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s},]*)))?""")
_PLACES = {
    "": "",
    "left": "float:left;margin-right:1em",
    "center": "margin-inline:auto",
    "right": "float:right;margin-left:1em",
}


class Options(NamedTuple):
    file: str = ""
    player: bool = False
    interactive: bool = False
    source: bool = False
    format: str = ""  # for the web; left out, SVG for a still and GIF for an animation
    width: str = ""  # with its unit
    align: str = ""
    caption: str = ""
    alt: str = ""

    @staticmethod
    def read(asked: Mapping[str, str]) -> "Options":
        return Options()._replace(**{name: _value(name, text.strip()) for name, text in asked.items()})  # type: ignore[arg-type]

    def box_css(self, is_html: bool) -> str:
        """For the element that gives a picture and its caption their width and place on a web page."""
        side = self.align or ("center" if self.caption and self.width else "")
        # A player has no width of its own to fit.
        own = {"left": "50%", "right": "50%"}.get(side, "") if is_html else side and "fit-content"
        width = self.width or own
        return ";".join(filter(None, [width and f"width:{width};max-width:100%", _PLACES[side]]))


def words_of(line: str) -> dict[str, str]:
    """Options as a fence's first line gives them: `player caption="A ship" width=30%`."""
    return {name: "".join(values) for name, *values in _WORD.findall(line)}


def _value(name: str, text: str) -> str | bool:
    if name not in Options._fields:
        raise InputError(f"a block has no option {name!r}", f"Use one of: {', '.join(Options._fields)}.")
    word = text.lower().replace("centre", "center")
    if Options._field_defaults[name] is False:
        if word not in _ANSWERS:
            raise InputError(f"`{name}` cannot be {text!r}", "Use one of: true, false.")
        return _ANSWERS[word]
    if name in _CHOICES:
        if word not in _CHOICES[name]:
            raise InputError(f"`{name}` cannot be {text!r}", f"Use one of: {', '.join(_CHOICES[name])}.")
        return word
    if name == "width":
        if not (width := _WIDTH.fullmatch(word)):
            raise InputError(f"`width` cannot be {text!r}", "Give a share or a length, such as 40% or 6cm.")
        return width[1] + (width[2] or "px")
    return text

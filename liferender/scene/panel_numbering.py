"""The form in which panels are numbered: (a), A., 1, (i) and the like."""

import re
from typing import NamedTuple

from liferender.errors import InputError, quoted
from liferender.scene.syntax.forms import Scalar
from liferender.scene.syntax.nodes import Node

_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


class PanelNumbering(NamedTuple):
    before: str
    first: str
    after: str

    def nth(self, index: int) -> str:
        """From 0. After z come aa, ab and so on."""
        text = {"a": _alphabetic, "i": _roman, "1": "{}".format}[self.first.lower()](index + 1)
        return self.before + (text.upper() if self.first.isupper() else text) + self.after


def _numbering(node: Node) -> PanelNumbering:
    if not (form := re.fullmatch(r"(.*)(?<![^\W_])([aA1iI])(?![^\W_])(.*)", node.text)):
        raise InputError(
            f"{quoted(node.text)} does not show how to number the panels",
            "Write the first panel's, with a, A, 1, i or I: for example (a), A. or 1.",
        )
    return PanelNumbering(*form.groups())


LETTERS = Scalar("a form such as (a)", _numbering, {"type": ["string", "integer"]})


def _alphabetic(number: int) -> str:
    earlier, last = divmod(number - 1, 26)
    return (_alphabetic(earlier) if earlier else "") + chr(ord("a") + last)


def _roman(number: int) -> str:
    text = ""
    for numeral, value in _NUMERALS.items():
        count, number = divmod(number, value)
        text += numeral * count
    return text

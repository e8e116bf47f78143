"""The keys of a film's shots."""

import re
from typing import Any

from liferender.errors import InputError, Problems, in_shot, quoted
from liferender.scene.syntax.forms import INVALID, Either, Key, ListOf, Record, Scalar
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import seconds, whole

_TRANSITION = "cut, fade or {fade: SECONDS}"


def _refuse_bare_seconds(node: Node) -> None:
    if seconds := re.fullmatch(r"(?:fade)?[\s:]*([\d.]+)\s*s?", node.text.strip().lower()):
        raise InputError(f"expected {_TRANSITION}, not {quoted(node.text)}", f"Write {{fade: {seconds[1]}}}.")


_FADE = Record("{fade: SECONDS}", {"fade": Key(seconds(), "Seconds.", is_required=True)})
SHOT_KEYS = {
    "transition": Key(
        Either(_TRANSITION, Scalar(_TRANSITION, _refuse_bare_seconds, {}, ("cut", "fade")), None, _FADE),
        "What leads into this shot: `cut`, `fade` (half a second) or `{fade: SECONDS}`.",
        "cut",
    ),
    "start": Key(
        whole(0).or_words("a whole number or previous", "previous"),
        "May also be `previous`, to go on with the pattern and rule of the shot before, from where it ended.",
        "0",
    ),
}


class Shots(ListOf):
    """A list whose errors say which shot they are in."""

    def convert(self, node: Node, problems: Problems) -> Any:
        if not node.items:
            return super().convert(node, problems)
        shots = []
        for index, item in enumerate(node.items):
            with problems.catching(), in_shot(index):
                own = Problems()
                shots.append(self._item.read(item, own))
                own.raise_any()
        return INVALID if any(shot is INVALID for shot in shots) else shots

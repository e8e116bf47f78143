"""Expands a film's `shots`. They inherit the film's keys, as panels do."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import itemgetter
from typing import Any

from liferender import limits
from liferender.errors import InputError, Problems, located, quoted
from liferender.feedback import note
from liferender.scene.expand.inheritance import NOT_BOARDS, Branch, KeyReader, Keys
from liferender.scene.keys.patterns import WORLD_KEYS
from liferender.scene.keys.table import INHERITED, SHOT
from liferender.scene.syntax.forms import INVALID, Either, Fields, Key, ListOf, Record, Scalar
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import seconds

_SECONDS = {"cut": Fraction(), "fade": Fraction(1, 2)}
_WORLD = *WORLD_KEYS, "variant"
_NEVER_ON_A_CARD = "pattern", "recording", "panels", "plot", "diagram"
_NOT_BESIDE_SHOTS = "panels", *NOT_BOARDS, "page"
_NOT_INHERITED = "duration", "hold", "tween", "title", "footer", "layout", "columns", "letters"
_TRANSITION = "cut, fade or {fade: SECONDS}"


class _Shots(ListOf):
    """A list whose errors say which shot they are in."""

    def convert(self, node: Node, problems: Problems) -> Any:
        if not node.items:
            return super().convert(node, problems)
        shots = []
        for number, item in enumerate(node.items, 1):
            with problems.in_shot(number):
                shots.append(self._item.read(item, problems))
        return INVALID if any(shot is INVALID for shot in shots) else shots


def _refuse_bare_seconds(node: Node) -> None:
    if seconds := re.fullmatch(r"(?:fade)?[\s:]*([\d.]+)\s*s?", node.text.strip().lower()):
        raise InputError(f"expected {_TRANSITION}, not {quoted(node.text)}", f"Write {{fade: {seconds[1]}}}.")


SHOTS = _Shots("a list of shots", SHOT, least=1)
TRANSITION = Either(
    _TRANSITION,
    Scalar(_TRANSITION, _refuse_bare_seconds, {}, ("cut", "fade")).then(_SECONDS.get),
    None,
    Record("{fade: SECONDS}", {"fade": Key(seconds(), "Seconds.", is_required=True)}).then(
        itemgetter("fade")
    ),
)


def shots_of(
    film: Keys, reader: KeyReader, expanded: Callable[[Keys], Branch], problems: Problems
) -> list[Branch]:
    with located(film.fields.place_of("shots")):
        limits.check_panels(len(film.fields.get("shots", [])))
    _check_film(film.fields, problems)
    shots = list[Branch]()
    for number, own in enumerate(film.fields.get("shots", []), 1):
        goes_on = own.get("start") == "previous"
        if goes_on and problems.found:  # The shot that it goes on from may be missing.
            continue
        with problems.in_shot(number, own.place):
            with located(own.place_of("start")):
                keys = reader.of_shot(own, _going_on(own, film, shots) if goes_on else film)
                if goes_on and "keyframes" in keys.fields.only(keys.stated) | film.fields:
                    fix = "Give the shot a `pattern`, and its first keyframe the `generation` to start from."
                    raise InputError("`start: previous` does not go with `keyframes`", fix)
            if "shots" in keys.fields.nodes:
                raise InputError(
                    "a shot cannot extend a film", "Copy its shots here.", own.place_of("extends")
                )
            if not goes_on and _is_card(keys):
                bare = film._replace(fields=film.fields.only(["style"]))
                shots.append(Branch(reader.of_shot(own, bare), is_card=True, number=number))
            else:
                shots.append(expanded(keys)._replace(number=number))
    return shots


def _going_on(own: Fields, film: Keys, earlier: Sequence[Branch]) -> Keys:
    """The film's keys, with the pattern and rule of the last shot that has any."""
    boards = next(filter(None, map(_boards, reversed(earlier))), [])
    if not boards:
        raise InputError("no shot with a pattern comes before this one", "Give `start` a number.")
    if len({board.world_identity for board in boards}) > 1:
        fix = "Give this shot a `pattern`, and `start` a number."
        raise InputError("the shot before has several patterns, so it is not clear which goes on", fix)
    if key := next((key for key in _WORLD if key in own), None):
        raise InputError(f"`start: previous` takes its `{key}` from the shot before", f"Remove `{key}`.")
    fields = film.fields.without(_WORLD).overlaid(boards[-1].fields.only(WORLD_KEYS))
    return film._replace(fields=fields, variants=boards[-1].variants)


def _boards(shot: Branch) -> list[Keys]:
    leaves = [] if shot.is_card else shot.leaves()
    return [leaf.keys for leaf in leaves if not leaf.keys.fields.mentions(*NOT_BOARDS)]


def _is_card(keys: Keys) -> bool:
    own = keys.fields.only(keys.stated)
    if not ("title" in own or "text" in own) or any(key in own.nodes for key in _NEVER_ON_A_CARD):
        return False
    if unused := sorted(own.keys() & INHERITED - {"style", "caption"}):
        place = own.place_of(unused[0])
        message = f"a shot with words and no `pattern` of its own is a card, so `{unused[0]}` does nothing"
        note(message, place)
    return True


def _check_film(fields: Fields, problems: Problems) -> None:
    for key in (key for key in _NOT_BESIDE_SHOTS if key in fields):
        fix = "Give the film a `width` and a `height`." if key == "page" else "Move it into a shot."
        problems.add(f"`{key}` does not go with `shots`", fix, fields.place_of(key))
    if any(not key.is_settled for key in fields.get("vary", [])):
        fix = 'Name each varied key in `output`, as in "film-{rule}.mp4", or move `vary` into a shot.'
        problems.add("films cannot stand side by side", fix, fields.place_of("vary"))
    for key in (key for key in _NOT_INHERITED if key in fields):
        note(f"shots do not inherit `{key}`; give it to each shot that should have it")

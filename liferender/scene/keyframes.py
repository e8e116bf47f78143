"""Keyframes as they were asked for: a track of generations and a track of views."""

from fractions import Fraction
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from liferender import limits
from liferender.errors import Place, Problems
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.scene.keys.places import read_rect
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.scalars import Length

FILM_FPS = Fraction(30)
_WIDTH, _HEIGHT = Length(Fraction(1280)), Length(Fraction(720))
_REPLACED = "generations", "start", "step", "view"
Value = TypeVar("Value")


class Keyframe(NamedTuple, Generic[Value]):
    time: Fraction
    value: Value
    is_linear: bool  # how it is approached
    place: Place | None


class Keyframes(NamedTuple):
    """Neither track is empty."""

    seconds: Fraction
    fps: Fraction
    tweens: bool
    generations: list[Keyframe[int]]
    views: list[Keyframe[Rect | str]]

    @property
    def frames(self) -> int:
        return round(self.seconds * self.fps) + 1


def read_keyframes(fields: Fields, scene: Fields, problems: Problems) -> Keyframes | None:
    """A panel's, at the pace of its scene."""
    entries: list[Fields] = fields.get("keyframes", [])
    if not entries:
        return None
    for key in (key for key in _REPLACED if key in fields):
        fix = "Move it into a keyframe." if key == "view" else "Give each keyframe its `generation`."
        problems.add(f"`keyframes` takes the place of `{key}`", fix, fields.place_of(key))
    _check_times(entries, problems)
    generations = [
        _keyframe(each, "generation", each["generation"]) for each in entries if "generation" in each
    ]
    for earlier, later in pairwise(generations):
        if later.value < earlier.value:
            problems.add(
                f"generation {later.value:,} comes after generation {earlier.value:,}",
                "Generations must never decrease. To play the whole film backwards, add `reverse: true`.",
                later.place,
            )
    if len(generations) == 1 and generations[0].value and "generation" not in entries[0]:
        note(
            f"the film stays at generation {generations[0].value:,}; give the first keyframe `generation: 0`"
        )
    views: list[Keyframe[Rect | str]] = []
    for entry in (entry for entry in entries if "view" in entry):
        with problems.catching(entry.place_of("view")):
            views.append(_keyframe(entry, "view", _view(entry["view"])))
    place = fields.place_of("keyframes")
    return Keyframes(
        entries[-1]["time"],
        scene.get("fps", FILM_FPS),
        scene.get("tween") is True,
        generations or [Keyframe(Fraction(), 0, False, place)],
        views or [Keyframe(Fraction(), "first", False, place)],
    )


def film_canvas(width: Length | None, height: Length | None) -> tuple[Length, Length]:
    """One side alone keeps the usual shape."""
    shape = _WIDTH.amount / _HEIGHT.amount
    if width:
        return width, height or _scaled(width, 1 / shape)
    return (_scaled(height, shape), height) if height else (_WIDTH, _HEIGHT)


def _scaled(side: Length, factor: Fraction) -> Length:
    amount = side.amount * factor
    return side._replace(amount=amount if side.is_physical else Fraction(max(1, round(amount))))


def check_tween(scene: Fields, has_keyframes: bool, problems: Problems) -> None:
    tween, place = scene.get("tween", 1), scene.place_of("tween")
    if tween is True and not has_keyframes and not problems.found:
        problems.add(
            "`tween: true` needs `keyframes`", "Give the pictures to a frame, such as `tween: 4`.", place
        )
    if tween > 1 and has_keyframes:
        problems.add("with `keyframes`, `fps` gives the number of pictures", "Use `tween: true`.", place)


def check_moving_camera(fields: Fields, layout: str, is_flat: bool, problems: Problems) -> None:
    key = "keyframes" if "keyframes" in fields else "view" if fields.get("view") == "track" else None
    if key and (is_flat or layout != "single"):
        problems.add(
            f"a moving camera cannot show a {'1-D rule' if is_flat else layout}",
            "Use `generations` and a fixed `view`" + ("." if is_flat else ", or `view: each`."),
            fields.place_of(key),
        )


def _check_times(entries: list[Fields], problems: Problems) -> None:
    for earlier, later in pairwise(entries):
        if later["time"] <= earlier["time"]:
            problems.add(
                f"this keyframe is at {float(later['time']):g} s, and the one before it "
                f"at {float(earlier['time']):g} s",
                "Times must increase. Sort the keyframes, and merge those that have the same time.",
                later.place_of("time"),
            )


def _keyframe(entry: Fields, key: str, value: Value) -> Keyframe[Value]:
    return Keyframe(entry["time"], value, entry.get("ease") == "linear", entry.place_of(key))


def _view(value: Rect | Fields | str) -> Rect | str:
    if isinstance(value, str):
        return value
    limits.check_bounds(rect := read_rect(value))
    return rect

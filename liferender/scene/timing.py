"""How a shot asks to be played, and the keys for that. `plan/time/` chooses what it leaves open."""

from fractions import Fraction
from typing import Any, NamedTuple

from liferender.errors import Places
from liferender.geometry import Rect
from liferender.scene.keys import view_or
from liferender.scene.syntax.forms import Either, Fields, Form, Late, Scalar, key, keyed, record_of
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import BOOLEAN, choice, number, seconds, whole

VIDEO_FPS = Fraction(30)


@keyed
class When(NamedTuple):
    """A generation that is named by what happens in it."""

    # A `Selector`, once the panel's world is known.
    when: Any = key(
        Late("scene.selectors.CELLS"),
        "The first generation after `start` in which a new copy or object is picked; for fixed cells, "
        "in which one comes alive.",
        is_required=True,
    )
    nth: int = key(whole(1), "Which of those generations it is: 2 takes the second.", unset=1)
    place: Places = Places()


WHEN = record_of(When, "{when: CELLS}")
Generation = int | When | str  # a word is "stable"; or as a shot's `start`, "previous"


def generation_or(*words: str) -> Form:
    """The form of a generation, where those words may stand too."""
    expected = ", ".join(["a whole number", *words, "stable or {when: CELLS}"])
    return Either(expected, whole(0).or_words(expected, *words, "stable"), None, WHEN)


GENERATION = generation_or()


@keyed
class Hold(NamedTuple):
    first: Fraction = key(seconds(), "Extra seconds on the first frame.", unset=Fraction())
    last: Fraction = key(seconds(), "Extra seconds on the last frame.", unset=Fraction())


def _tween(node: Node) -> Any:
    switch = BOOLEAN.parse(node)
    return _PICTURES.parse(node) if switch is None else switch or 1


_PICTURES = whole(1, 1000)
_TWEEN = Scalar(
    "a whole number from 1 to 1,000, or true", _tween, {"anyOf": [_PICTURES.schema(), BOOLEAN.schema()]}
)


@keyed
class Timing(NamedTuple):
    """None stands for a key that the scene leaves out."""

    fps: Fraction | None = key(number(0.0001, 1000), "Frames a second.", "10; 30 in a film; `auto` chooses")
    duration: Fraction | None = key(
        seconds(0.001),
        "The length in seconds, `hold` included. It chooses whichever of `step` and `fps` is left out.",
        "from `fps`",
    )
    hold: Hold | None = key(
        record_of(Hold, "{first, last}"), "`{first, last}`: extra seconds on those frames."
    )
    tween: int | bool = key(
        _TWEEN,
        "The number of pictures for each frame, in which cells grow and shrink and a moving view glides. "
        "With `keyframes`, write `true`.",
        unset=1,
    )
    place: Places = Places()


@keyed
class Keyframe(NamedTuple):
    time: Fraction = key(seconds(), "Seconds from the start.", is_required=True)
    generation: Generation | None = key(GENERATION, "The generation at that time.", "between its neighbours")
    view: Rect | str | None = key(
        view_or("all", "core"),
        "The view at that time: a rectangle, `all` or `core`.",
        "between its neighbours",
    )
    ease: str = key(choice("smooth", "linear"), "How it is approached: `smooth` or `linear`.", unset="smooth")
    place: Places = Places()


KEYFRAME = record_of(Keyframe, "a keyframe such as {time: 4, generation: 60}")


def furthest(fields: Fields, usual_start: int = 0) -> int:
    """The last generation that a panel's keys give as a number."""
    asked, start = fields.get("generations"), fields.get("start", usual_start)
    named = asked if isinstance(asked, list) else [each.generation for each in fields.get("keyframes", [])]
    usual = sum(each for each in (start, asked) if isinstance(each, int))
    return max((each for each in named if isinstance(each, int)), default=usual)

"""How a shot asks to be played, and the keys for that. `plan/time/` chooses what it leaves open."""

from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from liferender.errors import InputError, Places, Problems
from liferender.geometry import Rect
from liferender.scene.keys import View
from liferender.scene.syntax.forms import (
    INVALID,
    Either,
    Form,
    Key,
    Late,
    Model,
    Record,
    Schema,
    declared_by,
    filled,
)
from liferender.scene.syntax.scalars import BOOLEAN, choice, number, seconds, whole

VIDEO_FPS = Fraction(30)


class When(NamedTuple):
    """A generation that is named by what happens in it."""

    when: Annotated[
        Any,  # a `Selector`, once the panel's world is known
        Key(
            Late("scene.selectors.CELLS"),
            "The first generation after `start` in which a new copy or object is picked; for fixed cells, "
            "in which one comes alive.",
            is_required=True,
        ),
    ]
    nth: Annotated[int, Key(whole(1), "Which of those generations it is: 2 takes the second.")] = 1
    place: Places = Places()


class _WhenForm(Record):
    def convert(self, node: Any, problems: Problems) -> Any:
        fields = super().convert(node, problems)
        return INVALID if fields is INVALID else filled(When, fields, when=fields["when"])


WHEN = _WhenForm("{when: CELLS}", declared_by(When))
Generation = int | When | str  # a word is "stable"; or as a shot's `start`, "previous"


def generation_or(*words: str) -> Form:
    """The form of a generation, where those words may stand too."""
    expected = ", ".join(["a whole number", *words, "stable or {when: CELLS}"])
    return Either(expected, whole(0).or_words(expected, *words, "stable"), None, WHEN)


GENERATION = generation_or()


class Hold(NamedTuple):
    first: Annotated[Fraction, Key(seconds(), "Extra seconds on the first frame.")] = Fraction()
    last: Annotated[Fraction, Key(seconds(), "Extra seconds on the last frame.")] = Fraction()


class _Tween(Form):
    expected = "a whole number from 1 to 1,000, or true"
    _count = whole(1, 1000)

    def convert(self, node: Any, problems: Problems) -> Any:
        with suppress(InputError):
            return BOOLEAN.convert(node, problems) or 1
        return self._count.or_words(self.expected).convert(node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [self._count.schema(), BOOLEAN.schema()]}


class Timing(NamedTuple):
    """None stands for a key that the scene leaves out."""

    fps: Annotated[
        Fraction | None, Key(number(0.0001, 1000), "Frames a second.", "10; 30 in a film; `auto` chooses")
    ] = None
    duration: Annotated[
        Fraction | None,
        Key(
            seconds(0.001),
            "The length in seconds, `hold` included. It chooses whichever of `step` and `fps` is left out.",
            "from `fps`",
        ),
    ] = None
    hold: Annotated[
        Hold | None, Key(Model("{first, last}", Hold), "`{first, last}`: extra seconds on those frames.")
    ] = None
    tween: Annotated[
        int | bool,
        Key(
            _Tween(),
            "The number of pictures for each frame, in which cells grow and shrink and a moving view glides. "
            "With `keyframes`, write `true`.",
        ),
    ] = 1
    place: Places = Places()


class Keyframe(NamedTuple):
    time: Annotated[Fraction, Key(seconds(), "Seconds from the start.", is_required=True)]
    generation: Annotated[
        Generation | None, Key(GENERATION, "The generation at that time.", "between its neighbours")
    ] = None
    view: Annotated[
        Rect | str | None,
        Key(
            View("all", "core"),
            "The view at that time: a rectangle, `all` or `core`.",
            "between its neighbours",
        ),
    ] = None
    ease: Annotated[str, Key(choice("smooth", "linear"), "How it is approached: `smooth` or `linear`.")] = (
        "smooth"
    )
    place: Places = Places()

"""The keys that say which generations show, through what view, and at what pace."""

from contextlib import suppress
from typing import Any

from liferender.errors import InputError, Problems
from liferender.scene.keys.places import RECTANGLE
from liferender.scene.syntax.forms import Either, Form, Key, ListOf, NumberedRecord, Record, Schema
from liferender.scene.syntax.nodes import Node
from liferender.scene.syntax.scalars import BOOLEAN, SIZE, TEXT, choice, number, seconds, whole

_VIEWS = "all", "first", "core", "trail", "follow", "track", "each", "uniform"
KEYFRAME_KEYS = {
    "time": Key(seconds(), "Seconds from the start.", is_required=True),
    "generation": Key(whole(0), "The generation at that time.", "between its neighbours"),
    "view": Key(
        Either(
            "a rectangle, all or core",
            SIZE.or_words("a rectangle, all or core", "all", "core"),
            None,
            RECTANGLE,
        ),
        "The view at that time: a rectangle, `all` or `core`.",
        "between its neighbours",
    ),
    "ease": Key(choice("smooth", "linear"), "How it is approached: `smooth` or `linear`.", "smooth"),
}
FRAMING_KEYS = {
    "generations": Key(
        Either(
            "a number, a list, period, stable or auto",
            whole(0).or_words("a whole number, a list, period, stable or auto", "period", "stable", "auto"),
            ListOf("a list of generations", whole(0), least=1),
        ),
        "Which generations to show: a number N (for N + 1 frames), a list, `period` for one loop, "
        "`stable` for the run until it settles, or `auto` for the whole story.",
        "a still shows `start`; an animation takes `period` if there is one, else 100",
    ),
    "start": Key(whole(0), "The first generation shown.", "0"),
    "step": Key(whole(1), "The number of generations from one frame to the next.", "1"),
    "reverse": Key(BOOLEAN, "`true` plays the selected generations backwards.", "false"),
    "view": Key(
        Either(
            "a rectangle or a kind of view",
            SIZE.or_words(f"a rectangle, {', '.join(_VIEWS)}", *_VIEWS),
            ListOf("[each, trail]", choice(*_VIEWS), length=2),
            RECTANGLE,
        ),
        "The part of the plane to show: a rectangle, `all`, `first`, `core`, `trail`, `follow`, `track`, "
        "`each`, `[each, trail]` or `uniform`.",
        "chosen to suit the pattern",
    ),
    "keyframes": Key(
        ListOf(
            "a list of keyframes",
            Record("a keyframe such as {time: 4, generation: 60}", KEYFRAME_KEYS),
            least=1,
        ),
        "A moving camera: the generations and views at given times, in place of `generations`, `start`, "
        "`step` and `view`.",
    ),
    "margin": Key(
        whole(0, 10**15),
        "Dead cells around an automatic view.",
        "1; more with `labels: names`; 0 around a CSV or a finite board",
    ),
}


class _Tween(Form):
    expected = "a whole number from 1 to 1,000, or true"
    _count = whole(1, 1000)

    def convert(self, node: Node, problems: Problems) -> Any:
        with suppress(InputError):
            return BOOLEAN.convert(node, problems) or 1
        return self._count.or_words(self.expected).convert(node, problems)

    def schema(self) -> Schema:
        return {"anyOf": [self._count.schema(), BOOLEAN.schema()]}


class _TimedTexts(NumberedRecord):
    def convert(self, node: Node, problems: Problems) -> Any:
        if node.pairs and node.is_flow and node.pairs[0][1].is_blank:  # a placeholder that lacks its quotes
            raise TEXT.mismatch(node)
        return super().convert(node, problems)


CAPTION = Either("text, or {SECONDS: TEXT}", TEXT, None, _TimedTexts("{SECONDS: TEXT}", seconds(), TEXT))
_SECONDS = Key(seconds(), "Extra seconds on this frame.", "0")
PACE_KEYS = {
    "fps": Key(number(0.0001, 1000), "Frames a second.", "10; 30 with `keyframes`"),
    "duration": Key(
        seconds(0.001),
        "The length in seconds, `hold` included. It chooses whichever of `step` and `fps` is left out.",
        "from `fps`",
    ),
    "loop": Key(BOOLEAN, "`false` plays a GIF or WebP once.", "true"),
    "hold": Key(
        Record("{first, last}", {"first": _SECONDS, "last": _SECONDS}),
        "`{first, last}`: extra seconds on those frames.",
    ),
    "tween": Key(
        _Tween(),
        "The number of pictures for each frame, in which cells grow and shrink and a moving view glides. "
        "With `keyframes`, write `true`.",
        "1",
    ),
}

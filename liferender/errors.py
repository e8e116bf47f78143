"""Errors that are shown to the user: what is wrong, where, and the likely fix."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

_EXCERPT_WIDTH = 100
_MOST_SHOWN = 50


class Place(NamedTuple):
    """A spot in a file. Lines and columns count from 1; 0 means unknown."""

    file: str
    line: int = 0
    column: int = 0
    text: str = ""
    values: str = ""  # those of `vary` in the copy that is meant

    def in_copy(self, labels: Mapping[str, str]) -> "Place":
        return self._replace(values=", ".join(f"{key}: {label[:60]}" for key, label in labels.items()))

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.line and self.column) if part)

    def excerpt(self) -> list[str]:
        """The line, cut to fit a terminal, with a caret under the column."""
        if not self.text.strip():
            return []
        skip = max(0, self.column - _EXCERPT_WIDTH * 3 // 4)
        shown = "".join(c if c.isprintable() else " " for c in self.text[skip : skip + _EXCERPT_WIDTH])
        caret = ["    " + " " * (self.column - skip - 1) + "^"] if self.column else []
        return ["    " + shown.rstrip(), *caret]


class Places(NamedTuple):
    """Where a mapping and its keys are written. Called with keys, it gives the place of the first it has."""

    whole: Place | None = None
    of_keys: Mapping[str, Place | None] = {}
    varied: Mapping[str, str] = {}  # the values of `vary` in the copy that is meant

    def __call__(self, *keys: str) -> Place | None:
        place = next((self.of_keys[key] for key in keys if key in self.of_keys), self.whole)
        return place and place.in_copy(self.varied)

    def has(self, key: str) -> bool:
        return key in self.of_keys


class Problem(NamedTuple):
    message: str
    fix: str = ""
    place: Place | None = None
    shot: int | None = None  # of a film, counted from 1

    def __str__(self) -> str:
        message = f"shot {self.shot}: {self.message}" if self.shot else self.message
        place, lines = self.place, [message]
        if place:
            copy = f" (with {place.values})" if place.values else ""
            lines = [f"{place}: {message}{copy}", *place.excerpt()]
        return "\n".join([*lines, f"  {self.fix}"] if self.fix else lines)


class LiferenderError(Exception):
    """Any failure that liferender can explain. Its text is ready to show."""


class InputError(LiferenderError, ValueError):
    """A scene, pattern, rule or style is wrong, or asks for more than a limit allows."""

    def __init__(self, message: str, fix: str = "", place: Place | None = None) -> None:
        super().__init__(message)
        self.problems = [Problem(message, fix, place)]

    def __str__(self) -> str:
        shown = [str(problem) for problem in self.problems[:_MOST_SHOWN]]
        more = len(self.problems) - len(shown)
        return "\n".join([*shown, f"... and {more} more errors"] if more else shown)


class OutputError(LiferenderError):
    """The input was fine, but a file could not be written."""


@contextmanager
def located(place: Place | None) -> Iterator[None]:
    """Give `place` to the errors raised inside that do not know their own."""
    try:
        yield
    except InputError as error:
        error.problems = [problem._replace(place=_inside(problem.place, place)) for problem in error.problems]
        raise


@contextmanager
def in_shot(number: int | None) -> Iterator[None]:
    """Have the errors raised inside name that shot of a film."""
    try:
        yield
    except InputError as error:
        error.problems = [problem._replace(shot=number) for problem in error.problems]
        raise


def _inside(inner: Place | None, outer: Place | None) -> Place | None:
    """The inner place is more exact, but may not know which copy it is in."""
    return inner._replace(values=inner.values or outer.values) if inner and outer else inner or outer


class Problems:
    """Collects errors, so that the user sees all of them at once."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, message: str, fix: str = "", place: Place | None = None) -> None:
        self.found.append(Problem(message, fix, place))

    @contextmanager
    def catching(self, place: Place | None = None) -> Iterator[None]:
        try:
            with located(place):
                yield
        except InputError as error:
            self.found += error.problems

    @contextmanager
    def in_shot(self, number: int | None, place: Place | None = None) -> Iterator[None]:
        """As `catching`. A wrong key that many shots inherit is reported for the first of them."""
        earlier, self.found = self.found, []
        with self.catching(place):
            yield
        known = {problem._replace(shot=None) for problem in earlier} if self.found else ()
        self.found = earlier + [each._replace(shot=number) for each in self.found if each not in known]

    def raise_any(self) -> None:
        if self.found:
            error = InputError(self.found[0].message)
            error.problems = sorted(dict.fromkeys(self.found), key=lambda p: (p.place or Place(""))[:3])
            raise error


def quoted(text: str) -> str:
    """A user's text, short and on one line, for use inside a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """The name that `word` is a slip for, as a fix; failing that `otherwise`, or all the choices."""
    from difflib import get_close_matches

    names, word = {name.casefold(): name for name in choices}, word[:100].casefold()
    close = get_close_matches(word, names, n=1, cutoff=0.75) or [
        name for name in get_close_matches(word, names, n=10, cutoff=0.4) if _is_a_slip(word, name)
    ]
    if close:
        return f"Did you mean '{names[close[0]]}'?"
    return otherwise or f"Use one of: {', '.join(names.values())}."


def _is_a_slip(word: str, name: str) -> bool:
    """Slips that leave little alike: a name cut short, and one key missed or two swapped in a short word."""
    if len(word) != len(name):
        return len(word) > 2 and name.startswith(word)
    wrong = sum(typed != meant for typed, meant in zip(word, name, strict=True))
    return len(word) > 2 and (wrong == 1 or (wrong == 2 and sorted(word) == sorted(name)))

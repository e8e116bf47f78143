"""A scene with nothing left open, which gives a picture for each moment or each page."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice
from typing import NamedTuple

from liferender.color import CLEAR, Color
from liferender.errors import in_shot
from liferender.figure.block import Arrangement
from liferender.figure.board.block import BoardPart
from liferender.paint.picture import Box, Item, Path, Picture, Text, faded, grayed
from liferender.plan.shots import Plan
from liferender.plan.time.timeline import Cue, Moment

_DESCRIBED_PARTS = 12


class LaidOutShot(NamedTuple):
    plan: Plan
    pages: Sequence[Arrangement]  # all of one size; a shot that moves has one
    background: Color
    cues: Sequence[Cue]
    moments: Sequence[Moment]
    rate: Fraction  # pictures a second, holds aside

    @property
    def still(self) -> Moment:
        """A film's is its shot's last frame. Cells half grown, in a loop's tween, would make a poor slide."""
        return self.moments[-1]._replace(progress=Fraction(), is_still=not self.plan.scene.is_film)


class _Worded(NamedTuple):
    picture: Picture
    words: list[Item]  # those of its items that are text


@dataclass(frozen=True, eq=False)
class Figure:
    shots: Sequence[LaidOutShot]
    title: str
    alt: str

    @property
    def pages(self) -> list[Arrangement]:
        """A film has one for each shot."""
        return [page for shot in self.shots for page in shot.pages]

    @property
    def size(self) -> tuple[int, int]:
        first = self.shots[0].pages[0]
        return round(first.width), round(first.height)

    @property
    def is_exact(self) -> bool:
        """Whether its size is a length, not a number of pixels."""
        return self.shots[0].plan.purpose.is_exact

    @property
    def millimetres(self) -> tuple[float, float] | None:
        """Its size on paper, if that is a length."""
        pixel = 25.4 / self.shots[0].plan.scene.style.dpi
        return (self.size[0] * pixel, self.size[1] * pixel) if self.is_exact else None

    @property
    def durations(self) -> list[Fraction]:
        return [moment.duration for shot in self.shots for moment in shot.moments]

    @property
    def generations(self) -> list[int]:
        """For each picture, that of the panel that runs longest."""
        return [shot.plan.timeline.generation_in(each.frame) for shot in self.shots for each in shot.moments]

    @property
    def shared_generations(self) -> list[int | None]:
        """For each picture, the generation that all its boards show; None if they differ, or it has none."""
        agree = (shot.plan.timeline.has_one_generation for shot in self.shots for _ in shot.moments)
        return [now if is_shared else None for now, is_shared in zip(self.generations, agree, strict=True)]

    @property
    def shot_starts(self) -> list[int]:
        """The number of the first picture of each shot of a film."""
        starts = accumulate((len(shot.moments) for shot in self.shots[:-1]), initial=0)
        return list(starts) if self.shots[0].plan.scene.is_film else []

    def still(self) -> Picture:
        """The first page's, or a film's last picture."""
        return next(self.pictures_of(self.shots[-1], [self.shots[-1].still]))

    def stills(self) -> Iterator[Picture]:
        """One for each page."""
        for shot in self.shots:
            for page in range(len(shot.pages)):
                yield from self.pictures_of(shot, [shot.still], page)

    def pictures(self) -> Iterator[Picture]:
        before: _Worded | None = None
        for shot in self.shots:
            fade = None
            for moment, now in zip(shot.moments, self._worded(shot, shot.moments), strict=True):
                if moment.strength < 1:  # The first shot fades in from nothing.
                    fade = fade or _Fade(before or _Worded(now.picture._replace(items=[]), []), now)
                yield fade.picture(now, moment.strength) if fade and moment.strength < 1 else now.picture
            before = now

    def unfaded(self) -> Iterator[tuple[int, Picture]]:
        """The number of each picture in which a shot fades in, and what the shot itself shows then."""
        for start, shot in zip(self.shot_starts, self.shots, strict=False):
            yield from enumerate(self.pictures_of(shot, [m for m in shot.moments if m.strength < 1]), start)

    def fading_marks(self) -> set[int]:
        """The numbers of the pictures in which a mark is fading."""
        found, first = set[int](), 0
        for shot in self.shots:
            seconds = [moment.seconds for moment in shot.moments]
            for start, stop, _ in shot.cues:
                found.update(range(first + bisect_left(seconds, start), first + bisect_left(seconds, stop)))
            first += len(seconds)
        return found

    def pictures_of(self, shot: LaidOutShot, moments: Iterable[Moment], page: int = 0) -> Iterator[Picture]:
        """At any moments of one shot, in order."""
        return (each.picture for each in self._worded(shot, moments, page))

    def _worded(self, shot: LaidOutShot, moments: Iterable[Moment], page: int = 0) -> Iterator[_Worded]:
        (width, height, parts), style = shot.pages[page], shot.plan.shot.root.style
        streams = [part.pictures(moments) for part in parts]
        for moment in moments:
            items, words = list[Item](), list[Item]()
            with in_shot(shot.plan.shot.number):
                for part, stream in zip(parts, streams, strict=True):
                    own = grayed(next(stream)) if style.grayscale or part.is_gray else next(stream)
                    kinds = Text if isinstance(part, BoardPart) else (Text, Path)  # A formula is paths.
                    items += own
                    words += (item for item in own if isinstance(item, kinds))
            said = (part.description(None if moment.is_still else moment.frame) for part in parts)
            description = " ".join(islice(filter(None, said), _DESCRIBED_PARTS))
            picture = Picture(width, height, shot.background, items, style.dpi, self.title, description)
            yield _Worded(picture._replace(alt=self.alt), words)


class _Fade:
    """The picture before lies on top, and fades away. Its words are gone before the new ones come."""

    def __init__(self, before: _Worded, after: _Worded) -> None:
        self._staying = [word for word in before.words if word in after.words]
        self._old_words, self._old = self._parted(before)
        self._is_opaque = before.picture.background.alpha == 255
        self._old[:0] = _ground(before.picture)

    def _parted(self, worded: _Worded) -> tuple[list[Item], list[Item]]:
        """The words that change, and all the rest."""
        words = [word for word in worded.words if word not in self._staying]
        apart = set(map(id, words))
        return words, [item for item in worded.picture.items if id(item) not in apart]

    def picture(self, now: _Worded, strength: float) -> Picture:
        words, rest = self._parted(now)
        over = faded(self._old, 1 - strength) + faded(self._old_words, 1 - 2 * strength)
        over += faded(words, 2 * strength - 1)
        if self._is_opaque:
            return now.picture._replace(items=[*rest, *over])
        # The old one hides nothing, so the new one must fade in too.
        under = faded([*_ground(now.picture), *rest], strength)
        return now.picture._replace(background=CLEAR, items=under + over)


def _ground(picture: Picture) -> list[Item]:
    return [Box(0, 0, picture.width, picture.height, picture.background)] * bool(picture.background.alpha)

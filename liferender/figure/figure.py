"""A scene with nothing left automatic, which gives a picture for each moment or each page."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from liferender.color import Color
from liferender.figure.block import Arrangement
from liferender.paint.picture import Item, Picture, grayed
from liferender.plan.time.clock import Clock, Moment

_DESCRIBED_PARTS = 12


@dataclass(frozen=True, eq=False)
class Figure:
    pages: Sequence[Arrangement]  # all of one size; a figure that moves has one
    clock: Clock
    background: Color
    is_gray: bool
    dpi: float
    is_exact: bool  # its size is a length, not a number of pixels
    title: str
    alt: str

    @property
    def size(self) -> tuple[int, int]:
        return round(self.pages[0].width), round(self.pages[0].height)

    @property
    def shared_generations(self) -> Sequence[int | None]:
        """For each picture, the generation that all its boards show; None if they differ, or it has none."""
        runs = {tuple(motion.generations) for part in self.pages[0].parts if (motion := part.motion)}
        return self.clock.generations if len(runs) == 1 else [None] * len(self.clock.durations)

    def still(self) -> Picture:
        """The first page's."""
        return next(self.stills())

    def stills(self) -> Iterator[Picture]:
        """One for each page."""
        return (next(self._pictures(page, [self.clock.still])) for page in self.pages)

    def pictures(self, moments: Iterable[Moment] | None = None) -> Iterator[Picture]:
        """Its clock's, or those at any other moments, in order."""
        return self._pictures(self.pages[0], self.clock if moments is None else moments)

    def description(self) -> str:
        return self.alt or _described(self.pages[0], None)

    def _pictures(self, page: Arrangement, moments: Iterable[Moment]) -> Iterator[Picture]:
        streams = [part.pictures(moments) for part in page.parts]
        for moment in moments:
            yield self._picture(page, map(next, streams), None if moment.is_still else moment.frame)

    def _picture(self, page: Arrangement, drawn: Iterable[list[Item]], frame: int | None) -> Picture:
        items: list[Item] = []
        for part, own in zip(page.parts, drawn, strict=True):
            items += grayed(own) if self.is_gray or part.is_gray else own
        return Picture(
            page.width,
            page.height,
            self.background,
            items,
            self.dpi,
            self.title,
            _described(page, frame),
            self.alt,
        )


def _described(page: Arrangement, frame: int | None) -> str:
    return " ".join(islice(filter(None, (part.description(frame) for part in page.parts)), _DESCRIBED_PARTS))

"""A PDF with a page for each picture that differs from the one before. Slides show no fades."""

from collections.abc import Iterator
from itertools import groupby

from liferender.errors import in_shot
from liferender.figure.figure import Figure
from liferender.figure.film import Film, cues_of
from liferender.paint.pdf import paint_pdf
from liferender.paint.picture import Picture
from liferender.paint.svg import SvgDocument
from liferender.plan.time.clock import Moment


def slides(source: Figure | Film) -> tuple[bytes, int]:
    """The file, and its number of pages. Two pictures are the same if their SVG would be."""
    pictures = _of_figure(source) if isinstance(source, Figure) else _of_film(source)
    pages = [next(run) for _, run in groupby(pictures, SvgDocument().elements)]
    return paint_pdf(pages), len(pages)


def _of_film(film: Film) -> Iterator[Picture]:
    for index, shot in enumerate(film.shots):
        with in_shot(index):
            yield from (each._replace(title=film.title, alt=film.alt) for each in _of_figure(shot.figure))


def _of_figure(figure: Figure) -> Iterator[Picture]:
    """A picture in which a mark is fading is taken when that fade is over."""
    fades = sorted({cue[:2] for cue in cues_of(figure)})

    def settled(moment: Moment) -> Moment:
        seconds = moment.seconds
        for start, stop in fades:
            seconds = stop if start <= seconds < stop else seconds
        return moment._replace(seconds=seconds)

    return figure.pictures([settled(moment) for moment in figure.clock])

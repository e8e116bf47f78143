"""A PDF with a page for each picture that differs from the one before. Slides show no fades."""

from dataclasses import replace
from itertools import groupby

from liferender.figure.figure import Figure, LaidOutShot
from liferender.paint.pdf import paint_pdf
from liferender.paint.svg import SvgDocument
from liferender.plan.time.timeline import Moment


def slides(figure: Figure) -> tuple[bytes, int]:
    """The file, and its number of pages. Two pictures are the same if their SVG would be."""
    pictures = (picture for shot in figure.shots for picture in figure.pictures_of(shot, _settled(shot)))
    pages = [next(run) for _, run in groupby(pictures, SvgDocument().elements)]
    return paint_pdf(pages), len(pages)


def _settled(shot: LaidOutShot) -> list[Moment]:
    """Its own moments, whatever its film's beat. One in a mark's fade is put off until that is over."""
    fades, timeline = sorted({cue[:2] for cue in shot.cues}), replace(shot.plan.timeline, beat=None)

    def settled(moment: Moment) -> Moment:
        seconds = moment.seconds
        for start, stop in fades:
            seconds = stop if start <= seconds < stop else seconds
        return moment._replace(seconds=seconds)

    return list(map(settled, timeline.moments(shot.cues)[0]))

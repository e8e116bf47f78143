"""A PDF with a page for each picture that differs from the one before."""

from operator import is_
from pathlib import Path

from liferender.output.animation import Clip, Writer
from liferender.paint.inks import Inks, Raster
from liferender.paint.pdf import paint_pdf
from liferender.paint.picture import CellGrid, Faded, Item, Picture, SmoothGrid
from liferender.paint.svg import SvgDocument


class SlidesWriter(Writer):
    """A slide shows no fade: what is fading is left out, and a picture that only fades is skipped."""

    format_name, longest_side = "PDF", 10**6

    def __init__(self, path: Path, clip: Clip, inks: Inks) -> None:
        self._path, self._pages = path, list[Picture]()
        self._document, self._shown = SvgDocument(), list[str]()  # Its text tells if two pictures differ.
        self._fading: Picture | None = None

    def take(self, picture: Picture, raster: Raster | None) -> None:
        if self._fading and not _have_same_boards(self._fading, picture):
            self._add(self._fading)
        solid = picture._replace(items=[item for item in picture.items if not isinstance(item, Faded)])
        self._fading = solid if len(solid.items) < len(picture.items) else None
        if not self._fading:
            self._add(picture)

    def _add(self, picture: Picture) -> None:
        if (elements := self._document.elements(picture)) != self._shown or not self._pages:
            self._pages.append(picture)
            self._shown = elements

    def finish(self) -> None:
        if self._fading:
            self._add(self._fading)
        self._path.write_bytes(paint_pdf(self._pages, ""))

    def close(self) -> None:
        pass


def _have_same_boards(one: Picture, other: Picture) -> bool:
    ours, theirs = _boards(one), _boards(other)
    return len(ours) == len(theirs) and all(map(is_, ours, theirs))


def _boards(picture: Picture) -> list[Item]:
    return [item for item in picture.items if isinstance(item, CellGrid | SmoothGrid)]

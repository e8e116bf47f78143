"""The table of output formats. Each says what it consumes; its code is imported only when it is used."""

from enum import Enum, auto
from importlib import import_module
from typing import Any, NamedTuple


class Consumes(Enum):
    CELLS = auto()
    PICTURES = auto()
    RASTERS = auto()
    PLAN = auto()  # It lays out and draws for itself.


class Format(NamedTuple):
    suffix: str
    consumes: Consumes
    is_animation: bool  # one file holds all the frames
    code: str  # in `output`: a writer's class if it plays, else a function that gives a file's bytes
    holds_pages: bool = False

    def load(self) -> Any:
        module, name = self.code.rsplit(".", 1)
        return getattr(import_module(f"liferender.output.{module}"), name)


FORMATS = (
    Format(".png", Consumes.RASTERS, False, "stills.png"),
    Format(".svg", Consumes.PICTURES, False, "stills.svg"),
    Format(".pdf", Consumes.PICTURES, False, "stills.pdf", holds_pages=True),
    Format(".gif", Consumes.RASTERS, True, "gif.GifWriter"),
    Format(".mp4", Consumes.RASTERS, True, "video.Mp4Writer"),
    Format(".webm", Consumes.RASTERS, True, "video.WebmWriter"),
    Format(".webp", Consumes.RASTERS, True, "webp.WebpWriter"),
    Format(".svg", Consumes.PICTURES, True, "animated_svg.AnimatedSvgWriter"),
    Format(".pdf", Consumes.PICTURES, True, "slides.slides", holds_pages=True),
    Format(".html", Consumes.RASTERS, True, "player.PlayerWriter"),
    Format(".rle", Consumes.CELLS, False, "cell_files.rle"),
    Format(".csv", Consumes.CELLS, False, "cell_files.csv"),
)
INTERACTIVE = Format(".html", Consumes.PLAN, False, "player.exercise.interactive_page")
SUFFIXES = tuple(dict.fromkeys(each.suffix for each in FORMATS))


def format_for(suffix: str, is_animated: bool | None = None) -> Format:
    """The first with that suffix, unless another is animated or not, as asked."""
    return min(
        (each for each in FORMATS if each.suffix == suffix), key=lambda f: f.is_animation != is_animated
    )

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
    Format(".png", Consumes.RASTERS, False, "encoders.stills.png"),
    Format(".svg", Consumes.PICTURES, False, "encoders.stills.svg"),
    Format(".pdf", Consumes.PICTURES, False, "encoders.stills.pdf", holds_pages=True),
    Format(".gif", Consumes.RASTERS, True, "encoders.gif.GifWriter"),
    Format(".mp4", Consumes.RASTERS, True, "encoders.video.Mp4Writer"),
    Format(".webm", Consumes.RASTERS, True, "encoders.video.WebmWriter"),
    Format(".webp", Consumes.RASTERS, True, "encoders.webp.WebpWriter"),
    Format(".svg", Consumes.PICTURES, True, "encoders.flipbook.AnimatedSvgWriter"),
    Format(".pdf", Consumes.PICTURES, True, "encoders.slides.slides", holds_pages=True),
    Format(".html", Consumes.RASTERS, True, "web.player.PlayerWriter"),
    Format(".rle", Consumes.CELLS, False, "encoders.cell_files.rle"),
    Format(".csv", Consumes.CELLS, False, "encoders.cell_files.csv"),
)
INTERACTIVE = Format(".html", Consumes.PLAN, False, "web.exercise.interactive_page")
SUFFIXES = tuple(dict.fromkeys(each.suffix for each in FORMATS))


def format_for(suffix: str, is_animated: bool | None = None) -> Format:
    """The first with that suffix, unless another is animated or not, as asked."""
    return min(
        (each for each in FORMATS if each.suffix == suffix), key=lambda f: f.is_animation != is_animated
    )

"""A scene as it was asked for: checked once, and then never changed."""

from fractions import Fraction
from typing import NamedTuple

from liferender.errors import Place
from liferender.geometry import Rect
from liferender.scene.forms import Fields
from liferender.scene.marks import Labels, Mark
from liferender.scene.outputs import Output
from liferender.scene.palette import Palette
from liferender.scene.scalars import Length
from liferender.scene.style import Style
from liferender.scene.world import World
from liferender.sources import Sources


class Panel(NamedTuple):
    """One simulation and how to show it. A scene without `panels` has one."""

    world: World
    generations: int | list[int] | str | None
    start: int
    step: int
    view: Rect | str | None
    margin: int | None
    shares_view: bool
    style: Style
    palette: Palette
    labels: Labels | None
    marks: list[Mark]
    caption: str
    layout: str
    reveal: int | None
    expect: Fields
    source: Fields  # for the places of errors that only a run can find

    def place(self, key: str) -> Place | None:
        return self.source.place_of(key)

    @property
    def all_labels(self) -> list[Labels]:
        return [labels for labels in (self.labels, *(mark.labels for mark in self.marks)) if labels]


class SceneSpec(NamedTuple):
    name: str
    panels: list[Panel]
    joins_panels: bool  # arrows lead from one panel to the next
    reveal: int | None  # how many joined panels are filled in
    columns: int | None
    width: Length | None
    height: Length | None
    fps: Fraction
    loop: bool
    hold: tuple[Fraction, Fraction]
    tween: int
    style: Style
    palette: Palette
    outputs: list[Output]
    is_animation: bool  # whether it is one when nothing says which format to write
    sources: Sources
    source: Fields

    def place(self, *keys: str) -> Place | None:
        """Where the first of those keys that the scene has is written."""
        return self.source.place_of(next((key for key in keys if key in self.source), ""))

    @property
    def is_physical(self) -> bool:
        """Whether its size is given in lengths, which vector formats must keep exactly."""
        lengths = self.width, self.height, *(panel.style.cell_size for panel in self.panels)
        return any(length and length.is_physical for length in lengths)

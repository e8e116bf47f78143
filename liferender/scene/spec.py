"""A scene as it was asked for: checked once, and then never changed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from liferender.errors import Place
from liferender.geometry import Rect
from liferender.life.rules.base import Rule
from liferender.scene.keyframes import Keyframes
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style
from liferender.scene.outputs import Output
from liferender.scene.pages import Page
from liferender.scene.panel_numbering import PanelNumbering
from liferender.scene.syntax.forms import Fields
from liferender.scene.syntax.scalars import Length
from liferender.scene.timing import Timing
from liferender.scene.worlds.world import World
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.scene.marks import Labels, Mark
    from liferender.scene.prose import Prose


class Panel(NamedTuple):
    """One simulation and how to show it. A scene without `panels` has one."""

    number: int  # no other board or plot of the scene has it, and copies made in planning keep it
    world: World
    generations: int | list[int] | str | None
    is_auto: bool  # whether it asked for `generations: auto`, which planning replaces by a number
    start: int
    step: int
    has_step: bool  # whether it gave `step`; if not, planning may choose one
    reverse: bool
    view: Rect | str | None
    margin: int | None
    view_pool: int | None  # panels that have the same one share a view
    style: Style
    palette: Palette
    labels: Labels | None
    marks: list[Mark]
    caption: Prose | None
    layout: str
    reveal: int | None
    expect: Fields
    source: Fields  # for the places of errors that only a run can find
    varied: Mapping[str, str]  # the values that `vary` gave it, as text
    keyframes: Keyframes | None = None
    crops_each: bool = False  # each of its boards has a view of its own
    uniform_pool: int | None = None  # the views of panels that have the same one are made equally large
    has_legend: bool = False  # of its states

    def place(self, key: str) -> Place | None:
        place = self.source.place_of(key)
        return place and place.in_copy(self.varied)

    @property
    def shares_view(self) -> bool:
        return self.view_pool is not None

    @property
    def all_labels(self) -> list[Labels]:
        return [labels for labels in (self.labels, *(mark.labels for mark in self.marks)) if labels]


class Paragraph(NamedTuple):
    text: Prose
    style: Style
    caption: Prose | None
    on_card: str = ""  # "title" or "text", in a film's shot of words alone


class Plot(NamedTuple):
    panel: Panel  # whose generations are plotted
    series: tuple[str, ...]
    scale: str  # "linear" or "log"


class Diagram(NamedTuple):
    rule: Rule
    style: Style
    palette: Palette
    caption: Prose | None
    place: Place | None


class Member(NamedTuple):
    """One item of `panels`, and how it is joined to those before it."""

    content: Content
    arrow: Prose | None = None  # an empty one asks for a bare arrow
    detail_of: int | None = None
    starts_page: bool = False
    place: Place | None = None


class Group(NamedTuple):
    """Members that are laid out together as one block. The whole scene is one."""

    members: Sequence[Member]
    has_panels: bool  # if not, it only gives its one member a title, columns or a size
    layout: str  # "grid", "strip" (joined by arrows) or "rows"
    reveal: int | None  # how many boards of a strip of panels are filled in
    columns: int | None
    width: Length | None
    height: Length | None
    title: Prose | None
    footer: Prose | None
    letters: PanelNumbering | None
    style: Style
    source: Fields
    is_class_set: bool = False  # each member is a document, with pages and page numbers of its own

    def place(self, *keys: str) -> Place | None:
        """Where the first of those keys that it has is written."""
        return self.source.place_of(next((key for key in keys if key in self.source), ""))

    def contents(self) -> Iterator[Content]:
        """All that is in it, at any depth, in reading order."""
        for member in self.members:
            yield member.content
            if isinstance(member.content, Group):
                yield from member.content.contents()

    def panels(self) -> list[Panel]:
        """Those that are boards."""
        return [each for each in self.contents() if isinstance(each, Panel)]

    def labels(self) -> dict[str, str]:
        """What {rule} and {seed} stand for: each is that of the first thing in it that has one."""
        labels: dict[str, str] = {}
        for content in self.contents():
            content = content.panel if isinstance(content, Plot) else content
            if isinstance(content, Panel):
                labels = content.world.labels | labels
            elif isinstance(content, Diagram):
                labels.setdefault("rule", content.rule.name)
        return labels

    def documents(self) -> list[Group]:
        """What has pages of its own: each member of a class set, or else the whole group."""
        sheets = [each.content for each in self.members if isinstance(each.content, Group)]
        return sheets if self.is_class_set else [self]

    def groups(self) -> list[Group]:
        """Itself, and those in it."""
        return [self, *(each for each in self.contents() if isinstance(each, Group))]


Content = Panel | Paragraph | Plot | Diagram | Group


class Shot(NamedTuple):
    """One part of a film."""

    scene: SceneSpec
    fade: Fraction  # the seconds in which it takes over from the shot before
    # For `start: previous`: its scene again, once planning knows where the shot before ends.
    starting_at: Callable[[int], SceneSpec] | None


class SceneSpec(NamedTuple):
    name: str
    root: Group
    panels: list[Panel]  # all those in `root` that are boards
    page: Page | None
    alt: str
    timing: Timing
    palette: Palette
    outputs: list[Output]
    names_outputs: bool  # whether they come from an `output` key
    is_animation: bool  # whether it is one when nothing says which format to write
    sources: Sources
    is_varied: bool = False  # it has `vary`, so what it shows depends on the paths of its outputs
    other_files: Sequence[SceneSpec] = ()  # further copies, where those paths name varied keys
    shots: Sequence[Shot] = ()  # If it is a film, `root` and `panels` only gather what these show.

    @property
    def style(self) -> Style:
        return self.root.style

    def place(self, *keys: str) -> Place | None:
        return self.root.place(*keys)

    @property
    def plots(self) -> list[Plot]:
        return [each for each in self.root.contents() if isinstance(each, Plot)]

    @property
    def timed_panels(self) -> list[Panel]:
        """The boards' and then the plots'."""
        return [*self.panels, *(plot.panel for plot in self.plots)]

    @property
    def chooses_its_pace(self) -> bool:
        return self.timing.duration is not None or any(panel.is_auto for panel in self.timed_panels)

    @property
    def is_physical(self) -> bool:
        """Whether its size is given in lengths, which vector formats must keep exactly."""
        lengths = [side for group in self.root.groups() for side in (group.width, group.height)]
        lengths += [self.style.max_width, *(panel.style.cell_size for panel in self.panels)]
        return bool(self.page) or any(length and length.is_physical for length in lengths)

"""A scene as it was asked for: checked once, and then never changed. Each key is declared on its field."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from liferender.errors import Places, Problems
from liferender.geometry import Rect
from liferender.life.rules import Rule
from liferender.scene.keys import view_or
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import STYLE, Style
from liferender.scene.outputs import OUTPUTS, Output
from liferender.scene.syntax.forms import (
    Either,
    Late,
    ListOf,
    NumberedRecord,
    OneOrMore,
    key,
    keyed,
    record_of,
)
from liferender.scene.syntax.scalars import BOOLEAN, SIDE, SOURCE, TEXT, Length, choice, seconds, whole
from liferender.scene.timing import GENERATION, KEYFRAME, WHEN, Generation, Keyframe, Timing
from liferender.scene.worlds.world import World
from liferender.sources import Sources

if TYPE_CHECKING:
    from liferender.scene.marks import Labels, Mark
    from liferender.scene.pages import Page
    from liferender.scene.panel_numbering import PanelNumbering
    from liferender.scene.prose import Prose


@keyed
class Expectations(NamedTuple):
    population: int | None = key(whole(0), "Live cells in the last generation selected, in view or not.")
    period: int | None = key(
        whole(1), "The period of a still life, oscillator, spaceship, gun, puffer or rake."
    )
    stable_at: int | None = key(whole(0), "The generation at which the pattern settles.")
    census: Mapping[str, int] = key(
        NumberedRecord("counts by name, such as {glider: 6}", TEXT, whole(0)).then(dict),
        "How many there are of each named object, in the last generation selected, in view or not.",
        unset={},
    )
    place: Places = Places()


class _TimedTexts(NumberedRecord):
    def convert(self, node: Any, problems: Problems) -> Any:
        if node.pairs and node.is_flow and node.pairs[0][1].is_blank:  # a placeholder that lacks its quotes
            raise TEXT.mismatch(node)
        return super().convert(node, problems)


_GENERATIONS = "a whole number, a list, period, stable or auto"
_VIEWS = "all", "first", "core", "trail", "follow", "track", "each", "uniform"


@keyed
class Panel(NamedTuple):
    """One world and how to show it. A scene without `panels` has one."""

    number: int  # no other board or plot of the scene has it
    world: World
    palette: Palette
    style: Style = key(
        STYLE,
        "Colours, shapes and sizes: a style's name, a style file, style keys, or a list of these in "
        "which later ones win.",
        "default",
    )
    generations: Generation | list[Generation] | None = key(
        Either(
            _GENERATIONS,
            whole(0).or_words(_GENERATIONS, "period", "stable", "auto"),
            ListOf("a list of generations", GENERATION, least=1),
            WHEN,
        ),
        "Which generations to show: a number N (for N + 1 frames), a list, `period` for one loop, "
        "`stable` or `{when: CELLS}` for the run until then, or `auto` for the whole story.",
        "a still shows `start`, or 64 rows in 1-D; an animation takes `auto`",
    )
    start: Generation | None = key(
        GENERATION, "The first generation shown: a number, `stable` or `{when: CELLS}`.", "0"
    )
    step: int | None = key(whole(1), "The number of generations from one frame to the next.", "1")
    reverse: bool = key(BOOLEAN, "`true` plays the selected generations backwards.", unset=False)
    view: Rect | str | None = key(
        view_or(*_VIEWS, listed=ListOf("[each, trail]", choice(*_VIEWS), length=2)),
        "The part of the plane to show: a rectangle, `all`, `first`, `core`, `trail`, `follow`, `track`, "
        "`each`, `[each, trail]` or `uniform`.",
        "chosen to suit the pattern",
    )
    keyframes: Sequence[Keyframe] = key(
        ListOf("a list of keyframes", KEYFRAME, least=1),
        "A moving camera: the generations and views at given times, in place of `generations`, `start`, "
        "`step` and `view`.",
        unset=(),
    )
    margin: int | None = key(
        whole(0, 10**15),
        "Dead cells around an automatic view.",
        "4% of the longer side, or 1 with `cell_size`, `page` or `reveal`; "
        "0 around a table or a finite board",
    )
    # These are read as one more mark.
    labels: None = key(
        Late("marks.labels.LABELS"),
        "What is written in the cells: `neighbors`, `cases`, `states`, or your own labels for the five "
        "cases. `names` names the objects.",
    )
    marks: "Sequence[Mark]" = key(
        Late("scene.mark_reader.MARKS"),
        "A list of marks to draw on the board. In a panel, the word `inherit` stands for the outer marks.",
        unset=(),
    )
    caption: "Prose | None" = key(
        Either("text, or {SECONDS: TEXT}", TEXT, None, _TimedTexts("{SECONDS: TEXT}", seconds(), TEXT)),
        "Text under a board, with placeholders such as `{generation}`; or `{SECONDS: TEXT, ...}`, "
        "for each text from that time on.",
    )
    legend: bool = key(
        BOOLEAN,
        "Adds a swatch and a name for each state that is seen, or the bar of a `colormap`. "
        "On a plot, it names the lines.",
        unset=False,
    )
    layout: str = key(
        choice("single", "strip", "spacetime", "rows", "overlay"),
        "`single` shows one generation at a time, `strip` sets them side by side, and `spacetime` stacks "
        "them, as rows or as layers of cubes. `rows` gives each panel a row. "
        "`overlay` puts varied plots on one pair of axes.",
        "single; spacetime in 1-D",
        unset="single",
    )
    reveal: int | None = key(
        whole(0).or_words("a whole number or all", "all"),
        "How many generations of a strip, a space-time diagram or a plot are filled in. The rest are blank.",
        "all",
    )
    expect: Expectations | None = key(
        record_of(Expectations, "{population, period, stable_at}"),
        "Claims to check: `{population, period, stable_at, census}`. A false one is an error.",
    )
    view_pool: int | None = None  # panels that have the same one share a view
    uniform_pool: int | None = None  # the views of panels that have the same one are made equally large
    crops_each: bool = False  # each of its boards has a view of its own
    place: Places = Places()

    @property
    def is_stack(self) -> bool:
        """Whether its generations are layers of cubes."""
        return self.layout == "spacetime" and self.world.rule.dimensions == 2

    @property
    def varied(self) -> Mapping[str, str]:
        """The values that `vary` gave it, as text."""
        return self.place.varied

    @property
    def is_recorded(self) -> bool:
        return self.place.has("recording")

    @property
    def all_labels(self) -> "list[Labels]":
        return [mark.labels for mark in self.marks if mark.labels]


@keyed
class Paragraph(NamedTuple):
    style: Style
    caption: "Prose | None"
    text: "Prose" = key(TEXT, "In place of a board: a paragraph, or a table's heading.")
    on_card: str = ""  # "title" or "text", in a film's shot of words alone


class Series(NamedTuple):
    """What one line of a plot counts."""

    name: str
    placeholder: str  # as a caption would ask for it
    state: int | None = None  # whose colour it has


@keyed
class Plot(NamedTuple):
    panel: Panel  # whose generations are plotted
    plot: tuple[Series, ...] = key(
        OneOrMore("population, births, deaths, states, a state or count[NAME]", SOURCE, least=1),
        "In place of a board: `population`, `births`, `deaths`, `states`, a state, `count[NAME]` "
        "or a list, against generation.",
    )
    scale: str = key(
        choice("linear", "log", "loglog"),
        "A plot's axes: `linear`, `log` for the vertical one, or `loglog` for both.",
        unset="linear",
    )
    label: "Prose | None" = None  # what tells it from the other copies in an overlay


@keyed
class Diagram(NamedTuple):
    style: Style
    palette: Palette
    caption: "Prose | None"
    legend: bool
    place: Places
    diagram: Rule = key(choice("rule"), "In place of a board: `rule` draws the rule itself.")


@keyed
class Member(NamedTuple):
    """One item of `panels`, and how it is joined to those before it."""

    content: "Content"
    # An empty one asks for a bare arrow.
    arrow: "Prose | None" = key(
        TEXT, "The text on the arrow that leads into this panel.", "the generations that pass"
    )
    detail_of: int | None = key(
        whole(0), "Makes this panel an enlargement of an earlier one in the same list. Panels count from 0."
    )
    inset: str | None = key(
        choice("top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"),
        "Sets a detail inside the board that it enlarges, at that corner or side, such as `top-right`.",
    )
    page_break: bool = key(BOOLEAN, "`true` starts a new page with this panel.", unset=False)
    place: Places = Places()


@keyed
class Group(NamedTuple):
    """Members that are laid out together as one block. A whole shot is one."""

    members: Sequence[Member]
    style: Style
    has_panels: bool = True  # if not, it only gives its one member a title, columns or a size
    layout: str = "grid"  # or "strip" (joined by arrows), "rows", or "overlay" (of plots)
    reveal: int | None = None  # how many boards of a strip of panels are filled in
    is_varied: bool = False  # its members are copies, but for a table's headings
    is_class_set: bool = False  # each member is a document, with pages and page numbers of its own
    columns: int | None = key(
        whole(1),
        "The number of boards in a row of a strip or of panels.",
        "one row of up to eight, else even rows",
    )
    width: Length | None = key(
        SIDE,
        "The picture's or panel's width: pixels, or mm, cm, in or pt.",
        "from `cell_size`; 1280 in a video",
    )
    height: Length | None = key(SIDE, "The picture's or panel's height.", "from `cell_size`; 720 in a video")
    title: "Prose | None" = key(TEXT, "Text above the whole figure or panel. Placeholders are filled in.")
    footer: "Prose | None" = key(
        TEXT,
        "Text below the whole figure or panel. With `page`, it is on every page, and `{page}` is filled in.",
    )
    letters: "PanelNumbering | None" = key(
        Late("scene.panel_numbering.LETTERS"), "Numbers the panels in this form: `(a)`, `A.`, `1` or `(i)`."
    )
    place: Places = Places()

    def contents(self) -> Iterator["Content"]:
        """All that is in it, at any depth, in reading order."""
        for member in self.members:
            yield member.content
            if isinstance(member.content, Group):
                yield from member.content.contents()

    def panels(self) -> list[Panel]:
        """Those that are boards."""
        return [each for each in self.contents() if isinstance(each, Panel)]

    def plots(self) -> list[Plot]:
        return [each for each in self.contents() if isinstance(each, Plot)]

    def labels(self) -> dict[str, str]:
        """What {rule} and {seed} stand for: each is that of the first thing in it that has one."""
        labels: dict[str, str] = {}
        for content in self.contents():
            content = content.panel if isinstance(content, Plot) else content
            if isinstance(content, Panel):
                labels = content.world.labels | labels
            elif isinstance(content, Diagram):
                labels.setdefault("rule", content.diagram.name)
        return labels

    def documents(self) -> list["Group"]:
        """What has pages of its own: each member of a class set, or else the whole group."""
        sheets = [each.content for each in self.members if isinstance(each.content, Group)]
        return sheets if self.is_class_set else [self]

    def groups(self) -> list["Group"]:
        """Itself, and those in it."""
        return [self, *(each for each in self.contents() if isinstance(each, Group))]


Content = Panel | Paragraph | Plot | Diagram | Group


@keyed
class Shot(NamedTuple):
    """What is on the canvas for a stretch of time. A scene without `shots` has one."""

    root: Group
    timing: Timing
    palette: Palette  # of the canvas
    number: int | None = None  # in a film, counted from 1
    # The seconds in which it takes over from the shot before.
    transition: Fraction = key(
        Late("scene.expand.shots.TRANSITION"),
        "What leads into this shot: `cut`, `fade` (half a second) or `{fade: SECONDS}`.",
        "cut",
        unset=Fraction(),
    )

    @property
    def panels(self) -> list[Panel]:
        """Those that are boards."""
        return self.root.panels()

    @property
    def plots(self) -> list[Plot]:
        return self.root.plots()

    @property
    def timed_panels(self) -> list[Panel]:
        """The boards' and then the plots'."""
        return [*self.panels, *(plot.panel for plot in self.plots)]

    @property
    def has_keyframes(self) -> bool:
        return any(panel.keyframes for panel in self.timed_panels)


@keyed
class SceneSpec(NamedTuple):
    name: str
    shots: Sequence[Shot]
    film_fps: Fraction | None  # the steady beat of a scene with `shots`
    is_animation: bool  # whether it is one when nothing says which format to write
    sources: Sources
    output: Sequence[Output] = key(
        OUTPUTS,
        "A path, `{path, animated, interactive, max_size}`, or a list of them. The suffix picks the format.",
        "`{scene}.png`; `.gif` for an animation, `.pdf` for pages",
    )
    page: "Page | None" = key(
        Late("scene.pages.PAGE"),
        "`{size, margin}`: paper that the rows flow over, in place of `width` and `height`.",
    )
    alt: str = key(
        TEXT, "The description for screen readers.", "the boards' sizes, generations and rules", unset=""
    )
    loop: bool = key(BOOLEAN, "`false` plays an animation once.", unset=True)
    is_varied: bool = False  # it has `vary`, so what it shows depends on the paths of its outputs
    other_files: Sequence["SceneSpec"] = ()  # further copies, where those paths name varied keys
    place: Places = Places()

    @property
    def is_film(self) -> bool:
        return self.film_fps is not None

    @property
    def style(self) -> Style:
        return self.shots[0].root.style

    @property
    def palette(self) -> Palette:
        """A film is as transparent as its most transparent shot."""
        return min((shot.palette for shot in self.shots), key=lambda palette: palette.dead.alpha)

    @property
    def panels(self) -> list[Panel]:
        return [panel for shot in self.shots for panel in shot.panels]

    def labels(self) -> dict[str, str]:
        """What {rule} and {seed} stand for."""
        return {name: text for shot in reversed(self.shots) for name, text in shot.root.labels().items()}

    @property
    def is_physical(self) -> bool:
        """Whether its size is given in lengths, which vector formats must keep exactly."""
        groups = [group for shot in self.shots for group in shot.root.groups()]
        lengths = [side for group in groups for side in (group.width, group.height)]
        lengths += [
            self.style.max_width,
            self.style.max_height,
            *(panel.style.cell_size for panel in self.panels),
        ]
        return bool(self.page) or any(length and length.is_physical for length in lengths)

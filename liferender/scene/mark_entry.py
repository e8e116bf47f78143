"""One item of `marks` while it is being read, and the keys that several kinds of mark share."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from math import dist
from typing import Any

from liferender.color import Color
from liferender.errors import InputError, Place, located
from liferender.feedback import note
from liferender.life.rules import Ability
from liferender.scene import selectors as sel
from liferender.scene.looks.named_colors import ACCENTS, TINTS, ColorName
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style
from liferender.scene.marks import START, Spot, Target, Unnumbered
from liferender.scene.prose import Prose
from liferender.scene.selectors import CELLS, Selector, SelectorReader
from liferender.scene.syntax.forms import Fields, Key, ListOf, NumberedRecord
from liferender.scene.syntax.scalars import BOOLEAN, COLOR, TEXT, length, seconds
from liferender.scene.templates import check_placeholders
from liferender.scene.timing import GENERATION, When, generation_or
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.world import World

_ALIKE = 40  # the distance in RGB under which two colours are taken for each other
COMMON_KEYS = {
    "fill": Key(COLOR, "The background of the cells, the box or the text."),
    "color": Key(COLOR, "The colour of live cells, lines and text. With `labels`, it is the labels' colour."),
    "legend": Key(TEXT, "Puts a swatch of the mark, with this text, under the board or its group."),
    "generations": Key(
        ListOf("[first, last]", GENERATION, length=2),
        "`[first, last]`: the generations in which it shows. `follow` and `over` begin at the first.",
        "always",
    ),
    "seconds": Key(
        ListOf("[from, to] in seconds", seconds(), length=2),
        "`[from, to]`: the seconds between which it shows. It fades in and out.",
        "always",
    ),
}
# For `Entry.spots`.
TARGET_KEYS = {
    "follow": Key(
        BOOLEAN,
        "`true` starts from those of the mark's cells that are alive in its first generation, and from "
        "then on marks their descendants.",
        "false",
    ),
    "within": Key(CELLS, "Keeps only what lies in these cells, as they are at the mark's first generation."),
    "except": Key(CELLS, "Leaves these cells out, in each generation."),
    "ghost": Key(
        generation_or("first"),
        "Takes in every frame the mark's live cells from another generation. Give its number, `{when}`, or "
        "`stable` for the generation from which all but the escaping ships repeats. `first` takes each copy "
        "or object where it first appears after `start`.",
    ),
}
# For `Entry.cells`.
PICKING_KEYS = TARGET_KEYS | {
    "over": Key(
        generation_or("period"),
        "Marks in every frame all the cells that are picked during this many generations. `period` takes "
        "one period, and `stable` goes on until the pattern repeats and its escaping ships have left the "
        "view. `{when}` goes on until then.",
    ),
}
# For `Entry.parts`.
PARTS = Key(
    NumberedRecord("cells by name, such as {Fx77: {find: fx77}}", TEXT, CELLS),
    "Gives each of the mark's cells to the nearest of these parts, which get the next tints and a legend. "
    "Cells that only free spaceships cross keep the mark's `fill`.",
)
FONT_SIZE = Key(
    length("pixels, or a length such as 9pt", whole_pixels=False),
    "The size of `text`, or of `labels: names` or `labels: order`.",
    "the style's",
)


@dataclass(frozen=True)
class Setting:
    """What all the marks of a panel are read in."""

    world: World
    style: Style
    palette: Palette
    patterns: PatternReader
    known: Mapping[str, str]  # what any text can fill in
    entries: Sequence[Fields]

    def next_colors(self) -> tuple[Color, Color]:
        """An accent and its tint. They are taken in turn, but for those that a mark or a state has."""
        return next(self._free_colors)

    @cached_property
    def _free_colors(self) -> Iterator[tuple[Color, Color]]:
        named = self.palette.named
        pairs = [(named[accent], named[tint]) for accent, tint in zip(ACCENTS, TINTS, strict=True)]
        asked = (fields[key] for fields in self.entries for key in ("color", "fill") if key in fields)
        stated = set(map(named.resolve, asked))
        states = self.palette.states[1:] if 2 < self.world.rule.states <= len(pairs) else []
        stated |= {accent for accent, _ in pairs if any(dist(accent, each) < _ALIKE for each in states)}
        free = [pair for pair in pairs if stated.isdisjoint(pair)] or pairs
        # A second round is deeper, so that it can be told from the first.
        ink = self.palette.backdrop.legible_text()
        deeper = [(accent.mixed(ink, 0.5), accent._replace(alpha=160)) for accent, _ in free]
        return cycle(free + deeper)


class Entry:
    """A kind's `read` makes marks of it, and keeps nothing of its `fields`."""

    def __init__(self, kind: str, fields: Fields, setting: Setting) -> None:
        self.kind, self.fields, self.setting, self.rule = kind, fields, setting, setting.world.rule
        timed = fields.get("seconds")
        when = [self._generation("generations", each) for each in fields.get("generations", [])]
        if timed and timed[0] >= timed[1]:
            raise self.error("seconds", "a mark must go later than it comes", "Write [from, to].")
        if "ghost" in fields and "over" in fields:
            raise InputError("a mark has `ghost` or `over`, not both", "Make each its own list item.")
        self._first, self._follow_from = when[0] if when else START, None
        if fields.get("follow"):
            sel.check_cells_are_finite(setting.world, "`follow`")
            self._follow_from = when[0] if when else 0
        self._reader = SelectorReader(setting.world, setting.patterns, START, self._first)
        self.common: dict[str, Any] = {  # the arguments that every `Mark` takes
            "fill": self.color(fields.get("fill")),
            "color": self.color(fields.get("color")),
            # With `over`, the first generation is only where it begins.
            "generations": tuple(when) if when and "over" not in fields else None,
            "seconds": timed and tuple(timed),
            "line_width": fields.get("line_width"),
            "is_dashed": fields.get("dashed", False),
            "font_size": fields.get("font_size"),
            "legend": self.legend(fields),
            "place": fields.place,
        }

    def _generation(self, key: str, value: Any, counted_from: Any = 0) -> Any:
        if isinstance(value, int):
            return value
        reader = SelectorReader(self.setting.world, self.setting.patterns, START, START)
        return Unnumbered(reader.generation(value), self.fields.place_of(key), counted_from)

    def but(self, **changes: Any) -> dict[str, Any]:
        return self.common | changes

    def error(self, key: str, message: str, fix: str = "") -> InputError:
        return InputError(message, fix, self.fields.place_of(key))

    def color(self, color: Color | ColorName | None) -> Color | None:
        return None if color is None else self.setting.palette.named.resolve(color)

    def prose(self, fields: Fields, key: str) -> Prose:
        return self._prose(fields[key], fields.place_of(key))

    def _prose(self, typed: str, place: Place | None) -> Prose:
        text = Prose.parse(typed, self.setting.style.markup, place, self.setting.known)
        text.check(self.setting.style.typeface)
        return text

    def legend(self, fields: Fields) -> Prose | None:
        if not fields.get("legend"):
            return None
        text = self.prose(fields, "legend")
        with located(text.place):
            check_placeholders(text.fields, "a legend")
        return text

    def selector(self, key: str) -> Selector:
        with located(self.fields.place_of(key)):
            return self._reader.read(self.fields[key])

    def cells(self, picked: Selector) -> Selector:
        """With all of `PICKING_KEYS` applied."""
        cells = picked if self._follow_from is None else sel.Followed(((self._follow_from, picked),))
        if "over" in self.fields and sel.is_constant(self._filtered(cells)):
            note(
                "`over` changes nothing, as these cells are the same in every generation; for all that lives "
                f"in them over that time, write `{self.kind}: live` and give them as `within`",
                self.fields.place_of("over"),
            )
        return self._lasting(self._filtered(cells))

    def parts(self, cells: Selector) -> list[tuple[Prose, Selector]]:
        """Each part's name, and its share of the mark's cells."""
        if "parts" not in self.fields:
            return []
        given, parts = self.fields["parts"], list[sel.Part]()
        if given.is_invalid(*given.nodes):
            return []
        if not given:
            raise self.error("parts", "there are no parts", "Name each, as in {Fx77: {find: fx77}}.")
        for name, value in given.items():
            with located(given.place_of(name)):
                parts.append(sel.Part(name, self._once(self._reader.read(value)), given.place_of(name)))
        source = cells.source if isinstance(cells, sel.Swept) else cells
        if self.rule.can(Ability.OBJECTS) and not sel.is_constant(source):
            grounded = sel.Within(source, sel.AllBut(sel.FreeShips()))
            cells = replace(cells, source=grounded) if isinstance(cells, sel.Swept) else grounded
        names, every = [self._prose(part.name, part.place) for part in parts], tuple(parts)
        return [(name, sel.Share(cells, every, number)) for number, name in enumerate(names)]

    def _filtered(self, cells: Selector) -> Selector:
        if "within" in self.fields:
            cells = sel.Within(cells, self._once(self.selector("within")))
        return sel.Within(cells, sel.AllBut(self.selector("except"))) if "except" in self.fields else cells

    def _once(self, cells: Selector) -> Selector:
        """As they are in the mark's first generation."""
        return cells if sel.is_constant(cells) else sel.Swept(cells, self._first, 0)

    def _lasting(self, cells: Selector) -> Selector:
        if "ghost" in self.fields:
            sel.check_cells_are_finite(self.setting.world, "`ghost`")
            then = self.fields["ghost"]
            when = then if then == "first" else self._generation("ghost", then)
            return sel.Ghost(cells, START, when)
        if "over" not in self.fields or sel.is_constant(cells):
            return cells
        over = self.fields["over"]
        length = self._generation("over", over, self._first) if isinstance(over, When) else over
        return sel.Swept(cells, self._first, length)

    def spots(self, key: str, values: Sequence[Any]) -> tuple[Spot | Target, ...]:
        """Each value is a position, or else cells, to which `TARGET_KEYS` apply."""
        if all(map(is_position, values)):
            for idle in (each for each in TARGET_KEYS if each in self.fields):
                fix = f"Remove it, or give `{key}` cells such as {{find: glider}}."
                raise self.error(idle, f"`{idle}` goes with cells, not with a position", fix)
        with located(self.fields.place_of(key)):
            return tuple(value if is_position(value) else self._target(value) for value in values)

    def _target(self, value: Any) -> Target:
        cells = self._reader.read(value)
        if isinstance(cells, sel.Outside):
            raise InputError("`outside` has no end, so nothing can go beside or around it", "Use a position.")
        if "ghost" in self.fields and self._follow_from is not None:
            raise self.error("ghost", f"`{self.kind}` takes `ghost` or `follow`, not both", "Keep one.")
        return Target(self._lasting(self._filtered(cells)), self._follow_from)


def is_position(value: Any) -> bool:
    return type(value) is tuple  # A `Rect` is a tuple too.

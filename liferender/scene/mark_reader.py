"""Reads a panel's labels and marks, and makes marks of the colours that its placements have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import Any

from liferender.color import Color
from liferender.errors import InputError, Problems, located
from liferender.feedback import note
from liferender.geometry import Point
from liferender.life.cells import Cells
from liferender.life.replay import UnknownRule
from liferender.life.rules.base import Ability, Rule
from liferender.life.rules.totalistic import Totalistic
from liferender.scene.keys.marks import CASES, DIRECTIONS, PINS
from liferender.scene.keys.places import read_rect
from liferender.scene.looks.named_colors import ACCENTS, TINTS, ColorName, colors
from liferender.scene.looks.palette import Palette
from liferender.scene.looks.style import Style
from liferender.scene.marks import (
    ArrowMark,
    BoxMark,
    CellArrows,
    Halo,
    Labels,
    LabelsBy,
    LineMark,
    Mark,
    Names,
    OutlineMark,
    Paint,
    PinnedText,
    PlacedText,
    Ring,
    Spot,
    Target,
)
from liferender.scene.prose import Prose
from liferender.scene.selectors import (
    Beginning,
    Drawn,
    Followed,
    Ghost,
    Hull,
    Inside,
    Listed,
    Outside,
    Selector,
    Swept,
    Within,
    check_cells_are_finite,
    is_constant,
    read_selector,
    unfiltered,
)
from liferender.scene.syntax.forms import Fields
from liferender.scene.templates import PLACEHOLDERS, check_placeholders, with_fallbacks
from liferender.scene.worlds.patterns import PatternReader
from liferender.scene.worlds.world import World

_OF_CELLS = "cells", "neighbors_of", "halo", "outline"
_KINDS = *_OF_CELLS, "box", "ring", "line", "arrow", "map", "text"
_ATTACHABLE = "text", "ring", "line", "arrow"
# Keys that only some kinds of mark take.
_ONLY_FOR = {
    "follow": (*_OF_CELLS, *_ATTACHABLE),
    "within": (*_OF_CELLS, *_ATTACHABLE),
    "over": _OF_CELLS,
    "ghost": _OF_CELLS,
    "line_width": ("line", "arrow", "ring", "box", "outline", "map"),
    "radius": ("ring",),
    "key": ("map",),
    "at": ("text", "map"),
}
# Marks on cells that the author lists keep these in every style.
_LISTED_ACCENTS, _LISTED_TINTS = colors("0072b2 d55e00 009e73 cc79a7"), colors("56b4e9 e69f00 009e73 cc79a7")


class MarkReader:
    def __init__(
        self,
        world: World,
        style: Style,
        palette: Palette,
        patterns: PatternReader,
        problems: Problems,
        varied: Mapping[str, str],
    ) -> None:
        self._world, self._style, self._palette = world, style, palette
        self._patterns, self._problems = patterns, problems
        self._known = with_fallbacks(varied, world.labels)  # what any text can fill in

    def labels(self, panel: Fields) -> Labels | None:
        with self._problems.catching():
            return _read_labels(panel, self._world.rule)
        return None

    def marks(self, panel: Fields) -> list[Mark]:
        """Bottom first."""
        own: list[Mark] = []
        for entry in panel.get("marks", []):
            if entry == "inherit":
                fix = "It belongs in the `marks` of a panel."
                self._problems.add("there are no outer marks to `inherit`", fix, panel.place_of("marks"))
            elif not entry.is_invalid(*entry.nodes):
                with self._problems.catching(entry.place):
                    own += self._read(entry, panel.get("start", 0))
        with self._problems.catching(panel.place_of("labels")):
            if panel.get("labels") == "names":
                self._world.rule.require(Ability.OBJECTS, "`labels: names`")
                own.append(Names(Outside(None), place=panel.place_of("labels")))
        with self._problems.catching(panel.place_of("pattern")):
            return [*self._of_placements(), *self._with_default_colors(own)]
        return own

    def _of_placements(self) -> Iterator[Mark]:
        pieces = self._world.pieces
        for owner in dict.fromkeys(piece.owner for piece in pieces if piece.owner):
            check_cells_are_finite(self._world, "`color` or `halo` on a placement")
            cells = Followed(tuple((p.generation, Listed(p.cells)) for p in pieces if p.owner is owner))
            if owner.halo:
                yield Halo(cells, fill=self._color(owner.halo), place=owner.place)
            if owner.color:
                yield Paint(cells, color=self._color(owner.color), place=owner.place)

    def _color(self, color: Color | ColorName | None) -> Color | None:
        return None if color is None else self._palette.named.resolve(color)

    def _read(self, fields: Fields, start: int) -> list[Mark]:
        kind, when = _kind_of(fields), fields.get("generations")
        _check_keys(kind, fields)
        if when and when[0] > when[1]:
            raise InputError("the first generation is after the last", place=fields.place_of("generations"))
        if (seconds := fields.get("seconds")) and seconds[0] >= seconds[1]:
            raise InputError(
                "a mark must go later than it comes", "Write [from, to].", fields.place_of("seconds")
            )
        common: dict[str, Any] = {
            "fill": self._color(fields.get("fill")),
            "color": self._color(fields.get("color")),
            # With `over`, the first generation is only where it begins.
            "generations": (when[0], when[1]) if when and "over" not in fields else None,
            "seconds": seconds and tuple(seconds),
            "line_width": fields.get("line_width"),
            "legend": self._legend(fields),
            "place": fields.place,
        }
        begins = Beginning(start, when[0] if when else start)
        match kind:
            case "text":
                return [self._text(fields, begins, common)]
            case "map":
                return list(self._map(fields, common))
            case "box":
                rect = read_rect(fields["box"], self._world.rule.dimensions == 2)
                return [*_backing(Inside(rect), common), BoxMark(rect, **common)]
            case "ring":
                [centre] = self._spots(fields, "ring", [fields["ring"]], begins)
                usual = None if isinstance(centre, Target) else Fraction(1)
                return [Ring(centre, fields.get("radius", usual), **common)]
            case "line" | "arrow":
                spots = tuple(spot for spot, _ in groupby(self._spots(fields, kind, fields[kind], begins)))
                if any(isinstance(spot, Target) for spot in spots[1:-1]):
                    raise InputError(
                        f"only the ends of this {kind} can be cells", "Give [x, y] between them."
                    )
                if len(spots) < 2:
                    raise InputError(f"this {kind} ends where it starts", "Give two different cells.")
                return [(ArrowMark if kind == "arrow" else LineMark)(spots, **common)]
        return self._of_cells(kind, fields, self._selector(kind, fields, begins), common)

    def _legend(self, fields: Fields) -> Prose | None:
        if not fields.get("legend"):
            return None
        place = fields.place_of("legend")
        if fields.get("labels") == "names" or (isinstance(at := fields.get("at"), str) and at in PINS):
            raise InputError("names and pinned text have no swatch to show", "Remove `legend`.", place)
        text = Prose.parse(fields["legend"], self._style.markup, place, self._known)
        with located(place):
            check_placeholders(text.fields, "a legend")
        text.check(self._style.typeface)
        return text

    def _spots(self, fields: Fields, key: str, values: list[Any], begins: Beginning) -> list[Spot | Target]:
        """Each value is a position, or else cells."""
        if all(_is_position(value) for value in values):
            for idle in (each for each in ("follow", "within") if each in fields):
                fix = f"Remove it, or give `{key}` cells such as {{find: glider}}."
                raise InputError(f"`{idle}` goes with cells, not with a position", fix, fields.place_of(idle))
        follow_from = self._follow_from(fields)
        with located(fields.place_of(key)):
            return [
                value if _is_position(value) else Target(self._of_target(value, fields, begins), follow_from)
                for value in values
            ]

    def _of_target(self, value: Any, fields: Fields, begins: Beginning) -> Selector:
        cells = read_selector(value, self._world, self._patterns, begins)
        if isinstance(cells, Outside):
            raise InputError("`outside` has no end, so nothing can go beside or around it", "Use a position.")
        return self._within(cells, fields, begins)

    def _follow_from(self, fields: Fields) -> int | None:
        if not fields.get("follow"):
            return None
        check_cells_are_finite(self._world, "`follow`")
        return int(fields.get("generations", [0])[0])

    def _within(self, cells: Selector, fields: Fields, begins: Beginning) -> Selector:
        if "within" not in fields:
            return cells
        with located(fields.place_of("within")):
            region = read_selector(fields["within"], self._world, self._patterns, begins)
        return Within(cells, region if is_constant(region) else Swept(region, begins.first, 0))

    def _selector(self, kind: str, fields: Fields, begins: Beginning) -> Selector:
        cells: Selector = Outside(None)
        with located(fields.place_of(kind)):
            if kind == "neighbors_of":
                cells = Listed(Cells.at(self._world.rule.neighborhood.offsets()).moved(*fields[kind]))
            elif kind != "labels":
                cells = read_selector(fields[kind], self._world, self._patterns, begins)
        if (taken_at := self._follow_from(fields)) is not None:
            cells = Followed(((taken_at, cells),))
        cells = self._within(cells, fields, begins)
        if "ghost" in fields:
            check_cells_are_finite(self._world, "`ghost`")
            return Ghost(cells, begins.start, fields["ghost"])
        if "over" not in fields:
            return cells
        if is_constant(cells):
            note(
                "`over` changes nothing, as these cells are the same in every generation; "
                f"for all that lives in them over that time, write `{kind}: live` and give them as `within`",
                fields.place_of("over"),
            )
        return Swept(cells, begins.first, fields["over"])

    def _of_cells(self, kind: str, fields: Fields, cells: Selector, common: dict[str, Any]) -> list[Mark]:
        if kind == "outline":
            return [*_backing(cells, common), OutlineMark(cells, **common)]
        if fields.get("labels") == "names":
            self._world.rule.require(Ability.OBJECTS, "`labels: names`")
            return [*_backing(cells, common), Names(cells, fields.get("font_size"), **common)]
        mark = (Halo if kind == "halo" else Paint)(
            cells, labels=_read_labels(fields, self._world.rule), is_ghost="ghost" in fields, **common
        )
        # The neighbours of a cell are tinted, and live ones among them keep their colour.
        return [_Tinted(**vars(mark)) if kind == "neighbors_of" else mark]

    def _text(self, fields: Fields, begins: Beginning, common: dict[str, Any]) -> Mark:
        text = Prose.parse(fields["text"], self._style.markup, fields.place_of("text"), self._known)
        text.check(self._style.typeface)
        if isinstance(at := fields["at"], str) and at in PINS:
            self._spots(fields, "at", [], begins)
            with located(text.place):
                check_placeholders(text.fields, "pinned text")
            return PinnedText(text, fields.get("font_size"), PINS[at], **common)
        if names := [
            name for name in text.fields if name.partition("[")[0] in (*PLACEHOLDERS, "count", "speed")
        ]:
            note(
                f"{{{names[0]}}} is filled in only in text that is pinned, as with `at: top-left`", text.place
            )
        [centre] = self._spots(fields, "at", [at], begins)
        return PlacedText(text, fields.get("font_size"), centre, **common)

    def _map(self, fields: Fields, common: dict[str, Any]) -> Iterator[Mark]:
        at = fields.get("at", (0, 0))
        if not _is_position(at) or any(each % 1 for each in at):
            raise InputError("a map is placed at a whole cell", "Write `at: [x, y]`.", fields.place_of("at"))
        for character, points in _characters(fields["map"]).items():
            look = fields.get("key", {}).get(character, {"text": character})
            own: dict[str, Any] = common | {
                key: self._color(look[key]) for key in ("fill", "color") if key in look
            }
            own["legend"] = self._legend(look) if "legend" in look else own["legend"]
            cells = Cells.at(points).moved(int(at[0]), int(at[1]))
            if "arrow" in look and "text" in look:
                raise InputError("a cell has room for `text` or `arrow`, not both", "Keep one.", look.place)
            if "arrow" in look:
                yield from _backing(Listed(cells), own)
                yield CellArrows(cells, DIRECTIONS[look["arrow"]], **own)
            elif text := look.get("text"):
                yield Paint(Listed(cells), labels=Labels((text,), LabelsBy.NOTHING, fields.place), **own)
            elif own["fill"] or own["color"]:
                yield Paint(Drawn(cells) if "color" in look else Listed(cells), **own)

    def _with_default_colors(self, marks: list[Mark]) -> Iterator[Mark]:
        """Marks that paint cells take the colours in turn. A ghost avoids those that others ask for."""
        asked, accents = {mark.color for mark in marks}, [self._palette.named[name] for name in ACCENTS]
        turn = 0
        for mark in marks:
            if isinstance(mark, Paint):
                if mark.is_ghost and not mark.color:
                    free = (
                        n for n in range(turn, turn + len(accents)) if accents[n % len(accents)] not in asked
                    )
                    mark = self._colored(mark, next(free, turn))
                elif not (mark.fill or mark.color or mark.labels):
                    mark = self._colored(mark, turn)
                turn += 1
            yield mark

    def _colored(self, mark: Paint, turn: int) -> Paint:
        if isinstance(mark.cells, Listed | Inside):
            accent, tint = _LISTED_ACCENTS[turn % 4], self._palette.dead.mixed(_LISTED_TINTS[turn % 4], 0.45)
        else:
            accent, tint = (self._palette.named[names[turn % len(names)]] for names in (ACCENTS, TINTS))
        if mark.is_ghost:
            fill = mark.fill or (tint if isinstance(mark, Halo) else None)
            # A rim is thin, and often lies on a tint, so a pale accent is made stronger.
            backdrop = self._palette.backdrop
            rim = accent if accent.contrast(backdrop) >= 3.5 else accent.mixed(backdrop.legible_text(), 0.45)
            return replace(mark, color=rim, fill=fill, is_hollow=True)
        if isinstance(mark, Halo | _Tinted) or isinstance(unfiltered(mark.cells), Swept | Outside | Hull):
            return replace(mark, fill=tint)
        return replace(mark, color=accent, fill=None if mark.is_drawn else tint)


class _Tinted(Paint):
    """Its default is a fill alone."""


def _is_position(value: Any) -> bool:
    return type(value) is tuple  # A `Rect` is a tuple too.


def _kind_of(fields: Fields) -> str:
    kinds, has_labels = [kind for kind in _KINDS if kind in fields], fields.get("labels", False) is not False
    if len(kinds) > 1 or not (kinds or has_labels):
        raise InputError(
            f"a mark has exactly one of {', '.join(_KINDS)} or labels", "Make each its own list item."
        )
    return kinds[0] if kinds else "labels"


def _check_keys(kind: str, fields: Fields) -> None:
    if kind == "text" and "at" not in fields:
        raise InputError("`text` and `at` go together", "Write {text: ..., at: [x, y]}, or `at: top-left`.")
    for key, takers in _ONLY_FOR.items():
        if key in fields and kind not in takers:
            place, named = fields.place_of(key), " or ".join(f"`{each}`" for each in takers)
            raise InputError(f"`{key}` goes with {named}, not with `{kind}`", "Remove it.", place)
    for other in ("over", "labels"):
        if "ghost" in fields and fields.get(other, False) is not False:
            raise InputError(f"a mark has `ghost` or `{other}`, not both", "Make each its own list item.")
    if "font_size" in fields and kind != "text" and fields.get("labels") != "names":
        fix = "Labels in cells take the style's `font_size`."
        raise InputError("`font_size` goes with `text` or `labels: names`", fix, fields.place_of("font_size"))
    if "labels" in fields and kind not in ("cells", "neighbors_of", "halo", "labels"):
        raise InputError(
            f"`{kind}` cannot have labels", "Use {cells: ..., labels: ...}.", fields.place_of("labels")
        )


def _backing(cells: Selector, common: dict[str, Any]) -> list[Mark]:
    """The `fill` of a mark whose `color` is for something that is drawn on top."""
    if isinstance(source := unfiltered(cells), Drawn):
        listed = Listed(source.cells)
        cells = replace(cells, source=listed) if isinstance(cells, Within) else listed
    return [replace(Paint(cells, **common), color=None)] if common["fill"] else []


def _characters(picture: str | list[str]) -> dict[str, list[Point]]:
    """Where each is. On one line, spaces part the rows."""
    rows = picture if isinstance(picture, list) else picture.split("\n" if "\n" in picture else None)
    places = defaultdict(list)
    for y, row in enumerate(rows):
        for x, character in enumerate(row):
            if character not in ". ":
                places[character].append((x, y))
    return places


def _read_labels(fields: Fields, rule: Rule) -> Labels | None:
    """Those that go in cells. Names go beside objects, and are a mark."""
    value, place = fields.get("labels", False), fields.place_of("labels")
    if value is False or value == "names":
        return None
    if value == "states":
        if isinstance(rule, UnknownRule) and rule.has_levels:
            message = "`labels: states` writes whole numbers from 0 to 255, and these boards have others"
            raise InputError(message, "Use `legend: true`, for a bar that explains the colours.", place)
        return Labels(tuple(map(str, range(rule.states))), LabelsBy.STATE, place)
    with located(place):
        if value is True:
            raise InputError("`labels` needs to say which", "Use neighbors, cases, states or names.")
        rule.require(Ability.STEPS, "labelling cells by their neighbours")
        if not rule.counts_neighbors:
            raise InputError(
                f"labels count live neighbours, which says nothing about what is shown for {rule.name}",
                "Use `labels: states`, or `marks` with text.",
            )
        if value == "neighbors":
            return Labels(tuple(map(str, range(rule.neighborhood.size + 1))), LabelsBy.NEIGHBORS, place)
        survival = rule.survival if isinstance(rule, Totalistic) else None
        if not survival or len(survival) != max(survival) - min(survival) + 1:
            raise InputError(
                f"under {rule.name} deaths cannot be sorted into too few and too many neighbours",
                "The cases need a two-state rule with one run of survival counts. Try `labels: neighbors`.",
            )
        return Labels(
            tuple((CASES | (value if isinstance(value, Fields) else {})).values()), LabelsBy.CASE, place
        )

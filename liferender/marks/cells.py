"""`{cells: CELLS}`: their fill, their colour and their labels. `labels` alone is the same for all cells."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from liferender.color import Color
from liferender.errors import InputError, located
from liferender.figure.marks.cells import CellMark, CellMarks
from liferender.geometry import Array, Rect
from liferender.life.cells import Cells
from liferender.marks import CELLS, Entry, Key, Mark, Selector, Sketch, Style
from liferender.marks.labels import LABELS, label_numbers, read_labels
from liferender.marks.names import read_names
from liferender.marks.order import read_order
from liferender.record.picking import Picker
from liferender.record.sampling import Sample
from liferender.scene import selectors as sel
from liferender.scene.looks.palette import Palette
from liferender.scene.mark_entry import FONT_SIZE, PARTS, PICKING_KEYS
from liferender.scene.marks import Labels, LabelsBy

PAINT_KEYS = {
    "labels": Key(
        LABELS,
        "Labels, as for a scene. With `cells`, `neighbors_of` or `halo`, on those cells only. `order` "
        "numbers `inputs` by their first touch, and `outputs` by their first appearance.",
    ),
    "font_size": FONT_SIZE,
    "parts": PARTS,
    **PICKING_KEYS,
}
KEYS = {
    "cells": Key(
        CELLS,
        "Cells to paint: a rectangle, a placement that is drawn but not simulated, `live`, `still-lifes`, "
        "`oscillators`, `spaceships`, `rotor`, `stator`, `sparks`, `inputs`, `outputs`, `{find}`, "
        "`{object_at}`, `{hull}`, `{outside}`, `{state}`, `{differs_from}`, or a list of cells and of these.",
    ),
    **PAINT_KEYS,
}
_WASH = 0.42  # how much of its fill a live cell takes on
_FEW = 64  # cells


@dataclass(frozen=True, eq=False, kw_only=True)
class Paint(CellMark):
    cells: Selector
    is_hollow: bool = False
    is_backing: bool = False  # It is only the fill of a mark that is drawn on top.
    accent: Color | None = None  # of a part: what its live cells turn to, if they hide all of its fill

    def places(self, marks: CellMarks, sample: Sample) -> Array:
        return marks.covered(self.cells, sample)

    def paint(self, marks: CellMarks, sample: Sample) -> None:
        places = self.places(marks, sample)
        # A ghost's colour is only for the cells that it draws.
        color = None if isinstance(self.cells, sel.Ghost) else self.color
        changes = {"fill": self.fill, "label_color" if self.labels else "color": color}
        marks.change(places, **{key: value for key, value in changes.items() if value})
        if self.fill and marks.hide_fills and self.washes(sample.states.ravel()[places]):
            color, share = (self.accent, 1) if self.accent else (self.fill._replace(alpha=255), _WASH)
            marks.wash(places, sample, color, share)
        if self.drawn:
            color = self.color or marks.spec.panel.palette.states[1]
            marks.change(marks.covered(self.drawn, sample), drawn=color, is_hollow=self.is_hollow)
        if self.labels and sample.shrink == 1:
            places = marks.on_board(places, sample)
            numbers = label_numbers(self.labels, marks, sample, places)
            for number in np.unique(numbers).tolist():
                marks.change(places[numbers == number], label=self.labels.texts[number])

    def washes(self, states: Array) -> bool:
        """Whether live cells take on its fill. They do if it would otherwise show nowhere."""
        return self._may_be_covered and bool(states.all())

    def state_in_swatch(self, marks: CellMarks, sample: Sample) -> int:
        states = sample.states.ravel()[self.places(marks, sample)]
        return int(np.bincount(states, minlength=1).argmax()) if self.washes(states) else 0

    @cached_property
    def _may_be_covered(self) -> bool:
        if self.accent:
            return True
        if self.color or self.labels or self.is_backing or self.drawn or not (self.fill and self.fill.alpha):
            return False
        if isinstance(self.cells, sel.Listed):
            return self.cells.cells.population <= _FEW
        return not sel.is_constant(self.cells) or any(box.width * box.height <= _FEW for box in self.extents)

    @cached_property
    def drawn(self) -> Selector | None:
        """The cells that it shows as if alive."""
        return None if self.is_backing else _drawn_in(self.cells)

    @property
    def is_fixed(self) -> bool:
        reads_cells = self._may_be_covered or (self.labels and self.labels.by is not LabelsBy.NOTHING)
        return sel.is_constant(self.cells) and not reads_cells

    @property
    def cuts_holes(self) -> bool:
        return bool(self.color and not self.color.alpha)

    @property
    def is_ground(self) -> bool:
        """Whether it is an area, so that by default live cells in it keep their colour."""
        return isinstance(sel.unfiltered(self.cells), sel.Swept | sel.Outside | sel.Hull)

    def colored(self, entry: Entry) -> "Paint":
        """With the colours that the scene leaves open."""
        if isinstance(self.cells, sel.Ghost) and not self.color:
            accent, tint = entry.setting.next_colors()
            fill = self.fill or (tint if self.is_ground else None)
            return replace(self, color=_rim_color(accent, entry.setting.palette), fill=fill, is_hollow=True)
        if self.fill or self.color or self.labels:
            return self
        accent, tint = entry.setting.next_colors()
        if self.is_ground:
            return replace(self, fill=tint)
        return replace(self, color=accent, fill=None if self.drawn else tint)

    def why_unseen(self, picker: Picker, generations: Sequence[int]) -> str | None:
        if self.fill or self.labels or self.drawn or not sel.is_constant(self.cells):
            return None
        region = picker.pick(self.cells, 0)
        if any(picker.live_in(region, now).population for now in generations if self.shows_at(now)):
            return None
        return (
            "has only `color`, and none of its cells is alive in any frame; "
            "`ghost: N` draws the cells of another generation, and `fill` tints dead ones"
        )

    def in_playground(self) -> list[Sketch] | None:
        own = {"isDrawn": bool(self.drawn), "fill": self.fill, "color": self.color}
        if self.fill and self.washes(np.ones(1)) and (self.is_ground or isinstance(self.cells, sel.Live)):
            own["wash"] = self.fill._replace(alpha=round(255 * _WASH))
        labels = {"labels": self.labels.texts, "labelsBy": self.labels.by.name.lower()} if self.labels else {}
        cells = sketch_of(self.cells)
        return [cells | own | labels] if cells else None

    def swatch_width(self, style: Style) -> float:
        return 0

    def in_swatch(self, view: Rect) -> Mark:
        if view.width > 1:
            return Paint(cells=sel.Inside(view.grown(-1)), fill=self.fill, is_backing=True)
        labels = self.labels and Labels(self.labels.texts[:2][-1:], LabelsBy.NOTHING, self.place)
        is_shape = self.drawn or (self.color and not labels)  # A live cell looks like one that is drawn.
        cell = (sel.Drawn if is_shape else sel.Listed)(Cells.at([(0, 0)]))
        colors: dict[str, Any] = {"fill": self.fill, "color": self.color, "accent": self.accent}
        return Paint(cells=cell, labels=labels, is_hollow=self.is_hollow, **colors)

    @property
    def look(self) -> Hashable:
        return super().look, self.is_hollow, bool(self.drawn)


def read(entry: Entry) -> list[Mark]:
    return read_paint(entry, entry.selector("cells") if "cells" in entry.fields else sel.Outside(None), Paint)


def read_paint(entry: Entry, picked: Selector, kind: type[Paint]) -> list[Mark]:
    fields, cells = entry.fields, entry.cells(picked)
    shares = list(_parts(entry, cells, kind))
    if fields.get("labels") == "names":
        return [*backing(cells, entry.common), *shares, read_names(entry, cells)]
    if fields.get("labels") == "order":
        is_painted = "ghost" in fields or "over" in fields or entry.common["fill"]
        if entry.common["legend"] and not is_painted:
            raise entry.error("legend", "numbers have no swatch to show", "Remove `legend`, or add a `fill`.")
        painted = [kind(cells=cells, **entry.common).colored(entry)] if is_painted else []
        return [*painted, *shares, read_order(entry, cells)]
    if "font_size" in fields:
        message = "`font_size` goes with `text`, `labels: names` or `labels: order`"
        raise entry.error("font_size", message, "Labels in cells take the style's `font_size`.")
    with located(fields.place_of("labels")):
        labels = read_labels(fields, entry.rule)
    if labels and "ghost" in fields:
        raise InputError("a mark has `ghost` or `labels` in cells, not both", "Make each its own list item.")
    whole = kind(cells=cells, labels=labels, **entry.common)
    if shares and not (whole.fill or whole.color or whole.drawn):
        whole = replace(whole, fill=entry.setting.next_colors()[1])
    return [whole.colored(entry), *shares]


def _parts(entry: Entry, cells: Selector, kind: type[Paint]) -> Iterator[Paint]:
    taken = set[Color]()
    for name, share in entry.parts(cells):
        accent, tint = entry.setting.next_colors()
        if tint in taken:
            fix = "Join some in a list, or give each its own mark with a `fill`."
            raise entry.error("parts", f"there are colours for only {len(taken)} parts", fix)
        taken.add(tint)
        yield kind(cells=share, accent=accent, **entry.but(color=None, fill=tint, legend=name))


def backing(cells: Selector, common: dict[str, Any]) -> list[Mark]:
    """The `fill` of a mark whose `color` is for something that is drawn on top."""
    return [replace(Paint(cells=cells, is_backing=True, **common), color=None)] if common["fill"] else []


def _rim_color(accent: Color, palette: Palette) -> Color:
    """A rim is thin, and often lies on a tint, so a pale accent is made stronger."""
    backdrop = palette.backdrop
    return accent if accent.contrast(backdrop) >= 3.5 else accent.mixed(backdrop.legible_text(), 0.45)


def _drawn_in(cells: Selector) -> Selector | None:
    match cells:
        case sel.Within(source, region) if drawn := _drawn_in(source):
            return sel.Within(drawn, region)
        case sel.AnyOf(choices) if some := tuple(filter(None, map(_drawn_in, choices))):
            return sel.AnyOf(some)
    return cells if isinstance(cells, sel.Drawn | sel.Ghost) else None


def sketch_of(cells: Selector) -> Sketch | None:
    """For the selectors that a playground knows."""
    match cells:
        case sel.Listed(listed):
            return {"in": "cellMarks", "points": np.column_stack([listed.xs, listed.ys]).tolist()}
        case sel.Inside(rect):
            return {"in": "cellMarks", "inside": rect._asdict()}
        case sel.Outside(around):
            hole = around.bounds._asdict() if isinstance(around, sel.Inside) else None
            return {"in": "cellMarks", "outside": hole}
        case sel.Live():
            return {"in": "cellMarks", "isLive": True}
    return None

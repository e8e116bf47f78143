"""Legends: a swatch and a text for each mark that has a `legend`, and for each state that is seen."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from liferender.color import Color
from liferender.figure.block import Arrangement, Block, Room, remembered
from liferender.figure.blocks.color_bar import ColorBar
from liferender.figure.blocks.pen import Pen
from liferender.figure.blocks.swatch import Swatch
from liferender.figure.blocks.text import TextBlock
from liferender.figure.board.block import BoardBlock
from liferender.figure.layout import Entry
from liferender.figure.layout.grid import Grid
from liferender.figure.layout.rows import Row, stacked
from liferender.figure.layout.scaled import Wrapper
from liferender.scene.looks.colormaps import ColorScale
from liferender.scene.prose import Prose
from liferender.text.wrapping import LINE_HEIGHT

_GAP_ABOVE, _SWATCH_GAP, _COLUMN_GAP, _ROW_GAP = 0.7, 0.45, 1.5, 0.25  # these and the next are in ems
_USUAL_WIDTH = 24
_FINEST_SURVEY = 4096  # cells across; of a larger view, only the highest state in each patch is seen


class LegendText(TextBlock):
    align = "left"


class _Key(NamedTuple):
    swatch: Swatch
    label: LegendText
    order: int = 0


_Keys = dict[Hashable, _Key | ColorBar]  # by what they show; equal keys of several boards are shown once


def with_legends(grid: Grid, is_paged: bool) -> Grid:
    """A panel's legend stands under it. Panels that have a key in common share one, under their group.

    On pages, that could be far away, so there each block keeps its own.
    """
    by_panel = defaultdict[int, list[BoardBlock]](list)
    for board in _boards_of(grid):
        by_panel[board.spec.panel.number].append(board)
    keys = {number: _keys_of(boards, grid.ink) for number, boards in by_panel.items()}

    def keys_in(entries: Sequence[Entry]) -> _Keys:
        panels = dict.fromkeys(board.spec.panel.number for each in entries for board in _boards_of(each.body))
        return {identity: key for number in panels for identity, key in keys[number].items()}

    def legend(entries: Sequence[Entry]) -> Legend | None:
        found = keys_in(entries).values()
        labelled = sorted((key for key in found if isinstance(key, _Key)), key=lambda key: key.order)
        return Legend(labelled, [bar for bar in found if isinstance(bar, ColorBar)]) if found else None

    def placed(grid: Grid, keeps_blocks_apart: bool = False) -> Grid:
        uses = Counter(identity for entry in grid.entries for identity in keys_in([entry]))
        entries, shared = list(grid.entries), list[Entry]()
        for index, entry in enumerate(grid.entries):
            body, is_shared = entry.body, any(uses[identity] > 1 for identity in keys_in([entry]))
            is_block = not isinstance(body, BoardBlock)
            if (is_shared and not (is_block and keeps_blocks_apart)) or (len(entries) == 1 and not is_block):
                shared.append(entry)
            elif len(_boards_of(body)) < 2:
                entries[index] = entry._replace(legend=legend([entry]))
            elif isinstance(body, Grid):
                entries[index] = entry._replace(body=placed(body))
            elif isinstance(body, Wrapper):
                entries[index] = entry._replace(body=replace(body, grid=placed(body.grid)))
        return replace(grid, entries=entries, legend=legend(shared))

    return placed(grid, is_paged)


def _boards_of(block: Block) -> list[BoardBlock]:
    return [leaf for leaf in block.leaves() if isinstance(leaf, BoardBlock)]


def _keys_of(boards: Sequence[BoardBlock], ink: Color) -> _Keys:
    """For the boards of one panel. Marks with the same text share a swatch."""
    board, panel, keys = boards[0], boards[0].spec.panel, _Keys()
    style, by_text = panel.style, defaultdict(list)
    for mark in panel.marks if any(each.spec.revealed for each in boards) else []:
        if mark.legend:
            by_text[mark.legend.plain].append(mark)
    for marks in by_text.values():
        assert marks[0].legend
        label = LegendText.of(marks[0].legend, board.topic, style, ink)
        said = label.template.filled(label.frames[label.still_frame]).plain
        keys[said, *(mark.look for mark in marks), style.shape] = _Key(Swatch(board, marks), label)
    scale = panel.palette.scale
    if not panel.legend:
        return keys
    if len(boards) == 1 and (times := _exposure(board)):
        keys[times] = ColorBar(times, style, style.text_color or ink)
    if scale and not scale.steps:
        return keys | {scale: ColorBar(scale, style, style.text_color or ink)}
    if scale:
        texts = [*map(str, scale.steps[:-1]), f"{scale.steps[-1]}{' or more' * scale.is_exceeded}"]
        names = dict(zip(scale.levels(np.array(scale.steps)).tolist(), texts, strict=True))
    else:
        names = {state: board.spec.rule.state_name(state) for state in _seen_states(boards)}
    for state, name in names.items():
        text = Prose.parse("{name}", place=panel.place("legend"), labels={"name": name})
        key = _Key(Swatch(board, [], state), LegendText.of(text, None, style, ink), order=1 + state)
        keys[name, panel.palette.states[state], style.shape] = key
    return keys


def _exposure(board: BoardBlock) -> ColorScale | None:
    """The generations that a long exposure's colours stand for, unless they change from frame to frame."""
    spec, style, trail = board.spec, board.spec.panel.style, board.spec.panel.palette.trail
    if style.trail_length != "all" or not trail or len(spec.generations) > 1:
        return None
    from liferender.record.lead_in import lead_in_of

    first, last = -lead_in_of(spec.run.survey, style.trail_lead_in), spec.generations[0]
    return ColorScale(tuple(reversed(trail)), first, last) if first < last else None


def _seen_states(boards: Sequence[BoardBlock]) -> list[int]:
    """Those in view, in any frame that is not left blank."""
    seen: set[int] = set()
    for spec in (board.spec for board in boards):
        generations = sorted({*spec.track.earlier_rows, *spec.generations[: spec.revealed]})
        for universe in spec.run.through(generations):
            view = spec.camera.at(universe.generation)
            states = universe.window(view, ceil(max(view.size) / _FINEST_SURVEY))
            seen.update(np.flatnonzero(np.bincount(states.ravel())).tolist())
            if len(seen) == spec.rule.states:
                break
    return sorted(seen)


@dataclass(frozen=True, eq=False)
class Legend(Block):
    """Its keys in one centred line, or in as many columns as the room holds."""

    keys: Sequence[_Key]
    bars: Sequence[Block]  # each on a line of its own, above the keys

    def _em(self, room: Room) -> float:
        return self.keys[0].label.font_size(room) if self.keys else room.usual_font_size

    def _indent(self, room: Room) -> float:
        """Of the labels."""
        widest = max((key.swatch.arrange(room._replace(width=inf)).width for key in self.keys), default=0)
        return widest + room.medium.snap(_SWATCH_GAP * self._em(room))

    def least_width(self, room: Room) -> float:
        indent = self._indent(room)
        widths = [indent + key.label.narrow_width(room) for key in self.keys]
        return max(widths + [bar.least_width(room) for bar in self.bars])

    def wanted_width(self, room: Room) -> float:
        most = room.width if room.width < inf else _USUAL_WIDTH * self._em(room)
        keys = self._table(room._replace(width=most)).width if self.keys else 0
        return room.medium.up(max([keys, *(bar.least_width(room) for bar in self.bars)]))

    @remembered
    def _table(self, room: Room) -> Arrangement:
        panel, indent, pieces = self.keys[0].swatch.board.spec.panel, self._indent(room), []
        pen = Pen(panel.style, panel.palette, self._em(room), room.medium)
        rest = room._replace(width=room.width - indent)
        for key in self.keys:
            swatch = key.swatch.arrange(room._replace(width=inf))
            label = key.label.arrange(room._replace(width=key.label.wanted_width(rest)))
            left = indent - pen.snap(_SWATCH_GAP * pen.em) - swatch.width
            drop = pen.snap((LINE_HEIGHT * pen.em - swatch.height) / 2)  # to the middle of the first line
            pieces.append(Arrangement.around([(swatch, left, drop), (label, indent, 0)]))
        return pen.key(pieces, _COLUMN_GAP, room.width, _ROW_GAP)

    @remembered
    def arrange(self, room: Room) -> Arrangement:
        medium, em = room.medium, self._em(room)
        lines = [bar.arrange(room) for bar in self.bars] + ([self._table(room)] if self.keys else [])
        width = max(room.width, *(line.width for line in lines))
        whole = stacked([Row(line, medium.snap(_ROW_GAP * em)) for line in lines], width, room)
        return Arrangement.around([(whole, 0, medium.up(_GAP_ABOVE * em))])

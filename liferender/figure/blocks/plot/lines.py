"""Makes the lines of a shot's plots: their values, names and colours, and the axes that they share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from liferender.color import Color, ramp
from liferender.errors import InputError, located
from liferender.feedback import note
from liferender.figure.block import Topic
from liferender.figure.blocks.plot.chart import Extent, Line, PlotBlock
from liferender.figure.placeholders import values_at, values_of
from liferender.geometry import Array
from liferender.life.cells import Cells
from liferender.life.rules import Rule
from liferender.paint.picture import grayed
from liferender.plan.time.timeline import Track
from liferender.record.run import Run
from liferender.scene.looks.named_colors import ACCENTS
from liferender.scene.looks.palette import Palette
from liferender.scene.prose import Prose
from liferender.scene.spec import Group, Panel, Plot, Series

_LONGEST_SPAN = 100_000  # generations; of more, only the selected ones are counted
_LEAST_CONTRAST = 1.8  # of a line with its background
_SAME_LOOK = 40  # Colours whose channels all differ by less look alike in a thin line.
_PALEST_COPY = 0.3  # the share of the background in it
_DASHES = None, (5, 0.5), (2.2, 0.01), (10, 0.75)  # from the last copy back


def plot_blocks(root: Group, track_of: Callable[[Panel], Track], page: Palette) -> dict[int, PlotBlock]:
    """By the number of each plot's panel. That of an overlay's first copy has the lines of them all."""
    blocks = {plot.panel.number: _block(plot, track_of(plot.panel), page) for plot in root.plots()}
    for group in reversed(root.groups()):
        if group.layout == "overlay":
            copies = group.plots()
            blocks[copies[0].panel.number] = _overlaid(copies, [blocks[each.panel.number] for each in copies])
        for numbers in _counterparts(group):
            extent = Extent.of([line for number in numbers for line in blocks[number].lines])
            blocks |= {number: replace(blocks[number], extent=extent) for number in numbers}
    return blocks


def _block(plot: Plot, track: Track, page: Palette) -> PlotBlock:
    panel, place = plot.panel, plot.panel.place("plot")
    palette, generations = track.panel.palette.on(page), _span(track.generations, track.run)
    with located(place):
        columns = _counted([each.placeholder for each in plot.plot], track.run, generations)
    for values in columns if plot.scale == "loglog" and generations[0] == 0 else ():
        values[0] = np.nan  # It has no place, so the axes need not hold it.
    lines = [
        Line(Prose.literal(series.name), np.array(generations), values, color)
        for series, values, color in zip(
            plot.plot, columns, _colors(plot.plot, palette, panel.world.rule), strict=True
        )
    ]
    lines = list(_told_apart(lines, panel.style.grayscale))
    are_states = all(each.state is not None for each in plot.plot)
    has_legend = panel.legend if panel.place.has("legend") else len(lines) > 1
    title = plot.plot[0].name if len(lines) == 1 and not has_legend else "cells" if are_states else "count"
    return PlotBlock(
        panel.style, palette, page.dead, place, title, lines, Extent.of(lines), plot.scale, has_legend, track
    )


def _colors(series: Sequence[Series], palette: Palette, rule: Rule) -> Iterator[Color]:
    """A state has its own. Of the rest, the first has that of live cells, and the others take accents."""
    on_board = dict(enumerate(palette.states))
    if rule.holds_numbers and (scale := palette.scale):  # Numbers along a colour bar are too alike to serve.
        on_board = {step: scale.colors[scale.levels(np.array([step]))[0]] for step in scale.steps}
    own = {each: _visible(on_board[each.state], palette) for each in series if each.state in on_board}
    alive = palette.states[1].over(palette.backdrop)
    first = palette.ink if own or alive.contrast(palette.backdrop) < 3 else alive
    taken = [*own.values()]
    spare = [first, *(palette.named[name] for name in ACCENTS)]
    for each in series:
        if each not in own:
            spare.sort(key=lambda color: any(_is_near(color, other) for other in taken))
            taken.append(spare.pop(0) if len(spare) > 1 else spare[0])
        yield own.get(each, taken[-1])


def _visible(color: Color, palette: Palette) -> Color:
    """Darker or lighter, if it would be lost on the background."""
    color = color.over(palette.backdrop)
    least = _LEAST_CONTRAST if color != palette.backdrop else 2 * _LEAST_CONTRAST  # more than the grid's
    shades = (color.mixed(palette.ink, tenths / 10) for tenths in range(10))
    return next((each for each in shades if each.contrast(palette.backdrop) >= least), palette.ink)


def _told_apart(lines: Sequence[Line], is_gray: bool) -> Iterator[Line]:
    """One that looks like an earlier one gets dashes."""
    colors = [grayed(line.color) if is_gray else line.color for line in lines]
    for number, (line, color) in enumerate(zip(lines, colors, strict=True)):
        twins = sum(_is_near(color, earlier, _SAME_LOOK) for earlier in colors[:number])
        yield line._replace(dash=_DASHES[twins % len(_DASHES)])


def _is_near(a: Color, b: Color, apart: int = 60) -> bool:
    return max(abs(one - other) for one, other in zip(a, b, strict=True)) < apart


def _overlaid(copies: Sequence[Plot], blocks: Sequence[PlotBlock]) -> PlotBlock:
    """Copies differ in colour. If each has several lines, they differ in shade and dashes instead."""
    first, palette = blocks[0], blocks[0].palette
    accents = [palette.named[name] for name in ACCENTS]
    colors = accents if len(copies) <= len(accents) else ramp(accents[2::-2] + accents[1:2], len(copies))
    is_one_quantity = len({series for copy in copies for series in copy.plot}) == 1
    lines = []
    for number, (copy, block, color) in enumerate(zip(copies, blocks, cycle(colors))):
        assert copy.label
        label = copy.label.filled(values_at(copy.label, block.track.run, block.track.generations[-1]))
        for line in block.lines:
            if len(block.lines) == 1:
                lines.append(line._replace(name=label, color=color))
            else:
                paleness = _PALEST_COPY * (1 - (number + 1) / len(copies))
                name = label.after(Prose.literal(f"{line.name.plain}, "))
                shade = line.color.mixed(palette.backdrop, paleness)
                dash = _DASHES[(len(copies) - 1 - number) % len(_DASHES)]
                lines.append(line._replace(name=name, color=shade, dash=dash))
    panel = copies[0].panel
    return replace(
        first,
        title=copies[0].plot[0].name if is_one_quantity else first.title if first.lines[1:] else "count",
        lines=lines,
        extent=Extent.of(lines),
        has_legend=panel.legend or not panel.place.has("legend"),
        track=max((block.track for block in blocks), key=lambda track: track.generations[-1]),
    )


def _counterparts(group: Group) -> list[list[int]]:
    """In a group of copies, the plots that stand in the same place in each, and count the same."""
    found = defaultdict(list)
    for member in group.members if group.is_varied else ():
        copy = member.content
        for index, plot in enumerate(copy.plots() if isinstance(copy, Group) else [copy]):
            if isinstance(plot, Plot):
                found[index, plot.plot].append(plot.panel.number)
    return list(found.values())


def _span(selected: Sequence[int], run: Run) -> Sequence[int]:
    """Every generation from the first to the last, whatever the `step`."""
    first, last = min(selected), max(selected)
    if first == last:
        note("a plot of one generation has one point; give `generations`, or keyframes that advance")
    if saved := run.world.rule.saved_generations:
        return [each for each in saved if first <= each <= last] or [first]
    return range(first, last + 1) if last - first <= _LONGEST_SPAN else sorted(set(selected))


def _counted(names: Sequence[str], run: Run, generations: Sequence[int]) -> list[Array]:
    """`names` are population, births, deaths and count[NAME]. Where there is no value, it is NaN."""
    columns = _changes(run, generations) if {"births", "deaths"} & set(names) else {}
    others = [name for name in names if name not in columns]
    rows = values_of(Topic(run, generations, len(generations), 0), others, None)
    if any(row[name] == "∞" for row in rows for name in others):
        raise _endless()
    columns |= {name: np.array([row[name] for row in rows], float) for name in others}
    return [columns[name] for name in names]


def _endless() -> InputError:
    return InputError("these cells are endless, so there is no number to plot", "Give the board a size.")


def _changes(run: Run, generations: Sequence[int]) -> dict[str, Array]:
    """The cells that came alive, and that died, in the step to each generation. Generation 0 has neither."""
    visited = sorted({*generations, *(generation - 1 for generation in generations if generation)})
    if saved := run.world.rule.saved_generations:
        # Across a gap, they are counted from one board to the next.
        visited = [each for each in saved if each <= generations[-1]]
    counts, before = {}, None
    for universe in run.through(visited):
        if universe.background:
            raise _endless()
        cells = universe.cells()
        alive = cells.select(universe.rule.counted(cells.states).astype(bool))
        if before:
            either = Cells.union([before, alive]).population
            counts[universe.generation] = either - before.population, either - alive.population
        before = alive
    births, deaths = np.array([counts.get(each, (np.nan, np.nan)) for each in generations], float).T
    return {"births": births, "deaths": deaths}

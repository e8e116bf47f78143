"""The exercise: a figure's texts and boards as HTML that wraps to any screen, with cells to fill in.

Each board is the picture that a still would have. Over it lies a grid of cells for `exercise.js`.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from html import escape
from itertools import groupby
from math import ceil, floor

import numpy as np

from liferender import limits
from liferender.color import Color
from liferender.errors import InputError
from liferender.feedback import note
from liferender.figure.block import Arrangement, Block, Room
from liferender.figure.blocks.legend import with_legends
from liferender.figure.blocks.text import ParagraphBlock, TextBlock
from liferender.figure.board.block import BoardBlock, BoardPart, boards_in
from liferender.figure.board.icons import icon_of
from liferender.figure.board.spec import BoardSpec
from liferender.figure.entries import grid_of
from liferender.figure.layout import Arrow, Entry
from liferender.figure.layout.grid import Grid
from liferender.figure.layout.scaled import Wrapper
from liferender.figure.medium import Medium, Scale
from liferender.figure.placeholders import values_of
from liferender.geometry import Array, Rect
from liferender.output.web.look import Data
from liferender.output.web.page import (
    CSS_DPI,
    css,
    digest,
    prose_html,
    rule_digest,
    shape_path,
    suits_any_theme,
    web_page,
    work_name,
)
from liferender.output.web.playground import playground
from liferender.paint.picture import Picture, grayed
from liferender.paint.shapes import IN_HEXAGON
from liferender.paint.svg import paint_svg, path_data
from liferender.plan.shots import Plan
from liferender.scene.spec import Panel

_FONT_SIZE, _COLUMN, _PICTURE_WIDTH = 16, 880, 440  # pixels; the column is as in exercise.css
_LARGEST_CELL, _SMALLEST_BLANK_CELL, _SMALLEST_CELL = 30, 14, 1  # pixels
_USUAL_CELL, _FEW_CELLS = 24, 8  # Boards of more cells than that get no larger ones, so that two fit a phone.
_MOST_STATES = 10  # of a rule with more, the reader is offered only those that the page's boards have
_MOST_STATES_IN_1_2 = 8  # and it offered those of each board alone
_NAMING_SIDE = 256  # cells; of a larger pattern, only that corner goes into the name of the work
_MOST_SPOKEN = 10_000  # cells of a given board; a larger one is only a picture


def interactive_page(plan: Plan) -> bytes:
    """What `interactive: true` gives: an exercise if the scene leaves boards blank, and else a playground."""
    return _exercise(plan) if _has_blank_boards(plan) else playground(plan)


def _exercise(plan: Plan) -> bytes:
    page, title = _Page(plan.scene.palette.backdrop), plan.shot.root.title
    surface = page.sheet(with_legends(grid_of(plan.shot.root, plan), is_paged=True))
    boards, old = zip(*map(page.now_and_in_1_2, page.boards), strict=True)
    name_in_1_2 = digest([[each["cells"], each["given"]] for each in old])
    return web_page(
        "exercise",
        title.plain if title and not title.fields else "An exercise",
        {"boards": boards, "nameIn12": name_in_1_2},
        f"<div>\n{surface}\n</div>",
        page.work,
    )


def _has_blank_boards(plan: Plan) -> bool:
    root = plan.shot.root
    reveals = [group.reveal for group in root.groups()] + [panel.reveal for panel in plan.scene.panels]
    return set(reveals) != {None} and any(map(_has_blanks, grid_of(root, plan).leaves()))


def _stands_apart(entry: Entry) -> bool:
    """Text does, and so does a sheet of a class set: a figure with a title or a footer, and blank boards."""
    grid, leaves = _grid_in(entry.body), list(entry.body.leaves())
    is_sheet = grid and (grid.title or grid.footer) and any(map(_has_blanks, leaves))
    return bool(is_sheet) or any(isinstance(leaf, ParagraphBlock) for leaf in leaves)


def _grid_in(block: Block) -> Grid | None:
    return block if isinstance(block, Grid) else block.grid if isinstance(block, Wrapper) else None


def _has_blanks(block: Block) -> bool:
    return isinstance(block, BoardBlock) and block.spec.revealed < len(block.spec.generations)


def _text(tag: str, block: TextBlock | None, about: Block | None = None) -> str:
    """What it withholds of the first board of `about`, it says while the answer shows."""
    if not block:
        return ""
    prose, values = block.template, block.frames[block.still_frame]
    html = prose_html(prose, values)
    leaves = about.leaves() if about else []
    board = next((leaf for leaf in leaves if isinstance(leaf, BoardBlock)), None)
    if board and (withheld := [name for name in prose.fields if values.get(name) == "?"]):
        topic = board.topic._replace(revealed=len(board.topic.generations))
        with suppress(InputError):  # "Period: ?" may be asked of a pattern that has none.
            answers = values_of(topic, withheld, prose.place)[topic.still_frame]
            answered = prose_html(prose, values | {name: answers.get(name, "?") for name in withheld})
            html = f'<span class="asked">{html}</span><span class="answered">{answered}</span>'
    return f'<{tag} dir="auto">{html}</{tag}>'


def _footer(grid: Grid) -> str:
    """A web page has no page numbers."""
    return "" if grid.footer and "page" in grid.footer.template.fields else _text("footer", grid.footer)


class _Page:
    def __init__(self, paper: Color) -> None:
        self._paper, self._blank_cells = paper, 0
        self._words = ""  # the text that the next boards stand under
        self._states: dict[tuple[str, ...], set[int]] = defaultdict(set)  # to offer, by the names of all
        self.boards: list[Data] = []
        self.work: list[str] = []  # a name for each board to fill in

    def now_and_in_1_2(self, board: Data) -> tuple[Data, Data]:
        """With only the choices to offer. Boards under one rule share them, so that none gives a hint."""
        old = _offering(board, _states_in(board), _MOST_STATES_IN_1_2)
        now = _offering(board, self._states[_names_in(board)], _MOST_STATES)
        return now | {"idsIn12": [choice["id"] for choice in old["choices"]]}, old

    def sheet(self, grid: Grid, titles: str = "") -> str:
        """The boards between two paragraphs are one question, which gets buttons of its own."""
        parts = [_text("h2", grid.title)]
        self._words = titles = titles + parts[0] + _footer(grid)
        legend = self._picture(grid.legend)
        for stand_apart, group in groupby(grid.entries, _stands_apart):
            entries = list(group)
            if not stand_apart:
                html = self._entries(entries, grid)
                if entries[-1] is grid.entries[-1]:  # Under the buttons it would seem the next sheet's.
                    html, legend = html + legend, ""
                parts.append(f'<section class="question">{html}</section>')
                continue
            for entry in entries:
                if inner := _grid_in(entry.body):
                    parts += self.sheet(inner, titles), _text("p", entry.caption)
                else:
                    parts.append(self._entry(entry, None))
                    self._words = titles + parts[-1]
        return "\n".join(filter(None, [*parts, legend, _footer(grid)]))

    def _picture(self, block: Block | None) -> str:
        """A plot, a diagram or a legend."""
        if not block:
            return ""
        room = _room(_LARGEST_CELL // 2)._replace(width=_PICTURE_WIDTH)
        return _svg(block.arrange(room._replace(width=block.wanted_width(room))), self._paper, is_gray=False)

    def _entries(self, entries: Sequence[Entry], grid: Grid) -> str:
        """What arrows join is one run, which wraps as a line of text does."""
        runs: list[list[str]] = []
        for entry, following in zip(entries, [*entries[1:], None], strict=True):
            if not (entry.arrow and runs):
                runs.append([])
            runs[-1].append(self._entry(entry, following and following.arrow))
            runs[-1].append(_text("p", entry.letter and entry.letter.text))
        html = "\n".join(f'<div class="run">{"".join(run)}</div>' for run in runs)
        return f'<div class="{"rows" if grid.columns == 1 else "runs"}">{html}</div>'

    def _entry(self, entry: Entry, onward: Arrow | None) -> str:
        body, caption = entry.body, _text("figcaption", entry.caption, entry.body)
        if isinstance(body, TextBlock):
            return _text("p", body) + _text("p", entry.caption)
        arrow = f'<div class="arrow">{_text("span", onward.label)}</div>' if onward else ""
        if grid := _grid_in(body):
            html = _text("h3", grid.title, grid) + self._entries(grid.entries, grid)
            html += self._picture(grid.legend) + _footer(grid)
        elif isinstance(body, BoardBlock):
            html = self._board(body)
        else:
            html = self._picture(body)
        return f'<div class="step"><figure>{html}{caption}{self._picture(entry.legend)}</figure>{arrow}</div>'

    def _board(self, block: BoardBlock) -> str:
        spec, is_open = block.spec, _has_blanks(block)
        panel, (columns, rows) = spec.panel, block.size
        self._blank_cells += columns * rows * is_open
        if self._blank_cells > limits.EXERCISE_CELLS:
            raise InputError(
                f"the blank boards have more than an exercise's limit of {limits.EXERCISE_CELLS:,} cells",
                "Use a smaller `view`, or fewer boards.",
                panel.place("view") or panel.place("pattern"),
            )
        has_grid = not (panel.is_stack or spec.rule.holds_numbers)
        if is_open and not has_grid:
            message = "a reader can fill in a board only if its rule has `states`"
            raise InputError(message, "Give the rule `states`, such as their number.", panel.place("rule"))
        if is_open and spec.rule.varies == "draws at random":
            message = f"{spec.rule.name} draws at random, so Check will accept only the draws of this one run"
            note(message, panel.place("rule"))
        side, least = max(columns, rows), _SMALLEST_BLANK_CELL if is_open else _SMALLEST_CELL
        most = _USUAL_CELL if side > _FEW_CELLS and spec.rule.dimensions == 2 else _LARGEST_CELL
        cell = min(max((_COLUMN - 60) // side, least), most)
        shrink = 1 if is_open else ceil(side / (4 * _COLUMN))
        block = replace(block, page=panel.palette.dead)  # Each picture brings its own ground.
        arrangement = block.arrange(_room(cell)._replace(scale=Scale(cell, shrink)))
        picture = _svg(arrangement, panel.palette.backdrop, panel.style.grayscale)
        classes = "board" + " open" * is_open + " any-theme" * suits_any_theme(panel)
        sizes = f"--width: {arrangement.width:g}; --cell: {cell}"
        if not (is_open or (has_grid and columns * rows <= _MOST_SPOKEN)):
            return f'<div class="{classes}" style="{sizes}">{picture}</div>'
        part = boards_in(arrangement.parts)[0]
        self.boards.append(board := _grid_of_cells(part, arrangement))
        self._states[_names_in(board)] |= _with_every_heading(_states_in(board), spec.rule.first_ant)
        if is_open:
            self.work.append(work_name(_question(spec), self._words))
        return f'<div class="scroll"><div class="{classes}" style="{sizes}" data-cells>{picture}</div></div>'


def _question(spec: BoardSpec) -> object:
    """What a board asks, whatever its style and its view. A diagram's cells each have their generation."""
    generations, boards = [0] if spec.is_spacetime else [0, spec.generations[spec.still_frame]], []
    for universe in map(spec.run.at, generations):
        box = universe.bounds or Rect(0, 0, 1, 1)
        corner = Rect(box.x, box.y, min(box.width, _NAMING_SIDE), min(box.height, _NAMING_SIDE))
        boards.append([list(map(int, box)), universe.window(corner).tolist()])
    return [rule_digest(spec.rule), generations, boards]


def _names_in(board: Data) -> tuple[str, ...]:
    return tuple(choice["name"] for choice in board["choices"])


def _states_in(board: Data) -> set[int]:
    return {0}.union(*board["cells"])


def _with_every_heading(states: set[int], first_ant: int) -> set[int]:
    """An ant may face any way, on any of the colours that show."""
    if not first_ant:
        return states
    colors = {n if n < first_ant else (n - first_ant) // 4 for n in states if n < 5 * first_ant}
    return states | colors | {first_ant + 4 * color + heading for color in colors for heading in range(4)}


def _offering(board: Data, states: set[int], most: int) -> Data:
    """With only those choices, if it has more than `most`."""
    if len(board["choices"]) <= most:
        return board
    kept = sorted(states)
    cells = [np.searchsorted(kept, row).tolist() for row in board["cells"]]
    return board | {"cells": cells, "choices": [board["choices"][n] for n in kept]}


def _room(cell: int) -> Room:
    return Room(Medium(CSS_DPI, is_physical=False), Scale(cell), _FONT_SIZE)


def _svg(arrangement: Arrangement, ground: Color, is_gray: bool) -> str:
    items = [item for part in arrangement.parts for item in part.still()]
    description = " ".join(filter(None, (part.description(None) for part in arrangement.parts)))
    width, height, _ = arrangement
    picture = Picture(width, height, ground, grayed(items) if is_gray else items, CSS_DPI, "", description)
    svg = paint_svg(picture, is_physical=False).decode().strip()
    style = f"max-width: 100%; height: auto; --ground: {css(ground)}"
    return svg.replace("<svg ", f'<svg aria-label="{escape(description)}" style="{style}" ', 1)


def _grid_of_cells(part: BoardPart, whole: Arrangement) -> Data:
    """Positions are shares of the whole picture. A cell holds the number of one of the board's choices."""
    spec, viewport, area = part.spec, part.viewport, part.area
    cell, rect = viewport.cell_size, viewport.cells
    if spec.panel.layout == "spacetime":
        shown = spec.track.rows[rect.y : rect.bottom]
        rect = rect._replace(height=len(shown))
        answer = np.vstack([_answer(part, each, rect._replace(y=0, height=1)) for each in shown])
        given = max(0, len(spec.track.earlier_rows) + spec.revealed - rect.y)
    else:
        answer = _answer(part, spec.generations[spec.still_frame], rect)
        given = 0 if spec.is_blank else rect.height
    rows, height, lattice = [], cell * spec.lattice.row_height, spec.lattice
    for row in range(rect.height):
        # Hexagons lie on a slant, so each row starts at a column of its own.
        x, y = viewport.centre(rect.x, rect.y + row)
        first = max(0, -floor((x - area.x) / cell - 0.45))
        last = min(rect.width, floor((area.right - x) / cell + 0.55))
        if area.y + 0.45 * height <= y <= area.bottom - 0.45 * height:
            corner = (x + (first - 0.5) * cell) / whole.width, (y - height / 2) / whole.height
            start = str(rect.x + first), str(shown[row] if spec.is_spacetime else rect.y + row)
            rows.append(([round(share, 5) for share in corner], start, answer[row, first:last].tolist()))
    tallness = 2 * max(y for _, y in lattice.outline)
    when = spec.generations[spec.still_frame]
    return {
        "label": "Generations, one a row" if spec.panel.layout == "spacetime" else f"Generation {when}",
        "rowNames": [f"Generation {each}" for each in shown] if spec.panel.layout == "spacetime" else None,
        "corners": [corner for corner, _, _ in rows],
        "starts": [start for _, start, _ in rows],  # as text, since they may be too large for JavaScript
        "cells": [cells for _, _, cells in rows],
        "given": min(given, len(rows)),
        "size": [round(cell / whole.width, 6), round(height / whole.height, 6)],
        "choices": _choices(spec.panel, cell),
        "shape": shape_path(spec.panel.style),
        "shapeSize": IN_HEXAGON[spec.panel.style.shape] if lattice.shear else 1,
        "outline": [[round(50 + 100 * x), round(50 + 100 * y / tallness)] for x, y in lattice.outline],
        "overhang": float(lattice.overhang),
        "hasLines": bool(viewport.line),
    }


def _choices(panel: Panel, cell: float) -> list[Data]:
    """What a cell can be: each state, and then dying and being born if the style shows those."""
    palette = grayed(panel.palette) if panel.style.grayscale else panel.palette
    names = [panel.world.rule.state_name(state) for state in range(len(palette.states))]
    colors = [palette.backdrop, *palette.states[1:], palette.dies, palette.born]
    ids = [*range(len(names)), "dies", "born"]  # Work is saved by these.
    named = zip(ids, [*names, "about to die", "about to be born"], colors, strict=True)
    return [
        {"id": own, "name": name, "color": css(color), "icon": _icon(panel, own, cell)}
        for own, name, color in named
        if color
    ]


def _icon(panel: Panel, state: object, cell: float) -> Data | None:
    """As SVG, in the square of a cell's shape."""
    if not (panel.style.icons and state and isinstance(state, int)):
        return None
    if not (icon := icon_of(panel.world.rule, state, panel.palette.states[state], panel.palette, cell)):
        return None
    layers = ((shape, grayed(color) if panel.style.grayscale else color) for shape, color in icon.layers)
    paths = "".join(f'<path d="{path_data(shape)}" fill="{css(color)}"/>' for shape, color in layers)
    return {"paths": paths, "isOverShape": icon.is_over_shape}


def _answer(part: BoardPart, generation: int, rect: Rect) -> Array:
    """Numbers in the panel's `_choices`."""
    spec, palette = part.spec, part.spec.panel.palette
    universe = spec.run.at(generation)
    answer, number = universe.window(rect).astype(np.int32), len(palette.states)
    if palette.dies or palette.born:
        alive = spec.rule.counted(universe.window(rect)) != 0
        stays = spec.rule.counted(universe.advance_to(generation + 1).window(rect)) != 0
        for color, changes in ((palette.dies, alive & ~stays), (palette.born, stays & ~alive)):
            if color:
                answer[changes], number = number, number + 1
    return answer

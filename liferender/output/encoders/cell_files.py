"""Cells rather than pictures: the last panel's, as the bytes of an RLE or CSV file for each generation."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.feedback import note
from liferender.formats.rle import write as rle_lines
from liferender.geometry import Array, Rect, enclosing
from liferender.life.cells import Cells
from liferender.life.engines import Universe
from liferender.life.rules import Ability, Rule
from liferender.life.topology import Topology, centred
from liferender.plan.shots import Plan
from liferender.plan.view.views import Framing, with_cameras


def rle(plan: Plan, generations: Sequence[int]) -> Iterator[bytes]:
    run = plan.boards[-1].run
    return (encode_rle(run.at(generation), run.world.board) for generation in generations)


def csv(plan: Plan, generations: Sequence[int]) -> Iterator[bytes]:
    run = plan.boards[-1].run
    view_at = _stated_view(plan)
    views = map(view_at, generations) if view_at else repeat(_all_cells(plan, generations))
    return map(encode_csv, map(run.at, generations), views)


def _stated_view(plan: Plan) -> Callable[[int], Rect] | None:
    track = plan.boards[-1]
    panel = track.panel
    if not (panel.view or panel.keyframes or panel.crops_each):
        return None
    panel = panel._replace(margin=1 if panel.margin is None else panel.margin, marks=[])
    (framed,) = with_cameras([track._replace(panel=panel, cameras=())], Framing(plan.timeline.pace.fps))
    return framed.cameras[-1].at


def _all_cells(plan: Plan, written: Sequence[int]) -> Rect:
    """A finite board, a table with whatever has left it, or else the ground of all chosen generations."""
    track = plan.boards[-1]
    panel, run = track.panel, track.run
    board, pattern = run.world.board, run.world.pattern
    rect: Rect | None
    if board and board.is_finite:
        rect, margin = board.rect, 0
    elif pattern.is_board or run.world.typed_row:
        rect, margin = enclosing([pattern.extent, *run.bounds(written)]), 0
    else:
        rect, margin = enclosing(run.bounds(track.generations)) or run.at(0).bounds or pattern.extent, 1
    margin = margin if panel.margin is None else panel.margin
    return (rect or Rect(0, 0, 1, 1)).grown(margin, margin * (run.world.rule.dimensions - 1))


def encode_rle(universe: Universe, board: Topology | None) -> bytes:
    universe.rule.require(Ability.STEPS, "an .rle file")
    if universe.background:
        raise InputError(
            f"generation {universe.generation} has infinitely many live cells",
            "Write a .csv of the view instead.",
        )
    rule = universe.rule
    (name, definition), cells = name_and_definition(rule), universe.cells()
    if cells.states.dtype != np.uint8:
        raise InputError("an .rle file holds only whole numbers from 0 to 255", "Write a .csv instead.")
    if name.endswith("-written"):
        note(f"an .rle file cannot carry {rule.in_words}, so give that as `rule` or --rule to open it")
    if board:
        name, cells = name + board.suffix(), _in_the_middle(cells, board, rule)
    phase = (universe.generation + rule.first_phase) % rule.phases
    lines = *rle_lines(cells, name, rule.states > 2, phase), definition
    return "".join(f"{line}\n" for line in lines if line).encode(errors="replace")


def name_and_definition(rule: Rule) -> tuple[str, str]:
    if not rule.is_written or (rule.dimensions == 1 and rule.plain is not rule):
        return rule_notation(rule.plain), rule.definition or rule.file_text
    # The name must stand for no other rule, here or in Golly, and be fit for a file.
    name = re.sub(r"[^A-Za-z0-9]+", "-", rule.name)[:60].strip("-") or "rule"
    if rule.dimensions == 1 or not rule.can(Ability.TREE):
        return f"{name}-written", ""
    from liferender.formats.rule_tree import write

    sections = "\n".join(write(rule))
    name += f"-{zlib.crc32(sections.encode()):08x}"
    return name, f"@RULE {name}\n{sections}"


def _in_the_middle(cells: Cells, board: Topology, rule: Rule) -> Cells:
    """A rule's suffix gives a board around (0, 0), wherever the scene's own lies."""
    rect = board.rect
    if rule.dimensions == 2 and rule.radius > 1 and min(rect.size) < 2 * rule.radius:
        raise InputError(
            f"an .rle file cannot hold this board: Golly makes each side at least {2 * rule.radius} cells",
            "Use a larger board, or write a .csv.",
        )
    middle = centred(rect.width, rect.height)
    dx, dy = middle.x - rect.x, middle.y - rect.y
    if not (dx % rule.block or dy % rule.block):
        return cells.moved(dx, dy)
    if board.surface == "P":
        raise InputError(
            "an .rle file cannot hold this board: centring it would move the cells to other blocks",
            "Make each side a multiple of 4, or write a .csv.",
        )
    xs, ys = cells.xs - rect.x + dx % 2, cells.ys - rect.y + dy % 2  # One step round the torus mends that.
    return Cells(xs % rect.width + middle.x, ys % rect.height + middle.y, cells.states)


def rule_notation(rule: Rule) -> str:
    """A 1-D rule goes by Wolfram's number, since its survival/birth form would be read back as 2-D."""
    if rule.dimensions == 2 or rule.states > 2 or rule.radius > 1:
        return rule.name
    neighborhoods = np.zeros((3, 3, 8), np.uint8)
    neighborhoods[1] = np.arange(8) >> np.array([[2], [1], [0]]) & 1
    return f"W{np.packbits(rule.step(neighborhoods, 0), bitorder='little')[0]}"


def encode_csv(universe: Universe, view: Rect) -> bytes:
    if view.width * view.height > limits.BOARD_CELLS:
        raise InputError(
            f"a table of {view.width:,} x {view.height:,} cells is past the limit of 100 million",
            "Write an .rle file, or give a smaller `view`.",
        )
    return "".join(f"{','.join(_fields(row))}\n" for row in universe.numbers(view)).encode()


def _fields(row: Array) -> Iterable[str]:
    """Fractions get as many digits as it takes to read them back."""
    if row.dtype.kind != "f":
        return map(str, row.tolist())
    return (text.removesuffix(".0") for text in row.astype(str).tolist())

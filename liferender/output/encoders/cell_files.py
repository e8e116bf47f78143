"""Cells rather than pictures: the last panel's, as the bytes of an RLE or CSV file for each generation."""

from collections.abc import Iterable, Iterator

import numpy as np

from liferender import limits
from liferender.errors import InputError
from liferender.figure.compile import Plan, last_camera
from liferender.formats.rle import write as rle_lines
from liferender.formats.spreadsheet import write as csv_lines
from liferender.geometry import Rect
from liferender.life.engines.base import Universe
from liferender.life.rules.base import Ability, Rule
from liferender.life.rules.derived import DeadBackground
from liferender.life.topology import Topology, centred


def rle(plan: Plan, files: Iterable[tuple[int, str]]) -> Iterator[bytes]:
    run = plan.selections[-1].run
    return (encode_rle(run.at(generation), run.world.board, marker) for generation, marker in files)


def csv(plan: Plan, files: Iterable[tuple[int, str]]) -> Iterator[bytes]:
    run, camera = plan.selections[-1].run, last_camera(plan)
    return (encode_csv(run.at(generation), camera.at(generation)) for generation, _ in files)


def encode_rle(universe: Universe, board: Topology | None, marker: str) -> bytes:
    universe.rule.require(Ability.STEPS, "an .rle file")
    if universe.background:
        raise InputError(
            f"generation {universe.generation} has infinitely many live cells",
            "Write a .csv of the view instead.",
        )
    rule, comments = universe.rule, [f"#C {marker}"] if marker else []
    name = rule_notation(rule)
    if board and board.rect == centred(board.rect.width, board.rect.height):
        name += board.suffix()
    elif board:
        # A suffix would have Golly centre the board on (0, 0), away from these coordinates.
        comments.append(
            f"#C On a board from {board.rect}, with {'dead' if board.surface == 'P' else 'joined'} edges."
        )
    is_odd_phase = isinstance(rule, DeadBackground) and (universe.generation + rule.first_phase) % rule.phases
    position, *rest = rle_lines(universe.cells(), name, rule.states > 2, int(is_odd_phase))
    lines = position, *comments, *rest, rule.definition or rule.file_text
    return "".join(f"{line}\n" for line in lines if line).encode(errors="replace")


def rule_notation(rule: Rule) -> str:
    """A 1-D rule goes by Wolfram's number, since its survival/birth form would be read back as 2-D."""
    if rule.dimensions == 2 or rule.states > 2 or rule.radius > 1:
        return rule.name
    neighborhoods = np.zeros((3, 3, 8), np.uint8)
    neighborhoods[1] = np.arange(8) >> np.array([[2], [1], [0]]) & 1
    return f"W{np.packbits(rule.step(neighborhoods, 0), bitorder='little')[0]}"


def encode_csv(universe: Universe, view: Rect) -> bytes:
    limits.check_board(view.width * view.height)
    return "".join(f"{line}\n" for line in csv_lines(universe.window(view))).encode()

"""Chooses the kind of board that a framed panel needs. A strip becomes a board for each generation."""

from liferender.color import Color
from liferender.figure.board.block import BoardBlock, SpacetimeBlock
from liferender.figure.board.spec import BoardSpec
from liferender.framing.views import Framing


def boards_of(framing: Framing, page: Color, is_blank: bool) -> list[BoardBlock]:
    panel, recording, timeline = framing.selection
    spec = BoardSpec(panel, recording, timeline.generations, framing.camera, timeline.loops)
    kind = _kind(spec)
    if panel.layout == "spacetime":
        return [kind(spec._replace(filled_rows=panel.reveal), page)]
    if panel.layout == "single":
        return [kind(spec._replace(is_blank=is_blank), page)]
    revealed = len(timeline.generations[: panel.reveal])
    # A blank board cropped to its answer would give that away, and not line up with the others.
    cameras = [framing.camera] if revealed < len(timeline.generations) else framing.cameras
    boards = []
    for index, generation in enumerate(timeline.generations):
        camera = cameras[index % len(cameras)].stopped(generation, spec.lattice)
        boards.append(
            kind(BoardSpec(panel, recording, [generation], camera, is_blank=index >= revealed), page)
        )
    return boards


def _kind(spec: BoardSpec) -> type[BoardBlock]:
    is_spacetime = spec.panel.layout == "spacetime"
    if not (spec.is_fitted or spec.lattice.shear):
        return SpacetimeBlock if is_spacetime else BoardBlock
    from liferender.figure.board import free

    if spec.camera.course:
        return free.FlyingBlock
    return free.FittedSpacetimeBlock if is_spacetime else free.HeldBlock

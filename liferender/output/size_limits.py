"""Makes an animation fit its `max_size`, or a GIF fit where GIFs are posted, by giving up what was left open.

A file's size cannot be told in advance. So it is written, dropped as soon as it is too large, and planned
again with less.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from liferender.errors import InputError
from liferender.feedback import muted
from liferender.figure.board.block import boards_in
from liferender.figure.compile import figure_of
from liferender.figure.figure import Figure
from liferender.plan.shots import plans_of
from liferender.plan.time.timeline import Track
from liferender.scene.outputs import Output

_LARGEST_GIF = 10_000_000  # bytes, which GitHub takes
_USUAL_GIF = 4_500_000
_TOLERATED = 1.5  # times that, rather than give up a second thing
_ROOM_FOR_THE_MARK = 256
_AIM = 0.9  # of a `max_size`, since savings are only estimates
_LEAST_BITS = 1 / 8
_PATIENCE = 4  # A file is written up to that many times its `max_size`, since its end may be cheap.
# Tried in turn: the least side of a board and of a cell, and then the fewest frames.
_FLOORS = [(480, 2, 200), (240, 2, 100), (240, 0, 60)]
_FLOORS_FOR_A_MAX_SIZE = [*_FLOORS, (120, 0, 8), (48, 0, 8)]
_MOST_TRIES = 8  # to make any difference, where cells have whole pixels and frames whole generations


class Limit(NamedTuple):
    size: int
    is_stated: bool

    def passed(self, written: int, done: int, pictures: int) -> int:
        """The likely size of a file that is not worth finishing; else 0."""
        likely = written * pictures // done
        if self.is_stated:
            return likely if written > _PATIENCE * self.size else 0
        is_plain = written > self.size / 4 and done > 20 and likely > 2 * self.size
        return likely if written > self.size or is_plain else 0


def limit_for(figure: Figure, output: Output) -> Limit | None:
    if output.max_size or (output.suffix == ".gif" and any(_savings(figure, output))):
        return Limit((output.max_size or _LARGEST_GIF) - _ROOM_FOR_THE_MARK, bool(output.max_size))
    return None


def smaller(figure: Figure, output: Output, size: int) -> Figure | None:
    """For one whose file would be about that size. None if nothing can be given up."""
    plans = [shot.plan for shot in figure.shots]
    runs = {track.run.world: track.run for plan in plans for track in plan.timeline.tracks}
    purpose, dives = plans[0].purpose, any(track.story.is_vast for plan in plans for track in plan.boards)
    for _ in range(_MOST_TRIES):
        excess, thrift = size / (_AIM * output.max_size if output.max_size else _USUAL_GIF), purpose.thrift
        for name, room in _savings(figure, output):
            if not output.max_size and excess < _TOLERATED and thrift != purpose.thrift:
                break
            if (output.max_size or dives) and thrift.side < purpose.thrift.side:
                break  # That may save far more than it seems.
            cut = max(1, min(excess, room * getattr(thrift, name) / getattr(purpose.thrift, name)))
            excess, thrift = excess / cut, thrift._replace(**{name: getattr(thrift, name) / cut})
        if thrift == purpose.thrift:
            break
        has_fewer_bits, purpose = thrift.bits < purpose.thrift.bits, purpose._replace(thrift=thrift)
        with muted(), suppress(InputError):  # Its text may no longer fit.
            less = figure_of(plans_of(plans[0].scene, purpose, runs))
            if has_fewer_bits or less.size < figure.size or len(less.durations) < len(figure.durations):
                return less
    return None


def too_large(figure: Figure, output: Output, size: int) -> InputError:
    scene = figure.shots[0].plan.scene
    stated = [f"`{key}`" for key in ("width", "height", "fps", "duration") if scene.place.has(key)]
    stated += [
        f"`{key}`" for key in ("step", "keyframes") if any(each.place.has(key) for each in scene.panels)
    ]
    stated += ["`cell_size`"] * any(panel.style.cell_size for panel in scene.panels)
    ways = [f"leave out {' or '.join(stated)}"] * bool(stated) + ["show fewer cells or `generations`"]
    ways += ["do without the `trail`"] * any(panel.palette.trail for panel in scene.panels)
    ways += ["write an MP4"] * (output.suffix in (".gif", ".webp"))
    return InputError(
        f"{output.path().name} cannot be kept within {output.max_size:,} bytes; "
        f"at the least it takes about {float(f'{size:.2g}'):,.0f}",
        f"Raise `max_size`, or {', or '.join(ways)}.",
        output.place,
    )


def _savings(figure: Figure, output: Output) -> Iterator[tuple[str, float]]:
    """In the order in which they are made: a field of `Thrift`, and the most that it may be divided by."""
    purpose, pictures = figure.shots[0].plan.purpose, len(figure.durations)
    views = [board.viewport for page in figure.pages for board in boards_in(page.parts)]
    cell = min((view.cell_size for view in views), default=0)
    side = max((max(view.cells.size) * view.cell_size for view in views), default=0)
    tracks = (track for shot in figure.shots for track in shot.plan.boards)
    may_drop, may_shrink = any(_may_drop_frames(track, output) for track in tracks), _has_open_size(figure)
    savings = [("bits", purpose.thrift.bits / _LEAST_BITS * (output.suffix in (".mp4", ".webm")))]
    for least_side, least_cell, fewest in _FLOORS_FOR_A_MAX_SIZE if output.max_size else _FLOORS:
        by_side = min(side / least_side, cell / least_cell if least_cell else inf)
        savings += [("side", by_side * may_shrink), ("frames", pictures / fewest * may_drop)]
    return ((name, room) for name, room in savings if room > 1.05)


def _may_drop_frames(track: Track, output: Output) -> bool:
    """Only a `max_size` skips generations that the scene asked for."""
    panel = track.panel
    is_fixed = (
        panel.step or panel.keyframes or isinstance(panel.generations, list) or panel.layout != "single"
    )
    return not is_fixed and (track.is_auto or bool(output.max_size))


def _has_open_size(figure: Figure) -> bool:
    scene = figure.shots[0].plan.scene
    is_stated = any(group.width or group.height for shot in scene.shots for group in shot.root.groups())
    return not is_stated and not any(panel.style.cell_size for panel in scene.panels)

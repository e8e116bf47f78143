"""Makes an animation fit its `max_size`, or a GIF fit where GIFs are posted, by giving up what was left open.

A file's size cannot be told in advance. So it is written, dropped as soon as it is too large, and planned
again with less.
"""

from collections.abc import Iterator
from contextlib import suppress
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
# What is given up at first, and then if need be.
_GOOD_CELL, _GOOD_SIDE, _GOOD_FRAMES = 2, 480, 200
_POOR_SIDE, _POOR_FRAMES = 240, 60
_LEAST_SIDE, _LEAST_FRAMES = 48, 8  # only for a `max_size`
_MOST_TRIES = 8  # to make any difference, where cells have whole pixels and frames whole generations


class Limit(NamedTuple):
    size: int
    can_save: bool  # Something is left to give up.

    def passed(self, written: int, done: int, pictures: int) -> int:
        """The likely size of a file that is past it, or plainly will be; else 0."""
        likely = written * pictures // done
        is_plain = self.can_save and written > self.size / 4 and done > 20 and likely > 2 * self.size
        return likely if written > self.size or is_plain else 0


def limit_for(figure: Figure, output: Output) -> Limit | None:
    if output.max_size:
        return Limit(output.max_size - _ROOM_FOR_THE_MARK, any(_savings(figure, output)))
    is_limited = output.suffix == ".gif" and any(_savings(figure, output))
    return Limit(_LARGEST_GIF - _ROOM_FOR_THE_MARK, can_save=True) if is_limited else None


def smaller(figure: Figure, output: Output, size: int) -> Figure | None:
    """For one whose file would be about that size. None if nothing can be given up."""
    plans = [shot.plan for shot in figure.shots]
    runs = {track.run.world: track.run for plan in plans for track in plan.timeline.tracks}
    purpose = plans[0].purpose
    for _ in range(_MOST_TRIES):
        excess, thrift = size / (_AIM * output.max_size if output.max_size else _USUAL_GIF), purpose.thrift
        for name, room in _savings(figure, output):
            if not output.max_size and excess < _TOLERATED and thrift != purpose.thrift:
                break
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
    purpose, side, pictures = figure.shots[0].plan.purpose, max(figure.size), len(figure.durations)
    cells = [board.viewport.cell_size for page in figure.pages for board in boards_in(page.parts)]
    sides = [
        min(side / _GOOD_SIDE, min(cells, default=0) / _GOOD_CELL),
        side / _POOR_SIDE,
        side / _LEAST_SIDE,
    ]
    frames = [pictures / least for least in (_GOOD_FRAMES, _POOR_FRAMES, _LEAST_FRAMES)]
    tracks = (track for shot in figure.shots for track in shot.plan.boards)
    may_drop, may_shrink = any(_may_drop_frames(track, output) for track in tracks), _has_open_size(figure)
    savings = [("bits", purpose.thrift.bits / _LEAST_BITS * (output.suffix in (".mp4", ".webm")))]
    for by_side, by_frames in list(zip(sides, frames, strict=True))[: None if output.max_size else -1]:
        savings += [("side", by_side * may_shrink), ("frames", by_frames * may_drop)]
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

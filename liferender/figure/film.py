"""A film: the figures of its shots, one after another, on one steady beat of frames.

Each shot keeps its own clock. Its pictures begin at the nearest of the film's frames, and one that lasts
many frames is still one picture, so it is painted once.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby, pairwise
from math import ceil, floor, inf
from typing import NamedTuple

from liferender import limits
from liferender.color import CLEAR, Color
from liferender.errors import in_shot, located
from liferender.feedback import muted, progress
from liferender.figure.block import Arrangement
from liferender.figure.board.block import boards_in
from liferender.figure.compile import Plan, Purpose, figure_of, plan_of
from liferender.figure.figure import Figure
from liferender.geometry import Rect
from liferender.paint.picture import Box, Item, Picture, faded
from liferender.plan.time.clock import Cue, Moment
from liferender.plan.time.selection import runs_of
from liferender.record.run import Run
from liferender.scene.spec import Paragraph, SceneSpec
from liferender.scene.worlds.world import World


class ShotPicture(NamedTuple):
    """One picture of a shot."""

    moment: Moment
    generation: int | None  # if all its boards show the same
    frames: int  # for which it stays
    strength: float  # below 1 while the shot fades in


class FilmedShot(NamedTuple):
    plan: Plan
    figure: Figure
    frames: int
    fading_frames: int

    def pictures(self, fps: Fraction) -> Iterator[ShotPicture]:
        """Of pictures that fall on one frame, the later shows. So a shot always ends on its last."""
        figure, last = self.figure, self.frames - 1
        timed = zip(figure.clock, figure.shared_generations, strict=True)
        # The shot's clock cuts pictures up for timed captions and marks. Here the film's frames do.
        whole = (next(run) for _, run in groupby(timed, lambda each: (each[0].frame, each[0].progress)))
        begun = {min(_frames(moment.seconds, fps), last): (moment, now) for moment, now in whole}
        starts = {*begun, *range(self.fading_frames + 1)}
        for start, stop, _ in cues_of(figure):
            starts.update(range(ceil(start * fps), min(ceil(stop * fps), last) + 1))
        moment, now = begun[0]
        for frame, end in pairwise([*sorted(starts), self.frames]):
            moment, now = begun.get(frame, (moment, now))
            strength = min(1, (frame + 1) / (self.fading_frames + 1))
            yield ShotPicture(moment._replace(seconds=frame / fps), now, end - frame, strength)


@dataclass(frozen=True, eq=False)
class Film:
    """It gives what a `Figure` gives. Its pages are its shots, each as it ends."""

    shots: Sequence[FilmedShot]
    fps: Fraction
    title: str
    alt: str

    @property
    def size(self) -> tuple[int, int]:
        return self.shots[0].figure.size

    @property
    def background(self) -> Color:
        return self.shots[0].figure.background

    @property
    def is_exact(self) -> bool:
        return self.shots[0].figure.is_exact

    @property
    def pages(self) -> list[Arrangement]:
        return [shot.figure.pages[0] for shot in self.shots]

    @property
    def durations(self) -> list[Fraction]:
        seconds = cache(lambda frames: frames / self.fps)  # Most are alike, and there may be many.
        return [seconds(each.frames) for shot in self.shots for each in shot.pictures(self.fps)]

    @property
    def shared_generations(self) -> list[int | None]:
        return [each.generation for shot in self.shots for each in shot.pictures(self.fps)]

    @property
    def shot_starts(self) -> list[int]:
        """The number of each shot's first picture."""
        return list(accumulate((len(list(shot.pictures(self.fps))) for shot in self.shots[:-1]), initial=0))

    def still(self) -> Picture:
        return self._ending(len(self.shots) - 1)

    def stills(self) -> Iterator[Picture]:
        return map(self._ending, range(len(self.shots)))

    def pictures(self) -> Iterator[Picture]:
        before: Picture | None = None
        for index, shot in enumerate(self.shots):
            planned, ground = list(shot.pictures(self.fps)), None
            with in_shot(index):
                for each, picture in zip(
                    planned, shot.figure.pictures([each.moment for each in planned]), strict=True
                ):
                    picture = picture._replace(title=self.title, alt=self.alt)
                    if each.strength < 1:
                        before = before or picture._replace(items=[])  # The first shot comes out of nothing.
                        ground = ground or _with_ground(before)
                        yield _mixed(ground, picture, each.strength, before.background.alpha == 255)
                    else:
                        yield picture
            before = picture

    def _ending(self, index: int) -> Picture:
        """Its last frame. A loop with `tween` goes on from there, but cells half grown make a poor slide."""
        figure = self.shots[index].figure
        last = figure.clock.still._replace(progress=Fraction(), is_still=False)
        with in_shot(index):
            picture = next(figure.pictures([last]))
        return picture._replace(title=self.title, alt=self.alt)


def film_of(scene: SceneSpec, is_exact: bool) -> Film:
    """Every shot is planned, laid out and checked here, before any is drawn."""
    fps, shots, runs = scene.timing.plain_pace.fps, list[FilmedShot](), dict[World, Run]()
    seconds, frames, ended = Fraction(), 0, 0
    with progress("checking", len(scene.shots), "shots") as report:
        for index, shot in enumerate(scene.shots):
            with in_shot(index), located(shot.scene.place()):
                spec = shot.starting_at(ended) if shot.starting_at else shot.scene
                own = runs_of(spec.timed_panels, runs)
                # A board with no `generations` stands still, as it does in a still.
                plan = plan_of(spec, own, Purpose(is_animated=False, is_exact=is_exact))
                figure = figure_of(plan)
                seconds += sum(figure.clock.durations)
                length = max(1, _frames(seconds, fps) - frames)  # So rounding does not add up.
                limits.check_film(frames := frames + length)
            shots.append(FilmedShot(plan, figure, length, min(_frames(shot.fade, fps), length - 1)))
            for panel, _, timeline in plan.selections[-1:]:
                ended = timeline.generations[0 if panel.reverse else -1]
            report(1)
    paragraphs = (each for each in scene.root.contents() if isinstance(each, Paragraph))
    titles = (each.text.plain for each in paragraphs if each.on_card == "title")
    named = (shot.figure.title for shot in shots if shot.plan.selections)
    return Film(
        _with_even_captions(shots),
        fps,
        next(filter(None, titles), None) or next(named, scene.name),
        scene.alt,
    )


def _with_even_captions(shots: Sequence[FilmedShot]) -> list[FilmedShot]:
    """Shots of one `view` keep room for the tallest of their captions, so that the board stays in place."""
    tops, highest = dict[int, tuple[Rect, float]](), defaultdict[Rect, float](lambda: inf)
    for index, (plan, figure, *_) in enumerate(shots):
        parts, boards = figure.pages[0].parts, boards_in(figure.pages[0].parts)
        if plan.scene.style.safe and len(boards) == 1 and isinstance(view := plan.scene.panels[0].view, Rect):
            below = [part.area.y for part in parts if part.area.y >= boards[0].area.bottom]
            if below:
                tops[index], highest[view] = (view, min(below)), min(highest[view], *below)
    evened = list(shots)
    for index, (view, top) in tops.items():
        if lacking := round(top - highest[view]):
            plan = shots[index].plan
            with muted(), in_shot(index):
                figure = figure_of(plan._replace(medium=replace(plan.medium, kept_below=lacking)))
            evened[index] = shots[index]._replace(figure=figure)
    return evened


def cues_of(figure: Figure) -> list[Cue]:
    return [cue for part in figure.pages[0].parts for cue in part.cues(figure.clock.end)]


def _frames(seconds: Fraction, fps: Fraction) -> int:
    return floor(seconds * fps + Fraction(1, 2))


def _with_ground(picture: Picture) -> list[Item]:
    ground = Box(0, 0, picture.width, picture.height, picture.background)
    return [ground, *picture.items] if picture.background.alpha else picture.items


def _mixed(before: list[Item], after: Picture, strength: float, is_before_opaque: bool) -> Picture:
    """The picture before lies on top, and fades away. If it hides nothing, the new one must fade in too."""
    if is_before_opaque:
        return after._replace(items=[*after.items, *faded(before, 1 - strength)])
    return after._replace(
        background=CLEAR, items=[*faded(_with_ground(after), strength), *faded(before, 1 - strength)]
    )

"""Plans each shot of a scene: first its time, then its views. Nothing here knows of pixels or layout."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from liferender import limits
from liferender.errors import in_shot, located
from liferender.feedback import progress
from liferender.life.rules import Ability
from liferender.plan import Purpose
from liferender.plan.time import span_of
from liferender.plan.time.spans import Span
from liferender.plan.time.timeline import Beat, Pace, Timeline, Track, nearest_frame
from liferender.plan.view.views import Framing, with_cameras
from liferender.record.run import Run
from liferender.scene.spec import Panel, SceneSpec, Shot
from liferender.scene.syntax.scalars import Length
from liferender.scene.timing import VIDEO_FPS, Hold
from liferender.scene.worlds.world import World

_USUAL_FPS = Fraction(10)
_STILL_SECONDS = Fraction(3)  # of a film's shot in which nothing plays
_SHORTEST_VIDEO = 6  # seconds, of a loop
_VIDEO_WIDTH, _VIDEO_HEIGHT = Length(Fraction(1280)), Length(Fraction(720))


class Plan(NamedTuple):
    """A shot with nothing left open but the sizes and places of its parts."""

    scene: SceneSpec
    shot: Shot
    purpose: Purpose
    canvas: tuple[Length | None, Length | None]
    timeline: Timeline

    @property
    def boards(self) -> Sequence[Track]:
        return self.timeline.tracks[: len(self.timeline.tracks) - len(self.shot.plots)]


def plans_of(scene: SceneSpec, purpose: Purpose, runs: dict[World, Run] | None = None) -> list[Plan]:
    """One for each shot. Panels that show one world share its run, and so do all who share `runs`."""
    runs, plans = {} if runs is None else runs, list[Plan]()
    seconds, frames, previous = Fraction(), 0, None
    with progress("planning", len(scene.shots), "shots") as report:
        for shot in scene.shots:
            with in_shot(shot.number), located(shot.root.place() if scene.is_film else None):
                plan = _plan_of(scene, shot, purpose, runs, previous)
                if fps := scene.film_fps:
                    seconds += plan.timeline.seconds
                    length = max(1, nearest_frame(seconds, fps) - frames)  # So rounding does not add up.
                    limits.check_film(frames := frames + length)
                    beat = Beat(fps, length, min(nearest_frame(shot.transition, fps), length - 1))
                    plan = plan._replace(timeline=replace(plan.timeline, beat=beat))
            plans.append(plan)
            previous = plan.boards[-1] if plan.boards else previous
            report(1)
    return plans


def _plan_of(
    scene: SceneSpec, shot: Shot, purpose: Purpose, runs: dict[World, Run], previous: Track | None
) -> Plan:
    pace, canvas, boards = _stated_pace(shot, scene.film_fps), _canvas(scene, shot, purpose), len(shot.panels)
    # A film's shot stands still unless it gives generations, and a plot shows a run of them even in a still.
    plays = purpose.is_animated and not scene.is_film
    for_boards = purpose._replace(
        is_animated=plays, may_skip=plays and purpose.may_skip and _leaves_time_open(shot)
    )

    def span(panel: Panel, purpose: Purpose) -> Span:
        with located(panel.place("pattern")):
            run = runs.get(panel.world) or runs.setdefault(panel.world, Run(panel.world))
        return span_of(panel, run, purpose, previous, pace.fps, shot.timing.tween is True)

    spans, plots = [span(panel, for_boards) for panel in shot.panels], [plot.panel for plot in shot.plots]
    # A plot that asks for the same generations as a board is not timed itself, and takes those of the board.
    played = [
        index
        for index, each in enumerate(spans)
        if each.panel.layout != "strip" and (each.length or each.earlier_rows)
    ]
    twins = {_asked(spans[index].panel): index for index in reversed(played)}
    spans += [
        span(plot, for_boards._replace(is_animated=True)) for plot in plots if _asked(plot) not in twins
    ]
    suits_a_screen = purpose.is_drawn and not scene.page
    pacer, framing = None, Framing(pace.fps, bool(shot.timing.duration), suits_a_screen, purpose.is_animated)
    if shot.timing.duration or purpose.thrift.frames < 1 or any(span.is_auto for span in spans):
        from liferender.plan.time.pacing import Pacer

        pacer = Pacer(shot.timing, scene.film_fps, spans, purpose.thrift.frames)
    tracks = pacer.tracks() if pacer else [span.track(span.panel.step or 1) for span in spans]
    if any(track.loops for track in tracks[:boards]):
        from liferender.plan.loops import with_closed_loops

        tracks[:boards] = with_closed_loops(tracks[:boards], spans[:boards], shot.root, canvas, framing)
    if pacer:
        tracks, pace = pacer.with_rate(tracks, pace)
    if purpose.is_video and not (scene.is_film or shot.timing.duration):
        tracks = _long_enough(tracks, pace)
    tracks += [_plotted(tracks[twins[_asked(plot)]], plot) for plot in plots if _asked(plot) in twins]
    if any(track.panel.expect for track in tracks):
        from liferender.plan.expectations import check_expectations

        check_expectations(tracks)
    if purpose.is_drawn:
        tracks[:boards] = with_cameras(tracks[:boards], framing._replace(fps=pace.fps))
    return Plan(scene, shot, purpose, canvas, Timeline(tracks, pace))


def _leaves_time_open(shot: Shot) -> bool:
    """Whether nothing in it counts on the generations, or the seconds, that it would get without `auto`."""
    return not any(
        (panel.generations is not None and panel.layout != "strip")
        or (panel.step or panel.keyframes or panel.expect)
        or not panel.world.rule.can(Ability.STEPS)
        or (panel.caption and panel.caption.later)
        or any(mark.seconds or mark.generations is not None for mark in panel.marks)
        for panel in shot.timed_panels
    )


def _long_enough(tracks: list[Track], pace: Pace) -> list[Track]:
    """Few players loop a video, so a loop that the scene did not ask for by name is repeated."""
    playing = [track for track in tracks if track.panel.layout != "strip"]
    if not all(track.loops and track.panel.generations != "period" for track in playing):
        return tracks

    def repeated(track: Track) -> Track:
        if not isinstance(cycle := track.generations, range) or track.panel.layout != "single":
            return track
        times = ceil(_SHORTEST_VIDEO * pace.fps / len(cycle))
        return track._replace(
            generations=range(cycle.start, cycle.start + times * len(cycle) * cycle.step, cycle.step)
        )

    return list(map(repeated, tracks))


def _stated_pace(shot: Shot, film_fps: Fraction | None) -> Pace:
    """With the default for each key that is left out."""
    timing, hold = shot.timing, shot.timing.hold or Hold()
    fps = timing.fps or ((film_fps or VIDEO_FPS) if shot.has_keyframes else _USUAL_FPS)
    playing = (each for each in shot.panels if each.layout != "strip")
    plays = shot.plots or any(
        each.generations is not None or each.keyframes or each.is_recorded for each in playing
    )
    if film_fps and not plays:  # It is one frame, which lasts for all the time that is not a hold.
        seconds = timing.duration - sum(hold) if timing.duration else _STILL_SECONDS
        fps = 1 / seconds if seconds > 0 else fps
    return Pace(fps, hold, int(timing.tween))


def _asked(panel: Panel) -> tuple[object, ...]:
    keyframes = [(each.time, each.generation, each.ease) for each in panel.keyframes]
    return panel.world, panel.step, repr((panel.start, panel.generations, keyframes))


def _plotted(board: Track, plot: Panel) -> Track:
    """A diagram that stands still shows all its rows, and so does its plot."""
    generations = board.rows if board.is_diagram and board.frames == 1 else board.generations
    return board._replace(panel=plot, generations=generations, earlier_rows=(), cameras=())


def _canvas(scene: SceneSpec, shot: Shot, purpose: Purpose) -> tuple[Length | None, Length | None]:
    """A film, keyframes or `safe` keep a video's shape if they give one side, and any video has its size."""
    root, shape = shot.root, _VIDEO_WIDTH.amount / _VIDEO_HEIGHT.amount
    is_open = not (root.width or root.height or any(panel.style.cell_size for panel in shot.panels))
    is_video = shot.has_keyframes or root.style.safe or (purpose.is_video and is_open)
    has_own_sizes = scene.page or any(group.width or group.height for group in root.groups()[1:])
    if not (scene.is_film or (is_video and not has_own_sizes)):
        return root.width, root.height
    if root.width:
        return root.width, root.height or _scaled(root.width, 1 / shape)
    height = root.height or _scaled(_VIDEO_HEIGHT, Fraction(purpose.thrift.side))
    return _scaled(height, shape), height


def _scaled(side: Length, factor: Fraction) -> Length:
    amount = side.amount * factor
    return side._replace(amount=amount if side.is_physical else Fraction(max(1, round(amount))))

"""What the page shows: the pictures of one output, in the player, and where in the figure each was taken."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count
from typing import Any, NamedTuple

from liferender.errors import InputError
from liferender.feedback import note, progress
from liferender.figure.board.block import boards_in
from liferender.figure.compile import figure_of
from liferender.figure.figure import Figure, LaidOutShot
from liferender.output.render import figure_for
from liferender.output.stream import animation_of
from liferender.output.web.page import web_page
from liferender.output.web.player import Player
from liferender.output_formats import Consumes
from liferender.paint.picture import Picture
from liferender.paint.raster import RasterPainter
from liferender.plan.time.timeline import Moment, Track
from liferender.plan.view.views import Framing, with_cameras
from liferender.record.run import Run
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec
from liferender.scene.timing import VIDEO_FPS
from liferender.scene.worlds.world import World

_NOTICED = 0.15  # seconds, after which the first picture is shown without the rest
_names = map(str, count())


class Place(NamedTuple):
    """Where and when a picture was taken."""

    shot: LaidOutShot
    page: int
    moment: Moment
    is_vector: bool


class Showing(NamedTuple):
    name: str
    places: Sequence[Place]  # one for each picture
    skin: dict[str, Any]  # for the page


def drawn_outputs(scene: SceneSpec) -> list[tuple[SceneSpec, Output]]:
    """Those that are pictures, animations first. A scene that writes only cells is shown as a PNG."""
    outputs = [(each, output) for each in (scene, *scene.other_files) for output in each.output]
    drawn = [pair for pair in outputs if pair[1].format.consumes is not Consumes.CELLS]
    still = scene.output[0]._replace(template="{scene}.png")
    return sorted(drawn, key=lambda pair: not pair[1].is_moving) or [(scene, still)]


def showings_of(scene: SceneSpec, output: Output) -> Iterator[Showing]:
    """All its pictures; and before those the first alone, if they take long."""
    figure = figure_for(scene, output)
    is_vector, shots = output.format.consumes is not Consumes.RASTERS, figure.shots
    if output.is_moving and not scene.page:
        places = [Place(shot, 0, moment, is_vector) for shot in shots for moment in shot.moments]
        return _played(figure, places, figure.pictures(), is_moving=True)
    places = [Place(shot, n, shot.still, is_vector) for shot in shots for n in range(len(shot.pages))]
    if scene.page or output.is_paged or output.format.holds_pages:
        return _played(figure, places, figure.stills())
    return _played(figure, places[-1:], [figure.still()])


def at_generation(place: Place, generation: int, run_of: Callable[[World], Run]) -> Showing:
    """That picture, with its boards at another generation. A strip or a diagram starts there."""
    plan = place.shot.plan
    tracks = [track._replace(run=run_of(track.run.world)) for track in plan.timeline.tracks]
    boards, plots = (
        [_moved(track, generation) for track in tracks[: len(plan.boards)]],
        tracks[len(plan.boards) :],
    )

    def laid_out(boards: list[Track]) -> Figure:
        return figure_of([plan._replace(timeline=replace(plan.timeline, tracks=[*boards, *plots]))])

    try:
        figure = laid_out(_in_view(boards))
    except InputError:  # The page has no room for wider views.
        figure = laid_out(boards)
    shot, moment = figure.shots[0], place.moment._replace(progress=Fraction(), strength=1)
    place = place._replace(shot=shot, page=min(place.page, len(shot.pages) - 1), moment=moment)
    return next(_played(figure, [place], figure.pictures_of(shot, [moment], place.page)))


def _moved(track: Track, generation: int) -> Track:
    first, recorded, cameras = _first_in_view(track), _recorded(track), track.cameras

    def moved(generations: Sequence[int]) -> list[int]:
        wanted = [each + generation - first for each in generations if each >= first]
        return [min(recorded, key=lambda each: abs(each - now)) if recorded else now for now in wanted]

    if track.panel.layout != "single":
        generations = moved(track.generations)
    else:  # A camera that zooms keeps its frames, and so stays where it is.
        generations = moved([first]) * (len(track.generations) if track.camera.zooms else 1)
    if cameras[0].rows and not track.panel.keyframes:  # The rows above its view are gone.
        cameras = [replace(cameras[0], rows=range(len(cameras[0].rows)))]
    earlier = moved(track.earlier_rows)
    return Track(track.panel, track.run, generations, track.step, earlier_rows=earlier, cameras=cameras)


def _first_in_view(track: Track) -> int:
    """The generation of a strip's first board, or of the top row that a diagram shows."""
    window = track.cameras[0].rows
    return track.generations[0] if track.panel.keyframes else track.rows[window.start if window else 0]


def _recorded(track: Track) -> Sequence[int]:
    """The only generations that there are; empty if there is a rule."""
    tape = getattr(track.run.world, "tape", None)
    return tape.generations or range(len(tape)) if tape and track.panel.is_recorded else []


def _in_view(tracks: list[Track]) -> list[Track]:
    """A view stays as it is, unless the scene left it open and the cells have outgrown it."""

    def is_outgrown(track: Track) -> bool:
        camera, ends = track.camera, sorted({track.generations[0], track.generations[-1]})
        if camera.zooms or not camera.is_automatic or track.panel.view == "first":
            return False
        boxes = zip(ends, track.run.bounds(ends), strict=True)
        return len(track.cameras) > 1 or any(box and not camera.at(now).contains(box) for now, box in boxes)

    outgrown = [track._replace(cameras=()) for track in tracks if is_outgrown(track)]
    framed = {
        track.panel.number: track for track in with_cameras(outgrown, Framing(VIDEO_FPS, suits_a_screen=True))
    }
    return [framed.get(track.panel.number, track) for track in tracks]


def _played(
    figure: Figure, places: list[Place], pictures: Iterable[Picture], is_moving: bool = False
) -> Iterator[Showing]:
    player, painter = Player(figure.shots[0].rate, places[0].is_vector), RasterPainter()
    started: float | None = time.monotonic()
    first = next(pictures := iter(pictures))
    with progress("drawing", len(places), "pictures") as report:
        for number, picture in enumerate(chain([first], pictures)):
            try:
                player.add(picture, painter.paint(picture))
            except InputError:
                if not number:
                    raise
                note(f"a browser cannot hold all {len(places):,} pictures, so these are the first {number:,}")
                places = places[:number]
                break
            report(1)
            if started and number + 1 < len(places) and time.monotonic() - started > _NOTICED:
                started, alone = None, next(_played(figure, places[:1], [first]))
                yield alone._replace(skin=alone.skin | {"isWhole": False})
    yield _showing(figure, places, player, is_moving)


def _showing(figure: Figure, places: list[Place], player: Player, is_moving: bool) -> Showing:
    animation, length = animation_of(figure), len(places)
    if is_moving:
        starts = [start for start in animation.shot_starts if start < length]
        cut = animation.durations[:length], animation.generations[:length], starts
        animation = animation._replace(durations=cut[0], generations=cut[1], shot_starts=cut[2])
    else:
        turns = [Fraction(2)] * length
        animation = animation._replace(durations=turns, generations=[None] * length, shot_starts=[], tween=1)
    setup, surface = player.skin(animation)
    if not is_moving:
        setup["captions"] = [f"Page {number + 1} of {length}" for number in range(length)]
    width, height = figure.size
    boards = [track for shot in figure.shots for track in shot.plan.boards]
    size = "{:.0f} × {:.0f} mm".format(*figure.millimetres) if figure.millimetres else None
    facts = {
        "name": (name := next(_names)),
        "isWhole": True,
        "isMoving": is_moving and length > 1,
        "size": size or f"{width:,} × {height:,} pixels",
        "generations": [_generation_in(place) for place in places],
        "last": max((track.generations[-1] for track in boards), default=0),
        "limit": min((each[-1] for each in map(_recorded, boards) if each), default=None),
    }
    return Showing(name, places, {"setup": setup, "surface": surface, **facts})


def _generation_in(place: Place) -> str | None:
    """Where the slider stands, as text; None if there is no board."""
    if not (boards := boards_in(place.shot.pages[place.page].parts)):
        return None
    spec, moment = boards[0].block.spec, place.moment
    if spec.panel.layout != "single":
        return str(_first_in_view(place.shot.plan.timeline.track_of(spec.panel)))
    return str(
        spec.generations[spec.still_frame] if moment.is_still else spec.track.generation_in(moment.frame)
    )


def empty_player() -> bytes:
    setup = {"frames": [0], "images": ["data:,"], "captions": [""], "shots": [], "unfaded": {}, "width": 0}
    return web_page("player", "liferender", setup, '<img alt="">')

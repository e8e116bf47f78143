"""All the outputs of one scene: compiled and checked first, then written together."""

from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import Path

from liferender.errors import InputError
from liferender.figure.figure import Figure
from liferender.output.files import Targets
from liferender.output.sets import OutputSet, Written, sets_of
from liferender.output_formats import Consumes
from liferender.plan import Purpose
from liferender.plan.shots import plans_of
from liferender.record.run import Run
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec
from liferender.scene.worlds.world import World


class Render:
    """An output comes out the same whichever others are asked for with it."""

    def __init__(self, scene: SceneSpec, given: Collection[str] = ()) -> None:
        """`given` are the paths that -o or `Scene.save` got."""
        scenes = [scene, *scene.other_files]
        self._outputs = [output for each in scenes for output in each.output]
        self._sets = [output_set for each in scenes for output_set in _sets_of_scene(each)]
        files = {output: paths for output_set in self._sets for output, paths in output_set.files.items()}
        self.targets = Targets([(output, files[output]) for output in self._outputs], scene.sources, given)

    def try_out(self) -> None:
        """Meet the errors that only the run itself can show, and write nothing."""
        for output_set in self._sets:
            output_set.try_out()

    def write(self, is_spared: Callable[[Path], bool] = lambda _: False) -> list[Written]:
        """`is_spared` tells other files that must not be taken for leftovers."""
        with self.targets.staging(is_spared) as staging:
            written = {each.output: each for output_set in self._sets for each in output_set.write(staging)}
        return [written[output] for output in self._outputs]


def figure_for(scene: SceneSpec, output: Output) -> Figure:
    """What that output shows, before it is made to fit a `max_size`. It must be a picture."""
    (drawn,) = _sets_of_scene(scene._replace(output=[output._replace(interactive=False)]))
    return drawn.figure


def _sets_of_scene(scene: SceneSpec) -> list[OutputSet]:
    by_purpose, runs = defaultdict[Purpose, list[Output]](list), dict[World, Run]()
    for output in scene.output:
        by_purpose[_purpose(scene, output)].append(output)
    sets = []
    for purpose, shared in by_purpose.items():
        try:
            sets += sets_of(plans_of(scene, purpose, runs), shared)
        except InputError:
            if not purpose.is_video:
                raise
            # A figure that is too large for a video's usual size takes its own.
            sets += sets_of(plans_of(scene, purpose._replace(is_video=False), runs), shared)
    return sets


def _purpose(scene: SceneSpec, output: Output) -> Purpose:
    """Outputs are told apart only where it matters, so that most share one plan."""
    panels, root = scene.shots[0].timed_panels, scene.shots[0].root
    has_open_time = not scene.is_film and any(panel.generations is None for panel in panels)
    has_open_size = not (
        scene.is_film or root.width or root.height or any(each.style.cell_size for each in panels)
    )
    may_loop = has_open_time or any(panel.generations == "auto" for panel in panels)
    return Purpose(
        is_animated=has_open_time and output.is_moving,
        may_skip=has_open_time and output.format.is_animation and not output.format.holds_pages,
        is_video=(has_open_size or may_loop) and output.suffix in (".mp4", ".webm"),
        is_exact=output.format.consumes is Consumes.PICTURES and scene.is_physical,
        is_drawn=output.format.consumes is not Consumes.CELLS,
    )

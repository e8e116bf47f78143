"""All the outputs of one scene: compiled and checked first, then written together."""

from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import Path

from liferender.figure.compile import Purpose, plan_of, recordings_for
from liferender.output.files.targets import Targets
from liferender.output.notes import note_unseen_time
from liferender.output.sets import OutputSet, Written, film_sets, sets_of
from liferender.output_formats import Consumes
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec


class Render:
    """An output comes out the same whichever others are asked for with it."""

    def __init__(self, scene: SceneSpec, given: Collection[str] = ()) -> None:
        """`given` are the paths that -o or `Scene.save` got."""
        scenes = [scene, *scene.other_files]
        self._outputs = [output for each in scenes for output in each.outputs]
        self._sets = [output_set for each in scenes for output_set in _sets_of_scene(each)]
        files = {output: paths for output_set in self._sets for output, paths in output_set.files.items()}
        self.targets = Targets({output: files[output] for output in self._outputs}, scene.sources, given)

    def try_out(self) -> None:
        """Meet the errors that only the run itself can show, and write nothing."""
        for output_set in self._sets:
            output_set.try_out()

    def write(self, is_spared: Callable[[Path], bool] = lambda _: False) -> list[Written]:
        """`is_spared` tells other files that must not be taken for leftovers."""
        with self.targets.staging(is_spared) as staging:
            written = {each.output: each for output_set in self._sets for each in output_set.write(staging)}
        return [written[output] for output in self._outputs]


def _sets_of_scene(scene: SceneSpec) -> list[OutputSet]:
    by_purpose: dict[Purpose, list[Output]] = defaultdict(list)
    for output in scene.outputs:
        by_purpose[_purpose(scene, output)].append(output)
    if scene.shots:
        return [
            each
            for purpose, shared in by_purpose.items()
            for each in film_sets(scene, purpose.is_exact, shared)
        ]
    note_unseen_time(scene)
    runs = recordings_for(scene)
    return [
        output_set
        for purpose, shared in by_purpose.items()
        for output_set in sets_of(plan_of(scene, runs, purpose), shared)
    ]


def _purpose(scene: SceneSpec, output: Output) -> Purpose:
    """Outputs are told apart only where it matters, so that most share one plan."""
    return Purpose(
        is_animated=output.is_moving
        and not scene.shots
        and any(panel.generations is None for panel in scene.panels),
        is_exact=output.format.consumes is Consumes.PICTURES and scene.is_physical,
    )

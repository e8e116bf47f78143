"""All the outputs of one scene: compiled and checked first, then written together."""

from collections import defaultdict
from collections.abc import Callable, Collection
from pathlib import Path

from liferender.output.files import Targets
from liferender.output.sets import OutputSet, Written, sets_of
from liferender.output_formats import Consumes
from liferender.plan.shots import Purpose, plans_of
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


def _sets_of_scene(scene: SceneSpec) -> list[OutputSet]:
    by_purpose, runs = defaultdict[Purpose, list[Output]](list), dict[World, Run]()
    for output in scene.output:
        by_purpose[purpose_of(scene, output)].append(output)
    return [
        output_set
        for purpose, shared in by_purpose.items()
        for output_set in sets_of(plans_of(scene, purpose, runs), shared)
    ]


def purpose_of(scene: SceneSpec, output: Output) -> Purpose:
    """Outputs are told apart only where it matters, so that most share one plan."""
    is_open = not scene.is_film and any(panel.generations is None for panel in scene.panels)
    return Purpose(
        is_animated=output.is_moving and is_open,
        is_exact=output.format.consumes is Consumes.PICTURES and scene.is_physical,
        is_drawn=output.format.consumes is not Consumes.CELLS,
    )

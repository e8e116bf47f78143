"""All the outputs of one scene: compiled and checked first, then written together."""

from collections import defaultdict
from collections.abc import Callable

from liferender.figure.compile import Purpose, plan_of, recordings_for
from liferender.output.files.numbered import remove_leftovers
from liferender.output.files.staging import Staging
from liferender.output.files.targets import check_targets
from liferender.output.notes import note_unseen_time
from liferender.output.sets import OutputSet, Written, film_sets, sets_of
from liferender.output_formats import Consumes
from liferender.scene.outputs import Output
from liferender.scene.spec import SceneSpec


class Render:
    """An output comes out the same whichever others are asked for with it."""

    def __init__(self, scene: SceneSpec) -> None:
        scenes = [scene, *scene.other_files]
        self._outputs = outputs = [output for each in scenes for output in each.outputs]
        self._sets = [output_set for each in scenes for output_set in _sets_of_scene(each)]
        self._files = {
            output: paths for output_set in self._sets for output, paths in output_set.files.items()
        }
        self.targets = [(path, output.place) for output in outputs for path in self._files[output].values()]
        self._claimed = check_targets(self.targets, scene.sources.protected)

    def try_out(self) -> None:
        """Meet the errors that only the run itself can show, and write nothing."""
        for output_set in self._sets:
            output_set.try_out()

    def write(self, spared: Callable[[], set[str]] = set) -> list[Written]:
        """`spared` gives the real paths of other files that must not be taken for leftovers."""
        with Staging() as staging:
            written = {each.output: each for output_set in self._sets for each in output_set.write(staging)}
        for output in self._outputs:
            if output.is_numbered or output.is_paged:
                remove_leftovers(output, self._files[output], self._claimed | spared())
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

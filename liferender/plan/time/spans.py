"""A stretch of a run that a panel asks for, and the track that a step makes of it."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, NamedTuple

from liferender import limits
from liferender.errors import InputError, located
from liferender.plan.time.timeline import Story, Track
from liferender.record.run import Run
from liferender.scene.spec import Panel

if TYPE_CHECKING:
    from liferender.life.analysis.outcome import Outcome

DEFAULT_GENERATIONS = 100


class Span(NamedTuple):
    """A stretch of a run, before a step has picked its frames."""

    panel: Panel
    run: Run
    start: int
    length: int = 0
    outcome: "Outcome | None" = None  # if it is one loop, which is `length` long
    listed: Sequence[int] = ()  # its frames, if a list, keyframes or a recording with gaps gave them
    is_auto: bool = False
    story: Story = Story()
    exact_generations: Sequence[Fraction] = ()
    earlier_rows: Sequence[int] = ()

    @property
    def loops(self) -> bool:
        return self.outcome is not None

    def looping(self, outcome: "Outcome") -> "Span":
        return self._replace(length=outcome.cycle or 1, outcome=outcome)

    def listing(self, generations: Sequence[int]) -> "Span":
        limits.check_frames(len(generations))
        return self._replace(
            start=generations[0], length=generations[-1] - generations[0], listed=generations
        )

    def track(self, step: int) -> Track:
        """For a loop this is a first guess, enough to choose a view; `loops.py` then makes it exact."""
        with located(self.panel.place("keyframes", "generations", "start")):
            if self.listed:
                generations = self.listed
            elif self.outcome:
                start = self.start if self.outcome.kind == "gun" else max(self.start, self.outcome.since)
                generations = one_cycle(start, self.length, step)
            else:
                limits.check_frames(-(-self.length // step) + 1)
                generations = [*range(self.start, self.start + self.length, step), self.start + self.length]
            self.run.at(generations[0])  # A start that cannot be reached is refused here.
        return Track(
            self.panel,
            self.run,
            generations,
            step,
            self.outcome,
            self.is_auto,
            self.story,
            exact_generations=self.exact_generations,
            earlier_rows=self.earlier_rows,
        )


def one_cycle(start: int, period: int, step: int) -> range:
    length = lcm(step, period)
    limits.check_frames(length // step)
    return range(start, start + length, step)


def shows_only_start(panel: Panel, is_animated: bool) -> bool:
    return panel.generations is None and (not is_animated or panel.layout == "strip")


def no_period() -> InputError:
    return InputError(
        "no period was found within the search's budget",
        "Give a number of `generations`, or a small rectangle as `view` in which the picture repeats.",
    )

"""Which generations each panel shows."""

from bisect import bisect_right
from collections.abc import Sequence
from math import floor, lcm
from typing import NamedTuple

from liferender import limits
from liferender.errors import InputError, located
from liferender.feedback import note
from liferender.geometry import Rect
from liferender.life.analysis.budget import QUICK, THOROUGH
from liferender.life.analysis.loops import Loop
from liferender.life.analysis.outcome import Kind, Outcome
from liferender.life.cells import Cells
from liferender.life.rules.base import Ability
from liferender.life.rules.derived import History
from liferender.record.run import Run
from liferender.scene.spec import Panel
from liferender.scene.worlds.world import World

DEFAULT_GENERATIONS = 100


class Timeline(NamedTuple):
    generations: Sequence[int]
    outcome: Outcome | None = None  # set if the generations are one loop

    @property
    def loops(self) -> bool:
        return self.outcome is not None


class Selection(NamedTuple):
    panel: Panel
    run: Run
    timeline: Timeline


def runs_of(panels: Sequence[Panel], known: dict[World, Run] | None = None) -> list[Run]:
    """One for each panel. Panels that show the same world share theirs; so do shots, through `known`."""
    runs = {} if known is None else known
    for panel in panels:
        if panel.world not in runs:
            with located(panel.place("pattern")):
                runs[panel.world] = Run(panel.world)
    return [runs[panel.world] for panel in panels]


def selected(panel: Panel, run: Run, is_animated: bool) -> Selection:
    with located(
        panel.place("keyframes" if panel.keyframes else "generations" if panel.generations else "start")
    ):
        if panel.keyframes:
            from liferender.plan.view.keyframes import generations_of

            generations = [floor(each) for each in generations_of(panel.keyframes)]
            if saved := panel.world.rule.saved_generations:  # In a gap, the board before it stays.
                generations = [saved[max(0, bisect_right(saved, each) - 1)] for each in generations]
            timeline = Timeline(generations)
        else:
            timeline = _timeline(panel, run, is_animated)
        run.at(timeline.generations[0])  # A start that cannot be reached is refused here.
    return Selection(panel, run, timeline)


def _timeline(panel: Panel, run: Run, is_animated: bool) -> Timeline:
    """For a loop this is a first guess, enough to choose a view; `loops.py` then makes it exact."""
    if isinstance(panel.generations, list):
        limits.check_frames(len(panel.generations))
        return Timeline(panel.generations)
    if _shows_only_start(panel, is_animated) and panel.layout != "single" and not panel.all_labels:
        note(f"a {panel.layout} layout shows one generation unless `generations` is given")
    found = _count_or_loop(panel, run, is_animated)
    return counted(panel, found) if isinstance(found, int) else _first_cycle(panel, found)


def extent_of(panel: Panel, run: Run, is_animated: bool) -> tuple[int, bool]:
    """How many generations it spans, whatever its `step`, and whether they are a loop."""
    if isinstance(panel.generations, list):
        return panel.generations[-1] - panel.generations[0], False
    found = _count_or_loop(panel, run, is_animated)
    return (found, False) if isinstance(found, int) else (found.cycle or 1, True)


def _shows_only_start(panel: Panel, is_animated: bool) -> bool:
    return panel.generations is None and (not is_animated or panel.layout == "strip")


def _count_or_loop(panel: Panel, run: Run, is_animated: bool) -> int | Outcome:
    asked = panel.generations
    if isinstance(asked, int):
        return asked
    if asked == "stable":
        return max(0, _stable_at(run) - panel.start)
    if _shows_only_start(panel, is_animated):
        return 0
    if asked is None:
        outcome = run.outcome(QUICK) if run.world.rule.can(Ability.PERIOD) else None
        loops = outcome and not outcome.growth and is_looping(panel, run, outcome)
        return outcome if outcome and loops else DEFAULT_GENERATIONS
    outcome = run.outcome(THOROUGH)
    if outcome.kind is Kind.UNKNOWN and not (isinstance(panel.view, Rect) or run.world.board):
        raise no_period()
    return outcome


def is_looping(panel: Panel, run: Run, outcome: Outcome) -> bool:
    """Whether a loop tells all that there is to see from `start` on."""
    if any(outcome.shift) and panel.view not in (None, "follow"):
        return False
    if outcome.period or outcome.stable_at is None or outcome.loses_ships:
        # Placements that come later make `since` later, and a loop from there would skip their arrival.
        return bool(outcome.period) and (
            outcome.kind is Kind.GUN or bool(outcome.growth) or panel.start >= outcome.since
        )
    return panel.start >= outcome.stable_at or _only_history_changes(panel, run, outcome)


def _only_history_changes(panel: Panel, run: Run, outcome: Outcome) -> bool:
    """An oscillator under a History rule settles only once it has marked all the ground that it covers."""
    if not isinstance(rule := run.world.rule, History) or not outcome.cycle:
        return False
    now, later = (run.at(panel.start + time).cells() for time in (0, outcome.cycle))
    return _living(now, rule).same_as(_living(later, rule))


def _living(cells: Cells, rule: History) -> Cells:
    alive = cells.select(rule.counted(cells.states) != 0)
    return Cells(alive.xs, alive.ys)


def _first_cycle(panel: Panel, outcome: Outcome) -> Timeline:
    start = panel.start if outcome.kind is Kind.GUN else max(panel.start, outcome.since)
    return Timeline(one_cycle(Loop(start, outcome.cycle or 1), panel.step), outcome)


def counted(panel: Panel, count: int) -> Timeline:
    limits.check_frames(-(-count // panel.step) + 1)
    return Timeline([*range(panel.start, panel.start + count, panel.step), panel.start + count])


def one_cycle(loop: Loop, step: int) -> range:
    length = lcm(step, loop.period)
    limits.check_frames(length // step)
    return range(loop.start, loop.start + length, step)


def still_of_loop(panel: Panel, run: Run, generations: Sequence[int]) -> int:
    """The frame that a still shows: the first, but a gun that waited for its trail keeps its phase."""
    if not (panel.generations and panel.palette.trail):
        return 0
    if (outcome := run.outcome(THOROUGH)).kind is not Kind.GUN:
        return 0
    return min(range(len(generations)), key=lambda frame: (generations[frame] - panel.start) % outcome.cycle)


def _stable_at(run: Run) -> int:
    outcome = run.outcome(THOROUGH)
    if outcome.stable_at is None:
        reason = (
            f"a {outcome.kind} is never stable"
            if outcome.period
            else "the pattern did not settle within the search's budget"
        )
        raise InputError(
            reason, "Give a number of `generations`" + (", or period." if outcome.period else ".")
        )
    return outcome.stable_at


def no_period() -> InputError:
    return InputError(
        "no period was found within the search's budget",
        "Give a number of `generations`, or a small rectangle as `view` in which the picture repeats.",
    )

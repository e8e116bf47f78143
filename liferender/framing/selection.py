"""Each panel, with its recording and the generations that it shows."""

from bisect import bisect_right
from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from liferender.errors import located
from liferender.framing.timeline import Timeline, select
from liferender.record.recording import Recording
from liferender.scene.spec import Panel
from liferender.scene.world import World


class Selection(NamedTuple):
    panel: Panel
    recording: Recording
    timeline: Timeline


def recordings_of(panels: Sequence[Panel], known: dict[World, Recording] | None = None) -> list[Recording]:
    """One for each panel. Panels that show the same world share theirs; so do shots, through `known`."""
    recordings = {} if known is None else known
    for panel in panels:
        if panel.world not in recordings:
            with located(panel.place("pattern")):
                recordings[panel.world] = Recording(panel.world)
    return [recordings[panel.world] for panel in panels]


def selected(panel: Panel, recording: Recording, is_animated: bool) -> Selection:
    with located(
        panel.place("keyframes" if panel.keyframes else "generations" if panel.generations else "start")
    ):
        if panel.keyframes:
            from liferender.framing.keyframes import generations_of

            generations = [floor(each) for each in generations_of(panel.keyframes)]
            if saved := panel.world.rule.saved_generations:  # In a gap, the board before it stays.
                generations = [saved[max(0, bisect_right(saved, each) - 1)] for each in generations]
            timeline = Timeline(generations)
        else:
            timeline = select(panel, recording, is_animated)
        recording.at(timeline.generations[0])  # A start that cannot be reached is refused here.
    return Selection(panel, recording, timeline)

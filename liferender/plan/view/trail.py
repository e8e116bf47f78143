"""`view: trail`: what stays, with all the ground on which its trail still shows."""

from liferender import limits
from liferender.geometry import Rect, enclosing
from liferender.life.analysis.outcome import Kind
from liferender.limits import QUICK
from liferender.plan.time.timeline import Track
from liferender.plan.view.core import core_view
from liferender.record.lead_in import earlier_cells, lead_in_of


def trail_views(track: Track) -> list[Rect | None]:
    """One for all its boards; or with `view: [each, trail]`, one for each board of a strip."""
    panel = track.panel
    if not (panel.crops_each and panel.layout == "strip"):
        return [_trail_view(track)]
    return [_trail_view(track._replace(generations=[generation])) for generation in track.generations]


def envelope(track: Track) -> Rect | None:
    """The ground of the period before the first generation, where the trail shows that by default."""
    panel, run, first = track.panel, track.run, track.generations[0]
    period = lead_in_of(run.survey, None) if panel.style.trail_lead_in is None else 0
    length = period if panel.palette.keeps_trail else min(period, len(panel.palette.trail))
    earlier = [cells.bounds for cells in earlier_cells(run.survey, max(0, length - first))]
    is_gun = length and run.outcome(QUICK).kind is Kind.GUN  # Its view must not grow for its stream.
    return enclosing([*earlier, *run.bounds(() if is_gun else range(max(0, first - length), first))])


def _trail_view(track: Track) -> Rect | None:
    panel, run = track.panel, track.run
    palette, first = panel.palette, track.generations[0]
    showing = [age for age, color in enumerate(palette.trail, 1) if color.over(palette.dead) != palette.dead]
    lead_in = lead_in_of(run.survey, panel.style.trail_lead_in) if palette.trail else 0
    length = track.generations[-1] + lead_in if palette.keeps_trail else max(showing, default=0)
    traced: list[int] = []
    for generation in track.generations:
        begins = max(generation - length, traced[-1] + 1 if traced else 0)
        limits.check_frames(len(traced) + generation + 1 - begins)
        traced += range(begins, generation + 1)
    core = None if panel.crops_each else core_view(track._replace(generations=traced))
    earlier = earlier_cells(run.survey, max(0, min(lead_in, length - first)))
    return enclosing([core or enclosing(run.bounds(traced)), *(cells.bounds for cells in earlier)])

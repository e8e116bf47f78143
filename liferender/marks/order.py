"""`labels: order`: numbers inputs by their first touch, and outputs by their first appearance."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from liferender.geometry import Rect
from liferender.life.cells import Cells
from liferender.marks import Anchor, Entry, Mark, Selector, Sheet, Style
from liferender.marks.names import Names, are_shown
from liferender.record.cell_sets import holds, on_board
from liferender.record.signals import Event
from liferender.scene.marks import START
from liferender.scene.selectors import Ghost, Inputs, Outputs, Swept, parts_of
from liferender.text.font import Emphasis


def read_order(entry: Entry, cells: Selector) -> Mark:
    # The numbers go with the ships, not their lanes.
    cells = cells.source if isinstance(cells, Swept) else cells
    kinds = {type(each): each for each in parts_of(cells) if isinstance(each, Inputs | Outputs)}
    if not kinds and not (isinstance(cells, Ghost) and cells.when == "first"):
        fix = "Write {cells: inputs, labels: order} or {cells: outputs, labels: order} in `marks`."
        message = "`labels: order` numbers `inputs`, `outputs`, or what has `ghost: first`"
        raise entry.error("labels", message, fix)
    return Numbers(cells=cells, signals=tuple(kinds), start=START, **entry.but(legend=None))


@dataclass(frozen=True, eq=False, kw_only=True)
class Numbers(Names):
    """A ship keeps its number in every frame, whichever others are picked."""

    signals: tuple[type, ...]
    start: int
    size = 1
    emphasis = Emphasis(bold=True)
    has_plate = False  # It would cut a hole in a lane.

    def tags(self, sheet: Sheet) -> list[tuple[str, Cells]]:
        picked = [] if self.signals else sheet.picker.groups(self.cells, self.start)
        groups = self._ships(sheet) if self.signals else enumerate(picked, 1)
        return [(str(number), cells) for number, cells in groups if are_shown(cells, sheet).any()]

    def _ships(self, sheet: Sheet) -> Iterator[tuple[int, Cells]]:
        picked = sheet.picker.pick(self.cells, sheet.generations[-1])
        for number, (since, kind, ship) in sheet.once(self, lambda: self._numbered(sheet)):
            assert ship
            now = self._time(sheet.generations[-1], since if kind == "output" else ship.generation)
            cells = on_board(ship.at(now), sheet.spec.run.world.board)
            if (now < since) == (kind == "input") and holds(picked, cells).all():
                yield number, cells

    def _numbered(self, sheet: Sheet) -> list[tuple[int, Event]]:
        signals, events = sheet.spec.run.survey.signals, list[list[Event]]()
        if Inputs in self.signals:
            events.append([each for each in signals.events(self.start) if each.kind == "input"])
        if Outputs in self.signals:
            last = self._time(max(sheet.spec.generations), 0)
            events.append(signals.outputs_until(last))
        return [each for some in events for each in enumerate(some, 1)]

    def _time(self, shown: int, first_seen: int) -> int:
        """The generation whose cells are drawn."""
        if not isinstance(self.cells, Ghost):
            return shown
        return first_seen if self.cells.when == "first" else self.cells.when

    def margin(self, subject: Rect, style: Style, anchors: Iterable[Anchor]) -> float:
        return 1.5 * self.em(subject, style)

"""Draws the scene after each save, and answers what the page asks.

Coordinates and generations come and go as text, since they may be too large for JavaScript.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from liferender import limits
from liferender.cli.console import explained
from liferender.cli.flags import Flags, sources_for
from liferender.cli.preview.pointing import about_cell, as_view, cell_at, outline_of
from liferender.cli.preview.showing import Showing, at_generation, drawn_outputs, showings_of
from liferender.cli.preview.worker import Cancelled, Rank, Worker
from liferender.errors import InputError
from liferender.feedback import Report, muted, progress_meter
from liferender.geometry import Rect, enclosing
from liferender.record.facts import events_of, is_small
from liferender.record.run import Run
from liferender.scene.worlds.world import World
from liferender.sources import Sources, shown

_POLL, _SAVING, _QUIET, _LONGEST_WAIT = 0.015, 0.1, 0.2, 20  # seconds
_REMEMBERED = 4  # of each kind of showing, as the page may be a little behind
_MOST_RUNS = 6  # whose events are listed
_RECTANGLE = "{{x: {}, y: {}, width: {}, height: {}}}"


class Session:
    def __init__(self, argument: str, flags: Flags) -> None:
        self._argument, self._flags, self._chosen = argument, flags, ""
        self._sources, self._news = Sources(), threading.Condition()
        self._status: dict[str, Any] = {"number": 0, "name": argument}
        self._showings: list[Showing] = []
        self._excursions: list[Showing] = []  # to other generations
        self._runs: dict[World, Run] = {}  # apart from the figure's, since a cancelled job may spoil them
        self.worker = Worker()
        self.questions: dict[str, Callable[..., object]] = {
            "status": self._next_status,
            "choose": self._choose,
            "pictures": lambda showing: self._showing(showing).skin,
            "cell": self._cell,
            "about": self._about,
            "events": self._events,
            "generation": self._generation,
        }

    def watch(self) -> None:
        self._redraw()
        while True:
            started = time.thread_time()
            if self._sources.have_changed():
                self._redraw()
            self.worker.nudge()
            # A scene may read thousands of files.
            time.sleep(max(_POLL, 20 * (time.thread_time() - started)))

    def _redraw(self) -> None:
        self._sources = sources_for(self._argument)
        self.worker.submit(Rank.SCENE, partial(self._draw, self._sources))

    def _draw(self, sources: Sources) -> None:
        progress_meter.set(self._meter)
        self._runs = {}
        self._tell(progress={"label": "working"})
        try:
            with muted() as notes:
                outputs = drawn_outputs(self._flags.load(self._argument, sources))
                names = [shown(output.path("*", "*")) for _, output in outputs]
                chosen = names.index(self._chosen) if self._chosen in names else 0
                for showing in showings_of(*outputs[chosen]):
                    self._showings = [*self._showings, showing][-_REMEMBERED:]
                    self._tell(showing=showing.name, outputs=names, chosen=chosen, error=None)
            self._tell(progress=None, notes=list(dict.fromkeys(notes)))
        except Exception as error:
            sources.watch_folders()
            time.sleep(_SAVING)  # An editor may save in several steps, and the next then cancels this.
            self._tell(progress=None, notes=[], error=explained(error))

    @contextmanager
    def _meter(self, label: str, total: int, unit: str) -> Iterator[Report]:
        done, told = 0, time.monotonic()

        def report(amount: int) -> None:
            nonlocal done, told
            done += amount
            if time.monotonic() - told > _QUIET:
                self._tell(
                    progress={"label": f"{label}: {done:,} of {total:,} {unit}", "share": done / total}
                )
                told = time.monotonic()
            self.worker.answer_questions()

        yield report

    def _tell(self, **changes: object) -> None:
        with self._news:
            self._status = self._status | changes | {"number": self._status["number"] + 1}
            self._news.notify_all()

    def _next_status(self, after: str = "-1") -> object:
        with self._news:
            self._news.wait_for(lambda: self._status["number"] > int(after), _LONGEST_WAIT)
            return self._status

    def _choose(self, output: str) -> object:
        self._chosen = output
        self._redraw()
        return {}

    def _showing(self, name: str) -> Showing:
        for showing in (*self._showings, *self._excursions):
            if showing.name == name:
                return showing
        raise Cancelled

    def _cell(self, showing: str, picture: str, x: str, y: str, since: str = "") -> object:
        """The cell at that share of the picture's sides; or in a drag, the cells `since` "board,x,y"."""
        board, *first = map(int, since.split(",")) if since else [None]
        spot = cell_at(self._showing(showing).places[int(picture)], float(x), float(y), board)
        if not spot:
            return {}
        cells = Rect(*spot.cell, 1, 1)
        cells = enclosing([cells, Rect(first[0] or 0, first[1] or 0, 1, 1) if first else None]) or cells
        return {
            "since": "{},{},{}".format(spot.number, *spot.cell),
            "cell": "[{}, {}]".format(*spot.cell),
            "rectangle": _RECTANGLE.format(*cells),
            "view": _RECTANGLE.format(*as_view(spot, cells)),
            "isOne": cells.size == (1, 1),
            "outline": outline_of(spot, cells),
        }

    def _about(self, showing: str, picture: str, x: str, y: str) -> object:
        spot = cell_at(self._showing(showing).places[int(picture)], float(x), float(y))
        return {"about": self._ask(Rank.POINTING, lambda: about_cell(spot, self._run)) if spot else ""}

    def _events(self, showing: str, picture: str) -> object:
        tracks = self._showing(showing).places[int(picture)].shot.plan.boards
        starts = {track.run.world: track.generations[0] for track in reversed(tracks)}

        def events() -> list[dict[str, Any]]:
            runs = [(self._run(world), start) for world, start in reversed(starts.items())]
            return [event for each in runs[:_MOST_RUNS] if is_small(*each) for event in events_of(*each)]

        return {"events": self._ask(Rank.EVENTS, events)}

    def _generation(self, showing: str, picture: str, generation: str) -> object:
        if not (generation.isdecimal() and len(generation) < 20 and int(generation) <= limits.COORDINATE):
            raise InputError("a generation is a whole number from 0 to 2^62")
        place = self._showing(showing).places[int(picture)]
        made: Showing = self._ask(Rank.SLIDER, lambda: at_generation(place, int(generation), self._run))
        self._excursions = [*self._excursions, made][-_REMEMBERED:]
        return made.skin

    def _ask(self, rank: Rank, work: Callable[[], Any]) -> Any:
        def quietly() -> Any:
            try:
                with muted():
                    return work()
            except Cancelled:
                self._runs = {}
                raise

        return self.worker.submit(rank, quietly).result()

    def _run(self, world: World) -> Run:
        return self._runs.get(world) or self._runs.setdefault(world, Run(world))

"""What passes between a run and its user: notes, progress, and Ctrl-C. It is silent until someone listens."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

from liferender.errors import Place

notes = logging.getLogger("liferender")
Report = Callable[[int], object]  # to call with each amount done
Meter = Callable[[str, int, str], AbstractContextManager[Report]]  # takes a label, a total and a unit
progress_meter: ContextVar[Meter | None] = ContextVar("progress_meter", default=None)
_held_back: ContextVar[list[str] | None] = ContextVar("held_back", default=None)
_SHORT_RUN = 256


def note(message: str, place: Place | None = None) -> None:
    message = f"{place}: {message}" if place else message
    if (held := _held_back.get()) is None:
        notes.info("%s", message)
    else:
        held.append(message)


@contextmanager
def muted() -> Iterator[list[str]]:
    """For a look ahead, whose notes would come twice or be untrue. They gather in the list that it yields."""
    held: list[str] = []
    before = _held_back.set(held)
    try:
        yield held
    finally:
        _held_back.reset(before)


def progress(label: str, total: int, unit: str) -> AbstractContextManager[Report]:
    meter = progress_meter.get()
    return meter(label, total, unit) if meter and total > 1 else nullcontext(lambda amount: None)


def generation_progress(label: str, generations: int) -> AbstractContextManager[Report]:
    """As `progress`, but a short run gets no bar: it is one step of a frame, which has its own."""
    return progress(label, generations if generations > _SHORT_RUN else 0, "generations")


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off Ctrl-C and SIGTERM until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    handlers = {
        n: signal.signal(n, lambda number, _: caught.append(number)) for n in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])

"""Notes and progress bars. Both are silent until the command line turns them on."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from liferender.errors import Place

notes = logging.getLogger("liferender")
show_progress = ContextVar("show_progress", default=False)
_held_back: ContextVar[list[str] | None] = ContextVar("held_back", default=None)
_SHORT_RUN = 256
_BAR = "{desc}: {percentage:3.0f}% |{bar}| {n:,} of {total:,} {unit}, {remaining} left"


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


@contextmanager
def progress(label: str, total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each amount done. The bar appears only on long work."""
    if not show_progress.get() or total < 2:
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(
        desc=label, total=total, unit=unit, bar_format=_BAR, smoothing=0.05, delay=0.5, leave=False
    ) as bar:
        yield bar.update


def generation_progress(label: str, generations: int) -> AbstractContextManager[Callable[[int], object]]:
    """As `progress`, but a short run gets no bar: it is one step of a frame, which has its own."""
    return progress(label, generations if generations > _SHORT_RUN else 0, "generations")

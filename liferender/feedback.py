"""Notes and progress bars. Both are silent until the command line turns them on."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

notes = logging.getLogger("liferender")
show_progress = ContextVar("show_progress", default=False)


def note(message: str) -> None:
    notes.info("%s", message)


@contextmanager
def progress(label: str, total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each amount done. The bar appears only on long work."""
    if not show_progress.get() or total < 2:
        yield lambda amount: None
        return
    from tqdm import tqdm

    with tqdm(desc=label, total=total, unit=f" {unit}", delay=0.5, leave=False) as bar:
        yield bar.update

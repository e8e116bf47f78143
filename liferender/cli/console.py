"""Messages and exit statuses."""

import logging
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

import click

from liferender.errors import InputError, LiferenderError, OutputError
from liferender.feedback import Report, notes, progress_meter

DONE, FAILED, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
_BAR = "{desc}: {percentage:3.0f}% |{bar}| {n:,} of {total:,} {unit}, {remaining} left"


def is_terminal(stream: TextIO | None) -> bool:
    """A stream that the shell has closed is None."""
    return stream is not None and stream.isatty()


def say(message: str) -> None:
    """Standard error. If nobody is listening, the work goes on."""
    try:
        click.echo(message, err=True)
    except OSError:
        _silence(sys.stderr)


def tell(line: str) -> None:
    """Standard output, with file names as the bytes that they are."""
    send(line.encode(errors="surrogateescape") + b"\n")


def send(content: bytes) -> None:
    """Standard output. A reader that has had enough, such as `head`, is no failure."""
    try:
        click.echo(content, nl=False)
    except BrokenPipeError:
        _silence(sys.stdout)
    except OSError as error:
        raise abandon_output(error) from None


def abandon_output(error: OSError) -> OutputError:
    _silence(sys.stdout)
    return OutputError(f"cannot write standard output: {error.strerror or error}")


def _silence(stream: TextIO) -> None:
    """Else each later line would fail too, and so would Python's own flush at exit."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def attempt(work: Callable[[], object], subject: str = "") -> int:
    """Do the work, and turn any failure into a message and an exit status."""
    try:
        work()
    except Exception as error:
        if os.environ.get("LIFERENDER_DEBUG") and not isinstance(error, LiferenderError):
            raise
        if isinstance(error, InputError) and error.problems[0].place:
            say(str(error))
        else:
            is_about_subject = subject and not isinstance(error, OutputError)
            say(f"liferender: {f'{subject}: ' if is_about_subject else ''}{explained(error)}")
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    return DONE


def explained(error: Exception) -> str:
    if isinstance(error, LiferenderError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory; use a smaller pattern, `view` or `cell_size`"
    if os.environ.get("LIFERENDER_DEBUG"):  # The preview goes on after an error.
        say("".join(traceback.format_exception(error)))
    return f"unexpected {type(error).__name__}: {error} (LIFERENDER_DEBUG=1 shows where)"


@contextmanager
def _bar(label: str, total: int, unit: str) -> Iterator[Report]:
    """It appears only on long work."""
    from tqdm import tqdm

    with tqdm(
        desc=label, total=total, unit=unit, bar_format=_BAR, smoothing=0.05, delay=0.5, leave=False
    ) as bar:
        yield bar.update


class _Notes(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._said:
            self._said.add(message)
            say(f"note: {message}")


@contextmanager
def feedback(is_quiet: bool = False) -> Iterator[None]:
    """Show each note once, and progress bars on a terminal."""
    handler = logging.NullHandler() if is_quiet else _Notes()
    notes.setLevel(logging.INFO)
    notes.addHandler(handler)
    token = progress_meter.set(_bar if is_terminal(sys.stderr) and not is_quiet else None)
    try:
        yield
    finally:
        progress_meter.reset(token)
        notes.removeHandler(handler)

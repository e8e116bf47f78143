"""Does all simulating and drawing on the main thread, where a signal can cancel it at any point."""

import signal
import threading
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field
from enum import IntEnum
from types import FrameType
from typing import Any

_NUDGE = getattr(signal, "SIGUSR1", None) or signal.Signals["SIGBREAK"]
_PATIENCE = 0.2  # seconds; on Windows, Ctrl-C does not end a wait


class Cancelled(BaseException):
    """Like Ctrl-C, it passes through all code that catches errors."""


class Rank(IntEnum):
    """A job cancels those of a lower rank. One of the upper two also outdates its equals."""

    EVENTS = 0
    POINTING = 1
    SLIDER = 2
    SCENE = 3


@dataclass(eq=False)
class _Job:
    rank: Rank
    work: Callable[[], Any]
    answer: Future[Any] = field(default_factory=Future)
    is_cancelled: bool = False


class Worker:
    def __init__(self) -> None:
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []  # a scene, and perhaps a question that it has paused for
        self._news = threading.Condition()

    def submit(self, rank: Rank, work: Callable[[], Any]) -> Future[Any]:
        """From any other thread."""
        with self._news:
            for job in (*self._waiting, *self._running):
                job.is_cancelled |= job.rank < rank or job.rank == rank >= Rank.SLIDER
            self._waiting.append(new := _Job(rank, work))
            self._news.notify()
        self.nudge()
        return new.answer

    def nudge(self) -> None:
        """To be called again and again, since the main thread may be where it cannot stop."""
        if any(job.is_cancelled for job in self._running):
            interrupt_main(_NUDGE)

    @contextmanager
    def listening(self) -> Iterator[None]:
        before = signal.signal(_NUDGE, self._stop_if_cancelled)
        try:
            yield
        finally:
            signal.signal(_NUDGE, before)

    def work_for_ever(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting, _PATIENCE)
            self._run_next(*Rank)

    def answer_questions(self) -> None:
        """For a long job to call between its steps."""
        if self._waiting:
            self._run_next(Rank.POINTING, Rank.SLIDER)

    def _run_next(self, *ranks: Rank) -> None:
        with self._news:
            due = (job for job in self._waiting if job.rank in ranks)
            if not (job := max(due, key=lambda job: job.rank, default=None)):
                return
            self._waiting.remove(job)
            self._running.append(job)
        try:
            job.answer.set_result(Context().run(_do, job))
        except (Exception, Cancelled) as error:
            job.answer.set_exception(error)
        finally:
            self._running.pop()

    def _stop_if_cancelled(self, number: int, frame: FrameType | None) -> None:
        """Only within a job, and never in an import or among locks, which would be left half done."""
        is_in_job = False
        while frame and frame.f_code is not Worker._run_next.__code__:
            if frame.f_globals.get("__name__", "").startswith(
                ("importlib", "_frozen_importlib", "threading")
            ):
                return
            is_in_job, frame = frame.f_code is _do.__code__, frame.f_back
        if is_in_job and self._running[-1].is_cancelled:
            raise Cancelled


def _do(job: _Job) -> Any:
    if job.is_cancelled:
        raise Cancelled
    return job.work()

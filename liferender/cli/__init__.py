"""The command line. Commands import their work late, so that starting up stays quick."""

import gc
import os
import signal

from liferender.cli.commands import cli


def main() -> None:
    # Nothing here does linear algebra, and starting those threads costs time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many lasting objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(200_000)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        cli(prog_name="liferender")
    finally:
        gc.freeze()

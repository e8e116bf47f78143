"""The command line. Commands import their work late, so that starting up stays quick."""

import os
import signal

from liferender.cli.commands import cli


def main() -> None:
    # Nothing here does linear algebra, and starting those threads costs time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    cli(prog_name="liferender")

"""The command line. Commands import their work late, so that starting up stays quick."""

import gc
import os
import signal
import sys
import threading
from glob import glob


def main() -> None:
    try:
        _run()
    except KeyboardInterrupt:  # before any command has started
        print("liferender: interrupted", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()


def _run() -> None:
    # Nothing here does linear algebra, and starting those threads costs time and address space.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Start-up makes many lasting objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(200_000)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    sys.unraisablehook = _repeat_lost_interrupt
    from liferender.cli.commands import cli
    from liferender.cli.console import FAILED, abandon_output, say

    try:
        cli(with_wildcards_matched(sys.argv[1:]) if os.name == "nt" else sys.argv[1:], prog_name="liferender")
    except OSError as error:  # from printing --help or --version
        say(f"liferender: {abandon_output(error)}")
        sys.exit(FAILED)


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that arrives while an object is being freed, and --watch would then go on."""
    if not issubclass(lost.exc_type, KeyboardInterrupt):
        return sys.__unraisablehook__(lost)
    soon = threading.Timer(0.01, signal.raise_signal, [signal.SIGTERM])  # Here it would be dropped again.
    soon.daemon = True
    soon.start()


def with_wildcards_matched(arguments: list[str]) -> list[str]:
    """Windows shells leave wildcards to the program. click would also expand the $ that RLE is full of."""
    return [
        each
        for argument in arguments
        for each in sorted(glob(os.path.expanduser(argument), recursive=True)) or [argument]
    ]

"""Runs liferender beside its peers, and prints the ratios as Markdown. It fails if one is missed."""

import argparse
import compileall
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import chdir

import features
import growth
import measure
import peers
import sweep
import waiting
from report import ROOT, misses

Job = Callable[[], None]
SECTIONS = {"peers": peers.JOBS, "waiting": waiting.JOBS, "features": features.JOBS}
ON_REQUEST = {"growth": growth.JOBS, "sweep": sweep.JOBS}


def run(job: Job) -> None:
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        try:
            job()
        except Exception:
            traceback.print_exc(limit=0)
            misses.append(f"{job.__name__}, which failed")
    print(f"({job.__name__}: {time.perf_counter() - started:.0f} s)", file=sys.stderr, flush=True)


def main() -> None:
    sections = SECTIONS | ON_REQUEST
    names = {section: [job.__name__ for job in jobs] for section, jobs in sections.items()}
    listing = "\n".join(f"{section}: {' '.join(jobs)}" for section, jobs in names.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=SECTIONS, help="sections or jobs, as listed below")
    parser.add_argument("--rounds", type=int, default=sys.maxsize, help="at most so many")
    arguments = parser.parse_args()
    asked, measure.most_rounds = set(arguments.names), arguments.rounds
    if unknown := asked.difference(names, *names.values()):
        parser.error(f"no section or job is called {', '.join(unknown)}. There are:\n{listing}")
    compileall.compile_dir(ROOT / "liferender", quiet=1)  # as an install does
    for section, jobs in sections.items():
        if chosen := [job for job in jobs if asked & {section, job.__name__}]:
            print(
                f"\n| {section} | liferender | beside | ratio | required |\n|---|---|---|---|---|", flush=True
            )
            for job in chosen:
                run(job)
    sys.exit(f"Missed: {'; '.join(misses)}" if misses else 0)


if __name__ == "__main__":
    main()

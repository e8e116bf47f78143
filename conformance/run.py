"""Checks liferender against Golly and the LifeWiki collection.

python run.py GOLLY_FOLDER LIFEWIKI_FOLDER [cells] [twins] [periods]
"""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import yaml
from cells import compare, pattern_files, rule_samples
from claims import compare_period, compare_twins, stated_periods

EXPLAINED = yaml.safe_load(Path(__file__).with_name("exceptions.yaml").read_text())


def report(title: str, section: str, check: Callable[[Path], str], files: list[Path]) -> int:
    """Print the counts, and return how many disagreements have no explanation."""
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for path, outcome in zip(files, pool.map(check, files), strict=True):
            if outcome not in ("same", "unsupported") and path.name not in EXPLAINED[section]:
                print(f"  {path.name}: {outcome}", flush=True)
            counts[
                outcome
                if outcome in ("same", "unsupported")
                else "explained"
                if path.name in EXPLAINED[section]
                else "WRONG"
            ] += 1
    print(
        f"{title}: {len(files)} files; " + ", ".join(f"{n} {outcome}" for outcome, n in counts.most_common()),
        flush=True,
    )
    return counts["WRONG"]


def main(golly: Path, lifewiki: Path, sections: list[str]) -> int:
    if not (shutil.which("bgolly") and golly.is_dir() and lifewiki.is_dir()):
        sys.exit(f"This needs bgolly, Golly's files in {golly}, and the LifeWiki collection in {lifewiki}.")
    os.environ["LIFERENDER_PATH"] = str(golly / "Rules")
    with_golly, wrong = partial(compare, rules=golly / "Rules"), 0
    if "cells" in sections:
        for title, files_in in (
            ("Rule samples", rule_samples),
            ("Golly's patterns", partial(pattern_files, golly / "Patterns")),
            ("LifeWiki's patterns", partial(pattern_files, lifewiki)),
        ):
            with tempfile.TemporaryDirectory() as scratch:
                wrong += report(title, "cells", with_golly, files_in(Path(scratch)))
    if "twins" in sections:
        twins = [path for path in sorted(lifewiki.glob("*.cells")) if path.with_suffix(".rle").exists()]
        wrong += report("Twins", "twins", compare_twins, twins)
    if "periods" in sections:
        wrong += report(
            "Periods", "periods", compare_period, list(filter(stated_periods, sorted(lifewiki.glob("*.rle"))))
        )
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:] or ["cells", "twins", "periods"]))

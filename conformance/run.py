"""Checks liferender against Golly and the LifeWiki collection.

python run.py GOLLY_FOLDER LIFEWIKI_FOLDER [samples] [cells] [twins] [periods] [ships]

Golly 5's answers are in golly-5.json beside the LifeWiki folder, or in the file that GOLLY5 names.
Those for Super and Investigator rules are beside that, in golly-5-super.json.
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
from cells import compare, pattern_files
from claims import compare_period, compare_twins, stated_periods
from golly_5 import case_files, compare_case
from samples import rule_samples, table_samples, von_neumann_samples
from ships import compare_touches

EXPLAINED = yaml.safe_load(Path(__file__).with_name("exceptions.yaml").read_text())


def report(title: str, section: str, check: Callable[[Path], str], files: list[Path]) -> int:
    """Print the counts, and return how many disagreements have no explanation."""
    counts: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for path, outcome in zip(files, pool.map(check, files), strict=True):
            if outcome not in ("same", "unsupported") and path.name not in EXPLAINED.get(section, ()):
                print(f"  {path.name}: {outcome}", flush=True)
            counts[
                outcome
                if outcome in ("same", "unsupported")
                else "explained"
                if path.name in EXPLAINED.get(section, ())
                else "WRONG"
            ] += 1
    print(
        f"{title}: {len(files)} files; " + ", ".join(f"{n} {outcome}" for outcome, n in counts.most_common()),
        flush=True,
    )
    return counts["WRONG"]


def main(golly: Path, lifewiki: Path, sections: list[str]) -> int:
    cases = Path(os.environ.get("GOLLY5") or lifewiki.parent / "golly-5.json")
    super_cases = cases.with_name("golly-5-super.json")
    has_cases = cases.is_file() and super_cases.is_file()
    if not (shutil.which("bgolly") and golly.is_dir() and lifewiki.is_dir() and has_cases):
        sys.exit(
            f"This needs bgolly, Golly's files in {golly}, the LifeWiki collection in {lifewiki}, "
            f"and Golly 5's answers in {cases} and {super_cases}."
        )
    os.environ["LIFERENDER_PATH"] = str(golly / "Rules")
    with_golly, wrong = partial(compare, rules=golly / "Rules"), 0
    for section, title, check, files_in in (
        ("samples", "Golly 5's cases", compare_case, partial(case_files, cases)),
        ("samples", "Golly 5's Super and Investigator cases", compare_case, partial(case_files, super_cases)),
        ("samples", "Rule samples", with_golly, rule_samples),
        ("samples", "Table samples", with_golly, table_samples),
        ("samples", "Von Neumann soups", with_golly, von_neumann_samples),
        ("cells", "Golly's patterns", with_golly, lambda _: pattern_files(golly / "Patterns")),
        ("cells", "LifeWiki's patterns", with_golly, lambda _: pattern_files(lifewiki)),
    ):
        if section in sections:
            with tempfile.TemporaryDirectory() as scratch:
                wrong += report(title, "cells", check, files_in(Path(scratch)))
    if "twins" in sections:
        twins = [path for path in sorted(lifewiki.glob("*.cells")) if path.with_suffix(".rle").exists()]
        wrong += report("Twins", "twins", compare_twins, twins)
    if "periods" in sections:
        wrong += report(
            "Periods", "periods", compare_period, list(filter(stated_periods, sorted(lifewiki.glob("*.rle"))))
        )
    if "ships" in sections:
        wrong += report("Syntheses", "ships", compare_touches, sorted(lifewiki.glob("*_synth.rle")))
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(
        main(*map(Path, sys.argv[1:3]), sys.argv[3:] or ["samples", "cells", "twins", "periods", "ships"])
    )

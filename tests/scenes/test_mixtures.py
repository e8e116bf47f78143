"""Random mixtures of keys are drawn, or refused clearly."""

from contextlib import suppress

import numpy as np
from helpers import pictures
from mixtures import CELL_OUTPUTS, OUTPUTS, mixture, write_files

from liferender import InputError, Scene

SEEDS = range(40)


def test_random_mixtures_are_drawn_or_refused_clearly():
    write_files()
    drawn = 0
    for seed in SEEDS:
        keys = mixture(seed)
        print(seed, keys)  # The last one printed is the one that failed.
        with suppress(InputError):
            mixed = Scene(**keys)
            pages = [path.read_bytes() for path in mixed.save("{page}.png")]
            if {"grayscale": True} in keys["style"]:
                assert not np.ptp(pictures("1.png")[0][..., :3], axis=2).any()
            drawn += 1
            together = mixed.save(OUTPUTS[seed % len(OUTPUTS)], "{page}.png")
            assert [path.read_bytes() for path in together[1:]] == pages
            mixed.save(CELL_OUTPUTS[seed % len(CELL_OUTPUTS)])
    assert drawn > len(SEEDS) / 2

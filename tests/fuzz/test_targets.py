"""The fuzz targets hold on their seeds, whole and cut short, and on what fuzzing has found."""

import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_seeds(name):
    target, seeds = TARGETS[name]
    for seed in seeds:
        for quarters in range(5):
            target(seed[: len(seed) * quarters // 4])

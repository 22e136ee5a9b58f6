"""The fuzz target holds on its seeds, whole and cut short."""

from fuzz.targets import SEEDS, game_file


def test_seeds():
    for seed in SEEDS:
        for quarters in range(5):
            game_file(seed[: len(seed) * quarters // 4])

"""How often `best` wins a game that has no reshuffle, as a row for docs/results.md.

    python scripts/measure/family.py auld-lang-syne 100000

Only the deals that the solver can win are played, since no player wins the others. That makes a
rate of one in a thousand quick to measure.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor

import sumitaire as sm

FIRST_DEAL = 100_001
Z = 1.959964  # for 95% intervals


def wilson(won: int, deals: int) -> tuple[float, float]:
    """The ends of the Wilson interval."""
    middle = (won + Z * Z / 2) / (deals + Z * Z)
    half = Z * (won * (deals - won) / deals + Z * Z / 4) ** 0.5 / (deals + Z * Z)
    return max(0.0, middle - half), min(1.0, middle + half)


def main() -> None:
    """Play the deals, and print the row."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=sm.Game)
    parser.add_argument("deals", type=int, help=f"how many, from number {FIRST_DEAL} on")
    arguments = parser.parse_args()
    game, deals = arguments.game, arguments.deals
    if not game.has_stock and game.rules["redeals"]:
        parser.error("a reshuffle can win a deal that the solver cannot")

    starts = [game.deal(number) for number in range(FIRST_DEAL, FIRST_DEAL + deals)]
    solved = zip(starts, sm.solve_many(starts), strict=True)
    worth_playing = [start for start, solution in solved if solution.verdict != "unwinnable"]
    with ThreadPoolExecutor() as pool:
        won = sum(played.won for played in pool.map(sm.autoplay, worth_playing))
    low, high = wilson(won, deals)
    print(f"| `{game}` | {deals:,} | {won:,} | {won / deals:.3%} | {low:.3%} to {high:.3%} |")


if __name__ == "__main__":
    main()

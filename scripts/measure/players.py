"""A player's win rate and speed, and how the chances that hints state lie to their ceiling.

Every game is replayed in the reference engine. Hints are asked for at cards drawn by lot.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from typing import TypeVar

import sumitaire as sm

T = TypeVar("T")
ORDERS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=sm.Game)
    parser.add_argument("--player", default="best")
    parser.add_argument("--first", type=int, default=100_001, help="the first deal's number")
    parser.add_argument("--deals", type=int, default=10_000, help="how many deals")
    parser.add_argument("--hints", type=int, default=3, help="hints in each game")
    parser.add_argument(
        "--careless", action="store_true", help="start each game with a spell of poor play"
    )
    parser.add_argument(
        "--ceiling",
        action="store_true",
        help=f"also solve {ORDERS} orders of a doubtful table with 6 to 10 cards face down",
    )
    given = parser.parse_args()
    numbers = range(given.first, given.first + given.deals)
    won, excesses = 0, []
    game_times: list[float] = []
    hint_times: list[float] = []
    for number in numbers:
        lots, start = random.Random(number), given.game.deal(number)
        if given.careless:
            start = spoil(start, lots)
        playout = timed(game_times, sm.autoplay, start, given.player)
        if sm.reference.replay(start, playout.moves).is_won != playout.won:
            raise SystemExit(f"the reference engine disagrees about {start}")
        won += playout.won
        turns = turns_of(start, playout)
        for position in lots.sample(list(turns.values()), min(given.hints, len(turns))):
            timed(hint_times, sm.hint, position, given.player)
        if given.ceiling and (late := turns.get(lots.randint(7, 11))):
            chance = sm.hint(late).win_chance
            if 0 < chance < 0.99:
                excesses.append(chance - ceiling(late, lots))

    print(f"{given.game}: {given.player} wins {won:,} of deals {numbers[0]}..{numbers[-1]}")
    for name, times in ("game", game_times), ("hint", hint_times):
        if times:
            times.sort()
            print(
                f"a {name}: mean {statistics.mean(times) * 1e3:.2f} ms,",
                f"99% {times[len(times) * 99 // 100] * 1e3:.1f} ms, worst {times[-1] * 1e3:.1f} ms",
            )
    if excesses:
        above = sum(excess > 0.03 for excess in excesses)
        print(f"{above} of {len(excesses)} doubtful chances are over 3 points above the ceiling")


def timed(times: list[float], call: Callable[..., T], position: sm.Position, player: str) -> T:
    began = time.process_time()
    result = call(position, player=player)
    times.append(time.process_time() - began)
    return result


def turns_of(position: sm.Position, playout: sm.Playout) -> dict[int, sm.Position]:
    """Give the first position at each size of the stock, so none is from after a redeal."""
    turns = {position.stock_size: position}
    for move in playout.moves:
        position = position.play(move)
        turns.setdefault(position.stock_size, position)
    return turns


def spoil(start: sm.Position, lots: random.Random) -> sm.Position:
    """Let `kings` play up to half of the stock, then throw a few cards on any pile."""
    turns = turns_of(start, sm.autoplay(start, player="kings"))
    position = turns[start.stock_size - lots.randrange(2) * lots.randrange(start.stock_size // 2)]
    piles = len(start.piles)
    for _ in range(min(lots.randint(1, 2 * piles), position.stock_size)):
        position = position.play(f"s-p{lots.randint(1, piles)}")
    return position


def ceiling(position: sm.Position, lots: random.Random) -> float:
    """Give the share of drawn orders of the face-down cards that the solver wins."""
    table, _, stock = str(position).partition(" stock=")
    orders = (stock[0] + "".join(lots.sample(stock[1:], len(stock) - 1)) for _ in range(ORDERS))
    tables = (position.game.parse(f"{table} stock={order}") for order in orders)
    return sum(sm.solve(table).verdict == "winnable" for table in tables) / ORDERS


if __name__ == "__main__":
    main()

"""A player's win rate and speed, and how well the chances that hints state come true.

Every game is replayed in the reference engine. The hint is asked for at moves drawn by lot.
"""

import argparse
import random
import statistics
import time

import sumitaire as sm


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=sm.Game)
    parser.add_argument("--player", default="best")
    parser.add_argument("--first", type=int, default=100_001, help="the first deal's number")
    parser.add_argument("--deals", type=int, default=10_000, help="how many deals")
    parser.add_argument("--hints", type=int, default=3, help="hints in each game")
    given = parser.parse_args()
    numbers = range(given.first, given.first + given.deals)
    lots = random.Random(0)
    won, game_times, hint_times, stated = 0, [], [], []
    for start in map(given.game.deal, numbers):
        began = time.process_time()
        playout = sm.autoplay(start, player=given.player)
        game_times.append(time.process_time() - began)
        if sm.reference.replay(start, playout.moves).is_won != playout.won:
            raise SystemExit(f"the reference engine disagrees about {start}")
        won += playout.won
        line = [start]
        for move in playout.moves:
            line.append(line[-1].play(move))
        # Lots are drawn among the stock's cards, which a lost game has as many of as a won one.
        turns = list({position.stock_size: position for position in line[::-1]}.values())
        for position in lots.sample(turns, min(given.hints, len(turns))):
            began = time.process_time()
            hint = sm.hint(position, player=given.player)
            hint_times.append(time.process_time() - began)
            stated.append((hint.win_chance, playout.won))

    print(f"{given.game}: {given.player} wins {won:,} of deals {numbers[0]}..{numbers[-1]}")
    for name, times in ("game", game_times), ("hint", hint_times):
        if times:
            times.sort()
            print(
                f"a {name}: mean {statistics.mean(times) * 1e3:.2f} ms,",
                f"99% {times[len(times) * 99 // 100] * 1e3:.1f} ms, worst {times[-1] * 1e3:.1f} ms",
            )
    stated.sort(key=lambda pair: pair[0])
    size = len(stated) // 10
    for tenth in range(10 if size else 0):
        compare(f"tenth {tenth + 1}", stated[tenth * size : (tenth + 1) * size])
    for tenth in range(10):
        band = [pair for pair in stated if min(int(pair[0] * 10), 9) == tenth]
        compare(f"from {tenth * 10}%", band)


def compare(name: str, stated: list[tuple[float, bool]]) -> None:
    if stated:
        chance, happened = (sum(column) / len(stated) for column in zip(*stated, strict=True))
        print(f"{name}: {len(stated):,} hints stated {chance:.2%}, won {happened:.2%}")


if __name__ == "__main__":
    main()

"""What Python adds: the import, one call, a million calls, and a second thread."""

import statistics
import subprocess
import sys
import time
import timeit

import sumitaire as sm
from sumitaire import _bench, _core

ROUNDS = 9


def import_time() -> None:
    code = "import time; t = time.perf_counter(); import sumitaire; print(time.perf_counter() - t)"
    times = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(ROUNDS)]
    print(f"import sumitaire: {statistics.median(times) * 1e3:.1f} ms")


def call_time() -> None:
    position = sm.Game("calculation").deal(1)
    for move in sm.solve(position).moves:
        position = position.play(move)
    times = timeit.repeat(lambda: sm.solve(position), number=100_000, repeat=ROUNDS)
    print(f"solve on a won table, with nothing to search: {statistics.median(times) * 10:.2f} us")

    game = sm.Game("calculation")
    deals = [game.deal(number) for number in range(1, 20_001)]
    added = []
    for _ in range(ROUNDS):
        searching = sum(memoryview(_core.run_batch(game, deals, timed=True)["nanos"]).cast("Q"))
        began = time.perf_counter_ns()
        for deal in deals:
            sm.solve(deal)
        added.append((time.perf_counter_ns() - began - searching) / len(deals) / 1000)
    print(f"solve in a Python loop, less the search: {statistics.median(added):.2f} us")


def memory() -> None:
    games = [sm.Game("calculation"), sm.Game("short-chain")]
    peaks = []
    for tenth in range(10):
        _bench.reset_peak_memory()
        for number in range(tenth * 100_000, (tenth + 1) * 100_000):
            len(sm.solve(games[number % 2].deal(number)).moves)
        peaks.append(f"{_bench.peak_megabytes():.0f}")
    print(f"peak MB in each tenth of a million calls: {' '.join(peaks)}")


def threads() -> None:
    for game in map(sm.Game, ["calculation", "calculation:piles=3", "short-chain"]):
        numbers = _bench.usual_deals(game)
        deals = [game.deal(number) for number in numbers]
        bench, many = [], []
        for _ in range(ROUNDS):
            one, two = (_bench.measure(game, numbers, count) for count in (1, 2))
            bench.append(two["deals_per_second"] / one["deals_per_second"])
            many.append(solve_many_time(deals, 1) / solve_many_time(deals, 2))
        print(
            f"{game}: two threads give {statistics.median(bench):.2f} times one in the benchmark,",
            f"and {statistics.median(many):.2f} in solve_many",
        )


def solve_many_time(deals: list[sm.Position], threads: int) -> float:
    began = time.perf_counter()
    _solutions = sm.solve_many(deals, threads=threads)  # freed after the clock is read
    return time.perf_counter() - began


if __name__ == "__main__":
    for measure in import_time, memory, call_time, threads:
        measure()

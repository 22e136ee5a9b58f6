"""The solver's verdicts, against brute force and against deals with known answers."""

import csv
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings

import strategies
import sumitaire as sm
from sumitaire import reference

DATA = Path(__file__).parents[1] / "data"
KNOWN = [
    row
    for name in ("verdicts.tsv", "hard.tsv")
    for row in csv.DictReader((DATA / name).read_text().splitlines(), delimiter="\t")
]


def confirm_one_of_each_verdict(positions, verdicts):
    """Have the reference engine confirm a win by replay and a loss by search, and count them.

    Most positions can be won, but a false loss is the error to fear, so both get equal time.
    """
    solved = {sm.solve(position).verdict: position for position in positions if position.moves()}
    assert "unknown" not in solved
    if "winnable" in solved:
        moves = sm.solve(solved["winnable"]).moves
        assert solved["winnable"].game.has_stock or "redeal" not in map(str, moves)
        assert reference.replay(solved["winnable"], moves).is_won
    if "unwinnable" in solved:
        assert reference.solve(solved["unwinnable"]) is None
    verdicts.update(solved.keys())
    return solved


def assert_both_verdicts_are_common(verdicts):
    assert min(verdicts["winnable"], verdicts["unwinnable"]) >= verdicts.total() / 5, verdicts


def test_small_decks():
    verdicts = {True: Counter(), False: Counter()}

    @settings(max_examples=settings().max_examples * 3 // 2)
    @given(strategies.small_games, strategies.seeds)
    def check(game, rng):
        starts = [game.deal(rng.getrandbits(64)) for _ in range(16)]
        confirm_one_of_each_verdict(starts, verdicts[game.has_stock])
        later = [strategies.playout(start, rng, rng.randint(3, 7))[-1][0] for start in starts]
        if won := confirm_one_of_each_verdict(later, verdicts[game.has_stock]).get("winnable"):
            assert reference.replay(won, reference.solve(won)).is_won

    check()
    for counts in verdicts.values():
        assert_both_verdicts_are_common(counts)


# With more, brute force in Python can take minutes.
MOST_CARDS_OUT = 22


def cards_out(position):
    return len(position.stock) + sum(map(len, position.piles))


def spoiled_endgame(start, rng):
    """Follow a winning line until brute force can cope, and then play a little at random."""
    position = start
    for move in sm.solve(start, max_nodes=100_000).moves:
        if len(position.stock) <= 3 if start.game.has_stock else cards_out(position) <= 20:
            break
        position = position.play(move)
    line = strategies.playout(position, rng, most_moves=60)
    return next(
        (later for later, _ in line[rng.randint(1, 6) :] if len(later.stock) <= 2), line[-1][0]
    )


@pytest.mark.parametrize("has_stock", [True, False], ids=["stock", "fans"])
def test_positions_in_the_middle_of_full_games(has_stock):
    games = [game for game in sm.games() if game.has_stock == has_stock]
    games = [game for game in games if not (has_stock and "redeals" in game.rules)]
    games += [sm.Game("calculation:piles=3" if has_stock else "short-chain:transfers=off")]
    verdicts = Counter()

    @settings(max_examples=settings().max_examples // 5)
    @given(strategies.seeds)
    def check(rng):
        for game in games:
            endgames = [spoiled_endgame(game.deal(rng.getrandbits(64)), rng) for _ in range(8)]
            small = [end for end in endgames if cards_out(end) <= MOST_CARDS_OUT]
            confirm_one_of_each_verdict(small, verdicts)

    check()
    assert_both_verdicts_are_common(verdicts)


@pytest.mark.parametrize("game", sorted({row["game"] for row in KNOWN}))
def test_deals_with_known_verdicts(game):
    rows = [row for row in KNOWN if row["game"] == game]
    positions = []
    for row in rows:
        position = sm.Game(game).parse(row["cards"])
        for move in row["played"].split():
            position = position.play(move)
        positions.append(position)

    solutions = sm.solve_many(positions)
    assert [solution.verdict for solution in solutions] == [row["verdict"] for row in rows]
    for position, solution in zip(positions, solutions, strict=True):
        assert reference.replay(position, solution.moves).is_won == (solution.verdict == "winnable")

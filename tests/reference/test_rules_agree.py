"""The core and the reference engine play the same game."""

import copy
import csv
import pickle
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import strategies
import sumitaire as sm
from sumitaire import reference

with (Path(__file__).parents[1] / "data" / "move_trees.tsv").open() as file:
    MOVE_TREES = list(csv.DictReader(file, delimiter="\t"))


def assert_same(core, plain):
    assert reference.Position.of(core) == plain
    assert tuple(map(tuple, core.sequences)) == plain.sequences
    assert core.is_won == plain.is_won
    assert sorted(map(str, core.moves())) == sorted(plain.moves())


def play_both(game, number, rng):
    """Play one game in both engines, each from its own deal, and count what happened."""
    plain = reference.deal(str(game), number)
    seen = Counter()
    for core, move in strategies.playout(game.deal(number), rng):
        assert_same(core, plain)
        if move is not None:
            plain = plain.play(move)
            seen["".join(filter(str.isalpha, str(move)))] += 1
    seen["won" if plain.is_won else "not won"] += 1
    return seen


@pytest.mark.parametrize("built_in", sm.games(), ids=str)
@settings(max_examples=settings().max_examples // 5)
@given(data=st.data(), number=strategies.deal_numbers, rng=strategies.seeds)
def test_whole_games_of_each_built_in_game(built_in, data, number, rng):
    play_both(data.draw(strategies.variants(built_in)), number, rng)


def test_whole_games_of_generated_rules_with_every_kind_of_move():
    seen = Counter()

    @settings(max_examples=settings().max_examples * 2)
    @given(strategies.games | strategies.small_games, strategies.deal_numbers, strategies.seeds)
    def check(game, number, rng):
        seen.update(play_both(game, number, rng))

    check()
    for event in ("sf", "sp", "pf", "ff", "deal", "redeal", "won", "not won"):
        assert seen[event] >= 20, seen


def conceivable_moves(position):
    """Every move between places on the table, one place beyond them, and the last of any game."""
    piles = [f"p{n}" for n in {*range(1, min(len(position.piles) + 2, 32)), 32}]
    foundations = [f"f{n}" for n in {*range(1, min(len(position.foundations) + 2, 13)), 13}]
    building = [
        f"{start}-{end}" for start in ["s", "r", *piles, *foundations] for end in foundations
    ]
    return ["deal", "redeal", *building, *(f"s-{pile}" for pile in piles)]


@given(strategies.positions())
def test_every_conceivable_move_is_played_or_refused_alike(core):
    plain = reference.Position.of(core)
    legal = plain.moves()
    assert set(legal) <= set(conceivable_moves(core))
    for move in conceivable_moves(core):
        if move in legal:
            assert_same(core.play(move), plain.play(move))
            continue
        with pytest.raises(sm.IllegalMoveError):
            core.play(move)
        with pytest.raises(reference.IllegalMoveError):
            plain.play(move)


def test_a_reshuffle_with_real_cards():
    reshuffles = []

    @given(strategies.variants(sm.Game("long-chain")), strategies.deal_numbers, strategies.seeds)
    def check(game, number, rng):
        for core, move in strategies.playout(game.deal(number), rng):
            if str(move) != "redeal":
                continue
            cards = [str(card) for fan in core.piles for card in fan]
            rng.shuffle(cards)
            size = game.options["redeal_fan"]
            fans = "/".join("".join(cards[at : at + size]) for at in range(0, len(cards), size))
            assert_same(core.play(f"redeal:{fans}"), reference.replay(core, [f"redeal:{fans}"]))

            wrong = f"redeal:{(int(fans[0]) + 1) % 10}{fans[1:]}"
            with pytest.raises((sm.IllegalMoveError, sm.PositionError)):
                core.play(wrong)
            with pytest.raises(reference.IllegalMoveError):
                reference.replay(core, [wrong])
            reshuffles.append(fans)

    check()
    assert len(reshuffles) >= 20


@given(
    st.sampled_from([game.name for game in sm.games() if not game.is_chain]),
    st.one_of(
        st.integers(1, 40_000),
        st.integers(1, 10**20 - 1),
        st.integers(1, 2**33 - 1).map("ms{}".format),
        st.sampled_from([31_999, 32_000, *(f"ms{2**n + d}" for n in (31, 32) for d in (-1, 0))]),
    ),
)
def test_pysolfc_deals(game, number):
    assert_same(sm.Game(game).deal(f"pysol:{number}"), reference.deal(game, f"pysol:{number}"))


@given(strategies.positions())
def test_positions_games_and_moves_survive_text_and_pickle(position):
    game, moves = position.game, tuple(position.moves())
    assert sm.Game(str(game)) == game
    assert sm.parse_moves(" ".join(map(str, moves))) == moves
    for value in (position, position.view()):
        assert sm.Position(str(value)) == game.parse(str(value)) == value
    for value in (game, position, position.view(), *moves):
        twin = pickle.loads(pickle.dumps(value))
        assert twin == copy.deepcopy(value) == value
        assert hash(twin) == hash(value)
    assert_same(sm.Position(str(position)), reference.Position.of(position))


@given(strategies.games, strategies.deal_numbers)
def test_a_deal_typed_from_its_cards_is_the_numbered_deal(game, number):
    assert_same(game.parse(game.deal(number).cards), reference.deal(str(game), number))


def count_lines(position, depth):
    moves = position.moves()
    return (
        len(moves) if depth == 1 else sum(count_lines(position.play(m), depth - 1) for m in moves)
    )


@pytest.mark.parametrize("row", MOVE_TREES, ids=lambda row: f"{row['game']} {row['deal']}")
def test_move_tree_counts(row):
    number, depth, played = int(row["deal"]), int(row["depth"]), row["played"].split()
    core = sm.Game(row["game"]).deal(number)
    for move in played:
        core = core.play(move)
    plain = reference.replay(reference.deal(row["game"], number), played)
    assert count_lines(core, depth) == reference.count_lines(plain, depth) == int(row["lines"])

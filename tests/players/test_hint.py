"""Hints: fair, complete, exact where they can be, and in a player's words."""

import itertools
import re

import pytest
from hypothesis import given, settings, strategies as st

import strategies
import sumitaire as sm
from tables import SYMBOLS, calculation, careless, follow_hints, players_of, with_other_secrets


def check_hint(position, hint):
    moves = [other.move for other in hint.alternatives] + ([hint.move] if hint.move else [])
    assert sorted(map(str, moves)) == sorted(map(str, position.moves()))
    chances = [other.win_chance for other in hint.alternatives]
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= chance <= 1 for chance in [*chances, hint.win_chance])
    assert re.fullmatch(r"[A-Z0-9][^\n]*\.", hint.reason)
    assert "  " not in hint.reason


@settings(max_examples=60)
@given(strategies.positions(), strategies.seeds, st.data())
def test_unseen_cards_change_no_hint_chance_or_move(position, rng, data):
    player = data.draw(st.sampled_from(["best", *players_of(position.game)]))
    hint = sm.hint(position, player=player)
    check_hint(position, hint)
    other = with_other_secrets(position, rng)
    assert other.view() == position.view()
    assert sm.hint(other, player=player) == sm.hint(position.view(), player=player) == hint
    assert sm.reshuffle_chance(other) == sm.reshuffle_chance(position)


@settings(max_examples=300)
@given(strategies.positions(strategies.small_games))
def test_certainties_agree_with_brute_force(position):
    hint = sm.hint(position)
    check_hint(position, hint)
    assert all(other.win_chance <= hint.win_chance for other in hint.alternatives)
    if position.redeals_left or position.stock_size > 5:
        return
    if len(set(position.unseen)) <= 1 or position.view().order_known:
        assert (hint.win_chance, hint.error) == (sm.reference.solve(position) is not None, 0)
        for rated in filter(lambda rated: rated.move, [hint, *hint.alternatives]):
            assert rated.win_chance == (sm.reference.solve(position.play(rated.move)) is not None)
    elif hint.error == 0:
        won = []
        for order in set(itertools.permutations(position.unseen)):
            cards = "".join("0123456789TJQK"[rank] for rank in order)
            table = sm.Position(str(position.view()).replace("?", cards))
            won.append(sm.reference.solve(table) is not None)
        assert (hint.win_chance > 0) == any(won)
        assert hint.win_chance <= sum(won) / len(won) + 1e-9


@settings(max_examples=40)
@given(strategies.positions().filter(lambda p: p.stock_size == 0), st.data())
def test_hints_at_an_open_table_come_to_an_end_and_reach_a_win(position, data):
    player = data.draw(st.sampled_from(["best", "fast", "greedy", "random"]))
    if sum(map(len, position.piles)) > 30:
        position = careless(position, 20)[1]
    line = follow_hints(position, player)
    if player == "best" and sm.solve(position, max_nodes=100_000).verdict == "winnable":
        assert line[-1][0].is_won
        assert position.game.has_stock or line[-1][0].redeals_left == position.redeals_left


@pytest.mark.parametrize("name", ["short-chain", "short-chain-subtraction", "long-chain"])
def test_hints_win_chain_games_through_transfers(name):
    moves = []
    for number in range(1, 5):
        line = follow_hints(sm.Game(name).deal(number))
        assert line[-1][0].is_won or line[0][1].win_chance < 1
        moves += [str(hint.move) for _, hint in line]
    assert any(move.startswith("f") for move in moves)


@pytest.mark.parametrize("player", ["best", "greedy", "random"])
def test_hints_end_where_transfers_reach_thousands_of_tables(player):
    game = sm.Game.custom(["11121113"] * 8, play="fans", fan=6, redeals=1, transfers=True)
    start = careless(game.deal(3), 25)[1]
    end, _ = follow_hints(start, player)[-1]
    assert sum(map(len, end.piles)) < sum(map(len, start.piles))
    assert all(str(move).startswith("f") for move in end.moves()), "a card could still be played"
    assert end.is_won or (player != "best" and end.redeals_left == 0)


def test_hints_win_a_game_of_calculation_and_give_reasons():
    line = follow_hints(sm.Game("calculation").deal(1))
    end, last = line[-1]
    assert end.is_won
    assert (last.win_chance, last.error, last.reasons[0].kind) == (1, 0, "won")
    assert line[0][1].error is None
    assert any(reason.kind == "run" for _, hint in line for reason in hint.reasons)


@pytest.mark.parametrize(
    ("spelling", "words"),
    [
        ("short-chain", "9 + 7 = 16"),
        ("short-chain-subtraction", "11 - 2 = 9"),
    ],
)
def test_a_chain_move_is_explained_by_its_sum(spelling, words):
    assert any(words in hint.reason for _, hint in follow_hints(sm.Game(spelling).deal(1)))


def blocked(hint):
    """The rank, pile and height of each card that the first reason says is blocked."""
    assert hint.reasons[0].kind == "blocked"
    return {(card.rank, card.number, card.height) for card in hint.reasons[0].cards}


def test_the_cards_that_block_each_other_are_named():
    # Some king must go up before the 5s move, and every foundation takes a 5 before its king.
    position = calculation("Q5555K/9/J/-")
    hint = sm.hint(position)
    assert (hint.win_chance, hint.error) == (0, 0)
    assert hint.move in position.moves()
    assert blocked(hint) == {(13, 1, 6), *((5, 1, height) for height in range(2, 6))}


def test_the_named_cards_alone_lose_the_game():
    named = 0
    for number in range(1, 30):
        position = careless(sm.Game("calculation").deal(number), 40, seed=number)[1]
        (reason, *_) = sm.hint(position).reasons
        if reason.kind == "blocked":
            piles = [
                "".join(SYMBOLS[card.rank] for card in reason.cards[::-1] if card.number == pile)
                or "-"
                for pile in range(1, 5)
            ]
            built = "/".join("".join(SYMBOLS[r] for r in cards) for cards in position.foundations)
            assert sm.solve(calculation("/".join(piles), "", built)).verdict == "unwinnable"
            named += 1
    assert named >= 15


def test_a_card_that_has_no_place_is_named():
    position = sm.Position("custom:foundations=12345,piles=1 v1 foundations=- piles=2 stock=4?")
    hint = sm.hint(position)
    assert (hint.win_chance, hint.error) == (0, 0)
    assert (hint.reasons[0].kind, hint.reasons[0].cards[0].rank) == ("no_room", 4)


def test_the_next_card_is_turned_before_anything_else():
    position = calculation("-/-/-/-", "2").view().play("s-p1")
    hint = sm.hint(position)
    assert (hint.move, hint.error) == (None, None)
    assert hint.reasons[0].kind == "turn"
    assert hint.win_chance > 0.5
    assert [str(other.move) for other in hint.alternatives] == ["p1-f1"]
    assert sm.hint(position.turn("K")).move is not None


def test_a_stuck_table_has_no_move():
    game = sm.Game("custom:foundations=123,play=fans,fan=3,redeals=0")
    hint = sm.hint(game.parse("123"))
    assert (hint.move, hint.win_chance, hint.error, hint.alternatives) == (None, 0, 0, ())
    assert blocked(hint) == {(1, 1, 1), (2, 1, 2)}


def test_a_weaker_player_warns_of_its_own_blunder():
    position = sm.Position(
        "calculation v1 foundations=A23/2/369Q2/48Q"
        " piles=A6JT7T88367/J765/T7958A5Q5TJA/KJKK9K stock=3?"
    )
    hint = sm.hint(position, player="kings")
    assert hint.win_chance == 0 and [reason.kind for reason in hint.reasons] == ["costly", "blocks"]
    assert hint.warning.places == (("pile", 4),)
    assert [other.reasons[0].kind for other in hint.alternatives[:2]] == ["better", "blocks"]
    assert sm.hint(position).warning is None


def test_calls_that_are_out_of_time_say_so():
    start = sm.Game("calculation").deal(1)
    hint = sm.hint(start, timeout=0)
    check_hint(start, hint)
    assert (hint.limit, hint.error, sm.hint(start, timeout=60).limit) == ("timeout", None, None)
    playout = sm.autoplay(start, timeout=0)
    assert (playout.won, playout.limit) == (False, "timeout") and "lost" not in repr(playout)
    assert sm.difficulty(start, timeout=0) == sm.Difficulty(None, 1, "timeout")
    with pytest.raises(TimeoutError):
        sm.reshuffle_chance(sm.Game("short-chain").deal(1), timeout=0)


def test_of_equally_good_moves_a_card_that_fits_is_advised():
    fitting = 0
    for position, hint in follow_hints(sm.Game("calculation:piles=3").deal(1)):
        if hint.move and hint.move.target[0] == "pile":
            builds = [other for other in hint.alternatives if other.move.target[0] == "foundation"]
            fitting += bool(builds)
            assert all(other.win_chance < hint.win_chance for other in builds), position
    assert fitting

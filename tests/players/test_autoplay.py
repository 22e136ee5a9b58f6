"""Whole games by each player."""

import pytest
from hypothesis import given, settings, strategies as st

import strategies
import sumitaire as sm
from refusals import refused
from tables import calculation, lost_fans, players_of, with_other_secrets


def check_game(start, player):
    playout = sm.autoplay(start, player)
    end = sm.reference.replay(start, playout.moves)
    assert end.is_won == playout.won
    if not playout.won:
        assert all(str(move).startswith("f") for move in end.moves()), "it left a card unplayed"
    return playout


def wins(spelling, player, deals):
    game = sm.Game(spelling)
    return sum(sm.autoplay(game.deal(number), player).won for number in range(1, deals + 1))


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_every_player_plays_every_built_in_game(game):
    for player in players_of(game):
        for number in 1, 2:
            assert check_game(game.deal(number), player) == sm.autoplay(game.deal(number), player)


@settings(max_examples=120)
@given(strategies.positions(), st.data())
def test_a_game_from_any_position_replays_in_the_reference_engine(position, data):
    check_game(position, data.draw(st.sampled_from(players_of(position.game))))


@settings(max_examples=60)
@given(strategies.positions(), strategies.seeds, st.data())
def test_play_is_the_same_until_a_secret_shows(position, rng, data):
    player = data.draw(st.sampled_from(players_of(position.game)))
    one, other = position, with_other_secrets(position, rng)
    games = zip(sm.autoplay(one, player).moves, sm.autoplay(other, player).moves, strict=True)
    while one.view() == other.view() and (moves := next(games, None)):
        assert moves[0] == moves[1]
        one, other = one.play(moves[0]), other.play(moves[1])


@given(strategies.positions(strategies.small_games), st.sampled_from(["best", "fast"]))
def test_open_cards_are_won_whenever_they_can_be(position, player):
    if position.stock_size == 0:
        can_win = sm.reference.solve(position) is not None
        playout = sm.autoplay(position, player)
        reshuffled = sm.Move("redeal") in playout.moves and not position.game.has_stock
        assert (playout.won and not reshuffled) == can_win


def test_players_with_a_stock_rank_as_listed():
    fast, kings, greedy = (wins("calculation", player, 200) for player in sm.PLAYERS[1:4])
    assert fast > kings > greedy >= wins("calculation", "random", 200)
    assert kings >= 130


def test_a_well_placed_reshuffle_saves_most_lost_deals():
    deals = lost_fans("short-chain:fan=6,transfers=off", 60)
    best, greedy = (sum(check_game(deal, p).won for deal in deals) for p in ("best", "greedy"))
    assert best >= 50
    assert best > greedy + 20


def test_several_reshuffles_are_used():
    deals = lost_fans("short-chain:fan=6,redeal_fan=6,redeals=3,transfers=off", 20)
    used = [check_game(deal, "best").moves.count(sm.Move("redeal")) for deal in deals]
    assert min(used) == 1
    assert max(used) > 1


@pytest.mark.parametrize("pile", range(4))
def test_kings_accepts_exactly_an_ace_a_seven_or_a_king_on_the_example_pile(pile):
    piles = "/".join("KT7KJ49" if index == pile else "-" for index in range(4))
    onto_it = sm.Move(f"s-p{pile + 1}")
    tables = {card: calculation(piles, card) for card in "A23456789TJQK"}
    hinted = [c for c, table in tables.items() if sm.hint(table, player="kings").move == onto_it]
    played = [c for c, table in tables.items() if sm.autoplay(table, "kings").moves[0] == onto_it]
    assert hinted == played == ["A", "7", "K"]


def test_kings_names_the_sequence_that_a_card_continues():
    reason = sm.hint(calculation("KT7KJ49/-/-/-", "A"), player="kings").reasons[0]
    assert (reason.kind, [card.rank for card in reason.cards]) == ("kings_pile", [13, 10, 7, 4, 1])


def test_kings_does_not_repeat_a_run_that_is_going_on_another_pile():
    assert str(sm.hint(calculation("-/-/-/KT", "7"), player="kings").move) == "s-p4"
    assert str(sm.hint(calculation("74A/-/-/KT", "7"), player="kings").move) != "s-p4"


@pytest.mark.parametrize("call", [sm.autoplay, sm.hint])
def test_bad_players_are_refused(call):
    deal = sm.Game("short-chain").deal(1)
    with refused("bad_choice"):
        call(deal, player="kings")
    with refused("bad_choice"):
        call(deal, player="bets")
    with pytest.raises(TypeError, match="player"):
        call(deal, player=None)
    with pytest.raises(TypeError, match="Position"):
        call(str(deal))


@pytest.mark.parametrize("call", [sm.autoplay, sm.difficulty])
def test_a_game_cannot_be_played_without_its_stock(call):
    with refused("order_unknown"):
        call(sm.Game("calculation").deal(1).view())


@pytest.mark.parametrize("player", ["fast", "best"])
def test_a_foundation_that_is_complete_from_the_start_changes_no_move(player):
    game = sm.Game("calculation:piles=3")
    sequences = "A23456789TJQK/2468TQA3579JK/369Q258JA47TK/48Q37J26TA59K"
    for number in range(1, 40 if player == "fast" else 5):
        deal = game.deal(number)
        longer = sm.Position(
            f"custom:foundations={sequences}/5,piles=3 v1 foundations=A/2/3/4/5 piles=-/-/- "
            f"stock={str(deal).partition('stock=')[2]}"
        )
        assert sm.autoplay(longer, player).moves == sm.autoplay(deal, player).moves


def test_best_clears_the_piles_of_an_endgame_that_it_knows_to_be_won():
    # With transfers, a short search of the solver finds no way to clear these piles.
    table = sm.Position(
        "custom:foundations=A23456789TJA2345/2468TA3579J2468T/369A47T258J369A4/48A5926T37J48A59,"
        "piles=4,reserve=9,transfers=on v1 foundations=A2345/-/369/48A5 "
        "piles=9AA3326/3J9A267T749/55827J5856/84446J9J3 reserve=T7T6A49TT stock=8242A8"
    )
    assert sm.autoplay(table).won

"""Reviews of played games."""

import itertools
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

import strategies
import sumitaire as sm
from refusals import refused
from tables import calculation, careless, follow_hints, lost_fans, with_other_secrets


def positions(start, moves):
    return list(itertools.accumulate(moves, sm.Position.play, initial=start))


def reshuffles(position):
    return 0 if position.game.has_stock else position.redeals_left


def check_hindsight(review, along, lost):
    found = review.hindsight
    assert (found is None) == (review.lost_at is None)
    if found is None:
        return
    assert all(step.number <= review.lost_at for step in review.mistakes)
    reasons = {reason.kind: reason for reason in found.reasons}
    assert ("lost_deal" in reasons) == (review.lost_at == 0)
    if "lost_reshuffle" in reasons:
        assert reshuffles(along[review.lost_at - 1]) == 1
    assert (found.saving_move is None) == all(lost[: review.lost_at]) == ("saved" not in reasons)
    if found.saving_move is not None:
        step, before = review.steps[found.number - 1], along[found.number - 1]
        assert found.move == step.move and reasons["saved"].numbers == (found.number,)
        assert all(lost[found.number :])
        assert sm.reference.solve(before.play(found.saving_move)) is not None
        assert "unforeseeable" not in reasons or (step.cost < 0.01 and before.unseen)
        assert "foreseeable" not in reasons or step.cost > 0


def with_real_cards(start, moves):
    """The moves, each naming the card that it turned up."""
    named = []
    for move, (before, after) in zip(
        moves, itertools.pairwise(positions(start, moves)), strict=True
    ):
        shown = []
        if str(move) == "deal":
            shown = before.stock[: len(before.piles)]
        elif str(move)[0] == "s":
            shown = after.stock[:1]
        cards = ".".join("0123456789TJQK"[rank] for rank in shown)
        named.append(f"{move}:{cards}" if shown else move)
    return named


@settings(max_examples=80)
@given(strategies.small_games, strategies.deal_numbers, strategies.seeds)
def test_verdicts_and_the_losing_move_agree_with_brute_force(game, number, rng):
    line = strategies.playout(game.deal(number), rng, most_moves=25)
    review = sm.review(line[0][0], [move for _, move in line[:-1]])
    lost = [sm.solve(position).verdict == "unwinnable" for position, _ in line]
    assert lost[-1] == (sm.reference.solve(line[-1][0]) is None)
    assert [step.verdict == "unwinnable" for step in review.steps] == lost[1:]
    final = [n for n, (position, _) in enumerate(line) if lost[n] and not reshuffles(position)]
    assert review.lost_at == min(final, default=None)
    assert (review.won, review.limit) == (line[-1][0].is_won, None)
    check_hindsight(review, [position for position, _ in line], lost)
    for step, (before, move) in zip(review.steps, line, strict=False):
        assert step.move == move
        assert 0 <= step.cost <= 1
        assert (step.better is None) == (step.cost == 0) == (step.reason is None)
        assert step.better is None or step.better in set(before.moves()) - {move}


def test_a_careless_game_has_chances_mistakes_and_a_losing_move():
    start = sm.Game("calculation").deal(3)
    moves, _ = careless(start, 40)
    review, along = sm.review(start, moves), positions(start, moves)
    hints = [sm.hint(position) for position in along]
    assert [step.number for step in review.steps] == list(range(1, 41))
    chances = [review.start_chance] + [step.win_chance for step in review.steps]
    assert chances == [hint.win_chance for hint in hints]
    fell = [
        s for s in review.steps[: review.lost_at] if chances[s.number - 1] - s.win_chance >= 0.01
    ]
    errors = sorted((step for step in fell if step.cost >= 0.01), key=lambda step: -step.cost)
    assert review.mistakes == tuple(errors[:5]) != ()
    for step in review.mistakes:
        others = {other.move: other for other in hints[step.number - 1].alternatives}
        assert (step.reason, step.reasons) == (others[step.move].reason, others[step.move].reasons)
    assert all(step.better == hints[step.number - 1].move for step in review.mistakes)
    assert sm.solve(along[review.lost_at - 1]).verdict == "winnable"
    assert sm.solve(along[review.lost_at]).verdict == "unwinnable"


def test_a_sound_move_can_lose_by_bad_luck():
    table = (
        "custom:foundations=12345/24135/31425,piles=3,start=laid v1"
        " foundations=1/24/3 piles=4/135/24 stock=5"
    )
    for order in itertools.permutations(sm.Position(table + "?").unseen):
        deal = sm.Position(table + "".join(map(str, order)))
        line = [hint.move for _, hint in follow_hints(deal)[:-1]]
        review = sm.review(deal, line)
        if review.lost_at:
            break
    assert review.mistakes == () and review.hindsight.reasons[1].kind == "unforeseeable"
    before = positions(deal, line)[review.lost_at - 1]
    assert sm.solve(before.play(review.hindsight.saving_move)).verdict == "winnable"


@settings(max_examples=80)
@given(strategies.small_games.filter(lambda game: game.has_stock), strategies.seeds)
def test_real_cards_are_judged_alike_and_no_verdict_is_guessed(game, rng):
    start = game.deal(rng.randrange(1000))
    *line, (end, _) = strategies.playout(start, rng, rng.randrange(20))
    moves = [move for _, move in line]
    whole, real = sm.review(start, moves), sm.review(start.view(), with_real_cards(start, moves))
    assert real.limit is None
    for known, seen in zip(whole.steps, real.steps, strict=True):
        assert replace(seen, move=known.move, verdict=known.verdict) == known
        assert seen.verdict in (known.verdict, "unknown")
    if len(set(end.unseen)) <= 1:
        assert real.lost_at == whole.lost_at
        assert [step.verdict for step in real.steps] == [step.verdict for step in whole.steps]


def test_real_cards_get_a_move_that_kept_a_win_possible():
    start = sm.Game("calculation").parse("Face up: 5")
    review = sm.review(start, "s-p1:5 s-p1:5 s-p1:5 s-p1:K s-p1:9")
    found = review.hindsight
    assert (review.lost_at, found.number, found.move) == (5, 5, sm.Move("s-p1:9"))
    assert [reason.kind for reason in found.reasons] == ["lost_by", "kept_open"]
    saved = calculation("5555/-/-/-", "K9").play(found.saving_move)
    orders = (with_other_secrets(saved, random.Random(seed)) for seed in range(50))
    assert any(sm.solve(table, max_nodes=50_000).verdict == "winnable" for table in orders)
    with refused("no_card", move=2):
        sm.review(start, "s-p1 s-p1")


def test_the_next_card_changes_the_chance_but_not_the_cost():
    tables = [calculation("5Q/J9/6/-", "K" + card) for card in "2K9"]
    worst = sm.hint(tables[0]).alternatives[-1].move
    steps = [sm.review(table, [worst]).steps[0] for table in tables]
    assert len({step.win_chance for step in steps}) > 1
    assert len({(step.cost, step.better) for step in steps}) == 1
    assert steps[0].cost > 0


def test_a_game_won_through_a_reshuffle_was_never_lost():
    games = ((deal, sm.autoplay(deal)) for deal in lost_fans("short-chain:fan=6", 3))
    deal, playout = next(game for game in games if game[1].won)
    review = sm.review(deal, playout.moves)
    redeal = playout.moves.index(sm.Move("redeal"))
    assert (review.won, review.lost_at, review.steps[-1].win_chance) == (True, None, 1)
    assert {step.verdict for step in review.steps[:redeal]} <= {"unwinnable"}
    assert {step.verdict for step in review.steps[redeal:]} == {"winnable"}


def test_supplied_reshuffles_are_followed_and_cost_nothing():
    stuck = sm.Game("custom:foundations=123,play=fans,fan=3,redeals=1,redeal_fan=3").parse("123")
    lucky = sm.review(stuck, "redeal:321 p1-f1 p1-f1 p1-f1")
    unlucky = sm.review(stuck, ["redeal:231", "p1-f1"])
    assert (lucky.won, lucky.lost_at, str(lucky.steps[0].move)) == (True, None, "redeal:321")
    assert (unlucky.won, unlucky.lost_at, unlucky.mistakes) == (False, 1, ())
    with refused("wrong_cards", move=1):
        sm.review(stuck, "redeal:331")


def test_a_game_that_was_lost_from_the_start():
    review = sm.review(calculation("5555K/-/-/-"), [])
    assert (review.lost_at, review.start_chance, review.steps) == (0, 0, ())


def test_a_review_out_of_time_says_so_and_calls_nothing_lost():
    start = sm.Game("calculation").deal(3)
    review = sm.review(start, careless(start, 40)[0], timeout=1e-9)
    assert (review.limit, review.lost_at, len(review.steps)) == ("timeout", None, 40)
    assert {step.verdict for step in review.steps} == {sm.Verdict.UNKNOWN}
    assert {step.win_chance for step in review.steps} == {review.start_chance}


def test_endless_transfers_cost_nothing():
    game = sm.Game("custom:foundations=12/13,play=fans,fan=1,transfers=on")
    review = sm.review(game.parse("1/1/2/3"), ["p1-f1", *["f1-f2", "f2-f1"] * 4000])
    assert {(step.win_chance, step.cost) for step in review.steps} == {(1, 0)}


@pytest.mark.parametrize(
    ("moves", "kind", "place"),
    [
        ("s-p1 s-p2 p3-f1", "no_card", {"move": 3, "pile": 3}),
        (["s-p1", "s-p9"], "no_such_place", {"move": 2, "pile": 9}),
        (["s-p1", "up"], "unreadable", {"move": 2}),
        (itertools.repeat("s-p1"), "too_long", {}),
    ],
)
def test_a_bad_move_is_named_by_its_number(moves, kind, place):
    with refused(kind, **place):
        sm.review(sm.Game("calculation").deal(1), moves)


@pytest.mark.parametrize(("moves", "named"), [(["s-p1", 7], "move 2"), (None, "None")])
def test_moves_of_a_wrong_type_are_named(moves, named):
    with pytest.raises(TypeError, match=named):
        sm.review(sm.Game("calculation").deal(1), moves)

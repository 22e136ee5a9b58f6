"""A move's ends, samples of a view, and the verdicts of all moves."""

import random
from collections import Counter

import pytest

import sumitaire as sm
from command_line import sumitaire

SMALL = [
    "custom:foundations=A2345/24A35,piles=2",
    "custom:foundations=A234/A234/A234,piles=3",
    "custom:foundations=A234/A234/2A43,play=fans,fan=2,redeals=0",
    "custom:foundations=A234/A234/A234,play=rows,piles=3,redeals=1",
    "custom:foundations=A2345/24A35,piles=1,redeals=1",
    "custom:foundations=A234/2A34/A243,play=fans,fan=3,start=laid,keep_starts=on",
    "chain:operation=add,starts=26/42/26,length=5,fan=4",
]


def random_line(game, number):
    dice, position = random.Random(number), game.deal(number)
    for _ in range(100):
        yield position
        if not position.moves():
            return
        position = position.play(dice.choice(position.moves()))


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [
        ("s-p1", ("stock", None), ("pile", 1)),
        ("s-f4", ("stock", None), ("foundation", 4)),
        ("p12-f2", ("pile", 12), ("foundation", 2)),
        ("f1-f3", ("foundation", 1), ("foundation", 3)),
        ("deal", ("stock", None), ("piles", None)),
        ("redeal", ("piles", None), ("stock", None)),
    ],
)
def test_source_and_target(text, source, target):
    assert (sm.Move(text).source, sm.Move(text).target) == (source, target)


@pytest.mark.parametrize("game", sm.games(), ids=str)
def test_a_sample_follows_from_the_view_and_the_seed(game):
    for position in random_line(game, 3):
        sample = position.view().sample(5)
        assert sample.order_known
        assert (sample.view(), sample) == (position.view(), position.sample(5))


def test_samples_are_uniform():
    view = sm.Game.custom(["A23", "A2"]).parse("3A2A2").view()
    counts = Counter(view.sample(seed).stock for seed in range(6000))
    assert len(counts) == 6
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # p = 0.001


def test_a_sample_does_not_resemble_the_deal_of_the_same_number():
    deals = {number: sm.Game("calculation").deal(number) for number in range(300)}
    hits = sum(deal.sample(number).stock[-1] == deal.stock[-1] for number, deal in deals.items())
    assert hits < 45  # about 20 by chance


def test_a_reshuffle_is_sampled_too():
    view = sm.Game("short-chain").deal(1).view()
    assert len({view.sample(seed) for seed in range(5)}) == 5
    with pytest.raises(ValueError, match="seed"):
        view.sample(-1)


@pytest.mark.parametrize("game", [*map(sm.Game, SMALL), *sm.games()], ids=str)
def test_solve_moves_agrees_with_a_solve_after_each_move(game):
    decided = 0
    small = game not in sm.games()
    for number in range(60 if small else 1):
        for position in [*random_line(game, number)][:: 1 if small else 5]:
            solutions = sm.solve_moves(position, max_nodes=100_000)
            assert tuple(solutions) == position.moves()
            for move, solution in solutions.items():
                after = position.play(move)
                verdicts = {solution.verdict, sm.solve(after, max_nodes=100_000).verdict}
                assert len(verdicts - {"unknown"}) <= 1
                assert after._replay(solution.moves)[-1].is_won == (solution.verdict == "winnable")
                decided += "unknown" not in verdicts
    assert decided


def test_moves_share_their_work():
    start = sm.Game("calculation").deal(7)
    on_piles = [found for move, found in sm.solve_moves(start).items() if move.target[0] == "pile"]
    assert [found.nodes for found in on_piles[1:]] == [0, 0, 0]
    game = sm.Game(SMALL[0])
    lost = next(deal for deal in map(game.deal, range(99)) if sm.solve(deal).verdict != "winnable")
    assert sum(found.nodes for found in sm.solve_moves(lost).values()) == sm.solve(lost).nodes


def test_limits_and_refusals():
    start = sm.Game("calculation").deal(7)
    assert {found.limit for found in sm.solve_moves(start, max_nodes=1).values()} == {"max_nodes"}
    with pytest.raises(sm.PositionError):
        sm.solve_moves(start.view())


def test_the_command():
    position = sm.Game(SMALL[0]).deal(2).play("s-p1")
    arguments = "solve-moves", SMALL[0], "--deal", 2, "--moves", "s-p1"
    (answer,) = sumitaire(*arguments, "--json").objects
    expected = [(str(move), found.verdict) for move, found in sm.solve_moves(position).items()]
    assert [(found["move"], found["verdict"]) for found in answer["solutions"]] == expected
    assert f"of {len(expected)} legal moves" in sumitaire(*arguments).out

"""The Gymnasium environments, against positions played one move at a time."""

import copy
import pickle
import re
import runpy
import warnings
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import sumitaire as sm

ID = "sumitaire.env:Sumitaire-v0"
CUSTOM = [
    "custom:foundations=A2345/24A35,piles=2",
    "custom:foundations=012/3,play=fans,fan=1",
    "chain:operation=add,starts=26/42/26,length=5,fan=6,redeal_fan=2,redeals=2",
]
GAMES = [*sm.games(), sm.Game("one234:transfers=on"), *map(sm.Game, CUSTOM)]


def cards(row):
    return tuple(card for card in row.tolist() if card >= 0)


def legal_actions(dice, masks):
    return (masks * dice.uniform(0.1, 1, masks.shape)).argmax(axis=-1)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_every_game_passes_the_checker(game):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(ID, game=game).unwrapped)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_observations_and_masks_are_the_views(game):
    env, dice = gymnasium.make(ID, game=str(game)).unwrapped, np.random.default_rng(1)
    for number in range(4):
        observation, info = env.reset(seed=number)
        position, over = game.deal(number), False
        while True:
            view, parts = position.view(), env.parts(observation)
            assert env.view() == view
            assert parts["redeals"].tolist() == [view.redeals_left]
            assert +Counter(dict(enumerate(parts["unseen"]))) == Counter(view.unseen)
            face_up = () if view.face_up is None else (view.face_up,)
            assert cards(parts["stock"]) == (view.stock if view.order_known else face_up)
            rows = zip(parts["foundations"], view.foundations, view.sequences, strict=True)
            for row, built, sequence in rows:
                assert (cards(row[:1]), cards(row[1:])) == (built[-1:], sequence[len(built) :])
            piles = [cards(row)[::-1] for row in parts["piles"]]
            assert piles == [*view.piles, *[()] * (len(piles) - len(view.piles))]
            legal = {env.actions[action] for action in np.flatnonzero(info["action_mask"])}
            assert legal == set(map(str, view.moves()))
            if over or not legal:
                break
            action = legal_actions(dice, info["action_mask"])
            observation, reward, terminated, truncated, info = env.step(action)
            position, over = position.play(env.actions[action]), terminated or truncated
            assert reward == position.is_won
            assert terminated or (position.moves() and not position.is_won)
            assert list(info) == ["action_mask"]


def test_the_action_numbers_are_pinned():
    env = gymnasium.make(ID, game=CUSTOM[0]).unwrapped
    assert " ".join(env.actions) == (
        "redeal deal s-f1 s-f2 s-p1 s-p2 p1-f1 p1-f2 p2-f1 p2-f2 f1-f1 f1-f2 f2-f1 f2-f2"
    )
    env = gymnasium.make(ID)
    assert (env.action_space.n, env.observation_space.shape) == (42, (264,))


def test_the_solvers_moves_earn_the_one_reward():
    env = gymnasium.make(ID, game="calculation").unwrapped
    env.reset(seed=7)
    moves = sm.solve(sm.Game("calculation").deal(7)).moves
    steps = [env.step(env.actions.index(str(move)))[1:4] for move in moves]
    assert steps == [(0, False, False)] * (len(moves) - 1) + [(1, True, False)]
    assert env.step(0)[1:4] == (0, True, False)


def test_illegal_moves_change_nothing_and_run_out():
    env = gymnasium.make(ID).unwrapped
    start, _ = env.reset(seed=2**64 - 1)
    twin = copy.deepcopy(env)
    steps = [env.step(0) for _ in range(1000)]
    assert all(np.array_equal(step[0], start) for step in steps)
    assert [step[2:4] for step in steps] == [(False, False)] * 999 + [(False, True)]
    assert twin.step(0)[2:4] == (False, False)
    for action in 42, -1, 1.5, [1, 2]:
        with pytest.raises(ValueError, match="number"):
            env.step(action)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_vector_environment_is_several_single_ones(game):
    fast = gymnasium.make_vec(ID, num_envs=3, game=game)
    slow = gymnasium.make_vec(ID, num_envs=3, game=game, vectorization_mode="sync")
    assert type(fast).__name__ == "SumitaireVectorEnv"
    dice, found = np.random.default_rng(2), fast.reset(seed=5)
    assert data_equivalence(found, slow.reset(seed=5), exact=True)
    for _ in range(150):
        actions = legal_actions(dice, found[-1]["action_mask"])
        found = fast.step(actions)
        assert data_equivalence(found, slow.step(actions), exact=True)
    assert found[0] in fast.observation_space


def test_a_vector_reset_takes_a_list_and_a_mask():
    envs = gymnasium.make_vec(ID, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    first, _ = envs.reset(seed=[9, 3])
    assert np.array_equal(first[1], gymnasium.make(ID).reset(seed=3)[0])
    second, _ = envs.reset(seed=1, options={"reset_mask": np.array([True, False])})
    assert (second == first).all(axis=1).tolist() == [False, True]
    with pytest.raises(ValueError, match="array of 2"):
        envs.step([0])


@pytest.mark.parametrize("game", ["calculation", "short-chain", "acquaintance", CUSTOM[0]])
def test_a_pickled_environment_goes_on_alike(game):
    dice = np.random.default_rng(3)
    for env in gymnasium.make(ID, game=game), gymnasium.make_vec(ID, num_envs=3, game=game):
        found = pickle.loads(pickle.dumps(env)).reset(seed=5)
        assert data_equivalence(found, env.reset(seed=5), exact=True)
        for _ in range(100):
            twin = pickle.loads(pickle.dumps(env))
            actions = legal_actions(dice, found[-1]["action_mask"])
            found = env.step(actions)
            assert data_equivalence(found, twin.step(actions), exact=True)
        assert data_equivalence(env.reset(), twin.reset(), exact=True)


@pytest.mark.parametrize("render_mode", ["ansi", "rgb_array"])
def test_the_vector_environment_renders_limits_and_resets_as_single_ones_do(render_mode):
    options = {"num_envs": 3, "game": CUSTOM[0], "render_mode": render_mode, "max_episode_steps": 9}
    fast = gymnasium.make_vec(ID, **options)
    slow = gymnasium.make_vec(ID, **options, vectorization_mode="sync")

    def both(call):
        found = call(fast)
        assert data_equivalence(found, call(slow), exact=True)
        return found

    dice, found = np.random.default_rng(4), both(lambda envs: envs.reset(seed=2**64 - 2))
    cut = 0
    for _ in range(40):
        actions = legal_actions(dice, found[-1]["action_mask"])
        found = both(lambda envs, actions=actions: envs.step(actions))
        cut += found[3].sum()
        both(lambda envs: envs.render())
        assert np.array_equal(fast.action_masks(), slow.call("action_masks"))
        assert np.array_equal(fast.action_masks(), found[-1]["action_mask"])
    assert cut > 0
    both(lambda envs: envs.reset(options={"reset_mask": np.array([False, True, False])}))


def test_a_picture_keeps_its_size_and_shows_each_move():
    env = gymnasium.make(ID, render_mode="rgb_array")
    env.reset(seed=7)
    before = env.render()
    env.step(6)
    assert (before.dtype, before.shape) == (np.uint8, env.render().shape)
    assert not np.array_equal(before, env.render())


def test_a_generator_that_is_set_decides_the_deals():
    def deals(env, first):
        env.reset(seed=first)
        env.np_random = np.random.default_rng(1)
        return [env.reset()[0].tolist() for _ in range(2)]

    for make in gymnasium.make, gymnasium.make_vec:
        one, other = (deals(make(ID, game="short-chain"), first) for first in (1, 2**70))
        assert one == other
        assert one[0] != one[1]


def test_the_learning_script_beats_random(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "learn.py"))["main"](40)
    rates = dict(re.findall(r"(\w+): ([\d.]+)%", capsys.readouterr().out))
    assert float(rates["agent"]) > float(rates["random"]) + 20

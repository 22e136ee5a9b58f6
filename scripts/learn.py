"""An agent learns a small custom game in the Gymnasium environment, and is compared with `random`.

The method is REINFORCE with a linear policy. It knows nothing of the rules but the masks: its
features say, for each pile, which card would go on which. Run: python scripts/learn.py [ROUNDS]
"""

import sys
import time
from typing import Any

import gymnasium
import numpy as np

import sumitaire as sm

GAME = sm.Game.custom(["A 2 3 4 5 6", "2 4 6 A 3 5"], piles=3)
RANKS = 8  # no card, and the ranks from 0 to 6
GAMES_AT_ONCE = 256
TEST_DEALS = 10_000
STEP_SIZE = 3.0


def features(envs: Any, observations: Any) -> Any:
    """For each game and pile, the index of the pair: the face-up card and the pile's top card."""
    parts = envs.parts(observations.astype(int) + 1)
    return parts["stock"] * RANKS + parts["piles"][:, :, 0]


def play(envs: Any, weights: Any, seed: int, dice: Any = None) -> tuple[Any, Any]:
    """Play one deal in each game. Gives the wins, and each game's gradient of its log-chance.

    There is a weight for each pair and one for each action. Without `dice`, the best is played.
    """
    on_piles = [number for number, move in enumerate(envs.actions) if move.startswith("s-p")]
    games = np.arange(envs.num_envs)
    wins, live = np.zeros(len(games)), np.ones(len(games), bool)
    gradients = np.zeros((len(games), len(weights)))
    observations, info = envs.reset(seed=seed)
    while live.any():
        used = np.tile(RANKS**2 + np.arange(len(envs.actions)), (len(games), 1))
        used[:, on_piles] = features(envs, observations)
        scores = np.where(info["action_mask"], weights[used], -1e9)
        actions = (scores + (dice.gumbel(size=scores.shape) if dice else 0)).argmax(axis=1)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        slopes = -chances / chances.sum(axis=1, keepdims=True)
        slopes[games, actions] += 1
        np.add.at(gradients, (games[:, None], used), slopes * live[:, None])
        observations, rewards, terminated, truncated, info = envs.step(actions)
        wins += rewards * live
        live &= ~(terminated | truncated)
    return wins, gradients


def learn(rounds: int) -> Any:
    envs: Any = gymnasium.make_vec("sumitaire.env:Sumitaire-v0", GAMES_AT_ONCE, game=GAME)
    weights, dice = np.zeros(RANKS**2 + len(envs.actions)), np.random.default_rng(1)
    for number in range(rounds):
        # These deals lie far beyond those of the test.
        wins, gradients = play(envs, weights, 10**9 + number * GAMES_AT_ONCE, dice)
        weights += STEP_SIZE * (wins - wins.mean()) @ gradients / GAMES_AT_ONCE
    return weights


def main(rounds: int = 500) -> None:
    began = time.process_time()
    weights = learn(rounds)
    print(f"Learned from {rounds * GAMES_AT_ONCE:,} games in {time.process_time() - began:.0f} s")
    envs = gymnasium.make_vec("sumitaire.env:Sumitaire-v0", TEST_DEALS, game=GAME)
    print(f"agent: {play(envs, weights, seed=1)[0].mean():.1%} of deals 1 to {TEST_DEALS:,}")
    for player in "random", "greedy":
        print(f"{player}: {sm.analyze(GAME, range(1, TEST_DEALS + 1), player=player).rate:.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Every game as a Gymnasium environment. The core deals, steps and observes.

>>> import gymnasium
>>> env = gymnasium.make("sumitaire.env:Sumitaire-v0", game="calculation")
>>> observation, info = env.reset(seed=7)
>>> observation, reward, terminated, truncated, info = env.step(info["action_mask"].argmax())
"""

import operator
from collections.abc import Sequence
from typing import Any

try:
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
    from numpy.typing import NDArray
except ImportError as error:
    raise ImportError("the environments need Gymnasium: pip install 'sumitaire[gym]'") from error

from sumitaire import _core
from sumitaire._core import Game, Position
from sumitaire._picture import picture

__all__ = ["SumitaireEnv", "SumitaireVectorEnv"]

_Bytes = NDArray[np.int8]
_Flags = NDArray[np.bool_]
_Info = dict[str, Any]

_MOST_ENVS = 1 << 20
_MOST_CARDS = 64
_DEALS = 2**64
_NO_LIMIT = 2**32 - 1
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


def _draw(random: np.random.Generator) -> int:
    return int(random.integers(_DEALS, dtype=np.uint64))


class _Tables:
    """What both environments share: some games, and their state as arrays with a row for each."""

    def _lay(
        self, game: Game | str, count: int, render_mode: str | None, most_steps: int = _NO_LIMIT
    ) -> tuple[Any, Any]:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"render_mode is None, 'ansi' or 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
        self.game = Game(game)
        self._count = count
        self._episodes = _core.Episodes(self.game, count, most_steps)
        self._begun = False
        self._seeded: np.random.Generator | None = None
        """The generator of the last seeded reset. Any other is new, or is the user's own."""
        self.actions = tuple(self._episodes.actions())
        """The move of each action number, in notation."""
        size = sum(rows * columns for _, rows, columns in self._episodes.parts())
        return spaces.Box(-1, _MOST_CARDS, (size,), np.int8), spaces.Discrete(len(self.actions))

    def parts(self, observation: _Bytes) -> dict[str, _Bytes]:
        """An observation, or a batch of them, cut into its named parts."""
        parts, start = {}, 0
        for name, rows, columns in self._episodes.parts():
            part = observation[..., start : start + rows * columns]
            table = name in ("foundations", "piles")
            parts[name] = part.reshape(*part.shape[:-1], rows, columns) if table else part
            start += rows * columns
        return parts

    def _begin(self, index: int, seed: int | None, random: np.random.Generator) -> None:
        if seed is None:
            number = None if self._begun and random is self._seeded else _draw(random)
        else:
            number = seed if seed < _DEALS else _draw(np.random.default_rng(seed))
        self._episodes.begin(index, number)

    def _frames(self) -> tuple[Any, ...]:
        if self.render_mode == "ansi":
            return tuple(self._episodes.view(index).table() for index in range(self._count))
        if self.render_mode == "rgb_array":
            return tuple(picture(self.parts(row)) for row in self._observe()[0])
        return (None,) * self._count

    def _observe(self) -> tuple[_Bytes, _Bytes]:
        observations, masks = self._episodes.observe()
        shape = self._count, -1
        return (
            np.frombuffer(observations, np.int8).reshape(shape),
            np.frombuffer(masks, np.int8).reshape(shape),
        )

    def _step(self, actions: Any, shape: tuple[int, ...], *, goes_on: bool) -> _Flags:
        """Gives three rows: won by this step, terminated and truncated."""
        if not self._begun:
            raise gymnasium.error.ResetNeeded("call reset before the first step")
        given = np.asarray(actions)
        if given.shape != shape or given.dtype.kind not in "iu":
            wanted = f"an array of {shape[0]} whole numbers" if shape else "a whole number"
            raise ValueError(f"step takes {wanted}, not {given.dtype} of the shape {given.shape}")
        flags = self._episodes.step(given.astype(np.int64, copy=False).tobytes(), goes_on)
        return np.frombuffer(flags, np.bool_).reshape(3, -1)


class SumitaireEnv(_Tables, gymnasium.Env[_Bytes, int]):
    """One game. The reward is 1 for the move that wins it, and otherwise 0."""

    metadata = _METADATA

    def __init__(self, game: Game | str = "calculation", render_mode: str | None = None) -> None:
        self.observation_space, self.action_space = self._lay(game, 1, render_mode)

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Any, _Info]:
        """Deal number ``seed``. Without one, it follows from the last, or from ``np_random``."""
        super().reset(seed=None if seed is None else operator.index(seed))
        if seed is not None:
            self._seeded = self.np_random
        self._begin(0, seed, self.np_random)
        self._begun = True
        observations, masks = self._observe()
        return observations[0], {"action_mask": masks[0]}

    def step(self, action: int) -> tuple[_Bytes, float, bool, bool, _Info]:
        """Play a move. An illegal one changes nothing."""
        won, terminated, truncated = self._step(action, (), goes_on=False)[:, 0].tolist()
        observations, masks = self._observe()
        return observations[0], float(won), terminated, truncated, {"action_mask": masks[0]}

    def view(self) -> Position:
        """What the agent sees, as a position for ``hint`` or a player of your own."""
        return self._episodes.view(0)

    def action_masks(self) -> _Flags:
        """Which actions are legal, as MaskablePPO asks for it."""
        return self._observe()[1].reshape(-1).astype(np.bool_)

    def render(self) -> Any:
        return self._frames()[0]


class SumitaireVectorEnv(_Tables, VectorEnv[Any, Any, Any]):
    """Many games, stepped in one call. A game that has ended is dealt anew by its next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, **_METADATA}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str = "calculation",
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if not 1 <= operator.index(num_envs) <= _MOST_ENVS:
            raise ValueError(f"num_envs must be from 1 to {_MOST_ENVS:,}, not {num_envs}")
        self.num_envs = operator.index(num_envs)
        most_steps = _NO_LIMIT if max_episode_steps is None else operator.index(max_episode_steps)
        if most_steps < 1:
            raise ValueError(f"max_episode_steps must be 1 or more, not {max_episode_steps}")
        self.single_observation_space, self.single_action_space = self._lay(
            game, self.num_envs, render_mode, min(most_steps, _NO_LIMIT)
        )
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[_Bytes, _Info]:
        """Deal the numbers from ``seed`` on, or those listed. ``reset_mask`` picks the games."""
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = range(int(seed), int(seed) + self.num_envs)
        else:
            seeds = seed
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        if not len(seeds) == len(chosen) == self.num_envs:
            raise ValueError(f"a list of seeds or a reset_mask has {self.num_envs} items")
        picked = np.array(chosen, np.bool_) | (not self._begun)
        for index in np.flatnonzero(picked).tolist():
            self._begin(index, seeds[index], self.np_random)
        if seed is not None:
            self._seeded = self.np_random
        self._begun = True
        observations, masks = self._observe()
        return observations, {"action_mask": masks * picked[:, None], "_action_mask": picked}

    def step(self, actions: Any) -> tuple[_Bytes, NDArray[np.float64], _Flags, _Flags, _Info]:
        """Play a move in each game. An illegal one changes nothing."""
        won, terminated, truncated = self._step(actions, (self.num_envs,), goes_on=True)
        observations, masks = self._observe()
        info = {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}
        return observations, won.astype(np.float64), terminated, truncated, info

    def action_masks(self) -> _Flags:
        """Which actions are legal, with a row for each game."""
        return self._observe()[1].astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        return self._frames()


gymnasium.register(
    "Sumitaire-v0",
    entry_point=f"{__name__}:SumitaireEnv",
    vector_entry_point=f"{__name__}:SumitaireVectorEnv",
)

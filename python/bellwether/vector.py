"""Thousands of games at a time, as NumPy arrays."""

from __future__ import annotations

import os
import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _core, _spaces
from ._arguments import LARGEST, Rules, Sets, encoded, seed_or_fresh, whole
from .errors import InputError, RunError
from .model import Game, State, game_of
from .observation import ACTIONS, OBSERVATION_VERSION, Layout, Observation, Reward


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """A Gymnasium vector environment that steps its games without the GIL.

    Observations, actions and rewards are those of `env`. A game that ends starts again in the same
    step, so the observation beside `terminated` is the next game's first. Nothing is truncated,
    and there is no `final_obs`.

    Args:
        num_envs: The number of games, up to 65,536.
        game: A `Game`, or its name together with `sets`, `players` and `rules`.
        opponents: A built-in bot, or one for each seat after the agent's; the last fills the rest.
            The agent's seat moves on by one with each game. With none, the agent plays every seat.
        reward: `"win"` or `"margin"`, as for `env`.
        actions: The length of the mask. A decision with more moves takes further steps.
        version: That of the observations.
        threads: The threads to step on. The games do not depend on it.
    """

    def __init__(
        self,
        num_envs: int,
        game: str | Game = "carcassonne",
        *,
        sets: Sets | None = None,
        players: int | None = None,
        rules: Rules | None = None,
        opponents: str | Sequence[str] | None = None,
        reward: Reward = "win",
        actions: int = ACTIONS,
        version: int = OBSERVATION_VERSION,
        threads: int = 1,
    ) -> None:
        named = [opponents] if isinstance(opponents, str) or callable(opponents) else opponents
        if not all(isinstance(bot, str) for bot in named or ()):
            raise TypeError(f"`opponents` are names of built-in bots or bot files: {opponents!r}")
        self.game = game_of(game, sets, players, rules)
        self.layout = Layout.of(self.game, actions, version)
        self.num_envs = whole("num_envs", num_envs)
        self._core = _core.Batch(
            self.game._core,
            encoded(self.num_envs),
            self.layout.actions,
            encoded(threads),
            reward,
            list(named or ()),
        )
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.SAME_STEP}
        self.single_observation_space = _spaces.observation_space(self.layout)
        self.single_action_space = _spaces.action_space(self.layout)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._owner = os.getpid() if threads != 1 else None
        self._seeds = random.Random()
        self._seats = np.zeros(self.num_envs, np.int8)

    @cached_property
    def observation_space(self) -> gymnasium.Space[Any]:  # type: ignore[override]
        """That of a whole batch. It is as large as four observations, so it is made on demand."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts every game. One seed gives all the deals; without it they follow the last."""
        self._check_process()
        if options:
            raise InputError(f"a batch takes no `options`, and starts every game: {list(options)}")
        if seed is None:
            seed = self._seeds.randint(0, LARGEST)
        else:
            self._seeds.seed(seed_or_fresh(seed))
        observation, _, info = self._unpack(self._core.reset(int(seed)))
        return observation, {"seat": info["seat"]}

    def step(
        self, actions: ArrayLike
    ) -> tuple[
        Observation, NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]
    ]:
        """Takes one action in each game. If any is illegal, it raises `IllegalMove` and takes none.

        Gives the observations, the rewards of the seats that acted, `terminated`, `truncated`, and
        a dict of arrays: `seat`, whose observation each is; `rewards`, by seat; and `scores`, by
        seat, of the games that ended. The arrays are new at each step.
        """
        self._check_process()
        taken = np.asarray(actions)
        if taken.shape != (self.num_envs,):
            raise InputError(f"`actions` must have shape ({self.num_envs},), not {taken.shape}")
        if taken.dtype.kind not in "iu":
            raise InputError(f"`actions` must be whole numbers, not {taken.dtype}")
        acted = self._seats
        observation, ended, info = self._unpack(self._core.step(taken.astype(np.int64)))
        rewards = info["rewards"][np.arange(self.num_envs), acted]
        return observation, rewards, ended, np.zeros_like(ended), info

    def position(self, index: int) -> State:
        """A copy of one game as it stands, secrets included."""
        return State._of(self._core.state(whole("index", index)))

    def _check_process(self) -> None:
        if self._owner not in (None, os.getpid()):
            raise RunError("threads do not survive a fork; make this VectorEnv in its own process")

    def _unpack(self, frame: _core.Frame) -> tuple[Observation, NDArray[np.bool_], dict[str, Any]]:
        cells, masks, seats, ended, rewards, scores = frame
        self._seats = seats.copy()
        rows = (self.num_envs, -1)
        observation = {"observation": cells.reshape(rows), "action_mask": masks.reshape(rows)}
        info = {"seat": seats, "rewards": rewards.reshape(rows), "scores": scores.reshape(rows)}
        return observation, ended, info

"""One seat of one game, for Gymnasium."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from ._arguments import Rules, Sets, StrPath, whole
from .errors import IllegalMove, InputError, RunError
from .model import Game, State
from .observation import ACTIONS, OBSERVATION_VERSION, Observation, Reward
from .vector import Policy, VectorEnv


class GymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A plain Gymnasium environment, in which the agent has one seat.

    It is a `VectorEnv` of one game, and takes the same arguments. An action that the mask does not
    allow raises `IllegalMove`. For tools that heed no mask, such as Gymnasium's checker, pass
    `masked=False`: the actions past the last legal one then count round from the first. With
    `render_mode="svg"`, `render()` gives a picture.
    """

    metadata = {"render_modes": ["svg"]}  # noqa: RUF012

    def __init__(
        self,
        game: str | Game | None = None,
        *,
        sets: Sets | None = None,
        players: int | None = None,
        rules: Rules | None = None,
        opponents: StrPath | Sequence[StrPath] | Policy = "greedy",
        start: State | None = None,
        reward: Reward = "win",
        actions: int = ACTIONS,
        version: int = OBSERVATION_VERSION,
        masked: bool = True,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "svg"):
            raise InputError(f"`render_mode` must be None or 'svg', not {render_mode!r}")
        if not opponents:
            raise InputError("`opponents` cannot be empty; to play every seat, use `env`")
        self._games = VectorEnv(
            1,
            game,
            sets=sets,
            players=players,
            rules=rules,
            opponents=opponents,
            start=start,
            reward=reward,
            actions=actions,
            version=version,
            autoreset_mode=AutoresetMode.DISABLED,
        )
        self.game = self._games.game
        self.layout = self._games.layout
        self.render_mode = render_mode
        self.observation_space = self._games.single_observation_space
        self.action_space = self._games.single_action_space
        self._is_masked = masked
        self._mask: NDArray[np.bool_] | None = None
        self._has_ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a game: the first of `seed`, or without one the next, in the next seat."""
        if options:
            raise InputError(f"a reset takes no options, and not {options!r}")
        goes_on = seed is None and self._mask is not None
        options = {"reset_mask": np.ones(1, np.bool_)} if goes_on else None
        seen, info = self._games.reset(seed=seed, options=options)
        self._has_ended = False
        super().reset(seed=None if seed is None else int(seed))
        return self._alone(seen), {"seat": int(info["seat"][0])}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action, and lets the opponents move. At the end, `info` has the `scores`."""
        if self._has_ended:
            raise IllegalMove("the game is over: call reset() first")
        action = whole("action", action)
        if not self._is_masked and 0 <= action < self.layout.actions:
            action %= int(self.action_masks().sum())
        seen, rewards, ended, _, info = self._games.step([action])
        self._has_ended = bool(ended[0])
        told: dict[str, Any] = {"seat": int(info["seat"][0])}
        if self._has_ended:
            told["scores"] = info["scores"][0].tolist()
        return self._alone(seen), float(rewards[0]), self._has_ended, False, told

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, as Stable-Baselines3's maskable agents ask for them."""
        if self._mask is None:
            raise RunError("no game is running: call reset() first")
        return self._mask

    @property
    def position(self) -> State:
        """A copy of the game as it stands, secrets included."""
        return self._games.position(0)

    def render(self) -> Any:
        """The table as SVG, if `render_mode` asks for it."""
        return self.position.svg() if self.render_mode else None

    def _alone(self, seen: Observation) -> Observation:
        self._mask = seen["action_mask"][0].astype(np.bool_)
        return {key: batch[0] for key, batch in seen.items()}

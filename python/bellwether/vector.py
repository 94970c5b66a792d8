"""Thousands of games at a time, as NumPy arrays."""

from __future__ import annotations

import copy
import os
import pickle
import random
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _core, _spaces
from ._arguments import (
    LARGEST,
    Rules,
    Sets,
    StrPath,
    bot_name,
    check_options,
    encoded,
    numbers,
    seed_or_fresh,
    whole,
)
from .errors import InputError, RunError
from .model import Game, State, game_of
from .observation import ACTIONS, OBSERVATION_VERSION, Layout, Observation, Reward

Policy: TypeAlias = Callable[[Observation], ArrayLike]
"""A function from a batch of observations to an action for each."""


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """A Gymnasium vector environment that steps its games without the GIL.

    Observations, actions and rewards are those of `env`. Nothing is truncated. A copy or a pickle
    goes on exactly as the batch itself would. It opens only in the version that wrote it, and only
    while the opponents' bot files are unchanged.

    A game's last observation is that of the seat that acted last. Its mask allows only action 0, so
    that a policy can still be asked.

    Args:
        num_envs: The number of games, up to 65,536.
        game: A `Game`, or its name together with `sets`, `players` and `rules`. The default is
            that of `start`, or else Carcassonne.
        opponents: A built-in bot, or one for each seat after the agent's; the last fills the rest.
            The agent's seat moves on by one with each game. With none, the agent plays every seat.
            A `Policy` plays all the other seats, and is asked about all the games that wait for it.
        start: A position for every game to start from, each as a `redeal()` of its own. The agent
            has the seat that is to move, and rewards count from there.
        reward: `"win"` or `"margin"`, as for `env`.
        actions: The length of the mask. A decision with more moves takes further steps.
        version: That of the observations.
        threads: The threads to step on. The games do not depend on it. With more than one, make
            the batch in the process that steps it.
        autoreset_mode: When a game that has ended starts again. With `SAME_STEP`, the observation
            beside `terminated` is the next game's first, and `info["final_obs"]` has the last one.
            With `NEXT_STEP`, which Gymnasium's observation wrappers need, it is the last, and the
            next step ignores that game's action. With `DISABLED`, it waits for a `reset_mask`.
    """

    def __init__(
        self,
        num_envs: int,
        game: str | Game | None = None,
        *,
        sets: Sets | None = None,
        players: int | None = None,
        rules: Rules | None = None,
        opponents: StrPath | Sequence[StrPath] | Policy | None = None,
        start: State | None = None,
        reward: Reward = "win",
        actions: int = ACTIONS,
        version: int = OBSERVATION_VERSION,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
    ) -> None:
        self._policy = opponents if callable(opponents) else None
        self._opponents = [] if callable(opponents) else _names(opponents)
        if not isinstance(start, State | None):
            raise TypeError(f"`start` must be a State, not {start!r}")
        if game is None:
            game = start.game if start else "carcassonne"
        self.game = game_of(game, sets, players, rules)
        # As a checkpoint would give it back, so that one goes on exactly.
        self._start = start and pickle.loads(pickle.dumps(start._as_a_start(self.game, "start")))
        self.layout = Layout.of(self.game, actions, version)
        self.num_envs = whole("num_envs", num_envs)
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self._reward = reward
        self._threads = threads
        self._start_engine()
        self.metadata = {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = _spaces.observation_space(self.layout)
        self.single_action_space = _spaces.action_space(self.layout)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._seeds = random.Random()
        self._every = np.ones(self.num_envs, np.bool_)

    @cached_property
    def observation_space(self) -> gymnasium.Space[Any]:  # type: ignore[override]
        """That of a whole batch. It is as large as four observations, so it is made on demand."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts every game, or only those in `options["reset_mask"]`.

        One seed gives all the deals. In a list, each gives those of one game, wherever it stands.
        Without a seed, the deals follow from the last that was given.
        """
        self._check_process()
        check_options(options, "reset_mask")
        mask = self._mask((options or {}).get("reset_mask"))
        series = self._series(seed, is_partial=mask is not None)
        starting = self._every if mask is None else mask
        cells, masks, seats, *_ = self._core.reset(series, starting.tolist())
        return self._observation(cells, masks), {"seat": seats, "_seat": self._every.copy()}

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
        frame = self._core.step(_actions("`actions`", actions, self.num_envs))
        cells, masks, seats, actors, earned, ended, rewards, scores, last_seen = frame
        rows = (self.num_envs, -1)
        info = _info(seats, rewards.reshape(rows), scores.reshape(rows), self._every, ended)
        if last_seen.size:
            info["final_obs"] = self._final_observations(last_seen, ended)
            info["_final_obs"] = ended.copy()
            info["final_info"] = _info(actors, info["rewards"], info["scores"], ended, ended)
            info["_final_info"] = ended.copy()
        truncated = np.zeros(self.num_envs, np.bool_)
        return self._observation(cells, masks), earned, ended, truncated, info

    def position(self, index: int) -> State:
        """A copy of one game as it stands, secrets included."""
        return State._of(self._core.state(whole("index", index)))

    def __getstate__(self) -> dict[str, Any]:
        pickled = vars(self) | {"_core": self._core.pack()}
        pickled.pop("observation_space", None)
        return pickled

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        vars(self).update(pickled)
        self._start_engine()
        self._core.unpack(pickled["_core"])

    def __copy__(self) -> VectorEnv:
        return copy.deepcopy(self)

    def _start_engine(self) -> None:
        self._core = _core.Batch(
            self.game._core,
            encoded(self.num_envs),
            self.layout._shape,
            encoded(self._threads),
            self._reward,
            self.autoreset_mode.value,
            self._opponents,
            None if self._policy is None else partial(_ask, self._policy, self.layout),
            None if self._start is None else self._start._core,
        )
        self._owner = os.getpid() if self._threads != 1 else None

    def _check_process(self) -> None:
        if self._owner is not None and self._owner != os.getpid():
            raise RunError("threads do not survive a fork; make this VectorEnv in its own process")

    def _mask(self, given: ArrayLike | None) -> NDArray[np.bool_] | None:
        if given is None:
            return None
        mask = np.asarray(given)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise InputError(
                f"`reset_mask` must be {self.num_envs} booleans, not {mask.dtype} of shape "
                f"{mask.shape}"
            )
        return mask

    def _series(
        self, seed: int | Iterable[int | None] | None, *, is_partial: bool
    ) -> Sequence[_core.Series | None]:
        """For each game, the series of deals that it starts on, or None to go on with its own."""
        if seed is None and is_partial:
            return [None] * self.num_envs
        if seed is None:
            shared = self._next_seed()
        elif isinstance(seed, Iterable):
            return self._series_of_each(list(seed), is_partial=is_partial)
        else:
            shared = seed_or_fresh(seed)
            self._seeds.seed(shared)
            super().reset(seed=shared)
        return [(shared, number) for number in range(self.num_envs)]

    def _series_of_each(
        self, seeds: list[int | None], *, is_partial: bool
    ) -> list[_core.Series | None]:
        if len(seeds) != self.num_envs:
            raise InputError(f"`seed` lists {len(seeds)} seeds for {self.num_envs} games")
        series: list[_core.Series | None] = []
        for seed in seeds:
            if seed is not None:
                series.append((seed_or_fresh(seed), 0))
            else:
                series.append(None if is_partial else (self._next_seed(), 0))
        if any(series):
            self._seeds.seed(str(series))
        return series

    def _next_seed(self) -> int:
        return self._seeds.randint(0, LARGEST)

    def _observation(self, cells: _core.Cells, masks: _core.Cells) -> Observation:
        rows = (self.num_envs, -1)
        return {"observation": cells.reshape(rows), "action_mask": masks.reshape(rows)}

    def _final_observations(
        self, last_seen: _core.Cells, ended: NDArray[np.bool_]
    ) -> NDArray[np.object_]:
        size = self.layout.size
        rows = last_seen.reshape(-1, size + self.layout.actions)
        seen = zip(rows[:, :size], rows[:, size:], strict=True)
        finals = np.empty(self.num_envs, object)
        finals[ended] = [{"observation": cells, "action_mask": mask} for cells, mask in seen]
        return finals


def _names(opponents: StrPath | Sequence[StrPath] | None) -> list[str]:
    named = [opponents] if isinstance(opponents, str | os.PathLike) else opponents or []
    if not isinstance(named, Sequence) or any(callable(bot) for bot in named):
        raise TypeError(f"`opponents` are built-in bots or bot files, or one Policy: {opponents!r}")
    return [bot_name(bot) for bot in named]


def _actions(name: str, given: ArrayLike, count: int) -> NDArray[np.int64]:
    actions = numbers(name, given, count)
    if actions.dtype.kind == "f":
        raise InputError(f"{name} must be whole numbers, not {actions.dtype}")
    return actions.astype(np.int64, copy=False)


def _ask(
    policy: Policy, layout: Layout, cells: _core.Cells, mask: _core.Cells
) -> NDArray[np.int64]:
    mask = mask.reshape(-1, layout.actions)
    seen = {"observation": cells.reshape(-1, layout.size), "action_mask": mask}
    return _actions("the opponent's actions", policy(seen), len(mask))


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = ", ".join(repr(mode.value) for mode in AutoresetMode)
        raise InputError(
            f"`autoreset_mode` must be an AutoresetMode or one of {modes}, not {given!r}"
        ) from None


def _info(
    seats: _core.Cells,
    rewards: NDArray[np.float32],
    scores: NDArray[np.int32],
    stepped: NDArray[np.bool_],
    ended: NDArray[np.bool_],
) -> dict[str, Any]:
    """In Gymnasium's form, where `_KEY` says which games have `KEY`."""
    return {
        "seat": seats,
        "_seat": stepped.copy(),
        "rewards": rewards,
        "_rewards": stepped.copy(),
        "scores": scores,
        "_scores": ended.copy(),
    }


for _name in ("carcassonne", "wooly"):
    for _version in range(1, OBSERVATION_VERSION + 1):
        gymnasium.register(
            f"bellwether/{_name.title()}-v{_version}",
            entry_point="bellwether.single:GymEnv",
            vector_entry_point=f"{__name__}:VectorEnv",
            kwargs={"game": _name, "version": _version},
        )

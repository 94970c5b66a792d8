"""What an agent observes, and how its actions become moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypeVar

from . import _core
from ._arguments import encoded, whole
from .errors import InputError
from .model import Game, Move, State, moves_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

OBSERVATION_VERSION: int = _core.OBSERVATION_VERSION
"""The newest version of the observations. Store it with a network, and ask for it by `version`."""

ACTIONS = 128

Observation: TypeAlias = "dict[str, NDArray[np.int8]]"
"""The keys `observation` and `action_mask`."""
Reward: TypeAlias = Literal["win", "margin"]
Array = TypeVar("Array")


@dataclass(frozen=True)
class Layout:
    """The names of an observation's columns, which are whole numbers from -127 to 127.

    First come those of the `table`, then those of a `seat` for each of the `players` from the
    observer on, and then those of an `action` for each of the `actions`. The legal actions are the
    first ones, and the rows of the rest hold zeros.
    """

    version: int
    table: tuple[str, ...]
    seat: tuple[str, ...]
    action: tuple[str, ...]
    players: int
    actions: int

    @classmethod
    def of(cls, game: Game, actions: int = ACTIONS, version: int = OBSERVATION_VERSION) -> Layout:
        """The layout for a game, with masks of length `actions`."""
        if version != OBSERVATION_VERSION:
            raise InputError(f"no observations of version {version!r}: there is only version 1")
        table, seat, action, actions = game._core.columns(encoded(actions))
        return cls(version, tuple(table), tuple(seat), tuple(action), game.players, actions)

    @property
    def position_size(self) -> int:
        """The number of columns of the table and the seats together."""
        return len(self.table) + self.players * len(self.seat)

    @property
    def size(self) -> int:
        """The length of an observation."""
        return self.position_size + self.actions * len(self.action)

    def split(self, observation: Array) -> tuple[Array, Array]:
        """The columns of the position, and the actions' rows, as views of an array or a tensor.

        Leading axes stay, so a batch gives `(n, position_size)` and `(n, actions, len(action))`.
        """
        cells: Any = observation
        if not hasattr(cells, "shape"):
            raise TypeError(f'give the array, as in seen["observation"], not a {type(cells)}')
        if tuple(cells.shape[-1:]) != (self.size,):
            raise InputError(f"an observation has length {self.size}, not shape {cells.shape}")
        shape = (*cells.shape[:-1], self.actions, len(self.action))
        return cells[..., : self.position_size], cells[..., self.position_size :].reshape(shape)


class Decision:
    """One decision of a state, as the actions so far have narrowed it."""

    def __init__(self, state: State, actions: int) -> None:
        self.state = state
        self.actions = actions
        self.path: list[int] = []

    def observe(self, seat: int | None = None) -> Observation:
        cells, mask = self.state._core.observe(self.actions, self.state._seat(seat), self.path)
        return {"observation": cells, "action_mask": mask}

    def moves(self, action: SupportsIndex) -> list[Move]:
        path = [*self.path, whole("action", action)]
        return moves_of(self.state._core.narrowed(self.actions, path))

    def take(self, action: SupportsIndex) -> Move | None:
        """The move that `action` stands for, or None if a further action must choose among some."""
        moves = self.moves(action)
        self.path.append(whole("action", action))
        return moves[0] if len(moves) == 1 else None


def as_bot(
    policy: Callable[[Observation], SupportsIndex],
    *,
    actions: int = ACTIONS,
    version: int = OBSERVATION_VERSION,
) -> Callable[[State], Move]:
    """Turns a function from an observation to an action into a bot for `match`.

    `actions` and `version` must be those of the environment that it learned in.
    """
    Layout.of(Game(), actions, version)

    def bot(state: State) -> Move:
        if len(moves := state.legal_moves()) == 1:
            return moves[0]
        decision = Decision(state, actions)
        while (move := decision.take(policy(decision.observe()))) is None:
            pass
        return move

    bot.__name__ = getattr(policy, "__name__", type(policy).__name__)
    return bot

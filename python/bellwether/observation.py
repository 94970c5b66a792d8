"""What an agent observes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from . import _core
from ._arguments import encoded
from .errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .model import Game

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
    first ones, and the rows of the rest hold zeros. A newer `version` adds columns at the end
    of each of the three.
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
        columns = game._core.columns(encoded(actions), encoded(version))
        table, seat, action, (actions, version) = columns
        return cls(version, tuple(table), tuple(seat), tuple(action), game.players, actions)

    @property
    def _shape(self) -> _core.Shape:
        return self.actions, self.version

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

"""Many positions as arrays: their observations, their boards and the built-in network's inputs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from . import _core
from ._arguments import StrPath, bot_name, numbers, whole
from .errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from .observation import Layout

THING_INPUTS = 48
GLOBAL_INPUTS = 32


@dataclass(frozen=True)
class Board:
    """Boards as one graph, with a node for each tile and for each empty cell beside one.

    Attributes:
        columns: The names of a node's columns.
        nodes: `(nodes, len(columns))`, the nodes of one position after those of another.
        xy: `(nodes, 2)`, with x east and y north.
        position: `(nodes,)`, the position that each belongs to.
        edges: `(2, edges)`, from and to, both ways for each two nodes that share a side.
        edge_side: `(edges,)`, the side by which each leaves, from 0 for north clockwise.
        action_node: `(positions, actions)`, where each action is played, or -1.
        action_rotation: The same shape, with the quarter turns of a tile that is laid.
    """

    columns: tuple[str, ...]
    nodes: NDArray[np.int8]
    xy: NDArray[np.int32]
    position: NDArray[np.int64]
    edges: NDArray[np.int64]
    edge_side: NDArray[np.int64]
    action_node: NDArray[np.int64]
    action_rotation: NDArray[np.int64]

    def grid_places(self, size: int | None = None) -> tuple[NDArray[np.int32], int]:
        """The row and the column of each node in `planes(size)`, and that size."""
        import numpy as np

        places = np.stack([-self.xy[:, 1], self.xy[:, 0]], axis=1)
        starts = np.searchsorted(self.position, np.arange(len(self.action_node)))
        low = np.minimum.reduceat(places, starts)
        span = np.maximum.reduceat(places, starts) - low + 1
        needed = int(span.max(initial=1))
        if (size := needed if size is None else whole("size", size)) < needed:
            raise InputError(f"a board is {needed} cells across, so `size` cannot be {size}")
        return places + ((size - span) // 2 - low)[self.position], size

    def planes(self, size: int | None = None) -> NDArray[np.int8]:
        """`(positions, len(columns), size, size)`, for a convolution, with north at the top.

        Each board lies in the middle. The default `size` is the least that holds them all.
        """
        import numpy as np

        places, size = self.grid_places(size)
        planes = np.zeros((len(self.action_node), len(self.columns), size, size), np.int8)
        planes[self.position, :, places[:, 0], places[:, 1]] = self.nodes
        return planes


@dataclass(frozen=True)
class Inputs:
    """What the built-in network is given. It is made for the table between two turns.

    Attributes:
        things: `(things, 48)`, a row for each city, pen, monk and the like that matters.
        kind: `(things,)`, from 0 to 8. A column's meaning depends on it.
        position: `(things,)`, the position that each belongs to.
        globals: `(positions, 32)`, about the game as a whole.
        baseline: `(positions,)`, a plain guess at the final margin, which a network corrects.
    """

    things: NDArray[np.float32]
    kind: NDArray[np.int64]
    position: NDArray[np.int64]
    globals: NDArray[np.float32]
    baseline: NDArray[np.float32]


class Positions:
    """Positions, each as one seat sees it. An array is made when first read, without the GIL."""

    def __init__(self, core: _core.Positions, layout: Layout, count: int) -> None:
        self._core = core
        self.layout = layout
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> NoReturn:
        raise TypeError("Positions cannot be pickled or copied; keep the arrays that you need")

    @cached_property
    def seat(self) -> NDArray[np.int8]:
        """The seat that sees each."""
        return self._core.seats()

    @cached_property
    def _seen(self) -> tuple[_core.Cells, _core.Cells]:
        return self._core.observe()

    @property
    def observation(self) -> NDArray[np.int8]:
        """`(positions, layout.size)`, as an environment gives them."""
        return self._seen[0].reshape(len(self), self.layout.size)

    @property
    def action_mask(self) -> NDArray[np.int8]:
        """`(positions, layout.actions)`. Only a seat that is to move has any action."""
        return self._seen[1].reshape(len(self), self.layout.actions)

    @cached_property
    def board(self) -> Board:
        """The whole boards, for a graph network or a convolution."""
        columns, (cells, places, position, edges, targets) = self._core.board()
        edges = edges.reshape(-1, 3).T
        targets = targets.reshape(len(self), self.layout.actions, 2)
        return Board(
            tuple(columns),
            cells.reshape(-1, len(columns)),
            places.reshape(-1, 2),
            position,
            edges[:2].copy(),
            edges[2].copy(),
            targets[..., 0].copy(),
            targets[..., 1].copy(),
        )

    @cached_property
    def inputs(self) -> Inputs:
        """Those of the built-in network."""
        things, kind, position, whole_game, baseline = self._core.inputs()
        things = things.reshape(-1, THING_INPUTS)
        return Inputs(things, kind, position, whole_game.reshape(-1, GLOBAL_INPUTS), baseline)

    def forecast(self, bot: StrPath = "learned") -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The final margins and the chances of winning that a built-in bot expects, by seat."""
        return self._core.forecast(bot_name(bot))


Value: TypeAlias = "Callable[[Positions], ArrayLike]"
"""A function that gives the final margin which each position promises the seat that sees it."""


def judge(value: Value, layout: Layout) -> Callable[[_core.Positions, int], list[float]]:
    """`value` as the search calls it."""
    import numpy as np

    if not callable(value):
        raise TypeError(f"`value` is a function from Positions to their margins, not {value!r}")

    def margins(core: _core.Positions, count: int) -> Any:
        given = numbers("the margins from `value`", value(Positions(core, layout, count)), count)
        given = given.astype(np.float32)
        if not np.isfinite(given).all():
            raise InputError("`value` gave a margin that is not a finite number")
        return given.tolist()

    return margins

"""Whole games as examples to learn from."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._arguments import Rules, Sets, StrPath, bot_name, encoded, seed_or_fresh, whole
from .errors import InputError
from .model import Game, State, game_of, read_records
from .observation import ACTIONS, OBSERVATION_VERSION, Layout
from .positions import Positions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_BATCH_GAMES = 4096


class Examples(Positions):
    """Positions, each with how its game ended for the seat that sees it.

    Attributes:
        game: The number of each one's game, from 0 in the first batch.
        margin: The seat's final score less the mean of the others'; NaN in an unfinished game.
        win: Its share of the win, likewise.
    """

    def __init__(self, made: _core.Examples, layout: Layout, first_game: int) -> None:
        core, (game, margin, win) = made
        super().__init__(core, layout, len(game))
        self.game: NDArray[np.int64] = game + first_game
        self.margin: NDArray[np.float32] = margin
        self.win: NDArray[np.float32] = win


class Decisions(Examples):
    """Each choice among several actions, as the mover sees it.

    Attributes:
        action: The one that was taken.
        values: `(decisions, layout.actions)`, the bot's points of margin for each against its best
            move, by its search if it has one. It is NaN for an action that it has not valued.
    """

    def __init__(self, made: _core.Data, layout: Layout, first_game: int) -> None:
        examples, (action, values), _ = made
        super().__init__(examples, layout, first_game)
        self.action: NDArray[np.int64] = action
        self.values: NDArray[np.float32] = values.reshape(len(self), layout.actions)


@dataclass(frozen=True)
class Data:
    """Some whole games: their `decisions` for a policy, and their `turns` for a value function.

    The turns are the table after each turn but the last, as each seat sees it.
    """

    decisions: Decisions
    turns: Examples

    @classmethod
    def _of(cls, made: _core.Data, layout: Layout, first_game: int) -> Data:
        return cls(Decisions(made, layout, first_game), Examples(made[2], layout, first_game))


def self_play(
    bot: StrPath = "learned",
    games: int | None = None,
    *,
    game: str | Game = "carcassonne",
    sets: Sets | None = None,
    players: int | None = None,
    rules: Rules | None = None,
    seed: int | None = 1,
    explore: float = 0.0,
    batch_games: int = 32,
    actions: int = ACTIONS,
    version: int = OBSERVATION_VERSION,
    threads: int = 1,
) -> Iterator[Data]:
    """The games of a built-in bot against itself, in batches, played without the GIL.

    Args:
        games: How many. With none, it goes on for ever.
        seed: It gives the same games with any `batch_games` and `threads`.
        explore: The share of moves that are made at random. The `values` are still the bot's.
        batch_games: The games in each batch, up to 4,096.
    """
    played = game_of(game, sets, players, rules)
    layout = Layout.of(played, actions, version)
    size = _batch_size(batch_games)
    series = seed_or_fresh(seed)
    if games is not None and whole("games", games) < 0:
        raise InputError(f"`games` cannot be {games}")
    arguments = (bot_name(bot), encoded(explore), encoded(threads))
    maker = _core.Maker(played._core, layout._shape, *arguments)

    def batch(first: int) -> Data:
        count = size if games is None else min(size, games - first)
        return Data._of(maker.play(series, first, count), layout, first)

    return map(batch, itertools.count(0, size) if games is None else range(0, games, size))


def read_data(
    records: StrPath | Iterable[State],
    bot: StrPath | None = None,
    *,
    batch_games: int = 32,
    actions: int = ACTIONS,
    version: int = OBSERVATION_VERSION,
    threads: int = 1,
) -> Iterator[Data]:
    """The games of a file of records, or those that have led to some states, in batches.

    A `bot` gives the `values`. A batch has one `Game`, so it ends early where that changes.
    """
    if isinstance(records, str | os.PathLike):
        states = read_records(records, 0)
    elif isinstance(records, Iterable):
        states = map(_as_it_stands, records)
    else:
        raise TypeError(f"`records` is the path of a file, or a list of States, not {records!r}")
    size = _batch_size(batch_games)
    arguments = (None if bot is None else bot_name(bot), "0", encoded(threads))

    def batches() -> Iterator[Data]:
        first = 0
        for game, alike in itertools.groupby(states, lambda state: state.game):
            layout = Layout.of(game, actions, version)
            maker = _core.Maker(game._core, layout._shape, *arguments)
            while batch := list(itertools.islice(alike, size)):
                yield Data._of(maker.replay([state._core for state in batch]), layout, first)
                first += len(batch)

    return batches()


def _as_it_stands(state: State) -> State:
    """A copy, since the caller may play on before the batch is full."""
    if not isinstance(state, State):
        raise TypeError(f"`records` is the path of a file, or States, and not {state!r}")
    return state.copy()


def _batch_size(batch_games: int) -> int:
    if not 1 <= (size := whole("batch_games", batch_games)) <= MOST_BATCH_GAMES:
        raise InputError(f"`batch_games` must be from 1 to {MOST_BATCH_GAMES}, not {size}")
    return size

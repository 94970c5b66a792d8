"""How an agent's actions become moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import SupportsIndex

from .model import Game, Move, State
from .observation import ACTIONS, OBSERVATION_VERSION, Layout, Observation


class Decision:
    """One decision of a state, as the actions so far have narrowed it."""

    def __init__(self, state: State, actions: int, version: int) -> None:
        self.state = state
        self.actions = actions
        self.version = version
        self.path: list[SupportsIndex] = []

    def observe(self, seat: int | None = None) -> Observation:
        return self.state.observe(seat, after=self.path, actions=self.actions, version=self.version)

    def moves(self, action: SupportsIndex) -> list[Move]:
        return self.state.moves_after([*self.path, action], actions=self.actions)

    def take(self, action: SupportsIndex) -> Move | None:
        """The move that `action` stands for, or None if a further action must choose among some."""
        moves = self.moves(action)
        self.path.append(action.__index__())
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
        decision = Decision(state, actions, version)
        while (move := decision.take(policy(decision.observe()))) is None:
            pass
        return move

    bot.__name__ = getattr(policy, "__name__", type(policy).__name__)
    return bot

"""Carcassonne with Sheep & Shepherds, and Wooly Bully, on Bellwether's engine.

`Game` and `State` are the forward model. `env` and `VectorEnv` are for reinforcement learning.
`match` and `run` are the studies of the `bellwether` command.

>>> import bellwether
>>> state = bellwether.Game("carcassonne").new(seed=7)
>>> while not state.is_over:
...     state.play(state.bot_move("greedy"))
>>> len(state.scores)
2
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._core import VERSION as __version__
from .errors import BotError, IllegalMove, InputError, RunError
from .model import Game, Move, State, read_records
from .observation import OBSERVATION_VERSION, Layout, Observation, as_bot
from .results import Results, Table
from .studies import Bot, match, run

# These load NumPy and Gymnasium, which the command should not wait for.
if TYPE_CHECKING:
    from .aec import Env, env
    from .vector import VectorEnv
else:
    _LATER = {"Env": ".aec", "env": ".aec", "VectorEnv": ".vector"}

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATER[name], __name__), name)

    def __dir__() -> list[str]:
        return list(__all__)


__all__ = [
    "OBSERVATION_VERSION",
    "Bot",
    "BotError",
    "Env",
    "Game",
    "IllegalMove",
    "InputError",
    "Layout",
    "Move",
    "Observation",
    "Results",
    "RunError",
    "State",
    "Table",
    "VectorEnv",
    "__version__",
    "as_bot",
    "env",
    "match",
    "read_records",
    "run",
]

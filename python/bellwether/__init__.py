"""Carcassonne with Sheep & Shepherds, and Wooly Bully, on Bellwether's engine.

`Game` and `State` are the forward model. `env`, `GymEnv` and `VectorEnv` are for reinforcement
learning, and `self_play` and `read_data` give games as arrays. `match`, `train` and `run` are
the studies of the `bellwether` command.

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
from .actions import as_bot
from .data import Data, Decisions, Examples, read_data, self_play
from .errors import BotError, IllegalMove, InputError, RunError
from .model import Forecast, Game, Move, State, read_records
from .observation import OBSERVATION_VERSION, Layout, Observation
from .positions import Board, Inputs, Positions
from .results import Results, Table, Trained
from .studies import Bot, match, run, train

# These load NumPy and Gymnasium, which the command should not wait for.
if TYPE_CHECKING:
    from .aec import Env, env
    from .single import GymEnv
    from .vector import VectorEnv
else:
    _LATER = {"Env": ".aec", "env": ".aec", "GymEnv": ".single", "VectorEnv": ".vector"}

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LATER[name], __name__), name)

    def __dir__() -> list[str]:
        return list(__all__)


__all__ = [
    "OBSERVATION_VERSION",
    "Board",
    "Bot",
    "BotError",
    "Data",
    "Decisions",
    "Env",
    "Examples",
    "Forecast",
    "Game",
    "GymEnv",
    "IllegalMove",
    "InputError",
    "Inputs",
    "Layout",
    "Move",
    "Observation",
    "Positions",
    "Results",
    "RunError",
    "State",
    "Table",
    "Trained",
    "VectorEnv",
    "__version__",
    "as_bot",
    "env",
    "match",
    "read_data",
    "read_records",
    "run",
    "self_play",
    "train",
]

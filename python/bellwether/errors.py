"""What Bellwether raises."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .model import State


class InputError(ValueError):
    """An argument, file or record is wrong. The message names the cause."""


class IllegalMove(InputError):
    """A move or action is not legal here. Nothing was changed."""


class RunError(RuntimeError):
    """A study or an environment could not go on."""


class BotError(RunError):
    """A Python bot raised an exception, which is the `__cause__`, or made an illegal move."""

    state: State | None = None
    """The position that it was handed, to try it again on."""

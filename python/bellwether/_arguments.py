"""Arguments on their way to the engine, which checks them."""

from __future__ import annotations

import json
import operator
import os
import secrets
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from .errors import InputError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

StrPath: TypeAlias = str | os.PathLike[str]
Sets: TypeAlias = StrPath | Sequence[StrPath]
Rules: TypeAlias = Mapping[str, Any]

LARGEST = 2**63 - 1


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"expected a number, text, list or dict, not {value!r}")


_encode = json.JSONEncoder(default=_plain, allow_nan=False).encode


def encoded(value: object) -> str:
    try:
        return _encode(value)
    except ValueError as error:
        raise InputError(f"{value!r} cannot be an argument: {error}") from None


def whole(name: str, value: SupportsIndex) -> int:
    """`value` as an int that the engine can hold."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"`{name}` must be a whole number, not {value!r}")
    if abs(number := operator.index(value)) > LARGEST:
        raise InputError(f"`{name}` is out of range: {number}")
    return number


def numbers(name: str, given: ArrayLike, count: int) -> NDArray[Any]:
    """What a caller has given for each position of a batch."""
    import numpy as np

    array = np.asarray(given)
    if array.shape != (count,):
        found = array.shape or repr(given)
        raise InputError(f"{name} are for a batch, and must have shape ({count},), not {found}")
    if array.dtype.kind not in "iuf":
        raise InputError(f"{name} must be numbers, not {array.dtype}")
    return array


def bot_name(bot: StrPath) -> str:
    if not isinstance(bot, str | os.PathLike):
        raise TypeError(f"`bot` is the name of a built-in bot or a bot file, not {bot!r}")
    return os.fspath(bot)


def seed_or_fresh(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(LARGEST + 1)
    if whole("seed", seed) < 0:
        raise InputError(f"`seed` must be from 0 to 2**63 - 1, not {seed}")
    return int(seed)


def check_options(options: Mapping[str, Any] | None, known: str) -> None:
    """Refuses any option of a reset but the one that is `known`."""
    if not isinstance(options, Mapping | None):
        raise TypeError(f"`options` must be a dict, not {options!r}")
    for key in options or ():
        if key != known:
            raise InputError(f"unknown option {key!r}: a reset takes only {known!r}")

"""Matches and experiments, played by the engine of the command."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from . import _core
from ._arguments import Rules, Sets, StrPath, encoded
from .errors import BotError, IllegalMove
from .model import Game, State, game_of, move_text
from .results import Results, check_unused

Bot: TypeAlias = Callable[[State], Mapping[str, Any]]
"""A function from a state to one of its legal moves."""
Entrant: TypeAlias = StrPath | Bot | type[Bot] | tuple[str, Bot | type[Bot]]


def match(
    bots: Sequence[Entrant],
    *,
    game: str | Game = "carcassonne",
    sets: Sets | None = None,
    players: int | None = None,
    rules: Rules | None = None,
    deals: int | None = None,
    seed: int = 1,
    gauntlet: bool = False,
    sprt: bool | None = None,
    sprt_elo: tuple[float, float] | None = None,
    sprt_errors: tuple[float, float] | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
    progress: bool = True,
) -> Results:
    """Compares bots as `bellwether match` does, with the same deals, intervals and report.

    Args:
        bots: Each is a name as the command takes it, a function from a `State` to a move, or a pair
            of a name and such a function. It is handed a re-deal for its seat, which it may change.
            Each deal is played in every seating, so a function must not remember tiles from game to
            game. A bot with a memory is given as a class: no instance meets a deal twice.
        game: A `Game`, or its name together with `sets`, `players` and `rules`.
        deals: How many to play. With `sprt`, the most.
        gauntlet: Play only the tables that include the first bot.
        sprt: Stop as soon as a sequential test is decided, between the bounds `sprt_elo` and with
            the chances of error `sprt_errors`.
        threads: The default is every core. Python bots all run on the caller's thread. One that
            uses `random` repeats its games only with `threads=1`.
        out: A results folder. With a Python bot it must be new or empty, and gets only the report,
            since stored games would not show a change to the bot.
        progress: Whether to draw a bar on a terminal.

    Raises:
        BotError: A Python bot raised an exception, or made an illegal move.
    """
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise TypeError(f'`bots` is a list such as [my_function, "greedy"], not {bots!r}')
    entrants: list[tuple[str, int | None]] = []
    own: list[tuple[str, Any]] = []
    for entrant in bots:
        if isinstance(entrant, str | os.PathLike):
            entrants.append((os.fspath(entrant), None))
            continue
        if isinstance(entrant, Results):
            raise TypeError('results are no bot; `save("mine")` them, and name "mine/trained.toml"')
        name, bot = entrant if isinstance(entrant, tuple) else (_name_of(entrant), entrant)
        if isinstance(bot, str | os.PathLike):
            raise TypeError(f'only a function is named in a pair; write "{bot}:name={name}"')
        if not callable(bot) or not isinstance(name, str):
            raise TypeError(f"a bot is a name, a function, or (name, function), not {entrant!r}")
        place = next((at for at, it in enumerate(own) if it == (name, bot)), len(own))
        own[place:] = own[place:] or [(name, bot)]
        entrants.append((name, place))
    played = game_of(game, sets, players, rules)
    keys = {"gauntlet": gauntlet, "sprt": sprt, "sprt_elo": sprt_elo, "sprt_errors": sprt_errors}
    if own and out is not None:
        check_unused(out)
    results = _study(
        (entrants, encoded(keys)),
        [_maker(name, bot) for name, bot in own],
        {"deals": deals, "seed": seed},
        played,
        threads,
        None if own else out,
        progress,
    )
    if own and out is not None:
        results.save(out)
    return results


def run(
    experiment: StrPath | Mapping[str, Any],
    *,
    game: str | Game | None = None,
    sets: Sets | None = None,
    players: int | None = None,
    rules: Rules | None = None,
    deals: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: StrPath | None = None,
    progress: bool = True,
) -> Results:
    """Runs any experiment, as `bellwether run` does. The other arguments win over what it says.

    Args:
        experiment: A TOML file, the name of a built-in experiment, or a dict with a file's keys.
        game: A name, or a `Game`, whose sets, players and rules replace all of the experiment's.
        out: A results folder, in which a run that was interrupted resumes. Without one, nothing is
            written.
    """
    played = game_of(game, sets, players, rules) if isinstance(game, Game) else None
    given = {} if played else {"game": game, "sets": sets, "players": players, "rules": rules}
    asked = encoded(experiment) if isinstance(experiment, Mapping) else Path(experiment)
    return _study(asked, [], given | {"deals": deals, "seed": seed}, played, threads, out, progress)


def _study(
    asked: _core.Asked,
    makers: list[_core.Maker],
    arguments: dict[str, Any],
    game: Game | None,
    threads: int | None,
    out: StrPath | None,
    progress: bool,
) -> Results:
    folder = None if out is None else os.fspath(out)
    played = None if game is None else game._core
    found = _core.run_study(
        asked, makers, encoded(arguments), played, encoded(threads), folder, progress
    )
    results = Results(*found)
    for warning in results.warnings:
        warnings.warn(warning, stacklevel=3)
    return results


def _name_of(bot: object) -> str:
    function = getattr(bot, "func", bot)
    return str(getattr(function, "__name__", type(function).__name__))


def _maker(name: str, bot: Any) -> _core.Maker:
    def make() -> Callable[[_core.State], int]:
        try:
            choose = bot() if isinstance(bot, type) else bot
        except Exception as error:
            raise BotError(f"bot `{name}` cannot start: {error!r}") from error

        def ask(asked: _core.State) -> int:
            try:
                move = choose(State._of(asked.copy()))
            except Exception as error:
                raise _failed(f"bot `{name}` raised {error!r}", asked) from error
            try:
                return asked.index_of(move_text(move))
            except IllegalMove as error:
                raise _failed(f"bot `{name}` made an illegal move: {error}", asked) from None

        return ask

    return make


def _failed(message: str, asked: _core.State) -> BotError:
    error = BotError(message)
    error.state = State._of(asked)
    return error

"""Matches and experiments, played by the engine of the command."""

from __future__ import annotations

import json
import os
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from . import _core
from ._arguments import Rules, Sets, StrPath, bot_name, encoded
from .errors import BotError, IllegalMove, InputError
from .model import Game, State, game_of, move_text, read_records
from .results import Results, Table, Trained, check_unused

Bot: TypeAlias = Callable[[State], Mapping[str, Any]]
"""A function from a state to one of its legal moves."""
Entrant: TypeAlias = StrPath | Bot | type[Bot] | tuple[str, Bot | type[Bot] | Trained]
Found = TypeVar("Found", bound=Results)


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
    record: StrPath | None = None,
    games: bool = False,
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
        record: A new file for the record of every game.
        games: Whether to add the table `games`, with a row for each seat of each game.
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
            raise TypeError("results are no bot, unless `bellwether.train` gave them")
        name, bot = entrant if isinstance(entrant, tuple) else (_name_of(entrant), entrant)
        if isinstance(bot, Trained) and isinstance(name, str):
            entrants.append((f"{os.fspath(bot)}:name={name}", None))
            continue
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
    with tempfile.TemporaryDirectory() as scratch:
        if record is not None:
            _make_room(Path(record))
        elif games:
            record = Path(scratch, "games.jsonl")
        folder = None if own else out
        if folder is None and record is not None:
            # Records are written by way of a results folder.
            folder = Path(scratch, "results")
        results = _study(
            Results,
            (entrants, encoded(keys)),
            {"deals": deals, "seed": seed},
            played,
            (threads, folder, progress),
            [_maker(name, bot) for name, bot in own],
            record,
        )
        if games and record is not None:
            results.tables["games"] = _games_in(record)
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
    arguments = given | {"deals": deals, "seed": seed}
    return _study(Results, asked, arguments, played, (threads, out, progress))


def train(
    bot: StrPath | None = None,
    *,
    game: str | Game = "carcassonne",
    sets: Sets | None = None,
    players: int | None = None,
    rules: Rules | None = None,
    deals: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    out: StrPath | None = None,
    progress: bool = True,
    **keys: Any,
) -> Trained:
    """Trains the built-in network by self-play, as `bellwether train` does.

    The result is a bot too: give it to `match` or `bot_move`, or train it further.

    Args:
        bot: The one to start from. The default is an untrained network.
        keys: Any others of the study, such as `test_deals`, `generations`, `against` and `mix`.
    """
    asked = {**keys, "study": "train"} | ({} if bot is None else {"bot": bot_name(bot)})
    played = game_of(game, sets, players, rules)
    arguments = {"deals": deals, "seed": seed}
    return _study(Trained, encoded(asked), arguments, played, (threads, out, progress))


def _study(
    kind: type[Found],
    asked: _core.Asked,
    arguments: dict[str, Any],
    game: Game | None,
    running: tuple[int | None, StrPath | None, bool],
    makers: Sequence[_core.BotMaker] = (),
    record: StrPath | None = None,
) -> Found:
    threads, out, progress = running
    folder, file = (None if path is None else os.fspath(path) for path in (out, record))
    played = None if game is None else game._core
    found = _core.run_study(
        asked, list(makers), encoded(arguments), played, encoded(threads), folder, file, progress
    )
    results = kind(*found)
    for warning in results.warnings:
        warnings.warn(warning, stacklevel=3)
    return results


def _make_room(record: Path) -> None:
    if record.exists():
        raise InputError(f"{record}: this is there already; name a new file for `record`")
    record.parent.mkdir(parents=True, exist_ok=True)


def _games_in(record: StrPath) -> Table:
    table = Table({key: [] for key in ("game", "deal", "seat", "bot", "score", "win")})
    with open(record, encoding="utf-8") as lines:
        for number, (line, state) in enumerate(zip(lines, read_records(record, 0), strict=True)):
            game = json.loads(line)
            winners = state.winners
            for seat, (bot, score) in enumerate(zip(game["seats"], state.scores, strict=True)):
                win = (seat in winners) / len(winners) if winners else None
                row = (number, game["deal"], seat, bot, score, win)
                for column, cell in zip(table.values(), row, strict=True):
                    column.append(cell)
    return table


def _name_of(bot: object) -> str:
    function = getattr(bot, "func", bot)
    return str(getattr(function, "__name__", type(function).__name__))


def _maker(name: str, bot: Any) -> _core.BotMaker:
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

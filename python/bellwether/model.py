"""The forward model: games, their states and their moves."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex

from . import _core
from ._arguments import Rules, Sets, StrPath, bot_name, encoded, seed_or_fresh, whole
from .errors import IllegalMove, InputError
from .observation import ACTIONS, OBSERVATION_VERSION, Layout, Observation
from .positions import Positions, Value, judge


class Move(dict[str, Any]):
    """A move in the words of the protocol, such as `{"at": [0, 1], "rotation": 2}`.

    It is a dict that can also be a key, so leave it unchanged. A plain dict plays as well. A cell
    is a list: `play` also takes a tuple, but `==` and `in` do not.
    """

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        if "at" in self:
            return hash((*self["at"], self.get("rotation"), self.get("tile")))
        return hash(frozenset(self.items()))


def move_text(move: Mapping[str, Any], listed_by: str = "legal_moves()") -> str:
    if not isinstance(move, Mapping):
        raise IllegalMove(f"a move is one of the dicts that {listed_by} lists, not {move!r}")
    try:
        return encoded(move)
    except (TypeError, ValueError) as error:
        raise IllegalMove(f"{move!r} is not a move: {error}") from None


class Game:
    """Rules, tiles and a number of players. It never changes, and threads may share it.

    Tile files are read once, when it is made. A record only names them, and is refused once they
    hold other tiles. Games with the same rules, tiles and players are equal.

    Args:
        name: `"carcassonne"` or `"wooly"`.
        sets: Names of tile sets, or paths of tile files. The default is the base game with
            Sheep & Shepherds, or `wooly`.
        players: The number of seats, which count from 0.
        rules: The rules to change, such as `{"wolves": 3}`. `bellwether list rules` has them all.
    """

    __slots__ = ("_core",)

    def __init__(
        self,
        name: str = "carcassonne",
        *,
        sets: Sets | None = None,
        players: int = 2,
        rules: Rules | None = None,
    ) -> None:
        arguments = {"game": name, "sets": sets, "players": players, "rules": rules}
        self._core = _core.Game(encoded(arguments))
        in_force = self.rules if rules else {}
        for key, value in (rules or {}).items():
            if type(value) is type(in_force.get(key)) is int and in_force[key] != value:
                raise InputError(
                    f"a later rule turns `{key}` from {value} to {in_force[key]}; "
                    "give only the rules that you change"
                )

    @classmethod
    def _of(cls, core: _core.Game) -> Game:
        game = cls.__new__(cls)
        game._core = core
        return game

    def _described(self, key: str) -> Any:
        return json.loads(self._core.describe())[key]

    @property
    def name(self) -> str:
        """`"carcassonne"` or `"wooly"`."""
        return str(self._described("game"))

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._core.players()

    @property
    def sets(self) -> list[str]:
        """The name or path of each tile set."""
        return list(self._described("sets"))

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule, with its value in this game."""
        return dict(self._described("rules"))

    @property
    def tiles(self) -> dict[str, Any]:
        """The shape of each tile, by the id that moves and views use."""
        return dict(json.loads(self._core.tiles()))

    @property
    def marks(self) -> list[dict[str, Any]]:
        """The scoring marks that its tile files define, each with the keys of a `[[mark]]`."""
        return list(self._described("marks"))

    def new(self, seed: int | None = None, *, draw: bool = True) -> State:
        """A game at its first decision. The same seed gives the same deal, and none a fresh one.

        With `draw=False` it waits for its first draw instead.
        """
        return State._of(self._core.start(seed_or_fresh(seed), draw))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._core.identity() == other._core.identity()

    def __hash__(self) -> int:
        return hash(self._core.identity())

    def __getstate__(self) -> str:
        return self._core.pack()

    def __setstate__(self, packed: str) -> None:
        self._core = _core.Game.unpack(packed)

    def __repr__(self) -> str:
        rules = f", rules={changed}" if (changed := self._described("changed")) else ""
        return f"Game({self.name!r}, sets={self.sets}, players={self.players}{rules})"


def game_of(game: str | Game, sets: Sets | None, players: int | None, rules: Rules | None) -> Game:
    """The game that the first four arguments of an environment or a match describe."""
    if not isinstance(game, Game):
        return Game(game, sets=sets, players=2 if players is None else players, rules=rules)
    if (sets, players, rules) != (None, None, None):
        raise InputError("a Game has its own sets, players and rules; give those to Game(...)")
    return game


class Forecast(NamedTuple):
    """A seat's expected final score less the mean of the others', and its chance of winning."""

    margin: float
    win_chance: float


class State:
    """One game in progress. It deals for itself, unless it is told `draw=False`.

    A turn is several small decisions, such as a placement and then a figure. A state knows every
    secret and the order of the tiles, and so does its `copy()`. To look ahead fairly, start from
    `redeal()`. The state that a bot is handed in a match is already such a re-deal.

    Two states are equal if they have the same position, however it was reached and whatever is to
    be drawn. One that is a key must not be played on.
    """

    __slots__ = ("_core",)

    def __init__(self) -> None:
        self._core: _core.State
        raise TypeError("a State comes from Game.new(seed) or State.from_record(text)")

    @classmethod
    def _of(cls, core: _core.State) -> State:
        state = cls.__new__(cls)
        state._core = core
        return state

    @classmethod
    def from_record(cls, record: str, seed: int | None = None) -> State:
        """The position that a record reaches, once every move of it is verified.

        What it has not drawn is shuffled by `seed`. For a file, use `read_records`.
        """
        return cls._of(_core.State.from_record(record, seed_or_fresh(seed)))

    @property
    def game(self) -> Game:
        """The game that it belongs to."""
        return Game._of(self._core.game())

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, which may not be the turn's owner; else None."""
        return self._core.to_move()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._core.to_move() is None and not self._core.is_waiting()

    @property
    def is_chance(self) -> bool:
        """Whether it waits for a draw, which it does only after `draw=False` or a chosen draw."""
        return self._core.is_waiting()

    @property
    def scores(self) -> list[int]:
        """Each seat's points so far, or final score. In Wooly Bully they use the secret colours."""
        return self._core.scores()

    @property
    def winners(self) -> list[int]:
        """The seats that share the win, after the game's tie-breaks; none before the end."""
        return self._core.winners() if self.is_over else []

    def legal_moves(self) -> list[Move]:
        """The moves of the seat to move, each once; none if nobody is."""
        return self._core.moves()

    def play(self, move: Mapping[str, Any], *, draw: bool = True) -> None:
        """Makes a move and the draws after it, or raises `IllegalMove` and changes nothing.

        With `draw=False` it stops before any draw.
        """
        self._core.play(move_text(move), draw)

    def draws(self) -> dict[Move, float]:
        """What may be drawn, as `events` would tell it, with its chance; none unless `is_chance`.

        The chances use every secret. Nobody sees the tile under a hill, so that is one outcome.
        """
        return {Move(draw): chance for draw, chance in json.loads(self._core.draws())}

    def draw(self, outcome: Mapping[str, Any] | None = None) -> None:
        """Makes one of the `draws()`, whose `seat` may be left out, and shuffles the rest.

        Without an `outcome`, it makes the deal's own draws up to the next decision.
        """
        self._core.draw(None if outcome is None else move_text(outcome, "draws()"))

    def copy(self) -> State:
        """An independent copy, which meets the same draws."""
        return State._of(self._core.copy())

    def redeal(self, seat: int | None = None, seed: int | None = None) -> State:
        """A copy in which all that `seat` cannot see is dealt again, by `seed`.

        That is the order of the tiles and tokens, the tiles under hills, and the rivals' hands and
        colours in Wooly Bully, where the guess heeds how they have played. The seat is the one to
        move unless given. Nothing of the real secrets stays, even in its record. Without a `seed`
        each call differs, so a match does not repeat.
        """
        return State._of(self._core.redeal(self._seat(seat), seed_or_fresh(seed)))

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """All that a seat can see, as the protocol tells it. The default is the seat to move."""
        return self._core.view(self._seat(seat))

    def events(self, seat: int | None = None) -> list[dict[str, Any]]:
        """Each move and draw so far as a seat saw it. The default is the seat to move."""
        return list(json.loads(self._core.events(self._seat(seat))))

    def bot_move(self, bot: StrPath = "greedy", *, value: Value | None = None) -> Move:
        """The move of a built-in bot, from the mover's view. Asking again gives the same one.

        `bot` is as the command names it: `"learned"`, `"greedy:flock=7"` or `"mine.toml"`. A file
        is read when its `Game` first needs it. A bot's luck follows from the deal, so playouts
        differ only if each starts from a `redeal()` of its own.

        A bot that searches can take your `value` for its own at the ends of its lines. That is
        called with many `Positions` at a time, between two turns and as the mover sees them. It
        is not called where the lines reach the end of the game, or only one move is a candidate.
        """
        if value is not None:
            return next(iter(self.bot_values(bot, value=value)))
        return Move(json.loads(self._core.bot_move(bot_name(bot))))

    def bot_values(
        self, bot: StrPath = "greedy", *, value: Value | None = None
    ) -> dict[Move, float]:
        """A built-in bot's moves, best first, each with its points of margin against the best.

        The first value is 0 and the rest are lower or equal. A bot that searches gives the values
        of its search. Moves that its habits rule out, or that it prunes, are missing.
        """
        if value is None:
            return self._core.bot_values(bot_name(bot))
        layout = Layout.of(self.game)
        # On a copy, which `value` cannot reach.
        return self._core.copy().judged_values(bot_name(bot), layout._shape, judge(value, layout))

    def bot_forecast(self, bot: StrPath = "learned", seat: int | None = None) -> Forecast:
        """What a built-in bot's evaluation expects for a seat, from what that seat can see.

        The bot plays the present turn out for this, without a search.
        """
        margin, win = self.seen(seat).forecast(bot)
        return Forecast(float(margin[0]), float(win[0]))

    def observe(
        self,
        seat: int | None = None,
        *,
        after: Sequence[SupportsIndex] = (),
        actions: int = ACTIONS,
        version: int = OBSERVATION_VERSION,
    ) -> Observation:
        """What an environment would show a seat, `after` some actions have narrowed the choice."""
        shape = _shape(actions, version)
        cells, mask = self._core.observe(shape, self._seat(seat), _path(after))
        return {"observation": cells, "action_mask": mask}

    def seen(
        self,
        seat: int | None = None,
        *,
        after: Sequence[SupportsIndex] = (),
        actions: int = ACTIONS,
        version: int = OBSERVATION_VERSION,
    ) -> Positions:
        """The same as `Positions` of one, which also have the `board` and the `inputs`."""
        layout = Layout.of(self.game, actions, version)
        core = self._core.positions(layout._shape, self._seat(seat), _path(after))
        return Positions(core, layout, 1)

    def actions_for(self, move: Mapping[str, Any], *, actions: int = ACTIONS) -> list[int]:
        """The actions that make a move, in order. In Carcassonne it is nearly always one."""
        return self._core.actions_for(_shape(actions), move_text(move))

    def moves_after(self, after: Sequence[SupportsIndex], *, actions: int = ACTIONS) -> list[Move]:
        """The moves that some actions leave. If that is one, they stand for it."""
        return list(map(Move, json.loads(self._core.narrowed(_shape(actions), _path(after)))))

    def record(self, folder: StrPath = "") -> str:
        """The game so far, secrets included, as one line of a record file.

        `folder` is where that file will be, since it names your own tile files by relative paths.
        """
        return self._core.record(os.fspath(folder))

    def svg(self) -> str:
        """A picture of the table, which a notebook shows by itself. It holds no secret."""
        return self._core.picture()

    def _seat(self, seat: int | None) -> int:
        if (seat := self.to_move if seat is None else seat) is None:
            cause = "a draw is due" if self.is_chance else "the game is over"
            raise InputError(f"{cause} and nobody is to move; name a seat")
        return whole("seat", seat)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._core.key() == other._core.key() and self.game == other.game

    def __hash__(self) -> int:
        return hash(self._core.key())

    def _as_a_start(self, game: Game, name: str) -> State:
        """A copy at its next choice, for an environment of `game` that was given it as `name`."""
        if self.game != game:
            raise InputError(
                f"`{name}` has other rules, tiles or players: it is of {self.game!r}, and this "
                f"environment of {game!r}"
            )
        start = self.copy()
        start._core.play_forced()
        if start.is_over:
            raise InputError(f"`{name}` leaves no choice before the game is over")
        return start

    def _repr_svg_(self) -> str:
        return self.svg()

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> State:
        return self.copy()

    def __getstate__(self) -> tuple[Game, str]:
        return self.game, self._core.pack()

    def __setstate__(self, pickled: tuple[Game, str]) -> None:
        game, packed = pickled
        self._core = game._core.unpack_state(packed)

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.to_move} to move"
        status = "a draw is due" if self.is_chance else status
        return f"<State of {self.game.name}: {status}, scores {self.scores}>"


def _shape(actions: int, version: int = OBSERVATION_VERSION) -> _core.Shape:
    return whole("actions", actions), whole("version", version)


def _path(actions: Sequence[SupportsIndex]) -> list[int]:
    if not isinstance(actions, Iterable):
        raise TypeError(f"`after` is a list of actions, not {actions!r}")
    return [whole("action", action) for action in actions]


def read_records(path: StrPath, seed: int | None = None) -> Iterator[State]:
    """The position that each game of a record file reaches, as for `State.from_record`."""
    return map(State._of, iter(_core.Records(os.fspath(path), seed_or_fresh(seed)).read, None))

import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import bellwether

EXPANSIONS = [
    "base",
    "river",
    "abbot",
    "hills-and-sheep",
    "inns-and-cathedrals",
    "traders-and-builders",
    "princess-and-dragon",
    "under-the-big-top",
    "tower",
    "barn",
    "bridges-castles",
]
GAMES = {
    "sheep": {},
    "hills": {"sets": ["base", "hills-and-sheep"], "players": 3},
    "everything": {"sets": EXPANSIONS, "players": 4},
    "hands": {"rules": {"hand_size": 3}, "players": 3},
    "wooly": {"name": "wooly"},
    "woody": {"name": "wooly", "sets": "woody", "players": 4},
}


@pytest.fixture(params=GAMES, scope="session")
def game(request):
    return bellwether.Game(**GAMES[request.param])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_ctrl_c():
    """A job that a shell starts in the background ignores it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def program():
    """The command that the wheel installs."""
    return str(Path(sys.executable).with_name("bellwether"))


@pytest.fixture
def command(program):
    def run(*arguments):
        done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def walk():
    """The positions of one random game, the last included. Nobody quits while they can pass."""

    def positions(game, seed, every=1):
        state, rng, step = game.new(seed), random.Random(seed), 0
        while moves := state.legal_moves():
            if step % every == 0:
                yield state.copy()
            state.play(rng.choice([it for it in moves if it.get("play") != "quit"]))
            step += 1
        yield state

    return positions

"""Random steps a second on one thread, with an observation and a mask for each.

pip install open_spiel 'pettingzoo[classic]'
python speed.py [SECONDS]

The contenders take turns, five times each. Picking the actions is timed too.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
import pyspiel

import bellwether

ROUNDS = 5
# Student's t for a 95% interval of five rounds.
T = 2.776

# Each plays for ever, and yields the steps that it has made since it last did.
Steps = Iterator[int]


def batch(**options: Any) -> Steps:
    games, rng = bellwether.VectorEnv(1024, **options), np.random.default_rng(1)
    layout, every = games.layout, np.arange(1024)
    seen, _ = games.reset(seed=1)
    while True:
        legal = seen["action_mask"].sum(axis=1, dtype=np.int16)
        if "quit" in layout.action:
            # Quitting is listed last. Left to chance, it would keep every board tiny.
            rows = layout.split(seen["observation"])[1]
            legal -= rows[every, legal - 1, layout.action.index("quit")]
        seen, *_ = games.step(rng.integers(legal))
        yield games.num_envs


def aec(make: Callable[[], Any]) -> Steps:
    env, rng = make(), random.Random(1)
    while True:
        env.reset(seed=rng.getrandbits(31))
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(rng.choice(np.flatnonzero(seen["action_mask"])))
            yield 1


def open_spiel(name: str) -> Steps:
    """Through the raw state and one reused tensor, which is its fastest way from Python."""
    game, rng = pyspiel.load_game(name), random.Random(1)
    observation = import_module("open_spiel.python.observation").make_observation(game)
    mask = np.zeros(game.num_distinct_actions(), np.int8)
    while True:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            legal = state.legal_actions()
            if not state.is_chance_node():
                observation.set_from(state, state.current_player())
                mask[:] = 0
                mask[legal] = 1
                steps += 1
            state.apply_action(rng.choice(legal))
        yield steps


def forward_model() -> Steps:
    game, rng = bellwether.Game(), random.Random(1)
    while True:
        state = game.new(rng.getrandbits(31))
        while moves := state.legal_moves():
            state.play(rng.choice(moves))
            yield 1


def rate(steps: Steps, seconds: float) -> float:
    start, done = time.perf_counter(), 0
    while (taken := time.perf_counter() - start) < seconds:
        done += next(steps)
    return done / taken


def main(seconds: float) -> None:
    contenders = {
        "VectorEnv, Carcassonne with sheep": batch(),
        "VectorEnv, Carcassonne with sheep, version 1": batch(version=1),
        "VectorEnv, Carcassonne with sheep, 4 players": batch(players=4),
        "VectorEnv, Carcassonne against greedy": batch(opponents="greedy"),
        "VectorEnv, Wooly Bully": batch(game="wooly"),
        "VectorEnv, Wooly Bully, version 1": batch(game="wooly", version=1),
        "VectorEnv, Wooly Bully, 4 players": batch(game="wooly", players=4),
        "env, Carcassonne with sheep": aec(bellwether.env),
        "State, moves only": forward_model(),
    }
    for name in ("connect_four", "backgammon", "go(board_size=9)", "chess"):
        contenders[f"OpenSpiel {name}"] = open_spiel(name)
    for name in ("connect_four_v3", "chess_v6"):
        make = partial(import_module(f"pettingzoo.classic.{name}").env)
        contenders[f"PettingZoo {name}"] = aec(make)
    # The games of a batch start together, so the first round only spreads them out.
    rounds = [[rate(it, seconds) for it in contenders.values()] for _ in range(ROUNDS + 1)][1:]
    for name, rates in zip(contenders, zip(*rounds, strict=True), strict=True):
        mean, reach = statistics.mean(rates), T * statistics.stdev(rates) / ROUNDS**0.5
        print(f"{name:46} {mean:9,.0f} ({mean - reach:,.0f} to {mean + reach:,.0f})")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 2)

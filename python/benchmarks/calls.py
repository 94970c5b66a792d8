"""The microseconds that a call of the forward model takes, late in a game of Carcassonne.

python calls.py
"""

import statistics
import timeit
from collections.abc import Callable
from functools import partial

import bellwether
from bellwether import State

GAMES = 20
TILES_LEFT = 8


def late(seed: int) -> State:
    state = bellwether.Game().new(seed)
    while (view := state.view())["tiles_left"] > TILES_LEFT or view["decision"] != "lay":
        state.play(state.bot_move("greedy"))
    return state


CALLS: dict[str, Callable[[State], Callable[[], object]]] = {
    "copy": lambda state: state.copy,
    "legal_moves": lambda state: state.legal_moves,
    "bot_values": lambda state: state.bot_values,
    "view": lambda state: state.view,
    "from_record": lambda state: partial(State.from_record, state.record(), 1),
}

if __name__ == "__main__":
    states = [late(seed) for seed in range(GAMES)]
    for name, call in CALLS.items():
        times = [min(timeit.repeat(call(state), number=20, repeat=5)) / 20e-6 for state in states]
        print(f"{name:12} {statistics.mean(times):7.1f} ({min(times):.1f} to {max(times):.1f})")

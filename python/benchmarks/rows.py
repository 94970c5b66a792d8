"""What is lost by seeing only the rows: `learned`, made to take the first action with its row.

python rows.py [DEALS]
"""

import sys
from functools import partial

import bellwether
from bellwether import Move, State


def imitator(state: State, version: int) -> Move:
    layout = bellwether.Layout.of(state.game, version=version)
    wanted = state.actions_for(state.bot_move("learned"))
    taken: list[int] = []
    while len(moves := state.moves_after(taken)) > 1:
        rows = layout.split(state.observe(after=taken, version=version)["observation"])[1]
        action = wanted[len(taken)]
        first = int((rows == rows[action]).all(axis=1).argmax())
        taken.append(first)
        if first != action:
            # Another tile has the same row, so it is laid as well as that one can be.
            left = state.moves_after(taken)
            best = next((move for move in state.bot_values("learned") if move in left), left[0])
            wanted = state.actions_for(best)
    return moves[0]


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    for game in ("carcassonne", "wooly"):
        for version in (1, 2):
            bot = (f"{game}, version {version}", partial(imitator, version=version))
            print(bellwether.match([bot, "learned"], game=game, deals=deals, seed=34).answer)

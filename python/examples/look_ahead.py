"""A bot that looks ahead: it tries greedy's favourite moves in games that greedy finishes.

python look_ahead.py [DEALS]
"""

import sys

import bellwether
from bellwether import Move, State

FAVOURITES = 3
SHUFFLES = 8
# Moves that greedy puts further behind its best are not worth trying.
CLOSE = -1.5


def margin(state: State, move: Move, seat: int) -> float:
    """The seat's lead over the mean of its rivals, if greedy plays on after `move`."""
    state = state.copy()
    state.play(move)
    while not state.is_over:
        state.play(state.bot_move("greedy"))
    scores = state.scores
    return scores.pop(seat) - sum(scores) / len(scores)


def look_ahead(state: State) -> Move:
    """Plays as greedy does, but in the last 20 tiles tries close moves on the same shuffles."""
    values, view = state.bot_values("greedy"), state.view()
    moves = [move for move, value in values.items() if value > CLOSE][:FAVOURITES]
    if len(moves) == 1 or view["tiles_left"] > 20:
        return moves[0]
    futures = [state.redeal(seed=seed) for seed in range(SHUFFLES)]
    return max(moves, key=lambda move: sum(margin(it, move, view["to_move"]) for it in futures))


if __name__ == "__main__":
    deals = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    print(bellwether.match([look_ahead, "greedy"], deals=deals))

"""Trains a value function on self-play, and puts it in the search in place of the search's own.

pip install torch
python own_value.py [MINUTES]
"""

import sys
import time

import torch
from torch import Tensor, nn

import bellwether
from bellwether import Move, Positions, State

KINDS = 9
WIDTH = 48
SEARCH = "mcts:iterations=100"


class Value(nn.Module):
    """Judges each thing on the board by its kind, and from their sum corrects a plain count."""

    def __init__(self) -> None:
        super().__init__()
        self.things = nn.ModuleList(nn.Linear(48, WIDTH) for _ in range(KINDS))
        self.game = nn.Linear(32, WIDTH)
        self.head = nn.Sequential(nn.Linear(WIDTH + 32, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, positions: Positions) -> Tensor:
        inputs = positions.inputs
        whole = torch.from_numpy(inputs.globals)
        context = self.game(whole)
        total = torch.zeros(len(positions), WIDTH)
        for kind in set(inputs.kind.tolist()):
            owner = torch.from_numpy(inputs.position[inputs.kind == kind])
            rows = torch.from_numpy(inputs.things[inputs.kind == kind])
            total = total.index_add(0, owner, (self.things[kind](rows) + context[owner]).relu())
        correction: Tensor = self.head(torch.cat([total / 4, whole], 1))[:, 0]
        return torch.from_numpy(inputs.baseline) + 10 * correction


def train(minutes: float) -> Value:
    value = Value()
    optimizer = torch.optim.Adam(value.parameters())
    start = time.monotonic()
    for data in bellwether.self_play("learned", explore=0.03, batch_games=2):
        if (done := (time.monotonic() - start) / (60 * minutes)) >= 1:
            break
        # A game's result is true but noisy, and the forecast of `learned` steadies it.
        target = 0.1 * data.turns.margin + 0.9 * data.turns.forecast("learned")[0]
        optimizer.param_groups[0]["lr"] = 0.003 * (1 - done)
        optimizer.zero_grad()
        torch.autograd.backward(nn.functional.mse_loss(value(data.turns), torch.from_numpy(target)))
        optimizer.step()
    return value


def main(minutes: float) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    value = train(minutes).requires_grad_(False)

    def with_my_value(state: State) -> Move:
        return state.bot_move(SEARCH, value=lambda positions: value(positions).numpy())

    print(bellwether.match([with_my_value, SEARCH], deals=200, seed=2).answer)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 2)

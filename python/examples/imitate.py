"""Teaches a small network the moves of `learned`, from the rows of the actions alone.

pip install torch
python imitate.py [MINUTES]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import bellwether

LAYOUT = bellwether.Layout.of(bellwether.Game())
WIDTH = 128
# The teacher's move is so many times as likely as one that it rates a point lower.
SHARPNESS = 3.0


class Policy(nn.Module):
    """Scores each legal action's row, in the light of its position."""

    def __init__(self) -> None:
        super().__init__()
        self.position = nn.Linear(LAYOUT.position_size, WIDTH)
        self.row = nn.Linear(len(LAYOUT.action), WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, observation: NDArray[np.int8], mask: NDArray[np.int8]) -> Tensor:
        position, rows = LAYOUT.split(torch.from_numpy(observation))
        owner, action = torch.from_numpy(mask).nonzero(as_tuple=True)
        # Counts matter most where they are small.
        hidden = self.row(rows[owner, action].asinh()) + self.position(position.asinh() / 2)[owner]
        return torch.full(mask.shape, -1e9).index_put((owner, action), self.score(hidden)[:, 0])


def train(minutes: float) -> Policy:
    policy = Policy()
    optimizer = torch.optim.Adam(policy.parameters())
    games = bellwether.self_play("learned", explore=0.03, batch_games=16)

    def lesson() -> tuple[NDArray[np.int8], NDArray[np.int8], Tensor]:
        decisions = next(games).decisions
        values = torch.from_numpy(decisions.values).nan_to_num(-1e9)
        return decisions.observation, decisions.action_mask, (values * np.log(SHARPNESS)).softmax(1)

    start = time.monotonic()
    # The engine plays the next games on the other core meanwhile.
    with ThreadPoolExecutor(1) as engine:
        coming = engine.submit(lesson)
        while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
            observation, mask, target = coming.result()
            coming = engine.submit(lesson)
            optimizer.param_groups[0]["lr"] = 0.003 * (1 - done)
            for part in (slice(first, None, 8) for first in range(8)):
                loss = nn.functional.cross_entropy(
                    policy(observation[part], mask[part]), target[part]
                )
                optimizer.zero_grad()
                torch.autograd.backward(loss)
                optimizer.step()
    return policy


def main(minutes: float) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    policy = train(minutes).requires_grad_(False)

    def imitator(seen: bellwether.Observation) -> int:
        return int(policy(seen["observation"][None], seen["action_mask"][None]).argmax())

    for rival in ("greedy-1", "greedy"):
        print(bellwether.match([bellwether.as_bot(imitator), rival], deals=500, seed=2).answer)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 5)

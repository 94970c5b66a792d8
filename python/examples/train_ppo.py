"""Trains an agent with Stable-Baselines3's MaskablePPO, and ranks it on fresh deals.

pip install sb3-contrib
python train_ppo.py [MINUTES]
"""

import sys
import time
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv
from torch import nn

import bellwether

ACTIONS = 64
WIDTH = 32
GAMES = bellwether.VectorEnv(256, opponents="random", reward="margin", actions=ACTIONS, version=1)
LAYOUT = GAMES.layout


class Games(VecEnv):
    """`GAMES` in the terms of Stable-Baselines3."""

    def __init__(self) -> None:
        space: Any = GAMES.single_observation_space
        super().__init__(GAMES.num_envs, space["observation"], GAMES.single_action_space)

    def reset(self) -> NDArray[np.int8]:
        self.seen, _ = GAMES.reset(seed=1)
        return self.seen["observation"]

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.seen, self.rewards, self.ended, _, _ = GAMES.step(actions)

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        return self.seen["observation"], self.rewards / 10, self.ended, [{}] * self.num_envs

    def env_method(self, *_: Any, **__: Any) -> Any:
        """The library asks only for the masks."""
        return self.seen["action_mask"]

    def get_attr(self, *_: Any, **__: Any) -> list[None]:
        return [None] * self.num_envs

    close = set_attr = env_is_wrapped = get_attr  # type: ignore[assignment, unused-ignore]


class Scorer(nn.Module):
    """One small network scores every action's row, in the light of the position."""

    latent_dim_pi, latent_dim_vf = ACTIONS, WIDTH

    def __init__(self) -> None:
        super().__init__()
        self.position = nn.Linear(LAYOUT.position_size, WIDTH)
        self.row = nn.Linear(len(LAYOUT.action), WIDTH)
        self.score = nn.Linear(WIDTH, 1)
        self.value = nn.Sequential(nn.Linear(LAYOUT.position_size, WIDTH), nn.Tanh())

    def forward_actor(self, cells: torch.Tensor) -> Any:
        position, rows = LAYOUT.split(cells)
        hidden = self.row(rows / 4) + self.position(position / 20)[:, None]
        return self.score(hidden.relu())[..., 0]

    def forward_critic(self, cells: torch.Tensor) -> Any:
        return self.value(LAYOUT.split(cells)[0] / 20)

    def forward(self, cells: torch.Tensor) -> tuple[Any, Any]:
        return self.forward_actor(cells), self.forward_critic(cells)


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self) -> None:
        self.mlp_extractor: Any = Scorer()

    def _build(self, lr_schedule: Any) -> None:
        super()._build(lr_schedule)
        # The scores are the logits already.
        self.action_net = nn.Identity()


def main(minutes: float) -> None:
    model = MaskablePPO(
        Policy, Games(), learning_rate=2e-3, n_steps=64, batch_size=1024, n_epochs=2, seed=1
    )
    deadline = time.monotonic() + 60 * minutes
    model.learn(10**9, callback=lambda *_: time.monotonic() < deadline)
    print(f"Trained on {model.num_timesteps:,} decisions.")

    def agent(seen: bellwether.Observation) -> int:
        masks = seen["action_mask"]
        return int(model.predict(seen["observation"], action_masks=masks, deterministic=True)[0])

    bot = bellwether.as_bot(agent, actions=ACTIONS, version=1)
    for rival in ("random", "greedy-1"):
        print(bellwether.match([bot, rival], deals=250, seed=2).answer)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 10)

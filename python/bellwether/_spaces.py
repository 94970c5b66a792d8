"""Gymnasium's description of an observation and of an action."""

from typing import Any

import numpy as np
from gymnasium import spaces

from .observation import Layout


def observation_space(layout: Layout) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(-127, 127, (layout.size,), np.int8),
        action_mask=spaces.Box(0, 1, (layout.actions,), np.int8),
    )


def action_space(layout: Layout) -> spaces.Space[Any]:
    return spaces.Discrete(layout.actions)

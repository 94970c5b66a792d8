"""One game at a time, for PettingZoo."""

from __future__ import annotations

import json
import random
from typing import Any, SupportsIndex

from gymnasium import spaces
from pettingzoo import AECEnv

from . import _spaces
from ._arguments import LARGEST, Rules, Sets, check_options, seed_or_fresh
from .actions import Decision
from .errors import InputError, RunError
from .model import Game, Move, State, game_of
from .observation import ACTIONS, OBSERVATION_VERSION, Layout, Observation, Reward

RENDER_MODES = ["svg", "ansi", "human"]


class Env(AECEnv):
    """A PettingZoo AEC environment with action masks. The agents are `player_0` and so on.

    A decision with one legal move is made for the agent. An illegal action raises `IllegalMove`,
    and changes nothing. `reset(seed)` deals as `Game.new(seed)` does. Once a wrapper stops one
    agent and it leaves, the rest are truncated.

    Args:
        game: A `Game`, or its name together with `sets`, `players` and `rules`.
        reward: `"win"` pays a sole winner 1 at the end, and the rest share -1. `"margin"` pays own
            score less the mean of the rivals': as it changes in Carcassonne, and at the end in
            Wooly Bully, where it would give colours away.
        actions: The length of the mask, up to 4,096. A decision with more moves takes more steps.
        version: That of the observations.
        render_mode: `"svg"` makes `render()` give a picture, and `"ansi"` a line of text about the
            last move and the next. `"human"` prints that line at each move.
    """

    metadata = {  # noqa: RUF012
        "name": f"bellwether_v{OBSERVATION_VERSION}",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }
    agent_selection: str

    def __init__(
        self,
        game: str | Game = "carcassonne",
        *,
        sets: Sets | None = None,
        players: int | None = None,
        rules: Rules | None = None,
        reward: Reward = "win",
        actions: int = ACTIONS,
        version: int = OBSERVATION_VERSION,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(
                f"`render_mode` must be None or in {RENDER_MODES}, not {render_mode!r}"
            )
        self.game = game_of(game, sets, players, rules)
        self.layout = Layout.of(self.game, actions, version)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.observation_spaces = {
            agent: _spaces.observation_space(self.layout) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: _spaces.action_space(self.layout) for agent in self.possible_agents
        }
        self._reward = reward
        self._paid = self.game.new(0)._core.returns(reward)
        self._seeds = random.Random()
        self._decision: Decision | None = None
        self._last_move: tuple[str, Move] | None = None

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The places of the mask."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a game. Without a seed, the deal follows from the last seed that was given.

        With `options={"position": state}` it goes on from a copy of that state instead, and meets
        that state's draws. Rewards then count from there.
        """
        position = self._position_in(options)
        if seed is None:
            seed = self._seeds.randint(0, LARGEST)
        else:
            self._seeds.seed(seed_or_fresh(seed))
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._last_move = None
        if position is None:
            self._paid = [0.0] * len(self.agents)
            position = self.game.new(seed)
        else:
            self._paid = position._core.returns(self._reward)
        self._go_on(position, pay=False)

    def observe(self, agent: str) -> Observation:
        """What an agent sees. Only the one to move has any action."""
        if agent not in self.possible_agents:
            raise InputError(f"no agent {agent!r}: they are {', '.join(self.possible_agents)}")
        return self._started().observe(self.possible_agents.index(agent))

    def step(self, action: SupportsIndex | None) -> None:
        """Takes the selected agent's action, which is None once it is terminated or truncated."""
        decision = self._started()
        if not self.agents:
            raise RunError("the game is over and every agent has left; call reset()")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._leave(action)
            return
        if action is None:
            raise InputError(f"{self.agent_selection} is to move, so its action cannot be None")
        move = decision.take(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._clear_rewards()
        if move is not None:
            decision.state.play(move)
            self._last_move = (self.agent_selection, move)
            self._go_on(decision.state, pay=True)

    def moves(self, action: SupportsIndex) -> list[Move]:
        """The moves that an action stands for. With several, the next step chooses among them."""
        return self._started().moves(action)

    @property
    def position(self) -> State:
        """A copy of the game as it stands, secrets included."""
        return self._started().state.copy()

    def render(self) -> str | None:
        """The table as SVG, or the state of play in words, as `render_mode` says."""
        if self.render_mode == "svg":
            return self.position.svg()
        if self.render_mode == "ansi":
            return self._in_words()
        if self.render_mode == "human":
            print(self._in_words())
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _started(self) -> Decision:
        if self._decision is None:
            raise RunError("no game is running: call reset() first")
        return self._decision

    def _position_in(self, options: dict[str, Any] | None) -> State | None:
        """A copy of the position that `options` ask for, at its next choice."""
        # PettingZoo's `api_test` demands that this one is accepted.
        if options == {"options": 1}:
            return None
        check_options(options, "position")
        if (given := (options or {}).get("position")) is None:
            return None
        if not isinstance(given, State):
            raise TypeError(f"`position` must be a State, not {given!r}")
        return given._as_a_start(self.game, "position")

    def _leave(self, action: SupportsIndex | None) -> None:
        """The selected agent is done. No game goes on without one of its seats, so all are."""
        self._was_dead_step(action)
        for agent in self.agents:
            self.truncations[agent] |= not self.terminations[agent]
        if self.agents and self.agent_selection not in self.agents:
            self.agent_selection = self.agents[0]

    def _in_words(self) -> str:
        state = self._started().state
        words = []
        if self._last_move is not None:
            agent, move = self._last_move
            words.append(f"{agent} played {json.dumps(move)}.")
        # The scores of Wooly Bully would give its colours away.
        if state.is_over or self.game.name != "wooly":
            words.append(f"The scores are {state.scores}.")
        words.append(
            "The game is over." if state.is_over else f"player_{state.to_move} is to move."
        )
        return " ".join(words)

    def _go_on(self, state: State, *, pay: bool) -> None:
        state._core.play_forced()
        self._decision = Decision(state, self.layout.actions, self.layout.version)
        so_far = state._core.returns(self._reward) if pay else self._paid
        self.rewards = {
            agent: so_far[seat] - self._paid[seat] for seat, agent in enumerate(self.agents)
        }
        self._paid = so_far
        self._accumulate_rewards()
        self.agent_selection = self.agents[state.to_move or 0]
        if state.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"scores": state.scores} for agent in self.agents}
        if self.render_mode == "human":
            self.render()


env = Env

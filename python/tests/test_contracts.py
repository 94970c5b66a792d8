"""What Gymnasium and PettingZoo promise of an environment."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

import bellwether
from bellwether import Game, IllegalMove, InputError, VectorEnv

TABLES = [(name, players) for name in ("carcassonne", "wooly") for players in (2, 4)]


# Its advice is to avoid dict observations, which are how its own board games carry a mask.
@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_pettingzoo_passes_its_api(name, players):
    api_test(bellwether.env(game=name, players=players), num_cycles=1000)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_pettingzoo_passes_its_seeding(name, players):
    seed_test(lambda: bellwether.env(game=name, players=players), num_cycles=500)


@pytest.mark.parametrize("name", ["carcassonne", "wooly"])
def test_pettingzoo_passes_its_rendering(name):
    is_picture = {"svg": lambda text: "<svg" in text}
    render_test(lambda render_mode: bellwether.env(name, render_mode=render_mode), is_picture)


@pytest.mark.parametrize("name", ["carcassonne", "wooly"])
def test_a_person_is_told_each_move_and_no_secret_score(name, capsys):
    env = bellwether.env(name, render_mode="human")
    env.reset(1)
    while not env.position.is_over:
        env.step(0)
    first, *middle, last = capsys.readouterr().out.splitlines()
    assert first.endswith("player_0 is to move.")
    assert all(" played {" in line for line in middle)
    assert {"scores" in line for line in middle} == {name == "carcassonne"}
    assert last.endswith(f"{env.position.scores}. The game is over.")


@pytest.mark.parametrize("flags", ["truncations", "terminations"])
@pytest.mark.parametrize("stopped", [[0, 1, 2], [0], [2]])
def test_every_agent_leaves_once_a_wrapper_stops_any(flags, stopped):
    env = bellwether.env(players=3)
    env.reset(1)
    for seat in stopped:
        getattr(env, flags)[f"player_{seat}"] = True
    left = []
    for agent in env.agent_iter(12):
        _, _, terminated, truncated, _ = env.last()
        left += [agent] if terminated or truncated else []
        env.step(None if terminated or truncated else 0)
    assert sorted(left) == env.possible_agents
    assert not env.agents
    env.reset(1)
    assert not any(getattr(env, flags).values())


def test_a_wrapper_ends_the_game_at_an_illegal_action():
    env = TerminateIllegalWrapper(bellwether.env(), illegal_reward=-1)
    env.reset(1)
    env.step(127)
    paid = {}
    for agent in env.agent_iter(4):
        paid[agent] = env.last()[1]
        env.step(None)
    assert paid == {"player_0": -1, "player_1": 0}


def test_a_reset_goes_on_from_a_position_and_pays_from_there():
    state = Game(sets="base").new(3)
    while state.scores[0] == state.scores[1] or len(state.legal_moves()) == 1:
        state.play(state.bot_move())
    record = state.record()
    env = bellwether.env(sets="base", reward="margin")
    env.reset(options={"position": state})
    assert env.position.record() == record
    assert env.agent_selection == f"player_{state.to_move}"
    paid = 0
    while not env.position.is_over:
        env.step(0)
        paid += env.rewards["player_0"]
    assert state.record() == record
    gained = np.subtract(env.position.scores, state.scores)
    assert paid == gained[0] - gained[1]
    with pytest.raises(InputError, match="game is over"):
        env.reset(options={"position": env.position})
    for other in (Game(), Game(sets="base", players=3), Game(sets="base", rules={"meeples": 3})):
        with pytest.raises(InputError, match="other rules, tiles or players"):
            env.reset(options={"position": other.new(1)})


def last_action(seen):
    return seen["action_mask"].sum(axis=-1) - 1


def run(games, seen, steps):
    """What each step gives. Games that do not start again by themselves are reset."""
    frames = []
    for _ in range(steps):
        frames.append(games.step(last_action(seen) // 2))
        seen, _, ended, _, _ = frames[-1]
        if games.metadata["autoreset_mode"] == AutoresetMode.DISABLED and ended.any():
            seen, _ = games.reset(options={"reset_mask": ended})
    return frames, seen


def episodes(games, index, steps):
    """The rewards, last observation, seat and scores of each game that ends at one place."""
    frames, _ = run(games, games.reset(seed=1)[0], steps)
    found = []
    rewards = []
    for seen, earned, ended, _, info in frames:
        rewards.append(float(earned[index]))
        if not ended[index]:
            continue
        last = {key: cells[index] for key, cells in seen.items()}
        if "final_obs" in info:
            assert list(info["_final_obs"]) == [final is not None for final in info["final_obs"]]
            last, info = info["final_obs"][index], info["final_info"]
        assert games.single_observation_space.contains(last)
        if found and games.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP:
            assert rewards.pop(0) == 0
        found.append((rewards, last, info["seat"][index], info["scores"][index]))
        rewards = []
    return found


@pytest.mark.parametrize("opponents", [None, "random"])
@pytest.mark.parametrize("name", ["carcassonne", "wooly"])
def test_every_autoreset_mode_plays_the_same_games(name, opponents):
    def played(mode):
        games = VectorEnv(3, name, opponents=opponents, reward="margin", autoreset_mode=mode)
        assert games.metadata["autoreset_mode"] == AutoresetMode(mode)
        return episodes(games, 1, 700)[:2]

    same_step = played("SameStep")
    assert len(same_step) == 2
    assert data_equivalence(played(AutoresetMode.NEXT_STEP), same_step, exact=True)
    assert data_equivalence(played("Disabled"), same_step, exact=True)


def test_the_last_observation_is_of_the_end_for_the_seat_that_acted():
    games = VectorEnv(1, autoreset_mode="NextStep")
    _, info = games.reset(seed=1)
    while not games.position(0).is_over:
        acted = info["seat"][0]
        seen, _, ended, _, info = games.step([0])
    end = games.position(0).observe(acted)
    assert ended[0]
    assert np.array_equal(seen["observation"][0], end["observation"])
    assert list(np.flatnonzero(seen["action_mask"])) == [0]
    _, earned, ended, _, _ = games.step([127])
    assert (earned[0], ended[0]) == (0, False)
    assert len(games.position(0).view()["board"]) == 1


def test_without_autoreset_a_game_waits_for_a_mask_which_leaves_the_others_alone():
    games = VectorEnv(2, "wooly", autoreset_mode="Disabled")
    seen, _ = games.reset(seed=1)
    while not games.position(0).is_over:
        seen, *_ = games.step([last_action(seen)[0], 0])
    with pytest.raises(IllegalMove, match=r"game 0: it has ended.*reset_mask"):
        games.step([0, 0])
    other = games.position(1).record()
    again, _ = games.reset(options={"reset_mask": np.array([True, False])})
    assert not games.position(0).is_over
    assert games.position(1).record() == other
    assert np.array_equal(again["observation"][1], seen["observation"][1])


@pytest.mark.parametrize("mode", [None, *AutoresetMode])
def test_gymnasium_counts_the_length_and_return_of_each_episode(mode):
    def batch():
        chosen = {} if mode is None else {"autoreset_mode": mode}
        return VectorEnv(3, sets="base", opponents="random", reward="margin", **chosen)

    games = wrappers.RecordEpisodeStatistics(batch())
    frames, _ = run(games, games.reset(seed=1)[0], 200)
    counted = [info["episode"] for _, _, ended, _, info in frames if ended[0]]
    true = [(len(rewards), sum(rewards)) for rewards, *_ in episodes(batch(), 0, 200)]
    assert len(true) > 2
    assert [(episode["l"][0], episode["r"][0]) for episode in counted] == true


def test_gymnasiums_observation_wrappers_work_with_next_step():
    def frames(wrap):
        games = wrap(VectorEnv(2, sets="base", opponents="random", autoreset_mode="NextStep"))
        games.reset(seed=1)
        return [games.step([0, 0]) for _ in range(80)]

    plain = frames(lambda games: games)
    flat = frames(wrappers.FlattenObservation)
    same = frames(lambda games: wrappers.TransformObservation(games, lambda seen: seen))
    normal = frames(lambda games: wrappers.NormalizeObservation(wrappers.FlattenObservation(games)))
    assert any(ended.any() for _, _, ended, _, _ in plain)
    assert data_equivalence(same, plain, exact=True)
    space = VectorEnv(2, sets="base").single_observation_space
    for (seen, *_), (cells, *_) in zip(plain, flat, strict=True):
        assert np.array_equal(cells, np.hstack([seen[key] for key in space]))
    assert np.isfinite(normal[-1][0]).all()


def test_the_info_of_a_batch_divides_among_its_games():
    games = wrappers.DictInfoToList(VectorEnv(2, "wooly"))
    seen, infos = games.reset(seed=1)
    assert infos == [{"seat": 0}, {"seat": 0}]
    ended = [False]
    while not ended[0]:
        seen, _, ended, _, infos = games.step([last_action(seen)[0], 0])
    assert set(infos[0]) == {"seat", "rewards", "scores", "final_obs", "final_info"}
    assert set(infos[0]["final_info"]) == {"seat", "rewards", "scores"}
    assert set(infos[1]) == {"seat", "rewards"}


def test_each_seed_of_a_list_gives_the_deals_of_one_game():
    def deals(seed, count=3):
        games = VectorEnv(count, "wooly")
        games.reset(seed=seed)
        first = [games.position(index).record() for index in range(count)]
        games.reset()
        return first, games.position(0).record()

    (five, six, again), later = deals([5, 6, 5])
    assert five == again != six
    assert deals(np.array([5, 6, 5])) == ([five, six, five], later)
    assert deals([6, None, 5])[0][::2] == [six, five]
    assert deals([6, None, 5])[0][1] != deals([6, None, 5])[0][1]
    assert deals(5, count=1)[0] == [five]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("opponents", [None, "greedy-1"])
def test_a_copy_or_a_pickle_of_a_batch_goes_on_as_the_batch_does(game, mode, opponents):
    games = VectorEnv(3, game, opponents=opponents, reward="margin", actions=4, autoreset_mode=mode)
    seen, _ = copy.deepcopy(games).reset(seed=1)
    games.reset(seed=1)
    for duplicate in (copy.copy, copy.deepcopy, lambda games: pickle.loads(pickle.dumps(games))):
        _, seen = run(games, seen, 101)
        twin = duplicate(games)
        frames, _ = run(twin, seen, 60)
        expected, seen = run(games, seen, 60)
        assert data_equivalence(frames, expected, exact=True)
    assert data_equivalence(twin.reset(), games.reset(), exact=True)


def test_a_checkpoint_keeps_a_game_that_rests_at_its_end_and_the_deals_to_come():
    games = VectorEnv(1, "wooly", players=3, opponents="random", autoreset_mode="NextStep")
    seen, _ = games.reset(seed=1)
    for _ in range(3):
        ended = [False]
        while not ended[0]:
            seen, _, ended, _, _ = games.step(last_action(seen))
    twin = pickle.loads(pickle.dumps(games))
    assert twin.position(0).is_over
    assert data_equivalence(run(twin, seen, 200), run(games, seen, 200), exact=True)


def test_a_checkpoint_is_refused_if_its_opponent_has_changed():
    Path("mine.toml").write_text('algorithm = "greedy"')
    pickled = pickle.dumps(VectorEnv(1, opponents="mine.toml"))
    pickle.loads(pickled)
    Path("mine.toml").write_text('algorithm = "random"')
    with pytest.raises(InputError, match="opponent's file has changed"):
        pickle.loads(pickled)


def test_gymnasium_makes_a_batch_by_its_id():
    games = gymnasium.make_vec("bellwether/Wooly-v1", 3, players=4, autoreset_mode="NextStep")
    direct = VectorEnv(3, "wooly", players=4, version=1)
    assert data_equivalence(games.reset(seed=1), direct.reset(seed=1), exact=True)
    assert pickle.loads(pickle.dumps(games)).spec.id == "bellwether/Wooly-v1"
    fresh = "import gymnasium; gymnasium.make_vec('bellwether.vector:bellwether/Carcassonne-v2', 2)"
    subprocess.run([sys.executable, "-W", "error", "-c", fresh], check=True)

import multiprocessing
import signal
import threading
import time

import numpy as np
import pytest

import bellwether
from bellwether import Game, IllegalMove, InputError, Layout, RunError, VectorEnv


def any_action(seen, rng):
    return rng.integers(seen["action_mask"].sum(axis=-1))


def decisions(env, seed):
    """Each observation of one game, with the action that is then taken. Nobody quits."""
    rng = np.random.default_rng(seed)
    env.reset(seed)
    while not env.terminations[env.agent_selection]:
        seen = env.observe(env.agent_selection)
        while env.moves(action := any_action(seen, rng)) == [{"play": "quit"}]:
            pass
        yield seen, action
        env.step(action)


def row_of(env, seen, action):
    cells = env.layout.split(seen["observation"])[1][action]
    return dict(zip(env.layout.action, cells.tolist(), strict=True))


@pytest.mark.parametrize("actions", [2, 5, 128])
def test_the_actions_divide_the_legal_moves_among_them(game, actions):
    env, left = bellwether.env(game, actions=actions), None
    for seen, action in decisions(env, 1):
        count = seen["action_mask"].sum()
        assert count >= 2
        assert seen["action_mask"][:count].all()
        runs = [env.moves(it) for it in range(count)]
        assert [move for run in runs for move in run] == (left or env.position.legal_moves())
        rows = env.layout.split(seen["observation"])[1]
        assert rows[:count].any(axis=1).all()
        assert not rows[count:].any()
        left = runs[action] if len(runs[action]) > 1 else None


def test_an_observation_depends_on_no_secret(game):
    env = bellwether.env(game)
    for number, _ in enumerate(decisions(env, 2)):
        seat, position = number % game.players, env.position
        real, guessed = position.observe(seat), position.redeal(seat, seed=number).observe(seat)
        assert np.array_equal(real["observation"], guessed["observation"])
        assert real["action_mask"].any() == (seat == position.to_move)


def test_a_row_says_what_a_placement_closes():
    env, closing = bellwether.env(sets="base", rules={"monastery_points": 0}), 0
    for seed in range(10):
        for seen, _ in decisions(env, seed):
            state = env.position
            if state.view()["decision"] != "lay" or state.view()["tiles_left"] < 3:
                continue
            seat = state.to_move
            for action in range(seen["action_mask"].sum()):
                row, after = row_of(env, seen, action), state.copy()
                after.play(env.moves(action)[0])
                if after.view()["decision"] == "figure":
                    after.play({"figure": "none"})
                for whose, at in (("own", seat), ("rival", 1 - seat)):
                    closed = 2 * row[f"{whose}_city_closed"] + row[f"{whose}_road_closed"]
                    points = after.scores[at] - state.scores[at]
                    # A tile with two pieces of one feature scores once.
                    assert (closed > 0) == (points > 0)
                    assert points <= closed <= points + 4
                    closing += points > 0
    assert closing > 50


def test_the_row_of_a_pick_says_the_most_that_its_tile_closes():
    env, closing = bellwether.env(sets="base", rules={"hand_size": 3}), 0

    def closed(row):
        return 2 * row["own_city_closed"] + row["own_road_closed"]

    for seen, _ in decisions(env, 1):
        for action in range(seen["action_mask"].sum()):
            if "pick" in (move := env.moves(action)[0]):
                after = env.position
                after.play(move)
                then = after.observe()
                most = max(closed(row_of(env, then, it)) for it in range(128))
                assert closed(row_of(env, seen, action)) == most
                closing += most > 0
    assert closing > 3


def test_a_row_says_what_pen_a_placement_makes():
    env, pens_made = bellwether.env("wooly"), 0
    for seed in range(5):
        for seen, action in decisions(env, seed):
            row, state, seat = row_of(env, seen, action), env.position, env.position.to_move
            if row["lay"] and row["own_pen"]:
                (move,), colour = env.moves(action), state.view()["players"][seat]["colour"]
                state.play(move)
                pens = [pen for pen in state.view(seat)["pens"] if move["at"] in pen["cells"]]
                own = [(pen["sheep"], pen["open"]) for pen in pens if pen["colour"] == colour]
                assert (row["own_pen"], row["own_open"]) in own
                pens_made += 1
    assert pens_made > 50


@pytest.mark.parametrize("reward", ["win", "margin"])
def test_the_rewards_of_a_game_add_up_to_its_result(game, reward):
    env, rng = bellwether.env(game, reward=reward), np.random.default_rng(3)
    env.reset(3)
    paid = dict.fromkeys(env.possible_agents, 0.0)
    for agent in env.agent_iter():
        seen, earned, terminated, _, _ = env.last()
        paid[agent] += earned
        assert terminated or earned == 0 or (reward, game.name) == ("margin", "carcassonne")
        env.step(None if terminated else any_action(seen, rng))
    end, players = env.position, game.players
    won = np.array([(seat in end.winners) / len(end.winners) for seat in range(players)])
    result = np.array(end.scores) if reward == "margin" else won
    expected = result - (result.sum() - result) / (players - 1)
    assert list(paid.values()) == pytest.approx(expected, abs=1e-3)


def test_a_batch_shows_and_pays_what_single_games_do(game):
    games, rng = VectorEnv(3, game, reward="margin", actions=16), np.random.default_rng(4)
    seen, info = games.reset(seed=4)
    decision = bellwether.actions.Decision(games.position(1), 16, games.layout.version)
    paid, ended_games = np.zeros(game.players), 0
    while ended_games < 2:
        assert games.observation_space.contains(seen)
        assert info["seat"][1] == (seat := decision.state.to_move)
        for key, cells in decision.observe().items():
            assert np.array_equal(seen[key][1], cells)
        actions = any_action(seen, rng)
        seen, rewards, ended, truncated, info = games.step(actions)
        assert rewards[1] == info["rewards"][1, seat]
        paid += info["rewards"][1]
        if move := decision.take(actions[1]):
            state = decision.state
            state.play(move)
            while len(moves := state.legal_moves()) == 1:
                state.play(moves[0])
            assert (ended[1], truncated[1]) == (state.is_over, False)
            if state.is_over:
                scores = np.array(state.scores)
                assert list(info["scores"][1]) == state.scores
                margins = scores - (scores.sum() - scores) / (game.players - 1)
                assert paid == pytest.approx(margins, abs=1e-2)
                state, paid, ended_games = games.position(1), paid * 0, ended_games + 1
            decision = bellwether.actions.Decision(state, 16, games.layout.version)


def play(games, seed, steps):
    rng, frames = np.random.default_rng(0), []
    seen, _ = games.reset(seed=seed)
    for _ in range(steps):
        seen, rewards, ended, _, info = games.step(any_action(seen, rng))
        frames.append((seen["observation"], rewards, ended, info["seat"]))
    return [np.stack(arrays) for arrays in zip(*frames, strict=True)]


@pytest.mark.parametrize("opponents", [None, "greedy-1"])
def test_a_seed_gives_the_same_batch_on_any_number_of_threads(opponents):
    def batch(seed, threads):
        return play(VectorEnv(70, "wooly", opponents=opponents, threads=threads), seed, 40)

    assert all(map(np.array_equal, batch(1, 1), batch(1, 3)))
    assert not np.array_equal(batch(1, 1)[0], batch(2, 1)[0])


def test_against_opponents_the_agent_takes_each_seat_in_turn():
    games = VectorEnv(6, sets="base", players=3, opponents=["greedy", "random"])
    assert list(games.reset(seed=1)[1]["seat"]) == [0, 1, 2, 0, 1, 2]
    _, rewards, ended, seats = play(games, 1, 200)
    assert ended.sum() > 20
    assert np.array_equal((seats[1:] - seats[:-1]) % 3, ended[1:])
    assert set(rewards[ended]) == {-0.5}
    assert not rewards[~ended].any()


def test_an_illegal_action_in_a_batch_changes_no_game():
    games = VectorEnv(4)
    games.reset(seed=1)
    before = [games.position(game).record() for game in range(4)]
    for actions, cause in [
        ([0, 0, 127, 0], "game 2: action 127 is not legal"),
        ([0, 0, 0, -1], "game 3: action -1 is not legal"),
        ([0, 0, 0], r"shape \(4,\), not \(3,\)"),
        ([[0, 0], [0, 0]], r"not \(2, 2\)"),
        ([0.0] * 4, "whole numbers"),
        (None, "shape"),
    ]:
        with pytest.raises(InputError, match=cause):
            games.step(actions)
    assert [games.position(game).record() for game in range(4)] == before
    games.step(np.zeros(8, np.uint8)[::2])


def test_an_illegal_action_changes_nothing():
    env = bellwether.env()
    with pytest.raises(RunError, match="reset"):
        env.step(0)
    env.reset(1)
    with pytest.raises(IllegalMove, match="action 127 is not legal"):
        env.step(127)
    with pytest.raises(TypeError, match="action"):
        env.step(0.5)
    assert env.position.record() == Game().new(1).record()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: VectorEnv(0), "num_envs"),
        (lambda: VectorEnv(10**6), "num_envs"),
        (lambda: VectorEnv(60_000, actions=4096), "1 GB"),
        (lambda: VectorEnv(1, actions=1), "actions"),
        (lambda: VectorEnv(1, threads=0), "threads"),
        (lambda: VectorEnv(1, opponents="gredy"), "greedy"),
        (lambda: VectorEnv(1, opponents=["greedy", "random"]), "none of the 2 seats"),
        (lambda: VectorEnv(1, Game(), players=3), "its own"),
        (lambda: VectorEnv(1).step([0]), "reset"),
        (lambda: VectorEnv(1).reset(options={"reset_mask": [True]}), "no games are running"),
        (lambda: VectorEnv(2).reset(options={"reset_mask": [0, 1]}), "2 booleans"),
        (lambda: VectorEnv(1).reset(options={"position": Game().new(1)}), "only 'reset_mask'"),
        (lambda: VectorEnv(2).reset(seed=[1]), "1 seeds for 2 games"),
        (lambda: VectorEnv(2).reset(seed=[1, -1]), "seed"),
        (lambda: VectorEnv(1, autoreset_mode="next"), "NextStep"),
        (lambda: bellwether.env().reset(options={"postion": 1}), "only 'position'"),
        (lambda: bellwether.env(render_mode="rgb_array"), "svg"),
        (lambda: bellwether.env(reward="score"), "margin"),
        (lambda: bellwether.env(version=3), "version"),
        (lambda: Layout.of(Game()).split(np.zeros(3)), "length"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_batch_with_threads_refuses_to_step_in_a_forked_process():
    games = VectorEnv(64, threads=2)
    games.reset(seed=1)

    def step():
        with pytest.raises(RunError, match="fork"):
            games.step([0] * 64)

    child = multiprocessing.get_context("fork").Process(target=step, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_a_long_step_lets_other_threads_run_and_ends_on_ctrl_c():
    games = VectorEnv(4096, opponents="mcts:iterations=2000")

    def interrupt():
        time.sleep(0.5)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        games.reset(seed=1)
    with pytest.raises(InputError, match="reset"):
        games.step(np.zeros(4096, int))


def test_a_policy_plays_a_match_as_it_plays_in_the_environment():
    layout = Layout.of(Game("wooly"), actions=8)

    def sheep(seen):
        rows = layout.split(seen["observation"])[1]
        worth = rows[:, layout.action.index("own_pen")] - rows[:, layout.action.index("quit")]
        return np.where(seen["action_mask"], worth, -9).argmax()

    env, bot = bellwether.env("wooly", actions=8), bellwether.as_bot(sheep, actions=8)
    env.reset(5)
    while not env.position.is_over:
        env.step(sheep(env.observe(env.agent_selection)))
    state = env.game.new(5)
    while not state.is_over:
        state.play(bot(state))
    assert state.record() == env.position.record()

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import bellwether
from bellwether import Game, GymEnv, IllegalMove, InputError, VectorEnv


def last_legal(seen):
    return seen["action_mask"].sum(axis=-1) - 1


def test_a_python_opponent_plays_as_it_would_by_hand(game):
    games = VectorEnv(1, game, opponents=last_legal, autoreset_mode="Disabled")
    alone = VectorEnv(1, game, autoreset_mode="Disabled")
    _, info = games.reset(seed=3)
    agent, ended = info["seat"][0], [False]
    while not ended[0]:
        _, rewards, ended, _, info = games.step([0])
    seen, info = alone.reset(seed=3)
    ended = [False]
    while not ended[0]:
        seen, _, ended, _, info = alone.step([0] if info["seat"][0] == agent else last_legal(seen))
    assert games.position(0).record() == alone.position(0).record()
    assert rewards[0] == info["rewards"][0, agent]


def test_a_python_opponent_is_asked_about_many_games_at_once():
    asked = []

    def opponent(seen):
        asked.append(len(seen["observation"]))
        return last_legal(seen)

    games = VectorEnv(64, opponents=opponent, threads=2)
    games.reset(seed=1)
    for _ in range(200):
        games.step(np.zeros(64, int))
    assert max(asked) > 30


def test_a_checkpoint_keeps_the_opponent_and_the_start(walk):
    start = list(walk(Game(), 1))[-12]
    games = VectorEnv(4, opponents=last_legal, start=start)
    games.reset(seed=1)
    copied = pickle.loads(pickle.dumps(games))
    for _ in range(30):
        (seen, *_), (again, *_) = games.step([0] * 4), copied.step([0] * 4)
        assert np.array_equal(seen["observation"], again["observation"])


@pytest.mark.parametrize(
    ("opponent", "error", "cause"),
    [
        (lambda seen: [], InputError, "shape"),
        (lambda seen: None, InputError, "for a batch.*not None"),
        (lambda seen: last_legal(seen) + 1, InputError, "opponent"),
        (lambda seen: 1 / 0, ZeroDivisionError, "zero"),
    ],
)
def test_a_bad_opponent_is_named(opponent, error, cause):
    with pytest.raises(error, match=cause):
        VectorEnv(4, opponents=opponent).reset(seed=1)


def test_every_game_starts_from_the_position_with_its_own_draws(walk):
    start = next(it for it in list(walk(Game(), 2))[60:] if it.view()["decision"] == "lay")
    games = VectorEnv(8, opponents="random", start=start, reward="margin")
    _, info = games.reset(seed=1)
    assert (info["seat"] == start.to_move).all()
    assert all(games.position(index) == start for index in range(8))
    earned, endings = np.zeros(8), []
    seat, rival = start.to_move, 1 - start.to_move
    while len(endings) < 8:
        _, rewards, ended, _, info = games.step([0] * 8)
        earned += rewards
        for index in np.flatnonzero(ended):
            gains = info["scores"][index] - start.scores
            assert earned[index] == gains[seat] - gains[rival]
            assert games.position(index) == start
            earned[index] = 0
            endings.append(tuple(gains))
    assert len(set(endings)) > 4
    with pytest.raises(InputError, match="other rules, tiles or players"):
        VectorEnv(1, "wooly", start=start)


@pytest.mark.parametrize("name", ["Carcassonne-v1", "Carcassonne-v2", "Wooly-v2"])
def test_the_single_environment_keeps_the_contract_of_gymnasium(name):
    env = gymnasium.make(f"bellwether.vector:bellwether/{name}", masked=False).unwrapped
    assert env.layout.version == int(name[-1])
    check_env(env, skip_render_check=True)


def test_the_single_environment_refuses_an_action_past_the_mask_or_the_end():
    env = GymEnv(opponents="random")
    env.reset(seed=1)
    with pytest.raises(IllegalMove, match="the mask allows"):
        env.step(127)
    while not env.step(0)[2]:
        pass
    with pytest.raises(IllegalMove, match=r"call reset\(\)"):
        env.step(0)


def test_a_start_brings_its_game_and_keeps_no_secret_from_game_to_game(walk):
    start = list(walk(Game("wooly", players=4), 3))[10]
    games = VectorEnv(8, opponents="random", start=start)
    _, info = games.reset(seed=1)
    seat = int(info["seat"][0])
    dealt = [games.position(index) for index in range(8)]
    games.reset(options={"reset_mask": np.ones(8, bool)})
    dealt += [games.position(index) for index in range(8)]
    assert games.game == start.game != Game("wooly")
    assert all(state.view(seat) == dealt[0].view(seat) for state in dealt)
    assert len(set(dealt)) == 16
    copied = pickle.loads(pickle.dumps(games))
    assert [copied.position(index) for index in range(8)] == dealt[8:]


def test_the_single_environment_plays_whole_games_in_each_seat():
    env = GymEnv(opponents="random", reward="margin", render_mode="svg")
    for number in range(2):
        _, info = env.reset(seed=None if number else 1)
        assert info["seat"] == number
        total, ended = 0, False
        while not ended:
            position = env.position
            _, reward, ended, _, info = env.step(position.actions_for(position.bot_move())[0])
            total += reward
        assert total == info["scores"][number] - info["scores"][1 - number] > 0
    assert env.render().startswith("<svg")


def test_a_match_records_its_games_and_lists_them():
    def first(state):
        return state.legal_moves()[0]

    for name, bot in (("first", first), ("random", "random")):
        file = f"records/{name}.jsonl"
        results = bellwether.match([bot, "greedy"], deals=3, record=file, games=True)
        frame = results.to_pandas("games")
        scores = [score for state in bellwether.read_records(file) for score in state.scores]
        assert frame["score"].tolist() == scores
        assert frame["deal"].tolist() == [deal for deal in range(3) for _ in range(4)]
        assert frame.groupby("bot")["win"].sum().to_dict() == {name: 0, "greedy": 6}
        with pytest.raises(InputError, match="there already"):
            bellwether.match([bot, "greedy"], deals=3, record=file)


@pytest.mark.filterwarnings("ignore:.*(Nothing was learned|few)")
def test_a_trained_bot_goes_straight_into_a_match_and_trains_on():
    trained = bellwether.train(deals=40, generations=1, test_deals=1)
    results = bellwether.match([("mine", trained), "random"], deals=4)
    assert "mine" in results.answer
    state = Game().new(1)
    assert state.bot_move(trained) in state.legal_moves()
    further = bellwether.train(trained, deals=2, generations=1, test_deals=1)
    del trained
    further.save("further")
    assert state.bot_move("further/trained.toml") == state.bot_move(further)

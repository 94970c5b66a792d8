"""A `Game` is the same game wherever it is handed."""

import json
import pickle
import random
from pathlib import Path

import pytest

import bellwether
from bellwether import Game, InputError, State

KEEPS = """name = "keeps"
[[tile]]
id = "keep"
count = {}
edges = "CCCC"
cities = [{{ edges = ["N", "E", "S", "W"] }}]
"""
RULES = {
    "wooly": ["wolves", "hunters", "copies.wolf-red", "copies.wolf-blue", "copies.hunter-blue"],
    "carcassonne": ["wolves", "meeples", "copies.crossroads", "sheep_tokens.2", "head_start.2"],
}

pytestmark = pytest.mark.filterwarnings("ignore:Some bots never took a win")


def described(game):
    return game.name, game.players, game.rules, game.tiles


def in_a_match(game):
    seen = []

    def spy(state):
        seen.append(state.game)
        return state.legal_moves()[-1]

    bellwether.match([spy, "random"], game=game, deals=1, threads=1)
    return seen[0]


def in_a_study(game, keys):
    """The game of the experiment that a study stores."""
    files = bellwether.run(keys, game=game, deals=2).files
    return files["experiment.toml"], [files[name] for name in files if name.startswith("sets/")]


def random_game(name, rng):
    while True:
        rules = {key: rng.randrange(4) for key in rng.sample(RULES[name], rng.randint(1, 3))}
        try:
            return Game(name, rules=rules)
        except InputError as error:
            if "a later rule" not in str(error):
                raise


@pytest.mark.parametrize("name", RULES)
def test_random_rules_come_back_by_every_route(name):
    rng = random.Random(1)
    for _ in range(12):
        game = random_game(name, rng)
        state = game.new(1)
        for again in (
            pickle.loads(pickle.dumps(game)),
            pickle.loads(pickle.dumps(state)).game,
            State.from_record(state.record()).game,
            eval(repr(game)),
            Game(name, rules=game.rules),
            in_a_match(game),
        ):
            assert described(again) == described(game)


def test_a_dict_sets_the_rules_of_an_experiment_in_its_own_order():
    rules = {"copies": {"wolf-red": 0}, "wolves": 6}
    keys = {"study": "match", "bots": ["random"]}
    asked = bellwether.run(keys | {"game": "wooly", "rules": rules}, deals=2)
    assert asked.files["experiment.toml"] == in_a_study(Game("wooly", rules=rules), keys)[0]


@pytest.mark.parametrize("later", [KEEPS.format(40), None])
def test_a_game_keeps_its_tiles_whatever_becomes_of_their_file(later):
    file = Path("keeps.toml")
    file.write_text(KEEPS.format(2))
    game = Game(sets=["base", file])
    studies = [
        {"study": "match", "bots": ["random"], "sets": ["base", "river"], "rules": {"meeples": 1}},
        {"study": "balance", "bots": ["random"], "variant": [{"meeples": 3}]},
        {"study": "tune", "rounds": 1},
    ]
    before = [in_a_study(game, keys) for keys in studies]
    assert "meeples = 7" in before[0][0]
    assert all(KEEPS.format(2) in sets for _, sets in before)
    if later is None:
        file.unlink()
    else:
        file.write_text(later)
    assert [in_a_study(game, keys) for keys in studies] == before
    env = pickle.loads(pickle.dumps(bellwether.env(game)))
    env.reset(1)
    games = pickle.loads(pickle.dumps(bellwether.VectorEnv(1, game)))
    games.reset(seed=1)
    for again in (in_a_match(game), env.position.game, games.position(0).game):
        assert described(again) == described(game)
    with pytest.raises(InputError, match=r"keeps\.toml"):
        State.from_record(game.new(1).record())


def test_a_record_names_the_tile_file_after_a_change_of_folder(monkeypatch):
    Path("keeps.toml").write_text(KEEPS.format(2))
    state = Game(sets="base,keeps.toml").new(1)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    for kept in (state, pickle.loads(pickle.dumps(state))):
        assert json.loads(kept.record())["sets"] == ["base", "../keeps.toml"]


@pytest.mark.parametrize("indent", [None, 2])
def test_games_come_back_from_a_json_list(indent):
    records = [Game(name).new(1).record() for name in RULES]
    games = [json.loads(record) for record in records]
    with open("games.json", "w") as file:
        json.dump(games, file, indent=indent)
    assert [state.record() for state in bellwether.read_records("games.json")] == records
    assert State.from_record(json.dumps(games[:1], indent=indent)).record() == records[0]
    with pytest.raises(InputError, match="one game, not a list of 2"):
        State.from_record(json.dumps(games, indent=indent))

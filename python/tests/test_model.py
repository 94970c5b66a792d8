import copy
import json
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import bellwether
from bellwether import Game, IllegalMove, InputError, State

PLAIN_ROAD = """
name = "<b>roads</b>"
[[tile]]
id = "lane"
count = 3
edges = "RFRF"
roads = [["N", "S"]]
fields = [{ halves = ["NE", "EN", "ES", "SE"] }, { halves = ["SW", "WS", "WN", "NW"] }]
"""


def finished(state, seed=0):
    state, rng = state.copy(), random.Random(seed)
    while moves := state.legal_moves():
        state.play(rng.choice(moves))
    return state


def views(state):
    return [state.view(seat) for seat in range(state.game.players)]


def test_a_seed_gives_one_deal_and_a_copy_meets_it(game):
    state = game.new(3)
    before = state.record()
    assert finished(state).record() == finished(game.new(3)).record()
    assert finished(state).record() != finished(game.new(4)).record()
    assert finished(copy.deepcopy(state)).record() == finished(copy.copy(state)).record()
    assert state.record() == before
    assert finished(game.new()).record() != finished(game.new()).record()


def test_the_command_verifies_a_game_played_here(game, command):
    state = finished(game.new(5))
    assert (state.to_move, state.legal_moves()) == (None, [])
    assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}
    assert json.loads(state.record())["final"] == state.scores
    Path("game.jsonl").write_text(state.record())
    assert "1 of 1 games agree" in command("replay", "game.jsonl")


def test_a_record_gives_back_the_position_at_every_decision(game, walk):
    for state in walk(game, 1, every=3):
        read = State.from_record(state.record())
        assert views(read) == views(state)
        assert (read.legal_moves(), read.record()) == (state.legal_moves(), state.record())


def test_a_game_that_goes_on_from_a_record_has_a_legal_record(game, walk):
    for number, state in enumerate(walk(game, 2, every=17)):
        end = finished(State.from_record(state.record(), seed=number))
        assert State.from_record(end.record()).scores == end.scores


def test_the_games_of_a_file_are_read_in_order(command):
    command("match", "greedy", "random", "--deals", "3", "--record", "games.jsonl")
    lines = Path("games.jsonl").read_text().splitlines()
    finals = [json.loads(line)["final"] for line in lines]
    assert [state.scores for state in bellwether.read_records("games.jsonl")] == finals
    Path("windows.jsonl").write_bytes("\r\n".join(lines).encode("utf-16"))
    assert [state.scores for state in bellwether.read_records(Path("windows.jsonl"))] == finals
    Path("games.jsonl").write_text(lines[0] + "\n" + lines[1].replace('"final":[', '"final":[1'))
    with pytest.raises(InputError, match=r"games\.jsonl:2.*final"):
        list(bellwether.read_records("games.jsonl"))


def test_a_pickle_keeps_the_position_and_the_draws_to_come(game, walk):
    for state in walk(game, 4, every=23):
        for kept in (state, state.redeal(0, seed=1), State.from_record(state.record(), seed=2)):
            if not kept.is_over:
                kept.play(kept.legal_moves()[0])
            loaded = pickle.loads(pickle.dumps(kept))
            assert views(loaded) == views(kept)
            assert finished(loaded).record() == finished(kept).record()


def test_a_pickle_holds_the_tile_file_and_the_rules():
    Path("roads.toml").write_text(PLAIN_ROAD)
    game = Game(sets=["base", Path("roads.toml")], players=np.int64(3), rules={"meeples": 2})
    state = game.new(1).redeal(seed=1)
    pickled = pickle.dumps(state)
    Path("roads.toml").unlink()
    loaded = pickle.loads(pickled)
    assert loaded.game.tiles["lane"]["count"] == 3
    assert (loaded.game.rules["meeples"], loaded.game.players) == (2, 3)
    assert finished(loaded).scores == finished(state).scores


def test_a_record_names_a_tile_file_from_the_folder_that_it_is_for():
    Path("roads.toml").write_text(PLAIN_ROAD)
    Path("games").mkdir()
    state = finished(Game(sets="base,roads.toml").new(1))
    Path("games/one.jsonl").write_text(state.record("games"))
    assert next(bellwether.read_records("games/one.jsonl")).scores == state.scores


def test_a_redeal_looks_the_same_to_its_seat_and_has_a_legal_past(game, walk):
    for number, state in enumerate(walk(game, 6, every=5)):
        seat = number % game.players
        other = state.redeal(seat, seed=number)
        assert (other.view(seat), other.events(seat)) == (state.view(seat), state.events(seat))
        assert views(State.from_record(other.record())) == views(other)


def test_a_redeal_is_the_same_whatever_the_secrets_were(game, walk):
    for number, state in enumerate(walk(game, 7, every=7)):
        seat = number % game.players
        twin = state.redeal(seat, seed=1)
        assert pickle.dumps(twin.redeal(seat, seed=2)) == pickle.dumps(state.redeal(seat, seed=2))


def test_a_redeal_changes_the_coming_tiles_and_the_hidden_hands():
    def next_tile(state):
        while state.to_move == 0:
            state.play(state.legal_moves()[0])
        return state.view()["tile"]

    state = Game(sets="base").new(1)
    drawn = Counter(next_tile(state.redeal(seed=seed)) for seed in range(2000))
    unseen = state.view()["unseen"]
    expected = {tile: 2000 * copies / sum(unseen.values()) for tile, copies in unseen.items()}
    assert all(abs(drawn[tile] - mean) < 5 * mean**0.5 for tile, mean in expected.items())

    rivals = [Game("wooly").new(1).redeal(0, seed).view(1) for seed in range(40)]
    assert len({tuple(view["hand"]) for view in rivals}) == 40
    assert len({view["players"][1]["colour"] for view in rivals}) == 3


def test_a_built_in_bot_plays_the_move_that_it_values_most(game, walk):
    for state in list(walk(game, 8, every=11))[:-1]:
        values = state.bot_values("greedy")
        assert set(values) <= set(state.legal_moves())
        assert list(values.values()) == sorted(values.values(), reverse=True)
        assert values[state.bot_move("greedy")] == 0
        assert state.bot_move("random") == state.copy().bot_move("random")


def test_the_search_values_moves_by_its_lines(game, walk):
    states = list(walk(game, 8, every=17))[:-1]
    searched = [state.bot_values("mcts:iterations=30") for state in states]
    for state, values in zip(states, searched, strict=True):
        assert set(values) <= set(state.legal_moves())
        assert max(values.values()) == 0
        assert values == state.bot_values("mcts:iterations=30")
    assert searched != [state.bot_values("greedy") for state in states]


def test_threads_share_a_game_and_its_bots():
    game = Game()

    def play(seed):
        state = game.new(seed)
        while not state.is_over:
            state.play(state.bot_move())
        return state.scores

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == [play(seed) for seed in range(8)]


def test_the_picture_is_svg_that_grows_with_the_board_and_shows_no_secret(game, walk):
    first, middle = list(walk(game, 9, every=20))[:2]
    pictures = [ElementTree.fromstring(state._repr_svg_()) for state in (first, middle)]
    assert pictures[0].tag == "{http://www.w3.org/2000/svg}svg"
    assert len(list(pictures[1].iter())) > len(list(pictures[0].iter()))
    assert middle.redeal(0, seed=1).svg() == middle.svg() == middle.redeal(1, seed=2).svg()


def test_a_move_is_a_dict_that_can_be_a_key():
    state = Game().new(1)
    move = state.legal_moves()[0]
    assert {move: 1}[state.copy().legal_moves()[0]] == 1
    assert pickle.loads(pickle.dumps(move)) == json.loads(json.dumps(move)) == move
    assert {move: 1}[bellwether.Move(rotation=np.int8(move["rotation"]), at=move["at"])] == 1
    other = state.copy()
    other.play({"rotation": np.int8(move["rotation"]), "at": tuple(move["at"])})
    state.play(move)
    assert other.record() == state.record()


LOOP = {}
LOOP["at"] = LOOP


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({"at": [9, 9], "rotation": 0}, r"\[9,9\].* is not a legal move: seat 0 .* may play"),
        ({"flock": "herd"}, "is not a legal move"),
        (0, "legal_moves"),
        (None, "legal_moves"),
        ({"at": object()}, "is not a move"),
        ({"at": float("nan")}, "is not a move"),
        (LOOP, "is not a move"),
    ],
)
def test_an_illegal_move_is_named_and_changes_nothing(move, cause):
    state = Game().new(1)
    with pytest.raises(IllegalMove, match=cause):
        state.play(move)
    assert state.record() == Game().new(1).record()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game("carcasone"), "carcassonne"),
        (lambda: Game(sets=["base", "towr"]), "tower"),
        (lambda: Game(sets="missing.toml"), "missing.toml"),
        (lambda: Game(players=7), "players"),
        (lambda: Game("wooly", players=5), "players"),
        (lambda: Game(players=2.5), "players"),
        (lambda: Game(rules={"wolfs": 3}), "wolves"),
        (lambda: Game(rules={"wolves": -1}), "wolves"),
        (lambda: Game(rules={"wolves": None}), "wolves"),
        (lambda: Game(rules=["wolves=3"]), "must be a dict"),
        (lambda: Game("wooly", rules=Game("wooly").rules | {"wolves": 3}), "`wolves` from 3 to 4"),
        (lambda: Game().new(-1), "seed"),
        (lambda: Game().new(2**64), "seed"),
        (lambda: Game().new(1).view(2), "no seat 2"),
        (lambda: Game().new(1).redeal(-1), "no seat -1"),
        (lambda: Game().new(1).bot_move("gredy"), "greedy"),
        (lambda: finished(Game().new(1)).bot_move(), "the game is over"),
        (lambda: finished(Game().new(1)).play({"flock": "herd"}), "the game is over"),
        (lambda: finished(Game().new(1)).view(), "name a seat"),
        (lambda: State.from_record("game.jsonl"), "JSON"),
        (lambda: bellwether.read_records("missing.jsonl"), "missing.jsonl"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_tile_files_own_marks_are_rules_that_views_show_and_pickles_keep():
    Path("wells.toml").write_text(
        "name = 'wells'\n[[mark]]\nname = 'well'\naffects = 'road'\npoints = 1\n"
        "[[tile]]\nid = 'lane'\ncount = 30\nedges = 'RFRF'\nroads = [['N', 'S']]\n"
        "marks = ['well']\n"
    )
    game = Game("carcassonne", sets=["base", "wells.toml"], rules={"well.points": 5})
    assert [(mark["name"], mark["points"]) for mark in game.marks] == [("well", 5)]
    assert game.tiles["lane"]["marks"] == ["well road:N"]
    assert pickle.loads(pickle.dumps(game)).marks == game.marks
    ends = [finished(game.new(seed)) for seed in range(10)]
    figures = [figure for end in ends for figure in end.view(0)["figures"]]
    assert any("well" in figure["feature"].get("marks", []) for figure in figures)

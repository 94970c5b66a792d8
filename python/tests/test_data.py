import pickle
from pathlib import Path

import numpy as np
import pytest

import bellwether
from bellwether import Game, InputError, read_data, self_play


def played(game, seed):
    state = game.new(seed)
    while not state.is_over:
        state.play(state.bot_move("greedy"))
    return state


def margin(state, seat):
    scores = state.scores
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def test_the_data_of_a_game_is_what_its_states_give(game):
    state, wanted = game.new(3), []
    while not state.is_over:
        move = state.bot_move("greedy")
        path = state.actions_for(move)
        if len(state.legal_moves()) > 1:
            for step, action in enumerate(path):
                seen = state.observe(after=path[:step])
                wanted.append((state.to_move, action, seen["observation"], seen["action_mask"]))
        state.play(move)
    (data,) = read_data([state], "greedy")
    decisions = data.decisions
    found = decisions.seat, decisions.action, decisions.observation, decisions.action_mask
    assert all(map(np.array_equal, found, zip(*wanted, strict=True)))
    assert np.array_equal(np.nanmax(decisions.values, axis=1), np.zeros(len(decisions)))
    assert np.isnan(decisions.values[decisions.action_mask == 0]).all()
    for examples in (decisions, data.turns):
        seats = examples.seat.tolist()
        assert examples.margin == pytest.approx([margin(state, seat) for seat in seats])
        assert np.array_equal(examples.win > 0, np.isin(seats, state.winners))


def test_values_are_those_of_the_search():
    bot, state = "mcts:iterations=40", Game().new(2)
    for _ in range(9):
        state.play(state.bot_move())
    values = state.bot_values(bot)
    after = state.copy()
    after.play(next(iter(values)))
    (data,) = read_data([after], bot)
    last = data.decisions.values[-1]
    assert np.isfinite(last).sum() == len(values) > 1
    assert np.isnan(data.decisions.margin).all()


def test_self_play_gives_the_same_games_in_any_batches_and_threads():
    def arrays(**options):
        batches = [data.decisions for data in self_play("learned", 6, explore=0.1, **options)]
        names = ("game", "observation", "action", "values", "margin")
        return [np.concatenate([getattr(it, name) for it in batches]) for name in names]

    whole, parts = arrays(), arrays(batch_games=4, threads=2)
    assert set(whole[0]) == set(range(6))
    assert all(np.array_equal(*pair, equal_nan=True) for pair in zip(whole, parts, strict=True))
    assert not np.array_equal(whole[2], arrays(seed=2)[2])


def test_a_bot_takes_its_best_action_unless_it_explores():
    def share_of_best(explore):
        (data,) = self_play("learned", 4, explore=explore)
        decisions = data.decisions
        return (decisions.values[np.arange(len(decisions)), decisions.action] == 0).mean()

    assert share_of_best(0) == 1
    assert 0.5 < share_of_best(0.5) < 0.8


def test_a_file_of_mixed_games_comes_in_batches_of_one_game():
    states = [played(Game(name), 1) for name in ("carcassonne", "carcassonne", "wooly")]
    Path("games.jsonl").write_text("".join(state.record() + "\n" for state in states))
    first, second = read_data("games.jsonl")
    assert (set(first.turns.game), set(second.turns.game)) == ({0, 1}, {2})
    assert "wolf" in second.decisions.layout.action
    assert np.isnan(first.decisions.values).all()


def test_a_forecast_knows_more_than_the_score(game):
    (data,) = self_play("learned", 12, game=game)
    turns = data.turns
    margins, chances = turns.forecast()
    assert np.mean((margins - turns.margin) ** 2) < np.mean(turns.margin**2)
    assert chances[turns.win == 1].mean() > chances[turns.win == 0].mean()
    assert ((chances >= 0) & (chances <= 1)).all()


def test_the_forecast_of_a_finished_game_is_its_result(game):
    state = played(game, 2)
    for seat in range(game.players):
        share = (seat in state.winners) / len(state.winners)
        assert state.bot_forecast(seat=seat) == pytest.approx((margin(state, seat), share))


def test_the_search_follows_the_value_that_it_is_given():
    state, batches = Game().new(4), []
    for _ in range(20):
        state.play(state.bot_move())
    while state.view()["decision"] != "lay":
        state.play(state.bot_move())

    def forecast(positions):
        batches.append(len(positions))
        assert (positions.seat == state.to_move).all()
        return positions.forecast()[0]

    liked = state.bot_values("mcts:iterations=100", value=forecast)
    hated = state.bot_values("mcts:iterations=100", value=lambda seen: -seen.forecast()[0])
    assert max(batches) >= 8
    assert next(iter(liked)) != next(iter(hated))
    assert state.bot_move("mcts:iterations=100", value=forecast) == next(iter(liked))


def test_a_value_plays_whole_games_of_every_kind(game):
    def value(positions):
        return positions.inputs.baseline

    def judged(state):
        return state.bot_move("mcts:iterations=8", value=value)

    results = bellwether.match([judged, "random"], game=game, deals=1, games=True)
    table = results.tables["games"]
    assert max(zip(table["score"], table["bot"], strict=True))[1] == "judged"


def fails(positions):
    raise ZeroDivisionError("mine")


@pytest.mark.parametrize(
    ("bot", "value", "error", "cause"),
    [
        ("greedy", lambda seen: np.zeros(len(seen)), InputError, "search"),
        ("mcts", lambda seen: [0] * (len(seen) + 1), InputError, "must have shape"),
        ("mcts", lambda seen: np.full(len(seen), np.nan), InputError, "finite"),
        ("mcts", fails, ZeroDivisionError, "mine"),
        ("mcts", 3, TypeError, "function"),
    ],
)
def test_a_bad_value_is_named(bot, value, error, cause):
    with pytest.raises(error, match=cause):
        Game().new(1).bot_move(bot, value=value)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: self_play("gredy"), "greedy"),
        (lambda: self_play(games=-1), "games"),
        (lambda: self_play(explore=2), "explore"),
        (lambda: self_play(batch_games=0), "batch_games"),
        (lambda: self_play(version=3), "version"),
        (lambda: list(read_data("missing.jsonl")), "missing.jsonl"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_a_state_that_is_played_on_is_read_as_it_stood():
    def growing():
        state = Game().new(1)
        for _ in range(3):
            for _ in range(6):
                state.play(state.bot_move())
            yield state

    one_by_one = [len(data.decisions) for data in read_data(growing(), batch_games=1)]
    (together,) = read_data(growing())
    assert np.bincount(together.decisions.game).tolist() == one_by_one
    assert len(set(one_by_one)) == 3


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda state: read_data(state), TypeError, "list of States"),
        (lambda state: state.moves_after(0), TypeError, "list of actions"),
        (lambda state: state.draw("cap"), InputError, r"draws\(\)"),
        (lambda state: pickle.dumps(state.seen()), TypeError, "keep the arrays"),
        (lambda state: self_play(explore=float("nan")), InputError, "nan cannot"),
        (lambda state: state.bot_move("mcts", value=lambda seen: None), InputError, "not None"),
        (
            lambda state: state.bot_move("mcts", value=lambda seen: ["1"] * len(seen)),
            InputError,
            "numbers",
        ),
    ],
)
def test_a_slip_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call(Game().new(1))

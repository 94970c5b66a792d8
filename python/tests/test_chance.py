import pickle
import random
from collections import Counter

import pytest

from bellwether import Game, IllegalMove, InputError, State


def open_walk(game, seed):
    """Each position of a random game in which every draw is chosen."""
    state, rng = game.new(seed, draw=False), random.Random(seed)
    while not state.is_over:
        yield state.copy()
        if state.is_chance:
            draws = state.draws()
            state.draw(rng.choices(list(draws), list(draws.values()))[0])
        else:
            moves = [it for it in state.legal_moves() if it.get("play") != "quit"]
            state.play(rng.choice(moves), draw=False)
    yield state


def test_a_game_of_chosen_draws_is_a_game_like_any_other(game):
    has_begun = False
    for number, state in enumerate(open_walk(game, 1)):
        assert state.is_chance == bool(state.draws())
        if state.is_chance:
            assert sum(state.draws().values()) == pytest.approx(1)
            assert (state.to_move, state.legal_moves(), state.winners) == (None, [], [])
        if number % 13 == 0:
            assert pickle.loads(pickle.dumps(state)) == state
            assert state.svg().startswith("<svg")
            assert len(state.scores) == game.players
            State.from_record(state.record())
        has_begun |= not state.is_chance
        if has_begun and number % 7 == 0:
            assert state.redeal(0, 1).view(0) == state.view(0)
            assert state.redeal(0, 1).is_chance == state.is_chance
            assert state.observe(0)["action_mask"].any() == (state.to_move == 0)
            assert 0 <= state.bot_forecast(seat=0).win_chance <= 1
            assert len(state.seen(0).board.nodes) > 4
    assert State.from_record(state.record()) == state


def test_stopping_before_the_draws_changes_no_deal(game):
    dealt, stopped = game.new(5), game.new(5, draw=False)
    while not dealt.is_over:
        stopped.draw()
        move = dealt.bot_move()
        dealt.play(move)
        stopped.play(move, draw=False)
    stopped.draw()
    assert stopped.record() == dealt.record()


def test_the_chances_are_those_of_the_deals():
    game, deals = Game(), 4000
    chances = game.new(0, draw=False).draws()
    drawn = Counter(game.new(seed).events(0)[0]["tile"] for seed in range(deals))
    assert len(chances) == len(drawn)
    for draw, chance in chances.items():
        assert drawn[draw["tile"]] == pytest.approx(chance * deals, abs=4 * (chance * deals) ** 0.5)


def test_a_chosen_draw_is_the_one_that_is_made():
    start = Game().new(1, draw=False)
    for draw in start.draws():
        state = start.copy()
        state.draw({"tile": draw["tile"]})
        assert state.events(0)[-1] == draw


def test_what_cannot_be_drawn_or_played_is_refused_and_changes_nothing():
    state = Game().new(1, draw=False)
    before = state.copy()
    with pytest.raises(IllegalMove, match="draw"):
        state.draw({"tile": "no such tile"})
    with pytest.raises(IllegalMove, match="draw"):
        state.play({"at": [0, 1], "rotation": 0})
    with pytest.raises(InputError, match="draw"):
        state.bot_move()
    with pytest.raises(InputError, match="before the deal"):
        state.view(0)
    assert state == before
    with pytest.raises(IllegalMove, match="draw"):
        Game().new(1).draw(next(iter(state.draws())))


def test_no_two_positions_of_a_game_are_equal(game):
    states = list(open_walk(game, 2))
    assert len(set(states)) == len(states)
    assert all(state == state.copy() and hash(state) == hash(state.copy()) for state in states)


def test_a_position_is_the_same_by_whatever_way_it_was_reached():
    def after(seed, *cells):
        state = Game(sets="base").new(seed, draw=False)
        for cell in cells:
            state.draw({"tile": "straight"})
            state.play(next(it for it in state.legal_moves() if it["at"] == cell), draw=False)
            state.play(state.legal_moves()[0], draw=False)
        return state

    one, other = after(1, [1, 0], [-1, 0]), after(2, [-1, 0], [1, 0])
    assert one.record() != other.record()
    assert one == other
    assert hash(one) == hash(other)
    assert one != after(1, [1, 0], [2, 0])
    assert Game().new(1) != Game(rules={"wolves": 3}).new(1)


def test_secrets_tell_positions_apart():
    state = Game("wooly").new(1)
    assert state != state.redeal(0, seed=1)

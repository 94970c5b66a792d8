import dataclasses
import zlib

import numpy as np
import pytest

from bellwether import Game, IllegalMove, InputError, Layout, VectorEnv

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def rows_of(state):
    """Each legal move with its row, by name."""
    layout = Layout.of(state.game, actions=1024)
    rows = layout.split(state.observe(state.to_move or 0, actions=1024)["observation"])[1]
    for move in state.legal_moves():
        (action,) = state.actions_for(move, actions=1024)
        yield move, dict(zip(layout.action, rows[action].tolist(), strict=True))


def groups(layout, observation):
    position, rows = layout.split(observation)
    table, seats = np.split(position, [len(layout.table)])
    return table, seats.reshape(layout.players, -1), rows


def test_version_1_is_a_slice_of_version_2(game, walk):
    old, new = Layout.of(game, version=1), Layout.of(game, version=2)
    for names in ("table", "seat", "action"):
        assert getattr(new, names)[: len(getattr(old, names))] == getattr(old, names)
    for state in walk(game, 1, every=3):
        seat = state.to_move or 0
        first, second = (state.observe(seat, version=version) for version in (1, 2))
        assert np.array_equal(first["action_mask"], second["action_mask"])
        pairs = groups(old, first["observation"]), groups(new, second["observation"])
        for kept, grown in zip(*pairs, strict=True):
            assert np.array_equal(kept, grown[..., : kept.shape[-1]])


@pytest.mark.parametrize(("name", "released"), [("carcassonne", 3815717223), ("wooly", 3667792300)])
def test_version_1_is_as_it_was_released(name, released):
    games, checksum = VectorEnv(8, name, version=1), 0
    seen, _ = games.reset(seed=1)
    for step in range(300):
        checksum = zlib.crc32(seen["observation"].tobytes(), checksum)
        seen, *_ = games.step(step * 7 % seen["action_mask"].sum(axis=1))
    assert checksum == released


def test_the_rows_tell_the_best_placement_from_the_rest():
    hidden = {1: 0, 2: 0}
    placements = 0
    for seed in range(6):
        state = Game().new(seed)
        while not state.is_over:
            values = state.bot_values("learned")
            best = next(iter(values))
            if "rotation" in best:
                placements += 1
                for version in hidden:
                    layout = Layout.of(state.game, version=version)
                    rows = layout.split(state.observe(version=version)["observation"])[1]
                    twins = (rows == rows[state.actions_for(best)[0]]).all(axis=1).sum() - 1
                    hidden[version] += twins > 0
            state.play(best)
    assert hidden[1] > 0.3 * placements
    assert hidden[2] < hidden[1] / 3


def test_a_row_counts_the_tiles_that_fit_as_the_board_then_does(walk):
    checked = 0
    for state in walk(Game(), 2, every=4):
        for move, row in rows_of(state):
            if "rotation" not in move:
                continue
            after = state.copy()
            after.play(move, draw=False)
            board = after.seen(0).board
            fits = board.nodes[:, board.columns.index("fits")]
            is_empty = board.nodes[:, board.columns.index("laid")] == 0
            beside = is_empty & (abs(board.xy - move["at"]).sum(axis=1) == 1)
            assert row["fits"] == min(fits[beside], default=-1)
            checked += 1
    assert checked > 300


def test_a_row_counts_the_cities_that_a_farmer_would_have(walk):
    checked = 0
    for seed in range(12):
        for state in walk(Game(sets="base"), seed, every=5):
            for move, row in rows_of(state):
                if "rotation" not in move:
                    continue
                after = state.copy()
                after.play(move, draw=False)
                if after.is_chance or after.is_over or after.view()["decision"] != "figure":
                    continue
                # A row for a farmer reads the field as it lies, and one for a tile foresees it.
                fields = [it for _, it in rows_of(after) if it["free_field_size"]]
                if fields:
                    assert row["free_farm_cities"] == max(it["free_farm_cities"] for it in fields)
                    checked += row["free_farm_cities"] > 1
    assert checked > 200


def test_the_board_and_the_inputs_depend_on_no_secret(game, walk):
    for number, state in enumerate(walk(game, 3, every=5)):
        seat = number % game.players
        real, guessed = state.seen(seat), state.redeal(seat, seed=number).seen(seat)
        for name in ("board", "inputs"):
            arrays = (dataclasses.astuple(getattr(it, name)) for it in (real, guessed))
            assert all(map(np.array_equal, *arrays)), name
        assert np.array_equal(real.forecast(), guessed.forecast())


def test_the_board_is_a_graph_of_the_cells_and_shows_where_each_action_goes(game, walk):
    for state in walk(game, 4, every=9):
        board = state.seen(state.to_move or 0).board
        cells = {tuple(xy) for xy in board.xy.tolist()}
        laid = board.xy[board.nodes[:, board.columns.index("laid")] == 1].tolist()
        beside = {(x + east, y + north) for x, y in laid for east, north in STEPS}
        assert len(cells) == len(board.xy)
        assert cells == beside | set(map(tuple, laid))
        steps = board.xy[board.edges[1]] - board.xy[board.edges[0]]
        assert np.array_equal(steps, np.array(STEPS)[board.edge_side])
        assert len(steps) == sum((x + dx, y + dy) in cells for x, y in cells for dx, dy in STEPS)
        for move in state.legal_moves():
            *first, last = state.actions_for(move)
            if "rotation" in move:
                shown = state.seen(after=first).board
                assert shown.xy[shown.action_node[0, last]].tolist() == move["at"]
                assert shown.action_rotation[0, last] == move["rotation"]


def test_planes_hold_each_node_once_with_north_at_the_top(walk):
    *_, state = walk(Game(), 5)
    board = state.seen(0).board
    planes = board.planes(41)
    assert planes.shape == (1, len(board.columns), 41, 41)
    assert planes.sum() == board.nodes.sum()
    rows, columns = np.nonzero(planes[0, board.columns.index("north_city")])
    assert planes[0, board.columns.index("south_city")][rows - 1, columns].sum() > 10
    with pytest.raises(InputError, match="cells across"):
        board.planes(5)


def test_a_moves_actions_lead_back_to_it(game, walk):
    for state in walk(game, 6, every=11):
        for move in state.legal_moves()[::5]:
            assert state.moves_after(state.actions_for(move, actions=6), actions=6) == [move]
    with pytest.raises(IllegalMove):
        game.new(1).actions_for({"flock": "herd"})
    with pytest.raises(IllegalMove):
        game.new(1).observe(after=[127])

import html
import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pandas
import pytest

import bellwether
from bellwether import BotError, Game, InputError, RunError

LAST_MOVE_BY_PIPE = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"protocol": 1}), flush=True)
    elif message["type"] == "move":
        print(json.dumps({"id": message["id"], "move": len(message["moves"]) - 1}), flush=True)
"""


def last_move(state):
    return state.legal_moves()[-1]


def report_in(folder, results):
    return {name: Path(folder, name).read_text() for name in results.files}


@pytest.mark.parametrize("name", ["carcassonne", "wooly"])
def test_a_match_gives_the_commands_report(command, name):
    flags = ["--game", name, "--players", "3", "--deals", "20", "--seed", "5", "--out", "out"]
    printed = command("match", "greedy", "random", *flags)
    results = bellwether.match(["greedy", "random"], game=name, players=3, deals=20, seed=5)
    assert results.files == report_in("out", results)
    assert repr(results) == printed.rstrip()
    assert os.listdir() == ["out"]


@pytest.mark.parametrize("name", ["carcassonne", "wooly"])
def test_a_function_gets_the_numbers_that_the_command_gives_the_same_bot(command, name):
    def through_python(state):
        return state.bot_move("greedy")

    command("match", "greedy:name=it", "greedy-1", "--game", name, "--deals", "12", "--out", "out")
    results = bellwether.match([("it", through_python), "greedy-1"], game=name, deals=12)
    stored = report_in("out", results)
    tables = [name for name in stored if name.endswith(".csv")]
    assert len(tables) > 2
    assert [results.files[name] for name in tables] == [stored[name] for name in tables]
    assert results.summary["answer"] == json.loads(stored["summary.json"])["answer"]


def test_a_function_and_a_program_that_play_alike_tie():
    Path("bot.py").write_text(LAST_MOVE_BY_PIPE)
    results = bellwether.match([last_move, f"exec:{sys.executable} bot.py"], sets="base", deals=5)
    assert results.tables["entrants"]["win_rate"] == [0.5, 0.5]


def test_what_a_bot_is_handed_tells_nothing_of_secrets_or_of_the_tiles_to_come():
    guesses = []

    class Cheat:
        """Reads the next tile off the state that it is handed, and later sees what came."""

        guess = None

        def __call__(self, state):
            if state.view()["decision"] == "lay" and len(state.view()["board"]) < 4:
                self.guess = None
            if self.guess and state.view()["decision"] == "lay":
                guesses.append(self.guess == state.view()["board"][-1]["tile"])
            seat, move = state.to_move, last_move(state)
            while state.to_move == seat:
                state.play(last_move(state))
            self.guess = state.view(seat)["tile"]
            return move

    bellwether.match([Cheat, "random"], sets="base", deals=5)
    assert len(guesses) > 300
    assert sum(guesses) < 0.25 * len(guesses)

    seen = {}

    def spy(state):
        hands = seen.setdefault(state.to_move, {})
        hands.setdefault("own", state.view()["hand"])
        hands.setdefault("rival's", state.view(1 - state.to_move)["hand"])
        return last_move(state)

    bellwether.match([spy, spy], game="wooly", deals=1)
    assert seen[1]["own"] != seen[0]["rival's"]


def test_no_instance_of_a_class_meets_a_deal_twice():
    made = []

    class Remembers:
        def __init__(self):
            self.hands = []
            made.append(self)

        def __call__(self, state):
            if not any("play" in it and it["seat"] == state.to_move for it in state.events()):
                self.hands.append(state.to_move)
            return last_move(state)

    bellwether.match([Remembers, "greedy"], game="wooly", deals=1)
    assert sorted(bot.hands for bot in made) == [[0], [1]]


def test_bots_run_on_the_callers_thread_and_give_the_same_on_any_number():
    threads = set()

    def bot(state):
        threads.add(threading.get_ident())
        return state.bot_move("random")

    one, three = (bellwether.match([bot, "random"], deals=9, threads=count) for count in (1, 3))
    assert one.files == three.files
    assert threads == {threading.get_ident()}


def test_two_functions_of_one_name_are_two_bots():
    first, last = (lambda state, at=at: state.legal_moves()[at] for at in (0, -1))
    results = bellwether.match([first, last], game=Game(sets="base", rules={"meeples": 3}), deals=2)
    assert results.tables["entrants"]["name"] == ["<lambda> #1", "<lambda> #2"]
    assert "meeples = 3" in results.files["report.html"]
    assert "<lambda>" not in results.files["report.html"] + results._repr_html_()


def test_one_function_under_two_names_is_two_bots():
    results = bellwether.match([("a", last_move), ("b", last_move)], sets="base", deals=2)
    assert results.tables["entrants"]["name"] == ["a", "b"]


def test_a_swept_number_is_a_number_in_the_tidy_table():
    assert set(bellwether.run("wolves", deals=2).tables["tidy"]["wolves"]) == {1, 2, 3, 4}


def test_a_bot_that_raises_ends_the_match_with_its_exception_and_position():
    def brittle(state):
        return 1 / 0 if len(state.view()["board"]) > 9 else last_move(state)

    with pytest.raises(BotError, match="bot `brittle` raised ZeroDivisionError") as caught:
        bellwether.match([brittle, "greedy"], deals=10**9)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(ZeroDivisionError):
        brittle(caught.value.state)


@pytest.mark.parametrize("answer", [None, 0, {"flock": "shear"}])
def test_an_illegal_answer_ends_the_match(answer):
    with pytest.raises(BotError, match=r"bot `mine` made an illegal move: .*(None|0|shear)"):
        bellwether.match([("mine", lambda _: answer), "greedy"])


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: bellwether.match("greedy"), TypeError, "list"),
        (lambda: bellwether.match([("mine", "a.toml")]), TypeError, "a.toml:name=mine"),
        (lambda: bellwether.match([3, "greedy"]), TypeError, "not 3"),
        (lambda: bellwether.match([]), InputError, "1 to 32 bots"),
        (lambda: bellwether.match(["gredy"]), InputError, "greedy"),
        (lambda: bellwether.match(["greedy"], deals=0), InputError, "deals"),
        (lambda: bellwether.match(["greedy"], threads=0), InputError, "threads"),
        (lambda: bellwether.match(["greedy"] * 2, sprt=True), InputError, "same bot"),
        (lambda: bellwether.match([f"exec:{sys.executable} -c 0"]), RunError, "cannot start"),
        (lambda: bellwether.run("wolfs"), InputError, "wolves"),
        (lambda: bellwether.run({"study": "match", "bot": "x"}), InputError, "bots"),
    ],
)
def test_bad_input_raises_an_error_that_names_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_an_experiment_runs_from_a_name_a_file_or_a_dict(command):
    command("run", "wolves", "--deals", "20", "--out", "out")
    results = bellwether.run("wolves", deals=20)
    assert results.files == report_in("out", results)
    assert bellwether.run(Path("out/experiment.toml")).tables == results.tables
    keys = {"study": "match", "bots": ["greedy", "random"], "deals": 4, "rules": {"wolves": 3}}
    match = bellwether.match(["greedy", "random"], deals=4, rules={"wolves": 3})
    assert bellwether.run(keys).files == match.files


def test_every_table_is_the_dataframe_of_its_csv_file():
    results = bellwether.run("wolves", deals=20)
    for name in results.tables:
        stored = pandas.read_csv(io.StringIO(results.files[f"{name}.csv"]))
        frame = results.to_pandas(name)
        assert (list(frame), len(frame)) == (list(stored), len(stored))
        numbers = frame.select_dtypes("number")
        pandas.testing.assert_frame_equal(numbers, stored[list(numbers)], check_dtype=False)
    names = bellwether.match([("=007", last_move), "greedy:name=NA"], deals=2).to_pandas()
    assert sorted(names["name"]) == ["=007", "NA"]


def test_a_saved_report_is_reproduced_by_the_command_that_it_states(command):
    results = bellwether.match(["greedy", "random"], deals=3, rules={"wolves": 3})
    results.save("saved")
    assert "bellwether run experiment.toml" in results.files["report.html"]
    assert '<base href="about:srcdoc">' in html.unescape(results._repr_html_())
    command("run", "saved/experiment.toml", "--out", "again")
    assert results.files == report_in("again", results)


def test_a_report_with_a_python_bot_is_saved_over_nothing():
    results = bellwether.match([last_move, "random"], deals=2, out="out")
    assert results.files == report_in("out", results)
    assert "experiment.toml" not in results.files["report.html"]
    with pytest.raises(InputError, match="not an empty folder"):
        bellwether.match([last_move, "random"], deals=10**9, out="out")


def ctrl_c_when(is_time):
    def wait():
        while not is_time():
            time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=wait, daemon=True).start()


def has_blocks():
    """The locks do not count: they are there before the run has begun."""
    stored = Path("out/blocks").glob("**/*")
    return any(path.is_file() and path.parent.name != "locks" for path in stored)


def test_ctrl_c_stops_a_study_whose_folder_the_command_then_reads(program):
    ctrl_c_when(has_blocks)
    with pytest.raises(KeyboardInterrupt):
        bellwether.match(["greedy", "random"], deals=10**9, out="out")
    report = subprocess.run([program, "report", "out", "--json"], capture_output=True, check=False)
    assert json.loads(report.stdout)["partial"]
    assert bellwether.match(["greedy", "random"], deals=2).summary["partial"] is False


def test_ctrl_c_stops_a_bot_that_never_answers():
    asked = threading.Event()

    def stuck(_):
        asked.set()
        while True:
            time.sleep(0.01)

    ctrl_c_when(asked.is_set)
    with pytest.raises(KeyboardInterrupt):
        bellwether.match([stuck, "greedy"])


def test_the_installed_command_has_the_exit_codes_and_signals_of_the_binary(program, command):
    assert command("--version") == f"bellwether {bellwether.__version__}\n"
    assert subprocess.run([program, "match", "gredy"], check=False).returncode == 2
    endless = subprocess.Popen([program, "match", "greedy", "--deals", "1e9", "--out", "out"])
    while not has_blocks() and endless.poll() is None:
        time.sleep(0.05)
    endless.send_signal(signal.SIGINT)
    assert endless.wait() == -signal.SIGINT
    assert json.loads(Path("out/summary.json").read_text())["partial"]


def test_a_study_that_made_a_bot_says_when_no_folder_has_it(tmp_path):
    keys = {"study": "tune", "rounds": 1}
    unsaved = bellwether.run(keys, deals=2)
    assert "until you call `save(FOLDER)`" in unsaved.answer
    assert "until you call `save(FOLDER)`" in repr(unsaved)
    assert "save(" not in repr(bellwether.run(keys, deals=2, out=tmp_path / "tuned"))
    assert "save(" not in repr(bellwether.match(["random", "greedy"], deals=2))


def test_the_slips_of_a_first_training_say_what_to_do(tmp_path):
    keys, out = {"study": "train", "test_deals": 1, "generations": 1}, tmp_path / "mine"
    with pytest.warns(UserWarning, match="Nothing was learned"):
        trained = bellwether.run(keys, deals=2, out=out)
    with pytest.raises(TypeError, match="results are no bot"):
        bellwether.match([trained, "greedy"])
    with pytest.raises(InputError, match=r"is a folder, not a bot.*trained\.toml"):
        bellwether.match([out, "greedy"])
    with pytest.raises(InputError, match="another folder with `out=`"):
        bellwether.run(keys, deals=3, out=out)

"""Each long call runs in a new process, where it is also the first to make an array."""

import subprocess
import sys

import pytest

SLOW = "'mcts:iterations=1000000'"
SCRIPT = """
import signal, threading, time
import bellwether
signal.signal(signal.SIGINT, signal.default_int_handler)
{prepare}
sent = []
def interrupt():
    sent.append(time.monotonic())
    signal.raise_signal(signal.SIGINT)
threading.Timer({delay}, interrupt).start()
try:
    {call}
except KeyboardInterrupt:
    print(time.monotonic() - sent[0])
{afterwards}
"""


def seconds_to_stop(prepare, call, delay=0.3, afterwards=""):
    script = SCRIPT.format(prepare=prepare, call=call, delay=delay, afterwards=afterwards)
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    return float(done.stdout)


@pytest.mark.parametrize(
    ("prepare", "call"),
    [
        ("state = bellwether.Game().new(1)", f"state.bot_move({SLOW})"),
        (
            "state = bellwether.Game('wooly').new(1)",
            f"while True: state.play(state.bot_move({SLOW}))",
        ),
        (f"games = bellwether.VectorEnv(2, opponents={SLOW})", "games.reset(seed=1)"),
        (f"games = bellwether.VectorEnv(4, opponents={SLOW}, threads=2)", "games.reset(seed=1)"),
        (
            f"games = bellwether.VectorEnv(1, opponents={SLOW}); games.reset(seed=1)",
            "while True: games.step([0])",
        ),
        ("", f"bellwether.match([{SLOW}, 'random'])"),
        ("", f"bellwether.match([lambda state: state.bot_move({SLOW}), 'random'])"),
        ("", "bellwether.run({'study': 'train'})"),
    ],
)
def test_a_long_call_ends_within_a_second(prepare, call):
    assert seconds_to_stop(prepare, call) < 1


def test_ctrl_c_before_the_first_array_is_no_panic():
    prepare = "games = bellwether.VectorEnv(2, opponents='mcts:time=60,guided=false')"
    assert seconds_to_stop(prepare, "games.reset(seed=1); time.sleep(9)", delay=0.02) < 1


def test_a_bot_that_was_interrupted_searches_in_full_again():
    prepare = "state = bellwether.Game().new(1); bot = 'mcts:time=1000'"
    afterwards = """
started = time.monotonic()
state.bot_move(bot)
assert time.monotonic() - started > 0.5
"""
    assert seconds_to_stop(prepare, "state.bot_move(bot)", 0.1, afterwards) < 1

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

import bellwether

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")


def test_the_examples_of_the_manual_run_in_order():
    blocks = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {}
    exec("".join(blocks).replace("deals=200", "deals=4"), names)  # noqa: S102
    assert f"# {names['position'].shape} and {names['rows'].shape}" in PAGE
    assert Path("cautious/report.html").exists()
    assert Path("wolves/report.html").exists()


def test_the_example_of_the_package_runs():
    assert doctest.testmod(bellwether) == (0, 4)


@pytest.mark.parametrize(("name", "heading"), [("carcassonne", "Carcassonne"), ("wooly", "Wooly")])
def test_the_manual_names_every_column(name, heading):
    layout = bellwether.Layout.of(bellwether.Game(name))
    table = PAGE.split(f"\n| {heading}")[1].split("\n\n")[0]
    named = set(re.findall(r"`(\w+)`", table))
    for column in layout.table + layout.seat + layout.action:
        assert column in named or set(column.split("_")) <= named


def test_the_bot_that_looks_ahead_plays_a_match():
    script = ROOT / "python/examples/look_ahead.py"
    done = subprocess.run([sys.executable, script, "2"], capture_output=True, text=True, check=True)
    assert "look_ahead" in done.stdout

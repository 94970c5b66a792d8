"""Runs the README's commands with several builds, and fails unless all agree with the first.

Usage: compare.py COMMAND COMMAND...
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path
from typing import Any

README = Path(__file__).parent.parent / "README.md"
# Emulators are slow, so these are added to each command that lacks them.
SMALL = {
    "flock": ["--deals", "40"],
    "match": ["--deals", "40"],
    "run": ["--deals", "40"],
    "train": ["--deals", "60", "--test-deals", "4"],
    "review": ["--effort", "5"],
}


def readme_commands() -> list[tuple[list[str], str]]:
    """The arguments of each, and the file that it prints to, if any."""
    pattern = r"^(?:\$ )?(?:bellwether|cargo run --release --) (.*)$"
    commands = []
    for line in re.findall(pattern, README.read_text(), re.MULTILINE):
        words = shlex.split(line, comments=True)
        file = words[-1] if ">" in words else ""
        words = words[:-2] if file else words
        small = SMALL.get(words[0], [""])
        commands.append((words if small[0] in ["", *words] else words + small, file))
    return commands


def play(program: list[str], folder: Path) -> bytes:
    """The turns of a game between two bots, served by `play`."""
    flags = ["play", "served.jsonl", "--seat", "learned", "--seat", "greedy", "--seed", "1"]
    command = [*program, *flags, "--no-open", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().strip()

        def ask(path: str, body: object = None) -> Any:
            data = json.dumps(body).encode() if body else None
            request = urllib.request.Request(
                address + path, data, {"Content-Type": "application/json"}
            )
            return json.load(urllib.request.build_opener(no_proxy).open(request, timeout=120))

        no_proxy = urllib.request.ProxyHandler({})
        try:
            state = ask("state/none")
            while state["game"]["status"] != "over":
                state = ask("act", {"version": state["version"], "action": "step"})
        finally:
            server.kill()
    return json.dumps(json.loads((folder / "served.jsonl").read_text())["turns"]).encode()


def results(program: list[str], root: Path, with_python: bool) -> dict[str, bytes]:
    """All that is printed and written, by command or by file. Some files name their folder."""
    found = {}
    folder = root / "work"
    folder.mkdir()
    environment = {**os.environ, "BELLWETHER_CACHE": str(root / "cache")}
    for words, file in readme_commands():
        if not with_python and any("python3" in word for word in words):
            continue
        run = subprocess.run(
            program + words, cwd=folder, env=environment, capture_output=True, check=False
        )
        if run.returncode != 0:
            sys.exit(f"{shlex.join(program + words)} failed:\n{run.stderr.decode()}")
        found[shlex.join(words)] = run.stdout.replace(b"\\", b"/")
        if file:
            (folder / file).write_bytes(run.stdout)
    for path in folder.rglob("*"):
        # Blocks are cut by the clock. The tables that are made of them must agree.
        if path.is_file() and not {"blocks", "timings.json"} & set(path.parts):
            found[str(path.relative_to(folder))] = path.read_bytes()
    found["play"] = play(program, folder)
    for made in root.iterdir():
        shutil.rmtree(made)
    return found


def main() -> None:
    native, *others = (shlex.split(command) for command in sys.argv[1:])
    differences = []
    for program in others:
        # Wine has no Python for the outside bot.
        with_python = program[0] != "wine"
        with tempfile.TemporaryDirectory() as root:
            expected = results(native, Path(root), with_python)
            found = results(program, Path(root), with_python)
        names = sorted(expected.keys() | found.keys())
        differing = [name for name in names if expected.get(name) != found.get(name)]
        differences += [f"{program[0]}: {name}" for name in differing]
        print(f"{program[0]}: {len(names) - len(differing)} of {len(names)} results are the same")
    if differences:
        sys.exit("These differ:\n" + "\n".join(differences))


if __name__ == "__main__":
    main()

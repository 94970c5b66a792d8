#!/usr/bin/env python3
"""An outside bot for either game. docs/protocol.md describes the messages.

Try: bellwether match "exec:python3 bots/example.py" random --deals 50
"""

import json
import sys
from typing import Any

Json = dict[str, Any]


def wooly_worth(move: Json, view: Json) -> int:
    """Quit with a safe pen of 4 sheep or more. Until then, play whatever can be played."""
    if move["play"] != "quit":
        return int(move["play"] != "pass")
    colour = view["players"][view["to_move"]]["colour"]
    safe = [pen for pen in view["pens"] if not pen["open"] and not pen["threatened"]]
    return 2 if any(pen["colour"] == colour and pen["sheep"] >= 4 for pen in safe) else -1


def worth(move: Json, view: Json) -> int:
    """A few rules of thumb. The first of the best moves is played."""
    if "play" in move:
        return wooly_worth(move, view)
    if "flock" in move:
        sheep = view["players"][view["to_move"]]["flock"]
        return int(move["flock"] == ("herd" if sheep >= 8 else "grow"))
    figure = move.get("figure", "none")
    if figure.startswith("meeple field"):
        return 1 if view["tiles_left"] < 10 else -1
    return int(figure != "none")


def send(answer: Json) -> None:
    print(json.dumps(answer), flush=True)


def main() -> None:
    for line in sys.stdin:
        message: Json = json.loads(line)
        if message["type"] == "hello":
            send({"protocol": 1})
        elif message["type"] == "move":
            best = max(message["moves"], key=lambda move: worth(move, message["view"]))
            send({"id": message["id"], "move": best})


if __name__ == "__main__":
    main()

"""A Hexhall bot that plays random moves in one game of Hex or Chexs.

Usage: python bot.py ws://127.0.0.1:8080 CODE

It plays as the player whose token is in HEXHALL_TOKEN. Without one it comes as a guest, with
HEXHALL_ACCESS_KEY on a private server, and keeps that guest's token in a file for its next game.
"""

import json
import os
import random
import string
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from websockets.sync.client import connect

COLUMNS = [a + b for a in ["", "a", "b"] for b in string.ascii_lowercase]


def choose(state: dict[str, Any]) -> str:
    """Return a move for the seat on turn. Your own ideas go here."""
    if state["rules"]["kind"] == "chexs":
        return str(random.choice(state["legal"]))
    size, position = state["rules"]["size"], state["position"]
    cells = {f"{column}{row + 1}" for column in COLUMNS[:size] for row in range(size)}
    return random.choice(sorted(cells - {*position["red"], *position["blue"]}))


def play(server: str, code: str) -> Any:
    """Play the game with this code, and return its result."""
    kept = Path(f"{quote(server, safe='')}.token")
    token = os.environ.get("HEXHALL_TOKEN") or (kept.read_text() if kept.exists() else None)
    with connect(f"{server}/api/v1/ws") as socket:

        def send(**request: Any) -> None:
            socket.send(json.dumps(request))

        send(type="hello", name="Random", token=token, key=os.environ.get("HEXHALL_ACCESS_KEY"))
        me = answered = None
        for frame in socket:
            message = json.loads(frame)
            kind = message["type"]
            if kind == "welcome":
                me = message["player"]["id"]
                if not token:
                    kept.touch(mode=0o600)
                    kept.write_text(message["token"])
                send(type="join", game=code)
            elif kind == "error" and message["code"] in ("game_over", "stale"):
                send(type="watch", game=code)
            elif kind == "error":
                sys.exit(message["message"])
            elif kind in ("moved", "resumed", "ended"):
                send(type="watch", game=code)  # the answer is a fresh state
            elif kind in ("state", "started", "took_back", "replaced"):
                state = message["state"]
                if state["status"] in ("finished", "aborted"):
                    return state["result"]
                is_my_turn = state["turn"] is not None and state["seats"][state["turn"]]["id"] == me
                if is_my_turn and state["seq"] != answered and "paused_until" not in state:
                    answered = state["seq"]
                    send(type="move", move=choose(state), ply=len(state["moves"]), confirm=True)
    sys.exit("the server closed the connection")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print("result:", play(*sys.argv[1:]))

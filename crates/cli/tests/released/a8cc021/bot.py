"""A Hexhall bot that plays random moves in one game of Hex or Chexs.

Usage: python bot.py ws://127.0.0.1:8080 CODE
"""

import json
import random
import string
import sys

from websockets.sync.client import connect

COLUMNS = [a + b for a in ["", "a", "b"] for b in string.ascii_lowercase]


def choose(state):
    """Return a move for the seat on turn. Your own ideas go here."""
    if state["rules"]["kind"] == "chexs":
        return random.choice(state["legal"])
    size, position = state["rules"]["size"], state["position"]
    cells = {f"{column}{row + 1}" for column in COLUMNS[:size] for row in range(size)}
    return random.choice(sorted(cells - {*position["red"], *position["blue"]}))


def play(server, code):
    with connect(f"{server}/api/v1/ws") as socket:

        def send(**request):
            socket.send(json.dumps(request))

        def is_mine(seat):
            return seat is not None and state["seats"][seat]["id"] == me

        send(type="hello", name="Random")
        send(type="join", game=code)
        me = state = answered = None
        for frame in socket:
            message = json.loads(frame)
            kind = message["type"]
            if kind == "welcome":
                me = message["player"]["id"]
            elif kind == "error" and message["code"] not in ("stale", "game_over"):
                sys.exit(message["message"])
            elif kind == "ended":
                return message["result"]
            elif kind == "moved" and is_mine(message["turn"]):
                send(type="watch", game=code)  # the answer is a fresh state
            elif kind in ("state", "started", "took_back"):
                state = message["state"]
                if is_mine(state["turn"]) and state["seq"] != answered:
                    answered = state["seq"]
                    send(type="move", move=choose(state), ply=len(state["moves"]), confirm=True)


if __name__ == "__main__":
    print("result:", play(*sys.argv[1:]))

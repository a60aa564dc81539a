"""Has a release store games of every kind and state, and keeps the databases with what it said of them.

Usage: python .ci/record_release.py HEXHALL FOLDER POSTGRES_URL

The Postgres database must be empty. `crates/cli/tests/released` checks every later version against the result.
"""

import contextlib
import json
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from websockets.sync.client import connect

Json = Any

PASSWORD = "a long password"
HEX = {"kind": "hex", "size": 3}
SETUP = {
    "turn": 1,
    "armies": [
        {"owner": 0, "pieces": {"f1": "K", "d1": "R", "c1": "P"}, "unmoved": ["c1"]},
        {"owner": 1, "pieces": {"f11": "K", "g8": "N"}},
    ],
}
RECORDS = [
    (
        "(;FF[4]CA[UTF-8]GM[11]SZ[5]PB[Zoë]PW[李雷]DT[2009-01-31]RE[B+Resign]TM[60]OT[fischer 2]"
        ";B[a3]BL[60];W[swap-pieces]WL[58.5];B[d2])"
    ),
    "https://hexworld.org/board/#2c1,a1b1a2",
    "(;FF[4]GM[11]SZ[7];B[c3];W[swap-sides];W[b4])",
    '[Variant "Chexs"]\n[Players "3"]\n[Seat0 "Zoë"]\n\ne2f5 *',
    json.dumps(
        {
            "rules": {"kind": "chexs", "setup": SETUP},
            "moves": ["f11f10"],
            "result": {"reason": "agreement", "winner": None, "ranks": [1, 1]},
        }
    ),
]


class Server:
    """The REST routes of a running server, and the commands beside it."""

    def __init__(self, binary: str, database: str, address: str) -> None:
        self.binary, self.database, self.address = binary, database, address

    def call(self, path: str, token: str = "", body: str | None = None) -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        data = None if body is None else body.encode()
        request = urllib.request.Request(f"http://{self.address}/api/v1{path}", data, headers)
        with urllib.request.urlopen(request) as answer:
            text = answer.read().decode()
            return json.loads(text) if answer.headers["content-type"] == "application/json" else text

    def run(self, *arguments: str, stdin: str = "") -> str:
        command = [self.binary, *arguments, "--database", self.database]
        return subprocess.run(command, input=stdin, text=True, check=True, capture_output=True).stdout


class Player:
    """Someone on a socket."""

    def __init__(self, server: Server, name: str, registered: bool = False) -> None:
        password = {"password": PASSWORD} if registered else {}
        session = server.call("/players", body=json.dumps({"name": name, **password}))
        self.name, self.id, self.token = name, session["player"]["id"], session["token"]
        self.socket = connect(f"ws://{server.address}/api/v1/ws", max_queue=None).__enter__()
        self.ask("hello", token=self.token)

    def ask(self, kind: str, **fields: Json) -> Json:
        """Gives the last state that came before the answer."""
        self.socket.send(json.dumps({"type": kind, "id": 1, **fields}))
        state = None
        while (message := json.loads(self.socket.recv(60))).get("id") != 1:
            state = message.get("state", state)
        assert message["type"] == "ok", (kind, fields, message)
        return state


def start(players: list[Player], moves: str = "", rules: Json = HEX, **terms: Json) -> str:
    """Seats the players and plays the moves. A `?` is any legal move of Chexs."""
    game: str = players[0].ask("create", rules=rules, **terms)["id"]
    for player in players[1:]:
        player.ask("join", game=game)
    for move in moves.split():
        state = players[0].ask("watch", game=game)
        mover = next(player for player in players if player.id == state["seats"][state["turn"]]["id"])
        mover.ask("move", move=state["legal"][0] if move == "?" else move, confirm=True)
    return game


def agree(players: list[Player], what: str) -> None:
    for player in players:
        player.ask("offer", what=what)


def play(server: Server) -> list[Player]:
    ann, bob, cat = (Player(server, name, registered=True) for name in ["ann", "bob", "Катя"])
    dan, eve, fay, banned, erased = (Player(server, name) for name in ["dan", "eve", "<fay>", "gus", "hal"])
    month = {"initial": 2_592_000, "increment": 5}

    start([ann, bob], "a1 b1 a2 b2 a3", rated=True)
    start([bob, cat], "b2 swap", rated=True, clock=month, shuffle=True)
    cat.ask("resign")
    start([dan, eve], "a2 swap pass b2", {**HEX, "swap": "sides", "pass": True}, visibility="unlisted")
    eve.ask("resign")
    agree([dan, eve], "rematch")
    start([ann, dan], "a1 b2", {**HEX, "swap": "none"}, clock={"initial": 1})
    time.sleep(2)
    start([eve])
    eve.ask("leave")
    start([eve, fay], "c3")
    agree([eve, fay], "abort")

    start([ann], nonce="kept")
    start([dan, fay], rules={"kind": "chexs", "players": 6})
    dan.ask("kick", seat=1)
    dan.ask("add_bot", level=1)
    start([ann, bob], "b2", rated=True, clock=month)
    start([cat, dan], "a1 b1", {"kind": "hex", "size": 19}, clock={"per_move": 86_400})
    game = start([ann, erased], "a1 b1 c1")
    agree([ann, erased], "takeback")
    ann.ask("chat", text='good luck, "hal" 🍀')
    erased.ask("chat", text="erase this")
    fay.ask("chat", game=game, text="from a watcher")
    erased.ask("resign")
    start([bob, eve], "c1")
    eve.ask("offer", what="abort")
    bob.ask("decline", what="abort")
    bob.ask("offer", what="takeback")
    start([fay], rules={"kind": "hex", "size": 5})
    fay.ask("add_bot", level=1)
    fay.ask("move", move="a1")
    start([banned, fay], "b2")
    banned.ask("resign")

    start([ann, bob, cat], "? ? ? ?", {"kind": "chexs", "players": 3}, rated=True)
    bob.ask("resign")
    agree([ann, cat], "draw")
    start([dan, eve, fay, ann], "? ? ? ? ?", {"kind": "chexs", "players": 4}, clock=month)
    fay.ask("resign")
    start([cat, eve], "? ?", {"kind": "chexs", "setup": SETUP})

    server.run("admin", "delete-game", start([dan, eve], "a1"))
    server.run("admin", "erase", erased.id)
    server.run("admin", "ban", banned.id)
    time.sleep(1)
    return [ann, bob, cat, dan, eve, fay, banned, erased]


def describe(server: Server, players: list[Player]) -> Json:
    """Imports the records, and asks for everything that can be read."""
    ann = players[0]
    imports = [{"text": text, "id": server.call("/import", ann.token, text)["games"][0]["id"]} for text in RECORDS]
    server.run("import", "-", stdin=RECORDS[0])
    games = [json.loads(line) for line in server.run("export").splitlines()]
    paths = ["/games", "/games?player=ann&kind=hex", "/games?winner=zo%C3%AB", "/games?status=playing"]
    paths += ["/openings?size=3", "/openings?size=3&moves=a1,b1", "/leaderboard", "/leaderboard?kind=chexs"]
    paths += [f"/players/{player.id}" for player in players] + ["/players/ann/versus/bob"]
    paths += [f"/games/{game['code']}/moves" for game in games]
    return {
        "password": PASSWORD,
        "players": [{"name": player.name, "id": player.id, "token": player.token} for player in players],
        "imports": imports,
        "games": games,
        "answers": {path: server.call(path) for path in paths},
    }


@contextlib.contextmanager
def serve(binary: str, database: str) -> Iterator[Server]:
    command = [binary, "serve", "--bind", "127.0.0.1:0", "--database", database]
    with subprocess.Popen(command, env={}, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield Server(binary, database, process.stdout.readline().split("//")[1].strip())
        finally:
            process.terminate()


def main(binary: str, folder: str, postgres: str) -> None:
    for engine, database in [("sqlite", f"sqlite://{folder}/sqlite.db"), ("postgres", postgres)]:
        with serve(binary, database) as server:
            described = describe(server, play(server))
        Path(folder, f"{engine}.json").write_text(json.dumps(described, ensure_ascii=False) + "\n")
    Path(folder, "sqlite.db.lock").unlink()
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", postgres]
    dump = subprocess.run(command, text=True, check=True, capture_output=True).stdout
    # Without psql's own commands, any client can restore it.
    lines = [line for line in dump.splitlines() if line and not line.startswith(("\\", "--"))]
    Path(folder, "postgres.sql").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])

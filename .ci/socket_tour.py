"""Sends every kind of request, hears every kind of message, and checks each against ws.schema.json."""

import contextlib
import itertools
import json
import signal
import time
from pathlib import Path

from jsonschema import Draft202012Validator
from websockets.sync.client import connect

SCHEMAS = json.loads((Path(__file__).resolve().parent.parent / "docs/api/ws.schema.json").read_text())["$defs"]
TIMEOUT = 60


class Checker:
    """Checks frames against one schema, and knows which of its types have yet to appear."""

    def __init__(self, name):
        # The schema leaves room for later fields, but today's must all be described.
        schema = {"$defs": SCHEMAS, "$ref": f"#/$defs/{name}", "unevaluatedProperties": False}
        Draft202012Validator.check_schema(schema)
        self.validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
        forms = (form.get("allOf", [form])[-1] for form in SCHEMAS[name]["oneOf"])
        self.unseen = {form["properties"]["type"]["enum"][0] for form in forms}
        self.count = 0

    def check(self, frame):
        self.validator.validate(frame)
        self.unseen.discard(frame["type"])
        self.count += 1
        return frame


class Player:
    def __init__(self, socket, requests, messages):
        self.socket, self.requests, self.messages = socket, requests, messages
        self.ids = itertools.count()
        self.latest = {}

    def read(self):
        message = self.messages.check(json.loads(self.socket.recv(TIMEOUT)))
        self.latest[message["type"]] = message
        return message

    def received(self, kind):
        while kind not in self.latest:
            self.read()
        return self.latest.pop(kind)

    def attempt(self, kind, **fields):
        request = self.requests.check({"type": kind, "id": next(self.ids), **fields})
        self.socket.send(json.dumps(request))
        while (answer := self.read()).get("id") != request["id"]:
            pass
        return answer

    def do(self, kind, **fields):
        answer = self.attempt(kind, **fields)
        assert answer["type"] == "ok", answer

    def create(self, **terms):
        self.do("create", **terms)
        return self.received("state")["game"]


def play_hex(server, ann, bob, watcher):
    game = ann.create(rules={"kind": "hex", "size": 2}, clock={"initial": 900, "increment": 3}, rated=True)
    bob.do("join", game=game)
    watcher.do("watch", game=game)
    ann.do("chat", text="Good luck")
    ann.do("offer", what="abort")
    bob.do("decline", what="abort")
    assert bob.attempt("move", move="a1")["code"] == "not_your_turn"
    # To the server this is an outage, after which it corrects the clocks.
    server.send_signal(signal.SIGSTOP)
    time.sleep(3)
    server.send_signal(signal.SIGCONT)
    ann.received("clocks")
    for ply, (player, cell) in enumerate([(ann, "a1"), (bob, "b1"), (ann, "a2")]):
        player.do("move", move=cell, ply=ply)
    watcher.do("unwatch", game=game)
    for player in (ann, bob):
        player.do("offer", what="rematch")
    ann.do("resign", game=ann.received("rematch")["next"])
    return game


def play_chexs(ann, bob, leaver):
    game = ann.create(rules={"kind": "chexs", "players": 3}, seat=1, nonce="once")
    bob.do("join", game=game)
    bob.do("leave")
    ann.do("add_bot", seat=2)
    ann.do("kick", seat=2)
    bob.do("join", game=game, seat=2)
    leaver.do("join", game=game)
    leaver.do("watch", game=game)
    leaver.do("move", move=leaver.received("state")["state"]["legal"][0])
    for player in (leaver, ann, bob):
        player.do("offer", what="takeback")
    leaver.socket.close()
    deadline = time.monotonic() + TIMEOUT
    while (answer := ann.attempt("claim"))["type"] != "ok":
        assert time.monotonic() < deadline, answer
        time.sleep(0.25)
    bob.do("claim")
    bob.do("resign")
    return game


def play_arranged(ann, bob, delete_chat):
    ann.do("inbox", after=0)
    game = ann.create(rules={"kind": "hex"}, clock={"per_move": 86400}, players=["ann", "bob"], start="creator")
    bob.do("join", game=game)
    ann.do("start")
    bob.do("plan", ply=0, lines=[["a1", "b2"]])
    for what, player in itertools.product(["pause", "resume"], [ann, bob]):
        player.do("offer", what=what)
    ann.do("chat", text="A slip")
    delete_chat(game, ann.received("chat")["line"])
    ann.received("chat_deleted")


def play_sought(ann, bob):
    for player in (ann, bob):
        player.do("unseek")
        player.do("seek", rules={"kind": "hex"}, clock={"initial": 600, "overtime": {"periods": 3, "seconds": 30}})
    for player in (ann, bob):
        player.do("join", game=player.received("notice")["notice"]["game"])
    ann.received("arrived")


def replace_a_leaver(ann, bob):
    game = ann.create(rules={"kind": "chexs", "players": 3}, players=["ann", "bob", {"bot": 1}])
    bob.do("join", game=game)
    bob.do("resign")
    ann.do("replace", seat=1, level=1)


def tour(server, url, ann_token, bob_token, key, delete_chat):
    """Plays on a server whose `claim_after_seconds` is short, and returns the ids of two finished games."""
    requests, messages = Checker("Request"), Checker("Message")
    with contextlib.ExitStack() as stack:
        address = f"{url.replace('http', 'ws')}/api/v1/ws"
        ann, bob, guest = (
            Player(stack.enter_context(connect(address, proxy=None, max_queue=None)), requests, messages)
            for _ in range(3)
        )
        ann.do("hello", token=ann_token)
        bob.do("hello", token=bob_token)
        guest.do("hello", name="Guest", key=key)
        bob.do("lobby", follow=True)
        guest.create(rules={"kind": "hex"}, clock={"per_move": 86400})
        guest.do("add_bot", level=1)
        bob.received("lobby_changed")
        games = {"HEX_GAME": play_hex(server, ann, bob, guest), "CHEXS_GAME": play_chexs(ann, bob, guest)}
        play_sought(ann, bob)
        play_arranged(ann, bob, delete_chat)
        replace_a_leaver(ann, bob)
        ann.do("ping")
    assert not requests.unseen | messages.unseen, f"not toured: {requests.unseen | messages.unseen}"
    print(f"{requests.count} requests and {messages.count} messages fit ws.schema.json", flush=True)
    return games

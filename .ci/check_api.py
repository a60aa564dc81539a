"""Checks a live server, public and then private, against the descriptions in docs/api/.

Usage: python .ci/check_api.py HEXHALL [--examples N] [--seed N] [--postgres URL]
"""

import argparse
import contextlib
import json
import os
import shutil
import string
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import socket_tour
from jsonschema import Draft202012Validator

HERE = Path(__file__).resolve().parent
OPENAPI = HERE.parent / "docs/api/openapi.json"


@contextlib.contextmanager
def serve(binary, folder, key, database):
    command = [binary, "serve", "--bind", "127.0.0.1:0", "--unlimited"]
    settings = {
        "HEXHALL_DATABASE": database or "",
        "HEXHALL_CLAIM_AFTER_SECONDS": "1",
        "HEXHALL_LOG_LEVEL": "warn",
        # `--unlimited` keeps these two guards, and Schemathesis tries a wrong key on each route and makes up logins.
        "HEXHALL_KEY_GUESSES_PER_MINUTE": "1000000",
        "HEXHALL_LOGINS_PER_MINUTE": "1000000",
    } | ({"HEXHALL_ACCESS_KEY": key} if key else {})
    with subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.kill()


def call(url, bearer, body=None, method=None):
    headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as answer:
        return answer.read()


def check_export(url, token):
    """Schemathesis cannot check NDJSON."""
    schema = {"$ref": "#/components/schemas/ExportedGame", "unevaluatedProperties": False}
    validator = Draft202012Validator(json.loads(OPENAPI.read_text()) | schema)
    lines = call(f"{url}/api/v1/export", token).splitlines()
    assert lines, "the export is empty"
    for line in lines:
        validator.validate(json.loads(line))


def check(options, phases, key=None, database=None):
    with tempfile.TemporaryDirectory() as folder, serve(options.hexhall, folder, key, database) as (server, url):
        ann, bob, spare = (
            json.loads(call(f"{url}/api/v1/players", key, {"name": name, "password": "correct horse"}))["token"]
            for name in ["ann", "bob", "cy1"]
        )
        # Not an admin, whose made-up webhooks the server would post to.
        grant = [options.hexhall, "admin", "grant", "ann", "moderator"]
        subprocess.run(grant, cwd=folder, env={"HEXHALL_DATABASE": database or ""}, check=True)

        def delete_chat(game, line):
            call(f"{url}/api/v1/games/{game}/chat/{line}", ann, method="DELETE")

        games = socket_tour.tour(server, url, ann, bob, key, delete_chat)
        cup = {"name": "Cup", "format": "swiss", "rules": {"kind": "hex", "size": 3}}
        games["TOURNAMENT"] = json.loads(call(f"{url}/api/v1/tournaments", ann, cup))["id"]
        config = Path(folder, "schemathesis.toml")
        config.write_text(string.Template((HERE / config.name).read_text()).substitute(games))

        def schemathesis(token, *selection):
            subprocess.run(
                [Path(sys.executable).with_name("schemathesis"), "--config-file", config]
                + ["run", OPENAPI, "--url", url, "--header", f"Authorization: Bearer {token}"]
                + ["--max-examples", options.examples, "--seed", options.seed, *selection],
                cwd=folder,
                env=os.environ | {"NO_PROXY": "127.0.0.1"},
                check=True,
            )

        # Logging out would end the token that the other routes are tested with.
        schemathesis(ann, "--exclude-operation-id", "log_out", "--phases", phases)
        schemathesis(spare, "--include-operation-id", "log_out", "--phases", "coverage,fuzzing")
        check_export(url, ann)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("hexhall", type=lambda name: os.path.abspath(shutil.which(name) or name))
    parser.add_argument("--examples", default="10", help="for each route")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--postgres", metavar="URL", help="an empty database for the private server")
    options = parser.parse_args()
    check(options, "examples,fuzzing,stateful")
    # The coverage phase is the longest, and always sends the same requests.
    check(options, "examples,coverage,fuzzing,stateful", "open-sesame", options.postgres)

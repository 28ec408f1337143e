"""What a real server keeps through `kill -9`."""

import sqlite3
from contextlib import closing

from mazehall.games.engine.recording import Recording
from mazehall.games.walk import Walk
from mazehall.maps import packing
from tests.programs import Server, new_key, wait_for


def stored_facing(server):
    query = "SELECT packed, recording FROM saved_games JOIN maps USING (digest)"
    with closing(sqlite3.connect(server.data / "mazehall.db")) as database:
        packed, recording = database.execute(query).fetchone()
    walk = Walk.resumed(packing.unpack(packed), recording)
    return len(walk.game.recording) and walk.actor.pose.facing.name.lower()


def test_a_ranked_attempt_outlasts_kill_9(tmp_path):
    key = new_key(tmp_path / "ada")
    with Server(tmp_path) as server:
        server.ssh("daily", key=key).see("Your ranked try").press("r")
        facing = wait_for(lambda: stored_facing(server))
        server.process.kill()
    with Server(tmp_path) as server:
        server.ssh("daily", key=key).see("Your ranked try", f"facing {facing}")


def saved_turns(server):
    with closing(sqlite3.connect(server.data / "mazehall.db")) as database:
        (recording,) = database.execute("SELECT recording FROM saved_descents").fetchone()
    return len(Recording.unpack(recording)[0])


def test_a_descent_outlasts_kill_9(tmp_path):
    key = new_key(tmp_path / "ada")
    with Server(tmp_path) as server:
        server.ssh("descent --daily", key=key).see("Your one ranked try").press(".")
        wait_for(lambda: saved_turns(server))
        server.process.kill()
    with Server(tmp_path) as server:
        server.ssh("descent --daily", key=key).see("Your descent goes on")

"""Recordings as schema 5 stored them. The expected endings are those of the code that made them."""

import base64
from pathlib import Path
from types import SimpleNamespace

import pytest

from mazehall.games.walk import Walk
from mazehall.server.store.migrations.versions import v6_recordings
from tests.games.drawn import drawn
from tests.games.rounds import KEEP, replayed


@pytest.mark.parametrize(
    ("view", "recording", "steps"),
    [
        ("maze", "eJwFwUkRADAMAkBDPHIQQrV06t9Gd29HwjaSe1Cxg5ISXWO0KZCM9wGg8ggO", 5),
        ("dungeon", "eJyLNrI01zE0MjAAEUY6RgYmBjpGZmbGOuaGBsY6JiYmBrEAf5cHGQ==", 7),
    ],
)
def test_a_solo_run_ends_as_it_did(view, recording, steps):
    row = SimpleNamespace(recording=base64.b64decode(recording), view=view, rules=1)
    walk = Walk.resumed(
        drawn("goal: 3,2\nWN.. .N.D DN.E\nWNSH HNS. ..SE"), v6_recordings._solo(row)
    )
    assert (walk.finished, walk.actor.steps, walk.ms, walk.actor.score) == (True, steps, 2518, 2518)


# The time and the winners, and then each runner's cell, steps, score, place and status.
ENDINGS = {
    "race": (
        (28_250, (3,)),
        ((1, 1), 0, 0, 4, "LEFT"),
        ((12, 5), 29, 28_250, 3, "FINISHED"),
        ((12, 5), 15, 13_050, 2, "FINISHED"),
        ((12, 5), 29, 12_000, 1, "FINISHED"),
    ),
    "tag": (
        (90_000, (3,)),
        ((1, 4), 0, 22, 4, "LEFT"),
        ((4, 3), 237, 35, 3, "PLAYING"),
        ((6, 5), 286, 22, 2, "PLAYING"),
        ((7, 2), 379, 21, 1, "PLAYING"),
    ),
    "minotaur": (
        (143_300, (2, 3)),
        ((10, 5), 307, 1, 4, "HELD"),
        ((12, 2), 278, 2, 3, "HELD"),
        ((12, 5), 297, 0, 2, "FINISHED"),
        ((12, 5), 285, 1, 1, "FINISHED"),
    ),
}


@pytest.mark.parametrize("mode", ENDINGS)
def test_a_round_ends_as_it_did(mode):
    old = (Path(__file__).with_name("old_recordings") / f"{mode}.bin").read_bytes()
    end = replayed(KEEP, v6_recordings._round(SimpleNamespace(recording=old))).snapshot()
    runners = [(a.pose.cell, a.steps, a.score, a.place, a.status.name) for a in end.actors]
    assert end.over
    assert ((end.ms, end.winners), *runners) == ENDINGS[mode]

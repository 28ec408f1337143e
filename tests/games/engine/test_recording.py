import json
import zlib

import pytest

from mazehall.games.engine import recording
from mazehall.games.engine.moves import TICK_MS, Action, View
from mazehall.games.engine.recording import (
    MAX_ACTIONS_PER_SEAT,
    MAX_MS,
    MAX_SEATS,
    Recording,
    RecordingError,
    Setup,
)
from mazehall.games.modes.table import replay
from tests.games.drawn import drawn, walked
from tests.games.rounds import CORRIDOR, RINGS, above, dungeon

HALL = drawn("facing: east\n#p   >#")
PACKED = walked(HALL, "lrff").game.packed()


def changed(more=b"", **fields):
    line, _, body = zlib.decompress(PACKED).partition(b"\n")
    return zlib.compress(json.dumps(json.loads(line) | fields).encode() + b"\n" + body + more)


def test_a_recording_unpacks_as_it_was():
    made = Recording(Setup("tag", View.ABOVE, -(2**70), MAX_SEATS, TICK_MS))
    for entry in ((0, 0, Action.EAST), (0, 31, 255), (MAX_MS - 1, 7, Action.LEAVE)):
        made.add(*entry)
    assert Recording.unpack(made.pack(MAX_MS - 1)) == (made, MAX_MS - 1)
    assert Recording.unpack(changed()) == Recording.unpack(PACKED)


def test_keys_that_change_nothing_are_not_recorded():
    noisy, quiet = above(CORRIDOR, "race"), above(CORRIDOR, "race")
    for _ in range(200):
        noisy.submit(0, Action.NORTH)
        noisy.tick()
        quiet.tick()
    assert noisy.game.packed() == quiet.game.packed()


def test_a_recording_is_bounded(monkeypatch):
    monkeypatch.setattr(recording, "MAX_ACTIONS_PER_SEAT", 5)
    walk = walked(HALL, "lr" * 9 + "ffff")
    assert (walk.finished, walk.game.recording.complete) == (True, False)
    assert len(walk.game.recording) == 5


def test_other_rules_are_refused(monkeypatch):
    monkeypatch.setattr(recording, "RULES_VERSION", recording.RULES_VERSION + 1)
    with pytest.raises(RecordingError, match="rules that have since changed"):
        Recording.unpack(PACKED)


def test_an_unknown_mode_and_an_unfit_map_are_refused():
    with pytest.raises(RecordingError, match="another game"):
        replay(HALL, changed(mode="golf"))
    with pytest.raises(RecordingError, match="another game"):
        replay(dungeon("p..."), above(RINGS, "race").game.packed())


def test_a_recording_cut_short_anywhere_is_refused():
    for length in range(len(PACKED)):
        with pytest.raises(RecordingError, match="damaged"):
            Recording.unpack(PACKED[:length])


DAMAGED = {
    "not zlib": b"recording",
    "a wrong byte": PACKED[:20] + bytes([PACKED[20] ^ 1]) + PACKED[21:],
    "no header": zlib.compress(b"[]\n"),
    "half a header": zlib.compress(b'{"rules": 1}\n'),
    "half an action": changed(b"\0\0\0"),
    "an unknown view": changed(view="sideways"),
    "no seats": changed(seats=0),
    "too many seats": changed(seats=MAX_SEATS + 1),
    "an infinite seed": changed(seed=float("inf")),
    "a clock that runs backward": changed(tick_ms=-TICK_MS),
    "actions after its end": changed(end_ms=0),
    "too many actions": changed(bytes(6 * MAX_ACTIONS_PER_SEAT), end_ms=MAX_MS),
    "too many bytes": changed(bytes(7 * MAX_SEATS * MAX_ACTIONS_PER_SEAT), seats=MAX_SEATS),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_recording_is_refused(damage):
    with pytest.raises(RecordingError, match="damaged"):
        Recording.unpack(DAMAGED[damage])

import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.contests import recording
from mazehall.games.contests.bots import Skill
from mazehall.games.contests.contest import Contest, unfit
from mazehall.games.contests.playback import Playback
from mazehall.games.contests.recording import MAX_BYTES, RecordingError
from mazehall.games.contests.state import Mode
from mazehall.games.moves import Action, View
from tests.games.contests.scenes import (
    CORRIDOR,
    PIT,
    RINGS,
    TANGLES,
    above,
    dungeon,
    verify,
    wait,
    with_bots,
)

SEATS = st.integers(0, 3)
KEYS = st.tuples(SEATS, st.lists(st.sampled_from(Action), max_size=4), st.integers(0, 6))
LEAVING = st.tuples(SEATS, st.none(), st.integers(0, 60))
SCRIPTS = st.lists(st.one_of(KEYS, KEYS, KEYS, KEYS, LEAVING), min_size=10, max_size=60)

MAPS = st.sampled_from([PIT, RINGS]) | TANGLES


@given(MAPS, st.sampled_from(Mode), st.sampled_from(View), st.integers(), SCRIPTS)
def test_any_round_replays_to_the_same_state(map, mode, view, seed, script):
    map = PIT if unfit(map, mode) else map
    contest = Contest(map, mode, view, seed, 4)
    for seat, actions, ticks in script:
        if actions is None:
            contest.leave(seat)
        for action in actions or ():
            contest.submit(seat, action)
        wait(contest, ticks)
    assert verify(map, contest.recording()) == contest.checksum()


@pytest.mark.parametrize("mode", Mode)
def test_a_playback_shows_every_tick_of_a_round_with_bots(mode):
    contest = Contest(RINGS, mode, View.FIRST_PERSON, 5, 3)
    snapshots = list(with_bots(contest, Skill))
    playback = Playback(RINGS, contest.recording())
    for snapshot in snapshots:
        assert not playback.done
        playback.tick()
        assert playback.contest.snapshot() == snapshot
    assert playback.done
    assert playback.contest.recording() == contest.recording()


def test_keys_that_change_nothing_are_not_recorded():
    noisy, quiet = above(CORRIDOR, Mode.RACE), above(CORRIDOR, Mode.RACE)
    for _ in range(200):
        noisy.submit(0, Action.NORTH)
        noisy.tick()
        quiet.tick()
    assert noisy.recording() == quiet.recording()


KEEP = dungeon("""
    p....#......
    .###.#.####.
    .#.........#
    .#.##.###...
    ....#.....#>
""")


# If one of these fails, stored rounds no longer replay: raise RULES_VERSION and record them anew.
@pytest.mark.parametrize(
    ("mode", "checksum"),
    [
        (Mode.RACE, "4e0a14d9e63aa2f7"),
        (Mode.TAG, "5974fc13f18c389f"),
        (Mode.MINOTAUR, "1c2870f87c76df19"),
    ],
)
def test_stored_rounds_still_replay(mode, checksum):
    stored = Path(__file__).with_name("recorded") / f"{mode}.bin"
    assert verify(KEEP, stored.read_bytes()) == checksum


def test_other_rules_and_other_maps_are_refused(monkeypatch):
    packed = above(RINGS, Mode.RACE).recording()
    with pytest.raises(RecordingError, match="another map"):
        Playback(CORRIDOR, packed)
    monkeypatch.setattr(recording, "RULES_VERSION", recording.RULES_VERSION + 1)
    with pytest.raises(RecordingError, match="rules that have since changed"):
        Playback(RINGS, packed)


@pytest.mark.parametrize(
    "damage",
    [
        lambda packed: b"",
        lambda packed: packed[:-3],
        lambda packed: zlib.compress(b"[]\n"),
        lambda packed: zlib.compress(zlib.decompress(packed).replace(b"race", b"golf")),
        lambda packed: zlib.compress(zlib.decompress(packed) + bytes(MAX_BYTES)),
    ],
)
def test_a_damaged_recording_is_refused(damage):
    with pytest.raises(RecordingError, match="damaged"):
        Playback(RINGS, damage(above(RINGS, Mode.RACE).recording()))

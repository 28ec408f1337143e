import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import STEP_MS, TICK_MS, Action, View
from mazehall.games.match import unfit
from mazehall.games.modes.table import lobby_modes, replay
from mazehall.games.playback import Playback
from mazehall.games.walk import Walk
from mazehall.maps import generate
from tests.games.drawn import drawn, walked
from tests.games.rounds import (
    KEEP,
    PIT,
    RINGS,
    TANGLES,
    replayed,
    started,
    wait,
    with_bots,
)

SEATS = st.integers(0, 3)
KEYS = st.tuples(SEATS, st.lists(st.sampled_from(Action), max_size=4), st.integers(0, 6))
LEAVING = st.tuples(SEATS, st.none(), st.integers(0, 60))
SCRIPTS = st.lists(st.one_of(KEYS, KEYS, KEYS, KEYS, LEAVING), min_size=10, max_size=60)

MAPS = st.sampled_from([PIT, RINGS]) | TANGLES


@given(MAPS, st.sampled_from(lobby_modes()), st.sampled_from(View), st.integers(), SCRIPTS)
def test_any_round_replays_to_the_same_state(map, mode, view, seed, script):
    map = PIT if unfit(map, mode) else map
    match = started(map, mode, view, seed, 4)
    for seat, actions, ticks in script:
        if actions is None:
            match.leave(seat)
        for action in actions or ():
            match.submit(seat, action)
        wait(match, ticks * TICK_MS)
    assert replayed(map, match.game.packed()).checksum() == match.game.checksum()


@pytest.mark.parametrize("mode", lobby_modes())
def test_a_playback_shows_every_tick_of_a_round_with_bots(mode):
    match = started(RINGS, mode, View.FIRST_PERSON, 5, 3)
    snapshots = list(with_bots(match, Skill))
    playback = Playback(RINGS, match.game.packed(), match.situation.names)
    for snapshot in snapshots:
        assert playback.next_ms == snapshot.ms
        playback.step()
        assert playback.situation.snapshot == snapshot
    assert playback.next_ms is None
    assert playback.replay.game.packed() == match.game.packed()


@given(
    st.sampled_from([generate.maze(5, 4, 2), generate.dungeon(20, 15, 2), drawn("#p #")]),
    st.sampled_from(View),
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 900)), max_size=200),
)
def test_any_solo_game_resumes_in_the_same_state(map, view, moves):
    walk, now = Walk.solo(map, view), 0
    for number, pause in moves:
        walk.act(Action(number + 4 * (view is View.FIRST_PERSON)), now := now + pause)
    again = Walk.resumed(map, walk.game.packed())
    assert (again.game.checksum(), again.actor, again.ms) == (
        walk.game.checksum(),
        walk.actor,
        walk.ms,
    )
    assert again.sight.known.explored.cells == walk.sight.known.explored.cells


def test_a_replay_stops_at_any_moment():
    hall = drawn("facing: east\n#p   >#")
    again = replay(hall, walked(hall, "ffff").game.packed())
    again.until(STEP_MS)
    assert (again.game.world.actors[0].steps, again.next_ms) == (2, 2 * STEP_MS)


@pytest.mark.parametrize(
    ("mode", "checksum"),
    [
        ("solo", "7d6628c5f7568918"),
        ("race", "a929dc0464a3b2ea"),
        ("tag", "b1d2045975793dbf"),
        ("minotaur", "0de2f152ae43a7eb"),
    ],
)
def test_stored_games_still_replay(mode, checksum):
    """If this fails, so would every stored game: migrate them, or raise RULES_VERSION."""
    stored = (Path(__file__).with_name("recorded") / f"{mode}.bin").read_bytes()
    game = replayed(KEEP, stored)
    assert (game.world.over, game.checksum()) == (True, checksum)
    assert zlib.decompress(game.packed()) == zlib.decompress(stored)

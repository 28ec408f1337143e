import pickle

import pytest

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import Action
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.match import Match, unfit
from mazehall.games.modes.contest import SECOND
from mazehall.games.modes.table import lobby_modes
from mazehall.maps import build
from tests.games.rounds import (
    CORRIDOR,
    RINGS,
    above,
    dungeon,
    runner,
    wait,
    walk,
    with_bots,
)


def test_a_race_rests_between_moves():
    match = above(CORRIDOR, "race")
    assert not match.restless
    match.submit(0, Action.EAST)
    while match.restless:
        match.tick()
    rested = match.snapshot
    assert [r.place for r in rested.actors] == [1, 2]
    wait(match, 10 * SECOND)
    assert match.snapshot[2:] == rested[2:]


def test_runners_that_did_not_change_are_reused():
    match = above(CORRIDOR, "race")
    before = runner(match, 1)
    match.submit(0, Action.EAST)
    match.tick()
    assert runner(match, 1) is before


@pytest.mark.parametrize("mode", lobby_modes())
def test_a_round_ends_when_everyone_has_left(mode):
    match = above(RINGS, mode, seats=3)
    for seat in range(3):
        match.leave(seat)
    assert match.snapshot.over and not match.restless
    assert match.snapshot.winners == ()


@pytest.mark.parametrize("mode", lobby_modes())
def test_a_round_that_nobody_plays_ends_with_no_winner(mode):
    match = above(RINGS, mode)
    wait(match, match.snapshot.seconds_left * SECOND)
    assert match.snapshot.over
    assert match.snapshot.winners == ()


def test_nothing_changes_once_it_is_over():
    match = above(CORRIDOR, "race", seats=1)
    walk(match, 0, (16, 1))
    end = match.snapshot, match.game.packed()
    match.submit(0, Action.WEST)
    match.leave(0)
    match.tick()
    assert (match.snapshot, match.game.packed()) == end


@pytest.mark.parametrize("mode", lobby_modes())
def test_a_pickled_game_plays_the_same(mode):
    match = above(RINGS, mode, seats=3)
    copy = Match(pickle.loads(pickle.dumps(match.game)), match.situation.names, {})
    assert list(with_bots(copy, Skill)) == list(with_bots(match, Skill))


@pytest.mark.parametrize(
    ("map", "mode", "words"),
    [
        (dungeon("p" + "." * 20), "race", "no goal"),
        (dungeon("p" + "." * 20 + "#>"), "minotaur", "no goal"),
        (dungeon("p" + "." * 1000 + ">"), "race", "too far"),
        (dungeon("p" + "." * 1000 + ">"), "minotaur", "too far"),
        (dungeon("p...#" + "." * 20), "tag", "too little room"),
        (dungeon("p....>"), "minotaur", "too little room"),
    ],
)
def test_unfit_maps_are_refused_in_words(map, mode, words):
    assert words in unfit(map, mode)
    with pytest.raises(ValueError, match=words):
        above(map, mode)


@pytest.mark.parametrize("seats", [0, MAX_SEATS + 1])
def test_seats_are_bounded(seats):
    with pytest.raises(ValueError, match="1 to 32 seats"):
        above(RINGS, "race", seats)


def test_a_huge_map_is_refused_in_words():
    assert "too large" in unfit(build.dungeon([" " * 129] * 128, (1, 1)), "tag")

import json
import pickle

import pytest

from mazehall.games.contests.bots import Skill
from mazehall.games.contests.contest import Contest, unfit
from mazehall.games.contests.stage import stage
from mazehall.games.contests.state import MAX_SEATS, SECOND, TICK_MS, Mode, Snapshot, Status
from mazehall.games.moves import STEP_MS, TURN_MS, Action, View
from mazehall.maps import build
from mazehall.maps.geometry import Direction
from tests.games.contests.scenes import (
    CORRIDOR,
    RINGS,
    above,
    cell,
    dungeon,
    runner,
    wait,
    walk,
    with_bots,
)

STEP = STEP_MS // TICK_MS


def test_a_free_runner_moves_on_the_next_tick():
    contest = above(CORRIDOR, Mode.RACE)
    contest.submit(0, Action.EAST)
    assert cell(contest) == (1, 1)
    contest.tick()
    assert cell(contest) == (2, 1)


def test_a_flood_of_keys_gains_nothing():
    contest = above(CORRIDOR, Mode.RACE)
    for _ in range(10 * STEP):
        for _ in range(50):
            contest.submit(0, Action.EAST)
        contest.tick()
    assert runner(contest).steps == 10


def test_turns_have_their_own_top_speed():
    contest = Contest(CORRIDOR, Mode.RACE, View.FIRST_PERSON, 1, 1)
    for _ in range(3 * TURN_MS // TICK_MS):
        contest.submit(0, Action.TURN_RIGHT)
        contest.tick()
    assert runner(contest).pose.facing is Direction.WEST


def test_only_two_actions_wait():
    contest = above(RINGS, Mode.RACE)
    for action in (Action.EAST, Action.WEST, Action.SOUTH, Action.SOUTH):
        contest.submit(0, action)
    wait(contest, SECOND)
    assert (cell(contest), runner(contest).steps) == ((1, 1), 2)


@pytest.mark.parametrize("held", range(4, 4 + STEP))
def test_a_held_key_overshoots_by_one_step_at_most_and_lets_a_turn_through(held):
    contest = above(dungeon("p.........\n.........>"), Mode.RACE)
    for _ in range(held):
        contest.submit(0, Action.EAST)
        contest.submit(0, Action.EAST)
        contest.tick()
    x, _ = cell(contest)
    contest.submit(0, Action.SOUTH)
    wait(contest, SECOND)
    assert cell(contest) in [(x, 2), (x + 1, 2)]


def test_a_burst_of_repeats_gives_way_to_the_key_after_it():
    contest = above(dungeon("p....\n....>"), Mode.RACE)
    for action in [Action.EAST] * 5 + [Action.SOUTH]:
        contest.submit(0, action)
    wait(contest, SECOND)
    assert cell(contest) == (2, 2)


def test_a_wall_costs_one_tick_and_the_rectangle_is_a_wall():
    contest = above(CORRIDOR, Mode.RACE)
    contest.submit(0, Action.WEST)
    contest.submit(0, Action.EAST)
    wait(contest, 2)
    assert (cell(contest), runner(contest).steps) == ((2, 1), 1)


@pytest.mark.parametrize("view", View)
def test_the_other_views_actions_and_other_seats_are_refused(view):
    contest = Contest(RINGS, Mode.RACE, view, 1, 2)
    before = contest.snapshot().runners
    contest.submit(0, Action.TURN_RIGHT if view is View.ABOVE else Action.EAST)
    for seat in (-1, 2):
        contest.submit(seat, Action.EAST)
        contest.leave(seat)
    contest.tick()
    assert contest.snapshot().runners == before


def test_a_race_rests_between_moves():
    contest = above(CORRIDOR, Mode.RACE)
    assert not contest.restless
    contest.submit(0, Action.EAST)
    while contest.restless:
        contest.tick()
    rested = contest.snapshot()
    assert [r.place for r in rested.runners] == [1, 2]
    wait(contest, 10 * SECOND)
    assert contest.snapshot()[2:] == rested[2:]


def test_runners_that_did_not_change_are_reused():
    contest = above(CORRIDOR, Mode.RACE)
    before = runner(contest, 1)
    contest.submit(0, Action.EAST)
    contest.tick()
    assert runner(contest, 1) is before


@pytest.mark.parametrize("mode", Mode)
def test_a_round_ends_when_everyone_has_left(mode):
    contest = above(RINGS, mode, seats=3)
    for seat in range(3):
        contest.leave(seat)
    assert contest.over and not contest.restless
    assert contest.snapshot().winners == ()


@pytest.mark.parametrize("mode", Mode)
def test_a_round_that_nobody_plays_ends_with_no_winner(mode):
    contest = above(RINGS, mode)
    wait(contest, contest.snapshot().seconds_left * SECOND)
    assert contest.over
    assert contest.snapshot().winners == ()


def test_nothing_changes_once_it_is_over():
    contest = above(CORRIDOR, Mode.RACE, seats=1)
    walk(contest, 0, (16, 1))
    end = contest.snapshot(), contest.recording()
    contest.submit(0, Action.WEST)
    contest.leave(0)
    contest.tick()
    assert (contest.snapshot(), contest.recording()) == end


@pytest.mark.parametrize("mode", Mode)
def test_snapshots_pass_through_json(mode):
    for snapshot in with_bots(above(RINGS, mode, seats=3), [Skill.HARD] * 3):
        if snapshot.tick % 10 == 0 or snapshot.over:
            assert repr(Snapshot.from_json(json.loads(json.dumps(snapshot)))) == repr(snapshot)


@pytest.mark.parametrize("mode", Mode)
def test_a_pickled_contest_plays_the_same(mode):
    contest = above(RINGS, mode, seats=3)
    copy = pickle.loads(pickle.dumps(contest))
    assert list(with_bots(copy, Skill)) == list(with_bots(contest, Skill))


@pytest.mark.parametrize(
    ("map", "mode", "words"),
    [
        (dungeon("p" + "." * 20), Mode.RACE, "no goal"),
        (dungeon("p" + "." * 20 + "#>"), Mode.MINOTAUR, "no goal"),
        (dungeon("p" + "." * 1000 + ">"), Mode.RACE, "too far"),
        (dungeon("p" + "." * 1000 + ">"), Mode.MINOTAUR, "too far"),
        (dungeon("p...#" + "." * 20), Mode.TAG, "too little room"),
        (dungeon("p....>"), Mode.MINOTAUR, "too little room"),
        (build.dungeon([" " * 129] * 128, (1, 1)), Mode.TAG, "too large"),
    ],
)
def test_unfit_maps_are_refused_in_words(map, mode, words):
    assert words in unfit(map, mode)
    with pytest.raises(ValueError, match=words):
        above(map, mode)


@pytest.mark.parametrize("seats", [0, MAX_SEATS + 1])
def test_seats_are_bounded(seats):
    with pytest.raises(ValueError, match="1 to 32 seats"):
        above(RINGS, Mode.RACE, seats)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("view", View)
def test_every_stage_fits_its_mode_and_grows_with_the_lobby(mode, view):
    few, many = stage(mode, view, 7, 4), stage(mode, view, 7, MAX_SEATS)
    assert few == stage(mode, view, 7, 2) != stage(mode, view, 8, 2)
    assert len(few.edges) < len(many.edges)
    assert unfit(few, mode) is None
    runners = Contest(many, mode, view, 7, MAX_SEATS).snapshot().runners
    assert sum(r.status in (Status.PLAYING, Status.IT) for r in runners) == MAX_SEATS

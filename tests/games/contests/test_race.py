from mazehall.games.contests.contest import TRAPPED
from mazehall.games.contests.race import LAST_CALL_SECONDS
from mazehall.games.contests.state import SECOND, TICK_MS, Event, Mode, Status
from mazehall.games.moves import Action
from tests.games.contests.scenes import (
    CORRIDOR,
    PIT,
    above,
    cell,
    dungeon,
    events,
    runner,
    wait,
    walk,
)


def places(contest):
    return [r.place for r in contest.snapshot().runners]


def test_the_first_to_any_goal_wins_and_the_round_ends_with_the_last():
    contest = above(dungeon(">....p......>"), Mode.RACE)
    walk(contest, 1, (13, 1))
    assert runner(contest, 1)[1:] == (Status.FINISHED, 7, contest.ticks * TICK_MS, 1)
    assert not contest.over
    walk(contest, 0, (1, 1))
    assert contest.over
    assert (contest.snapshot().winners, places(contest)) == ((1,), [2, 1])


def test_the_others_get_a_last_call():
    contest = above(CORRIDOR, Mode.RACE)
    walk(contest, 0, (16, 1))
    assert contest.snapshot().seconds_left == LAST_CALL_SECONDS
    wait(contest, LAST_CALL_SECONDS * SECOND - 1)
    assert not contest.over
    contest.tick()
    assert contest.snapshot().winners == (0,)


def test_a_dead_heat_is_shared():
    contest = above(CORRIDOR, Mode.RACE, seats=3)
    while not contest.over:
        contest.submit(0, Action.EAST)
        contest.submit(2, Action.EAST)
        contest.tick()
    assert (contest.snapshot().winners, places(contest)) == ((0, 2), [1, 3, 1])


def test_places_follow_the_walk_to_the_goal_once_a_second():
    contest = above(
        dungeon("""
            p...
            .###
            ...>
        """),
        Mode.RACE,
        seats=3,
    )
    walk(contest, 0, (4, 1))
    walk(contest, 1, (1, 2))
    assert places(contest) == [1, 1, 1]
    wait(contest, SECOND - contest.ticks)
    assert places(contest) == [3, 1, 2]


def test_a_finisher_who_leaves_keeps_the_win_and_a_quitter_comes_last():
    contest = above(CORRIDOR, Mode.RACE, seats=3)
    walk(contest, 1, (15, 1))
    contest.leave(1)
    walk(contest, 0, (16, 1))
    contest.leave(0)
    wait(contest, LAST_CALL_SECONDS * SECOND)
    assert (contest.snapshot().winners, places(contest)) == ((0,), [1, 3, 2])


def test_a_trapped_runner_starts_again():
    contest = above(PIT, Mode.RACE)
    for target in ((6, 1), (6, 3)):
        walk(contest, 0, target)
    wait(contest, TRAPPED - 1)
    assert cell(contest) == (6, 3) and contest.restless
    contest.tick()
    assert cell(contest) == PIT.start
    assert events(contest) == [(Event.RETURNED, 0, None)]

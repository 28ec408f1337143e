from mazehall.games.engine.moves import TICK_MS, Action
from mazehall.games.engine.snapshot import Status
from mazehall.games.modes.contest import SECOND, TRAPPED_MS
from mazehall.games.modes.mode import RETURNED
from mazehall.games.modes.race import LAST_CALL_SECONDS
from tests.games.rounds import (
    CORRIDOR,
    PIT,
    above,
    cell,
    dungeon,
    news,
    runner,
    wait,
    walk,
)


def places(match):
    return [r.place for r in match.snapshot.actors]


def test_the_first_to_any_goal_wins_and_the_round_ends_with_the_last():
    match = above(dungeon(">....p......>"), "race")
    walk(match, 1, (13, 1))
    assert runner(match, 1)[1:5] == (Status.FINISHED, 7, match.snapshot.ms, 1)
    assert not match.snapshot.over
    walk(match, 0, (1, 1))
    assert match.snapshot.over
    assert (match.snapshot.winners, places(match)) == ((1,), [2, 1])


def test_the_others_get_a_last_call():
    match = above(CORRIDOR, "race")
    walk(match, 0, (16, 1))
    assert match.snapshot.seconds_left == LAST_CALL_SECONDS
    wait(match, LAST_CALL_SECONDS * SECOND - TICK_MS)
    assert not match.snapshot.over
    match.tick()
    assert match.snapshot.winners == (0,)


def test_a_dead_heat_is_shared():
    match = above(CORRIDOR, "race", seats=3)
    while not match.snapshot.over:
        match.submit(0, Action.EAST)
        match.submit(2, Action.EAST)
        match.tick()
    assert (match.snapshot.winners, places(match)) == ((0, 2), [1, 3, 1])


def test_places_follow_the_walk_to_the_goal_once_a_second():
    match = above(
        dungeon("""
            p...
            .###
            ...>
        """),
        "race",
        seats=3,
    )
    walk(match, 0, (4, 1))
    walk(match, 1, (1, 2))
    assert places(match) == [1, 1, 1]
    wait(match, SECOND - match.snapshot.ms)
    assert places(match) == [3, 1, 2]


def test_a_finisher_who_leaves_keeps_the_win_and_a_quitter_comes_last():
    match = above(CORRIDOR, "race", seats=3)
    walk(match, 1, (15, 1))
    match.leave(1)
    walk(match, 0, (16, 1))
    match.leave(0)
    wait(match, LAST_CALL_SECONDS * SECOND)
    assert (match.snapshot.winners, places(match)) == ((0,), [1, 3, 2])


def test_a_trapped_runner_starts_again():
    match = above(PIT, "race")
    for target in ((6, 1), (6, 3)):
        walk(match, 0, target)
    wait(match, TRAPPED_MS - TICK_MS)
    assert cell(match) == (6, 3) and match.restless
    match.tick()
    assert cell(match) == PIT.start
    assert news(match) == [(RETURNED, 0, None)]

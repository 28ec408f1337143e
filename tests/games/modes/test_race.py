import re
from dataclasses import replace

import pytest

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import STEP_MS, TICK_MS, Action, View
from mazehall.games.engine.snapshot import Status
from mazehall.games.match import Match, prepare, unfit
from mazehall.games.modes.contest import SECOND, TRAPPED_MS
from mazehall.games.modes.mode import RETURNED
from mazehall.games.modes.race import LAST_CALL_SECONDS
from mazehall.maps.things import NOTHING, ThingColour
from tests.games.rounds import (
    CORRIDOR,
    KEEP,
    PIT,
    above,
    cell,
    dungeon,
    news,
    replayed,
    runner,
    wait,
    walk,
    with_bots,
)
from tests.maps.furnished import furnished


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


def press(match, seat, keys):
    for key in keys:
        match.submit(seat, Action("urdl".index(key)))
        wait(match, STEP_MS)


def test_each_runner_has_their_own_keys_and_the_places_count_the_way_to_them():
    match = above(furnished("a..p.A>"), "race", seats=3)
    press(match, 0, "lll")
    press(match, 1, "rrr")
    wait(match, SECOND)
    assert [(cell(match, seat), runner(match, seat).held.keys) for seat in (0, 1)] == [
        ((1, 1), ThingColour.RED),
        ((5, 1), 0),
    ]
    assert places(match) == [1, 3, 2]


def test_a_lever_opens_gates_only_for_whoever_pulled_it():
    match = above(furnished("/p=>"), "race")
    press(match, 0, "lrr")
    press(match, 1, "rr")
    assert (cell(match, 0), cell(match, 1)) == ((3, 1), (2, 1))


def test_a_trap_sends_a_runner_back_to_the_starts_floor_with_nothing():
    map = furnished("######", "oa*pA>", " #####")
    match = above(map, "race")
    assert runner(match).position == map.start_position == ((4, 1), 2)
    press(match, 0, "lll")
    assert (runner(match).floor, runner(match).held.gems) == (3, 1)
    wait(match, TRAPPED_MS)
    assert (runner(match).position, runner(match).held) == (map.start_position, NOTHING)
    press(match, 0, "llrrrr")
    assert runner(match).status is Status.FINISHED
    assert replayed(map, match.game.packed()).checksum() == match.game.checksum()


def test_a_goal_counts_only_on_its_own_floor():
    match = above(furnished("p.d", ".>u"), "race")
    press(match, 0, "r")
    assert runner(match).status is Status.PLAYING
    press(match, 0, "rl")
    assert runner(match).status is Status.FINISHED


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (["p>ab/12" + "." * 121] + ["." * 128] * 63, None),
        (["p>ab/12" + "." * 121] + ["." * 128] * 64, "8,320 cells.*may have 8,192"),
        (["p>" + "*" * 100] + ["*" * 100] * 20, "2,100 things, and a race may have 2,048"),
    ],
)
def test_a_map_past_the_limit_is_refused_with_the_reason(rows, reason):
    map = furnished("\n".join(rows), headers="thing: 1 lever red\nthing: 2 key green\n")
    found = unfit(map, "race")
    assert re.search(reason, found) if reason else found is None


@pytest.mark.parametrize("mode", ["tag", "minotaur"])
def test_the_other_modes_refuse_things_and_take_darkness(mode):
    assert "Only a race" in unfit(furnished("p*............>"), mode)
    dark = replace(KEEP, dark=True)
    snapshots = with_bots(above(dark, mode, 3), [Skill.HARD] * 3)
    assert {one.kind for now in snapshots for one in now.news} & {"tagged", "exit open"}


@pytest.mark.parametrize("seconds", [5, 300])
def test_a_hosts_last_call_is_exact_and_replays(seconds):
    game = prepare(CORRIDOR, "race", View.ABOVE, 1, 3, last_call=seconds)
    walk(match := Match(game, "abc", {}), 0, (16, 1))
    walk(match, 1, (16, 1))
    wait(match, seconds * SECOND)
    assert match.snapshot.over and match.snapshot.ms == runner(match).score + seconds * SECOND
    assert replayed(CORRIDOR, game.packed()).snapshot() == match.snapshot

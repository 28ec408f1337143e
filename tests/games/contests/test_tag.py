from itertools import combinations

import pytest

from mazehall.games.contests.bots import Skill
from mazehall.games.contests.contest import TRAPPED
from mazehall.games.contests.state import MAX_SEATS, SECOND, Event, Mode, Status
from mazehall.games.contests.tag import DOZE, FINE, HEAD_START, NO_TAG_BACK, SECONDS
from mazehall.games.moves import Action
from mazehall.maps import paths
from tests.games.contests.scenes import (
    CORRIDOR,
    PIT,
    RINGS,
    above,
    cell,
    dungeon,
    events,
    last,
    runner,
    seats_with,
    wait,
    wait_for,
    walk,
    with_bots,
)


def begin(map=CORRIDOR, seats=2, seed=1):
    """A round, and its seats with It's first."""
    contest = above(map, Mode.TAG, seats, seed)
    return contest, *seats_with(contest, Status.IT), *seats_with(contest, Status.PLAYING)


@pytest.mark.parametrize("seed", range(10))
def test_starts_are_spread_out_and_clear_of_it(seed):
    contest, it, *others = begin(RINGS, 4, seed)
    from_it = paths.distances(RINGS, [cell(contest, it)])
    assert min(from_it[cell(contest, seat)] for seat in others) >= 4
    assert all(cell(contest, a) != cell(contest, b) for a, b in combinations(others, 2))


def test_a_crowd_never_starts_on_it_or_in_a_trap():
    contest, it, *others = begin(PIT, MAX_SEATS)
    assert {cell(contest, seat) for seat in others}.isdisjoint([cell(contest, it), (6, 3)])


def test_a_touch_passes_it_on_with_no_instant_tag_back():
    contest, it, other = begin()
    walk(contest, it, cell(contest, other))
    assert events(contest)[-1] == (Event.TAGGED, other, it)
    assert runner(contest, it).score == (contest.ticks - 1) // SECOND
    wait(contest, NO_TAG_BACK - 1)
    assert (seats_with(contest, Status.IT), contest.snapshot().safe) == ([other], (it,))
    contest.tick()
    assert seats_with(contest, Status.IT) == [it]


def test_a_new_it_gives_a_head_start():
    contest, it, _ = begin(dungeon("p....\n.....\n....."))
    start = cell(contest, it)
    contest.submit(it, Action.SOUTH if start[1] == 1 else Action.NORTH)
    wait_for(contest, lambda: cell(contest, it) != start)
    assert contest.ticks == HEAD_START


def test_swapping_cells_is_a_touch():
    contest, it, other = begin()
    walk(contest, it, (8, 1))
    side = 1 if cell(contest, other) > (8, 1) else -1
    walk(contest, other, (8 + side, 1))
    wait(contest, SECOND)
    assert seats_with(contest, Status.IT) == [it]
    contest.submit(it, Action.EAST if side > 0 else Action.WEST)
    contest.submit(other, Action.WEST if side > 0 else Action.EAST)
    contest.tick()
    assert (cell(contest, other), seats_with(contest, Status.IT)) == ((8, 1), [other])


def test_it_is_faster_than_a_runner():
    contest, it, other = begin(dungeon("\n".join(["p" + "." * 29] + ["." * 30] * 9)))
    wait(contest, HEAD_START)
    for tick in range(3 * SECOND):
        for seat in (it, other):
            contest.submit(seat, Action(tick % 4))
            contest.submit(seat, Action((tick + 2) % 4))
        contest.tick()
    assert runner(contest, it).steps > runner(contest, other).steps > 10


def test_it_is_replaced_on_leaving_and_the_leaver_comes_last():
    contest, it, *others = begin(RINGS, 3)
    contest.leave(it)
    contest.tick()
    (heir,) = seats_with(contest, Status.IT)
    assert heir in others
    assert runner(contest, it).place == 3


def test_the_round_ends_when_one_is_left():
    contest, it, other = begin()
    walk(contest, it, (8, 1))
    contest.leave(other)
    assert contest.snapshot().winners == (it,)


def test_an_it_who_dozes_is_fined_and_replaced():
    contest, it, other = begin()
    wait(contest, DOZE // 2)
    walk(contest, other, (8, 1))
    wait(contest, DOZE - contest.ticks)
    assert seats_with(contest, Status.IT) == [other]
    assert contest.snapshot().dozing == (it,)
    assert runner(contest, it).score == (DOZE + FINE) // SECOND


@pytest.mark.parametrize("seed", range(3))
def test_an_idle_player_comes_last_and_the_others_play_on(seed):
    snapshots = list(with_bots(above(RINGS, Mode.TAG, 3, seed), [None, Skill.HARD, Skill.HARD]))
    idle = snapshots[-1].runners[0]
    assert idle.place == 3 and idle.score >= SECONDS - DOZE // SECOND
    assert all(s.runners[0].status is Status.PLAYING for s in snapshots[2 * DOZE + SECOND :])
    assert len({n for s in snapshots for n in s.news if n.kind is Event.TAGGED}) > 3


def test_the_least_time_as_it_wins():
    end = last(with_bots(above(RINGS, Mode.TAG, 3), Skill))
    scores = [r.score for r in end.runners]
    assert end.tick == SECONDS * SECOND
    assert end.winners == tuple(seat for seat in range(3) if scores[seat] == min(scores))


def test_a_trap_is_no_hiding_place():
    contest, it, other = begin(PIT)
    start = cell(contest, other)
    walk(contest, other, (6, 3))
    assert seats_with(contest, Status.IT) == [it]
    wait(contest, TRAPPED)
    assert cell(contest, other) == start

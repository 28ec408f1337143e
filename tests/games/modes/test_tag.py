from itertools import combinations

import pytest

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.moves import TICK_MS, Action
from mazehall.games.engine.recording import MAX_SEATS
from mazehall.games.modes.contest import SECOND, TRAPPED_MS
from mazehall.games.modes.tag.rules import DOZE, FINE, HEAD_START, NO_TAG_BACK, SECONDS, TAGGED
from mazehall.maps import search
from tests.games.rounds import (
    CORRIDOR,
    PIT,
    RINGS,
    above,
    cell,
    dungeon,
    last,
    news,
    runner,
    wait,
    wait_for,
    walk,
    with_bots,
)


def who_is_it(match):
    return match.snapshot.state.it


def begin(map=CORRIDOR, seats=2, seed=1):
    """A round, and its seats with It's first."""
    match = above(map, "tag", seats, seed)
    return match, *sorted(range(seats), key=lambda seat: seat != who_is_it(match))


@pytest.mark.parametrize("seed", range(10))
def test_starts_are_spread_out_and_clear_of_it(seed):
    match, it, *others = begin(RINGS, 4, seed)
    from_it = search.distances(RINGS, [cell(match, it)])
    assert min(from_it[cell(match, seat)] for seat in others) >= 4
    assert all(cell(match, a) != cell(match, b) for a, b in combinations(others, 2))


def test_a_crowd_never_starts_on_it_or_in_a_trap():
    match, it, *others = begin(PIT, MAX_SEATS)
    assert {cell(match, seat) for seat in others}.isdisjoint([cell(match, it), (6, 3)])


def test_a_touch_passes_it_on_with_no_instant_tag_back():
    match, it, other = begin()
    walk(match, it, cell(match, other))
    assert news(match)[-1] == (TAGGED, other, it)
    assert runner(match, it).score == (match.snapshot.ms - TICK_MS) // SECOND
    wait(match, NO_TAG_BACK - TICK_MS)
    assert (who_is_it(match), match.snapshot.state.safe) == (other, (it,))
    match.tick()
    assert who_is_it(match) == it


def test_a_new_it_gives_a_head_start():
    match, it, _ = begin(dungeon("p....\n.....\n....."))
    start = cell(match, it)
    match.submit(it, Action.SOUTH if start[1] == 1 else Action.NORTH)
    wait_for(match, lambda: cell(match, it) != start)
    assert match.snapshot.ms == HEAD_START


def test_swapping_cells_is_a_touch():
    match, it, other = begin()
    walk(match, it, (8, 1))
    side = 1 if cell(match, other) > (8, 1) else -1
    walk(match, other, (8 + side, 1))
    wait(match, SECOND)
    assert who_is_it(match) == it
    match.submit(it, Action.EAST if side > 0 else Action.WEST)
    match.submit(other, Action.WEST if side > 0 else Action.EAST)
    match.tick()
    assert (cell(match, other), who_is_it(match)) == ((8, 1), other)


def test_it_is_faster_than_a_runner():
    match, it, other = begin(dungeon("\n".join(["p" + "." * 29] + ["." * 30] * 9)))
    wait(match, HEAD_START)
    for tick in range(3 * SECOND // TICK_MS):
        for seat in (it, other):
            match.submit(seat, Action(tick % 4))
            match.submit(seat, Action((tick + 2) % 4))
        match.tick()
    assert runner(match, it).steps > runner(match, other).steps > 10


def test_it_is_replaced_on_leaving_and_the_leaver_comes_last():
    match, it, *others = begin(RINGS, 3)
    match.leave(it)
    match.tick()
    assert who_is_it(match) in others
    assert runner(match, it).place == 3


def test_the_round_ends_when_one_is_left():
    match, it, other = begin()
    walk(match, it, (8, 1))
    match.leave(other)
    assert match.snapshot.winners == (it,)


def test_an_it_who_dozes_is_fined_and_replaced():
    match, it, other = begin()
    wait(match, DOZE // 2)
    walk(match, other, (8, 1))
    wait(match, DOZE - match.snapshot.ms)
    assert who_is_it(match) == other
    assert match.snapshot.state.dozing == (it,)
    assert runner(match, it).score == (DOZE + FINE) // SECOND


@pytest.mark.parametrize("seed", range(3))
def test_an_idle_player_comes_last_and_the_others_play_on(seed):
    snapshots = list(with_bots(above(RINGS, "tag", 3, seed), [None, Skill.HARD, Skill.HARD]))
    idle = snapshots[-1].actors[0]
    assert idle.place == 3 and idle.score >= SECONDS - DOZE // SECOND
    assert all(s.state.it != 0 for s in snapshots if s.ms > 2 * DOZE + SECOND)
    assert len({n for s in snapshots for n in s.news if n.kind == TAGGED}) > 3


def test_the_least_time_as_it_wins():
    end = last(with_bots(above(RINGS, "tag", 3), Skill))
    scores = [r.score for r in end.actors]
    assert end.ms == SECONDS * SECOND
    assert end.winners == tuple(seat for seat in range(3) if scores[seat] == min(scores))


def test_a_trap_is_no_hiding_place():
    match, it, other = begin(PIT)
    start = cell(match, other)
    walk(match, other, (6, 3))
    assert who_is_it(match) == it
    wait(match, TRAPPED_MS)
    assert cell(match, other) == start

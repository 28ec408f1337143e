import pytest

from mazehall.games.contests.beast import ASLEEP, CLEARANCE, HEARING, STAMINA, Beast
from mazehall.games.contests.minotaur import GRACE, LAST_CALL_SECONDS
from mazehall.games.contests.state import SECOND, Event, Mode, Status
from mazehall.games.contests.terrain import Arena
from mazehall.games.moves import View
from mazehall.maps.generate.dice import Dice
from tests.games.contests.scenes import (
    CORRIDOR,
    PIT,
    above,
    cell,
    dungeon,
    events,
    runner,
    seats_with,
    steer,
    wait,
    wait_for,
    walk,
)

# Small enough to clear before the minotaur wakes.
HALL = dungeon("""
    p>..
    ....
    ....
""")
BEND = dungeon("""
    p........
    ########.
    >........
""")


def beast_at(map, lair, view=View.ABOVE):
    arena = Arena(map, with_exit=True)
    return Beast(arena, arena.cells, map.index(lair), view, Dice(1))


def test_the_exit_opens_with_the_last_treasure():
    contest = above(HALL, Mode.MINOTAUR)
    walk(contest, 0, (2, 1))
    assert runner(contest).status is Status.PLAYING and contest.snapshot().exit is None
    walk(contest, 1, *contest.snapshot().treasure)
    assert events(contest) == [
        (Event.TREASURE, 1, None),
        (Event.EXIT_OPEN, 1, None),
        (Event.ESCAPED, 0, None),
    ]
    assert contest.snapshot().seconds_left == LAST_CALL_SECONDS
    walk(contest, 1, contest.snapshot().exit)
    assert contest.snapshot().winners == (0, 1)
    assert [(r.score, r.place) for r in contest.snapshot().runners] == [(0, 2), (1, 1)]


def test_it_sleeps_at_first_and_the_round_is_lost_when_all_are_caught():
    contest = above(HALL, Mode.MINOTAUR)
    lair = contest.snapshot().minotaur
    wait(contest, ASLEEP - 1)
    assert contest.snapshot().minotaur == lair
    wait_for(contest, lambda: contest.over)
    assert seats_with(contest, Status.CAUGHT) == [0, 1]
    assert contest.snapshot().winners == ()


def test_a_captive_cannot_move():
    contest = above(CORRIDOR, Mode.MINOTAUR)
    lair = contest.snapshot().minotaur
    walk(contest, 0, lair)
    assert events(contest)[-1] == (Event.CAUGHT, 0, None)
    steer(contest, 0, (1, 1))
    wait(contest, SECOND)
    assert cell(contest) == lair


def test_a_friend_frees_a_captive_who_is_then_safe_for_a_while():
    contest = above(dungeon(">p..........."), Mode.MINOTAUR)
    lair = contest.snapshot().minotaur
    walk(contest, 1, (lair[0] - 1, 1))
    walk(contest, 0, lair)
    walk(contest, 1, lair)
    assert (Event.FREED, 0, 1) in events(contest)
    wait(contest, GRACE - 1)
    assert (runner(contest).status, contest.snapshot().safe) == (Status.PLAYING, (0,))
    contest.tick()
    assert contest.snapshot().safe == ()


@pytest.mark.parametrize("delay", range(6))
def test_nobody_slips_through_it_in_a_corridor(delay):
    contest = above(dungeon(">p" + "." * 40), Mode.MINOTAUR, seats=1)
    wait(contest, ASLEEP + delay)
    while not contest.over:
        assert cell(contest) < contest.snapshot().minotaur
        steer(contest, 0, (42, 1))
        contest.tick()
    assert runner(contest).status is Status.CAUGHT


@pytest.mark.parametrize(
    ("lair", "prey", "noisy", "hunted"),
    [
        ((8, 1), (2, 1), False, True),
        ((8, 1), (1, 1), False, False),
        ((8, 1), (9 - (HEARING - 3), 3), False, False),
        ((8, 1), (9 - (HEARING - 3), 3), True, True),
        ((8, 1), (8 - (HEARING - 3), 3), True, False),
    ],
)
def test_it_hunts_by_sight_and_sound(lair, prey, noisy, hunted):
    beast = beast_at(BEND, lair)
    beast.move(ASLEEP, [prey], [prey] if noisy else [], [])
    assert beast.hunting == hunted


@pytest.mark.parametrize(("view", "keys_a_second"), [(View.FIRST_PERSON, 4), (View.ABOVE, 5)])
def test_a_quick_player_keeps_ahead_until_it_tires(view, keys_a_second):
    beast = beast_at(dungeon("p" + "." * 60 + ">"), (1, 1), view)
    for tick in range(ASLEEP, ASLEEP + STAMINA + SECOND):
        prey = (3 + keys_a_second * (tick - ASLEEP) // SECOND, 1)
        if tick >= beast.due:
            beast.move(tick, [prey], [prey], [])
            assert beast.hunting or tick >= ASLEEP + STAMINA
        assert beast.cell < prey
    assert not beast.hunting


def test_it_does_not_camp_on_a_captive():
    beast = beast_at(CORRIDOR, (1, 1))
    beast.withdraw(0)
    trail = []
    for _ in range(300):
        beast.move(beast.due, [], [], [(1, 1)])
        trail.append(beast.cell[0])
    assert min(trail[CLEARANCE:]) > 1 + CLEARANCE


@pytest.mark.parametrize("seed", range(10))
def test_nothing_lies_in_a_trap_or_behind_a_wall(seed):
    snapshot = above(PIT, Mode.MINOTAUR, 8, seed).snapshot()
    assert {(6, 3), PIT.start}.isdisjoint([*snapshot.treasure, snapshot.minotaur])
    snapshot = above(dungeon("p" + ">" * 15 + "#" + "." * 50), Mode.MINOTAUR, 8, seed).snapshot()
    assert snapshot.treasure and max([*snapshot.treasure, snapshot.minotaur]) <= (16, 1)

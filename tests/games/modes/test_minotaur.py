import pytest

from mazehall.games.engine.moves import TICK_MS, View
from mazehall.games.engine.snapshot import Status
from mazehall.games.modes.contest import SECOND
from mazehall.games.modes.minotaur.beast import ASLEEP, CLEARANCE, HEARING, STAMINA, Beast
from mazehall.games.modes.minotaur.rules import (
    CAUGHT,
    ESCAPED,
    EXIT_OPEN,
    FREED,
    GRACE,
    LAST_CALL_SECONDS,
    TREASURE,
)
from mazehall.games.modes.terrain import Arena
from mazehall.maps.generate.dice import Dice
from tests.games.rounds import (
    CORRIDOR,
    PIT,
    above,
    cell,
    dungeon,
    news,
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
    match = above(HALL, "minotaur")
    walk(match, 0, (2, 1))
    assert runner(match).status is Status.PLAYING and match.snapshot.state.exit is None
    walk(match, 1, *match.snapshot.state.treasure)
    assert news(match) == [
        (TREASURE, 1, None),
        (EXIT_OPEN, 1, None),
        (ESCAPED, 0, None),
    ]
    assert match.snapshot.seconds_left == LAST_CALL_SECONDS
    walk(match, 1, match.snapshot.state.exit)
    assert match.snapshot.winners == (0, 1)
    assert [(r.score, r.place) for r in match.snapshot.actors] == [(0, 2), (1, 1)]


def test_it_sleeps_at_first_and_the_round_is_lost_when_all_are_caught():
    match = above(HALL, "minotaur")
    lair = match.snapshot.state.minotaur
    wait(match, ASLEEP - TICK_MS)
    assert match.snapshot.state.minotaur == lair
    wait_for(match, lambda: match.snapshot.over)
    assert seats_with(match, Status.HELD) == [0, 1]
    assert match.snapshot.winners == ()


def test_a_captive_cannot_move():
    match = above(CORRIDOR, "minotaur")
    lair = match.snapshot.state.minotaur
    walk(match, 0, lair)
    assert news(match)[-1] == (CAUGHT, 0, None)
    steer(match, 0, (1, 1))
    wait(match, SECOND)
    assert cell(match) == lair


def test_a_friend_frees_a_captive_who_is_then_safe_for_a_while():
    match = above(dungeon(">p..........."), "minotaur")
    lair = match.snapshot.state.minotaur
    walk(match, 1, (lair[0] - 1, 1))
    walk(match, 0, lair)
    walk(match, 1, lair)
    assert (FREED, 0, 1) in news(match)
    wait(match, GRACE - TICK_MS)
    assert (runner(match).status, match.snapshot.state.safe) == (Status.PLAYING, (0,))
    match.tick()
    assert match.snapshot.state.safe == ()


@pytest.mark.parametrize("delay", range(6))
def test_nobody_slips_through_it_in_a_corridor(delay):
    match = above(dungeon(">p" + "." * 40), "minotaur", seats=1)
    wait(match, ASLEEP + delay * TICK_MS)
    while not match.snapshot.over:
        assert cell(match) < match.snapshot.state.minotaur
        steer(match, 0, (42, 1))
        match.tick()
    assert runner(match).status is Status.HELD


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
    for ms in range(ASLEEP, ASLEEP + STAMINA + SECOND, TICK_MS):
        prey = (3 + keys_a_second * (ms - ASLEEP) // SECOND, 1)
        if ms >= beast.due:
            beast.move(ms, [prey], [prey], [])
            assert beast.hunting or ms >= ASLEEP + STAMINA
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
    state = above(PIT, "minotaur", 8, seed).snapshot.state
    assert {(6, 3), PIT.start}.isdisjoint([*state.treasure, state.minotaur])
    state = above(dungeon("p" + ">" * 15 + "#" + "." * 50), "minotaur", 8, seed).snapshot.state
    assert state.treasure and max([*state.treasure, state.minotaur]) <= (16, 1)

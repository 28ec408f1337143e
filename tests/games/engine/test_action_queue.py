import pytest

from mazehall.games.engine.moves import STEP_MS, TICK_MS, TURN_MS, Action, View
from mazehall.games.modes.contest import SECOND
from mazehall.maps.geometry import Direction
from tests.games.rounds import (
    CORRIDOR,
    RINGS,
    above,
    cell,
    dungeon,
    runner,
    started,
    wait,
)

STEP = STEP_MS // TICK_MS


def test_a_free_runner_moves_on_the_next_tick():
    match = above(CORRIDOR, "race")
    match.submit(0, Action.EAST)
    assert cell(match) == (1, 1)
    match.tick()
    assert cell(match) == (2, 1)


def test_a_flood_of_keys_gains_nothing():
    match = above(CORRIDOR, "race")
    for _ in range(10 * STEP):
        for _ in range(50):
            match.submit(0, Action.EAST)
        match.tick()
    assert runner(match).steps == 10


def test_turns_have_their_own_top_speed():
    match = started(CORRIDOR, "race", View.FIRST_PERSON, 1, 1)
    for _ in range(3 * TURN_MS // TICK_MS):
        match.submit(0, Action.TURN_RIGHT)
        match.tick()
    assert runner(match).pose.facing is Direction.WEST


def test_only_two_actions_wait():
    match = above(RINGS, "race")
    for action in (Action.EAST, Action.WEST, Action.SOUTH, Action.SOUTH):
        match.submit(0, action)
    wait(match, SECOND)
    assert (cell(match), runner(match).steps) == ((1, 1), 2)


@pytest.mark.parametrize("held", range(4, 4 + STEP))
def test_a_held_key_overshoots_by_one_step_at_most_and_lets_a_turn_through(held):
    match = above(dungeon("p.........\n.........>"), "race")
    for _ in range(held):
        match.submit(0, Action.EAST)
        match.submit(0, Action.EAST)
        match.tick()
    x, _ = cell(match)
    match.submit(0, Action.SOUTH)
    wait(match, SECOND)
    assert cell(match) in [(x, 2), (x + 1, 2)]


def test_a_burst_of_repeats_gives_way_to_the_key_after_it():
    match = above(dungeon("p....\n....>"), "race")
    for action in [Action.EAST] * 5 + [Action.SOUTH]:
        match.submit(0, action)
    wait(match, SECOND)
    assert cell(match) == (2, 2)


def test_a_wall_costs_one_tick_and_the_rectangle_is_a_wall():
    match = above(CORRIDOR, "race")
    match.submit(0, Action.WEST)
    match.submit(0, Action.EAST)
    wait(match, 2 * TICK_MS)
    assert (cell(match), runner(match).steps) == ((2, 1), 1)


@pytest.mark.parametrize("view", View)
def test_the_other_views_actions_and_other_seats_are_refused(view):
    match = started(RINGS, "race", view, 1, 2)
    before = match.snapshot.actors
    match.submit(0, Action.TURN_RIGHT if view is View.ABOVE else Action.EAST)
    for seat in (-1, 2):
        match.submit(seat, Action.EAST)
        match.leave(seat)
    match.tick()
    assert match.snapshot.actors == before

import pytest

from mazehall.games.engine.moves import STEP_MS, TURN_MS, Action, View
from mazehall.games.modes.solo import remark
from mazehall.games.walk import Walk
from mazehall.maps import bundled, formats
from tests.games.drawn import drawn, walked
from tests.routes import solution

BUNDLED = [formats.read(bundled.source(name)).map for name in bundled.NAMES]
HALL = drawn("facing: east\n#p   >#")


def test_a_passage_may_be_one_way():
    map = drawn("facing: east\nWNS. WNSE")
    assert walked(map, "f").actor.pose.cell == (2, 1)
    assert walked(map, "fb").actor.pose.cell == (2, 1)


def test_backward_does_not_turn():
    assert walked(HALL, "ffb").actor.pose == walked(HALL, "f").actor.pose


def test_the_boundary_stops_moves_even_where_it_is_open():
    assert walked(drawn("..S. ..SE"), "flf").actor.steps == 0


def test_the_player_may_walk_far_out_and_back():
    assert walked(drawn("#p"), "r" * 500 + "l" * 600, View.ABOVE).actor.pose.cell == (2, 1)


def test_with_a_goal_or_in_first_person_the_rectangle_stops_moves():
    assert walked(drawn("#p >"), "ud", View.ABOVE).actor.steps == 0
    assert walked(drawn("#p"), "frf").actor.steps == 0


def test_the_goal_ends_the_run():
    walk = walked(HALL, "ffffbb")
    assert (walk.finished, walk.actor.steps, walk.actor.pose.cell) == (True, 4, (6, 1))


@pytest.mark.parametrize("map", [map for map in BUNDLED if map.par], ids=lambda map: map.title)
def test_par_is_the_same_in_both_views(map):
    for view in View:
        walk = walked(map, solution(map, view), view)
        assert (walk.finished, walk.actor.steps) == (True, map.par)


def test_a_pasted_solution_is_charged_the_top_speed():
    assert walked(HALL, "lrffff").ms == 2 * TURN_MS + 4 * STEP_MS


def test_slower_play_is_charged_its_real_time_and_bumps_are_free():
    walk = Walk.solo(HALL, View.FIRST_PERSON)
    for ms in range(0, 300, 10):
        walk.act(Action.BACKWARD, ms)
    walk.act(Action.FORWARD, 1000)
    assert (walk.ms, len(walk.game.recording)) == (1000 + STEP_MS, 1)


@pytest.mark.parametrize(
    ("edges", "words"),
    [
        ("WNS. .NSE", ""),
        ("WNSD DNSE", "You pass through a door."),
        ("WNSH HNSE", "A hidden passage!"),
        ("WNSE WNSE", "A wall stops you."),
        ("WNS.\nWNSE", "The map ends here."),
    ],
)
def test_a_move_is_remarked_on(edges, words):
    walk = walked(drawn(edges), "r")
    assert remark(walk.act(Action.FORWARD), walk.sight) == words

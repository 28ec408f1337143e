import base64

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games import solo
from mazehall.games.moves import STEP_MS, TURN_MS, Action, View
from mazehall.games.solo import Rerun, Run, replayed
from mazehall.maps import bundled, formats, generate
from tests.games.drawn import drawn, walked
from tests.routes import solution

BUNDLED = [formats.read(bundled.source(name)).map for name in bundled.NAMES]
HALL = drawn("facing: east\n#p   >#")


def test_a_passage_may_be_one_way():
    map = drawn("facing: east\nWNS. WNSE")
    assert walked(map, "f").pose.cell == (2, 1)
    assert walked(map, "fb").pose.cell == (2, 1)


def test_backward_does_not_turn():
    assert walked(HALL, "ffb").pose == walked(HALL, "f").pose


def test_the_boundary_stops_moves_even_where_it_is_open():
    assert walked(drawn("..S. ..SE"), "flf").steps == 0


def test_the_goal_ends_the_run():
    run = walked(HALL, "ffffbb")
    assert (run.finished, run.steps, run.pose.cell) == (True, 4, (6, 1))


@pytest.mark.parametrize("map", [map for map in BUNDLED if map.par], ids=lambda map: map.title)
def test_par_is_the_same_in_both_views(map):
    for view in View:
        run = walked(map, solution(map, view), view)
        assert (run.finished, run.steps) == (True, map.par)


def test_a_pasted_solution_is_charged_the_top_speed():
    assert walked(HALL, "lrffff").ms == 2 * TURN_MS + 4 * STEP_MS


def test_slower_play_is_charged_its_real_time_and_bumps_are_free():
    run = Run(HALL, View.FIRST_PERSON)
    for ms in range(0, 300, 10):
        run.act(Action.BACKWARD, ms)
    run.act(Action.FORWARD, 1000)
    assert (run.ms, len(run.moves)) == (1000 + STEP_MS, 1)


def test_a_recording_is_bounded(monkeypatch):
    monkeypatch.setattr(solo, "MAX_MOVES", 5)
    run = walked(HALL, "lr" * 9 + "ffff")
    assert (run.finished, run.recorded, len(run.moves)) == (True, False, 5)


@given(
    st.sampled_from([generate.maze(5, 4, 2), generate.dungeon(20, 15, 2), drawn("#p #")]),
    st.sampled_from(View),
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 900)), max_size=200),
)
def test_any_actions_replay_to_the_same_state(map, view, moves):
    run, now = Run(map, view), 0
    for number, pause in moves:
        run.act(Action(number + 4 * (view is View.FIRST_PERSON)), now := now + pause)
    again = replayed(map, view, run.recording())
    assert (again.checksum(), again.pose, again.survey.sides) == (
        run.checksum(),
        run.pose,
        run.survey.sides,
    )


def test_a_rerun_stops_at_any_moment():
    rerun = Rerun(HALL, View.FIRST_PERSON, walked(HALL, "ffff").recording())
    rerun.until(STEP_MS)
    assert (rerun.run.steps, rerun.next_ms) == (2, 2 * STEP_MS)


RECORDED = [
    (
        "maze",
        "eJwFwUkRADAMAkBDPHIQQrV06t9Gd29HwjaSe1Cxg5ISXWO0KZCM9wGg8ggO",
        5,
        2518,
        "9c81c705fd610f90",
    ),
    (
        "dungeon",
        "eJyLNrI01zE0MjAAEUY6RgYmBjpGZmbGOuaGBsY6JiYmBrEAf5cHGQ==",
        7,
        2518,
        "62ad6236d2cb25f5",
    ),
]


@pytest.mark.parametrize(("view", "recording", "steps", "ms", "checksum"), RECORDED)
def test_stored_runs_still_end_as_they_did(view, recording, steps, ms, checksum):
    """If a change of rules breaks this, raise RULES_VERSION and record them again."""
    map = drawn("goal: 3,2\nWN.. .N.D DN.E\nWNSH HNS. ..SE")
    run = replayed(map, View(view), base64.b64decode(recording))
    assert (run.finished, run.steps, run.ms, run.checksum()) == (True, steps, ms, checksum)

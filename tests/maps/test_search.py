"""The search of all states at once must agree with `advance`, one move at a time."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.maps import build, search
from mazehall.maps.geometry import COMPASS, Position
from mazehall.maps.search import gems, graph
from mazehall.maps.search.graph import Graph
from mazehall.maps.step import advance
from mazehall.maps.things import NOTHING, Belongings, ThingKind
from tests.levels import steps_left
from tests.maps.furnished import MAPS, furnished, moved


def explore(map):
    """The steps to each state, with its gems; the steps left from each; and the finished ones."""
    goals, start = set(map.all_goals()), (map.start_position, NOTHING)
    steps, queue, entrances = {start: 0}, [start], {}
    for state in queue:
        for side in () if state[0] in goals else COMPASS:
            after = advance(map, *state, side)[:2]
            entrances.setdefault(after, []).append(state)
            if after not in steps:
                steps[after] = steps[state] + 1
                queue.append(after)
    finished = [state for state in steps if state[0] in goals]
    left, queue = dict.fromkeys(finished, 0), list(finished)
    for state in queue:
        for before in entrances.get(state, ()):
            if before not in left:
                left[before] = left[state] + 1
                queue.append(before)
    return steps, left, finished


def check(map, route, trap):
    steps, left, finished = found = explore(map)
    assert len(route) == map.par == min(steps[state] for state in finished)
    assert moved(map, search.letters(route)).position in set(map.all_goals())
    trapped = steps.keys() - left.keys()
    assert bool(trap) == bool(trapped)
    if trap:
        end = moved(map, search.letters(trap.way_in))[:2]
        assert (end in trapped, end[0]) == (True, trap.position)
        assert len(trap.way_in) == min(steps[state] for state in trapped)
        assert trap.cells == len({position for position, _ in trapped})
    return found


@given(MAPS.filter(lambda map: len(map.numbers) < 16))
def test_a_solution_is_what_single_moves_find(map):
    solution = pickle.loads(pickle.dumps(search.solve(map)))
    steps, left, finished = check(map, solution.route, solution.trap)
    to_goal = steps_left(map)
    assert {state: to_goal(*state) for state in steps} == dict.fromkeys(steps) | left
    assert solution.all_gems == any(held.gems == map.count(ThingKind.GEM) for _, held in finished)
    reached = {((x + 1, y + 1), floor + 1) for floor, y, x in np.argwhere(solution.reached)}
    assert reached == {position for position, _ in steps}


@given(st.lists(st.sampled_from([0, 0, 0, 1, 4, 16, 64, 5, 80, 85]), min_size=16, max_size=16))
def test_the_faster_search_of_a_plain_map_finds_the_same(edges):
    map = build.maze(4, bytes(edges), goals=[(3, 2), (1, 4)])
    assert map.par == search.solve(map).par
    if map.par:
        check(map, search.route(map), search.trap(map))


@given(st.integers(0, 99))
def test_wide_layers_and_narrow_ones_count_alike(seed):
    table = np.random.default_rng(seed).integers(0, 300, (300, 2), np.int32)
    for links in (Graph.forward(table), Graph.backward(table)):
        found = []
        for wide in (1, 1000):
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(graph, "_WIDE", wide)
                patch.setattr(graph, "_MAX_LINKS", 40)
                found.append(links.steps_from([0, 1]).tolist())
        assert found[0] == found[1]


def test_steps_left_are_known_for_a_state_that_no_run_gets_into():
    to_goal = steps_left(furnished("a#p>A ."))
    assert to_goal(Position((6, 1)), NOTHING) is None
    assert to_goal(Position((6, 1)), Belongings(keys=1, gems=3, torch=True)) == 2


@pytest.mark.parametrize(
    ("floors", "possible"),
    [
        (["*p*>"], True),
        (["p>*"], False),  # the run ends first
        (["o.p.o", ".*>*."], False),
        (["o*p*o", "..>.."], True),
        (["op>", ".*#"], False),  # only in a trap
        (["o#.\np.o", ".*>\n##."], True),
    ],
)
def test_whether_one_run_can_take_all_gems(floors, possible):
    assert search.solve(furnished(*floors)).all_gems is possible


@pytest.mark.parametrize("bound", ["MAX_LINKS", "MAX_TRIES"])
def test_past_its_bound_the_search_for_gems_claims_nothing(monkeypatch, bound):
    map = furnished("o.p.o", ".*>*.")
    monkeypatch.setattr(gems, bound, 1)
    assert search.solve(map).all_gems is None

from itertools import islice, pairwise

import pytest

from benchmarks import walks
from mazehall.games.engine.moves import View
from mazehall.games.walk import Walk


def walk(map, seed, length):
    return "".join(islice(walks.explore(map, seed), length))


@pytest.mark.parametrize("side", [32, 101])
def test_walks_explore_differently_with_a_few_bumps(side):
    map = walks.map_called(walks.map_name(side))
    many = [walk(map, seed, 200) for seed in range(20)]
    trails = [walks.trail(map, keys) for keys in many]
    bumps = sum(before == after for trail in trails for before, after in pairwise(trail))
    assert len(set(many)) == 20
    assert 0 < bumps < 0.1 * 20 * 200
    assert all(len({pose.cell for pose in trail}) > 50 for trail in trails)
    assert walk(map, 0, 200) == many[0]


@pytest.mark.parametrize("seed", range(5))
def test_a_walk_never_finishes_and_counts_its_steps_as_the_game_does(seed):
    map = walks.map_called(walks.map_name(4, seed))
    run, keys = Walk.solo(map, View.FIRST_PERSON), walk(map, seed, 500)
    for key in keys:
        run.act(walks.ACTIONS[key], 0)
    assert not run.finished
    assert run.actor.steps == walks.steps(map, keys) > 100

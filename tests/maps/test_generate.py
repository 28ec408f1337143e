import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mazehall.maps import formats, generate, search
from mazehall.maps.geometry import COMPASS, Edge, beside
from mazehall.maps.model import MapError
from mazehall.maps.step import step
from tests.maps.reading import read

seeds = st.integers(0, 2**128)


def cells(map):
    return {map.cell(index) for index in range(map.width * map.height)}


def passages(map):
    """Each inner edge that can be crossed, with the edge on its far side."""
    return [
        (map.edge(cell, side), map.edge(beside(cell, side), side.back))
        for cell in cells(map)
        for side in COMPASS
        if step(map, cell, side)
    ]


def check_playable(map):
    floor = {cell for cell in cells(map) if not map.is_block(cell)}
    assert len(list(map.goals())) == 1
    assert set(search.distances(map, map.goals(), backward=True)) == floor
    assert set(search.distances(map, [map.start])) == floor
    assert map.edge(map.start, map.facing) is Edge.OPEN
    reading = read(formats.write(map))
    assert (reading.map, reading.warnings) == (map, ())


@given(st.integers(3, 18), st.integers(3, 18), seeds)
@example(3, 100, 0)
def test_a_maze_has_loops_doors_and_one_way_passages_but_no_trap(width, height, seed):
    map = generate.maze(width, height, seed)
    check_playable(map)
    assert (map.width, map.height) == (width, height)
    assert map.par >= width + height - 2
    ways = passages(map)
    assert (Edge.DOOR, Edge.DOOR) in ways
    assert (Edge.OPEN, Edge.WALL) in ways
    assert len(ways) > 2 * width * height


@given(st.integers(3, 18), st.integers(3, 18), seeds)
def test_a_perfect_maze_is_a_tree(width, height, seed):
    map = generate.maze(width, height, seed, perfect=True)
    check_playable(map)
    assert passages(map) == [(Edge.OPEN, Edge.OPEN)] * 2 * (width * height - 1)


@given(st.integers(15, 60), st.integers(15, 30), seeds)
@example(200, 15, 0)
@example(15, 200, 0)
def test_a_dungeon_is_enclosed_and_connected(width, height, seed):
    map = generate.dungeon(width, height, seed)
    check_playable(map)
    assert (map.width, map.height) == (width, height)
    assert map.par >= (width + height) // 4
    assert set(map.rows[0] + map.rows[-1] + "".join(row[0] + row[-1] for row in map.rows)) == {"#"}


def test_a_seed_always_gives_the_same_map():
    assert generate.maze(16, 10, 1).digest[:16] == "58673bcda42a5059"
    assert generate.maze(100, 100, 2**127 + 5).digest[:16] == "3c4a0cca522ab8c2"
    assert generate.maze(9, 9, 7, perfect=True).digest[:16] == "08b9c4cd68d640f8"
    assert generate.dungeon(78, 20, 1).digest[:16] == "58e3db47228fbf8a"


@pytest.mark.parametrize("make", [generate.maze, generate.dungeon])
def test_seeds_change_the_map_but_not_its_title(make):
    maps = {make(20, 20, seed) for seed in (1, 2, 2**64 + 1)}
    assert len(maps) == 3
    assert len({map.title for map in maps}) == 1


@pytest.mark.parametrize(
    ("make", "sides"),
    [(generate.maze, generate.MAZE_SIDES), (generate.dungeon, generate.DUNGEON_SIDES)],
)
def test_sizes_past_the_limits_are_refused(make, sides):
    for size in ((sides[0] - 1, sides[0]), (sides[0], sides[-1] + 1), (10**30, -1)):
        with pytest.raises(MapError, match=f"from {sides[0]} to {sides[-1]}"):
            make(*size, 1)

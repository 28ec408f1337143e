from hypothesis import given
from hypothesis import strategies as st

from mazehall.games.modes.terrain import Arena, grid_of
from mazehall.maps import build, search
from mazehall.maps.geometry import COMPASS, beside
from mazehall.maps.step import step


@st.composite
def tangles(draw):
    width, height = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    edges = draw(st.binary(min_size=width * height, max_size=width * height))
    return build.maze(width, edges, (1, 1), [(width, height)])


@given(tangles())
def test_the_grid_allows_just_the_steps_that_the_map_does(map):
    grid = grid_of(map)
    for index in range(len(map.edges)):
        cell = map.cell(index)
        onward = [beside(cell, side) for side in COMPASS if step(map, cell, side)]
        assert [map.cell(neighbour) for neighbour in grid.onward(index)] == onward


@given(tangles(), st.booleans())
def test_the_arena_is_the_largest_part_that_can_be_reached_and_left(map, with_exit):
    with_exit = with_exit and map.par is not None
    reach = {cell: search.distances(map, [cell]) for cell in search.distances(map, [map.start])}
    parts = [
        {map.index(other) for other in onward if cell in reach[other]}
        for cell, onward in reach.items()
        if not with_exit or any(map.is_goal(other) for other in onward)
    ]
    arena = Arena(map, with_exit=with_exit)
    assert arena.inside in parts and len(arena.cells) == max(len(part) for part in parts)
    assert arena.grid.steps(arena.cells[-1], len(map.edges)).keys() == arena.inside

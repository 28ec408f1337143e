"""The searches that work on all cells at once must agree with `step`."""

from hypothesis import given
from hypothesis import strategies as st

from mazehall.maps import build, search
from mazehall.maps.geometry import COMPASS
from mazehall.maps.routes import Grid, route
from mazehall.maps.step import exits, step


@st.composite
def maps(draw):
    """A maze with any edges at all, or a dungeon."""
    width, height = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    if draw(st.booleans()):
        return build.maze(width, draw(st.binary(min_size=width * height, max_size=width * height)))
    row = st.text(" .#", min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=height, max_size=height))
    return build.dungeon([" " + line for line in rows], (1, 1))


def onward(map, cell):
    return [target for side in COMPASS if (target := step(map, cell, side))]


def distances_by_steps(map, origin):
    found, queue = {origin: 0}, [origin]
    for cell in queue:
        for target in onward(map, cell):
            if target not in found:
                found[target] = found[cell] + 1
                queue.append(target)
    return found


@given(maps())
def test_exits_are_the_steps_that_succeed(map):
    succeeds = exits(map)
    for index in range(len(map.edges)):
        x, y = cell = map.cell(index)
        assert list(succeeds[:, y - 1, x - 1]) == [bool(step(map, cell, side)) for side in COMPASS]


@given(maps())
def test_distances_count_steps_forward_and_backward(map):
    cells = [map.cell(index) for index in range(len(map.edges))]
    by_steps = {cell: distances_by_steps(map, cell) for cell in cells}
    assert search.distances(map, [map.start]) == by_steps[map.start]
    to_start = {cell: found[map.start] for cell, found in by_steps.items() if map.start in found}
    assert search.distances(map, [map.start], backward=True) == to_start


@given(maps())
def test_a_route_is_a_shortest_run_of_steps(map):
    grid, trail = Grid(map.width, bytearray(search.links(map, backward=False))), {}
    reached = [index for layer in grid.spread(map.index(map.start), trail) for index in layer]
    expected = distances_by_steps(map, map.start)
    assert {map.cell(index) for index in reached} == expected.keys()
    for end in reached:
        cell, way = map.start, route(trail, end)
        for index in reversed(way):
            assert map.cell(index) in onward(map, cell)
            cell = map.cell(index)
        assert (cell, len(way)) == (map.cell(end), expected[map.cell(end)])

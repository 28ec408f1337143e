"""Rooms and corridors. The rock is cut into plots, each with one room, and neighbours are joined.

A tree of corridors joins every room, and a few more make loops. All floor is connected.
"""

from itertools import pairwise, product
from typing import NamedTuple

from mazehall.maps import build, search
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import BLOCK, COMPASS, GOAL, Cell, beside
from mazehall.maps.model import Map

_PLOT_WIDTH, _PLOT_HEIGHT = 12, 6  # the least, where there is room for two; a character is tall
_LOOP_CHANCE = 0.3
_BRANCH_CHANCE = 0.2
_LITTER = ("", "", ".", ".,", '"', "~")  # what may lie about in one room
_LITTER_CHANCE = 0.2

_Floor = dict[Cell, str]


class _Room(NamedTuple):
    columns: range
    rows: range

    @property
    def centre(self) -> Cell:
        return self.columns[len(self.columns) // 2], self.rows[len(self.rows) // 2]


def make(width: int, height: int, dice: Dice, *, loops: bool = True) -> Map:
    """With no loops it has more side branches, for things to be hidden in."""
    across, down = _plots(width, _PLOT_WIDTH), _plots(height, _PLOT_HEIGHT)
    rooms = {
        (i, j): _Room(_span(columns, dice), _span(rows, dice))
        for (j, rows), (i, columns) in product(enumerate(down), enumerate(across))
    }
    floor: _Floor = {}
    for room in rooms.values():
        _furnish(floor, room, dice)
    corner = dice.pick((0, len(across) - 1)), dice.pick((0, len(down) - 1))
    for first, second in _links(list(rooms), corner, dice, loops):
        dig = _corridor_east if first[1] == second[1] else _corridor_south
        for cell in dig(rooms[first], rooms[second], dice):
            floor.setdefault(cell, " ")

    def lines() -> list[str]:
        columns, rows = range(1, width + 1), range(1, height + 1)
        return ["".join(floor.get((x, y), BLOCK) for x in columns) for y in rows]

    start = rooms[corner].centre
    floor[start] = " "
    steps = search.distances(build.dungeon(lines(), start), [start])
    floor[max((room.centre for room in rooms.values()), key=steps.__getitem__)] = GOAL
    title = "A Random Dungeon" if loops else "A Locked Dungeon"
    return build.dungeon(lines(), start, title=title)  # north of a centre is floor


def _plots(side: int, least: int) -> list[range]:
    """Where rooms may lie along one side, with a line of rock between them and at both ends."""
    count = max(2, (side - 1) // least)
    lines = [1 + (side - 1) * index // count for index in range(count + 1)]
    return [range(before + 1, after) for before, after in pairwise(lines)]


def _span(plot: range, dice: Dice) -> range:
    length = dice.between(max(3, len(plot) // 2), len(plot) - 1)
    offset = dice.between(0, len(plot) - length)
    return plot[offset : offset + length]


def _furnish(floor: _Floor, room: _Room, dice: Dice) -> None:
    """Clears a room, and leaves litter or a pair of pillars to know it by."""
    litter = dice.pick(_LITTER)
    for cell in product(room.columns, room.rows):
        floor[cell] = dice.pick(litter) if litter and dice.chance(_LITTER_CHANCE) else " "
    if not litter and len(room.columns) >= 7:
        for x in (room.columns[1], room.columns[-2]):
            del floor[x, room.centre[1]]


def _links(plots: list[Cell], root: Cell, dice: Dice, loops: bool) -> list[tuple[Cell, Cell]]:
    """Pairs of neighbouring plots, the west or north one first: a depth-first tree, and loops."""
    links, trail, unseen = [], [root], set(plots) - {root}
    while trail:
        if not loops and dice.chance(_BRANCH_CHANCE):
            trail.append(trail.pop(dice.between(0, len(trail) - 1)))
        if onward := [plot for side in COMPASS if (plot := beside(trail[-1], side)) in unseen]:
            trail.append(dice.pick(onward))
            unseen.remove(trail[-1])
            links.append((min(trail[-2:]), max(trail[-2:])))
        else:
            trail.pop()
    pairs = {((i, j), other) for i, j in plots for other in ((i + 1, j), (i, j + 1))}
    spare = sorted(pair for pair in pairs.difference(links) if pair[1] in plots)
    return links + [pair for pair in spare if loops and dice.chance(_LOOP_CHANCE)]


def _corridor_south(first: _Room, second: _Room, dice: Dice) -> list[Cell]:
    mirrored = _Room(first.rows, first.columns), _Room(second.rows, second.columns)
    return [(x, y) for y, x in _corridor_east(*mirrored, dice)]


def _corridor_east(first: _Room, second: _Room, dice: Dice) -> list[Cell]:
    """Out of one room, along the rock between the two, and into the other."""
    gap = range(first.columns[-1] + 1, second.columns[0])
    shared = [y for y in first.rows if y in second.rows]
    if shared and (len(gap) < 3 or dice.chance(0.5)):
        row = dice.pick(shared)
        return [(x, row) for x in gap]
    out, into = dice.pick(first.rows), dice.pick(second.rows)
    bend = dice.pick(gap[1:-1] or gap)
    return [
        *((x, out) for x in range(gap[0], bend)),
        *((bend, y) for y in range(min(out, into), max(out, into) + 1)),
        *((x, into) for x in range(bend, gap[-1] + 1)),
    ]

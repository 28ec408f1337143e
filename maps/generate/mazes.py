"""Edge mazes. A tree of two-way passages joins every cell, and all else is added to it.

So a one-way passage is only ever a second route, and there can be no trap.
"""

from mazehall.maps import build, paths
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, beside
from mazehall.maps.model import Map

_WANDER = 0.85  # the chance of digging on from the newest cell, and not branching off an old one
_CELLS_A_HALL = 60
_CELLS_A_LOOP = 14

_Side = tuple[Cell, Direction]


class _Plan:
    """A maze being dug. At first every edge is a wall."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]
        self.edges = {cell: [Edge.WALL] * 4 for cell in self.cells}

    def inner_sides(self, cell: Cell) -> list[Direction]:
        return [side for side in COMPASS if beside(cell, side) in self.edges]

    def join(self, cell: Cell, side: Direction, edge: Edge = Edge.OPEN) -> None:
        self.edges[cell][side] = self.edges[beside(cell, side)][side.back] = edge

    def map(self, start: Cell, goals: tuple[Cell, ...] = (), title: str = "") -> Map:
        packed = bytes(n | e << 2 | s << 4 | w << 6 for n, e, s, w in self.edges.values())
        sides = self.edges[start]
        facing = Direction(sides.index(Edge.OPEN if Edge.OPEN in sides else Edge.DOOR))
        return build.maze(self.width, packed, start, goals, facing, title)


def make(width: int, height: int, dice: Dice, *, perfect: bool) -> Map:
    plan = _Plan(width, height)
    start = dice.pick((1, width)), dice.pick((1, height))
    _dig(plan, start, dice)
    if not perfect:
        _clear_halls(plan, start, dice)
        _add_loops(plan, start, dice)
    _, goal = paths.destination(plan.map(start))
    return plan.map(start, (goal,), "A Perfect Maze" if perfect else "A Random Maze")


def _dig(plan: _Plan, start: Cell, dice: Dice) -> None:
    """The growing-tree method: winding corridors, with a fork every few steps."""
    active, dug = [start], {start}
    while active:
        index = len(active) - 1
        if not dice.chance(_WANDER):
            index = dice.between(max(0, index - plan.width - plan.height), index)
        cell = active[index]
        if sides := [side for side in plan.inner_sides(cell) if beside(cell, side) not in dug]:
            plan.join(cell, side := dice.pick(sides))
            active.append(beside(cell, side))
            dug.add(active[-1])
        else:
            del active[index]


def _clear_halls(plan: _Plan, start: Cell, dice: Dice) -> None:
    """Small rooms with a door at each way in: landmarks, in a place where all looks alike."""
    taken = {start, *(beside(start, side) for side in COMPASS)}
    for _ in range(len(plan.cells) // _CELLS_A_HALL):
        width, height = dice.pick(((2, 2), (3, 2), (2, 3)))
        left, top = dice.between(1, plan.width - width + 1), dice.between(1, plan.height - height + 1)
        hall = [(left + dx, top + dy) for dy in range(height) for dx in range(width)]
        if taken.isdisjoint(hall):
            for cell in hall:
                for side in plan.inner_sides(cell):
                    taken.add(beside(cell, side))
                    if beside(cell, side) in hall:
                        plan.join(cell, side)
                    elif plan.edges[cell][side] is Edge.OPEN:
                        plan.join(cell, side, Edge.DOOR)


def _add_loops(plan: _Plan, start: Cell, dice: Dice) -> None:
    """Breaks through walls, dead ends first, so that someone who is chased has a way out.

    The walls whose breach would cut the most from the walk open only towards the start.
    """
    depth = paths.distances(plan.map(start), [start])
    walls = dice.shuffled(
        (cell, side)
        for cell in plan.cells
        for side in plan.inner_sides(cell)
        if plan.edges[cell][side] is Edge.WALL
    )
    breaches: list[_Side] = []
    wanted = max(2, len(plan.cells) // _CELLS_A_LOOP)
    for dead_ends_only in (True, False):
        for cell, side in walls:
            fits = not dead_ends_only or _ends_long_loop(plan, cell, side)
            if fits and len(breaches) < wanted and plan.edges[cell][side] is Edge.WALL:
                plan.join(cell, side)
                outward = depth[cell] < depth[beside(cell, side)]
                breaches.append((beside(cell, side), side.back) if outward else (cell, side))
    breaches.sort(key=lambda breach: depth[beside(*breach)] - depth[breach[0]])
    share = max(1, len(breaches) // 4)
    for cell, side in breaches[:share]:
        plan.edges[beside(cell, side)][side.back] = Edge.WALL
    for cell, side in breaches[share : 2 * share]:
        plan.join(cell, side, Edge.DOOR)


def _ends_long_loop(plan: _Plan, cell: Cell, side: Direction) -> bool:
    """Whether this is a dead end's far wall. A side wall tends to close a loop of four cells."""
    edges = plan.edges[cell]
    return edges.count(Edge.WALL) == 3 and edges[side.back] is not Edge.WALL

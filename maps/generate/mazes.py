"""Edge mazes. A tree of two-way passages joins every cell, and all else is added to it.

So a one-way passage is only ever a second route, and there can be no trap.
"""

from collections.abc import Iterable
from itertools import product

from mazehall.maps import build, search
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, beside
from mazehall.maps.model import Map

_WANDER = 0.85  # the chance of digging on from the newest cell, and not branching off an old one
_CELLS_A_HALL = 60
_CELLS_A_LOOP = 12
_CELLS_A_SHORT_LOOP = 10  # that is tried
_SHORT_DETOURS = range(5, 10)  # steps round a wall

_Side = tuple[Cell, Direction]


class Plan:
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
        facing = Direction(self.edges[start].index(Edge.OPEN))
        return build.maze(self.width, packed, start, goals, facing, title)


def make(width: int, height: int, dice: Dice, *, perfect: bool) -> Map:
    plan = Plan(width, height)
    start = dice.pick((1, width)), dice.pick((1, height))
    halls = {} if perfect else _clear_halls(plan, start, dice)
    dig(plan, start, halls, dice)
    if not perfect:
        _add_loops(plan, start, dice)
    _, goal = search.destination(plan.map(start))
    return plan.map(start, (goal,), "A Perfect Maze" if perfect else "A Random Maze")


def with_narrows(width: int, height: int, dice: Dice) -> Map:
    """A maze whose loops are all short, so that there are cells which every route must pass."""
    plan = Plan(width, height)
    start = dice.pick((1, width)), dice.pick((1, height))
    dig(plan, start, _clear_halls(plan, start, dice), dice)
    for cell in dice.shuffled(plan.cells)[: len(plan.cells) // _CELLS_A_SHORT_LOOP]:
        if _detour(plan, cell, side := dice.pick(plan.inner_sides(cell))) in _SHORT_DETOURS:
            plan.join(cell, side, dice.pick((Edge.OPEN, Edge.DOOR)))
    _, goal = search.destination(plan.map(start))
    return plan.map(start, (goal,), "A Locked Maze")


def _detour(plan: Plan, cell: Cell, side: Direction) -> int | None:
    """The steps to the cell on that side, if they are few."""
    near = {cell}
    for steps in range(1, _SHORT_DETOURS.stop):
        near |= {
            beside(it, way)
            for it in near
            for way in COMPASS
            if plan.edges[it][way] is not Edge.WALL
        }
        if beside(cell, side) in near:
            return steps
    return None


def _clear_halls(plan: Plan, start: Cell, dice: Dice) -> dict[Cell, list[Cell]]:
    """Small rooms, by each of their cells: landmarks, in a place where all looks alike."""
    halls: dict[Cell, list[Cell]] = {}
    taken = {start, *(beside(start, side) for side in COMPASS)}
    for _ in range(len(plan.cells) // _CELLS_A_HALL):
        width, height = dice.pick(((2, 2), (3, 2), (2, 3)))
        left = dice.between(1, plan.width - width + 1)
        top = dice.between(1, plan.height - height + 1)
        hall = [(left + dx, top + dy) for dy in range(height) for dx in range(width)]
        if taken.isdisjoint(hall):
            for cell, side in product(hall, COMPASS):
                halls[cell] = hall
                taken.add(beside(cell, side))
                if beside(cell, side) in hall:
                    plan.join(cell, side)
    return halls


def dig(
    plan: Plan, start: Cell, halls: dict[Cell, list[Cell]], dice: Dice, shunned: Iterable[Cell] = ()
) -> None:
    """The growing-tree method: winding corridors that fork often, with doors to the halls."""
    active, dug = [start], {start, *shunned}
    while active:
        index = len(active) - 1
        if not dice.chance(_WANDER):
            index = dice.between(max(0, index - plan.width - plan.height), index)
        cell = active[index]
        if sides := [side for side in plan.inner_sides(cell) if beside(cell, side) not in dug]:
            target = beside(cell, side := dice.pick(sides))
            plan.join(cell, side, Edge.DOOR if cell in halls or target in halls else Edge.OPEN)
            reached = halls.get(target, [target])
            active += dice.shuffled(reached)
            dug.update(reached)
        else:
            del active[index]


def _add_loops(plan: Plan, start: Cell, dice: Dice) -> None:
    """Breaks through walls, dead ends first, so that someone who is chased has a way out.

    The walls whose breach would cut the most from the walk open only towards the start.
    """
    depth = search.distances(plan.map(start), [start])
    walls = dice.shuffled(
        (cell, side)
        for cell in plan.cells
        for side in plan.inner_sides(cell)
        if plan.edges[cell][side] is Edge.WALL
    )
    breaches: list[_Side] = []
    wanted = max(2, len(plan.cells) // _CELLS_A_LOOP)
    for choosy in (True, False):
        for cell, side in walls:
            fits = not choosy or _is_worth_breaching(plan, cell, side)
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


def _is_worth_breaching(plan: Plan, cell: Cell, side: Direction) -> bool:
    """Whether this wall closes a dead end, and going round it takes more than three steps."""

    def is_short_detour(aside: Direction) -> bool:
        steps = ((cell, aside), (beside(cell, aside), side), (beside(cell, side), aside))
        return all(plan.edges[here][way] is not Edge.WALL for here, way in steps)

    dead_end = plan.edges[cell].count(Edge.WALL) == 3
    return dead_end and not any(map(is_short_detour, (side.left, side.right)))

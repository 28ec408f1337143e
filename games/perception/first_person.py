"""What the two first-person views are given of a floor."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from mazehall.games.engine.moves import Pose
from mazehall.games.perception.appearance import Appearance
from mazehall.games.perception.cone import ALL_RAYS, Face, Spot, end_of_sight
from mazehall.games.perception.explored import Explored
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.maps.geometry import EDGES, OFFSETS, Cell, Direction, Edge, beside

DEPTH = 3  # of the 16x15 view, which therefore reaches no further than sight in the dark


class Abreast(NamedTuple):
    """Three cells abreast, each with its edges as in `Map.edges`.

    A cell outside the map is 0, and so is a centre cell that a nearer edge hides.
    """

    left: int
    centre: int
    right: int
    goal: bool  # in the centre


# A side that stops rays: where in the view, which way it lies, its edge, and those rays. An open
# edge is the end of the map, or of sight.
SeenWall = tuple[Face, int, Edge, int]
# A cell in the wide view: where in the view and on the map, its walls, any goal, and any thing.
Seen = tuple[Spot, Cell, list[SeenWall], bool, SeenThing | None]


def rows_ahead(appearance: Appearance, pose: Pose) -> list[Abreast]:
    floor, edges, ((x, y), facing) = appearance.floor, appearance.edges, pose
    dx, dy = OFFSETS[facing]
    room = (y - 1, floor.width - x, floor.height - y, x - 1)  # cells to the boundary, by side
    index, along, across = floor.index((x, y)), dy * floor.width + dx, dx * floor.width - dy
    rows, clear = [], True
    for _ in range(min(DEPTH, room[facing] + 1)):
        left = edges(index - across) if room[facing - 1] else 0
        right = edges(index + across) if room[facing - 3] else 0
        centre = edges(index) if clear else 0
        goal = clear and appearance.goals and floor.goal_mask[index] > 0
        rows.append(Abreast(left, centre, right, goal))
        clear = clear and not centre >> 2 * facing & 3
        index += along
    return rows


def things_ahead(appearance: Appearance, pose: Pose) -> Iterator[tuple[Cell, SeenThing]]:
    """Those in the clear cells ahead, and in the cells that open off them."""
    floor, (cell, facing) = appearance.floor, pose

    def is_clear(side: Direction) -> bool:
        return floor.edge(cell, side) is Edge.OPEN and beside(cell, side) in floor

    for _ in range(DEPTH):
        sides = [beside(cell, side) for side in (facing.left, facing.right) if is_clear(side)]
        for near in (cell, *sides):
            if thing := appearance.thing(near):
                yield near, thing
        if not is_clear(facing):
            return
        cell = beside(cell, facing)


def cast(appearance: Appearance, pose: Pose, cone: Spot, explored: Explored | None) -> list[Seen]:
    """Follows a cone's rays until edges stop them, and notes all that they meet."""
    floor, ((left, top), facing) = appearance.floor, pose
    (dx, dy), width, height = OFFSETS[facing], floor.width, floor.height
    furnished = bool(floor.things)
    seen: list[Seen] = []
    layer = {cone: ALL_RAYS}
    while layer:
        following: dict[Spot, int] = {}
        for spot, rays in layer.items():
            x, y = left + spot.y * dx - spot.x * dy, top + spot.y * dy + spot.x * dx
            edges = appearance.edges(index := (y - 1) * width + x - 1)
            at_boundary = y == 1, x == width, y == height, x == 1
            walls, sides = [], 0
            for face in spot.faces:
                if passing := rays & face.rays:
                    side = (facing + face.side) % 4
                    sides |= 1 << side
                    if (edge := edges >> 2 * side & 3) or at_boundary[side] or not face.beyond:
                        walls.append((face, side, EDGES[edge], passing))
                    else:
                        following[face.beyond] = following.get(face.beyond, 0) | passing
            goal = appearance.goals and floor.goal_mask[index] > 0
            thing = appearance.thing((x, y)) if furnished else None
            seen.append((spot, (x, y), walls, goal, thing))
            if explored:
                explored.note(index, sides, edges, goal)
        layer = following
    return seen


def darkened(seen: list[Seen], hidden: Container[Cell]) -> Iterator[Seen]:
    """These cells look empty, and end the rays that enter them. Each ray still ends just once."""
    going = ALL_RAYS
    for spot, cell, walls, goal, thing in seen:
        if cell in hidden:
            walls = [(end_of_sight(face), face.side, Edge.OPEN, face.rays) for face in spot.faces]
            goal, thing = False, None
        met = [(face, side, edge, rays & going) for face, side, edge, rays in walls if rays & going]
        going &= ~sum(rays for *_, rays in met)
        yield spot, cell, met, goal, thing

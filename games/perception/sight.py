"""All that one player may know, now and remembered. Views and bots read nothing else.

Hidden passages, goals and fog are decided here: a hidden passage is a wall until it has been
used, and no cell is remembered until it has been seen. The map itself stays private.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from mazehall.games.engine.events import Stepped
from mazehall.games.engine.moves import Pose, View, start_of
from mazehall.games.engine.snapshot import Actor
from mazehall.games.figure import Figure
from mazehall.games.perception.cone import ALL_RAYS, REACH, Face, Spot, Stance, spot_at
from mazehall.games.perception.explored import ALL_SIDES, GOAL_SHIFT, SEEN_SHIFT, Explored
from mazehall.games.perception.line_of_sight import visible
from mazehall.games.perception.situation import Situation
from mazehall.maps.geometry import (
    BLOCK,
    COMPASS,
    EDGES,
    GOAL,
    OFFSETS,
    Cell,
    Direction,
    Edge,
    Extent,
    beside,
)
from mazehall.maps.model import Map
from mazehall.maps.step import step
from mazehall.maps.themes import known_theme

DEPTH = 3  # of the 16x15 view
MAX_FOUND = 30_000  # cells with a hidden passage that has been used


class Abreast(NamedTuple):
    """Three cells abreast, each with its edges as in `Map.edges`.

    A cell outside the map is 0, and so is a centre cell that a nearer edge hides.
    """

    left: int
    centre: int
    right: int
    goal: bool  # in the centre


# A cell in the wide view: where in the view, where on the map, the sides that stop rays, and
# whether it is a goal. An open edge among those is the end of the map, or of sight.
Seen = tuple[Spot, Cell, list[tuple[Face, int, Edge]], bool]


def _disguised(edges: int, found: int) -> int:
    """A cell's edges, with walls for the hidden passages that have not been used."""
    for side in COMPASS:
        if edges >> 2 * side & 3 == Edge.HIDDEN and not found >> side & 1:
            edges ^= (Edge.HIDDEN ^ Edge.WALL) << 2 * side
    return edges


# By the sides that have been used, a table from a cell's edges to how they look.
_AS_FOUND = [bytes(_disguised(edges, found) for edges in range(256)) for found in range(16)]


class Sight:
    def __init__(self, map: Map, view: View, *, lit: bool = False, goals: bool = True) -> None:
        self.view = view
        self.lit = lit  # whether the whole map is in plain sight
        self.extent = Extent(map.width, map.height)
        self.is_dungeon = bool(map.rows)
        self.theme = known_theme(map.theme)
        self.actor = Actor(start_of(map))
        self.explored = Explored(0 if lit else len(map.edges))
        self._map = map
        self._goals = goals  # whether they are shown; in tag they mean nothing
        self._found: dict[int, int] = {}  # by cell index, a bit for each hidden passage used
        self._figures: Sequence[Figure] = ()
        self._situation: Situation | None = None
        self._seat: int | None = None

    # Taking things in.

    def see(self, situation: Situation, seat: int) -> None:
        self.surround(situation, seat)
        self.follow(situation.snapshot.actors[seat])

    def follow(self, actor: Actor) -> None:
        """Takes in an actor's latest step, and what can be seen from where they are."""
        if actor.last_step and actor.last_step != self.actor.last_step:
            self._cross(actor.last_step)
        self.actor = actor
        if not self.lit and actor.pose.cell in self._map:
            if self.view is View.ABOVE:
                for cell in visible(self._map, actor.pose.cell):
                    self._note(self._map.index(cell), ALL_SIDES)
            else:
                self._look_ahead(actor.pose)

    def surround(self, situation: Situation, seat: int | None) -> None:
        """Takes in the world and its figures, apart from the one in the player's own seat."""
        self._situation, self._seat = situation, seat
        if situation.map is not self._map:
            if self.lit and situation.map.edges != self._map.edges:
                self.explored.revisions += 1
            self._map = situation.map

    def show(self, figures: Iterable[Figure]) -> None:
        """Takes in figures that are no part of the game, such as a ghost."""
        in_line = None if self.lit else visible(self._map, self.pose.cell)
        self._figures = [one for one in figures if in_line is None or one.cell in in_line]

    def whole(self) -> "Sight":
        """All of the map from above, for when the game is over."""
        sight = Sight(self._map, View.ABOVE, lit=True, goals=self._goals)
        sight.actor, sight._found = self.actor, self._found
        return sight

    # Now.

    @property
    def pose(self) -> Pose:
        return self.actor.pose

    @property
    def figures(self) -> Sequence[Figure]:
        """Those in a clear line, in any direction."""
        if not (situation := self._situation):
            return self._figures
        return situation.everyone() if self.lit else situation.seen_from(self.pose.cell, self._seat)

    @property
    def marks_player(self) -> bool:
        """False for a spectator above a round, where every runner is one of the figures."""
        return not (self.lit and self._situation and self._situation.mode.shows_runners)

    @property
    def senses(self) -> Any:
        """What the mode lets this player tell without seeing it."""
        assert self._situation and self._seat is not None
        return self._situation.mode.senses(self._situation.snapshot, self._seat)

    def edge(self, side: Direction) -> Edge:
        """A side of the player's own cell."""
        return EDGES[self._edges(self._map.index(self.pose.cell)) >> 2 * side & 3]

    def ahead(self) -> list[Abreast]:
        """The player's own row of cells and those beyond it, as far as the 16x15 view goes."""
        map, ((x, y), facing) = self._map, self.actor.pose
        dx, dy = OFFSETS[facing]
        room = (y - 1, map.width - x, map.height - y, x - 1)  # cells to the boundary, by side
        index, along, across = map.index((x, y)), dy * map.width + dx, dx * map.width - dy
        rows, clear = [], True
        for _ in range(min(DEPTH, room[facing] + 1)):
            left = self._edges(index - across) if room[facing - 1] else 0
            right = self._edges(index + across) if room[facing - 3] else 0
            centre = self._edges(index) if clear else 0
            goal = clear and self._goals and map.goal_mask[index] > 0
            rows.append(Abreast(left, centre, right, goal))
            clear = clear and not centre >> 2 * facing & 3
            index += along
        return rows

    def look(self, pose: Pose, stance: Stance) -> list[Seen]:
        """What the wide view shows, the nearest first. All of it is remembered.

        The pose is the player's own or, while a move glides, the one before.
        """
        map, ((left, top), facing) = self._map, pose
        (dx, dy), width, height = OFFSETS[facing], map.width, map.height
        seen: list[Seen] = []
        layer = {spot_at(stance, REACH, 0, 0): ALL_RAYS}
        while layer:
            following: dict[Spot, int] = {}
            for spot, rays in layer.items():
                x, y = left + spot.y * dx - spot.x * dy, top + spot.y * dy + spot.x * dx
                edges = self._edges(index := (y - 1) * width + x - 1)
                at_boundary = y == 1, x == width, y == height, x == 1
                walls, sides = [], 0
                for face in spot.faces:
                    if passing := rays & face.rays:
                        side = (facing + face.side) % 4
                        sides |= 1 << side
                        if (edge := edges >> 2 * side & 3) or at_boundary[side] or not face.beyond:
                            walls.append((face, side, EDGES[edge]))
                        else:
                            following[face.beyond] = following.get(face.beyond, 0) | passing
                goal = self._goals and map.goal_mask[index] > 0
                seen.append((spot, (x, y), walls, goal))
                if not self.lit:
                    self.explored.note(index, sides, edges, goal)
            layer = following
        return seen

    def cells_in_view(self) -> list[Cell]:
        """In first person, nobody sees behind them."""
        (x, y), (dx, dy) = self.pose.cell, OFFSETS[self.pose.facing]
        cells = visible(self._map, (x, y))
        if self.view is View.ABOVE:
            return list(cells)
        return [cell for cell in cells if (cell[0] - x) * dx + (cell[1] - y) * dy >= 0]

    def goals_in_view(self) -> list[Cell]:
        return [cell for cell in self.cells_in_view() if self._goals and self._map.is_goal(cell)]

    # Remembered.

    def memory(self, index: int) -> int:
        """Of a cell, as `Explored` keeps it. 0 if it has not been seen."""
        if not self.lit:
            return self.explored.cells[index]
        goal = self._goals and self._map.goal_mask[index]
        return self._edges(index) | ALL_SIDES << SEEN_SHIFT | goal << GOAL_SHIFT

    def known_edge(self, cell: Cell, side: Direction) -> Edge | None:
        memory = self.memory(self._map.index(cell)) if cell in self._map else 0
        return EDGES[memory >> 2 * side & 3] if memory >> SEEN_SHIFT + side & 1 else None

    def known_goals(self, start: Cell, side: Direction) -> Iterator[Cell]:
        """Those in a cell's row, from that cell westward or from the next one eastward."""
        map = self._map
        if not (self._goals and start in map):
            return
        first, index = map.index((1, start[1])), map.index(start) + (side is Direction.WEST)
        while True:
            if side is Direction.WEST:
                index = map.goal_mask.rfind(1, first, index)
            else:
                index = map.goal_mask.find(1, index + 1, first + map.width)
            if index < 0:
                return
            if self.memory(index):
                yield map.cell(index)

    def lit_tiles(self, y: int, start: int, stop: int) -> str:
        """Part of a line of a lit dungeon. All three count from 0."""
        assert self.lit
        tiles = self._map.rows[y][start:stop]
        return tiles if self._goals else tiles.replace(GOAL, " ")

    def tiles_around(self, x: int, y: int) -> list[tuple[int, int, str]]:
        """The tile of a dungeon's cell that has been seen, and the blocks that touch it, from 0."""
        rows, left = self._map.rows, max(x - 1, 0)
        tile = rows[y][x]
        tiles = [(x, y, " " if tile == GOAL and not self._goals else tile)]
        for near in range(max(y - 1, 0), min(y + 2, len(rows))):
            line = enumerate(rows[near][left : x + 2], left)
            tiles += [(column, near, BLOCK) for column, tile in line if tile == BLOCK]
        return tiles

    def _edges(self, index: int) -> int:
        return _AS_FOUND[self._found.get(index, 0)][self._map.edges[index]]

    def _note(self, index: int, sides: int) -> None:
        goal = self._goals and self._map.goal_mask[index]
        self.explored.note(index, sides, self._edges(index), goal)

    def _look_ahead(self, pose: Pose) -> None:
        map, (cell, facing) = self._map, pose
        (dx, dy), in_front = OFFSETS[facing], ALL_SIDES ^ 1 << (facing + 2) % 4
        for _ in range(DEPTH):
            self._note(index := map.index(cell), in_front)
            if map.rows:  # a dungeon has wide rooms, so the cells on either side are seen too
                for side in (facing.left, facing.right):
                    if neighbour := step(map, cell, side):
                        self._note(map.index(neighbour), 1 << facing)
            cell = cell[0] + dx, cell[1] + dy
            if map.edges[index] >> 2 * facing & 3 or cell not in map:
                break

    def _cross(self, crossing: Stepped) -> None:
        map, (_, origin, side, edge, *_) = self._map, crossing
        if edge is Edge.HIDDEN and len(self._found) < MAX_FOUND:
            for cell, way in ((origin, side), (beside(origin, side), side.back)):
                index = map.index(cell)
                self._found[index] = self._found.get(index, 0) | 1 << way
                if self.lit:
                    self.explored.revisions += 1
                elif self.known_edge(cell, way) is not None:
                    self._note(index, 1 << way)
        if not self.lit and origin in map:
            self._note(map.index(origin), 1 << side)

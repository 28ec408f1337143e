"""A round's routes, drawn on the whole map.

A route is a trail of its runner's mark in small letters, which ends in a capital. Where several
went the same way, their marks take turns.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from mazehall.games import theme
from mazehall.games.engine.moves import Pose, View
from mazehall.games.engine.snapshot import Actor
from mazehall.games.frame import Block, Run, Size, Style, merged
from mazehall.games.modes.marks import marks_of
from mazehall.games.perception.sight import Sight
from mazehall.games.perception.situation import Situation
from mazehall.games.routes.route import Route
from mazehall.games.views.overhead.window import Overhead
from mazehall.maps.geometry import OFFSETS, Cell, Direction
from mazehall.maps.model import Floor, Map
from mazehall.maps.things import Belongings, ThingKind

LINK = "·"


class RouteMap:
    """A window on one floor of the map, with everyone's routes or one runner's."""

    def __init__(self, situation: Situation, routes: Sequence[Route], seat: int) -> None:
        """It opens on the place where the runner in this seat ended."""
        self.only: int | None = None
        self._situation = situation
        self._routes = routes
        self._focus, self.floor = situation.snapshot.actors[seat].position
        self._span = situation.map.width, situation.map.height  # the cells in the window
        self._drawn: tuple[object, Block] | None = None

    @property
    def scrolls(self) -> bool:
        """Whether the latest drawing left some of the map out."""
        return self._span != (self._situation.map.width, self._situation.map.height)

    def choose(self, seat: int | None) -> None:
        self.only = seat
        if seat is not None:
            self._focus, self.floor = self._situation.snapshot.actors[seat].position

    def next_floor(self) -> None:
        self.floor = self.floor % len(self._situation.map.floors) + 1

    def scroll(self, side: Direction) -> None:
        self._focus = scrolled(self._focus, side, self._span, self._situation.map)

    def draw(self, room: Size) -> Block:
        wanted = room, self.only, self._focus, self.floor
        if not self._drawn or self._drawn[0] != wanted:
            self._drawn = wanted, self._draw(room)
        return self._drawn[1]

    def _draw(self, room: Size) -> Block:
        map, goals = self._situation.map, self._situation.mode.shows_goals
        sight = Sight(map, View.ABOVE, lit=True, goals=goals)
        lit = Belongings(torch=True)
        sight.follow(Actor(Pose(self._focus, Direction.NORTH), floor=self.floor, held=lit))
        overhead = Overhead(sight, room)
        walls = overhead.layers(0, 0)[0][2]
        assert isinstance(walls, Block)
        grid = [[(glyph, style) for text, style in row for glyph in text] for row in walls.rows]
        (left, top), (right, bottom) = overhead.place((1, 1)), overhead.place((2, 2))
        pitch = right - left, bottom - top
        self._span = overhead.span
        for (x, y), (dx, dy), run in self._strokes(overhead):
            column, row = overhead.place((x, y))
            column, row = column + dx * pitch[0] // 2, row + dy * pitch[1] // 2
            is_cramped = pitch[0] == 1 and dx + dy  # a dungeon has no room between its cells
            if 0 <= column < walls.width and 0 <= row < walls.height and not is_cramped:
                grid[row][column] = run
        return Block(merged(row) for row in grid)

    def _strokes(self, overhead: Overhead) -> Iterator[tuple[Cell, tuple[int, int], Run]]:
        """What to draw in a cell or on one of its sides. Later strokes cover earlier ones."""
        map, actors = self._situation.map, self._situation.snapshot.actors
        marks = marks_of(tuple(self._situation.names))
        seats = range(len(actors)) if self.only is None else [self.only]
        inks = [Style(theme.ink_of(seat)) for seat in range(len(actors))]
        layers = [np.frombuffer(self._routes[seat].cells(), np.uint8) for seat in seats]
        cells = np.stack(layers, axis=-1).reshape(-1, map.height, map.width, len(layers))
        floor, shows_goals = map.floor(self.floor), self._situation.mode.shows_goals
        xs, ys = overhead.near
        window = cells[self.floor - 1, ys.start : ys.stop, xs.start : xs.stop]
        for down, across in np.argwhere(window.any(axis=-1)).tolist():
            x, y = xs[across] + 1, ys[down] + 1
            visits = list(zip(seats, window[down, across].tolist(), strict=True))
            if not ((shows_goals and floor.is_goal((x, y))) or _is_landmark(floor, (x, y))):
                seat = _in_turn([seat for seat, sides in visits if sides], x + y)
                yield (x, y), (0, 0), (marks[seat].lower(), inks[seat])
            for side in (Direction.EAST, Direction.SOUTH):
                if crossers := [seat for seat, sides in visits if sides >> side & 1]:
                    yield (x, y), OFFSETS[side], (LINK, inks[_in_turn(crossers, x + y)])
        for seat in sorted(seats, key=lambda seat: -actors[seat].place):
            ending = marks[seat], inks[seat]._replace(bold=True, reverse=True)
            if actors[seat].floor == self.floor:
                yield actors[seat].pose.cell, (0, 0), ending


def scrolled(focus: Cell, side: Direction, span: tuple[int, int], map: Map) -> Cell:
    """The focus of a window that holds `span` cells, once it has moved by half of them."""
    axes = zip(focus, OFFSETS[side], span, (map.width, map.height), strict=True)
    x, y = (_scrolled(*axis) for axis in axes)
    return x, y


def _is_landmark(floor: Floor, cell: Cell) -> bool:
    """Whether a thing stays in view under a trail. Ice would hide whole slides."""
    return cell in floor.things and floor.things[cell].kind is not ThingKind.ICE


def _in_turn(seats: list[int], turn: int) -> int:
    return seats[turn % len(seats)]


def _scrolled(focus: int, way: int, span: int, whole: int) -> int:
    """A focus nearer the map's edge than half a window shows no more, so it is moved in first."""
    half = max(span // 2, 1)
    middle = max(half, min(focus, whole + 1 - half))
    return max(1, min(middle + way * half, whole)) if way else focus

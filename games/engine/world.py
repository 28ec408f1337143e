"""All that a game's rules may change."""

from typing import Any

from mazehall.games.engine.events import Blocked, Event, Met, News, Stepped, Turned
from mazehall.games.engine.moves import TURN_MS, TURNS, Pose, View, heading
from mazehall.games.engine.snapshot import Actor, Edit
from mazehall.maps.geometry import Cell, Direction, Edge, Position
from mazehall.maps.model import Map
from mazehall.maps.step import advance, step

MAX_NEWS = 6


class World:
    def __init__(self, map: Map, view: View, seats: int, last_call: int = 0) -> None:
        self.map = map
        self.view = view
        self.actors = [Actor.at_start(map)] * seats
        self.now = 0  # ms
        self.ready = [0] * seats  # when each actor's last move ends
        self.deadline: int | None = None
        self.last_call = last_call  # as in the setup
        self.over = False
        self.winners: tuple[int, ...] = ()
        self.news: tuple[News, ...] = ()
        self.edits: dict[tuple[Cell, Direction], Edit] = {}
        self.events: list[Event] = []  # of the present tick

    def move(self, seat: int, action: int, step_ms: int, *, roaming: bool = False) -> bool:
        """Turns or steps, unless it is blocked. A step from above also turns the actor that way."""
        pose, status, steps, score, place, last_step, floor, held, _ = self.actors[seat]
        cell, way = pose.cell, heading(pose.facing, action)
        if action in TURNS:
            pose = Pose(cell, way)
            self.actors[seat] = Actor(pose, status, steps, score, place, last_step, floor, held)
            self.ready[seat] = self.now + TURN_MS
            self.events.append(Turned(seat))
            return True
        map = self.map
        met: tuple[Met, ...] = ()
        if map.plain:  # the walls are the whole rule, and this is the server's busiest path
            target = step(map, cell, way, roaming=roaming)
            edge = map.edge(cell, way) if cell in map else Edge.WALL
            stepped = Stepped(seat, cell, way, edge)
        else:
            end, held, length, effects = advance(map, Position(cell, floor), held, way)
            edge = map.floor(floor).edge(cell, way)
            stepped = Stepped(seat, cell, way, edge, floor, length)
            target, floor = end.cell if length else None, end.floor
            met = tuple(Met(seat, *effect) for effect in effects)
        if target is None:
            if met != self.actors[seat].met:
                self.change(seat, met=met)
            self.events += met or [Blocked(seat, edge, way)]
            return False
        pose = Pose(target, way if self.view is View.ABOVE else pose.facing)
        self.actors[seat] = Actor(pose, status, steps + 1, score, place, stepped, floor, held, met)
        self.ready[seat] = self.now + step_ms
        self.events += (stepped, *met)
        return True

    def change(self, seat: int, **fields: Any) -> None:
        self.actors[seat] = self.actors[seat]._replace(**fields)

    def set_edge(self, cell: Cell, side: Direction, edge: Edge) -> None:
        self.edits[cell, side] = edit = cell, side, edge
        self.map = self.map.with_edges([edit])

    def report(self, kind: str, seat: int, other: int | None = None) -> None:
        news = News(self.now, kind, seat, other)
        self.news = (*self.news, news)[-MAX_NEWS:]
        self.events.append(news)

    def end(self, winners: tuple[int, ...]) -> None:
        self.over, self.winners = True, winners

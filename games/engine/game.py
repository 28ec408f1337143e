"""One game of any mode. The same map, setup and timed actions always give the same game.

Solo play calls `act` for each key. A lobby calls `tick` twenty times a second.
"""

import hashlib
import json
from collections.abc import Iterable

from mazehall.games.engine.events import Event
from mazehall.games.engine.moves import MOVES, Action
from mazehall.games.engine.recording import MAX_SEATS, Recording, Setup
from mazehall.games.engine.rules import Rules
from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.engine.world import World
from mazehall.maps.generate.dice import Dice
from mazehall.maps.model import Map


class Game:
    def __init__(self, map: Map, setup: Setup, rules: type[Rules]) -> None:
        if not 0 < setup.seats <= MAX_SEATS:
            raise ValueError(f"A game has 1 to {MAX_SEATS} seats.")
        if reason := rules.unfit(map):
            raise ValueError(reason)
        self.map = map  # as it was at the start
        self.setup = setup
        self.world = World(map, setup.view, setup.seats, setup.last_call)
        self.rules = rules(self.world, Dice(setup.seed))
        self.recording = Recording(setup)
        self._actions = MOVES[setup.view].union(rules.own_actions)

    def allows(self, seat: int, action: int) -> bool:
        world = self.world
        if world.over or action not in self._actions or not 0 <= seat < len(world.actors):
            return False
        return world.actors[seat].status is Status.PLAYING

    def act(self, seat: int, action: int, ms: int) -> list[Event]:
        """Acts at once, at a time since the game began. This is for a game with no steady tick.

        The clock charges each move at least its time at top speed, so a paste gains nothing.
        """
        world = self.world
        if not self.allows(seat, action):
            return []
        before = world.now
        world.now, world.events = max(ms, before, world.ready[seat]), []
        if self.rules.act(seat, action):
            self.recording.add(world.now, seat, action)
            self.rules.after_moves()
        else:
            world.now = before  # it is not recorded, so it must leave no trace
        return world.events

    def tick(self, ms: int, moves: Iterable[tuple[int, int]]) -> list[Event]:
        """Moves the clock on to a time, at which these seats take these actions."""
        world, rules = self.world, self.rules
        if world.over:
            return []
        world.now, world.events = ms, []
        rules.before_moves()
        for seat, action in moves:
            if self.allows(seat, action) and rules.act(seat, action):
                self.recording.add(ms, seat, action)
        rules.after_moves()
        return world.events

    def leave(self, seat: int) -> None:
        """Gives up a seat for good. An actor who has finished keeps their result."""
        world = self.world
        if not world.over and 0 <= seat < len(world.actors) and not world.actors[seat].done:
            self.recording.add(world.now, seat, Action.LEAVE)
            self.rules.leave(seat)

    def snapshot(self) -> Snapshot:
        world = self.world
        return Snapshot(
            world.now,
            None if world.deadline is None else -((world.now - world.deadline) // 1000),
            tuple(world.actors),
            world.news,
            world.over,
            world.winners,
            tuple(world.edits.values()),
            self.rules.state(),
        )

    def packed(self) -> bytes:
        return self.recording.pack(self.world.now)

    def checksum(self) -> str:
        """A hash of where the actors are and how they did. A replay must end with the same."""
        world = self.world
        actors = [(a.pose, a.status, a.steps, a.score, a.place) for a in world.actors]
        parts = [world.now, actors, world.winners]
        if not self.map.plain:
            parts.append([(a.floor, a.held.levers, a.held.taken.hex()) for a in world.actors])
        state = json.dumps(parts)
        return hashlib.sha256(state.encode()).hexdigest()[:16]

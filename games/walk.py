"""A game as one player drives it: each key acts at once, and their sight follows."""

from mazehall.games.engine.events import Event, Stepped
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import View
from mazehall.games.engine.recording import Setup
from mazehall.games.engine.replay import Replay
from mazehall.games.engine.snapshot import Actor
from mazehall.games.modes import table
from mazehall.games.modes.solo import Solo
from mazehall.games.perception.sight import Sight
from mazehall.games.views.wide.glide import Camera, passing
from mazehall.maps.geometry import Position
from mazehall.maps.model import Map


class Walk:
    def __init__(self, game: Game, *, lit: bool, goals: bool = True) -> None:
        self.game = game
        self.map = game.map
        self.view = game.setup.view
        self.sight = Sight(game.map, self.view, lit=lit, goals=goals)
        self.sight.follow(self.actor)

    @classmethod
    def solo(cls, map: Map, view: View, *, goals: bool = True) -> "Walk":
        return cls(table.start(map, Setup(Solo.name, view)), lit=view is View.ABOVE, goals=goals)

    @classmethod
    def resumed(cls, map: Map, recording: bytes, *, wide: bool = False) -> "Walk":
        """A solo game as it was left, with all that its player had seen, in either view."""
        replay = table.replay(map, recording)
        walk = cls(replay.game, lit=replay.game.setup.view is View.ABOVE)
        looked: set[tuple[Camera, int, bool]] = set()
        sight, before = walk.sight, walk.actor
        while True:
            if wide and walk.view is View.FIRST_PERSON:
                for camera in (*passing(before, walk.actor), Camera(sight.pose)):
                    if (look := (camera, sight.floor, sight.dark)) not in looked:
                        sight.look(*camera)
                        looked.add(look)
            if replay.next_ms is None:
                return walk
            before = walk.actor
            replay.step()
            sight.follow(walk.actor)

    @property
    def actor(self) -> Actor:
        return self.game.world.actors[0]

    @property
    def finished(self) -> bool:
        return self.game.world.over

    @property
    def ms(self) -> int:
        """When the last move ends."""
        return self.game.world.ready[0]

    def act(self, action: int, ms: int = 0) -> list[Event]:
        events = self.game.act(0, action, ms)
        if (actor := self.actor) is not self.sight.actor:
            self.sight.follow(actor)
        return events

    def trodden(self) -> set[Position]:
        """With all that a slide passed over."""
        game, trodden = self.game, {self.map.start_position}
        replay = Replay(self.map, game.recording, game.world.now, type(game.rules))
        while replay.next_ms is not None:
            for event in replay.step():
                if isinstance(event, Stepped):
                    trodden.update(Position(cell, event.floor) for cell in event.cells())
        return trodden | {self.actor.position}

"""What a mode decides. By themselves, these rules only let actors walk about."""

from collections.abc import Collection
from typing import Any

from mazehall.games.engine.moves import STEP_MS
from mazehall.games.engine.snapshot import Status
from mazehall.games.engine.world import World
from mazehall.maps.generate.dice import Dice
from mazehall.maps.model import Map

LEFT = "left"  # a kind of news


class Rules:
    """The rules of one game. All their chance comes from the dice, so a recording replays."""

    own_actions: Collection[int] = ()

    def __init__(self, world: World, dice: Dice) -> None:
        self.world = world
        self.dice = dice

    @staticmethod
    def unfit(map: Map) -> str | None:
        """Why this mode can't be played on a map, in a player's words."""
        return None

    def is_restless(self) -> bool:
        """Whether anything but the clock may change before the next action."""
        return False

    def before_moves(self) -> None:
        """Begins a steady tick."""

    def act(self, seat: int, action: int) -> bool:
        """Takes an action, and says whether it changed anything. If so, it adds an event."""
        return self.world.move(seat, action, STEP_MS)

    def after_moves(self) -> None:
        """Ends a tick or, with no steady tick, an action. `world.events` says what happened."""

    def leave(self, seat: int) -> None:
        self.world.change(seat, status=Status.LEFT)
        self.world.report(LEFT, seat)
        if all(actor.done for actor in self.world.actors):
            self.world.end(self.world.winners)

    def state(self) -> Any:
        """What a snapshot holds for this mode alone."""
        return None

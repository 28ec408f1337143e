"""One try at a map, with its clock and all else that decides what it counts for."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from mazehall.games.engine.events import Event
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import View
from mazehall.games.perception.bearing import Bearing, goal_bearing
from mazehall.games.walk import Walk
from mazehall.server.runtime import random_names
from mazehall.server.services.days import day_of
from mazehall.server.services.names import is_generated
from mazehall.server.services.player import Player
from mazehall.server.store.saved_games import Slot


@dataclass(slots=True, eq=False)
class Attempt:
    player: Player
    walk: Walk
    map_name: str
    day: date | None = None  # set for the one attempt at a daily maze that counts
    began: float | None = None  # on the monotonic clock; at the first move, if not before
    code: str = field(default_factory=random_names.code)  # with which a guest resumes it
    original: bool = False  # begun by `maze` or `dungeon`, which keep the original screens
    ended: bool = False  # finished or given up
    # Closes its screen as if the player had dropped, because a newer connection wants it.
    evict: Callable[[], None] = lambda: None
    slot: Slot = field(init=False)

    def __post_init__(self) -> None:
        key = self.player.fingerprint
        self.slot = Slot(key, day=self.day) if key else Slot(None, self.code)

    @property
    def game(self) -> Game:
        return self.walk.game

    @property
    def view(self) -> View:
        return self.walk.view

    @property
    def elapsed_ms(self) -> int:
        return 0 if self.began is None else int((time.monotonic() - self.began) * 1000)

    @property
    def ranked(self) -> bool:
        """A daily maze counts only once."""
        return self.day is not None or not day_of(self.map_name)

    @property
    def at_stake(self) -> bool:
        """Whether giving up would cost the day's one ranked attempt."""
        return self.day is not None and not self.ended

    @property
    def bearing(self) -> Bearing | None:
        """Only a daily maze with a twist gives one."""
        map = self.walk.map
        return (
            None if map.plain or not day_of(self.map_name) else goal_bearing(map, self.walk.actor)
        )

    @property
    def own_bytes(self) -> int:
        """The memory that it keeps alive, apart from a map that the hall would have anyway."""
        map_bytes = self.walk.map.memory_size if is_generated(self.map_name) else 0
        return 6 * len(self.walk.game.recording) + map_bytes

    def act(self, action: int) -> list[Event]:
        now = time.monotonic()
        if self.began is None:
            self.began = now
        return self.walk.act(action, int((now - self.began) * 1000))

    def again(self) -> "Attempt":
        """A fresh try at the same map."""
        walk = Walk.solo(self.walk.map, self.walk.view)
        return Attempt(self.player, walk, self.map_name, code=self.code, original=self.original)

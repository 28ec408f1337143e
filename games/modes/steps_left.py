"""How far from a goal a runner is, with their own keys and levers. It ranks them, and finds traps.

A lobby's owner and every replay hold one table, so the maps that may be raced on are bounded.
"""

from functools import lru_cache

import numpy as np

from mazehall.games.engine.snapshot import Actor
from mazehall.games.modes.terrain import FAR, steps_to_goal
from mazehall.maps.model import Map
from mazehall.maps.search.graph import UNREACHED
from mazehall.maps.search.states import States, steps_to_goals

MAX_STATES = 1 << 18
MAX_THINGS = 2048  # each is a bit in what a snapshot says that a runner has taken


def too_intricate(map: Map) -> str | None:
    """Why a map is past the bound, in a player's words. It makes no search."""
    if len(map.numbers) > MAX_THINGS:
        return f"This map has {len(map.numbers):,} things, and a race may have {MAX_THINGS:,}."
    states = States.of(map)
    if (most := MAX_STATES // len(states.phases)) < states.spots:
        return (
            f"This map has {states.spots:,} cells. With so many colours of key and lever, "
            f"a race may have {most:,}."
        )
    return None


class StepsLeft:
    def __init__(self, map: Map) -> None:
        self._states = states = States.of(map)
        if map.plain:
            self._steps = np.array(steps_to_goal(map), np.int32)
        else:
            found = steps_to_goals(map, states)
            self._steps = np.where(found == UNREACHED, FAR, found.clip(max=FAR - 1))
        # Those from which a goal can be reached, with some keys and levers.
        self.cells = int((self._steps < FAR).reshape(-1, states.spots).any(axis=0).sum())

    def of(self, actor: Actor) -> int:
        """FAR in a trap."""
        return int(self._steps[self._states.number(actor.position, actor.held)])


# Each rematch, and each step back in a replay, starts a game on the same map.
steps_left = lru_cache(maxsize=8)(StepsLeft)

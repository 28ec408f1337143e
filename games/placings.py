"""How each runner did in a recorded round, found by replaying it."""

from typing import NamedTuple

from mazehall.games.engine.snapshot import Status
from mazehall.games.modes import table
from mazehall.maps.model import Map

_STATUSES = {
    Status.PLAYING: "running",
    Status.HELD: "caught",
    Status.FINISHED: "finished",
    Status.LEFT: "left",
}


class Placing(NamedTuple):
    seat: int
    place: int  # ties share one
    status: str  # when the round ended
    ms: int | None  # at which they finished
    steps: int
    facts: dict[str, int]  # the mode's own


def placings(map: Map, recording: bytes) -> list[Placing]:
    """The leader first."""
    replay = table.replay(map, recording)
    world, mode = replay.game.world, table.MODES[replay.game.setup.mode]
    finished: dict[int, int] = {}
    while replay.next_ms is not None:
        replay.step()
        for seat, actor in enumerate(world.actors):
            if actor.status is Status.FINISHED:
                finished.setdefault(seat, world.now)
    found = [
        Placing(seat, it.place, _STATUSES[it.status], finished.get(seat), it.steps, mode.facts(it))
        for seat, it in enumerate(world.actors)
    ]
    return sorted(found, key=lambda one: one.place)

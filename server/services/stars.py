"""The campaign's three stars a level: what a run earns, and where a player stands."""

from collections.abc import Mapping
from enum import IntFlag
from typing import NamedTuple

from mazehall.games.engine.moves import View, view_of
from mazehall.games.walk import Walk
from mazehall.maps.campaign import BY_NAME, LEVELS, Level
from mazehall.maps.things import ThingKind


class Star(IntFlag):
    """The values are stored."""

    FINISH = 1
    GEMS = 2
    PAR = 4


MAX_STARS = len(LEVELS) * len(Star)


def earned_by(walk: Walk) -> Star:
    """For a finished run. Only the map's own view earns any."""
    map, actor = walk.map, walk.actor
    if walk.view is not view_of(map):
        return Star(0)
    stars = Star.FINISH
    if actor.held.gems == map.count(ThingKind.GEM):
        stars |= Star.GEMS
    if actor.steps == map.par:
        stars |= Star.PAR
    return stars


class CampaignRecord(NamedTuple):
    """One player's stars and bests."""

    stored: Mapping[str, int]  # stars, by level
    this_visit: Mapping[str, int]
    bests: Mapping[tuple[str, View], int]
    steps: Mapping[tuple[str, View], int]

    def stars(self, level: Level) -> Star:
        return Star(self.stored.get(level.name, 0) | self.this_visit.get(level.name, 0))

    def best_ms(self, level: Level) -> int | None:
        return self.bests.get((level.name, view_of(level.map)))

    def best_steps(self, level: Level) -> int | None:
        """Of the run with the best time."""
        return self.steps.get((level.name, view_of(level.map)))

    @property
    def total(self) -> int:
        played = BY_NAME.keys() & {*self.stored, *self.this_visit}
        return sum(len(self.stars(BY_NAME[name])) for name in played)

    @property
    def next_level(self) -> Level | None:
        """The one after the furthest that is finished. Those that were skipped come last."""
        furthest = max((level.number for level in LEVELS if self.stars(level)), default=0)
        waiting = (*LEVELS[furthest:], *LEVELS[:furthest])
        return next((level for level in waiting if not self.stars(level)), None)

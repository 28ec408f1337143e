"""A thing as one player sees it. It has no mark, and a sign's text is told only by stepping in."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from mazehall.maps.step import THING_RULES, Verb
from mazehall.maps.things import NOTHING, Belongings, Thing, ThingColour, ThingKind

MAX_PAIRS = 9  # of portals that are numbered


class SeenThing(NamedTuple):
    kind: ThingKind
    colour: ThingColour = ThingColour.NONE
    shut: bool = False  # it would stop this player now
    pulled: bool = False  # a lever that this player has left the other way
    pair: int = 0  # the number that a portal shares with its other end, if there are several pairs

    @property
    def name(self) -> str:
        """Such as "red key", or "portal 2"."""
        return f"{self.colour.word} {self.kind} {self.pair or ''}".strip()


def portal_pairs(things: set[Thing]) -> dict[str, int]:
    """The numbers of a map's portals, by their marks."""
    marks = sorted(thing.mark for thing in things if thing.kind is ThingKind.PORTAL)
    return dict(zip(marks, range(1, MAX_PAIRS + 1), strict=False)) if len(marks) > 1 else {}


def seen_as(thing: Thing, pairs: Mapping[str, int], held: Belongings = NOTHING) -> SeenThing:
    return _seen_as(thing, pairs.get(thing.mark, 0), held.keys, held.levers)


@lru_cache(maxsize=1024)
def _seen_as(thing: Thing, pair: int, keys: int, levers: int) -> SeenThing:
    rule = THING_RULES[thing.kind]
    pulled = rule.verb is Verb.FLIPPED and bool(levers & thing.colour)
    shut = rule.stops(thing, Belongings(keys, levers))
    return SeenThing(thing.kind, thing.colour, shut, pulled, pair)

"""The look of every kind of thing."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import product

from mazehall.games.figure import Look
from mazehall.games.perception.seen_thing import MAX_PAIRS, SeenThing
from mazehall.games.views.things import coloured, finds, ways
from mazehall.games.views.things.thing_look import ThingLook
from mazehall.maps.things import COLOURED, COLOURS, ThingKind

THING_LOOKS: dict[ThingKind, Callable[[SeenThing], ThingLook]] = {
    ThingKind.KEY: coloured.key,
    ThingKind.LOCK: coloured.lock,
    ThingKind.LEVER: coloured.lever,
    ThingKind.GATE: coloured.gate,
    ThingKind.ICE: ways.ice,
    ThingKind.PORTAL: ways.portal,
    ThingKind.DOWN: ways.down,
    ThingKind.PIT: ways.pit,
    ThingKind.UP: ways.up,
    ThingKind.GEM: finds.gem,
    ThingKind.TORCH: finds.torch,
    ThingKind.SIGN: finds.sign,
}


@cache
def look_of(thing: SeenThing) -> ThingLook:
    return THING_LOOKS[thing.kind](thing)


@cache
def figure_of(thing: SeenThing) -> Look:
    return look_of(thing).figure(repr(thing))


def by_glyph(things: Iterable[SeenThing]) -> dict[str, SeenThing]:
    """Every glyph that these things may come to have, in the order of their kinds."""
    kinds, found = list(ThingKind), dict[str, SeenThing]()
    for thing in sorted(things, key=lambda it: (kinds.index(it.kind), it.colour, it.pair)):
        for state in (thing._replace(shut=True), thing._replace(shut=False)):
            found.setdefault(look_of(state).glyph, state)
    return found


def listed(things: Iterable[SeenThing]) -> dict[str, ThingLook]:
    """As `by_glyph`, for a legend. Numbered portals share an entry, under a term such as "1-3"."""
    found = by_glyph(things)
    numbers = [glyph for glyph, thing in found.items() if thing.pair]
    looks = {}
    for glyph, thing in found.items():
        if not thing.pair or len(numbers) == 1:
            looks[glyph] = look_of(thing)
        elif glyph == numbers[0]:
            looks[f"{glyph}-{numbers[-1]}"] = look_of(thing)._replace(words="a portal")
    return looks


EVERY_THING = (
    *(SeenThing(kind, colour) for kind, colour in product(sorted(COLOURED), COLOURS)),
    *(SeenThing(kind) for kind in ThingKind if kind not in COLOURED),
    *(SeenThing(ThingKind.PORTAL, pair=pair) for pair in range(1, MAX_PAIRS + 1)),
)
# For terminals that lack them.
STAND_INS = {
    glyph: plain
    for glyph, thing in by_glyph(EVERY_THING).items()
    if (plain := look_of(thing).glyphs[1:])
}
SOLID = frozenset(glyph for glyph, thing in by_glyph(EVERY_THING).items() if look_of(thing).solid)

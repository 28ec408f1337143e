"""Puts signs on a generated map, and words where they point."""

from mazehall.maps import build
from mazehall.maps.formats.limits import MAX_SIGN
from mazehall.maps.geometry import Position, offset_in_words
from mazehall.maps.model import Map
from mazehall.maps.things import Thing, ThingKind

_MARKS = "?acefhijklmnqswxzACEFIJKLMNSTUVWXZ"  # that no other thing has


def signposted(map: Map, signs: dict[Position, str]) -> Map:
    """A sign that is already in one of these places keeps its words, before the new ones."""
    marks, things = iter(_MARKS[map.count(ThingKind.SIGN) :]), {}
    for at, text in signs.items():
        sign = map.thing_at(at) or Thing(next(marks), ThingKind.SIGN)
        things[at] = sign._replace(text=f"{sign.text} {text}".lstrip())
    return build.with_things(map, things)


def has_room_for(map: Map, signs: dict[Position, str]) -> bool:
    """Whether there are marks enough for these signs, and none would be too long."""
    return map.count(ThingKind.SIGN) + len(signs) <= len(_MARKS) and all(
        len(f"{there.text} {text}" if (there := map.thing_at(at)) else text) <= MAX_SIGN
        for at, text in signs.items()
    )


def bearing(here: Position, there: Position) -> str:
    """Such as "3 north and 1 east, maybe behind walls". It is an offset, and no way to walk."""
    offset = offset_in_words(here.cell, there.cell)
    if here.floor == there.floor:
        return f"{offset}, maybe behind walls"
    return f"{offset or 'at this very spot'}, on floor {there.floor}"

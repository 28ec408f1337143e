"""What may fill a cell, and what a runner gathers. `mazehall.maps.step` says what things do."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class ThingKind(StrEnum):
    """By its word in a file."""

    KEY = "key"
    LOCK = "lock"
    LEVER = "lever"
    GATE = "gate"
    ICE = "ice"
    PORTAL = "portal"
    DOWN = "down"
    PIT = "pit"
    UP = "up"
    GEM = "gem"
    TORCH = "torch"
    SIGN = "sign"


class ThingColour(IntEnum):
    """Each is a bit, so that a set of colours is a number."""

    NONE = 0
    RED = 1
    GREEN = 2
    BLUE = 4
    GOLD = 8

    @property
    def word(self) -> str:
        return self.name.lower() if self else ""


COLOURS = tuple(colour for colour in ThingColour if colour)
COLOURED = frozenset({ThingKind.KEY, ThingKind.LOCK, ThingKind.LEVER, ThingKind.GATE})
MARKS = frozenset(map(chr, range(ord("!"), ord("~") + 1))) - frozenset("#p>.`")
OPENERS = {ThingKind.LOCK: ThingKind.KEY, ThingKind.GATE: ThingKind.LEVER}


class Thing(NamedTuple):
    mark: str  # its character in a file. The two ends of a portal share one
    kind: ThingKind
    colour: ThingColour = ThingColour.NONE
    open: bool = False  # how a gate starts
    text: str = ""  # of a sign

    @property
    def name(self) -> str:
        """Such as "red key"."""
        return f"{self.colour.word} {self.kind}".lstrip()

    @property
    def declaration(self) -> str:
        """What follows `thing:` in a file."""
        words = self.mark, self.kind, self.colour.word, "open" if self.open else "", self.text
        return " ".join(filter(None, words))


class Belongings(NamedTuple):
    """One runner's own state. Only the keys and the levers decide where they can go."""

    keys: int = 0  # a set of colours
    levers: int = 0  # the colours whose gates are not as they started
    gems: int = 0
    torch: bool = False
    taken: bytes = b""  # a bit for each thing, by `Map.numbers`: a message can't hold a long int

    def has_taken(self, number: int) -> bool:
        byte, bit = divmod(number, 8)
        return byte < len(self.taken) and bool(self.taken[byte] >> bit & 1)

    def taking(self, number: int) -> "Belongings":
        bits = int.from_bytes(self.taken, "little") | 1 << number
        return self._replace(taken=bits.to_bytes((bits.bit_length() + 7) // 8, "little"))


NOTHING = Belongings()

"""The four colours of keys, locks, levers and gates. Each has a letter and an emblem too."""

from typing import NamedTuple

from mazehall.games.frame import Ink
from mazehall.maps.things import ThingColour


class Hue(NamedTuple):
    ink: Ink
    letter: str
    outline: tuple[tuple[float, float], ...]  # of its emblem, around 0, 0; two corners for a disc

    def emblem(self, x: float, y: float, radius: float) -> str:
        """As a part of a `Shape`."""
        return " ".join(f"{x + dx * radius:.0f},{y + dy * radius:.0f}" for dx, dy in self.outline)


HUES = {
    ThingColour.RED: Hue(Ink(0xFF3030, 9), "R", ((-1, -1), (1, 1))),
    ThingColour.GREEN: Hue(Ink(0x00D700, 10), "G", ((0, -1.35), (1.3, 0.9), (-1.3, 0.9))),
    ThingColour.BLUE: Hue(
        Ink(0x1C8CFF, 12), "B", ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9))
    ),
    ThingColour.GOLD: Hue(Ink(0xFFD700, 11), "Y", ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0))),
}

"""Things that move a player: ice, portals, stairs and pits."""

import math

from mazehall.games.figure import Paint, Shape
from mazehall.games.frame import Ink
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.views.things.thing_look import ThingLook

_STAIRS = Ink(0xE4E4E4, 15)


def ice(thing: SeenThing) -> ThingLook:
    return ThingLook(
        Ink(0xAFFFFF, 14),
        "=",
        words="ice",
        use="you slide until something stops you, or the ice ends",
        told="{You} slide {cells}.",
        flanks="==",
        ground=Ink(0x005F87, 0),
        sprites=(("=" * 14,), (" ======== ", "=========="), ("======",)),
        shape=Shape(
            0,
            (),
            mirrored=False,
            mat=(
                (Paint.SHADE, "-50,0 50,0 50,100 -50,100"),
                (Paint.INK, "-47,0 47,0 47,95 -47,95"),
                (Paint.WHITE, "-10,10 6,10 -26,80 -42,80"),
                (Paint.WHITE, "20,14 28,14 2,70 -6,70"),
            ),
        ),
    )


def _steiner_chain(circles: int) -> list[tuple[Paint, str]]:
    """Circles that each touch the next, an outer circle and an inner one."""
    sine = math.sin(math.pi / circles)
    radius = 46 * sine / (1 + sine)

    def disc(x: float, y: float, radius: float) -> str:
        return f"{x - radius:.0f},{50 + y - radius:.0f} {x + radius:.0f},{50 + y + radius:.0f}"

    parts = [(Paint.INK, disc(0, 0, 50)), (Paint.BLACK, disc(0, 0, 45))]
    for angle in (2 * math.pi * n / circles for n in range(circles)):
        x, y = (46 - radius) * math.sin(angle), (radius - 46) * math.cos(angle)
        parts += [(Paint.INK, disc(x, y, radius - 1)), (Paint.GLINT, disc(x, y, radius * 0.55))]
    return [*parts, (Paint.WHITE, disc(0, 0, 44 - 2 * radius))]


def portal(thing: SeenThing) -> ThingLook:
    number = str(thing.pair or "")
    heart = "@" if number else "●"
    return ThingLook(
        Ink(0xAF5FFF, 13),
        number or "◎O",
        words=thing.name if number else "a portal",
        use="it takes you to the other" + (" with its number" if number else ""),
        told="{You} jump through the portal. Its other end is {way}.",
        letter=number,
        flanks="()",
        ground=Ink(0x30104C, 0),
        sprites=(
            (f"(○{heart}○)",),
            (" ▄▀▀▀▄ ", "█ ○ ○ █", f"█○ {heart} ○█", "█ ○ ○ █", " ▀▄▄▄▀ ", "       "),
            (" ○○○ ", f"(○{heart}○)", " ○○○ ", "     "),
        ),
        shape=Shape(
            0.66,
            tuple(_steiner_chain(14 if number else 6)),
            mirrored=False,
            label=(0, 50, 58),
            mat=((Paint.SHADE, "-36,14 36,86"), (Paint.INK, "-22,28 22,72")),
        ),
    )


def down(thing: SeenThing) -> ThingLook:
    return ThingLook(
        _STAIRS,
        "▽d",
        words="a stair down",
        use="to the next floor",
        told="{You} go down to floor {floor}.",
        sprites=(
            ("▌ ▽▽▽ ▐",),
            ("   ▽▽▽   ", "    ▽    ", "█       █", "█▀▀▀▀▀▀▀█", "█▄█████▄█"),
            ("  ▽  ", "▌   ▐", "█▄▄▄█"),
        ),
        shape=Shape(
            0.66,
            (
                (Paint.BONE, "0,0 9,0 9,24 32,24 0,58"),
                (Paint.INK, "44,58 54,58 54,100 44,100"),
                (Paint.BLACK, "0,72 44,72 44,100 0,100"),
                (Paint.IRON, "0,80 22,80 22,85 0,85"),
                (Paint.SHADE, "0,92 34,92 34,100 0,100"),
            ),
            mat=(
                (Paint.INK, "0,4 48,4 48,100 0,100"),
                (Paint.BLACK, "0,8 40,8 40,92 0,92"),
                (Paint.SHADE, "0,66 34,66 34,76 0,76"),
            ),
        ),
    )


def up(thing: SeenThing) -> ThingLook:
    treads = [(56 - 9 * n, 100 - 15 * n) for n in range(4)]  # each one's half width, and its foot
    steps = [
        (paint, f"0,{top} {half},{top} {half},{foot} 0,{foot}")
        for half, foot in treads
        for paint, top in ((Paint.INK, foot - 15), (Paint.IRON, foot - 7))
    ]
    return ThingLook(
        _STAIRS,
        "△u",
        words="a stair up",
        use="to the floor before",
        told="{You} climb to floor {floor}.",
        sprites=(
            ("▄█△△△█▄",),
            ("    △    ", "   △△△   ", "   ▄▄▄   ", "  ▄▄▄▄▄  ", " ▄▄▄▄▄▄▄ ", "▄▄▄▄▄▄▄▄▄"),
            ("  △  ", "  ▄  ", " ▄▄▄ ", "▄▄▄▄▄"),
        ),
        shape=Shape(0.7, (*steps, (Paint.WHITE, "0,0 24,27 8,27 8,40 0,40"))),
    )


def pit(thing: SeenThing) -> ThingLook:
    return ThingLook(
        Ink(0xD7875F, 3),
        "●",
        words="a pit",
        use="you fall to the next floor",
        told="{You} fall down a pit, to floor {floor}.",
        flanks="()",
        sprites=(("(●●●●●)",), ("▄▀●●●●●▀▄", " ▀▀▀▀▀▀▀ "), ("(●●●)",)),
        shape=Shape(
            0.2,
            (
                (Paint.INK, "0,20 50,22 70,0 90,30 140,24 150,50 180,66 150,100 0,100"),
                (Paint.BLACK, "-140,38 140,104"),
            ),
            mat=((Paint.INK, "-49,1 49,99"), (Paint.BLACK, "-41,9 41,91")),
        ),
    )

"""Gems, torches and signs."""

from mazehall.games.figure import Paint, Shape
from mazehall.games.frame import Ink
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.views.things.thing_look import ThingLook

SIGN_SAYS = "The sign says: "


def gem(thing: SeenThing) -> ThingLook:
    return ThingLook(
        Ink(0xFF5FD7, 13),
        "◆",
        words="a gem",
        use="take them all, if you can",
        told="{You} take a gem.",
        sprites=(("◆",), ("◢██◣", "◥██◤", " ◥◤ "), ("◢◣", "◥◤")),
        shape=Shape(
            0.42,
            (
                (Paint.INK, "0,0 26,0 48,28 0,86"),
                (Paint.SHADE, "22,30 46,30 0,86"),
                (Paint.GLINT, "0,0 26,0 20,28 0,28"),
                (Paint.WHITE, "0,0 6,0 10,24 0,24"),
            ),
            mat=((Paint.SHADE, "-14,36 14,64"),),
        ),
    )


def torch(thing: SeenThing) -> ThingLook:
    return ThingLook(
        Ink(0xFF8700, 3),
        "i",
        words="a torch",
        use="it lights a dark map",
        told="{You} take the torch.",
        sprites=(("i",), (" ) ", "(█)", "\\█/", " │ ", " │ "), ("(█)", " │ ", " │ ")),
        shape=Shape(
            0.66,
            (
                (Paint.WOOD, "0,52 8,52 4,100 0,100"),
                (Paint.INK, "0,0 9,16 20,30 18,44 8,52 0,52"),
                (Paint.FIRE, "0,18 10,36 6,50 0,50"),
                (Paint.IRON, "0,50 17,50 11,62 0,62"),
            ),
            mat=((Paint.SHADE, "-34,16 34,84"), (Paint.INK, "-20,30 20,70")),
        ),
    )


def sign(thing: SeenThing) -> ThingLook:
    return ThingLook(
        Ink(0xD7AF87, 7),
        "?",
        words="a sign",
        use="step in to read it",
        told=SIGN_SAYS + "{text}",
        letter="?",
        sprites=(
            ("▐@▌",),
            ("▄▄▄▄▄▄▄", "███@███", "▀▀▀█▀▀▀", "   █   "),
            ("█@█", " │ "),
        ),
        shape=Shape(
            0.24,  # low and to one side, so that it hides little of what it speaks of
            (
                (Paint.WOOD, "95,60 115,60 115,100 95,100"),
                (Paint.INK, "50,0 160,0 160,70 50,70"),
                (Paint.BLACK, "67,17 143,17 143,28 67,28"),
                (Paint.BLACK, "67,43 129,43 129,54 67,54"),
            ),
            mirrored=False,
        ),
    )  # fmt: skip

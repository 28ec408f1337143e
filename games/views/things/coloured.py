"""Keys, locks, levers and gates.

From above, a key and its lock share a letter, and a lever lies the way that its gate's bars do.
"""

from mazehall.games.figure import Paint, Shape, Sprites
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.views.things.colours import HUES
from mazehall.games.views.things.thing_look import ThingLook
from mazehall.maps.things import COLOURS

_LEVERS = dict(zip(COLOURS, ("/", "\\", "!", "¬T"), strict=True))
_SHUT_GATES = dict(zip(COLOURS, ("▨Z", "▧N", "▥H", "▤E"), strict=True))
_OPEN_GATES = dict(zip(COLOURS, ("▱z", "◇n", "▯h", "▭e"), strict=True))


def _box(left: int, top: int, right: int, bottom: int) -> str:
    return f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"


def key(thing: SeenThing) -> ThingLook:
    hue = HUES[thing.colour]
    return ThingLook(
        hue.ink,
        hue.letter.lower(),
        words=f"a {thing.name}",
        use="it opens every lock of its colour",
        told="{You} take the {name}.",
        letter=hue.letter,
        sprites=(
            ("@─┬┐",),
            ("▄▄▄     ", "█@█▀▀█▀█", "▀▀▀  ▀ ▀", "        "),
            ("@─┬┐", "    "),
        ),
        shape=Shape(
            0.46,
            (
                (Paint.INK, _box(-20, 28, 66, 43)),
                (Paint.INK, _box(22, 40, 36, 68)),
                (Paint.INK, _box(52, 40, 66, 68)),
                (Paint.INK, hue.emblem(-36, 38, 32)),
                (Paint.BLACK, "-46,28 -26,48"),
            ),
            mirrored=False,
            label=(-36, 39, 44),
            mat=((Paint.SHADE, "-16,34 16,66"),),
        ),
    )  # fmt: skip


def lock(thing: SeenThing) -> ThingLook:
    """Once the player has its key, its beams are drawn back."""
    hue = HUES[thing.colour]
    posts = (Paint.IRON, _box(46, 0, 55, 100))
    if thing.shut:
        sprites: Sprites = (
            ("[@]",),
            (
                "█========█", "█  ┌──┐  █", "█==│==│==█", "█ ██████ █", "█=███@██=█",
                "█ ██████ █", "█========█", "█        █",
            ),
            ("█=┌┐=█", "█ ▄▄ █", "█=@█=█", "█ ▀▀ █", "█====█"),
        )  # fmt: skip
        shape = Shape(
            0.72,
            (
                *((Paint.WOOD, _box(0, y, 55, y + 19)) for y in (10, 42, 74)),
                posts,
                (Paint.BLACK, "-22,8 22,58"),
                (Paint.BONE, "-18,12 18,54"),
                (Paint.BLACK, "-9,21 9,45"),
                (Paint.BLACK, hue.emblem(0, 62, 29)),
                (Paint.INK, hue.emblem(0, 62, 25)),
                (Paint.BLACK, _box(0, 57, 4, 69)),
            ),
            fence=True,
            label=(0, 63, 34),
        )
    else:
        sprites = (
            ("[@]",),
            ("█  ┌─┐   █", "█  █@█   █", *["█        █"] * 6),
            ("█ @  █", *["█    █"] * 4),
        )  # fmt: skip
        shape = Shape(
            0.72,
            (
                *((Paint.WOOD, _box(38, y, 55, y + 19)) for y in (10, 42, 74)),
                posts,
                (Paint.IRON, _box(0, 0, 55, 6)),
                (Paint.INK, hue.emblem(0, 17, 14)),
            ),
            fence=True,
            label=(0, 18, 20),
        )
    return ThingLook(
        hue.ink,
        hue.letter,
        words=f"a {thing.name}" if thing.shut else f"a {thing.name} that your key opens",
        use="it stops you, unless you have that key",
        told="{Your} key opens the {name}.",
        letter=hue.letter,
        flanks="[]",
        solid=True,
        sprites=sprites,
        shape=shape,
    )


def lever(thing: SeenThing) -> ThingLook:
    hue, lean = HUES[thing.colour], -1 if thing.pulled else 1
    sprites = (
        ("   @", "▄▄/▄▄"),
        ("     █@█", "     /  ", "    /   ", " ▄███▄  "),
        ("   @", "  / ", "▄██▄"),
    )  # fmt: skip
    if thing.pulled:
        sprites = (
            (" @   ", "▄▄\\▄▄"),
            ("█@█     ", "  \\     ", "   \\    ", "  ▄███▄ "),
            ("@   ", " \\  ", "▄██▄"),
        )  # fmt: skip
    return ThingLook(
        hue.ink,
        _LEVERS[thing.colour],
        words=f"a {thing.name}",
        use="each time you step in, every gate of its colour flips",
        told="{You} pull the {name}: every {colour} gate flips.",
        letter=hue.letter,
        flanks="__",
        sprites=sprites,
        shape=Shape(
            0.62,
            (
                (Paint.BONE, f"-7,84 7,84 {26 * lean + 6},26 {26 * lean - 6},26"),
                (Paint.IRON, "-36,100 -26,76 26,76 36,100"),
                (Paint.INK, _box(-20, 86, 20, 100)),
                (Paint.INK, hue.emblem(26 * lean, 24, 20)),
            ),
            mirrored=False,
            label=(26 * lean, 25, 30),
        ),
    )


def gate(thing: SeenThing) -> ThingLook:
    hue, drop = HUES[thing.colour], 100 if thing.shut else 20
    if thing.shut:
        glyphs, state = _SHUT_GATES[thing.colour], "a shut"
        bars = ("█││││││││█",) * 2
        sprites: Sprites = (
            ("│@│",),
            ("█████@████", *bars, "█┼┼┼┼┼┼┼┼█", *bars, "█┼┼┼┼┼┼┼┼█", *bars, bars[0]),
            ("███@██", "█││││█", "█┼┼┼┼█", *["█││││█"] * 3),
        )
    else:
        glyphs, state = _OPEN_GATES[thing.colour], "an open"
        sprites = (
            ("│@│",),
            ("█████@████", "█╵╵╵╵╵╵╵╵█", *["█        █"] * 8),
            ("███@██", *["█    █"] * 5),
        )
    rails = [(Paint.SHADE, _box(0, y, 55, y + 7)) for y in (46, 78) if thing.shut]
    return ThingLook(
        hue.ink,
        glyphs,
        words=f"{state} {thing.name}",
        use="it stops you until a lever opens it" if thing.shut else "a lever may shut it",
        told="{You} stand in the open {name}.",
        letter=hue.letter,
        flanks=glyphs[0] * 2 if thing.shut else "::",
        solid=thing.shut,
        sprites=sprites,
        shape=Shape(
            0.72,
            (
                *rails,
                *((Paint.BLACK, _box(x, 0, x + 11, drop)) for x in (2, 22, 42)),
                *((Paint.INK, _box(x, 0, x + 7, drop)) for x in (6, 26)),
                (
                    Paint.INK if thing.shut else Paint.IRON,
                    _box(46 if thing.shut else 50, 0, 55, 100),
                ),
                (Paint.INK, _box(0, 0, 55, 9)),
                (Paint.BLACK, hue.emblem(0, 17, 18)),
                (Paint.GLINT, hue.emblem(0, 17, 14)),
            ),
            fence=True,
            label=(0, 18, 20),
        ),
    )

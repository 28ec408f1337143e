"""What lies on the floor: items, graves, clues and the marks of coming blows."""

from typing import NamedTuple

from mazehall.games.figure import Paint, Parts, Shape, Sprites
from mazehall.games.modes.descent.art.poses import paired
from mazehall.games.modes.descent.state import PackItem


class Still(NamedTuple):
    sprites: Sprites
    shape: Shape


def _item(near: tuple[str, ...], far: tuple[str, ...], *parts: tuple[Paint, str]) -> Still:
    return Still((far, near, far), Shape(0.42, parts, mirrored=False))


_CROSS: Parts = (
    (Paint.BLACK, "-49,0 49,0 49,100 -49,100"),  # some floors are red themselves
    (Paint.FUR, "-44,6 44,6 44,94 -44,94"),
    *paired((Paint.FIRE, "-44,6 -26,6 44,94 26,94")),
)

# fmt: off
ITEMS = {
    PackItem.BALM: _item(
        ("▄▄▄▄▄", "▐ ♥ ▌", "▐▄▄▄▌"), ("[♥]",),
        (Paint.BONE, "-38,24 38,24 42,90 32,100 -32,100 -42,90"),
        (Paint.WOOD, "-30,6 30,6 30,24 -30,24"),
        *paired((Paint.FUR, "0,50 14,36 30,44 28,64 0,92")),
    ),
    PackItem.OIL: _item(
        (" ▐▌ ", "▄██▄", "▀██▀"), (" ▄ ", "(0)"),
        (Paint.GLINT, "-11,10 11,10 11,46 -11,46"), (Paint.WOOD, "-15,0 15,0 15,14 -15,14"),
        (Paint.INK, "-36,36 36,100"), (Paint.FIRE, "-16,56 0,74"),
    ),
    PackItem.JAVELIN: _item(
        (">─────▶", "       "), (">──▶",),
        (Paint.WOOD, "-84,88 46,22 52,36 -78,100"),
        (Paint.WHITE, "34,12 96,4 52,50"), (Paint.INK, "-90,72 -58,78 -66,100 -90,100"),
    ),
    PackItem.THUNDER: _item(
        ("  ┌*", "▄██▄", "████", "▀██▀"), (" ┌*", "██ "),
        (Paint.BONE, "-6,32 2,12 26,6 28,16 10,20 8,32"), (Paint.FIRE, "22,0 42,20"),
        (Paint.IRON, "-40,28 40,100"), (Paint.INK, "-39,54 39,54 39,76 -39,76"),
    ),
    PackItem.POPPY: _item(
        ("▄▀▄", "▀▄▀", "\\│/"), ("%", "│"),
        (Paint.BONE, "-5,50 5,50 5,100 -5,100"),
        *paired((Paint.INK, "0,26 14,0 40,4 44,26 22,34 40,48 26,66 0,52")),
        (Paint.FIRE, "-9,26 9,42"),
    ),
    PackItem.CHART: _item(
        ("┌───┐", "│·:x│", "└───┘"), ("[:]",),
        (Paint.BONE, "-50,30 50,30 50,94 -50,94"),
        *paired((Paint.INK, "44,20 60,20 60,100 44,100")),
        (Paint.BLACK, "-34,74 -10,74 -10,46 30,46 30,56 0,56 0,84 -34,84"),
    ),
    PackItem.SPADE: _item(
        ("─┬─", " │ ", "███", "▀█▀"), ("┬", "♠"),
        (Paint.WOOD, "-20,0 20,0 20,14 7,14 7,56 -7,56 -7,14 -20,14"),
        *paired((Paint.GLINT, "0,50 28,50 26,80 0,100")),
    ),
    PackItem.KNIFE: _item(
        ("=┼██▶", "     "), ("┼─▶",),
        (Paint.WHITE, "-18,52 34,10 62,0 44,38 -2,72"),
        (Paint.WOOD, "-46,86 -14,58 -2,72 -34,100"), (Paint.FIRE, "-32,46 -24,40 12,80 4,86"),
    ),
    PackItem.MAUL: _item(
        ("█████", "▀▀█▀▀", "  █  "), ("███", " │ "),
        (Paint.WOOD, "-8,40 8,40 8,100 -8,100"),
        (Paint.INK, "-44,0 44,0 44,44 -44,44"), (Paint.GLINT, "-44,0 44,0 44,14 -44,14"),
    ),
    PackItem.SHIELD: _item(
        ("▄▄▄▄▄", "██○██", " ▀█▀ "), ("█○█", " ▀ "),
        *paired((Paint.INK, "0,0 44,6 40,60 0,100")),
        (Paint.WHITE, "0,12 32,16 31,46 0,46"), (Paint.WHITE, "0,46 -31,46 -28,58 0,84"),
    ),
    PackItem.SLIPPERS: _item(
        ("▄   ▄  ", "█▄▄ █▄▄"), ("└─└─",),
        *paired(
            (Paint.INK, "8,52 30,52 36,74 56,72 68,50 72,84 56,100 8,100"),
            (Paint.WHITE, "6,46 32,46 32,60 6,60"),
        ),
    ),
}

GRAVE = Still(
    (("∩",), ("▄███▄", "█RIP█", "█████"), ("▄▄▄", "█+█")),
    Shape(
        0.4,
        (
            (Paint.INK, "0,0 20,5 32,25 32,100 0,100"), (Paint.SHADE, "0,88 44,88 48,100 0,100"),
            (Paint.BLACK, "0,18 6,18 6,32 20,32 20,44 6,44 6,74 0,74"),
        ),
    ),
)
CLUE = Still(
    ((", ,, ,",), (",, ,, ,,",), (", ,,",)),
    Shape(
        0,
        (),
        mirrored=False,
        mat=(
            (Paint.BLACK, "-38,40 0,100"), (Paint.GLINT, "-31,46 -7,94"),
            (Paint.BLACK, "0,0 38,60"), (Paint.GLINT, "7,6 31,54"),
        ),
    ),
)
MARK = Still(
    (("x " * 6 + "x",), ("x x x x x",), ("x x x",)), Shape(0, (), mirrored=False, mat=_CROSS)
)
# fmt: on

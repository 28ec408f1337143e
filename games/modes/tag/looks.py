"""How It looks."""

from mazehall.games.figure import Look, Paint, Shape
from mazehall.games.looks import PLAYER_FAR, PLAYER_NEAR

IT = Look(
    "it",
    rank=5,
    words="{}, who is It,",
    glyph="!",
    solid=True,
    sprites=(("!@!",), (" IT! ", *PLAYER_NEAR), ("IT!", *PLAYER_FAR)),
    shape=Shape(
        0.68,
        (
            (Paint.SHADE, "5,80 16,80 21,94 27,100 10,100"),
            (Paint.INK, "14,46 28,42 32,26 40,26 37,50 18,60"),
            (Paint.FIRE, "31,28 27,15 34,21 36,11 39,21 46,16 41,28"),
            (Paint.INK, "0,42 18,45 19,66 24,86 0,86"),
            (Paint.SKIN, "-14,19 14,45"),
            (Paint.FIRE, "0,0 6,14 17,3 15,24 0,24"),
            (Paint.BLACK, "2,30 11,26 10,33 3,34"),
            (Paint.BLACK, "0,38 7,37 4,42 0,42"),
        ),
        chest=66,
    ),
)  # fmt: skip

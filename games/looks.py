"""The looks that every mode has. A mode keeps any others with its own code."""

from mazehall.games.figure import Look, Paint, Shape

PLAYER_NEAR = (" ▄▄▄ ", " █@█ ", "▄▄█▄▄", "▌███▐", " ███ ", " █ █ ")
PLAYER_FAR = (" @ ", "▀█▀", "▐ ▌")

GOAL = Look(
    "goal",
    rank=0,
    words="The goal",
    glyph="★",
    min_pixels=6,
    sprites=(
        ("★ ★ ★",),
        ("  ★  ", " ★█★ ", "★███★", " ★█★ ", "  ★  ", "     ", "▄▄▄▄▄"),
        (" ★ ", "★█★", " ★ ", "▀▀▀"),
    ),
    shape=Shape(
        0.72,
        (
            (Paint.SHADE, "0,0 15,0 15,90 24,100 0,100"),
            (Paint.INK, "0,0 9,0 9,92 15,100 0,100"),
            (Paint.GLINT, "0,0 3,0 3,100 0,100"),
            (Paint.SHADE, "0,6 12,30 42,32 20,53 28,83 0,67"),
            (Paint.FIRE, "0,14 9,35 33,36 15,51 21,74 0,61"),
            (Paint.WHITE, "0,32 4,42 14,42 6,49 9,58 0,53"),
        ),
        mat=(
            (Paint.SHADE, "-48,2 48,98"),
            (Paint.INK, "-36,14 36,86"),
            (Paint.GLINT, "-22,28 22,72"),
        ),
    ),
)  # fmt: skip

GHOST = Look(
    "ghost",
    rank=2,
    words="The ghost of {}",
    sprites=(
        ("(@)",),
        (" ··· ", " (@) ", "·····", "· · ·", " ··· ", " · · "),
        ("(@)", "···", "· ·"),
    ),
    shape=Shape(
        0.56,
        (
            (Paint.GLINT, "-25,0 25,50"),
            (Paint.GLINT, "0,25 25,25 27,38 40,46 38,56 28,56 30,88 20,76 12,88 6,76 0,82"),
            (Paint.BLACK, "7,15 17,31"),
        ),
        chest=56,
    ),
)  # fmt: skip

PLAYER = Look(
    "player",
    rank=3,
    words="{}",
    solid=True,
    sprites=(("▐@▌",), PLAYER_NEAR, PLAYER_FAR),
    shape=Shape(
        0.56,
        (
            (Paint.SHADE, "4,80 16,80 16,94 21,100 4,100"),
            (Paint.SHADE, "0,32 20,34 30,46 32,68 22,68"),
            (Paint.SKIN, "23,64 33,74"),
            (Paint.INK, "0,30 19,34 22,60 25,85 0,85"),
            (Paint.INK, "0,0 10,3 18,14 19,28 12,36 0,36"),
            (Paint.SKIN, "-15,11 15,34"),
            (Paint.BLACK, "6,17 11,25"),
        ),
        chest=60,
    ),
)  # fmt: skip

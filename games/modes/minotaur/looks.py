"""How the minotaur, its captives and its treasure look."""

from mazehall.games.figure import Look, Paint, Shape

TREASURE = Look(
    "treasure",
    rank=1,
    words="Treasure",
    glyph="◆",
    sprites=(("◆",), (" ▄▄▄ ", "█◆◆◆█", "▀▀▀▀▀"), ("◆◆",)),
    shape=Shape(
        0.23,
        (
            (Paint.INK, "0,0 32,0 58,34 0,100"),
            (Paint.SHADE, "26,36 56,36 0,100"),
            (Paint.GLINT, "0,0 32,0 24,34 0,34"),
            (Paint.WHITE, "0,0 8,0 14,30 0,30"),
        ),
    ),
)  # fmt: skip

CAUGHT = Look(
    "caught",
    rank=4,
    words="{}, caught,",
    sprites=(
        ("[@]",),
        ("▄▄▄▄▄", "|| ||", "||@||", "||█||", "▀▀▀▀▀"),
        ("▄▄▄", "|@|", "▀▀▀"),
    ),
    shape=Shape(
        0.58,
        (
            (Paint.BLACK, "0,3 20,6 40,18 40,100 0,100"),
            (Paint.SHADE, "0,14 10,17 18,28 19,42 12,50 0,50"),
            (Paint.SKIN, "-13,25 13,48"),
            (Paint.BLACK, "3,34 10,38"),
            (Paint.INK, "0,50 24,50 32,94 0,94"),
            (Paint.BONE, "0,0 20,3 42,14 42,21 20,10 0,7"),
            (Paint.BONE, "0,94 42,94 42,100 0,100"),
            (Paint.BONE, "38,16 42,16 42,100 38,100"),
            (Paint.BONE, "20,8 24,8 24,100 20,100"),
        ),
        chest=72,
    ),
)  # fmt: skip

MINOTAUR = Look(
    "minotaur",
    rank=6,
    words="The minotaur",
    glyph="&",
    solid=True,
    min_pixels=4,
    sprites=(
        ("▌        ▐", "█▄ ▄▄▄▄ ▄█", " ▀██████▀ ", "  █●██●█  ", "▄▄██████▄▄", "██████████"),
        ("▌    ▐", "▀▄██▄▀", " ●██● ", "▄▄██▄▄", "██████", "▌████▐", " █▀▀█ ", " █  █ "),
        ("▌▄▄▐", " ●● ", "████", "▐▌▐▌"),
    ),
    shape=Shape(
        0.78,
        (
            (Paint.HIDE, "0,22 26,26 45,35 54,58 53,76 40,76 38,60 29,58 23,73 0,80"),
            (Paint.HIDE, "0,70 23,70 31,85 28,96 11,96 8,83 0,80"),
            (Paint.FUR, "27,34 42,39 48,53 37,51"),
            (Paint.FUR, "3,66 22,59 20,68 4,74"),
            (Paint.BONE, "39,74 54,74 53,88 49,79 46,90 43,79 38,86"),
            (Paint.BLACK, "10,94 30,94 32,100 9,100"),
            (Paint.BLACK, "0,16 20,20 25,32 22,48 16,66 0,71"),
            (Paint.BONE, "12,20 27,19 34,13 35,6 31,0 42,5 46,15 41,26 30,31 16,31"),
            (Paint.FUR, "0,15 13,18 21,29 19,43 13,52 13,63 0,67"),
            (Paint.BLACK, "0,35 21,22 20,38 7,44 0,41"),
            (Paint.FIRE, "7,37 18,31 16,38 9,40"),
            (Paint.BLACK, "4,47 9,51"),
            (Paint.BLACK, "0,56 11,54 9,62 0,63"),
            (Paint.WHITE, "5,54 11,53 8,66"),
        ),
    ),
)  # fmt: skip

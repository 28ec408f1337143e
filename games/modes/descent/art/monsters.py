"""Each monster has an outline of its own, which tells it from the others even at ten pixels."""

from mazehall.games.figure import Paint
from mazehall.games.modes.descent.art.poses import Portrait, paired
from mazehall.games.modes.descent.bestiary import Species
from mazehall.games.modes.minotaur.looks import MINOTAUR

# fmt: off
DRAWINGS = {
    Species.WEASEL: Portrait(
        ("▄ ▄     ", "●█●    ▐", "▀██▄▄▄▄▀", " █▀▀▀█  "),
        ("●●  ▐", "▐▀▀█ "),
        body=(
            (Paint.SHADE, "26,84 40,78 42,62 51,62 50,84 32,93"),
            (Paint.BLACK, "41,54 52,68"),
            (Paint.INK, "-32,74 36,95"),
            (Paint.INK, "-36,62 -14,62 -8,100 -30,100"),
            (Paint.SHADE, "18,88 32,88 32,100 14,100"),
            (Paint.WHITE, "-32,72 -20,72 -18,92 -27,92"),
            (Paint.SHADE, "-45,45 -33,59"), (Paint.SHADE, "-17,45 -5,59"),
            (Paint.INK, "-44,52 -6,76"),
        ),
        eyes=((-34, 62), (-16, 62)),
        raised=((Paint.FUR, "-35,69 -15,86"), (Paint.WHITE, "-34,69 -16,69 -19,80 -25,72 -31,80")),
    ),
    Species.LONGHORN: Portrait(
        ("█      █", "▀▀▄██▄▀▀", " ▄●██●▄ ", " ██oo██ ", " █▀▀▀▀█ ", " █    █ "),
        ("▀▄▄▄▄▀", " █●●█ ", " █▀▀█ "),
        body=(
            (Paint.SHADE, "-36,34 36,88"),
            *paired((Paint.SHADE, "14,74 32,74 29,100 16,100")),
            *paired((Paint.INK, "0,38 21,40 20,60 13,80 0,80")),
            (Paint.SKIN, "-14,67 14,84"),
            *paired((Paint.BLACK, "3,72 9,78")),
        ),
        eyes=((-11, 55), (11, 55)),
        easy=paired((Paint.BONE, "14,38 42,36 56,16 60,32 48,46 18,48")),
        raised=paired((Paint.BONE, "16,40 50,46 62,62 52,82 48,60 18,50")),
    ),
    Species.PIKEMAN: Portrait(
        ("▲     ", "│ ▄█▄ ", "│▀●█●▀", "│▄███▄", "█▀███▐", "│ █ █ ", "│ █ █ "),
        ("▲ ▄ ", "│▐●▌", "│███", "│▐ ▌"),
        body=(
            *paired((Paint.IRON, "4,74 17,74 17,100 4,100")),
            *paired((Paint.INK, "0,38 26,40 28,64 20,64 20,80 0,80")),
            (Paint.WHITE, "-4,42 4,42 4,78 -4,78"),
            (Paint.WHITE, "-16,50 16,50 16,57 -16,57"),
            (Paint.SKIN, "-18,18 18,41"),
            *paired((Paint.GLINT, "0,4 12,9 15,17 26,23 0,23")),
        ),
        eyes=((-9, 29), (9, 29)),
        easy=(
            (Paint.WOOD, "-39,22 -32,22 -32,100 -39,100"),
            (Paint.WHITE, "-35,0 -27,20 -35,29 -44,20"),
        ),
        raised=(
            (Paint.WOOD, "-54,30 -48,25 -14,66 -20,71"),
            (Paint.BLACK, "-34,54 -4,56 20,100 -28,86"),
            (Paint.WHITE, "-28,60 -8,60 12,96 -24,82"),
        ),
    ),
    Species.ARCHER: Portrait(
        (" ▄▀  ▄  ", "█│  ███ ", "█│  ●█● ", "█│▀▀███ ", " ▀▄▄███▄", "   █████"),
        ("▄▀ ▲ ", "█ ▐●▌", "▀▄███"),
        body=(
            *paired((Paint.SHADE, "0,42 16,44 30,100 0,100")),
            *paired((Paint.INK, "0,44 12,46 18,100 0,100")),
            *paired((Paint.INK, "0,8 14,24 20,42 10,50 0,50")),
            (Paint.BLACK, "-13,28 13,46"),
        ),
        eyes=((-8, 37), (8, 37)),
        easy=(
            (Paint.INK, "-46,58 -10,50 -10,60 -46,66"),
            (Paint.BONE, "-28,28 -46,40 -54,62 -46,84 -28,96 -40,80 -46,62 -40,44"),
        ),
        raised=(
            (Paint.BONE, "-54,76 -34,56 0,48 34,56 54,76 30,63 0,57 -30,63"),
            (Paint.BLACK, "0,42 16,60 0,80 -16,60"),
            (Paint.WHITE, "0,49 9,60 0,73 -9,60"),
        ),
    ),
    Species.JACKAL: Portrait(
        ("█   █   ", "██▄██   ", "▐●█●▌  ▐", " ▀█▀▄▄▄▀", " █████  ", " ▌▌ ▐▐  "),
        ("▌ ▐ ", "●█● ", " █▄▀", "▐ ▌ "),
        body=(
            (Paint.SHADE, "14,78 34,72 44,54 48,72 36,86 14,90"),
            *paired(
                (Paint.SHADE, "0,60 17,60 21,100 10,100 7,86 0,86"),
                (Paint.INK, "0,40 8,38 25,10 29,42 25,56 8,76 0,76"),
                (Paint.BLACK, "16,39 23,24 24,41"),
            ),
            (Paint.BLACK, "-5,68 5,76"),
        ),
        eyes=((-12, 51), (12, 51)),
        raised=paired((Paint.FUR, "0,64 17,62 10,90 0,92"), (Paint.WHITE, "5,63 17,62 10,80")),
    ),
    Species.FUMEBALL: Portrait(
        (" ○  ○ ", " ▄██▄ ", "█●██●█", "██oo██", " ▀██▀ ", "      "),
        (" ▄▄ ", "█●●█", " ▀▀ "),
        body=(),
        eyes=((-11, 62), (11, 62)),
        easy=(
            (Paint.SHADE, "-30,38 30,96"), (Paint.INK, "-29,38 25,88"),
            (Paint.BLACK, "-6,73 6,83"),
            (Paint.GLINT, "-20,22 -8,33"), (Paint.GLINT, "4,10 14,20"),
        ),
        raised=(
            *paired((Paint.GLINT, "0,6 14,26 38,20 38,44 58,58 40,72 44,96 0,90")),
            (Paint.INK, "-42,22 42,100"),
            (Paint.BLACK, "-13,72 13,92"),
        ),
    ),
    Species.CRAB: Portrait(
        ("▌▐    ▌▐", "▀█ ●● █▀", " ▀████▀ ", "/▐████▌\\"),
        ("V ●● V", "/████\\"),
        body=(
            *paired(
                (Paint.SHADE, "24,80 48,84 56,100 47,100 42,91 24,89"),
                (Paint.SHADE, "16,88 30,88 36,100 26,100"),
                (Paint.SHADE, "10,56 18,56 18,72 10,72"),
                (Paint.WHITE, "6,46 22,62"),
            ),
            (Paint.INK, "-36,66 36,95"),
            (Paint.GLINT, "-20,69 20,78"),
        ),
        eyes=((-14, 54), (14, 54)),
        easy=paired((Paint.INK, "30,78 32,58 40,46 44,62 54,48 58,66 46,78")),
        raised=paired((Paint.INK, "26,76 32,52 18,38 20,16 32,34 44,16 50,40 41,54 36,78")),
    ),
    Species.STOMPER: Portrait(
        ("  ▄▄▄▄  ", "▄▄●██●▄▄", "████████", "█▐████▌█", "▀▐█▀▀█▌▀", " ██  ██ ", "███  ███"),
        (" ▄●●▄ ", "██████", "▌████▐", "▄█  █▄"),
        body=(
            *paired(
                (Paint.SHADE, "24,24 48,28 54,66 38,66 34,44"),
                (Paint.INK, "0,22 34,22 32,72 0,72"),
                (Paint.GLINT, "0,6 22,6 24,32 0,32"),
            ),
            (Paint.BLACK, "-4,40 8,48 2,54 10,64 -4,55 0,49"),
            (Paint.INK, "8,70 30,70 30,86 8,86"),
            (Paint.GLINT, "6,85 36,85 46,100 6,100"),
        ),
        eyes=((-12, 19), (12, 19)),
        easy=(
            (Paint.INK, "-8,70 -30,70 -30,86 -8,86"),
            (Paint.GLINT, "-6,85 -36,85 -46,100 -6,100"),
        ),
        raised=(  # the sole of a foot
            (Paint.BLACK, "-62,26 -2,26 -2,60 -14,88 -48,88 -62,60"),
            (Paint.GLINT, "-55,48 -9,48 -18,82 -44,82"),
            *((Paint.WHITE, f"{x},31 {x + 10},43") for x in (-56, -37, -18)),
        ),
    ),
    Species.MINOTAUR: Portrait(
        MINOTAUR.sprites[1],
        MINOTAUR.sprites[2],
        body=paired(*(part for part in MINOTAUR.shape.parts if part[0] is not Paint.FIRE)),
        eyes=((-12, 36), (12, 36)),
        raised=paired((Paint.WHITE, "8,48 30,58 36,72 20,70")),  # its breath
    ),
}
# fmt: on

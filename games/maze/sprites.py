"""Figures in the 16x15 view. In a sprite, a space is clear and `@` is the figure's initial."""

from functools import cache

from mazehall.games.figure import Kind

_PLAYER_NEAR = (" ▄▄▄ ", " █@█ ", "▄▄█▄▄", "▌███▐", " ███ ", " █ █ ")
_PLAYER_FAR = (" @ ", "▀█▀", "▐ ▌")

# For each kind: in the viewer's own cell, one cell ahead, two cells ahead.
SPRITES: dict[Kind, tuple[tuple[str, ...], ...]] = {
    Kind.GOAL: (
        ("★ ★ ★",),
        ("  ★  ", " ★█★ ", "★███★", " ★█★ ", "  ★  ", "     ", "▄▄▄▄▄"),
        (" ★ ", "★█★", " ★ ", "▀▀▀"),
    ),
    Kind.TREASURE: (("◆",), (" ▄▄▄ ", "█◆◆◆█", "▀▀▀▀▀"), ("◆◆",)),
    Kind.GHOST: (
        ("(@)",),
        (" ··· ", " (@) ", "·····", "· · ·", " ··· ", " · · "),
        ("(@)", "···", "· ·"),
    ),
    Kind.PLAYER: (("▐@▌",), _PLAYER_NEAR, _PLAYER_FAR),
    Kind.CAUGHT: (
        ("[@]",),
        ("▄▄▄▄▄", "|| ||", "||@||", "||█||", "▀▀▀▀▀"),
        ("▄▄▄", "|@|", "▀▀▀"),
    ),
    Kind.IT: (("!@!",), (" IT! ", *_PLAYER_NEAR), ("IT!", *_PLAYER_FAR)),
    Kind.MINOTAUR: (
        ("▌        ▐", "█▄ ▄▄▄▄ ▄█", " ▀██████▀ ", "  █●██●█  ", "▄▄██████▄▄", "██████████"),
        ("▌    ▐", "▀▄██▄▀", " ●██● ", "▄▄██▄▄", "██████", "▌████▐", " █▀▀█ ", " █  █ "),
        ("▌▄▄▐", " ●● ", "████", "▐▌▐▌"),
    ),
}  # fmt: skip

FEET = (14, 12, 10)  # the row that a figure stands on, by depth
ELBOW_ROOM = (4, 3, 2)  # columns between figures in one cell
CELL_WIDTH = (14, 7, 6)


@cache
def strokes(depth: int, across: int, kind: Kind, place: int) -> list[tuple[int, int, str]]:
    """The column, row and glyph of each mark of a figure."""
    sprite = SPRITES[kind][depth]
    left = (17 - len(sprite[0])) // 2 + across * CELL_WIDTH[depth] + place * ELBOW_ROOM[depth]
    return [
        (column, row, glyph)
        for row, line in enumerate(sprite, FEET[depth] - len(sprite) + 1)
        for column, glyph in enumerate(line, left)
        if glyph != " "
    ]

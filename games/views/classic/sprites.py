"""Where a figure's sprite goes in the 16x15 view. A space in it is clear."""

from functools import cache

from mazehall.games.figure import Look

FEET = (14, 12, 10)  # the row that a figure stands on, by depth
ELBOW_ROOM = (4, 3, 2)  # columns between figures in one cell
CELL_WIDTH = (14, 7, 6)


@cache
def strokes(depth: int, across: int, look: Look, place: int) -> list[tuple[int, int, str]]:
    """The column, row and glyph of each mark of a figure."""
    sprite = look.sprites[depth]
    left = (17 - len(sprite[0])) // 2 + across * CELL_WIDTH[depth] + place * ELBOW_ROOM[depth]
    return [
        (column, row, glyph)
        for row, line in enumerate(sprite, FEET[depth] - len(sprite) + 1)
        for column, glyph in enumerate(line, left)
        if glyph != " "
    ]

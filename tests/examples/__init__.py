"""Readers for the expected frames in this folder."""

import re
from pathlib import Path

FOLDER = Path(__file__).parent


def _sections(text):
    """Each heading line, with the barred rows under it."""
    for heading, rows in re.findall(r"^([^|\n].*)\n((?:\|.*\|\n)+)", text, re.MULTILINE):
        yield heading, [row[1:-1] for row in rows.splitlines()]


def maze_views():
    """The 15 rows of each view of the sample maze, by (x, y, facing)."""
    views = {}
    for heading, rows in _sections((FOLDER / "maze-views.txt").read_text()):
        x, y, facing = re.fullmatch(r"\((\d+),(\d+)\) facing (\w+)", heading).groups()
        views[int(x), int(y), facing] = rows
    return views


def dungeon_walks():
    """By name: a dungeon's lines, then each key with the frame after it."""
    walks = {}
    for walk in (FOLDER / "dungeon-walks.txt").read_text().split("walk: ")[1:]:
        (_, lines), *moves = _sections(walk)
        walks[walk.partition("\n")[0]] = (lines, moves)
    return walks

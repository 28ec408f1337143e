"""Reads the drawings of a strict file, as a drawn maze or as a dungeon, a character for a cell."""

import re
from typing import NamedTuple

import numpy as np

from mazehall.maps import build
from mazehall.maps.build import Edges, Mask, Tiles
from mazehall.maps.formats import edge_maze, grid, posts
from mazehall.maps.formats.draft import Mark, first_cells, holding
from mazehall.maps.formats.page import BLANKS, Page, place
from mazehall.maps.geometry import BLOCK, GOAL, PLAYER, Cell
from mazehall.maps.model import MAX_CELLS

PITCH = 4
# With a slip in it, it is still such a row, to be refused and not to be taken for a dungeon.
_POSTS_AND_WALLS = re.compile(
    r" *(?:(?:\+[-. DHv^<>]{3})++\+ *|\+(?=.*--)[^#]*|(?:[+o]-{1,3})++[+o] *)"
)


class Drawing(NamedTuple):
    page: Page
    tiles: Tiles  # the character that stands in each cell
    edges: Edges
    own: Mask  # all but a dungeon's padding
    margin: int | None  # left of a drawn maze; None in a dungeon
    warnings: tuple[str, ...]

    def place(self, cell: Cell) -> str:
        x, y = cell
        if self.margin is None:
            return self.page.place(y - 1, x - 1)
        return self.page.place(2 * y - 1, self.margin + PITCH * x - PITCH // 2)

    def marks(self, characters: str, floor: int, count: int) -> list[Mark]:
        cells = first_cells(holding(self.tiles, characters), count)
        return [Mark(cell, self.place(cell), floor) for cell in cells]


def is_posts_and_walls(line: str) -> bool:
    return bool(_POSTS_AND_WALLS.fullmatch(line.rstrip(BLANKS)))


def read(pages: list[Page], marks: str, *, has_goal: bool) -> list[Drawing]:
    """All of one size. `has_goal` says whether a header or an option gives one."""
    drawn = is_posts_and_walls(pages[0].lines[0])
    for page in pages:
        if is_posts_and_walls(page.lines[0]) != drawn:
            kinds = ("a drawn maze", "a dungeon") if drawn else ("a dungeon", "a drawn maze")
            cause = f"expected {kinds[0]}, as all floors are of one kind, found {kinds[1]}"
            raise page.refusal(0, 0, cause)
    if drawn:
        return _mazes(pages, marks)
    free_walk = not has_goal and not any(GOAL in page.text for page in pages)
    return _dungeons(pages, marks, "" if free_walk else BLANKS)


def _mazes(pages: list[Page], marks: str) -> list[Drawing]:
    drawings: list[Drawing] = []
    for page in pages:
        drawings.append(drawing := _maze(page, marks))
        (height, width), (rows, columns) = drawings[0].tiles.shape, drawing.tiles.shape
        if (width, height) != (columns, rows):
            cause = f"expected {width}x{height} cells, the size of floor 1, found {columns}x{rows}"
            raise page.refusal(0, 0, cause)
        if len(pages) > 1 or holding(drawing.tiles, marks).any():
            _check_size(page, width, height, len(pages))
    return drawings


def _maze(page: Page, marks: str) -> Drawing:
    top = page.lines[0].rstrip(BLANKS)
    for column in range(len(top) - len(top.lstrip(" ")), len(top), PITCH):
        if top[column] != "+":
            cause = f"expected a '+' post every four columns, found {top[column]!r}"
            raise page.refusal(0, column, cause)
    laid = posts.lay_out(page)
    if laid.pitch != PITCH:
        raise page.refusal(0, laid.margin + laid.pitch, "expected a '+' post every four columns")
    middle = laid.inside & laid.middle_column
    astray = laid.inside & ~middle & holding(laid.tiles, marks + PLAYER + GOAL)
    astray |= (laid.post_line ^ laid.post_column) & holding(laid.tiles, PLAYER)
    laid.check("", {"a mark in the middle of its cell, not off it": astray})
    tiles = laid.tiles[1::2, PITCH // 2 :: PITCH]
    strays = laid.inside & holding(laid.tiles, "" if "|" in marks else "|")
    warnings = tuple(
        f"{laid.place(x, y)}: a '|' inside a cell is decoration; a wall stands under a post"
        for x, y in first_cells(strays, 1)
    )
    return Drawing(page, tiles, laid.edges(), np.ones(tiles.shape, np.bool_), laid.margin, warnings)


def _dungeons(pages: list[Page], marks: str, trailing: str) -> list[Drawing]:
    if edge_maze.is_whole(pages[0].lines):
        cause = "found a four-character edge maze, which takes no things or floors"
        raise pages[0].refusal(0, 0, f"expected a drawn maze or a dungeon, {cause}")
    lines = [[line.rstrip(trailing) for line in page.lines] for page in pages]
    width, height = max(len(line) for rows in lines for line in rows), max(map(len, lines))
    if len(pages) > 1 or any(mark in pages[0].text for mark in marks):
        _check_size(pages[0], width, height, len(pages))
    drawings = []
    for page, rows in zip(pages, lines, strict=True):
        own = grid.checked_tiles(page, rows)
        padding = (0, height - own.shape[0]), (0, width - own.shape[1])
        tiles = np.pad(own, padding, constant_values=ord(" "))
        edges = build.edges_around(tiles == ord(BLOCK))
        warnings = grid.misaligned(page, own) + _buried_maze(page)
        drawings.append(Drawing(page, tiles, edges, np.pad(own > 0, padding), None, warnings))
    return drawings


def _buried_maze(page: Page) -> tuple[str, ...]:
    """A warning for a drawn maze under a title line, which makes it a dungeon with no walls."""
    if BLOCK in page.text or not any("+---+" in line for line in page.lines):
        return ()
    cause = "this row isn't posts and walls, so the drawing is a dungeon, and only '#' is a wall"
    return (f"{place(page.number(0), 1)}: {cause}; a title needs 'title:' before it",)


def _check_size(page: Page, width: int, height: int, floors: int) -> None:
    if (cells := width * height * floors) > MAX_CELLS:
        expected = f"at most {MAX_CELLS:,} cells in all in a map with things or floors"
        raise page.refusal(0, 0, f"the map is too large: expected {expected}, found {cells:,}")

"""Lines of posts and walls, as in `+---+`, with the lines of cells between them.

A `.` in a wall's place is an unknown wall, and blocks. In the middle of a wall's place, `D` is a
door, `H` a hidden passage, and an arrow a one-way passage.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazehall.maps import build
from mazehall.maps.build import Edges, Mask, Tiles
from mazehall.maps.formats import grid
from mazehall.maps.formats.draft import first_cells, holding
from mazehall.maps.formats.limits import MAX_BYTES, MAX_SIDE
from mazehall.maps.formats.page import BLANKS, Page, quoted
from mazehall.maps.geometry import Edge

POSTS = "+o"
# What a character makes of the side before it, to the north or west, and of the side after it.
_PASSAGES = {"D": (Edge.DOOR, Edge.DOOR), "H": (Edge.HIDDEN, Edge.HIDDEN)}
LEVEL = _PASSAGES | {"v": (Edge.OPEN, Edge.WALL), "^": (Edge.WALL, Edge.OPEN)}
UPRIGHT = _PASSAGES | {">": (Edge.OPEN, Edge.WALL), "<": (Edge.WALL, Edge.OPEN)}

_POST = re.compile(f"[{POSTS}]")


class PostGrid(NamedTuple):
    body: Page
    tiles: Tiles  # the characters from corner to corner
    margin: int  # left of them
    pitch: int  # the posts' spacing

    @property
    def post_line(self) -> Mask:
        return np.asarray(np.arange(self.tiles.shape[0]) % 2 == 0)[:, None]

    @property
    def post_column(self) -> Mask:
        return np.asarray(np.arange(self.tiles.shape[1]) % self.pitch == 0)[None, :]

    @property
    def middle_column(self) -> Mask:
        """With a pitch of 3, both columns between two posts."""
        return (abs(np.arange(self.tiles.shape[1]) % self.pitch - self.pitch / 2) < 1)[None, :]

    @property
    def inside(self) -> Mask:
        return ~self.post_line & ~self.post_column

    def passages(self) -> Mask:
        """The doors, hidden passages and arrows that stand where they may."""
        level = self.post_line & self.middle_column & holding(self.tiles, "".join(LEVEL))
        return level | (~self.post_line & self.post_column & holding(self.tiles, "".join(UPRIGHT)))

    def place(self, x: int, y: int) -> str:
        """Where a character is in the file, given where it is in `tiles`, counting from 1."""
        return self.body.place(y - 1, self.margin + x - 1)

    def edges(self) -> Edges:
        height, width = self.tiles.shape[0] // 2, self.tiles.shape[1] // self.pitch
        level = self.tiles[::2, 1:].reshape(height + 1, width, self.pitch)[:, :, :-1]
        south, north = _sides(level, "-.", LEVEL)
        east, west = _sides(self.tiles[1::2, :: self.pitch, None], "|.", UPRIGHT)
        edges = north[:-1] | east[:, 1:] << 2 | south[1:] << 4 | west[:, :-1] << 6
        return edges.astype(np.uint8)

    def check(self, gap_marks: str, own_faults: dict[str, Mask]) -> None:
        """Refuses the first character that is out of its place. Faults say what was expected."""
        tiles, post_line, post_column = self.tiles, self.post_line, self.post_column
        border = np.ones(tiles.shape, np.bool_)
        border[1 : tiles.shape[0] - tiles.shape[0] % 2, 1:-1] = False
        corner = np.zeros(tiles.shape, np.bool_)
        corner[np.ix_((0, -1), (0, -1))] = True
        fitting = self.passages() | (border & holding(tiles, gap_marks))
        post = holding(tiles, "+o-|.") | (holding(tiles, " ") & (corner | ~border))
        level = post_line & ~post_column & ~fitting
        upright = ~post_line & post_column & ~fitting
        faults = own_faults | {
            "an arrow across its wall, 'v' or '^', and not along it": level & holding(tiles, "<>"),
            "an arrow across its wall, '<' or '>', and not along it": upright
            & holding(tiles, "v^"),
            "a passage in the middle of its wall, not off it": level
            & holding(tiles, "".join(LEVEL)),
            "a post, '+' or 'o'": post_line & post_column & ~post,
            "'-' or a blank": level & ~holding(tiles, "-. "),
            "'|' or a blank": upright & ~holding(tiles, "|. "),
        }
        found = [(y, x, words) for words in faults for x, y in first_cells(faults[words], 1)]
        if found:
            y, x, expected = min(found, key=lambda fault: fault[:2])
            row, column = y - 1, self.margin + x - 1
            character = quoted(self.body.lines[row][column : column + 1])
            raise self.body.refusal(row, column, f"expected {expected}, found {character}")
        if len(tiles) % 2 == 0 or len(tiles) == 1:
            cause = "expected the maze to go on to a last line of posts and walls"
            raise self.body.refusal(len(tiles) - 1, None, cause)


def lay_out(body: Page) -> PostGrid:
    lines = [line.rstrip(BLANKS) for line in body.lines]
    if len(lines) > 2 * MAX_SIDE + 1:
        raise body.refusal(2 * MAX_SIDE + 1, None, f"expected at most {MAX_SIDE:,} rows of cells")
    grid.refuse_tabs(body, lines)
    top = lines[0]
    margin = min(len(line) - len(line.lstrip(" ")) for line in lines if line)
    posts = [post.start() for post in _POST.finditer(top, 0, margin + 4 * MAX_SIDE + 1)]
    if len(posts) < 2:
        raise body.refusal(0, None, f"expected a line of posts and walls, found {quoted(top)}")
    spacings = [right - left for left, right in pairwise(posts)]
    pitch = int(np.bincount(spacings).argmax())
    if not 2 <= pitch <= 4:
        cause = f"expected posts every 2, 3 or 4 columns, found them every {pitch}"
        raise body.refusal(0, posts[spacings.index(pitch) + 1], cause)
    width = round((len(top) - margin - 1) / pitch)
    if width > MAX_SIDE:
        cause = f"expected at most {MAX_SIDE:,} cells in a row"
        raise body.refusal(0, margin + MAX_SIDE * pitch + 1, cause)
    end = margin + width * pitch + 1
    if len(lines) * (end - margin) > MAX_BYTES:
        raise body.refusal(0, None, "the map is too large: expected fewer or shorter lines")
    for row, line in enumerate(lines):
        if len(line) > end:
            cause = f"expected the line to end at column {end}, found {quoted(line[end:])}"
            raise body.refusal(row, end, cause)
    tiles = build.tiles_of([line.ljust(end)[margin:] for line in lines])
    return PostGrid(body, tiles, margin, pitch)


def _sides(
    places: Tiles, walls: str, passages: dict[str, tuple[Edge, Edge]]
) -> tuple[Edges, Edges]:
    """The sides before and after each wall's place, whose characters are along the last axis."""
    before = np.asarray(holding(places, walls).any(axis=2) * np.uint8(Edge.WALL))
    after = before.copy()
    for character, sides in passages.items():
        there = holding(places, character).any(axis=2)
        before[there], after[there] = sides
    return before, after

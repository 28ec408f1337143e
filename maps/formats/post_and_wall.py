"""Lines of posts and walls, as in `+---+`, with the lines of cells between them.

The posts stand every 2, 3 or 4 columns. A `.` in a wall's place is an unknown wall, and blocks.
"""

import re
import string
from collections import Counter
from functools import partial
from itertools import pairwise

import numpy as np

from mazehall.maps import build
from mazehall.maps.build import Mask, Tiles
from mazehall.maps.formats import defaults, grid
from mazehall.maps.formats.draft import DefaultEnds, Draft, Mark, first_cells, holding
from mazehall.maps.formats.limits import MAX_BYTES, MAX_SIDE
from mazehall.maps.formats.marks import unexplained
from mazehall.maps.formats.page import BLANKS, Page, quoted
from mazehall.maps.geometry import Cell

_POSTS = "+o"
_LINES = _POSTS + "-|. \t\n"
_STARTS, _GOALS = ("Sp", "sP@"), ("Gg", "Ee", "Ff")  # of each, the first that is drawn
_POST = re.compile(f"[{_POSTS}]")
_POST_LINE = re.compile(r"[ \t]*[+o][-+o. \tSpGgEF]*")
_EVEN_POSTS = re.compile(r" *[+o](?:(?:-{1,3}| {1,3})[+o]){2,}+ *")


def read(page: Page) -> Draft | None:
    body = page.body(_POST_LINE.fullmatch)
    if body is None or not _is_post_and_wall(body):
        return None
    tiles, margin, pitch = _lay_out(body)
    _check(body, tiles, margin, pitch)
    height, width = tiles.shape[0] // 2, tiles.shape[1] // pitch
    spans = holding(tiles[::2, 1:], "-.").reshape(height + 1, width, pitch)[:, :, :-1]
    across: Mask = np.logical_or.reduce(spans, axis=2)
    upright = holding(tiles[1::2, ::pitch], "|.")

    def cell(x: int, y: int) -> Cell:
        """The cell of a character. One in a gap of the border belongs to the cell inside."""
        return min((x - 1) // pitch + 1, width), min((y + 1) // 2, height)

    def marks(mask: Mask, count: int) -> list[Mark]:
        found = first_cells(mask, count)
        return [Mark(cell(x, y), body.place(y - 1, margin + x - 1)) for x, y in found]

    drawn = Counter(body.text)
    starts = next((letters for letters in _STARTS if drawn.keys() & letters), "")
    ends = next((letters for letters in _GOALS if drawn.keys() & letters), "")
    goal_marks = holding(tiles, ends)
    rows, columns = np.nonzero(goal_marks)
    goals = np.zeros((height, width), np.bool_)
    goals[np.minimum(rows // 2, height - 1), np.minimum(columns // pitch, width - 1)] = True
    return Draft(
        format="post-and-wall",
        edges=build.edges_from([across[:-1], upright[:, 1:], across[1:], upright[:, :-1]]),
        goals=goals,
        starts=tuple(marks(holding(tiles, starts), 2 * pitch)),
        goal_place="".join(mark.place for mark in marks(goal_marks, 1)),
        start_marks="S or p",
        heading=body.heading,
        goal_doubt="" if ends else unexplained(body, drawn, starts + _LINES + string.digits),
        choose=partial(_choose, across, upright),
    )


def _is_post_and_wall(body: Page) -> bool:
    if "#" in body.text:  # most likely a grid in an ornamental frame
        edges = (body.lines[0], body.lines[-1])
        return body.text.count("#") < body.text.count("|") and all(
            map(_EVEN_POSTS.fullmatch, edges)
        )
    return any(_POST_LINE.fullmatch(line) and "-" in line for line in body.lines[:3]) or (
        bool(_POST_LINE.fullmatch(body.lines[0])) and "|" in body.text
    )


def _lay_out(body: Page) -> tuple[Tiles, int, int]:
    """The characters from corner to corner, the margin left of them, and the posts' spacing."""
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
    return build.tiles_of([line.ljust(end)[margin:] for line in lines]), margin, pitch


def _check(body: Page, tiles: Tiles, margin: int, pitch: int) -> None:
    """Refuses the first character that is out of its place."""
    post_line = (np.arange(tiles.shape[0]) % 2 == 0)[:, None]
    post_column = (np.arange(tiles.shape[1]) % pitch == 0)[None, :]
    border = np.ones(tiles.shape, np.bool_)
    border[1 : tiles.shape[0] - tiles.shape[0] % 2, 1:-1] = False
    corner = np.zeros(tiles.shape, np.bool_)
    corner[np.ix_((0, -1), (0, -1))] = True
    gap_mark = border & holding(tiles, "".join(_STARTS + _GOALS))
    missing_post = holding(tiles, " ") & (corner | ~border)
    faults = {
        "a post, '+' or 'o'": post_line & post_column & ~(holding(tiles, "+o-|.") | missing_post),
        "'-' or a blank": post_line & ~post_column & ~(holding(tiles, "-. ") | gap_mark),
        "'|' or a blank": ~post_line & post_column & ~(holding(tiles, "|. ") | gap_mark),
        "the inside of a cell": ~post_line & ~post_column & holding(tiles, "|"),
    }
    found = [(y, x, expected) for expected in faults for x, y in first_cells(faults[expected], 1)]
    if found:
        y, x, expected = min(found)
        row, column = y - 1, margin + x - 1
        character = quoted(body.lines[row][column : column + 1])
        raise body.refusal(row, column, f"expected {expected}, found {character}")
    if len(tiles) % 2 == 0 or len(tiles) == 1:
        cause = "expected the maze to go on to a last line of posts and walls"
        raise body.refusal(len(tiles) - 1, None, cause)


def _choose(across: Mask, upright: Mask, start: Cell | None) -> DefaultEnds:
    height, width = len(upright), across.shape[1]
    gaps = np.zeros((height, width), np.bool_)
    gaps[0] |= ~across[0]
    gaps[-1] |= ~across[-1]
    gaps[:, 0] |= ~upright[:, 0]
    gaps[:, -1] |= ~upright[:, -1]
    by_gaps = defaults.by_gaps([[cell] for cell in first_cells(gaps, gaps.size)], start)
    return by_gaps or defaults.for_micromouse(width, height, start)

"""Imported mazes of posts and walls. The posts stand every 2, 3 or 4 columns."""

import re
import string
from collections import Counter
from functools import partial

import numpy as np

from mazehall.maps.build import Mask
from mazehall.maps.formats import defaults, posts
from mazehall.maps.formats.draft import DefaultEnds, Draft, Mark, first_cells, holding
from mazehall.maps.formats.marks import unexplained
from mazehall.maps.formats.page import Page
from mazehall.maps.geometry import GOAL, Cell

_LINES = posts.POSTS + "-|. \t\n"
_STARTS, _GOALS = ("Sp", "sP@"), ("Gg", "Ee", "Ff")  # of each, the first that is drawn
_POST_LINE = re.compile(r"[ \t]*[+o][-+o. \tSpGgEFDHv^<>]*")
_EVEN_POSTS = re.compile(r" *[+o](?:(?:[-DHv^]{1,3}|[ DHv^]{1,3})[+o]){2,}+ *")


def read(page: Page) -> Draft | None:
    body = page.body(_POST_LINE.fullmatch)
    if body is None or not _is_post_and_wall(body):
        return None
    grid = posts.lay_out(body)
    in_cells = {"the inside of a cell": grid.inside & holding(grid.tiles, "|")}
    grid.check("".join(_STARTS + _GOALS), in_cells)
    edges, passages, pitch = grid.edges(), grid.passages(), grid.pitch
    height, width = edges.shape
    tiles = np.where(passages, np.uint32(ord(" ")), grid.tiles)

    def cell(x: int, y: int) -> Cell:
        """The cell of a character. One in a gap of the border belongs to the cell inside."""
        return min((x - 1) // pitch + 1, width), min((y + 1) // 2, height)

    def marks(mask: Mask, count: int) -> list[Mark]:
        return [Mark(cell(x, y), grid.place(x, y)) for x, y in first_cells(mask, count)]

    drawn = Counter(body.text) - Counter(map(chr, grid.tiles[passages].tolist()))
    starts = next((letters for letters in _STARTS if drawn.keys() & letters), "")
    ends = next((letters for letters in (*_GOALS, GOAL) if drawn.keys() & letters), "")
    goal_marks = holding(tiles, ends)
    rows, columns = np.nonzero(goal_marks)
    goals = np.zeros((height, width), np.bool_)
    goals[np.minimum(rows // 2, height - 1), np.minimum(columns // pitch, width - 1)] = True
    return Draft(
        format="post-and-wall",
        edges=edges,
        goals=goals,
        starts=tuple(marks(holding(tiles, starts), 2 * pitch)),
        goal_place="".join(mark.place for mark in marks(goal_marks, 1)),
        start_marks="S or p",
        heading=body.heading,
        goal_doubt="" if ends else unexplained(body, drawn, starts + _LINES + string.digits),
        choose=partial(_choose, grid),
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


def _choose(grid: posts.PostGrid, start: Cell | None) -> DefaultEnds:
    """A door or an arrow in the border is a gap too."""
    pitch, walls, passages = grid.pitch, holding(grid.tiles, "-|."), grid.passages()
    height, width = walls.shape[0] // 2, walls.shape[1] // pitch
    gaps = np.zeros((height, width), np.bool_)
    for row in (0, -1):
        gaps[row] |= ~walls[row, 1:].reshape(width, pitch)[:, :-1].any(axis=1)
        gaps[row] |= passages[row, 1:].reshape(width, pitch).any(axis=1)
    gaps[:, 0] |= ~walls[1::2, 0]
    gaps[:, -1] |= ~walls[1::2, -1]
    by_gaps = defaults.by_gaps([[cell] for cell in first_cells(gaps, gaps.size)], start)
    return by_gaps or defaults.for_micromouse(width, height, start)

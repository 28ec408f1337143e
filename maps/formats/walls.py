"""Works out which character is the wall in an imported grid, or asks."""

import re
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.build import Tiles
from mazehall.maps.formats import areas
from mazehall.maps.formats.draft import holding
from mazehall.maps.formats.marks import MARKS, RARE
from mazehall.maps.formats.page import quoted
from mazehall.maps.model import MapError

BLOCKS, PACMAN = "#█", "%"

_USUAL = (BLOCKS, PACMAN, "Xx", "*")  # the first that a grid is drawn in is its wall
_FLOORS = " ."
_LINE_ART = re.compile(r"[|\u2500-\u257f█]")
_FRAME = re.compile(r"[-+|=_\u2500-\u257f]+")


def is_drawn_with(walls: str, counts: Counter[str]) -> bool:
    """Whether text is drawn with these walls, and isn't prose or art that holds a few."""
    others = {it: count for it, count in counts.items() if it not in walls}
    letters = sorted(count for it, count in others.items() if it.isalpha())
    art = sum(count for it, count in others.items() if _LINE_ART.match(it))
    drawn = sum(counts[wall] for wall in walls)
    # The commonest letter may be the floor, and two more may be the start and the goal.
    return drawn > 0 and sum(letters[:-1]) + art <= drawn + 2


def usual(counts: Counter[str]) -> str:
    return next((walls for walls in _USUAL if is_drawn_with(walls, counts)), "")


def is_enclosed(tiles: Tiles, walls: str) -> bool:
    """Whether walls make a clear border: nearly all of it, or most of it with two gaps at most."""
    if min(tiles.shape) < 3:
        return False
    closed = holding(tiles, walls + MARKS + "23")
    sides = [closed[0], closed[-1], closed[:, 0], closed[:, -1]]
    share = _border(closed).mean()
    few_gaps = share >= 2 / 3 and len(areas.gaps(~closed)) <= 2
    return min(side.mean() for side in sides) >= 1 / 3 and bool(share >= 0.85 or few_gaps)


def find(tiles: Tiles, counts: Counter[str]) -> str | None:
    """The wall characters, or None if this is no grid."""
    likely = usual(counts)
    drawn = sum(counts[wall] for wall in likely)
    rim = Counter(map(chr, _border(tiles).tolist()))
    border = _border_wall(tiles, rim)
    if border and border != likely:
        # Where the border's character is all that there is to walk on, it is the floor.
        floors = set(counts) - set(border + likely + MARKS)
        if not likely or any(it in _FLOORS or counts[it] > RARE for it in floors):
            if border == "0" and _is_margin(tiles):
                raise ask("found a border of '0' around one of '1'", "")
            if border.isdigit() and likely != BLOCKS:
                return border
            if border in _USUAL and drawn <= RARE:
                return border
            raise ask(f"found a border of {quoted(border[0])}", border[0])
    digits = {it: count for it, count in counts.items() if it in "0123456789"}
    is_numeric = len(tiles) > 1 and 2 * sum(digits.values()) > tiles.size
    if is_numeric and likely != BLOCKS and sum(count > drawn for count in digits.values()) > 1:
        raise ask("found no digit that makes a clear border", "")
    frame = "".join(it for it in rim if _FRAME.match(it))
    if likely and len(frame) > 1 and sum(rim[it] for it in frame) >= 0.85 * rim.total():
        raise ask(f"found {quoted(likely[0])} in a frame", likely[0] + frame[:8])
    return likely or None


def _border_wall(tiles: Tiles, rim: Counter[str]) -> str:
    [(commonest, _)] = rim.most_common(1)
    walls = next((walls for walls in _USUAL if commonest in walls), commonest)
    return walls if walls not in _FLOORS and is_enclosed(tiles, walls) else ""


def _is_margin(tiles: Tiles) -> bool:
    """Whether unbroken zeros may be open ground around a maze of ones, and not its wall."""
    zeros = holding(tiles, "0")
    if not _border(zeros).all() or zeros.all():
        return False
    inner = tiles[areas.bounds(~zeros)]
    corners = inner[np.ix_((0, -1), (0, -1))]  # a mark here would be in a passage
    if min(inner.shape) < 5 or (corners != ord("1")).any():
        return False
    return len(areas.gaps(inner != ord("1"))) <= 2 and is_enclosed(inner, "1")


def _border(cells: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([cells[0], cells[-1], cells[1:-1, 0], cells[1:-1, -1]])


def ask(found: str, guess: str) -> MapError:
    option, header = (repr(guess), guess) if guess else ("CHAR", "CHAR")
    advice = f"give --wall {option}, or put 'wall: {header}' above the map"
    return MapError(f"expected to know which character is the wall, {found}; {advice}")

"""What the formats with one character a cell have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from wcwidth import wcwidth

from mazehall.maps import build
from mazehall.maps.build import Mask, Tiles
from mazehall.maps.formats.draft import DefaultEnds, Draft, Mark, first_cells, holding
from mazehall.maps.formats.limits import MAX_SIDE
from mazehall.maps.formats.page import BLANKS, Page, quoted
from mazehall.maps.geometry import BLOCK, Cell


@dataclass(frozen=True, kw_only=True)
class Legend:
    """What a grid format's characters mean. All others are floor."""

    format: str
    walls: str
    starts: str
    goals: str
    choose: Callable[[Mask, Cell | None], DefaultEnds] | None  # given the floor; None in a dungeon


def read(page: Page, legend: Legend) -> Draft:
    """A grid whose trailing blanks don't count, unless the only way to a goal runs through them."""
    lines = [line.rstrip(BLANKS) for line in page.lines]
    if max(map(len, lines)) < MAX_SIDE and all(line.endswith(" ") for line in page.lines):
        widened = partial(draft, page, [line + " " for line in lines], legend)
        return draft(page, lines, legend, widened)
    return draft(page, lines, legend)


def draft(
    page: Page, lines: list[str], legend: Legend, widened: Callable[[], Draft] | None = None
) -> Draft:
    tiles = checked_tiles(page, lines)
    blocks, goals = holding(tiles, legend.walls), holding(tiles, legend.goals)
    starts = first_cells(holding(tiles, legend.starts), 2)
    return Draft(
        format=legend.format,
        edges=build.edges_around(blocks),
        goals=goals,
        tiles=plain_tiles(blocks) if legend.choose else tiles,
        starts=tuple(Mark((x, y), page.place(y - 1, x - 1)) for x, y in starts),
        goal_place="".join(page.place(y - 1, x - 1) for x, y in first_cells(goals, 1)),
        heading=page.heading,
        choose=partial(legend.choose, ~blocks) if legend.choose else None,
        enclosed=True,
        warnings=misaligned(page, tiles),
        widened=widened,
    )


def unmarked(
    format: str, blocks: Mask, choose: Callable[[Mask, Cell | None], DefaultEnds]
) -> Draft:
    return Draft(
        format=format,
        edges=build.edges_around(blocks),
        goals=np.zeros_like(blocks),
        tiles=plain_tiles(blocks),
        choose=partial(choose, ~blocks),
    )


def plain_tiles(blocks: Mask) -> Tiles:
    """Imported floor is drawn blank: its characters could mean something else in a dungeon."""
    return np.where(blocks, np.uint32(ord(BLOCK)), np.uint32(ord(" ")))


def checked_tiles(page: Page, lines: list[str]) -> Tiles:
    if len(lines) > MAX_SIDE:
        raise page.refusal(MAX_SIDE, None, f"expected at most {MAX_SIDE:,} rows")
    refuse_tabs(page, lines)
    for row, line in enumerate(lines):
        if len(line) > MAX_SIDE:
            raise page.refusal(row, MAX_SIDE, f"expected at most {MAX_SIDE:,} cells in a row")
    return build.tiles_of(lines)


def refuse_tabs(page: Page, lines: list[str]) -> None:
    for row, line in enumerate(lines):
        if "\t" in line:
            cause = "expected spaces, found a tab, which could stand for any number of them"
            raise page.refusal(row, line.index("\t"), cause)


def misaligned(page: Page, tiles: Tiles) -> tuple[str, ...]:
    """A warning, where the rows that line up in an editor don't line up as cells."""
    for code in np.unique(tiles[tiles > ord("~")]):
        if wcwidth(character := chr(code)) != 1:
            [(x, y)] = first_cells(tiles == code, 1)
            cause = f"{quoted(character)} counts as one cell, though it isn't one column wide"
            return (f"{page.place(y - 1, x - 1)}: {cause}",)
    return ()

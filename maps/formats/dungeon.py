"""The native grid: `#` is a block, `p` the player, `>` a goal, and all else floor, as drawn."""

import re
from dataclasses import replace

from mazehall.maps.formats import character_grid, grid, headers
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.page import Page, is_heading
from mazehall.maps.model import BLOCK, GOAL, Map

_PLAYER = "p"
_LEGEND = grid.Legend(format="dungeon", walls=BLOCK, starts="pP", goals=GOAL, choose=None)
_LONE_PLAYER = re.compile(r"\b[pP]\b")
_FOREIGN_START = re.compile(f"[{character_grid.STARTS}]")
_FOREIGN_GOAL = re.compile(f"[{character_grid.GOALS}]")
_OPEN_GROUND = re.compile(r"[ .>\n]*p[ .>\n]*")


def read(page: Page) -> Draft | None:
    body = page.body(_LEGEND.is_row)
    if body is None or not (_is_dungeon(body) or _FOREIGN_START.search(body.text)):
        # The player may stand beside a word, in a first row that passed for a title.
        body = page.body(lambda line: _LEGEND.is_row(line) or _LONE_PLAYER.search(line))
    if body is None or not _is_dungeon(body):
        return None
    if GOAL in body.text or "goal" in headers.Headers(body.heading):
        return grid.read(body, _LEGEND)
    draft = grid.draft(body, body.lines, _LEGEND)  # a free walk keeps its trailing blanks
    for row, line in enumerate(body.lines):
        if letter := _FOREIGN_GOAL.search(line):
            warning = (
                f"{body.place(row, letter.start())}: '{letter[0]}' is a goal in other formats but "
                f"floor in a dungeon, so this is a free walk; mark a goal with '{GOAL}'"
            )
            return replace(draft, warnings=(*draft.warnings, warning))
    return draft


def write(map: Map) -> str:
    x, y = map.start
    rows = list(map.rows)
    before, after = rows[y - 1][: x - 1], rows[y - 1][x:]
    # Among letters in the first row, the player would make a word, and the row a title.
    with_player, without = (
        is_heading(before + it + after, _LEGEND.is_row) for it in (_PLAYER, ".")
    )
    spells_a_title = y == 1 and with_player and not without
    rows[y - 1] = before + ("." if spells_a_title else _PLAYER) + after
    if not all(row.endswith(" ") for row in rows):  # or the last column would be lost
        rows = [row.rstrip(" ") for row in rows]
    start = spells_a_title or not any(BLOCK in row for row in rows)
    return "\n".join([*headers.write(map, start=start, goals=False), *rows, ""])


def _is_dungeon(body: Page) -> bool:
    declared = "start" in headers.Headers(body.heading)
    if BLOCK not in body.text:
        # An imported map with no walls is written so. Nothing else is taken for one.
        return declared and bool(_OPEN_GROUND.fullmatch(body.text))
    players = sum(map(body.text.count, _LEGEND.starts))
    if players > 1:
        return _LEGEND.is_drawn_in(body)
    return players == 1 or declared

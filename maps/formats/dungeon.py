"""The native grid: `#` is a block, `p` the player, `>` a goal, and all else floor, as drawn."""

import re
from collections import Counter
from dataclasses import replace

from mazehall.maps.formats import grid, headers, marks, separators, walls
from mazehall.maps.formats.draft import Draft
from mazehall.maps.formats.marks import LABEL, LONE_PLAYER
from mazehall.maps.formats.options import Options
from mazehall.maps.formats.page import BLANKS, Page, is_heading
from mazehall.maps.geometry import BLOCK, GOAL, PLAYER
from mazehall.maps.model import Map

_LEGEND = grid.Legend(format="dungeon", walls=BLOCK, starts="pP", goals=GOAL, choose=None)
_FOREIGN_START = re.compile(f"[{marks.STARTS}]")
_FOREIGN_GOAL = re.compile(f"[{marks.GOALS}]")
_OPEN_GROUND = re.compile(r"[ .>\n]*p[ .>\n]*")
_WALLED = re.compile(f"{BLOCK}.*{BLOCK}")
_WORD = re.compile(r"[^\W\d_]{3,}")
_COMMENT = re.compile(r"^#+ [A-Za-z]{2,}[^#\n]*$", re.M)


def read(page: Page, options: Options) -> Draft | None:
    body = page.body(_is_row)
    if body is None or not (_is_dungeon(body) or _FOREIGN_START.search(body.text)):
        # The player may stand beside a word, in a first row that passed for a title.
        body = page.body(lambda line: _is_row(line) or LONE_PLAYER.search(line))
    if body is None or not _is_dungeon(body):
        return None
    if "start" not in headers.Headers(body.heading) and (separator := _separator(body.lines)):
        cause = f"expected a dungeon, found {separator!r} between all cells and no '{GOAL}'"
        advice = (
            f"to read it as a grid of separated cells, give --wall '{BLOCK}', or put "
            f"'wall: {BLOCK}' above it. If it is a dungeon, a 'start: X,Y' line alone says so"
        )
        raise body.refusal(0, None, f"{cause}; {advice}")
    return _draft(body, options)


def read_doubtful(page: Page, options: Options) -> Draft | None:
    """Text in no other format, whose only claim to be a dungeon is a `p`."""
    body = page.body(_is_row)
    if body and _OPEN_GROUND.fullmatch(body.text):
        cause = f"expected a map, found a '{PLAYER}' and no '{BLOCK}'"
        raise body.refusal(0, None, f"{cause}; if it is a dungeon, put 'start: X,Y' above it")
    if body is None or BLOCK not in body.text or _count_players(body.text) != 1:
        return None
    if options.start:
        return _draft(body, options)
    cause = "expected a map, found text whose only 'p' is in a word"
    advice = "if it is a dungeon, give --start X,Y, or put 'start: X,Y' above it"
    row = next(row for row, line in enumerate(body.lines) if _count_players(line))
    raise body.refusal(row, None, f"{cause}; {advice}")


def write(map: Map) -> str:
    x, y = map.start
    rows = list(map.rows)
    before, after = rows[y - 1][: x - 1], rows[y - 1][x:]
    # Among letters in the first row, the player would make a word, and the row a title.
    with_player, without = (is_heading(before + it + after, _is_row) for it in (PLAYER, "."))
    spells_a_title = y == 1 and with_player and not without
    stand_in = "_" if _count_players(before + after) else "."  # a `p` must stay within its word
    rows[y - 1] = before + (stand_in if spells_a_title else PLAYER) + after
    if not all(row.endswith(" ") for row in rows):  # or the last column would be lost
        rows = [row.rstrip(" ") for row in rows]
    text = "\n".join(rows)
    start = spells_a_title or BLOCK not in text or _count_players(text) > 1 or _is_script(text)
    start = start or bool(_separator(rows))
    return "\n".join([*headers.write(map, start=start, goals=False), *rows, ""])


def _draft(body: Page, options: Options) -> Draft:
    given, lines = headers.Headers(body.heading), body.lines
    if options.start:
        lines = [LONE_PLAYER.sub(".", line) for line in lines]
    if options.goals:
        lines = [line.replace(GOAL, ".") for line in lines]
    body, legend = replace(body, lines=lines), _LEGEND
    if options.start or ("start" in given and _count_players(LONE_PLAYER.sub("", body.text))):
        legend = replace(legend, starts="")  # here `p` is a letter, as in words
    if GOAL in body.text or "goal" in given or options.goals:
        return grid.read(body, legend)
    draft = grid.draft(body, body.lines, legend)  # a free walk keeps its trailing blanks
    for row, line in enumerate(body.lines):
        if letter := _FOREIGN_GOAL.search(line):
            warning = (
                f"{body.place(row, letter.start())}: '{letter[0]}' is a goal in other formats but "
                f"floor in a dungeon, so this is a free walk; mark a goal with '{GOAL}', or "
                f"give --wall '{BLOCK}' to read it as a character grid"
            )
            return replace(draft, warnings=(*draft.warnings, warning))
    return draft


def _is_row(line: str) -> bool:
    """A title holds one block at most."""
    return line.count(BLOCK) > 1


def _is_dungeon(body: Page) -> bool:
    declared = "start" in headers.Headers(body.heading)
    if BLOCK not in body.text:
        # An imported map with no walls is written so. Nothing else is taken for one.
        return declared and bool(_OPEN_GROUND.fullmatch(body.text))
    if all("\t" in line.strip(BLANKS) for line in body.lines):
        return False  # from a spreadsheet
    players = _count_players(body.text)
    if declared or not players:
        return declared
    is_drawn = players == 1 or walls.is_drawn_with(BLOCK, Counter(body.text))
    return is_drawn and not _is_script(body.text)


def _separator(lines: list[str]) -> str:
    """What separates the cells of a goalless grid, which as a dungeon would have it for floor."""
    walled = [row for row, line in enumerate(lines) if _is_row(line)]
    if not walled or any(GOAL in line for line in lines):
        return ""
    return separators.separator(lines[walled[0] : walled[-1] + 1], BLOCK)


def _is_script(text: str) -> bool:
    """Whether every `p` is in a word, and there are words or numbers outside the walls."""
    if LONE_PLAYER.search(text):
        return False
    outside = _WALLED.sub("", text)
    in_word = any(_count_players(word) and LABEL.search(word) for word in _WORD.findall(text))
    has_text = LABEL.search(outside) or re.search("[0-9]", outside)
    return bool(has_text and (in_word or _COMMENT.search(text)))


def _count_players(text: str) -> int:
    return sum(map(text.count, _LEGEND.starts))

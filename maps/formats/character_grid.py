"""The imported grids of one character a cell: character grids, digit grids and Pacman layouts.

The steps are: find the rows (`captions`), pack their cells (`separators`), tell the wall
(`walls`), and tell the start and goals (`marks`).
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from mazehall.maps.build import lines_of
from mazehall.maps.formats import areas, captions, defaults, grid, marks, separators, walls
from mazehall.maps.formats.draft import Draft, holding
from mazehall.maps.formats.page import BLANKS, NumberedLine, Page, quoted
from mazehall.maps.geometry import BLOCK
from mazehall.maps.model import MapError

_SOKOBAN = "expected a maze, found a Sokoban level, which has boxes to push and no goal to walk to"
_WALL_ADVICE = ". If {} is not the wall, or not the only one, give --wall"


def read(page: Page, wall: str) -> Draft | None:
    """`wall` is empty unless a header or an option names it."""
    try:
        draft = _read(page, wall)
    except MapError:
        if marks.is_sokoban(page):
            raise MapError(_SOKOBAN) from None
        raise
    return replace(draft, goal_doubt=_SOKOBAN) if draft and marks.is_sokoban(page) else draft


def _read(page: Page, named_wall: str) -> Draft | None:
    if (rows := captions.rows_of(page)) is None:
        return None
    body = separators.packed(rows.page)
    if not (wall := named_wall or _wall_of(body)):
        return None
    if not any(character in body.text for character in wall):
        raise body.refusal(0, None, f"expected the wall {quoted(wall)} in the grid, found none")
    body, label = _without_margins(body, wall)
    _check_rows(body, digits=wall.isdigit())
    draft = _draft(body, wall, is_named=bool(named_wall))
    if BLOCK in wall and not named_wall and "p" in page.text.lower():
        draft = replace(draft, advice=". If it is a dungeon, a 'start:' line alone says so")
    return _with_captions(draft, rows.captions, label)


def _wall_of(body: Page) -> str | None:
    counts = _counts(body)
    digits = sum(count for character, count in counts.items() if character.isdigit())
    lines = [line.rstrip(BLANKS) for line in body.lines]
    try:
        tiles = grid.checked_tiles(body, lines)
    except MapError:
        if walls.usual(counts) or 2 * digits > counts.total():
            raise
        return None  # prose, with long lines or tabs
    return walls.find(tiles[:, np.argmax((tiles != ord(" ")).any(axis=0)) :], counts)


def _draft(body: Page, wall: str, *, is_named: bool) -> Draft:
    if wall.isdigit():
        format, find_marks, choose = "digit-grid", marks.in_digits, defaults.for_inferred_walls
        body = replace(body, lines=[line.rstrip(BLANKS) for line in body.lines])
    elif wall == walls.PACMAN and not is_named:
        format, find_marks, choose = "pacman", marks.in_pacman, defaults.by_largest_area
    else:
        format, find_marks, choose = "character-grid", marks.in_characters, defaults.for_grid
    counts = _counts(body)
    if wall.isdigit() and not is_named and wall not in "01" and counts["0"] and counts["1"]:
        raise walls.ask(f"found '0' and '1' inside a border of {quoted(wall)}", "")
    found = find_marks(body, wall, counts)
    is_guess = wall.isdigit() and not (is_named or found.start_doubt or found.goal_doubt)
    legend = grid.Legend(
        format=format, walls=wall, starts=found.starts, goals=found.goals, choose=choose
    )
    return replace(
        grid.read(body, legend),
        start_marks=found.start_names,
        start_doubt=found.start_doubt,
        goal_doubt=found.goal_doubt,
        advice=_WALL_ADVICE.format(quoted(wall)) if is_guess else "",
        headers=(f"wall: {BLOCK}",) if BLOCK in wall and counts[BLOCK] else (),
    )


def _without_margins(body: Page, wall: str) -> tuple[Page, str]:
    """A walled maze without the blanks and labels around it, and words for any label."""
    tiles = grid.checked_tiles(body, [line.rstrip(BLANKS) for line in body.lines])
    blocks = holding(tiles, wall)
    box = areas.bounds(blocks)
    if blocks[box].shape == blocks.shape or not walls.is_enclosed(tiles[box], wall):
        return body, ""
    margins = tiles.copy()
    margins[box] = ord(" ")
    around = lines_of(margins)
    labels = [word[0] for line in around for word in marks.LABEL.finditer(line)]
    if labels:
        names = " and ".join(map(quoted, labels[:2]))
        return separators.cropped(body, *box), f"the labels beside the maze, {names}, mark no cell"
    is_bare = not "".join(around).strip(" " if wall.isdigit() else " 0123456789")  # or numbered
    return separators.cropped(body, *box) if is_bare else body, ""


def _check_rows(body: Page, *, digits: bool) -> None:
    lines = [line.rstrip(BLANKS) for line in body.lines]
    for row, above in enumerate(lines[:-1], 1):
        is_empty = not lines[row] and len(body.lines[row]) < len(above)
        if is_empty and len(above) > 2 and above.count(" ") < len(above) / 3:  # not open ground
            raise body.refusal(row, None, "expected one maze, found an empty line and then more")
    # Where the floor is drawn, a short row has lost a cell, and no one knows which.
    if digits and not any(" " in line for line in lines):
        [(width, _)] = Counter(map(len, lines)).most_common(1)
        for row, line in enumerate(lines):
            if len(line) != width:
                cause = f"expected {width} cells as in the other rows, found {len(line)}"
                raise body.refusal(row, None, cause)


def _with_captions(draft: Draft, lines: list[NumberedLine], label: str) -> Draft:
    """What stands around the maze may say where its start and goal are, so none is guessed."""
    height, width = draft.edges.shape
    if draft.format == "digit-grid":
        size = captions.sizes(lines, width, height)
        notes = [f"line {line.number} is the grid's size" for line in size]
        skipped = [line for line in captions.numeric(lines) if line not in size]
        warnings = [f"line {line.number}: these numbers are skipped" for line in skipped]
        draft = replace(draft, notes=tuple(notes), warnings=(*draft.warnings, *warnings))
    if not (hint := label or captions.positions(lines, width, height)):
        return draft
    doubt = f"{hint}; expected marks in the grid"
    return replace(
        draft,
        start_doubt=draft.start_doubt or ("" if draft.starts else doubt),
        goal_doubt=draft.goal_doubt or ("" if draft.goal_place else doubt),
    )


def _counts(body: Page) -> Counter[str]:
    return Counter("".join(line.rstrip(BLANKS) for line in body.lines))

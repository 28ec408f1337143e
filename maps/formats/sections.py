"""Cuts a strict file into its headers and a drawing for each floor. Nothing is skipped."""

import re
from typing import NamedTuple

from mazehall.maps.formats.limits import MAX_HEADING
from mazehall.maps.formats.page import BLANKS, HEADER, NumberedLine, Page, is_fence, quoted
from mazehall.maps.model import MAX_FLOORS

_STRICT = re.compile(r"^[ \t]*+(?:thing|floor|edge)[ \t]*:", re.I | re.ASCII | re.M)


class Sections(NamedTuple):
    heading: tuple[NumberedLine, ...]
    drawings: list[Page]


def split(page: Page) -> Sections | None:
    """None unless a `thing:`, `floor:` or `edge:` line makes the file strict."""
    return cut(page) if _STRICT.search(page.text) else None


def cut(page: Page) -> Sections:
    heading: list[NumberedLine] = []
    spans: list[list[int]] = [[]]  # the rows of each drawing that aren't empty
    counted, labelled, fenced = 0, False, False
    for row, line in enumerate(page.lines):
        header = HEADER.match(line)
        key = header[1].lower() if header else ""
        if header and key == "floor":
            if spans[-1]:
                spans.append([])
            elif labelled:
                raise page.refusal(row, 0, f"expected a drawing of floor {len(spans)} before this")
            _check_floor(page, row, header.end(), len(spans))
            labelled = True
        elif header:
            if spans[0]:
                began = f"the first drawing, which begins at line {page.number(spans[0][0])}"
                raise page.refusal(row, header.start(1), f"expected '{key}:' before {began}")
            counted += key != "edge"
            heading.append(NumberedLine(page.number(row), line))
        elif is_fence(line) and not (spans[0] or labelled or fenced) and ("`" in line or not row):
            fenced = True
        elif fenced and is_fence(line) and row == len(page.lines) - 1:
            break
        elif line.strip(BLANKS):
            spans[-1].append(row)
        if len(spans[0]) <= 1 and counted + page.notes_above(row) > MAX_HEADING:
            raise page.refusal(row, 0, f"expected at most {MAX_HEADING} lines of headers")
    if not spans[-1]:
        last = len(page.lines) - 1
        raise page.refusal(last, 0, f"expected a drawing of floor {len(spans)} after this")
    return Sections(tuple(heading), [page.part(rows[0], rows[-1] + 1) for rows in spans])


def _check_floor(page: Page, row: int, column: int, number: int) -> None:
    if (found := page.lines[row][column:].rstrip(BLANKS)) != str(number):
        cause = f"expected floor {number}, as floors are numbered in order, found {quoted(found)}"
        raise page.refusal(row, column, cause)
    if number > MAX_FLOORS:
        raise page.refusal(row, column, f"expected at most {MAX_FLOORS} floors")

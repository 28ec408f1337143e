"""Tells an imported grid's rows from the lines above and below: titles, sizes, positions.

The wall isn't known yet, so a row is known by its likeness to the other rows.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from mazehall.maps.formats.limits import MAX_HEADING, MAX_SIDE
from mazehall.maps.formats.marks import LABEL, MARKS, PLACE
from mazehall.maps.formats.page import (
    BLANKS,
    HEADER,
    NumberedLine,
    Page,
    is_heading,
    is_title,
    quoted,
)

_TOKEN = re.compile(r"""[^ \t,;"'()\[\]{}]+""")
_NUMBER = re.compile(r"[0-9]{1,9}")
_NUMBERS = re.compile(r"[ \t(\[]*+[0-9]{1,4}(?:[ \t,;x×()\[\]]++[0-9]{1,4}){0,7}[ \t,;)\]]*")
_ROW_NUMBER = re.compile(r"^ *+([0-9]{1,4})[ \t,;]")
_MIN_COUNT = 5  # since 0 1 2 3 could be a row
_PUNCTUATION = re.compile(r"""[ \t()\[\]{},;"'=_/#-]++[0-9 ]*|\w+ ?= ?[(\[{]+""")


class Rows(NamedTuple):
    page: Page
    captions: list[NumberedLine]  # all the lines around the rows, but for headers


class _Likeness:
    """What most of a page's lines have in common."""

    def __init__(self, page: Page) -> None:
        sample = [line[:MAX_SIDE] for line in page.lines[: 2 * MAX_HEADING] if line.strip(BLANKS)]
        plain = [line for line in sample if not LABEL.search(line)] or sample
        drawn = [line for line in plain if not _NUMBERS.fullmatch(line)]
        cells = _cells("".join(drawn))
        if 2 * len(cells) > len(_cells("".join(plain))) and not _NUMBER.search(cells):
            plain = drawn  # the grid has no digits, so a line of numbers is unlike it
        cells = _cells("".join(plain))
        counts = Counter(cell for cell in cells if cell not in MARKS).most_common(2)
        shared = {it for it, _ in counts[1:] if sum(it in line for line in plain) > 1}
        self._common = {it for it, _ in counts[:1]} | shared
        self._has_digits = bool(_NUMBER.search(cells))
        self._length = _commonest([(len(line.rstrip(BLANKS)),) for line in plain])
        self._shape = _commonest([_shape(line) for line in plain])

    def is_row(self, line: str) -> bool:
        cells = _cells(line)
        common = sum(cell in self._common for cell in cells)
        aligned = (len(line.rstrip(BLANKS)),) == self._length
        if _NUMBERS.fullmatch(line) or not cells:
            is_split = _shape(line)[1] > self._shape[1] == 1
            is_alike = _shape(line) == self._shape or (aligned and common > 0 and not is_split)
            return is_alike and self._has_digits
        if _PUNCTUATION.fullmatch(line):
            return aligned or common > 0
        walls = sum(map(cells.count, self._common & set("#█%*X")))
        spelled = aligned and common > 0 and set(cells) <= self._common | set(MARKS)
        return walls > 1 or spelled or 2 * common > len(cells)


def rows_of(page: Page) -> Rows | None:
    page = _unnumbered(page)
    is_row = _Likeness(page).is_row
    if (body := page.body(is_row, _is_caption)) is None:
        return None
    lines, below = list(body.lines), list[NumberedLine]()
    while len(lines) > 1 and len(below) < MAX_HEADING:
        if lines[-1].strip(BLANKS) and not is_heading(lines[-1], is_row, _is_caption):
            break
        below.insert(0, NumberedLine(body.number(len(lines) - 1), lines.pop()))
    above = [line for line in body.heading if not HEADER.match(line.text)]
    return Rows(replace(body, lines=lines), above + below)


def numeric(captions: list[NumberedLine]) -> list[NumberedLine]:
    return [line for line in captions if _NUMBERS.fullmatch(line.text)]


def sizes(captions: list[NumberedLine], width: int, height: int) -> list[NumberedLine]:
    """The lines of numbers that give the grid's size: in characters, or in cells between walls."""
    sides = [[width], [height], [width, height], [height, width]]
    sides += [[side // 2 for side in given] for given in sides]
    for lines in (numeric(captions)[:2], numeric(captions)[:1]):
        if [number for line in lines for number in _numbers(line)] in sides:
            return lines
    return []


def positions(captions: list[NumberedLine], width: int, height: int) -> str:
    """Words for the first line that may give a start or a goal, in a way that only it knows."""
    skipped = sizes(captions, width, height)
    lines = [
        line
        for line in captions
        if line not in skipped and (_NUMBERS.fullmatch(line.text) or PLACE.search(line.text))
    ]
    numbers = [(line, number) for line in lines for number in _numbers(line)]
    near = [line for line, number in numbers if number <= max(width, height)]
    if len(near) < 2:
        return ""
    return f"line {near[0].number}: {quoted(near[0].text.strip(BLANKS))} may be a start or an end"


def _unnumbered(page: Page) -> Page:
    """Without a table's line of column numbers and any row numbers, as pandas saves them."""
    headers = len(
        list(takewhile(HEADER.match, page.lines[: min(MAX_HEADING, len(page.lines) - 1)]))
    )
    top, *lines = page.lines[headers:]
    if not (len(lines) <= MAX_SIDE and _is_counting(_TOKEN.findall(top[: 8 * MAX_SIDE]))):
        return page
    numbers = [_ROW_NUMBER.match(line) for line in lines]
    if _is_counting([number[1] if number else "" for number in numbers]):
        lines = [_ROW_NUMBER.sub("", line) for line in lines]
    return replace(page, lines=[*page.lines[:headers], "", *lines]) if lines else page


def _is_counting(words: list[str]) -> bool:
    counts = ([str(first + step) for step in range(len(words))] for first in (0, 1))
    return _MIN_COUNT <= len(words) <= MAX_SIDE and words in counts


def _is_caption(line: str) -> bool:
    return is_title(line) or bool(_NUMBERS.fullmatch(line) or _PUNCTUATION.fullmatch(line))


def _numbers(line: NumberedLine) -> list[int]:
    return [int(number) for number in _NUMBER.findall(line.text)]


def _cells(line: str) -> str:
    return "".join(_TOKEN.findall(line))


def _shape(line: str) -> tuple[int, int]:
    return len(_cells(line)), len(_TOKEN.findall(line))


def _commonest(shapes: list[tuple[int, ...]]) -> tuple[int, ...]:
    """The shape that holds the most characters in all. Each begins with its count of them."""
    counts = Counter(shapes)
    return max(counts, key=lambda shape: counts[shape] * shape[0])

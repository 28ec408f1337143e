"""Takes what isn't a cell out of an imported grid's rows: separators, quotes, brackets, indent."""

import csv
import re
from dataclasses import dataclass

import numpy as np

from mazehall.maps import build
from mazehall.maps.formats.limits import MAX_BYTES, MAX_SIDE
from mazehall.maps.formats.page import BLANKS, Page, quoted

_DELIMITERS = ",;\t"
_LIST = re.compile(r"[ \t]*+(?:\w+ ?= ?)?[(\[{][ (\[{]*+(.*[^ \t)\]},;])[ ,]*+[)\]}][ \t)\]},;]*")
_WHOLE_NUMBER = re.compile(r"^([0-9])(?:\.0*)?(?:[eE]\+0+)?$")  # as numpy and pandas save one
_SPACED_ROW = re.compile(r" *+[^ ](?: ++[^ ])++")
_STRING = re.compile(r"""[ \t]*+(["'])([^"']*)\1[ \t,;]*""")


@dataclass(frozen=True)
class PackedPage(Page):
    """Rows of one character a cell, whose columns are no longer those of the file."""

    numbers: tuple[int, ...] = ()  # of each row's line

    def place(self, row: int, column: int | None) -> str:
        line = f"line {self.numbers[row]}"
        return line if column is None else f"{line}, cell {column + 1}"


def packed(page: Page) -> Page:
    """The page with one character for each cell. It is the same page if it was so already."""
    numbers = list(map(page.number, range(len(page.lines))))
    lines = [line.rstrip(BLANKS) for line in page.lines]
    if len(lines) > 3 and not any(lines[1::2]):  # double-spaced
        lines, numbers = lines[::2], numbers[::2]
    if len(lines) > MAX_SIDE:
        return page
    rows = PackedPage(_unwrapped(lines), page.first, page.heading, tuple(numbers), notes=page.notes)
    cells = _delimited(rows) or _spaced(rows) or rows.lines
    indent = min(len(line) - len(line.lstrip(" ")) for line in cells)
    if not any(" " in line[indent:] for line in cells):  # blanks aren't the floor
        cells = [line[indent:] for line in cells]
    if cells == lines and len(cells) == len(page.lines):
        return page
    return PackedPage(cells, page.first, page.heading, rows.numbers, notes=page.notes)


def separator(lines: list[str], wall: str) -> str:
    """What stands between all cells of all rows, if anything does. It is stricter than `packed`."""
    rows = _unwrapped([line.rstrip(BLANKS) for line in lines if line.strip(BLANKS)])
    for delimiter in _DELIMITERS:
        cell = f""" *+(?:"."|'.'|[^{delimiter}])?+ *+"""
        if all(map(re.compile(f"{cell}(?:{delimiter}{cell})++").fullmatch, rows)):
            even = len({row.count(delimiter) for row in rows}) == 1
            if even or not any(delimiter * 2 in row for row in rows):
                return delimiter
    if all(map(_SPACED_ROW.fullmatch, rows)):
        # Blanks are the usual floor, so they separate only where walls join up without them.
        cells = _spaced(Page(rows, 1)) or []
        if any(wall * 3 in row for row in cells):
            return " "
    return ""


def cropped(page: Page, rows: slice, columns: slice) -> PackedPage:
    every = map(page.number, range(len(page.lines)))
    numbers = page.numbers if isinstance(page, PackedPage) else tuple(every)
    lines = [line[columns].rstrip(BLANKS) for line in page.lines[rows]]
    return PackedPage(lines, page.first, page.heading, numbers[rows], notes=page.notes)


def _unwrapped(lines: list[str]) -> list[str]:
    """What is inside each row's brackets or quotes, as a program's source has them."""
    for wrapping, inside in ((_LIST, 1), (_STRING, 2)):
        if all(matches := [wrapping.fullmatch(line) for line in lines]):
            lines = [match[inside] for match in matches if match]
    return lines


def _delimited(page: Page) -> list[str] | None:
    """Cells as a spreadsheet saves them. An empty one is floor."""
    filled = [line for line in page.lines if line]
    for delimiter in _DELIMITERS:
        if 3 * sum(delimiter in line.strip(BLANKS) for line in filled) <= 2 * len(filled):
            continue
        quote = "'" if "'" in filled[0] else '"'
        dialect = csv.reader(
            page.lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True
        )
        try:
            rows = [[field.strip(BLANKS) or " " for field in fields] for fields in dialect]
        except csv.Error:
            continue
        even = len({len(fields) for fields in rows}) == 1 and len(rows[0]) > 2
        if len(rows) == len(page.lines) and (even or _mostly_single(rows)):
            return _joined(page, rows)
    return None


def _spaced(page: Page) -> list[str] | None:
    """Cells with blanks between them. Where they line up, a blank may be a cell too."""
    lines = page.lines
    rows = [line.split() for line in lines]
    if len(lines) < 2 or "\t" in page.text or max(map(len, rows)) < 2:
        return None
    even = len({len(words) for words in rows}) == 1
    if all(map(_is_single, rows)):
        width = max(map(len, lines))
        if (even and min(map(len, lines)) < width) or len(lines) * width > MAX_BYTES:
            return _joined(page, rows) if even else None
        [columns] = np.nonzero((build.tiles_of(lines) != ord(" ")).any(axis=0))
        if (pitch := int(np.gcd.reduce(columns - columns[0]))) > 1:
            return [line[columns[0] :: pitch] for line in lines]
        return _joined(page, rows) if even or not any("  " in line for line in lines) else None
    # A packed maze has rows that look spaced too, but its first and last are not among them.
    numeric = even and len(rows[0]) > 3 and not re.search(r"[^-+.e0-9\s]", page.text)
    ends = min(len(rows[0]), len(rows[-1])) > 2 and _is_single(rows[0] + rows[-1])
    return _joined(page, rows) if numeric or (ends and _mostly_single(rows)) else None


def _is_single(fields: list[str]) -> bool:
    return len("".join(fields)) == len(fields)


def _mostly_single(rows: list[list[str]]) -> bool:
    return 3 * sum(map(_is_single, rows)) > 2 * len(rows)


def _joined(page: Page, rows: list[list[str]]) -> list[str]:
    for row, fields in enumerate(rows):
        if not _is_single(fields):
            rows[row] = fields = [_WHOLE_NUMBER.sub(r"\1", field) for field in fields]
        if not _is_single(fields):
            column = next(column for column, field in enumerate(fields) if len(field) > 1)
            cause = f"expected one character for each cell, found {quoted(fields[column])}"
            raise page.refusal(row, column, cause)
    return ["".join(fields).rstrip(" ") for fields in rows]

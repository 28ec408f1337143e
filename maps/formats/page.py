"""A text file as people save it: line ends, blank lines, notes, titles and fences come off here.

A page holds no control character but the tab, and knows where each of its lines was in the file.
"""

import re
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mazehall.maps.formats.limits import MAX_HEADING, MAX_LINES, MAX_SIDE
from mazehall.maps.model import MapError

KNOWN_FORMATS = (
    "a drawn maze, a dungeon, an edge maze, a character grid, a digit grid, a Pacman layout, "
    "post-and-wall text, a micromouse binary, a number list, a MovingAI map, or a PNG, GIF, BMP "
    "or JPEG"
)
LineTest = Callable[[str], object]

BLANKS = " \t"
HEADER = re.compile(
    r"[ \t]*+(title|author|start|facing|goal|wall|theme|view|dark|thing|floor|edge)[ \t]*:[ \t]*",
    re.I | re.ASCII,
)

NOTE = re.compile(r"[ \t]*+note[ \t]*:", re.I | re.ASCII)
_FENCE = re.compile(r"```+ ?[\w-]*|~~~(?: ?[a-z]{2,})?")
_WORD = re.compile(r"([^\W\d_])(?!\1\1)[^\W\d_]{2}")  # three letters, but XXX is no word
_NUMBERS = re.compile(r"[0-9]+(?:[ \t,x×]+[0-9]+)?")
# C0 and C1 controls, and the characters that reorder or break a line of text.
CONTROL = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]"
)
_ADVICE = {"\r": "; save it with LF or CRLF line ends", "\0": "; save it as UTF-8"}


def is_title(line: str) -> bool:
    return bool(_WORD.search(line) or _NUMBERS.fullmatch(line.strip(BLANKS)))


class NumberedLine(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Page:
    lines: list[str]
    first: int  # the number that lines[0] would have in a file without notes
    heading: tuple[NumberedLine, ...] = ()  # the headers and titles that stood above the lines
    notes: tuple[int, ...] = field(default=(), kw_only=True)  # that number, of the line after each

    @staticmethod
    def decode(data: bytes) -> "Page":
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode()
            cause = f"not UTF-8 text; save it as UTF-8. Expected {KNOWN_FORMATS}"
            raise refusal(*_end_of(before), cause) from None
        if text.count("\n") > MAX_LINES:
            raise refusal(MAX_LINES + 1, None, f"expected at most {MAX_LINES:,} lines")
        # Text copied from a web page has no-break spaces for its blanks.
        lines = [line.rstrip("\r") for line in text.replace("\xa0", " ").split("\n")]
        page = Page(lines, 1)
        if control := CONTROL.search(page.text):
            found = f"found the control character U+{ord(control[0]):04X}"
            cause = f"expected text, {found}{_ADVICE.get(control[0], '')}"
            raise refusal(*_end_of(page.text[: control.start()]), cause)
        rows = [row for row, line in enumerate(lines) if NOTE.match(line)]
        notes = tuple(row - count + 1 for count, row in enumerate(rows))
        lines = [line for line in lines if not NOTE.match(line)] if notes else lines
        filled = [row for row, line in enumerate(lines) if line.strip(BLANKS)]
        if not filled:
            raise refusal(1, None, f"the file is empty; expected {KNOWN_FORMATS}")
        return Page(lines[filled[0] : filled[-1] + 1], filled[0] + 1, notes=notes)

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    def body(self, is_row: LineTest, is_title: LineTest = is_title) -> "Page | None":
        """The map's own rows, given what a row of its format looks like; None with no rows."""
        heading: list[NumberedLine] = []
        for row, line in enumerate(self.lines):
            if not line.strip(BLANKS):
                continue
            if not is_heading(line, is_row, is_title):
                if len(heading) + self.notes_above(row) > MAX_HEADING:
                    break
                return replace(self.part(row), heading=tuple(heading))._inside_fence()
            if len(heading) == MAX_HEADING:
                break
            heading.append(NumberedLine(self.number(row), line))
        return None

    def part(self, first: int, end: int | None = None) -> "Page":
        return Page(self.lines[first:end], self.first + first, self.heading, notes=self.notes)

    def notes_above(self, row: int) -> int:
        return bisect(self.notes, self.first + row)

    def number(self, row: int) -> int:
        """The number that `lines[row]` has in the file."""
        return self.first + row + self.notes_above(row)

    def place(self, row: int, column: int | None) -> str:
        """Where `lines[row][column]` is in the file."""
        return place(self.number(row), None if column is None else column + 1)

    def refusal(self, row: int, column: int | None, cause: str) -> MapError:
        return MapError(f"{self.place(row, column)}: {cause}")

    def _inside_fence(self) -> "Page":
        if not any(is_fence(line.text) for line in self.heading):
            return self
        last = len(self.lines) - 1
        end = next((row for row, line in enumerate(self.lines) if is_fence(line)), last + 1)
        if end < last:
            raise self.refusal(end, None, "expected nothing after this closing code fence")
        while not self.lines[end - 1].strip(BLANKS):
            end -= 1
        return self.part(0, end)


def is_heading(line: str, is_row: LineTest, is_title: LineTest = is_title) -> bool:
    """Whether a line above a map is a header, a code fence or a title."""
    if HEADER.match(line) or is_fence(line):
        return True
    if len(line) > MAX_SIDE:
        return False
    return bool(is_title(line)) and not is_row(line)


def place(line: int, column: int | None) -> str:
    return f"line {line}" if column is None else f"line {line}, column {column}"


def refusal(line: int, column: int | None, cause: str) -> MapError:
    return MapError(f"{place(line, column)}: {cause}")


def quoted(text: str) -> str:
    """A piece of the file, short and safe to print."""
    return repr(text if len(text) <= 24 else text[:21] + "...") if text else "nothing"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def is_fence(line: str) -> bool:
    return bool(_FENCE.fullmatch(line.strip(BLANKS)))


def _end_of(text: str) -> tuple[int, int]:
    """The line and column of whatever follows this text."""
    return text.count("\n") + 1, len(text) - text.rfind("\n")

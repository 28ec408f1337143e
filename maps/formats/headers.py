"""The `key: value` lines above a map. Only `goal`, `thing` and `edge` may be repeated."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from mazehall.maps.formats.draft import Mark
from mazehall.maps.formats.limits import MAX_HEADING, MAX_LABEL, MAX_WALLS
from mazehall.maps.formats.page import (
    BLANKS,
    HEADER,
    NumberedLine,
    Page,
    is_heading,
    listed,
    place,
    quoted,
    refusal,
)
from mazehall.maps.geometry import Direction
from mazehall.maps.model import ABOVE, FIRST_PERSON, Map, MapError
from mazehall.maps.themes import DEFAULT_THEME, THEMES

_NUMBER, _COMMA = "([0-9]{1,9})(?![0-9])", r"[ \t]*,[ \t]*"
# A comma may also part two positions. Where there are floors, one before a blank ends the first.
POSITION, _POSITION_OF_ONE_FLOOR = (
    re.compile(rf"\(?{_NUMBER}{_COMMA}{_NUMBER}(?:{_COMMA}{_NUMBER}(?!{comma}[0-9]))?\)?[ \t,;]*")
    for comma in (",", _COMMA)
)
_REPEATED = ("goal", "thing", "edge")
_UNKNOWN = re.compile(r"[ \t]*([A-Za-z]+):")
_WALL = re.compile(r"[ \t]*wall[ \t]*:", re.I | re.ASCII)
_QUOTED = re.compile(r"""(["'])(.+)\1""")
_FACINGS = {name: way for way in Direction for name in (way.name, way.name[0])}


class Value(NamedTuple):
    text: str
    line: int
    column: int

    def refusal(self, cause: str, offset: int = 0) -> MapError:
        return refusal(self.line, self.column + offset, cause)


class Headers:
    def __init__(self, heading: tuple[NumberedLine, ...]) -> None:
        self.warnings: list[str] = []
        self._values: dict[str, list[Value]] = {}
        for number, text in heading:
            if header := HEADER.match(text):
                key = header[1].lower()
                if key in self and key not in _REPEATED:
                    raise refusal(number, None, f"expected one '{key}:' line, found a second")
                value = Value(text[header.end() :].rstrip(), number, header.end() + 1)
                self._values.setdefault(key, []).append(value)
            elif unknown := _UNKNOWN.match(text):
                self.warnings.append(
                    f"line {number}: {quoted(unknown[1])} is skipped; "
                    "the headers are title, author, start, facing, goal, wall, theme, view, dark "
                    "and note"
                )

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def values(self, key: str) -> list[Value]:
        return self._values.get(key, [])

    def applied(self, map: Map) -> Map:
        """The map with its title, author, theme, view and darkness. This may add a warning."""
        if (theme := self._label("theme").lower()) not in THEMES and "theme" in self:
            [value] = self._values["theme"]
            self.warnings.append(
                f"{place(value.line, value.column)}: the theme {quoted(value.text)} is unknown, "
                f"so this is drawn in {DEFAULT_THEME}; the themes are {listed(list(THEMES))}"
            )
        return replace(
            map,
            title=self._label("title"),
            author=self._label("author"),
            theme=theme[:MAX_LABEL],  # a few letters grow in lower case
            view=self._choice("view", ABOVE, FIRST_PERSON),
            dark=self._choice("dark", "yes", "no") == "yes",
        )

    def _choice(self, key: str, *words: str) -> str:
        for value in self.values(key):
            if value.text.lower() not in words:
                raise value.refusal(f"expected {' or '.join(words)}, found {quoted(value.text)}")
            return value.text.lower()
        return ""

    def _label(self, key: str) -> str:
        if key not in self:
            return ""
        [value] = self._values[key]
        if "\t" in value.text:
            raise value.refusal(f"expected no tab in the {key}", value.text.index("\t"))
        if len(value.text) > MAX_LABEL:
            raise value.refusal(f"expected at most {MAX_LABEL} characters in the {key}", MAX_LABEL)
        return value.text

    def facing(self) -> Direction | None:
        if "facing" not in self:
            return None
        [value] = self._values["facing"]
        if value.text.upper() not in _FACINGS:
            raise value.refusal(f"expected north, east, south or west, found {quoted(value.text)}")
        return _FACINGS[value.text.upper()]

    def wall(self) -> str:
        if "wall" not in self:
            return ""
        [value] = self._values["wall"]
        text = match[2] if (match := _QUOTED.fullmatch(value.text)) else value.text
        if not (0 < len(text) <= MAX_WALLS and text.isprintable()):
            raise value.refusal(f"expected the wall's character, found {quoted(value.text)}")
        return text

    def marks(self, key: str, floors: int = 1) -> Iterator[Mark]:
        """The positions after `start` or `goal`."""
        pattern = POSITION if floors > 1 else _POSITION_OF_ONE_FLOOR
        for value in self.values(key):
            offset = 0
            while offset == 0 or offset < len(value.text):
                if not (position := pattern.match(value.text, offset)):
                    found = quoted(value.text[offset:])
                    raise value.refusal(f"expected a position as x,y, found {found}", offset)
                numbers = [int(number) for number in position.groups() if number]
                yield Mark.at(numbers, place(value.line, value.column + offset))
                offset = position.end()


def wall(page: Page) -> str:
    """The characters of a `wall:` line, which is looked for before the format is known."""
    lines = [
        NumberedLine(page.number(row), line) for row, line in enumerate(page.lines[:MAX_HEADING])
    ]
    filled = (line for line in lines if line.text.strip(BLANKS))
    above = takewhile(lambda line: is_heading(line.text, lambda _: False), filled)
    return Headers(tuple(line for line in above if _WALL.match(line.text))).wall()


def misplaced(page: Page) -> list[str]:
    """A warning for each of a file's last lines that would be a header if it stood first."""
    rows = range(max(len(page.lines) - MAX_HEADING, 0), len(page.lines))
    filled = (row for row in reversed(rows) if page.lines[row].strip(BLANKS))
    return [
        f"{page.place(row, None)}: this is no header, since those go above the map"
        for row in sorted(takewhile(lambda row: HEADER.match(page.lines[row]), filled))
    ]


def write(map: Map, *, start: bool, goals: bool) -> list[str]:
    """A map's header lines, with its start and goals where the rows won't show them."""
    at = f"{map.start[0]},{map.start[1]}" if start else ""
    ends = " ".join(f"{x},{y}" for x, y in map.goals()) if goals else ""
    return of_labels(map.title, map.author, map.theme, map.view, map.dark, map.facing, at, ends)


def of_labels(
    title: str,
    author: str,
    theme: str,
    view: str,
    dark: bool,
    facing: Direction,
    start: str = "",
    goal: str = "",
) -> list[str]:
    values = {
        "title": title,
        "author": author,
        "theme": theme,
        "view": view,
        "dark": "yes" if dark else "",
        "start": start,
        "facing": "" if facing is Direction.NORTH else facing.name.lower(),
        "goal": goal,
    }
    return [f"{key}: {value}" for key, value in values.items() if value]

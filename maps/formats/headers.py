"""The `key: value` lines above a map. Only `goal` may be given more than once."""

import re
from collections.abc import Iterator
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
    place,
    quoted,
    refusal,
)
from mazehall.maps.geometry import Direction
from mazehall.maps.model import Map, MapError

_POSITION = re.compile(r"\(?([0-9]{1,9})[ \t]*,[ \t]*([0-9]{1,9})(?![0-9])\)?[ \t,;]*")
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
                if key in self and key != "goal":
                    raise refusal(number, None, f"expected one '{key}:' line, found a second")
                value = Value(text[header.end() :].rstrip(), number, header.end() + 1)
                self._values.setdefault(key, []).append(value)
            elif unknown := _UNKNOWN.match(text):
                self.warnings.append(
                    f"line {number}: {quoted(unknown[1])} is skipped; "
                    "the headers are title, author, start, facing, goal and wall"
                )

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def label(self, key: str) -> str:
        """The title or the author."""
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

    def marks(self, key: str) -> Iterator[Mark]:
        """The positions after `start` or `goal`."""
        for value in self._values.get(key, ()):
            offset = 0
            while offset == 0 or offset < len(value.text):
                if not (position := _POSITION.match(value.text, offset)):
                    found = quoted(value.text[offset:])
                    raise value.refusal(f"expected a position as x,y, found {found}", offset)
                cell = int(position[1]), int(position[2])
                yield Mark(cell, place(value.line, value.column + offset))
                offset = position.end()


def wall(page: Page) -> str:
    """The characters of a `wall:` line, which is looked for before the format is known."""
    lines = [
        NumberedLine(page.first + row, line) for row, line in enumerate(page.lines[:MAX_HEADING])
    ]
    filled = (line for line in lines if line.text.strip(BLANKS))
    above = takewhile(lambda line: is_heading(line.text, lambda _: False), filled)
    return Headers(tuple(line for line in above if _WALL.match(line.text))).wall()


def write(map: Map, *, start: bool, goals: bool) -> list[str]:
    """A map's header lines, with its start and goals where the rows won't show them."""
    values = {
        "title": map.title,
        "author": map.author,
        "start": f"{map.start[0]},{map.start[1]}" if start else "",
        "facing": "" if map.facing is Direction.NORTH else map.facing.name.lower(),
        "goal": " ".join(f"{x},{y}" for x, y in map.goals()) if goals else "",
    }
    return [f"{key}: {value}" for key, value in values.items() if value]

"""The `thing:` and `edge:` lines of a strict file."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from mazehall.maps.formats.draft import Mark
from mazehall.maps.formats.headers import POSITION, Value
from mazehall.maps.formats.limits import MAX_SIGN
from mazehall.maps.formats.page import place, quoted
from mazehall.maps.geometry import Direction, Edge
from mazehall.maps.things import COLOURED, COLOURS, MARKS, Thing, ThingKind

T = TypeVar("T")

_WORD = re.compile(r"[ \t]*([^ \t]*)[ \t]*")
_KINDS = {kind.value: kind for kind in ThingKind}
_COLOURS = {colour.word: colour for colour in COLOURS}
_SIDES = {side.name.lower(): side for side in Direction}
_EDGES = {edge.name.lower(): edge for edge in Edge}


class _Words:
    """A header's value, read from left to right."""

    def __init__(self, value: Value, offset: int = 0) -> None:
        self._value = value
        self.offset = offset

    @property
    def rest(self) -> str:
        return self._value.text[self.offset :]

    def next(self) -> str:
        match = _WORD.match(self._value.text, self.offset)
        assert match
        self.offset = match.end()
        return match[1]

    def one_of(self, choices: Mapping[str, T], what: str) -> T:
        offset, word = self.offset, self.next()
        if word.lower() not in choices:
            cause = f"expected {what} ({', '.join(choices)}), found {quoted(word)}"
            raise self._value.refusal(cause, offset)
        return choices[word.lower()]

    def end(self) -> None:
        if self.rest:
            cause = f"expected the line to end, found {quoted(self.rest)}"
            raise self._value.refusal(cause, self.offset)


def things(values: Iterable[Value]) -> dict[str, Thing]:
    """By their marks."""
    found: dict[str, Thing] = {}
    lines: dict[str, int] = {}
    for value in values:
        thing = _thing(value)
        if (line := lines.setdefault(thing.mark, value.line)) != value.line:
            cause = f"found {quoted(thing.mark)} declared twice, first at line {line}"
            raise value.refusal(f"expected a new mark, {cause}")
        found[thing.mark] = thing
    return found


def edge(value: Value) -> tuple[Mark, Direction, Edge]:
    if not (position := POSITION.match(value.text)):
        raise value.refusal(f"expected a position as x,y or x,y,floor, found {quoted(value.text)}")
    words = _Words(value, position.end())
    side, state = words.one_of(_SIDES, "a side"), words.one_of(_EDGES, "what stands there")
    words.end()
    numbers = [int(number) for number in position.groups() if number]
    return Mark.at(numbers, place(value.line, value.column)), side, state


def _thing(value: Value) -> Thing:
    words = _Words(value)
    if len(mark := words.next()) != 1 or mark not in MARKS:
        rule = "one printable ASCII character other than '#', 'p', '>', '.' and '`'"
        raise value.refusal(f"expected a mark, which is {rule}, found {quoted(mark)}")
    thing = Thing(mark, words.one_of(_KINDS, "a thing"))
    if thing.kind is ThingKind.SIGN:
        text = words.rest
        if "\t" in text:
            raise value.refusal("expected no tab in a sign", words.offset + text.index("\t"))
        if not 0 < len(text) <= MAX_SIGN:
            cause = f"expected a sign's text of 1 to {MAX_SIGN} characters, found {len(text):,}"
            raise value.refusal(cause, words.offset + min(len(text), MAX_SIGN))
        return thing._replace(text=text)
    if thing.kind in COLOURED:
        thing = thing._replace(colour=words.one_of(_COLOURS, "a colour"))
    if thing.kind is ThingKind.GATE and words.rest:
        thing = thing._replace(open=words.one_of({"open": True}, "nothing, or how it starts"))
    words.end()
    return thing

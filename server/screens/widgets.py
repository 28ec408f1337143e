"""Small pieces that screens are made of. Each is cached, so the same piece is the same block."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import lru_cache
from typing import NamedTuple

from wcwidth import wrap

from mazehall.games import theme
from mazehall.games.frame import (
    PLAIN,
    Block,
    Frame,
    Layer,
    Row,
    Run,
    Size,
    Style,
    sliced,
    text_of,
    width,
)
from mazehall.server.runtime.branding import DEFAULT_NAME

Hints = tuple[tuple[str, str], ...]  # each is a key and what it does

HALL_NAME = ContextVar("hall name", default=DEFAULT_NAME)  # a session sets it before it draws
_AS_EMOJI = "\ufe0f"  # some terminals then draw the character before it two columns wide


class Rect(NamedTuple):
    x: int
    y: int
    columns: int
    rows: int


class Footer(Block):
    """It keeps all its hints, even those that don't fit, for a terminal that has buttons."""

    __slots__ = ("hints",)

    def __init__(self, row: Row, hints: Hints) -> None:
        super().__init__([row])
        self.hints = hints


def fitted(text: str, columns: int) -> str:
    """Text cut or padded to exactly this width."""
    if width(text) > columns:
        text = text_of(sliced(((text, PLAIN),), 0, columns - 1)) + "…"
    return text + " " * (columns - width(text))


@lru_cache(maxsize=4096)
def label(text: str, style: Style = PLAIN) -> Block:
    return Block([((text, style),)])


@lru_cache(maxsize=1024)
def block(*rows: Row) -> Block:
    return Block(rows)


@lru_cache(maxsize=2048)
def wrapped(text: str, columns: int, hang: int = 0) -> tuple[str, ...]:
    """Terminals disagree on the width of emoji, so lines leave room for the widest drawing."""
    if width(text) + text.count(_AS_EMOJI) <= columns:
        return (text,)
    room = columns
    while True:
        # The library counts a joined emoji as one, where some terminals draw each of its parts.
        lines = tuple(wrap(text, max(room, hang + 2), subsequent_indent=" " * hang))
        widest = max(map(width, lines), default=0)
        if widest <= columns or room <= hang + 2:
            return lines
        room = room * columns // widest


def paragraph(text: str, columns: int, style: Style = PLAIN) -> list[Row]:
    return [((line, style),) for line in wrapped(text, columns)]


def paragraphs(texts: Iterable[tuple[str, Style]], columns: int) -> list[Row]:
    """One after another. Empty ones are left out."""
    return [row for text, style in texts if text for row in paragraph(text, columns, style)]


@lru_cache(maxsize=1024)
def prose(text: str, columns: int, style: Style = PLAIN) -> Block:
    return Block(paragraph(text, columns, style))


@lru_cache(maxsize=256)
def banner(text: str, columns: int, style: Style) -> Block:
    lines = wrapped(text.replace("\n", " "), columns - 2)
    return Block(((fitted(f" {line}", columns), style),) for line in lines)


def header(columns: int, title: str, right: str = "") -> Layer:
    return _header(columns, HALL_NAME.get(), title, right)


@lru_cache(maxsize=2048)
def _header(columns: int, hall: str, title: str, right: str) -> Layer:
    hall = hall.upper() if hall == DEFAULT_NAME else hall
    most = max(columns // 4, columns - width(title) - width(right) - 5)  # the title comes first
    brand = f" {fitted(hall, most).rstrip()} " if columns >= 60 or not (title and right) else ""
    room = columns - width(brand) - width(right) - 3
    runs = (
        (brand, theme.ACCENT),
        (f" {fitted(title, max(room, 1))} ", PLAIN),
        (right, theme.FAINT),
    )
    return 0, 0, Block([runs])


@lru_cache(maxsize=512)
def footer(size: Size, hints: Hints, listed_elsewhere: Hints = ()) -> Layer:
    """Key hints on the last row: the last two always, and as many of the others as fit."""
    kept = list(hints[-2:])
    for hint in hints[:-2]:
        if sum(len(key) + len(does) + 3 for key, does in (*kept, hint)) <= size.columns + 1:
            kept.insert(-2, hint)
    runs: list[Run] = []
    for key, does in kept:
        runs += [(f" {key}", theme.ACCENT), (f" {does} ", theme.FAINT)]
    return 0, size.rows - 1, Footer(tuple(runs), hints + listed_elsewhere)


def footer_place(frame: Frame, size: Size) -> tuple[int, int]:
    """Where the hints begin, which is where a prompt goes."""
    return next(((x, y) for x, y, art in frame if type(art) is Footer), (0, size.rows - 1))


@lru_cache(maxsize=256)
def boxes(rows: int, panels: tuple[tuple[str, int], ...]) -> Block:
    """Titled outlines side by side, given each one's inner width."""
    top: list[Run] = []
    middle = bottom = ""
    for title, inside in panels:
        name = f" {title} " if title else ""
        top += [("╭", theme.BORDER), (name, theme.FAINT)]
        top.append(("─" * (inside - len(name)) + "╮ ", theme.BORDER))
        middle += f"│{' ' * inside}│ "
        bottom += f"╰{'─' * inside}╯ "
    top[-1] = (top[-1][0].rstrip(), theme.BORDER)
    sides = ((middle.rstrip(), theme.BORDER),)
    return Block([tuple(top), *[sides] * (rows - 2), ((bottom.rstrip(), theme.BORDER),)])


def spoken(hints: Hints) -> str:
    """Hints for a client with no screen, which may have no arrow keys either."""
    return "Keys: " + ", ".join(f"{key} {does}" for key, does in hints if key.isascii()) + "."

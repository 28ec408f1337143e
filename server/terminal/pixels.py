"""Paints pictures as ANSI bytes, with no Python loop over their cells.

Every cell gets the same fields: a cursor move, colours and a glyph. Each field is looked up in a
table of byte strings padded with NULs, and is all NULs where the cell doesn't need it. Dropping
the NULs leaves the output. Painting expects plain attributes, and leaves them plain.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazehall.games.picture import Picture
from mazehall.server.terminal.cells import GLYPHS, PixelCells, cells_of, has_bright_codes
from mazehall.server.terminal.colours import Codes
from mazehall.server.terminal.profile import Colours, Profile

Field = NDArray[np.unsignedinteger[Any]]
Flags = NDArray[np.bool_]

_RESET = "\x1b[0m"


def _table(texts: Iterable[str], encoding: str = "ascii") -> Field:
    """Texts of up to eight bytes as integers, which numpy moves and blanks the fastest."""
    encoded = [text.encode(encoding) for text in texts]
    width = next(width for width in (1, 2, 4, 8) if width >= max(map(len, encoded)))
    return np.array(encoded, f"S{width}").view(f"u{width}")


_CHANNEL = _table(f";{value}" for value in range(256))
_BASIC_FG = _table(f"{base + colour}" for base in (30, 90) for colour in range(8))
_BASIC_BG = _table(f"{base + colour}" for base in (40, 100) for colour in range(8))
_BOLD_FG = _table(f"{base}{colour}" for base in ("0;3", "0;1;3") for colour in range(8))


def changes(before: Picture | None, after: Picture, x: int, y: int, profile: Profile) -> bytes:
    """What turns one picture into another of the same size, at column x and row y from 0."""
    cells = cells_of(after, profile)
    changed = np.full(cells.glyph.shape, before is None)
    if before is not None:
        for old, new in zip(cells_of(before, profile), cells, strict=True):
            changed |= old != new
    places = np.flatnonzero(changed)
    if not len(places):
        return b""

    rows = places // after.width
    columns = places - rows * after.width
    new_row = _differs(rows)
    skipped = np.diff(columns, prepend=columns[0] - 1) - 1
    # One field does for both kinds of move: the column, or how far to go forward.
    moves = _moves(1 << (x + after.width).bit_length())
    move = np.where(new_row, 2 * (x + columns) + 1, 2 * skipped)
    row_starts = _table(f"\x1b[{y + row + 1};" for row in range(after.height))
    fields = [row_starts.take(rows) * new_row, moves.take(move)]
    fields += _cell_fields(PixelCells._make(part.take(places) for part in cells), False, profile)
    return _joined(fields) + (b"" if profile.colours is Colours.NONE else _RESET.encode())


def still(picture: Picture, profile: Profile) -> bytes:
    """The picture as lines, each complete in itself, with no cursor movement."""
    cells = PixelCells._make(part.ravel() for part in cells_of(picture, profile))
    if not len(cells.glyph):
        return b""
    columns = np.tile(np.arange(picture.width), picture.height)
    ending = "\n" if profile.colours is Colours.NONE else f"{_RESET}\n"
    fields = _cell_fields(cells, columns == 0, profile)
    return _joined([*fields, _text(ending) * (columns == picture.width - 1)])


def _cell_fields(cells: PixelCells, afresh: Flags | bool, profile: Profile) -> list[Field]:
    """Each cell's glyph, after the colours that differ from the last cell's or start afresh."""
    glyphs = _glyphs(profile.encoding).take(cells.glyph)
    if profile.colours is Colours.NONE:
        return [glyphs]
    new_fg, new_bg = _differs(cells.fg) | afresh, _differs(cells.bg) | afresh
    if profile.colours is not Colours.BASIC:
        new_fg &= cells.glyph != 0  # a picture made of spaces has no foreground
        fg = _colour_fields("38", cells.fg, new_fg, profile.colours)
        bg = _colour_fields("48", cells.bg, new_bg, profile.colours)
    else:
        if not has_bright_codes(profile):
            new_bg |= new_fg  # the only sure way out of bold resets the background too
        fg = [(_BASIC_FG if has_bright_codes(profile) else _BOLD_FG).take(cells.fg) * new_fg]
        bg = [_BASIC_BG.take(cells.bg) * new_bg]
    either, both = new_fg | new_bg, new_fg & new_bg
    return [_text("\x1b[") * either, *fg, _text(";") * both, *bg, _text("m") * either, glyphs]


def _colour_fields(layer: str, codes: Codes, wanted: Flags, colours: Colours) -> list[Field]:
    form, shifts = (2, (16, 8, 0)) if colours is Colours.TRUE else (5, (0,))
    values = [_CHANNEL.take(codes >> shift & 255) * wanted for shift in shifts]
    return [_text(f"{layer};{form}") * wanted, *values]


def _differs(values: Codes) -> Flags:
    """Whether each differs from the one before. The first does."""
    differs = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def _joined(fields: list[Field]) -> bytes:
    records = np.empty(len(fields[0]), [(str(i), field.dtype) for i, field in enumerate(fields)])
    for i, field in enumerate(fields):
        records[str(i)] = field
    return records.tobytes().translate(None, b"\0")


@cache
def _text(text: str) -> Field:
    return _table([text])


@cache
def _glyphs(encoding: str) -> Field:
    return _table(GLYPHS, encoding)


@cache
def _moves(limit: int) -> Field:
    """At 2n, a move forward by n. At 2n + 1, the end of a move to column n."""
    return _table(text for n in range(limit) for text in (f"\x1b[{n}C" if n else "", f"{n + 1}H"))

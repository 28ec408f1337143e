"""Which text differs between two frames, and what to write to put it right."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from os.path import commonprefix

from mazehall.games.frame import (
    PLAIN,
    Block,
    Frame,
    Layer,
    Row,
    is_narrow,
    sliced,
    text_of,
    width,
)

SHORT = 8  # columns; a row as short as this is cheaper to send whole than to look into

Span = tuple[int, int, int]  # a line, its first column, and the column after its last


def swap(old: Layer, new: Layer, after: Frame, columns: int) -> list[tuple[int, int, Row]] | None:
    """The rows to write if a slim block just took another's place, as the view's halves do.

    Each comes with its column and line.
    """
    (*place, was), (x, y, art) = old, new
    if not (
        isinstance(was, Block)
        and isinstance(art, Block)
        and art.width <= min(SHORT, columns - x)
        and was.solid
        and art.solid
        and (*place, was.width, was.height) == (x, y, art.width, art.height)
        and not any(_overlap(new, later) for later in after[after.index(new) + 1 :])
    ):
        return None
    pairs = enumerate(zip(was.rows, art.rows, strict=True), y)
    return [(x, line, row) for line, (old_row, row) in pairs if old_row != row]


def damage(before: Sequence[Layer], after: Sequence[Layer]) -> Iterator[Span]:
    """A block is compared with the one that stood in its place, if their order is unchanged."""
    places: dict[tuple[int, int], list[tuple[int, Block]]] = {}
    for depth, (x, y, art) in enumerate(before):
        if isinstance(art, Block):
            places.setdefault((x, y), []).append((depth, art))
    reached = -1
    for x, y, art in after:
        if isinstance(art, Block):
            old = None
            if (stood := places.get((x, y))) and stood[0][0] > reached:
                reached, old = stood.pop(0)
            if art is not old:
                yield from _differences(x, y, old.rows if old else (), art.rows)
    for (x, y), left_over in places.items():
        for _, old in left_over:
            yield from _differences(x, y, old.rows, ())


def repair(blocks: Sequence[Layer], line: int, left: int, right: int) -> list[tuple[int, Row]]:
    """The pieces that make up a span, each with its column, in the order to write them."""
    pieces: list[tuple[int, Row]] = []
    for x, y, art in reversed(blocks):
        if y <= line < y + art.height and x < right and left < x + art.width:
            assert isinstance(art, Block)
            row = art.rows[line - y]
            end = x + _width(row)
            whole = left <= x and end <= right
            pieces.append((max(x, left), row if whole else sliced(row, left - x, right - x)))
            if x <= left and right <= end and is_narrow(text_of(row)):
                return pieces[::-1]
    return [(left, ((" " * (right - left), PLAIN),)), *pieces[::-1]] if left < right else []


def _overlap(one: Layer, other: Layer) -> bool:
    (x, y, art), (left, top, its) = one, other
    return -its.width < left - x < art.width and -its.height < top - y < art.height


def _differences(x: int, y: int, before: Sequence[Row], after: Sequence[Row]) -> Iterator[Span]:
    for line, (old, new) in enumerate(zip_longest(before, after, fillvalue=()), y):
        if old == new:
            continue
        if not is_narrow(text := text_of(old) + text_of(new)):
            # Terminals disagree on how wide such text is, so allow for the most that it could be.
            yield line, x, x + 2 * len(text)
        else:
            start, stop = 0, max(_width(old), _width(new))
            if stop > SHORT:
                start = _alike(old, new)
                if _width(old) == _width(new):
                    stop -= _alike(_mirrored(old), _mirrored(new))
            yield line, x + start, x + stop


def _alike(old: Row, new: Row) -> int:
    """How many columns at the start of two narrow rows are the same."""
    columns = 0
    for (text, style), (other, other_style) in zip(old, new, strict=False):
        if style != other_style:
            break
        if text != other:
            return columns + len(commonprefix([text, other]))  # noqa: RUF071 - as text
        columns += len(text)
    return columns


def _mirrored(row: Row) -> Row:
    return tuple([(text[::-1], style) for text, style in reversed(row)])


@lru_cache(maxsize=2048)
def _width(row: Row) -> int:
    return width(text_of(row))

"""Which text differs between two frames, and what to write to put it right."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, zip_longest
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
from mazehall.games.picture import Picture

SHORT = 24  # columns; a row as short as this is cheaper to send whole than to look into

Span = tuple[int, int, int]  # a line, its first column, and the column after its last

_NOTHING = Block(())


def is_swap(old: Layer, new: Layer, above: Frame) -> bool:
    """Whether a picture or a slim block takes just the place of another, with nothing over it."""
    (left, top, was), (x, y, art) = old, new
    if (left, top, was.width, was.height) != (x, y, art.width, art.height):
        return False
    if not (isinstance(was, Block) and isinstance(art, Block)):
        return isinstance(was, Picture) and isinstance(art, Picture)
    if not (was.solid and art.solid and art.width <= SHORT):
        return False
    for left, top, other in above:
        if -other.height < top - y < art.height and -other.width < left - x < art.width:
            return False
    return True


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
                yield from _differences(x, y, old or _NOTHING, art)
    for (x, y), left_over in places.items():
        for _, old in left_over:
            yield from _differences(x, y, old, _NOTHING)


def repair(frame: Frame, line: int, left: int, right: int, columns: int) -> list[tuple[int, Row]]:
    """The pieces that make up a span, each with its column, in the order to write them.

    They leave out any picture, and what lies past the window's `columns`.
    """
    if left >= (right := min(right, columns)):
        return []
    pieces: list[tuple[int, Row]] = []
    for x, y, art in reversed(frame):
        if y <= line < y + art.height and x < right and left < x + art.width:
            if isinstance(art, Picture):
                sides = (left, x), (x + art.width, right)
                return [piece for side in sides for piece in repair(frame, line, *side, columns)]
            row = art.rows[line - y]
            end = x + (art.width if art.solid else _width(row))
            if left <= x and end <= right:
                pieces.append((x, row))
            else:
                start, stop = max(left - x, 0), right - x
                if not art.solid:
                    start, stop = _widened(row, start, stop)
                pieces.append((x + start, sliced(row, start, min(stop, columns - x))))
            if x <= left and right <= end and (art.solid or is_narrow(text_of(row))):
                return pieces[::-1]
    return [(left, ((" " * (right - left), PLAIN),)), *pieces[::-1]]


def _widened(row: Row, start: int, stop: int) -> tuple[int, int]:
    """So that neither end cuts a wide character in half, which would erase all of it."""
    if is_narrow(text := text_of(row)):
        return start, stop
    ends = list(accumulate(map(width, text), initial=0))
    middles = set(range(ends[-1])).difference(ends)
    return start - (start in middles), stop + (stop in middles)


def _differences(x: int, y: int, before: Block, after: Block) -> list[Span]:
    pairs = enumerate(zip_longest(before.rows, after.rows, fillvalue=()), y)
    changed = [(line, old, new) for line, (old, new) in pairs if old != new]
    if before.solid and after.solid and (columns := max(before.width, after.width)) <= SHORT:
        return [(line, x, x + columns) for line, _, _ in changed]
    return [_span(line, x, old, new) for line, old, new in changed]


def _span(line: int, x: int, old: Row, new: Row) -> Span:
    if not is_narrow(text := text_of(old) + text_of(new)):
        # Terminals disagree on how wide such text is, so allow for the most that it could be.
        return line, x, x + 2 * len(text)
    start, stop = 0, max(_width(old), _width(new))
    if stop > SHORT:
        start = _alike(old, new)
        if _width(old) == _width(new):
            stop -= _alike(_mirrored(old), _mirrored(new))
    return line, x + start, x + stop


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

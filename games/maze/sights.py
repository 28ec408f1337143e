"""How cells look from within the maze, as tables for `bytes.translate`.

A cell's sight is a byte: its far edge in two bits and then, for a cell straight ahead, one side's
edge in the next two. The sight of a cell beside those is marked as such, and has only a far edge.
"""

from mazehall.games.survey import Survey, apparent
from mazehall.maps.geometry import COMPASS

FAR, _BESIDE = 0b11, 0b10000
CLEAR = bytes([_BESIDE])  # a sight with no far edge


class Found:
    """A map's edges as they appear to someone who has found hidden passages."""

    def __init__(self, survey: Survey) -> None:
        self._edges, self._found = survey.map.edges, survey.found

    def __getitem__(self, line: slice) -> bytes:
        edges, found = self._edges, self._found
        return bytes([apparent(edges[n], found[n]) for n in range(len(edges))[line]])


def uncovered(sights: bytes) -> bytes:
    """One half's six sights, at each depth ahead and then beside, less what can't show."""
    near, middle, far = bytes(n for n in sights if n < _BESIDE).ljust(3, b"\0")
    beside0, beside1, beside2 = bytes(n & FAR for n in sights if n >= _BESIDE).ljust(3, b"\0")
    # Whether nearer walls cover the outer four columns, and the fifth.
    outer = (near > FAR or beside0) and (near & FAR or middle > FAR)
    fifth = (near | middle) & FAR or far > FAR
    besides = (
        0 if near > FAR else beside0,
        0 if outer else beside1,
        0 if fifth and (outer or beside1) else beside2,
    )
    return bytes((near, middle, far, *besides))


def _tables(found: int) -> list[tuple[bytes, ...]]:
    """By facing, from a cell's edges to its sight: if it is beside, and for the left and right."""
    cells = [apparent(edges, found) for edges in range(256)]
    sides = [[edges >> 2 * side & 3 for edges in cells] for side in COMPASS]
    return [
        tuple(
            bytes(far | side << 2 for far, side in zip(sides[facing], upper, strict=True))
            for upper in ([_BESIDE >> 2] * 256, sides[facing.left], sides[facing.right])
        )
        for facing in COMPASS
    ]


# One shows every hidden passage as a wall. The other is for edges that `Found` has disguised.
COY, FRANK = _tables(0), _tables(0b1111)

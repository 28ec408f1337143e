"""Searches over cell indexes, for the rules' true map and for a bot's partial one alike."""

from collections.abc import Iterator

from mazehall.maps.geometry import COMPASS

# For each cell that a search has reached, the cell that it came from. The origin has itself.
Trail = dict[int, int]


class Grid:
    def __init__(self, width: int, ways: bytearray) -> None:
        self.ways = ways  # for each cell, a bit for each side that it can be left by
        self.strides = (-width, 1, width, -1)
        self._choices = [
            [self.strides[side] for side in COMPASS if bits >> side & 1] for bits in range(16)
        ]

    def onward(self, index: int) -> list[int]:
        return [index + stride for stride in self._choices[self.ways[index]]]

    def spread(self, origin: int, trail: Trail) -> Iterator[list[int]]:
        """The cells 0, 1, 2... steps away. It fills the trail, and shuns what is already in it."""
        ways, choices = self.ways, self._choices
        trail[origin] = origin
        layer = [origin]
        while layer:
            yield layer
            following = []
            for index in layer:
                for stride in choices[ways[index]]:
                    if (neighbour := index + stride) not in trail:
                        trail[neighbour] = index
                        following.append(neighbour)
            layer = following

    def steps(self, origin: int, most: int) -> dict[int, int]:
        """How far each cell is, up to so many steps, nearest first."""
        layers = zip(range(most + 1), self.spread(origin, {}), strict=False)
        return {index: steps for steps, layer in layers for index in layer}


def route(trail: Trail, end: int) -> list[int]:
    """The cells on the way to this one, with the next step last."""
    cells = []
    while trail[end] != end:
        cells.append(end)
        end = trail[end]
    return cells

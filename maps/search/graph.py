"""Searches of a directed graph whose nodes are numbers. They know nothing of maps."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]
UNREACHED = -1
_WIDE = 32  # nodes in a layer, from which numpy is faster than a loop
_MAX_LINKS = 1 << 18  # that are followed at once: thousands of slides may end in one cell


class Graph(NamedTuple):
    """Node n leads to `ends[offsets[n] : offsets[n + 1]]`."""

    offsets: Numbers
    ends: Numbers

    @staticmethod
    def forward(table: Numbers) -> "Graph":
        """From a table with a row for each node, of the nodes that it leads to."""
        return Graph(np.arange(0, table.size + 1, table.shape[1], dtype=np.int32), table.ravel())

    @staticmethod
    def backward(table: Numbers) -> "Graph":
        """The same, with every link turned round."""
        pairs = np.empty((*table.shape, 2), "<i4")
        pairs[..., 0] = np.arange(len(table), dtype=np.int32)[:, None]
        pairs[..., 1] = table
        pairs.view("<i8").ravel().sort()  # in place, by the node that a link leads to
        offsets = np.zeros(len(table) + 1, np.int32)
        for column in table.T:
            offsets[1:] += np.bincount(column, minlength=len(table))
        return Graph(offsets.cumsum(dtype=np.int32), pairs.reshape(-1, 2)[:, 0])

    def steps_from(self, origins: Numbers | list[int]) -> Numbers:
        """For each node, the fewest links from an origin, or UNREACHED."""
        steps = np.full(len(self.offsets) - 1, UNREACHED, np.int32)
        layer = origins
        steps[layer] = count = 0
        # A long corridor has a million narrow layers, and a room a few hundred wide ones.
        offsets, ends, known = self.offsets.data, self.ends.data, steps.data
        while len(layer):
            count += 1
            if len(layer) >= _WIDE:
                layer = self._next_layer(np.asarray(layer), steps)
                steps[layer] = count
                continue
            following = []
            for node in layer if isinstance(layer, list) else layer.tolist():
                for end in ends[offsets[node] : offsets[node + 1]]:
                    if known[end] < 0:
                        known[end] = count
                        following.append(end)
            layer = following
        return steps

    def descent(self, node: int, steps: Numbers) -> list[int]:
        """The nodes from this one to one that has 0 steps, each with a step fewer."""
        offsets, ends, known = self.offsets.data, self.ends.data, steps.data
        nodes = [node]
        for count in reversed(range(known[node])):
            onward = ends[offsets[node] : offsets[node + 1]]
            nodes.append(node := next(end for end in onward if known[end] == count))
        return nodes

    def _next_layer(self, layer: Numbers, steps: Numbers) -> Numbers:
        """The unreached nodes that a layer leads to, once each. It scribbles on their steps."""
        firsts = self.offsets[layer]
        counts = self.offsets[layer + 1] - firsts
        if counts.sum() > _MAX_LINKS and len(layer) > 1:
            del firsts, counts
            halves = np.array_split(layer, 2)
            return np.concatenate([self._next_layer(half, steps) for half in halves])
        totals = counts.cumsum()
        ends = self.ends[(firsts - totals + counts).repeat(counts) + np.arange(totals[-1])]
        ends = ends[steps.take(ends) < 0]
        steps[ends] = order = np.arange(len(ends))
        once: Numbers = ends[steps.take(ends) == order]
        return once


def components(roots: Iterable[int], onward: Callable[[int], Sequence[int]]) -> dict[int, int]:
    """The strongly connected component of each node within reach, by Tarjan's method.

    They are numbered from 0, and one leads only to those with lower numbers.
    """
    found: dict[int, int] = {}
    low: dict[int, int] = {}
    pending: list[int] = []
    count = 0
    for root in roots:
        if root in low:
            continue
        low[root] = 0
        pending.append(root)
        trail = [(root, 0, iter(onward(root)))]
        while trail:
            node, place, untried = trail[-1]
            for end in untried:
                if end not in low:
                    low[end] = len(pending)
                    trail.append((end, len(pending), iter(onward(end))))
                    pending.append(end)
                    break
                if end not in found:
                    low[node] = min(low[node], low[end])
            else:
                trail.pop()
                if low[node] == place:
                    found.update(dict.fromkeys(pending[place:], count))
                    del pending[place:]
                    count += 1
                else:
                    low[trail[-1][0]] = min(low[trail[-1][0]], low[node])
    return found

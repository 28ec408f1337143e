"""Whether one finished run can take every gem. The answer is exact, or else there is none.

In general this is as hard as set cover, so the work is bounded. States that lead to one another
are merged first, which leaves most maps with a handful of one-way choices to try.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.search.graph import Numbers, components

MAX_LINKS = 150_000  # between merged states
MAX_TRIES = 150_000
_GEMS_A_TRY = 1024  # a set of more gems costs as much as several


def can_take_all(
    table: Numbers, live: NDArray[np.bool_], start: int, gems: list[int]
) -> bool | None:
    """`live` says, by phase and spot, which states some finished run passes. Gems are spots."""
    if not (live[0, start] and live[:, gems].any(axis=0).all()):
        return False
    if len(gems) < 2:
        return True
    areas = _areas(table, live.shape[1])
    if (links := _links(table, live, areas)) is None:
        return None
    bits = {area: bit for bit, area in enumerate(set(areas[gems].tolist()))}
    parts = components([int(areas[start])], lambda node: links.get(node, ()))
    tries = MAX_TRIES // (1 + len(bits) // _GEMS_A_TRY)
    if (count := max(parts.values()) + 1) > 4 * tries:
        return None
    own = [0] * count
    onward: list[set[int]] = [set() for _ in own]
    for node, part in parts.items():
        if (bit := bits.get(node % live.shape[1])) is not None:
            own[part] |= 1 << bit
        onward[part].update(parts[end] for end in links.get(node, ()) if parts[end] != part)
    return _has_covering_path(own, onward, (1 << len(bits)) - 1, tries)


def _areas(table: Numbers, spots: int) -> Numbers:
    """A number for each spot, which it shares with those that it is joined to in every phase."""
    by_phase = table.reshape(-1, spots, 4)
    first = by_phase[0]
    steady = first < spots
    for phase, moves in enumerate(by_phase):
        steady &= moves == first + phase * spots
    ends = np.where(steady, first, np.arange(spots)[:, None]).tolist()
    found = components(range(spots), ends.__getitem__)
    return np.array([found[spot] for spot in range(spots)], np.int32)


def _links(table: Numbers, live: NDArray[np.bool_], areas: Numbers) -> dict[int, list[int]] | None:
    """The moves between live areas, each in its phase. They are numbered as states are."""
    spots, count = len(areas), 0
    links = defaultdict(list)
    for phase, passed in enumerate(live):
        ends = table[phase * spots : (phase + 1) * spots][passed]
        origins = (areas[passed] + phase * spots).astype(np.int64)[:, None]
        spot = ends % spots
        targets = ends - spot + areas[spot]
        pairs = np.unique((origins << 32 | targets)[(origins != targets) & live.ravel()[ends]])
        if (count := count + len(pairs)) > MAX_LINKS:
            return None
        for pair in pairs.tolist():
            links[pair >> 32].append(pair & 0xFFFFFFFF)
    return links


def _has_covering_path(
    own: list[int], onward: list[set[int]], every: int, tries: int
) -> bool | None:
    """From the last part, in a graph with no cycle. Sets of gems are bits."""
    within_reach: list[int] = []
    for gems, ends in zip(own, onward, strict=True):
        for end in ends:
            gems |= within_reach[end]
        within_reach.append(gems)
    pending = [(len(own) - 1, every & ~own[-1])]
    seen = set(pending)
    while pending:
        part, wanted = pending.pop()
        if not wanted:
            return True
        if (tries := tries - len(onward[part])) < 0:
            return None
        for end in sorted(onward[part]):
            choice = end, wanted & ~own[end]
            if not wanted & ~within_reach[end] and choice not in seen:
                seen.add(choice)
                pending.append(choice)
    return False

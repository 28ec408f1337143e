"""Cuts a picture into level bands, each a line of walls or of passages. Transpose for upright."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazehall.maps.build import Mask

Cuts = list[int]  # where each band begins, and then where the last one ends

_SAMPLE = 256  # lines that are measured along each axis
_MIN_FOUND = 0.4  # the share of evenly spaced cuts that must show
_MIN_FOUND_OWN = 0.7  # the same, where the widths were taken from those cuts
_MIN_CUTS = 5  # to take widths from


class Widths(NamedTuple):
    """In pixels."""

    wall: int
    passage: int


def measure(walls: Mask) -> Widths:
    """The usual widths: those of the shortest runs that aren't rare, along either axis."""

    def usual(mask: Mask, *, inner: bool) -> int:
        found = []
        for lines in (mask, mask.T):
            lengths = np.sort(runs(lines[:: len(lines) // _SAMPLE + 1], inner=inner))
            if len(pixels := lengths.cumsum()):
                found.append(int(lengths[np.searchsorted(pixels, pixels[-1] / 8)]))
        return min(found, default=1)

    return Widths(usual(walls, inner=False), usual(~walls, inner=True))


def runs(mask: Mask, *, inner: bool) -> NDArray[np.intp]:
    """The lengths of the runs along each row, or only of those that reach neither end of it."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    ends = np.flatnonzero(padded[:, 1:] != padded[:, :-1]).reshape(-1, 2) % (mask.shape[1] + 1)
    if inner:
        ends = ends[(ends[:, 0] > 0) & (ends[:, 1] < mask.shape[1])]
    lengths: NDArray[np.intp] = ends[:, 1] - ends[:, 0]
    return lengths


def at_changes(walls: Mask) -> Cuts:
    """Wherever a row differs from the one above: right for a clean drawing."""
    differs = (walls[1:] != walls[:-1]).any(axis=1)
    return [0, *(np.flatnonzero(differs) + 1).tolist(), len(walls)]


def at_long_edges(walls: Mask, widths: Widths) -> Cuts:
    """Along the upper and lower faces of level walls, passing over specks and ragged ends."""
    padded = np.pad(walls, ((1, 1), (0, 0)))
    length, reach = max(2, widths.passage * 3 // 4), max(1, widths.passage // 4)
    uppers, lowers = (
        clusters(np.flatnonzero(has_run(faces, length)), reach)
        for faces in (padded[1:] & ~padded[:-1], padded[:-1] & ~padded[1:])
    )
    found = np.unique([*(cluster[0] for cluster in uppers), *(cluster[-1] for cluster in lowers)])
    cuts = [int(cluster.mean()) for cluster in clusters(found, (min(widths) - 1) // 2)]
    return cuts if len(cuts) > 1 else [0, len(walls)]


def in_blocks(cuts: Cuts, side: int) -> Cuts | None:
    """Cuts about `side` apart, if every band is a whole number of such blocks and one is single."""
    sizes = np.diff(cuts)
    singles = sizes[abs(sizes - side) <= max(1, side // 4)]
    if not len(singles):
        return None
    unit = singles.mean()
    counts = np.maximum(1, np.round(sizes / unit)).astype(int)
    if (abs(sizes - counts * unit) > unit / 4).any():
        return None
    places = np.interp(np.arange(counts.sum() + 1), np.append(0, counts.cumsum()), cuts)
    return [round(place) for place in places]


def evenly(cuts: Cuts, widths: Widths) -> Cuts | None:
    """Walls and passages by turns, with the cuts that a line with no wall along it doesn't show."""
    if len(cuts) < _MIN_CUTS:
        return _evenly(cuts, widths, _MIN_FOUND)
    # This axis has its own widths where cells aren't square, or open areas hid the passages.
    wall, steps = min(cuts[1] - cuts[0], cuts[-1] - cuts[-2]), np.subtract(cuts[2:], cuts[:-2])
    usual, least = (Widths(wall, int(step) - wall) for step in (np.median(steps), steps.min()))
    is_stretched = usual.passage > widths.passage + 1
    return (
        (_evenly(cuts, usual, _MIN_FOUND_OWN) if is_stretched else None)
        or _evenly(cuts, widths, _MIN_FOUND)
        or _evenly(cuts, least, _MIN_FOUND_OWN)
    )


def _evenly(cuts: Cuts, widths: Widths, min_found: float) -> Cuts | None:
    found, slack = np.array(cuts), min(widths.passage / 4 + 0.25, max(2, widths.wall / 3))
    size, wall = cuts[-1] - cuts[0], min(cuts[1] - cuts[0], widths.wall + 1)
    steps = found[2:] - found[:-2]
    steps = steps[abs(steps - sum(widths) - 0.5) <= max(1.5, slack)]
    if not len(steps):
        return None
    estimate = round((size - wall) / float(steps.mean()))
    for count in (estimate, estimate + 1, estimate - 1):
        uppers = np.linspace(cuts[0], cuts[-1] - wall, max(count, 1) + 1)
        faces = np.column_stack([uppers, uppers + wall]).ravel()
        near = abs(found - faces[:, None]) <= slack
        if near.any(axis=0).all() and near.any(axis=1).mean() >= min_found:
            return _snapped(faces, [found[row].tolist() for row in near])
    return None


def is_tidy(cuts: Cuts, widths: Widths) -> bool:
    """Whether every band is a wall or a passage, and none a sliver of one."""
    sizes = np.diff(cuts)
    thin = sizes < widths.passage / 2
    return sizes.min() >= min(widths) / 2 and not (thin[1:] & thin[:-1]).any()


def narrow(cuts: Cuts, widths: Widths) -> Mask:
    """The bands that are too narrow to be passages."""
    return np.diff(cuts) < 0.75 * widths.passage


def cover(pixels: Mask | NDArray[np.float32], cuts: Cuts, widths: Widths) -> NDArray[np.float32]:
    """How much of each band is covered, by column. A line may lie anywhere in a narrow band."""
    shares = []
    for (first, end), is_narrow in zip(pairwise(cuts), narrow(cuts, widths), strict=True):
        rim = min((end - first) // 4, max(2, widths.wall))
        if is_narrow:
            shares.append(pixels[first:end].max(axis=0))
        else:
            shares.append(pixels[first + rim : end - rim].mean(axis=0, dtype=np.float32))
    return np.array(shares, np.float32)


def clusters(indexes: NDArray[np.intp], reach: int) -> list[NDArray[np.intp]]:
    """Sorted indexes, split where one is more than `reach` past the last."""
    return np.split(indexes, np.flatnonzero(np.diff(indexes) > reach) + 1) if len(indexes) else []


def _snapped(faces: NDArray[np.float64], near: list[Cuts]) -> Cuts | None:
    """Each wall's upper and lower face, moved out to the cuts that were found near them."""
    even = [round(face) for face in faces]
    cuts = [(max if at % 2 else min)(found or [even[at]]) for at, found in enumerate(near)]
    for upper in range(0, len(cuts) - 1, 2):
        if cuts[upper] >= cuts[upper + 1]:  # only one face of a thin wall was found
            face = cuts[upper]
            cuts[upper : upper + 2] = min(even[upper], face), max(even[upper + 1], face)
    return cuts if all(first < end for first, end in pairwise(cuts)) else None


def has_run(mask: Mask, length: int) -> Mask:
    """The rows that hold a run of this length."""
    reach = 1
    while reach < length:
        step = min(reach, length - reach)
        mask, reach = mask[:, step:] & mask[:, :-step], reach + step
    rows: Mask = np.logical_or.reduce(mask, axis=1)
    return rows

"""Colours pixels by folding each into the circles that it touches, level by level.

A pixel is a small disc, and edges are anti-aliased by how much of it a circle covers. It goes on
into the inner circle and the two nearest beads, if it touches them. Circles too small to draw
fade into their average colour, so the work ends there and nothing shimmers.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import floor, tau
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazehall.games.steiner.kinds import CircleKind, Contents

Points = NDArray[np.complexfloating[Any, Any]]
Values = NDArray[np.floating[Any]]

_BLURRED, _SHARP = 0.5, 1.1  # a circle's radius in pixels
_LINED = 4  # outlines fade on circles of a smaller radius, which they would fill


class _Batch(NamedTuple):
    """Pixels, each in the frame of some circle of one kind."""

    pixel: NDArray[np.intp]
    point: Points
    radius: Values  # of that circle, in pixels
    weight: Values  # how much of that circle is drawn, the rest being already blurred

    def only(self, wanted: NDArray[np.bool_]) -> "_Batch":
        chosen = np.flatnonzero(wanted)
        return _Batch._make(column.take(chosen) for column in self)


_Waiting = defaultdict[CircleKind, list[_Batch]]


def shade(top: CircleKind, points: Points, radii: Values) -> Values:
    """What the circles add to the background at each point, as rows of red, green and blue.

    The points are in the top circle's frame, and radii gives its radius in pixels at each.
    """
    colour = np.zeros((3, len(points)), np.float32)
    waiting = _approach(top, points, radii, colour)
    while waiting:
        level, waiting = waiting, defaultdict(list)
        for kind, batches in level.items():
            batch = _Batch._make(map(np.concatenate, zip(*batches, strict=True)))
            for channel, added in zip(colour, _fold(kind, batch, waiting), strict=True):
                np.add.at(channel, batch.pixel, added)
    return colour


def _approach(top: CircleKind, points: Points, radii: Values, colour: Values) -> _Waiting:
    """Adds the circles far larger than the view to `colour`, and leaves the rest waiting.

    They are found once for all the pixels, in float64. That makes a deep zoom cheap, and what is
    left is small enough for float32.
    """
    waiting: _Waiting = defaultdict(list)
    middle = complex(points[len(points) // 2])
    spread = float(np.sqrt(_squared(points - middle).max()) + 2 / radii.min())
    circles = [(top, 1 + 0j, 0j)]  # a circle's frame is points * scale + shift
    while circles:
        kind, scale, shift = circles.pop()
        here, reach, held = middle * scale + shift, spread * abs(scale), kind.contents
        if abs(here) - reach > 1:
            continue
        if held and 0 < held.chain.bead < reach and abs(here) + reach > held.chain.inner:
            point = (points * scale + shift).astype(np.complex64)
            radius = (radii / abs(scale)).astype(np.float32)
            batch = _Batch(np.arange(len(point)), point, radius, np.ones_like(radius))
            waiting[kind].append(batch.only(_touches(_squared(point), radius)))
            continue
        if abs(here) + reach < 1 and not kind.sheen:
            colour += kind.step
        else:
            squared, sizes = _squared(points * scale + shift), radii / abs(scale)
            colour += _own_colour(kind, _cover(squared, sizes), squared, sizes, 1)
        if held:
            for child, factor, origin in _children_near(held, here):
                circles.append((child, scale * factor, shift * factor - origin))
    return waiting


def _children_near(held: Contents, point: complex) -> Iterator[tuple[CircleKind, complex, float]]:
    """The inner circle and the two nearest beads. A child's frame is point * factor - origin."""
    inner, bead = held.chain
    order = len(held.unturn)
    if inner:
        yield held.inner, complex(held.unturn[0]) / inner, 0
    if bead:
        before = floor(np.angle(point) * order / tau - held.phase)
        for index in before, before + 1:
            yield held.bead, complex(held.unturn[index % order]) / bead, 1 / bead - 1


def _fold(kind: CircleKind, batch: _Batch, waiting: _Waiting) -> Values:
    """The colour that these circles add. What their children add is left waiting."""
    pixel, point, radius, weight = batch
    squared = _squared(point)
    cover = weight * _cover(squared, radius)
    colour = _own_colour(kind, cover, squared, radius, weight)
    if (held := kind.contents) is None:
        return colour
    inner, bead = held.chain

    if inner:
        within, size = squared / inner**2, radius * inner
        sharp, inner_cover = _sharpness(size), weight * _cover(within, size)
        colour += (held.inner.step + held.inner.mean) * (inner_cover * (1 - sharp))
        cover -= inner_cover
        if (wanted := (sharp > 0) & _touches(within, size)).any():
            child = _Batch(pixel, point, size, weight * sharp).only(wanted)
            child.point[:] *= complex(held.unturn[0]) / inner
            waiting[held.inner].append(child)

    size = radius * bead
    sharp = _sharpness(size)
    colour += held.ring * (cover * (1 - sharp))
    if (wanted := (sharp > 0) & (cover > 0)).any():
        ring = _Batch(pixel, point, size, weight * sharp).only(wanted)
        order = len(held.unturn)
        before = np.floor(np.angle(ring.point) * (order / tau) - held.phase).astype(np.intp)
        factors = (held.unturn / bead).astype(np.complex64)
        for index in before, before + 1:
            moved = ring.point * factors.take(index, mode="wrap") - (1 / bead - 1)
            beads = ring._replace(point=moved).only(_touches(_squared(moved), ring.radius))
            waiting[held.bead].append(beads)
    return colour


def _own_colour(
    kind: CircleKind, cover: Values, squared: Values, radius: Values, weight: Values | int
) -> Values:
    if kind.sheen:
        cover = cover * (1 - kind.sheen * np.square(np.minimum(squared, 1)))
    colour: Values = kind.step * cover
    if kind.line is not None:
        line = np.maximum(1 - abs(np.sqrt(squared) - 1) * radius, 0)
        colour += kind.line * (line * weight * np.minimum(radius / _LINED, 1) ** 2)
    return colour


def _squared(points: Points) -> Values:
    squared: Values = np.square(points.real) + np.square(points.imag)
    return squared


def _touches(squared: Values, radius: Values) -> NDArray[np.bool_]:
    """Whether a pixel is near enough for the circle, or its outline, to colour it."""
    return squared < np.square(1 + 1 / radius)


def _cover(squared: Values, radius: Values) -> Values:
    """How much of each pixel a circle covers. Over all pixels it sums to the circle's area.

    A circle under a pixel in radius is spread over that much, and is the fainter for it.
    """
    faint = np.square(np.minimum(radius, 1))
    inside = (1 - squared * faint) * np.maximum(radius, 1) * 0.5  # near the rim, in pixels
    cover: Values = faint * (inside + 0.5).clip(0, 1)
    return cover


def _sharpness(radius: Values) -> Values:
    return ((radius - _BLURRED) * (1 / (_SHARP - _BLURRED))).clip(0, 1)

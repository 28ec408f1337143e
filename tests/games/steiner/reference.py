"""The chain built one circle at a time, straight from the rules. It uses none of the game."""

import cmath
from math import pi, sin
from typing import NamedTuple

import numpy as np


class Circle(NamedTuple):
    centre: complex
    radius: float
    depth: int = 0
    order: int = 0
    direction: complex = 1j


def children(parent, orders, phase=0):
    """The inner circle, then the chain, turned by `phase` of a place."""
    centre, radius, depth, order, direction = parent
    sine = sin(pi / order)
    inner = radius * (1 - sine) / (1 + sine)
    next_order = orders[depth + 1] if depth + 1 < len(orders) else 0
    ways = [direction * cmath.exp(2j * pi * (k + phase) / order) for k in range(order)]
    return [
        Circle(centre, inner, depth + 1, order, ways[0]),
        *(
            Circle(
                centre + way * (radius + inner) / 2,
                (radius - inner) / 2,
                depth + 1,
                next_order,
                way,
            )
            for way in ways
        ),
    ]


def circles(orders, phases=(0,) * 16, wanted=lambda circle: True):
    """Every wanted circle, parents first."""
    found = [Circle(0j, 1.0, 0, orders[0])]
    for circle in found:
        if circle.depth < len(orders):
            found += filter(wanted, children(circle, orders, phases[circle.depth]))
    return found


def slid(circle, offset):
    """The circle through the images of three of its points."""
    shift = offset * 1j
    rim = [circle.centre + circle.radius * way for way in (1, 1j, -1)]
    a, b, c = ((z + shift) / (1 + shift.conjugate() * z) for z in rim)
    w = (c - a) / (b - a)
    centre = a + (b - a) * (w - abs(w) ** 2) / (2j * w.imag)
    return circle._replace(centre=centre, radius=abs(a - centre))


def depths(found, size, zoom=1, centre=0j):
    """The deepest circle at the middle of each pixel, or -1."""
    grid = np.full((size, size), -1)
    scale, middles = size / 2 * zoom, np.arange(size) + 0.5
    for circle in found:
        place, radius = (circle.centre - centre) * scale, circle.radius * scale
        x, y = size / 2 + place.real, size / 2 - place.imag
        rows, columns = (
            slice(max(int(v - radius), 0), max(int(v + radius) + 1, 0)) for v in (y, x)
        )
        inside = np.hypot(middles[rows, None] - y, middles[columns] - x) < radius
        grid[rows, columns][inside] = circle.depth
    return grid

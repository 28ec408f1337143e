"""A scene's circles, sorted into kinds. Circles of one depth and order look alike.

Each kind is described in its own frame: the unit circle, with its first bead along the real axis.
Colours are steps from the parent's colour, so a picture is the sum over all circles of each one's
step times the part of the pixel that it covers.
"""

from dataclasses import dataclass
from functools import cache
from math import tau
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazehall.games.steiner.chain import Chain
from mazehall.games.steiner.palettes import BACKGROUND, PALETTES
from mazehall.games.steiner.scene import Scene

Tint = NDArray[np.floating[Any]]  # RGB as a column, to multiply a row of pixels

_OUTLINED_FILL = 0.22  # how much of their colour circles keep under outlines
_STILL_BEAD = 1.5  # in half-pictures: the radius past which beads would only flash by


@dataclass(frozen=True, eq=False, slots=True)
class CircleKind:
    step: Tint
    sheen: float  # the part of its step that is lost at the rim, by the fourth power of the radius
    line: Tint | None
    mean: Tint  # what its contents or its sheen add, averaged over the circle
    contents: "Contents | None"


@dataclass(frozen=True, eq=False, slots=True)
class Contents:
    chain: Chain
    inner: CircleKind
    bead: CircleKind
    ring: Tint  # what the beads add, averaged over the ring that they lie in
    phase: float  # how far the chain has turned, in beads
    unturn: NDArray[np.complex128]  # for each bead, the rotation that takes it to the real axis


def top_kind(scene: Scene) -> CircleKind:
    """The top circle, and through it all the others."""
    orders = scene.orders
    deepest = len(orders) if scene.levels is None else min(scene.levels, len(orders))
    palette = PALETTES[scene.palette]
    colours = palette.colours(len(orders) + 1)
    fills = colours * _OUTLINED_FILL if scene.outlines else colours
    steps = np.diff(fills, axis=0, prepend=[BACKGROUND]).astype(np.float32)[..., None]
    # Lines are thin, so even the dark colours are drawn bright.
    lines = (colours * (150 / colours.max(axis=1, keepdims=True) + 0.3)).astype(np.float32)
    phases = _phases(scene)

    @cache
    def kind(depth: int, order: int) -> CircleKind:
        line = lines[depth, :, None] if scene.outlines else None
        if depth == deepest:
            sheen = palette.sheen if depth == len(orders) else 0
            return CircleKind(steps[depth], sheen, line, steps[depth] * (-sheen / 3), None)
        chain = Chain.of(order)
        last = depth + 1 == deepest  # circles that hold nothing are all of one kind
        inner = kind(depth + 1, 0 if last else order)
        bead = kind(depth + 1, 0 if last else orders[depth + 1])
        beads = order * chain.bead**2 * (bead.step + bead.mean)
        ring = beads / (1 - chain.inner**2) if chain.bead else beads
        unturn = np.exp(-1j * tau / order * (np.arange(order) + phases[depth]))
        mean = beads + chain.inner**2 * (inner.step + inner.mean)
        contents = Contents(chain, inner, bead, ring, phases[depth], unturn)
        return CircleKind(steps[depth], 0, line, mean, contents)

    return kind(0, orders[0])


def _phases(scene: Scene) -> list[float]:
    """How far the chains at each depth have turned in their parents, in beads.

    In a period each turns by a whole number of beads, which closes the loop. One bead against the
    parent's turning would about cancel it, so they go two, and look like meshed gears.
    """
    phases: list[float] = []
    radius, speed = scene.zoom, -1
    for order in scene.orders:
        radius *= Chain.of(order).bead
        if radius > _STILL_BEAD:
            phases.append(0)
        else:
            phases.append(speed * scene.turn % 1)
            speed = 2 if speed < 0 else -2
    return phases

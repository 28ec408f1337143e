"""What walls are built of. Each pattern leaves out what is too fine to show at its distance."""

from typing import NamedTuple

import numpy as np

from mazehall.games.views.wide.surface import (
    CEILING,
    Floats,
    Ints,
    Mask,
    Ramp,
    Surface,
    Texture,
    noise,
    outlines,
    seams,
)

COURSES, BRICKS = 4, 3

# By how many levels each brick's light strays, by course.
_TONES = np.array([[-1, 0, -2, -1], [1, 0, 1, -1], [0, 1, -1, 0], [-1, -2, 0, -2]])

# Dull, so that no book passes for a key or a lock.
_BINDINGS = (
    Ramp("2c0c0c 5c0c0c 841414"),
    Ramp("1c2c3c 5c5c84 145c84"),
    Ramp("0c240c 0c5c5c 5c845c"),
    Ramp("34342c 5c5c14 845c14"),
)
_SHADOW = Ramp("0c0c0c 1c1414")
_BONE = Ramp("84845c acac84 d4d4ac d4d4ac")
_SNOW = Ramp("5c84ac acd4fc d4fcfc ffffff ffffff")
_TURQUOISE = Ramp("0c3434 0c5c5c 148484 1cacac")
_OCHRE = Ramp("3c1414 5c1414 842414 ac3c24")
_VERDIGRIS = Ramp("1c2424 2c3c3c 3c5454 5c8484 84acac")  # dull, so that gates stand out


class Bond(NamedTuple):
    """Blocks laid in courses."""

    course: Ints  # from the top
    block: Ints
    joints: Mask


class Lumps(NamedTuple):
    """Uneven patches, each around a point."""

    number: Ints
    right: Floats  # of that point, in lumps
    above: Floats


def bond(surface: Surface, courses: int, blocks: int) -> Bond:
    course = np.floor((1 - surface.up / CEILING) * courses).astype(int)
    even, odd = (((surface.along + 0.5) * blocks + shift).astype(int) for shift in (0, 0.5))
    joints = seams(course, 0)
    if 1 / blocks / surface.wide > 2.5:
        joints |= np.where(course % 2, seams(odd[None], 1), seams(even[None], 1))
    return Bond(course, np.where(course % 2, odd, even), joints)


def lumps(surface: Surface, across: float, high: float, scatter: float) -> Lumps:
    """So many across and up a wall, whose points stray from a honeycomb's by up to `scatter`."""
    x, y = (surface.along + 0.5) * across, surface.up / CEILING * high
    # Each pixel belongs to the nearest of the four points around it.
    row = np.floor(y - 0.5).astype(int) + np.array([0, 0, 1, 1])[:, None, None]
    column = np.floor(x - row % 2 / 2).astype(int) + np.array([0, 1, 0, 1])[:, None, None]
    number = 16 * row + column + 99 * surface.dark
    right = x - column - row % 2 / 2 - (noise(number, 11) / 5 - 1) * scatter
    above = y - row - 0.5 - (noise(number, 13) / 6 - 1) * scatter
    nearest = (right**2 + above**2).argmin(axis=0)
    return Lumps(nearest.choose(number), nearest.choose(right), nearest.choose(above))


def teeth(surface: Surface, count: int, length: float) -> Mask:
    """Spikes of several lengths that hang from the top of a wall."""
    tooth, part = np.divmod((surface.along + 0.5) * count, 1)
    longest = length * (1 + noise(tooth.astype(int) + 9 * surface.dark, 3)) / 3
    hanging: Mask = CEILING - surface.up < longest * (1 - abs(2 * part - 1))
    return hanging


def band(surface: Surface, middle: float, height: float) -> Mask:
    return abs(surface.up - middle) < max(height, surface.tall) / 2


def shows_bricks(surface: Surface) -> bool:
    return CEILING / COURSES / surface.tall >= 3.3


def bricks(surface: Surface) -> Texture:
    if not shows_bricks(surface):
        return Texture()
    course, brick, mortar = bond(surface, COURSES, BRICKS)
    return Texture(mortar, _TONES[course % COURSES, brick] * ~mortar)


def leaves(surface: Surface) -> Texture:
    if surface.tall > 0.06 or surface.wide > 0.12:
        return Texture()
    gaps = surface.up > CEILING - 0.05 * (1 - abs(np.sin(surface.along * 3 * np.pi)))
    _, right, above = lumps(surface, 3 if surface.wide < 0.06 else 1.5, 3, 0.12)
    underside = (above < 0) & (np.hypot(right, above - 0.2) > 0.53)
    return Texture(underside, gaps=gaps & (surface.wide < 0.07))


def shelves(surface: Surface) -> Texture:
    """Two rows of books over a skirting. A wall with something else on it has no books."""
    along, up, wide, tall, *_ = surface
    if tall > 0.085:
        return Texture()
    if surface.taken:
        return Texture(up < 0.12)
    shelf, height = np.divmod((up - 0.16) / 0.28, 1)
    inside = (abs(along) < 0.44) & (shelf >= 0) & (height < 1 - max(0.14, tall / 0.28))
    # From afar, and from the side, a set of volumes looks like one.
    books = 12 if wide < 0.02 else 8 if wide < 0.045 else 4 if wide < 0.065 else 2
    book = ((along + 0.44) / 0.88 * books).astype(int)
    row = shelf.astype(int) + 2 * surface.dark
    binding = (book * min(books, 4) // books * (1 + row % 2 * 2) + row) % len(_BINDINGS)
    short = (height > 0.64) & (noise(20 * row + book, 5) < 2) & (books > 4)
    inlays = [(inside & (binding == n), ramp) for n, ramp in enumerate(_BINDINGS)]
    steps = np.where(inside, book % 2 * (books > 4) - surface.dark, up < 0.12)
    return Texture(steps, 0, [*inlays, (inside & short, _SHADOW)])


def rock(surface: Surface) -> Texture:
    gaps = teeth(surface, 3 if surface.wide < 0.06 else 1, 0.05 if surface.taken else 0.15)
    if surface.tall > 0.05 or surface.wide > 0.09:
        return Texture(gaps=gaps)
    boulder = lumps(surface, 1.7 if surface.wide < 0.06 else 1, 1.9, 0.3).number
    cracks = outlines(boulder)
    return Texture(2 * cracks, -noise(boulder, 3) * ~cracks, gaps=gaps)


def glacier(surface: Surface) -> Texture:
    """Slanting gleams, under icicles."""
    if surface.tall > 0.1:
        return Texture()
    snow = band(surface, CEILING, 0.08)
    if surface.wide < 0.12:
        snow |= teeth(surface, 4 if surface.wide < 0.07 else 2, 0.28)
    slant = (surface.along - 0.7 * surface.up + 0.3 * surface.dark) % 1
    streaks = (abs(slant - 0.3) < 0.1) & (surface.wide < 0.15)
    streaks |= (abs(slant - 0.5) < 0.03) & (surface.wide < 0.02)
    return Texture(streaks & ~snow, 0, [(snow, _SNOW)])


def tombs(surface: Surface) -> Texture:
    """Bays between pillars. Every other one has a shelf of skulls."""
    along, up, wide, tall, *_ = surface
    if tall > 0.085:
        return Texture()
    bay = abs(along) < 0.4
    shadow = (bay & (up > 0.66 - 0.7 * along**2)) | seams(bay.astype(int)[None], 1)
    if surface.taken or not surface.dark:
        return Texture(shadow)
    height, span, aside = up - 0.24, abs(along) / 0.32, abs((along + 0.1) % 0.2 - 0.1)
    niche = (span < 1) & (height > 0) & (height < 0.23 - 0.07 * span**3)
    skulls = niche & (np.hypot(aside, 0.9 * (height - 0.08)) < 0.082) & (wide < 0.045)
    eyes = (abs(aside - 0.036) < 0.017) & (abs(height - 0.07) < 0.022)
    return Texture(shadow, 0, [(niche, _SHADOW), (skulls & ~eyes, _BONE)])


def frieze(surface: Surface) -> Texture:
    """Large blocks, under a painted zigzag."""
    along, up, wide, tall, *_ = surface
    if tall > 0.1:
        return Texture()
    painted = band(surface, 0.6, 0.11)
    zigzag = painted & (abs((along * 4) % 1 - 0.5) < (0.655 - up) / 0.22) & (wide < 0.07)
    course, block, joints = bond(surface, 4, 2)
    joints &= (up < 0.5) & (tall < 0.055)
    tones = _TONES[course % COURSES, block] * (up < 0.54) * ~joints
    return Texture(joints, tones, [(painted, _TURQUOISE), (zigzag, _OCHRE)])


def plates(surface: Surface) -> Texture:
    """Two riveted sheets, with a pipe across them."""
    along, up, wide, tall, *_ = surface
    if tall > 0.1:
        return Texture()
    pipe = band(surface, 0.6, 0.08)
    _, plate, joints = bond(surface, 1, 2)
    studs = seams(np.floor(abs(along) * 4 + 0.25 * (abs(along) > 0.25) - 0.3).astype(int)[None], 1)
    rivets = studs & seams(np.floor(up / 0.15 + 0.5).astype(int), 0) & (wide < 0.04)
    steps = np.where(pipe, up < 0.59, (joints | rivets | (up < 0.14)) * 2)
    return Texture(steps, -plate * ~pipe, [(pipe, _VERDIGRIS)])

"""A picture of a maze: PNG, GIF, BMP or JPEG, with dark walls on a light ground."""

from dataclasses import replace

from mazehall.maps.build import Mask
from mazehall.maps.formats import areas, defaults, grid, lattice, pixels
from mazehall.maps.formats.draft import Draft, first_cells, named
from mazehall.maps.formats.limits import MAX_SIDE
from mazehall.maps.formats.page import listed
from mazehall.maps.model import MapError

_INVERT = ". If the walls are light, give --invert"
_NO_INVERT = ". If the walls are dark, leave out --invert"
_MAX_MARKED = 10_000  # cells that are told apart as marks


def read(data: bytes, *, invert: bool) -> Draft | None:
    if (picture := pixels.decode(data, invert=invert)) is None:
        return None
    dark = picture.levels < pixels.DARK
    advice = _NO_INVERT if invert else _INVERT
    if not dark.any():
        raise MapError(f"expected dark walls on a light ground, found no dark pixel{advice}")
    cells = lattice.find(picture.levels, picture.marks)
    height, width = cells.walls.shape
    doubt = _doubt(cells, animated=picture.animated)
    if max(width, height) > MAX_SIDE:
        cause = f"expected at most {MAX_SIDE:,} cells a side, found {width} by {height}"
        raise MapError(cause if cells.fits else f"{doubt}; {cause}")
    return replace(
        grid.unmarked(picture.format, cells.walls, defaults.for_inferred_walls),
        start_doubt=doubt,
        goal_doubt=doubt,
        advice=advice if dark.mean() > 0.4 else "",
        headers=None,
        enclosed=True,
    )


def _doubt(cells: lattice.Lattice, *, animated: bool) -> str:
    """Why the start and goal can't be guessed, if so."""
    if not cells.fits:
        return (
            "expected level and upright walls, found curved, slanted or untidy ones, "
            "so each pixel is taken for a cell"
        )
    gaps = areas.gaps(~cells.walls)
    if not gaps and _is_framed(cells.walls):
        return "expected a maze with dark walls, found a light one or a frame around it"
    if animated and len(gaps) != 2:
        return "expected a still picture, found an animation whose first frame has no way through"
    if cells.marks.sum() > _MAX_MARKED:
        marks = [first_cells(cells.marks, _MAX_MARKED)]
    else:
        marks = areas.groups(cells.marks)
    ways_in = [gap[len(gap) // 2] for gap in gaps] if len(gaps) == 2 else []
    if all(defaults.is_near(mark, ways_in, 3) for mark in marks):
        return ""
    places = listed([named(mark[len(mark) // 2]) for mark in marks[:4]])
    return f"expected to know what the colours mean, found marks at {places}"


def _is_framed(walls: Mask) -> bool:
    """Whether a light ring lies just inside the border, with two breaks at most."""
    return min(walls.shape) > 6 and len(areas.gaps(walls[1:-1, 1:-1])) <= 2

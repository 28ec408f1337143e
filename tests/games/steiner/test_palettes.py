from itertools import combinations, pairwise

import numpy as np
import pytest

from mazehall.games.picture import Picture
from mazehall.games.steiner.chain import MAX_ORDERS
from mazehall.games.steiner.palettes import BACKGROUND, DEFAULT_PALETTE, PALETTES
from mazehall.server.terminal.colours import oklab
from mazehall.server.terminal.pixels import still
from mazehall.server.terminal.profile import Colours, Glyphs, Profile

DEPTHS = PALETTES[DEFAULT_PALETTE].colours(MAX_ORDERS + 1)


def distance(one, other):
    return np.linalg.norm(np.subtract(*oklab(np.array([one, other]))))


def test_the_default_gives_every_depth_its_own_colour():
    assert len(DEPTHS) == 17
    assert min(distance(*pair) for pair in combinations(DEPTHS, 2)) > 0.05
    assert min(distance(*pair) for pair in pairwise(DEPTHS)) > 0.2
    assert min(distance(colour, BACKGROUND) for colour in DEPTHS) > 0.2


@pytest.mark.parametrize("glyphs", [Glyphs.UNICODE, Glyphs.CP437, Glyphs.ASCII])
@pytest.mark.parametrize("colours", Colours)
def test_neighbouring_depths_stay_apart_on_every_terminal(glyphs, colours):
    background, *shown = (
        still(Picture(np.full((2, 1, 3), colour, np.uint8)), Profile(glyphs, colours))
        for colour in (BACKGROUND, *DEPTHS)
    )
    assert background not in shown
    assert all(one != other for one, other in pairwise(shown))


@pytest.mark.parametrize("name", PALETTES)
def test_every_palette_parts_the_depths_of_any_chain(name):
    for count in range(2, MAX_ORDERS + 2):
        colours = PALETTES[name].colours(count)
        assert len(colours) == count
        assert min(distance(*pair) for pair in pairwise([BACKGROUND, *colours])) > 0.08

from dataclasses import replace

import numpy as np
import pytest

from mazehall.games.steiner import draw, turning
from mazehall.games.steiner.palettes import BACKGROUND
from mazehall.games.steiner.scene import Scene


@pytest.mark.parametrize(
    "scene", [Scene((5, 3, 4)), Scene((5, 4), "ember"), Scene((7, 7), outlines=True)]
)
def test_a_whole_turn_has_a_few_colours_close_to_the_exact_ones(scene):
    colours = set()
    for turn in (0, 0.3, 0.7):
        few, exact = (
            way.picture(replace(scene, turn=turn), 76, 38).pixels for way in (turning, draw)
        )
        colours |= set(map(tuple, few.reshape(-1, 3)))
        assert np.abs(few.astype(int) - exact).mean() < 7
        assert tuple(few[0, 0]) == BACKGROUND
    assert 8 < len(colours) <= turning.COLOURS


def test_a_picture_of_one_colour_keeps_it():
    scene = Scene((3,), zoom=1e6)
    assert np.array_equal(turning.picture(scene, 2, 1).pixels, draw.picture(scene, 2, 1).pixels)

"""Themes change the colours of the views that are made of characters, and none of their glyphs."""

from dataclasses import replace

import pytest

from mazehall.games.engine.moves import View
from mazehall.games.frame import Size, flattened
from mazehall.games.views.classic.canvas import DOORS
from mazehall.games.views.classic.view import view
from mazehall.games.views.overhead.window import Overhead
from mazehall.games.views.palettes import PALETTES
from mazehall.games.walk import Walk
from mazehall.maps import bundled, formats
from mazehall.maps.themes import THEMES
from mazehall.server.terminal.colours import nearest_extended


def from_above(sight):
    return Overhead(sight, Size(40, 20)).layers(0, 0)


def test_the_palettes_are_those_of_the_named_themes():
    assert tuple(PALETTES) == THEMES


@pytest.mark.parametrize(
    ("name", "draw"), [("keep", view), ("keep", from_above), ("cellar", from_above)]
)
def test_each_theme_has_the_same_glyphs_in_its_own_colours(name, draw):
    map = formats.read(bundled.source(name)).map
    frames = [draw(Walk.solo(replace(map, theme=t), View.FIRST_PERSON).sight) for t in THEMES]
    assert len({tuple(flattened(frame)) for frame in frames}) == 1
    assert len({frame[0][2].rows for frame in frames}) == len(THEMES)


@pytest.mark.parametrize("theme", THEMES)
def test_light_walls_dark_walls_and_doors_stay_apart_in_fewer_colours(theme):
    for ((light, _), (dark, _)), door in zip(PALETTES[theme].shades, DOORS, strict=True):
        assert len({nearest_extended(ink.rgb) for ink in (light, dark, door)}) == 3
        assert len({ink.basic for ink in (light, dark, door)}) == 3

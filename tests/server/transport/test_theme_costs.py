"""The compressed bytes that a key takes in the wide view, in every theme."""

from dataclasses import replace
from itertools import islice

import pytest

from benchmarks import walks
from mazehall.games.engine.moves import View
from mazehall.games.frame import Size
from mazehall.games.views.wide.draw import draw
from mazehall.games.views.wide.glide import Camera, glide
from mazehall.games.views.wide.stage import Detail
from mazehall.games.walk import Walk
from mazehall.maps.themes import THEMES
from mazehall.server.terminal import strips
from mazehall.server.terminal.profile import Colours, Profile
from mazehall.server.transport.compression import Deflater

MAP = walks.map_called(walks.map_name(32, 1))


# The pictures of windows of 80x24 and 200x55. A tenth of each budget is left for the rest.
@pytest.mark.parametrize(
    ("size", "colours", "detail", "keys", "budget"),
    [
        (Size(59, 21), Colours.EXTENDED, Detail.PATTERNED, 80, 3_000),
        (Size(159, 52), Colours.TRUE, Detail.SHADED, 20, 15_000),
    ],
)
@pytest.mark.parametrize("theme", THEMES)
def test_a_key_stays_within_its_budget(theme, size, colours, detail, keys, budget):
    walk = Walk.solo(replace(MAP, theme=theme), View.FIRST_PERSON)
    deflater, profile, sent = Deflater(), Profile(colours=colours), 0
    shown = draw(walk.sight, Camera(walk.actor.pose), size, detail)
    for key in islice(walks.explore(MAP, 1), keys):
        before = walk.actor.pose
        walk.act(walks.ACTIONS[key])
        for camera in (*glide(before, walk.actor.pose), Camera(walk.actor.pose)):
            picture = draw(walk.sight, camera, size, detail)
            sent += len(deflater.compress(strips.changes(shown, picture, 0, 1, profile, 200)))
            shown = picture
    assert 0 < sent / keys < 0.9 * budget

from itertools import pairwise

import numpy as np
import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mazehall.games.frame import Size
from mazehall.games.picture import FlatPicture, Picture, Strip, StripPicture
from mazehall.server.terminal import pixels, runs, strips
from mazehall.server.terminal.ansi import AnsiPainter
from mazehall.server.terminal.profile import Colours, Profile

PICTURES = arrays(np.uint16, (6, 7), elements=st.sampled_from([0, 1, 0x1234, 0x7C00, 0x7FFF]))


def shown(*outputs):
    """The upper and lower colour of each cell."""
    screen = pyte.Screen(12, 6)
    pyte.ByteStream(screen).feed(b"".join(outputs))
    cells = [screen.buffer[y][x] for y in range(6) for x in range(12)]
    return [(cell.fg if cell.data == "▀" else cell.bg, cell.bg) for cell in cells]


@pytest.mark.parametrize("colours", [Colours.TRUE, Colours.EXTENDED])
@given(before=PICTURES, after=PICTURES)
def test_runs_show_what_any_picture_would(colours, before, after):
    before, after, profile = FlatPicture(before), FlatPicture(after), Profile(colours=colours)
    steps = runs.changes(None, before, 3, 2, profile), runs.changes(before, after, 3, 2, profile)
    assert shown(*steps) == shown(pixels.changes(None, after, 3, 2, profile))


def test_only_what_has_changed_is_sent():
    before = np.zeros((4, 8), np.uint16)
    after = before.copy()
    assert runs.changes(FlatPicture(before), FlatPicture(after), 0, 0, Profile()) == b""
    after[2:, 3:5] = 0x7FFF
    painted = runs.changes(FlatPicture(before), FlatPicture(after), 0, 0, Profile())
    assert painted == b"\x1b[2;4H\x1b[48;5;231m  \x1b[0m"


def cut(colours, *bounds):
    return [Strip(start, colours[:, start:stop].copy) for start, stop in pairwise(bounds)]


@pytest.mark.parametrize("colours", [Colours.TRUE, Colours.EXTENDED, Colours.BASIC])
@given(
    paints=st.tuples(PICTURES, PICTURES),
    top=st.integers(0, 1),
    steps=st.lists(st.tuples(*[st.booleans()] * 4), min_size=2, max_size=4),
    x=st.sampled_from([0, 3, 6]),
)
def test_any_strips_may_change_and_be_joined_on_the_way(colours, paints, top, steps, x):
    profile, choices = Profile(colours=colours), [cut(one, 1, 3, 4, 7) for one in paints]
    painter, outputs = AnsiPainter(profile, Size(12, 6)), []
    for *chosen, joined in steps:
        picture = StripPicture([choices[one][n] for n, one in enumerate(chosen)], top, 6, 3 - top)
        picture = FlatPicture(picture.colours) if joined else picture
        outputs.append(painter.paint(((x, 2, picture),)))
    assert shown(*outputs) == shown(
        AnsiPainter(profile, Size(12, 6)).paint(((x, 2, Picture(picture.pixels)),))
    )


def test_strips_that_stay_at_either_side_are_not_sent():
    left, middle, right = cut(np.zeros((4, 8), np.uint16), 0, 3, 5, 8)
    before = StripPicture([left, middle, right], 0, 8, 2)
    assert strips.changes(before, StripPicture(before.strips, 0, 8, 2), 0, 0, Profile(), 9) == b""
    after = StripPicture([left, Strip(3, lambda: middle.draw() + 0x7FFF), right], 0, 8, 2)
    white = b"\x1b[48;5;231m  "
    painted = strips.changes(before, after, 0, 0, Profile(), 9)
    assert painted == b"\x1b[1;4H" + white + b"\r\n\x1b[3C" + white + b"\x1b[0m"
    assert b"\n" not in strips.changes(before, after, 1, 0, Profile(), 9)  # at the last column

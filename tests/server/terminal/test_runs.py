import numpy as np
import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mazehall.games.frame import FlatPicture
from mazehall.server.terminal import pixels, runs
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

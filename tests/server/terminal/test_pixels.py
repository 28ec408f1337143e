import numpy as np
import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mazehall.games.picture import Picture
from mazehall.server.terminal import colours
from mazehall.server.terminal.pixels import changes, still
from mazehall.server.terminal.profile import Colours, Glyphs, Profile

TRUE = Profile(colours=Colours.TRUE)
BBS = Profile(Glyphs.CP437, Colours.BASIC)
PROFILES = [Profile(glyphs, depth) for glyphs in Glyphs for depth in Colours]
RED, YELLOW, NAVY, WHITE = (255, 0, 0), (255, 255, 0), (0, 0, 128), (255, 255, 255)
PAINTS = np.array([(0, 0, 0), (1, 1, 1), (90, 95, 140), RED, YELLOW, NAVY, WHITE], np.uint8)


def picture_of(*rows):
    return Picture(np.array(rows, np.uint8))


def shown(data, profile, columns=12, rows=6):
    screen = pyte.Screen(columns, rows)
    pyte.Stream(screen).feed(data.decode(profile.encoding))
    assert screen.cursor.attrs == screen.default_char
    return [[screen.buffer[y][x] for x in range(columns)] for y in range(rows)]


@given(
    st.sampled_from(PROFILES),
    arrays(int, (3, 6, 8), elements=st.integers(0, len(PAINTS) - 1)),
    st.integers(0, 4),
    st.integers(0, 3),
)
def test_changes_give_the_same_screen_as_painting_whole(profile, frames, x, y):
    before, data = None, b""
    for after in map(Picture, PAINTS[frames]):
        data += changes(before, after, x, y, profile)
        assert shown(data, profile) == shown(changes(None, after, x, y, profile), profile)
        before = after


@pytest.mark.parametrize("profile", PROFILES, ids=str)
def test_a_still_is_the_same_picture_with_no_cursor_movement(profile):
    picture = Picture(PAINTS[np.random.default_rng(1).integers(len(PAINTS), size=(8, 11))])
    data = still(picture, profile)
    assert data.endswith(b"\n")
    assert b"H" not in data
    assert (b"\x1b" in data) == (profile.colours is not Colours.NONE)
    if profile.glyphs is Glyphs.CONSOLE:
        assert data.replace("█".encode(), b"").isascii()
    else:
        assert data.isascii() == (profile.glyphs not in (Glyphs.UNICODE, Glyphs.CP437))
    painted = shown(changes(None, picture, 0, 0, profile), profile)
    assert shown(data.replace(b"\n", b"\r\n"), profile) == painted


def test_the_upper_pixel_is_the_foreground_and_the_lower_the_background():
    pixels = np.random.default_rng(2).integers(256, size=(6, 9, 3), dtype=np.uint8)
    screen = shown(changes(None, Picture(pixels), 3, 2, TRUE), TRUE)
    for y, x in np.ndindex(3, 9):
        upper, lower = (pixels[2 * y + half, x].tobytes().hex() for half in (0, 1))
        assert screen[y + 2][x + 3][:3] == ("▀", upper, lower)
    assert sum(cell.data != " " for row in screen for cell in row) == 27


def test_moves_and_colours_are_sent_only_on_change():
    before = picture_of([NAVY] * 6, [NAVY] * 6)
    after = picture_of([NAVY, RED, RED, NAVY, NAVY, RED], [NAVY] * 5 + [WHITE])
    assert changes(before, after, 998, 1200, Profile(colours=Colours.BASIC)).decode() == (
        "\x1b[1201;1000H\x1b[91;44m▀▀\x1b[2C\x1b[107m▀\x1b[0m"
    )


def test_a_change_that_the_terminal_cannot_show_is_not_sent():
    before, after = picture_of([RED], [RED]), picture_of([(250, 3, 3)], [RED])
    assert changes(before, after, 0, 0, Profile()) == b""
    assert changes(before, after, 0, 0, TRUE) != b""


@pytest.mark.parametrize("shape", [(0, 5, 3), (4, 0, 3)])
def test_an_empty_picture_paints_nothing(shape):
    empty = Picture(np.zeros(shape, np.uint8))
    assert changes(None, empty, 0, 0, TRUE) == still(empty, TRUE) == b""


@pytest.mark.parametrize(
    ("upper", "lower", "cell"),
    [
        (YELLOW, NAVY, "0;1;33;44m▀"),
        (NAVY, YELLOW, "0;1;33;44m▄"),
        (YELLOW, YELLOW, "0;1;33;43m█"),
        (YELLOW, RED, "0;1;33;41m▀"),
        (NAVY, NAVY, "0;34;44m▀"),
    ],
)
def test_a_bbs_terminal_gets_bright_colours_as_bold_text(upper, lower, cell):
    assert still(picture_of([upper], [lower]), BBS).decode("cp437") == f"\x1b[{cell}\x1b[0m\n"


def test_with_no_colour_brighter_is_denser():
    greys = [(value,) * 3 for value in (0, 40, 90, 150, 255)]
    assert still(picture_of(greys, greys), Profile(colours=Colours.NONE)).decode() == " ░▒▓█\n"


def test_the_terminals_own_colours_reduce_to_themselves():
    assert list(colours.basic(colours.BASIC_RGB)) == list(range(16))
    reduced = colours.EXTENDED_RGB[colours.extended(colours.EXTENDED_RGB) - 16]
    error = abs(reduced.astype(int) - colours.EXTENDED_RGB).max(axis=1)
    assert not error[np.ptp(colours.EXTENDED_RGB, axis=1) > 0].any()
    assert error.max() < 8  # some greys lie closer together than the table's five bits can tell
    assert [colours.nearest_extended(rgb) for rgb in (0, 0xFF8700, 0xFFFFFF)] == [16, 208, 231]


def test_a_blue_grey_wall_keeps_its_shades_into_the_dark():
    wall = (np.linspace(0, 1, 40)[:, None] * (138, 144, 182)).astype(np.uint8)
    assert len(set(colours.extended(wall[:20]))) >= 7
    assert list(dict.fromkeys(colours.basic(wall))) == [0, 4, 8, 7]

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazehall.games import theme
from mazehall.games.frame import PLAIN, Block, Size
from mazehall.games.picture import FlatPicture
from mazehall.server.terminal.ansi import AnsiPainter
from mazehall.server.terminal.damage import SHORT
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import (
    PLAIN_TEXT,
    Colours,
    DisplayMode,
    Glyphs,
    Profile,
    guess,
)
from tests.display import Display

SIZE = Size(20, 6)
NIGHTS = ("default", "121212")
RUNS = st.tuples(st.text("ab ─▓", max_size=9), st.sampled_from([PLAIN, theme.WALL, theme.CHOSEN]))
BLOCKS = st.lists(st.lists(RUNS, max_size=3).map(tuple), max_size=4).map(Block)
SLIM_ROW = st.tuples(st.tuples(st.text("ab▓", min_size=3, max_size=3), st.just(theme.WALL)))
SLIM = st.lists(SLIM_ROW, min_size=3, max_size=3).map(Block)
FRAMES = st.lists(st.tuples(st.integers(0, 22), st.integers(0, 7), BLOCKS), max_size=4).map(tuple)


def line(text, style=PLAIN, x=0):
    return ((x, 0, Block([((text, style),)])),)


def after(*frames, size=SIZE):
    painter, display = AnsiPainter(Profile(), size), Display(*size)
    display.raw += painter.enter() + b"".join(map(painter.paint, frames))
    cells = display.screen.buffer
    return [[look(cells[y][x]) for x in range(size.columns)] for y in range(size.rows)]


def look(cell):
    """Any foreground will do for a space, and pyte leaves out the background of a cleared one."""
    return " " if cell.data == " " and not cell.reverse and cell.bg in NIGHTS else cell


@given(st.lists(FRAMES, min_size=2, max_size=4))
def test_painting_changes_ends_as_painting_whole_does(frames):
    assert after(*frames) == after(frames[-1])


@given(
    st.lists(st.tuples(SLIM, SLIM, FRAMES), min_size=2, max_size=3),
    st.integers(0, 19),
    st.integers(0, 5),
)
@settings(max_examples=200)
def test_slim_blocks_that_take_one_anothers_place(steps, x, y):
    frames = [((x, y, left), (x + 3, y, right), *rest[:1]) for left, right, rest in steps]
    assert after(*frames) == after(frames[-1])


@given(st.lists(st.tuples(RUNS, RUNS), min_size=2, max_size=4))
def test_long_rows_that_differ_only_in_the_middle(middles):
    edge, size = ("." * SHORT, PLAIN), Size(80, 2)
    frames = [((1, 0, Block([(edge, *middle, edge)])),) for middle in middles]
    assert after(*frames, size=size) == after(frames[-1], size=size)


@pytest.mark.parametrize(
    "texts",
    [("漢字かな", "a漢字"), ("ab漢", "ab字x"), ("e\u0301x", "ey"), ("漢" * 15, "a" + "漢" * 15)],
)
def test_changes_to_wide_and_accented_text(texts):
    assert after(*map(line, texts)) == after(line(texts[-1]))


@pytest.mark.parametrize("x", range(5))
def test_text_that_has_gone_takes_no_half_of_a_wide_character_with_it(x):
    old, new = line("abc", x=x), line("漢字かな漢字", x=1)
    assert after(old + line("."), new) == after(new)
    assert after(new + old, new) == after(new)


def test_accented_text_that_changes_leaves_the_picture_beside_it_whole():
    picture = 8, 0, FlatPicture(np.full((2, 6), 0x7FFF, np.uint16))
    frames = [(*line(text), picture) for text in ("café 1", "café 2")]
    assert after(*frames) == after(frames[-1])


def test_only_what_changed_is_sent():
    painter = AnsiPainter(Profile(), Size(40, 6))
    painter.paint(line("steps 10 of very many in all"))
    assert painter.paint(line("steps 10 of very many in all")) == b""
    assert painter.paint(line("steps 11 of very many in all")) == (
        b"\x1b[?2026h\x1b[1;8H\x1b[38;5;253;48;5;233m1\x1b[0m\x1b[?2026l"
    )


@given(
    BLOCKS, st.lists(st.tuples(st.integers(0, 22), st.integers(0, 7), st.booleans()), max_size=5)
)
def test_a_block_shared_by_unlike_windows_is_painted_as_its_copy_is(block, places):
    for x, y, other in places:
        window = (Profile(Glyphs.ASCII, Colours.BASIC), Size(30, 4)) if other else (Profile(), SIZE)
        shared, copy = (((x, y, one),) for one in (block, Block(block.rows)))
        assert AnsiPainter(*window).paint(shared) == AnsiPainter(*window).paint(copy)


def test_a_row_that_reaches_the_last_column_leaves_the_next_in_place():
    assert b"\n" not in AnsiPainter(Profile(), SIZE).paint(
        ((15, 0, Block([(("01234", PLAIN),)] * 2)),)
    )


def test_nothing_is_written_outside_the_window():
    data = AnsiPainter(Profile(), SIZE).paint(((15, 5, Block([(("0123456789", PLAIN),)] * 3)),))
    assert data.count(b"01234") == 1 and b"012345" not in data


@pytest.mark.parametrize(
    ("profile", "code"),
    [
        (Profile(colours=Colours.TRUE), b"[38;2;138;144;214m"),
        (Profile(colours=Colours.EXTENDED), b"[38;5;104m"),
        (Profile(colours=Colours.BASIC), b"[94m"),
        (Profile(Glyphs.CP437, Colours.BASIC), b"[1;34m"),
        (Profile(colours=Colours.NONE), b"[1;1H"),
    ],
)
def test_colour_depths(profile, code):
    assert code + b"x" in AnsiPainter(profile, SIZE).paint(line("x", theme.WALL))


def test_the_screen_is_cleared_to_our_background_and_left_in_the_terminals_own():
    data = AnsiPainter(Profile(), SIZE).paint(line("x"))
    assert data.startswith(b"\x1b[48;5;233m\x1b[?2026h\x1b[H\x1b[2J")
    assert data.endswith(b"\x1b[0m\x1b[?2026l")


def test_gnu_screen_has_its_background_written_out():
    display = Display(*SIZE)
    painter = AnsiPainter(guess("screen-256color", {}), SIZE)
    display.raw += painter.enter() + painter.paint(line("x"))
    cells = display.screen.buffer
    assert {cells[y][x].bg for y in range(SIZE.rows) for x in range(SIZE.columns)} == {"121212"}


def test_stand_ins_keep_their_width():
    assert encoded("▓░◣╭─é漢", Glyphs.ASCII) == b"X+\\+-e??"
    assert encoded("▓░◣╭─é漢", Glyphs.CP437).decode("cp437") == "▓░▄┌─é??"


@pytest.mark.parametrize(
    ("terminal", "environment", "expected"),
    [
        ("xterm-256color", {}, Profile()),
        ("XTERM-KITTY", {}, Profile(colours=Colours.TRUE)),
        ("xterm-256color", {"COLORTERM": "truecolor"}, Profile(colours=Colours.TRUE)),
        ("xterm", {"LANG": "de_DE.utf8"}, Profile(colours=Colours.BASIC)),
        ("xterm-256color", {"NO_COLOR": "1"}, Profile(colours=Colours.NONE)),
        ("xterm-256color", {"LANG": "en_US.UTF-8", "LC_ALL": "C"}, Profile(Glyphs.ASCII)),
        ("xterm-256color", {"LANG": "en_GB.ISO-8859-1"}, Profile(Glyphs.ASCII)),
        ("syncterm", {}, Profile(Glyphs.CP437, Colours.BASIC)),
        ("vt100", {}, Profile(Glyphs.ASCII, Colours.NONE)),
        ("\x1b[2J", {}, Profile(Glyphs.ASCII, Colours.BASIC, DisplayMode.SCREEN)),
        ("dumb", {}, PLAIN_TEXT),
        ("dumb", {"LANG": "C.UTF-8"}, PLAIN_TEXT._replace(glyphs=Glyphs.ASCII_ART)),
        ("linux", {"LANG": "en_US.UTF-8"}, Profile(Glyphs.CONSOLE, Colours.BASIC)),
        ("linux", {"LANG": "C"}, Profile(Glyphs.ASCII, Colours.BASIC)),
        ("screen.linux", {}, Profile(Glyphs.CONSOLE, Colours.BASIC, gnu_screen=True)),
        ("TINTIN++", {}, PLAIN_TEXT),
        ("Mudlet", {}, PLAIN_TEXT),
    ],
)
def test_the_first_guess(terminal, environment, expected):
    assert guess(terminal, environment) == expected


def test_putty_is_known_by_its_ssh_version():
    assert guess("xterm", {}, "SSH-2.0-PuTTY_Release_0.78").colours is Colours.EXTENDED
    assert guess("xterm", {}, "SSH-2.0-OpenSSH_9.2").colours is Colours.BASIC
    assert guess("vt100", {}, "SSH-2.0-PuTTY_Release_0.78").colours is Colours.NONE


def test_text_that_a_terminal_may_draw_wider_than_we_think_leaves_nothing_behind():
    painter, display = AnsiPainter(Profile(), SIZE), Display(*SIZE)
    # This terminal gives each vowel sign a column, where we give it none.
    display.raw += painter.paint(line("निनि hi")).replace("ि".encode(), b"i")
    display.raw += painter.paint(line("x"))
    assert display.text.strip() == "x"

"""Every screen, on light and dark terminals and on the Linux console."""

import re

import pytest

from mazehall.games import theme
from mazehall.games.frame import Block, Ink, Size, Style
from mazehall.games.views.palettes import PALETTES
from mazehall.games.views.things.table import EVERY_THING, by_glyph, look_of
from mazehall.server.terminal.ansi import AnsiPainter
from mazehall.server.terminal.glyphs import encoded
from mazehall.server.terminal.profile import Colours, Profile, guess
from tests.display import Display
from tests.server.screens.tour import TOUR, frame_of, reach

NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
XTERM += " 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
VGA = "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa"
VGA += " 555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
CONSOLE = guess("linux", {})
TERMINALS = [
    (Profile(colours=Colours.TRUE), XTERM),
    (Profile(colours=Colours.EXTENDED), XTERM),
    (Profile(colours=Colours.BASIC), XTERM),
    (Profile(colours=Colours.BASIC), VGA),
    (CONSOLE, VGA),
]
# In both the kernel's font and console-setup's Fixed, Terminus and VGA.
CONSOLE_FONT = set("·•»←↑→↓─│┌┐└┘├┤┬┴┼═║█░▒▲▶▼◀■♦")


def luminance(colour, palette, bold=False):
    assert colour != "default"
    if (name := colour.removeprefix("bright")) in NAMES:
        colour = palette.split()[NAMES.index(name) + (8 if bold or name != colour else 0)]
    levels = [value / 255 for value in bytes.fromhex(colour)]
    red, green, blue = (v / 12.92 if v < 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def faint_cells(frame, size, profile, palette):
    display = Display(*size)
    display.raw += AnsiPainter(profile, size).paint(frame)
    faint = set()
    for cell in {cell for row in display.screen.buffer.values() for cell in row.values()}:
        if cell.data != " ":
            pair = luminance(cell.fg, palette, cell.bold), luminance(cell.bg, palette)
            if (max(pair) + 0.05) / (min(pair) + 0.05) < 3:
                faint.add(cell[:3])
    return faint


def is_scenery(art):
    """Pictures and the 16x15 view bring backgrounds of their own."""
    return not isinstance(art, Block) or any(style.bg for row in art.rows for _, style in row)


@pytest.mark.parametrize("name", TOUR)
async def test_a_screen_has_contrast_and_only_glyphs_that_the_console_has(hall, name):
    visitor = await reach(hall, name)
    frame = frame_of(visitor)
    text = tuple(layer for layer in frame if not is_scenery(layer[2]))
    for profile, palette in TERMINALS:
        assert not faint_cells(text, visitor.size, profile, palette), profile
    drawn = AnsiPainter(CONSOLE, visitor.size).paint(frame).decode()
    assert set(re.findall("[^\0-\x7f]", drawn)) <= CONSOLE_FONT


@pytest.mark.parametrize(("profile", "palette"), TERMINALS)
@pytest.mark.parametrize("reverse", [False, True])
def test_every_ink_of_the_theme_has_contrast(profile, palette, reverse):
    inks = {ink for ink in vars(theme).values() if isinstance(ink, Ink)} - {theme.NIGHT}
    row = tuple(("x", Style(ink, reverse=reverse)) for ink in (*inks, *theme.PLAYER_INKS))
    assert not faint_cells(((0, 0, Block([row])),), Size(40, 1), profile, palette)


@pytest.mark.parametrize(("profile", "palette"), TERMINALS)
def test_the_walls_of_every_map_theme_have_contrast_from_above(profile, palette):
    row = tuple(
        ("#", Style(one.line, bg)) for one in PALETTES.values() for bg in (None, one.mortar)
    )
    assert not faint_cells(((0, 0, Block([row])),), Size(40, 1), profile, palette)


@pytest.mark.parametrize(("profile", "palette"), TERMINALS)
def test_every_things_glyph_has_contrast_and_is_on_the_console(profile, palette):
    row = tuple((glyph, look_of(it).style) for glyph, it in by_glyph(EVERY_THING).items())
    assert not faint_cells(((0, 0, Block([row])),), Size(40, 1), profile, palette)
    drawn = encoded("".join(by_glyph(EVERY_THING)), CONSOLE.glyphs).decode()
    assert all(glyph.isascii() or glyph in CONSOLE_FONT for glyph in drawn)


def test_the_console_gets_stand_ins_for_drawings_but_not_for_words():
    drawn = encoded("▓◣◤◢◥▀▄▌▐╭╮╰╯╴╵╶╷┄┆●○◆★✓…›", CONSOLE.glyphs).decode()
    assert all(glyph.isascii() or glyph in CONSOLE_FONT for glyph in drawn)
    assert encoded("Zażółć мир", CONSOLE.glyphs).decode() == "Zażółć мир"

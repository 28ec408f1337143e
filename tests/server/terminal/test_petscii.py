import statistics
import string
import sys

import cbmcodecs2  # noqa: F401 (importing it registers the codec)
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.games import theme
from mazehall.games.engine.moves import Action, View
from mazehall.games.frame import PLAIN, Block, Ink, Style, width
from mazehall.games.picture import Picture
from mazehall.games.views.classic.view import view
from mazehall.games.views.palettes import PALETTES
from mazehall.games.walk import Walk
from mazehall.maps.generate import maze
from mazehall.server.terminal.petscii import PetsciiPainter
from mazehall.server.terminal.petscii_keys import PetsciiKeys
from tests.c64 import C64, UNNAMED, Cell, glyph_of, is_control


def text(x, y, *lines, style=PLAIN):
    return x, y, Block([((line, style),) for line in lines])


def shown(*layers):
    return C64().feed(PetsciiPainter().paint(layers))


def is_sound(machine):
    return not (machine.scrolls or any(machine.linked) or machine.quoting or machine.inserts)


class TestModel:
    def test_its_characters_agree_with_an_independent_table(self):
        for byte in range(256):
            if not is_control(byte):
                expected = bytes([byte]).decode("petscii_c64en_uc")
                assert glyph_of(byte) == (UNNAMED if expected >= "\ue000" else expected)

    def test_printing_in_column_40_makes_return_skip_a_row(self):
        machine = C64().feed(b"A" * 40 + b"\x13\rB")
        assert machine.text.split("\n")[:3] == ["A" * 40, "", "B"]

    def test_printing_in_the_last_cell_scrolls(self):
        machine = C64().feed(b"\x11" * 24 + b"\x1d" * 39 + b"Z")
        assert (machine.scrolls, machine.lines[23][39]) == (1, "Z")

    @pytest.mark.parametrize("trap", [b'"', b"\x94"])
    def test_control_bytes_are_printed_after(self, trap):
        assert Cell("♥", "light blue", True) in C64().feed(trap + b"\x93").rows[0]

    def test_its_picture_shows_colour_and_reverse(self):
        image = C64().feed(b"\x12\x05\xa9").image()
        assert (image.getpixel((26, 26)), image.getpixel((45, 45))) == ((0,) * 3, (255,) * 3)


class TestGlyphs:
    def test_the_machine_has_these(self):
        glyphs = "◣◤◢◥█▀▄▌▐▒─│┌┐└┘├┤┬┴┼╭╮╰╯↑←●○£[]@"
        assert shown(text(0, 0, glyphs)).lines[0].rstrip() == glyphs

    def test_every_glyph_of_the_views_has_a_stand_in(self):
        for glyph in "▓░╴╵╶╷═║┄┆▲▶▼◀↓→·•◆★✓…›" + string.punctuation.replace("?", ""):
            assert shown(text(0, 0, glyph)).lines[0][0] not in " ?" + UNNAMED

    def test_the_player_differs_from_the_one_way_arrows(self):
        assert len(set(shown(text(0, 0, "▲▶▼◀↑→↓←")).rows[0][:8])) == 8

    def test_walls_are_reversed_spaces_in_two_blues(self):
        (light, _), (dark, _) = PALETTES["stone"].shades[0]
        machine = shown(text(0, 0, "▓", style=Style(dark)), text(1, 0, "░", style=Style(light)))
        assert machine.rows[0][:2] == [Cell(" ", "blue", True), Cell(" ", "light blue", True)]

    @pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
    def test_every_theme_has_two_colours_of_wall(self, palette):
        (light, grain), (dark, _) = palette.shades[0]
        walls = text(0, 0, "▓", style=Style(dark)), text(1, 0, "░", style=Style(grain, light))
        assert len(set(shown(*walls).rows[0][:2])) == 2

    def test_reverse_turns_a_reversed_glyph_back(self):
        assert shown(text(0, 0, "◣▀ █", style=theme.CHOSEN)).lines[0][:4] == "◥▄█ "

    def test_other_scripts_keep_their_width(self):
        machine = shown(text(0, 0, 'Zoë e\u0301 "да" 迷路 ß|'))
        assert machine.text.strip() == "ZOE E '??' ? ?  ?│"

    def test_no_character_is_a_control_byte_or_a_quote(self):
        codes = [*range(0x3100), *range(0xFB00, 0x10000), *range(0x10000, sys.maxunicode, 997)]
        sent = PetsciiPainter().line("".join(map(chr, codes)))
        assert {byte for byte in sent if is_control(byte) or byte in b'"\xff'} == {0x0D}

    @given(st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=15))
    def test_any_text_takes_the_columns_that_views_expect(self, words):
        assert shown(text(0, 0, words + "┼")).lines[0].rindex("┼") == width(words)


class TestPictures:
    def test_a_cell_has_one_colour_and_black(self):
        black, white, green, blue = (0, 0, 0), (255, 255, 255), (40, 170, 70), (50, 50, 140)
        pixels = np.array([[black, green, black, blue], [black, black, white, blue]], np.uint8)
        row = shown((1, 0, Picture(pixels))).rows[0][1:5]
        assert [(cell.looks, cell.colour) for cell in row] == [
            (" ", None),
            ("▀", "green"),
            ("▄", "white"),
            ("█", "blue"),
        ]

    def test_a_picture_wider_than_the_screen_has_two_pixels_to_a_column(self):
        pixels = np.zeros((2, 79, 3), np.uint8)
        for cell, quarter in np.ndindex(16, 4):
            pixels[quarter // 2, 2 * cell + quarter % 2] = 255 * (cell >> quarter & 1)
        assert shown((0, 0, Picture(pixels))).lines[0].rstrip() == " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

    def test_a_picture_may_overflow_the_screen(self):
        machine = shown((0, 0, Picture(np.full((120, 200, 3), 255, np.uint8))))
        assert machine.lines == ["█" * 40] * 25
        assert is_sound(machine)


inks = st.none() | st.builds(Ink, st.just(0), st.integers(0, 15))
styles = st.builds(Style, inks, inks, st.booleans(), st.booleans())
runs = st.tuples(st.text('ab "█◣▒迷\x93\r', max_size=24), styles)
blocks = st.lists(st.lists(runs, max_size=3).map(tuple), max_size=4).map(Block)
pictures = st.builds(
    lambda seed, rows, columns: Picture(
        np.random.default_rng(seed).integers(0, 2, (2 * rows, columns, 3), np.uint8) * 255
    ),
    st.integers(0, 3),
    st.integers(1, 26),
    st.integers(1, 83),
)
layers = st.tuples(
    st.integers(0, 42) | st.integers(36, 39),
    st.integers(0, 26) | st.integers(22, 24),
    blocks | pictures,
)


class TestPainting:
    @given(st.lists(layers, min_size=1, max_size=6), st.data())
    def test_changes_leave_the_same_screen_as_a_whole_painting(self, stock, data):
        painter = PetsciiPainter()
        machine = C64().feed(painter.enter())
        frames = st.lists(st.sampled_from(stock), max_size=6).map(tuple)
        for frame in data.draw(st.lists(frames, min_size=2, max_size=5)):
            machine.feed(painter.paint(frame))
            assert machine.rows == shown(*frame).rows
            assert is_sound(machine)

    def test_every_cell_can_be_filled_changed_and_emptied(self):
        painter, machine = PetsciiPainter(), C64()
        for ending in ("YZ", "Y█", "█Z", " Z", "Y ", "  ", "ZY"):
            lines = [f"{row:.<38}{ending}" for row in range(25)]
            machine.feed(painter.paint((text(0, 0, *lines),)))
            assert machine.lines == lines
            assert is_sound(machine)

    def test_later_layers_lie_on_top_and_all_are_clipped(self):
        machine = shown(text(35, 24, "abcdefgh", "lost"), text(36, 24, "X"), text(40, 0, "lost"))
        assert machine.text.split() == ["AXCDE"]

    def test_only_changes_are_sent(self):
        painter = PetsciiPainter()
        painter.paint((text(0, 3, "steps 19"),))
        assert painter.paint((text(0, 3, "steps 19"),)) == b""
        assert painter.paint((text(0, 3, "steps 20"),)) == b"\x9d\x9d20"

    def test_a_new_screen_is_cleared_not_rubbed_out(self):
        painter = PetsciiPainter()
        painter.paint((text(0, 0, *["x" * 30] * 20),))
        assert painter.paint((text(0, 0, "hi"),)) == b"\x93HI"

    def test_a_whole_painting_mends_line_noise(self):
        painter, frame = PetsciiPainter(), (text(2, 2, "hello"),)
        machine = C64().feed(painter.paint(frame) + b'\x0e\x12\x1cnoise"')
        machine.feed(painter.paint(frame, whole=True))
        assert machine.rows == shown(*frame).rows
        assert machine.graphics_set

    def test_a_farewell_is_plain_wrapped_and_alone(self):
        painter = PetsciiPainter()
        machine = C64().feed(painter.paint((text(0, 0, "menu", style=theme.CHOSEN),)))
        machine.feed(
            painter.leave() + painter.line("The hall is closing for the night. Come back!")
        )
        assert machine.text.rstrip() == "THE HALL IS CLOSING FOR THE NIGHT. COME\nBACK!"
        assert machine.rows[0][0] == Cell("T", "light blue", False)

    def test_a_typical_move_takes_about_a_second_at_2400_baud(self):
        walk, painter = Walk.solo(maze(12, 12, 1), View.FIRST_PERSON), PetsciiPainter()
        sizes = []
        for _ in range(100):
            walk.act(
                Action.TURN_RIGHT if walk.sight.edge(walk.actor.pose.facing) else Action.FORWARD
            )
            sizes.append(len(painter.paint(tuple(view(walk.sight, 1, 2)))))
        assert 0 < statistics.median(sizes) < 1.4 * 240


class TestKeys:
    @pytest.mark.parametrize(
        ("data", "keys"),
        [
            (b"F\xc6f/1 ?", ["f", "F", "F", "/", "1", " ", "?"]),
            (b"\x91\x11\x9d\x1d\x13", ["up", "down", "left", "right", "home"]),
            (b"\r\n\r\0\r\r", ["enter"] * 4),
            (b"\x14\x5f\x03", ["backspace", "escape", "escape"]),
            (b"\x93\x0c\x04", ["ctrl-l", "ctrl-l", "ctrl-d"]),
            (b"\x85\x12\xb0\xffQ", ["q"]),
            (b"\xff\xfd\x03\xff\xfb\x20Q", ["q"]),
        ],
    )
    def test_keys_whole_and_byte_by_byte(self, data, keys):
        assert PetsciiKeys().feed(data) == keys
        reader = PetsciiKeys()
        assert [key for byte in data for key in reader.feed(bytes([byte]))] == keys

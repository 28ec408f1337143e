"""Keys whose meaning depends on time, or on the screen."""

import asyncio

import pytest

from mazehall.server.screens.controls import LAYOUT_HINT
from mazehall.server.session import keyboard
from mazehall.server.terminal.profile import PLAIN_TEXT, Colours, Glyphs, Profile
from tests.visitors import Visitor, until


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(keyboard, "ESCAPE_WAIT", 0.01)


def recorded(visitor):
    keys = []
    visitor.session.focus.screen.key = keys.append
    return keys


@pytest.mark.parametrize("start", ["\x1b]", "\x1bP", "\x1b_", "\x1b]0;title", "\x1b[", "\x1bO"])
async def test_an_unfinished_sequence_is_dropped_though_keys_keep_coming(hall, monkeypatch, start):
    assert keyboard.SEQUENCE_WAIT < 1
    monkeypatch.setattr(keyboard, "SEQUENCE_WAIT", 0.05)
    visitor = await Visitor(hall).see("Quit")
    keys = recorded(visitor)
    visitor.press(start)
    await until(lambda: visitor.press("8") or keys)
    assert set(keys) == {"8"}


@pytest.mark.parametrize(("double_tap", "keys"), [(0, ["escape"]), (600, [])])
async def test_two_escapes_are_a_chord_only_if_they_come_together(
    hall, monkeypatch, double_tap, keys
):
    monkeypatch.setattr(keyboard, "DOUBLE_TAP", double_tap)
    visitor = await Visitor(hall).see("Quit")
    pressed = recorded(visitor)
    visitor.press("escape")
    visitor.press("escape")
    await until(lambda: not visitor.session._keyboard._decoder.undecided)
    assert pressed == keys


async def test_a_delayed_arrow_gives_back_the_line_that_its_escape_closed(hall):
    visitor = await Visitor(hall, "lobby x1").see("Invite")
    visitor.press("wthelo", "escape")
    await until(lambda: not visitor.session.focus.prompt)
    visitor.press("[D")
    visitor.press("l")
    await visitor.see("Say: hello")


async def test_ctrl_c_with_alt_does_not_leave_while_a_command_runs(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.command("maze sample")
    visitor.press("\x1b\x03rf")
    await visitor.see("steps 1")


@pytest.mark.parametrize("moves", ["688", "\x1bOv\x1bOx\x1bOx", "\x1b[1;2C\x1b[a\x1b[1;2A"])
async def test_the_keypad_and_shifted_arrows_move(hall, moves):
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.press(moves)
    await visitor.see("steps 2")


async def test_the_keypad_types_digits_into_a_line(hall):
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.press("/8\x1bOv")
    await visitor.see("/86")


async def test_digits_move_in_line_mode(hall):
    visitor = await Visitor(hall, "maze sample", profile=PLAIN_TEXT).hear("[Q]uit?")
    visitor.press("6\r88\r")
    await visitor.hear("Steps 2")


@pytest.mark.parametrize("letter", "кΦכبด\u0e31ㄹｆ")
async def test_another_layout_gets_a_hint(hall, letter):
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.press("é€")
    assert not visitor.session.notices.waiting
    visitor.press(letter)
    await visitor.see(LAYOUT_HINT)


async def test_typing_utf8_shows_that_the_terminal_has_it(hall):
    visitor = await Visitor(hall, profile=Profile(Glyphs.ASCII, Colours.BASIC)).see("Quit")
    for byte in "/мир\u3000x".encode():
        visitor.listener.received(bytes([byte]))
        await asyncio.sleep(0)
    await visitor.see("/мир x")

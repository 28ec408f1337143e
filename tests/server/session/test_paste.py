import pytest

from mazehall.server.session import keyboard, paste
from mazehall.server.terminal.profile import DisplayMode, Profile
from tests.visitors import Visitor, until

START, END = "\x1b[200~", "\x1b[201~"
LINES = {
    "chat": ("lobby x1", "wt"),
    "command": ("maze sample", "/"),
    "search": ("", "\x1b[B" * 4 + "\rs"),
}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(paste, "PACKET_GAP", 0.005)
    monkeypatch.setattr(paste, "BRACKET_WAIT", 0.005)
    monkeypatch.setattr(paste, "FASTER_THAN_TYPING", 600)


async def at_line(hall, line="chat", mode=DisplayMode.SCREEN):
    command, keys = LINES[line]
    visitor = Visitor(hall, command, profile=Profile(mode=mode))
    await until(lambda: visitor.raw)
    visitor.press(keys)
    await until(lambda: visitor.session.focus.prompt)
    return visitor


async def typed_text(visitor):
    """The line, once all input has been taken."""
    session = visitor.session
    await until(lambda: not (session._keyboard.has_more or session._paste._active))
    return session.display.line.text


@pytest.mark.parametrize("mode", [DisplayMode.SCREEN, DisplayMode.DESCRIBED])
@pytest.mark.parametrize("line", LINES)
async def test_a_paste_stays_in_its_line_wherever_it_is_split(hall, monkeypatch, line, mode):
    monkeypatch.setattr(keyboard, "BURST", 1_000_000)
    visitor = await at_line(hall, line, mode)
    for ending in ("\r", "\n", "\r\n", "\r\0"):
        text = f"hé{ending}{ending}q\tx"
        for data in (text.encode(), f"{START}{text}{ending}{END}".encode()):
            splits = [[data[:cut], data[cut:]] for cut in range(1, len(data))]
            for packets in (*splits, [data], [bytes([byte]) for byte in data]):
                for packet in packets:
                    visitor.listener.received(packet)
                assert await typed_text(visitor) == "hé q x", packets
                for _ in "hé q x":
                    visitor.press("backspace")


async def test_a_pasted_remark_is_sent_by_the_players_own_enter(hall):
    visitor = await at_line(hall)
    assert b"\x1b[?2004h" in visitor.raw
    visitor.press(f"{START}hello all\r\x03\x04\x7f\x1b[Aquick question\r{END}")
    visitor.press("enter")
    assert not visitor.session.focus.prompt
    await visitor.see("(guest): hello all quick question")


async def test_a_fast_line_is_sent_once_nothing_follows(hall):
    visitor = await at_line(hall)
    visitor.press("hello all\rquick question\r")
    await visitor.see("(guest): hello all quick question")


async def test_a_packet_that_comes_after_its_line_was_sent_is_not_hotkeys(hall):
    visitor = await at_line(hall)
    visitor.press("first line\r")
    await visitor.see("(guest): first line")
    visitor.press("quit now\r")
    await visitor.see("was left out")
    assert visitor.status is None
    visitor.press("q")
    await visitor.ended()


async def test_a_typed_enter_acts_at_once(hall, monkeypatch):
    monkeypatch.setattr(paste, "FASTER_THAN_TYPING", 0)
    visitor = await at_line(hall)
    for key in "hi\r":
        visitor.press(key)
    assert not visitor.session.focus.prompt


async def test_an_arrow_after_a_fast_command_waits_for_its_screen(hall):
    visitor = await at_line(hall, "command")
    visitor.press("maze keep\r")
    visitor.press("right")
    await visitor.see("keep", "east")


@pytest.mark.parametrize(("start", "end"), [(START, END), ("", "")])
async def test_a_long_paste_fills_the_line_and_does_not_use_up_the_players_keys(hall, start, end):
    visitor = await at_line(hall)
    visitor.press(start + "quick question\r" * 1000 + "q" + end)
    assert await typed_text(visitor) == ("quick question " * 14)[:200]
    await visitor.see(paste.TOO_LONG)


async def test_a_paste_with_no_end_is_over_after_a_while(hall):
    visitor = await at_line(hall)
    visitor.press(f"{START}hello\rq")
    assert await typed_text(visitor) == "hello q"
    visitor.press("enter")
    await visitor.see("(guest): hello q")


@pytest.mark.parametrize("text", ["rff", f"{START}R f,\r\nf\r{END}", f"{START}rff"])
async def test_pasted_moves_move(hall, text):
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.press(text)
    await visitor.see("steps 2")


async def test_a_pasted_command_runs(hall):
    visitor = await Visitor(hall).see("Quit")
    visitor.press(f"{START}/maze sample\nrff\n{END}")
    await visitor.see("steps 2")


async def test_other_text_pasted_into_a_game_is_ignored(hall):
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.press(f"{START}quick\rfox\x03{END}")
    await visitor.see(paste.NOT_MOVES)
    visitor.press("rf")
    await visitor.see("steps 1")

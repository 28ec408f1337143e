import logging

from mazehall.server.screens.solo.screen import SoloScreen
from mazehall.server.session import keyboard
from mazehall.server.terminal.ansi import CLEAR
from tests.visitors import Visitor


async def test_ctrl_l_draws_the_whole_screen_again(hall):
    visitor = await Visitor(hall).see("Quit")
    start = len(visitor.raw)
    visitor.press("down")
    assert CLEAR not in visitor.raw[start:]
    visitor.press("ctrl-l")
    await visitor.until(lambda: CLEAR in visitor.raw[start:])


async def test_a_congested_client_gets_only_the_newest_frame(hall):
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.congested, start = True, len(visitor.raw)
    visitor.press("rfff")
    visitor.congested = False
    visitor.session.drained()
    await visitor.see("steps 3")
    assert visitor.raw[start:].count(CLEAR) == 1


async def test_a_flood_of_keys_is_slowed_and_none_is_lost(hall, monkeypatch):
    monkeypatch.setattr(keyboard, "BURST", 10)
    monkeypatch.setattr(keyboard, "KEYS_A_SECOND", 2000)
    visitor = await Visitor(hall, "maze sample").see("steps 0")
    visitor.press("r", "fb" * 300)
    assert visitor.held and visitor.session.game.play.attempt.walk.actor.steps < keyboard.BATCH
    await visitor.see("steps 600")
    assert not visitor.held and visitor.raw.count(CLEAR) < 100


async def test_keys_typed_ahead_wait_for_the_screen_they_were_meant_for(hall):
    visitor = Visitor(hall)
    visitor.press("/maze sample\rrff")
    await visitor.see("steps 2")


async def test_an_error_ends_one_session_and_restores_its_terminal(hall, monkeypatch, caplog):
    unlucky = await Visitor(hall, "maze").see("steps 0")
    other = await Visitor(hall).see("Quit")
    monkeypatch.setattr(SoloScreen, "key", lambda *_: 1 / 0)
    unlucky.press("f")
    assert (unlucky.status, unlucky.restored) == (1, True)
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]
    caplog.clear()
    other.press("down")
    await other.see("› Daily maze")


async def test_the_idle_are_warned_and_then_seen_out_but_watchers_are_not(open_hall):
    hall = await open_hall(idle_timeout=0.6)
    watcher = await Visitor(hall, "steiner").see("Steiner")
    idler = await Visitor(hall, "maze").ended()
    assert idler.output.index("Still there?") < idler.output.index("idle for too long")
    assert idler.restored and watcher.status is None

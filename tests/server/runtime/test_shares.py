"""One address can't take what the others need."""

from mazehall.server.runtime import shares
from tests.visitors import Visitor, run, until

STILL = "steiner --size 200 5 4 3 --outlines"


async def test_unread_downloads_are_bounded_for_each_address(open_hall, monkeypatch):
    monkeypatch.setattr(shares, "MAX_OUTPUT_PER_ADDRESS", 1)
    hall = await open_hall()
    stalled = Visitor(hall, STILL, interactive=False)
    stalled.congested = True
    await until(lambda: stalled.errors)
    assert b"waiting to be read" in (await run(hall, STILL)).errors
    assert (await run(hall, "download cellar")).status == 0
    assert (await run(hall, STILL, address="192.0.2.2")).status == 0
    stalled.drop()
    await stalled.ended()
    assert (await run(hall, STILL)).status == 0


async def test_an_address_that_watches_too_much_waits_alone(hall):
    hall.shares.watch("192.0.2.1", seconds=600)
    greedy, other = (Visitor(hall, "steiner", address=f"192.0.2.{n}") for n in (1, 2))
    player = await Visitor(hall, "maze sample").see("facing north")
    player.press("r")
    await player.see("facing east")
    await other.see("▀▀▀")
    assert "Steiner" in greedy.text and "▀▀▀" not in greedy.text


async def test_unread_frames_hold_up_only_their_own_addresss_viewers(open_hall, monkeypatch):
    class Stalling(Visitor):
        def write(self, data):
            self.congested |= len(data) > shares.SMALL_OUTPUT

    monkeypatch.setattr(shares, "MAX_OUTPUT_PER_ADDRESS", 1)
    monkeypatch.setattr(shares, "SMALL_OUTPUT", 10_000)
    hall = await open_hall()
    stalled = Stalling(hall, "steiner", size=(200, 60))
    await until(lambda: stalled.congested)
    neighbour, other = (Visitor(hall, "steiner", address=f"192.0.2.{n}") for n in (1, 2))
    await other.see("▀▀▀")
    assert "Steiner" not in neighbour.text
    stalled.write, stalled.congested = len, False
    stalled.session.drained()
    await neighbour.see("▀▀▀")


async def test_frames_drawn_by_timers_come_out_of_the_addresss_share(hall):
    greedy, other = [
        await Visitor(hall, "play sample", address=f"192.0.2.{n}").see("steps 0") for n in (1, 2)
    ]
    hall.shares.draw("192.0.2.1", seconds=600)
    for columns in (100, 110):
        sent = {visitor: len(visitor.raw) for visitor in (greedy, other)}
        for visitor in sent:
            visitor.resize(columns, 30)
        await until(lambda sent=sent: len(other.raw) > sent[other])
        if columns == 100:  # this frame is on credit
            await until(lambda sent=sent: len(greedy.raw) > sent[greedy])
    assert len(greedy.raw) == sent[greedy]

"""Each abuse of the benchmark, once and untimed: a player plays on, and nothing is left behind."""

import asyncio

import pytest

pytest.importorskip("psutil")

from benchmarks import abuse, abusers, fairness, hogs
from tests.programs import Server
from tests.visitors import until
from tests.wire import Wire, shell


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    server, key = abuse.start(tmp_path_factory.mktemp("server"))
    with server:
        yield server, key


@pytest.mark.parametrize("bout", abusers.ABUSES, ids=lambda bout: bout.__name__)
async def test_a_player_plays_on_and_nothing_is_left_behind(running, monkeypatch, bout):
    monkeypatch.setattr(abusers, "FLOOD", 20_000)
    monkeypatch.setattr(abusers, "LARGEST_PNG", 300)
    monkeypatch.setattr(abusers, "RESIZES", 2)
    server, key = running
    before = await abuse.held(server)
    async with Wire(ports=server.ports) as wire:
        player = await (await shell(await wire.connect(), "maze sample")).see("north")
        crowd = [await wire.enter_async_context(abusers.Abuser(server, key, n)) for n in range(3)]
        await asyncio.gather(*map(bout, crowd))
        player.press("r")
        await player.see("east")
    after = await abuse.settled(server, before)
    assert after.connections == 0
    assert after.tasks <= before.tasks and after.descriptors <= before.descriptors


async def test_a_full_disk_is_explained_and_passes(running):
    server, key = running
    async with abusers.Abuser(server, key, 0) as client:
        refused = await abusers.a_full_disk(client)
    assert (refused.status, b"can't use its database" in refused.errors) == (1, True)
    async with abusers.Abuser(server, key, 1) as client:
        assert (await abusers.a_full_disk(client)).raw == b"You are bob1.\n"
    assert b"cut-" not in (listing := server.run("maps").stdout) and b"short-" not in listing


@pytest.fixture(scope="module")
def hogged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hogged")
    with Server(folder, *hogs.prepare(folder)) as server:
        yield server


@pytest.mark.parametrize("hog", hogs.HOGS, ids=lambda hog: hog.__name__)
async def test_a_round_starts_beside_a_hog_from_another_address(hogged, hog):
    hogs.Sink.total = 0
    hogging = asyncio.create_task(fairness.hogging(hog, hogged.ports))
    await until(lambda: hogs.Sink.total or hogging.done())
    async with Wire(ports=hogged.ports) as wire:
        player = await (await shell(await wire.connect(), "lobby --new")).see("Invite")
        player.press("r")
        await player.see("round 1")
    assert hogging.cancel()
    await asyncio.wait([hogging])

"""What every bus does."""

import asyncio

import pytest

from mazehall.server.runtime.errors import BusDown
from tests.server.cluster.helpers import drain, inbox, losses


async def test_messages_arrive_later_in_order_and_only_on_their_topic(bus):
    crypt, other = await inbox(bus, "crypt"), await inbox(bus, "crypt*")
    for n in range(2000):
        bus.publish("crypt", {"n": n})
    assert crypt == []
    await drain(bus)
    assert crypt == [{"n": n} for n in range(2000)]
    assert other == []


async def test_handlers_share_one_json_copy(bus):
    first, second = await inbox(bus, "t"), await inbox(bus, "t")
    message = {"cell": (1, 2), "by": {3: "é\0\ud800迷"}}
    bus.publish("t", message)
    message.clear()
    await drain(bus)
    assert first == [{"cell": [1, 2], "by": {"3": "é\0\ud800迷"}}]
    assert first[0] is second[0]


async def test_a_failing_handler_and_a_bad_message_are_logged_and_harm_no_one(bus, caplog):
    await bus.subscribe("t", lambda message: message["absent"])
    got = await inbox(bus, "t")
    bus.publish("t", {"bad": object()})
    bus.publish("t", {})
    await drain(bus)
    assert got == [{}]
    assert "KeyError" in caplog.text
    assert "not JSON" in caplog.text


async def test_unsubscribing_ends_one_subscription_and_can_be_repeated(bus):
    got = []
    first, second = [await bus.subscribe("t", got.append) for _ in range(2)]
    first()
    first()
    bus.publish("t", {"n": 1})
    await drain(bus)
    second()
    bus.publish("t", {"n": 2})
    await drain(bus)
    await bus.subscribe("t", got.append)
    second()
    bus.publish("t", {"n": 3})
    await drain(bus)
    assert got == [{"n": 1}, {"n": 3}]


async def test_a_handler_may_publish_and_unsubscribe_another(bus):
    got = []

    def first(_):
        unsubscribe()
        bus.publish("echo", {})
        got.append("first")

    await bus.subscribe("t", first)
    unsubscribe = await bus.subscribe("t", lambda _: got.append("second"))
    await bus.subscribe("echo", lambda _: got.append("echo"))
    bus.publish("t", {})
    await drain(bus)
    await drain(bus)
    assert got == ["first", "echo"]


async def test_a_flood_is_cut_short_and_the_bus_stays_up(bus):
    got = await inbox(bus, "t")
    for n in range(200):
        bus.publish("t", {"n": n, "pad": "x" * 100_000})
    await drain(bus)
    assert 0 < len(got) < 200
    assert [message["n"] for message in got] == list(range(len(got)))
    assert bus.up


@pytest.mark.parametrize("key", ["ada", "", "message", "a b\0\ud800迷*"])
async def test_the_life_of_a_lease(bus, key):
    lost = losses(bus)
    assert not await bus.update("names", key, {"n": 0})
    assert await bus.get("names", key) is None
    assert await bus.claim("names", key, {})
    assert not await bus.claim("names", key, {"n": 1})
    assert not await bus.claim("names", key, {"n": 1}, offline=True)
    assert await bus.get("names", key) == {}
    assert await bus.update("names", key, {"n": (2,)})
    assert await bus.scan("names") == {key: {"n": [2]}}
    assert await bus.scan("seats") == {}
    assert await bus.claim("names", key, {"n": 3}, force=True)
    assert await bus.get("names", key) == {"n": 3}
    await bus.release("names", key)
    await bus.release("names", key)
    assert await bus.scan("names") == {}
    assert await bus.claim("names", key, {})
    assert lost == []


async def test_one_of_many_claims_wins(bus):
    won = await asyncio.gather(*(bus.claim("names", "ada", {"n": n}) for n in range(20)))
    assert won == [True] + [False] * 19


async def test_a_scan_sees_every_lease(bus):
    await asyncio.gather(*(bus.claim("names", str(n), {"n": n}) for n in range(1500)))
    assert await bus.scan("names") == {str(n): {"n": n} for n in range(1500)}


async def test_a_sample_is_all_of_a_small_table_and_some_of_a_large_one(bus):
    assert await bus.sample("lobbies", 5) == []
    await asyncio.gather(*(bus.claim("lobbies", str(n), {"n": n}) for n in range(20)))
    assert sorted(one["n"] for one in await bus.sample("lobbies", 20)) == list(range(20))
    assert len({one["n"] for one in await bus.sample("lobbies", 5)}) == 5
    assert (await bus.count("lobbies"), await bus.count("names")) == (20, 0)


async def test_a_listener_hears_from_the_start(unstarted, start):
    heard = []
    unstarted.listen("post", heard.append)
    (await start(unstarted)).publish("post", {"n": 1})
    await drain(unstarted)
    assert heard == [{"n": 1}]


async def test_a_closed_bus_is_down(bus):
    assert bus.up
    await bus.close()
    assert not bus.up
    bus.publish("t", {})
    await bus.release("names", "ada")
    for call in (bus.get("names", "ada"), bus.claim("names", "ada", {}), bus.subscribe("t", print)):
        with pytest.raises(BusDown):
            await call

"""Several nodes on one Redis, and what happens when either fails."""

import asyncio
import contextlib
import sys
import time

import pytest

from mazehall.server.cluster.redis_bus import RedisBus
from mazehall.server.runtime.errors import BusDown
from tests.server.cluster.helpers import drain, inbox, losses, until

LEASE = 1.0


class Cable:
    """A path to Redis that can be cut. As with TCP, what was sent meanwhile arrives late."""

    def __init__(self, redis):
        self.redis = redis
        self.whole = asyncio.Event()
        self.whole.set()
        self.relays = set()
        self.fatal_reply = None  # the next reply that holds this is lost, with its connection

    async def __aenter__(self):
        self.server = await asyncio.start_server(self.relay, "127.0.0.1", 0)
        port = self.server.sockets[0].getsockname()[1]
        self.url = self.redis.url.replace(f":{self.redis.port}/", f":{port}/")
        return self

    async def __aexit__(self, *_):
        self.server.close()
        for relay in self.relays:
            relay.cancel()
        await asyncio.gather(*self.relays, return_exceptions=True)

    async def relay(self, reader, writer):
        self.relays.add(asyncio.current_task())
        with contextlib.suppress(OSError, asyncio.CancelledError), contextlib.closing(writer):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.redis.port)
            await asyncio.gather(self.pump(reader, far_writer), self.pump(far_reader, writer))

    async def pump(self, reader, writer):
        with contextlib.closing(writer):
            while data := await reader.read(65536):
                await self.whole.wait()
                if self.fatal_reply and self.fatal_reply in data:
                    self.fatal_reply = None
                    return
                writer.write(data)


@pytest.fixture
async def cable(redis):
    async with Cable(redis) as cable:
        yield cable


@pytest.fixture
async def a(cable, start):
    return await start(RedisBus(cable.url))


@pytest.fixture
async def b(redis, start):
    return await start(RedisBus(redis.url))


@pytest.fixture
def impatient(redis, monkeypatch):
    monkeypatch.setattr("mazehall.server.cluster.redis_queue.REPLY_SECONDS", 0.4)


async def rejoined(bus):
    with contextlib.suppress(BusDown):
        await bus.get("names", "anyone")
    return bus.up


async def test_nodes_share_messages_and_leases(a, b):
    got = await inbox(b, "t")
    a.publish("t", {"n": 1})
    assert await a.claim("names", "ada", {"at": "a"})
    assert not await b.claim("names", "ada", {})
    assert not await b.update("names", "ada", {})
    await b.release("names", "ada")
    assert await b.scan("names") == {"ada": {"at": "a"}}
    await a.close()
    assert await b.claim("names", "ada", {})
    await until(lambda: got == [{"n": 1}])


async def test_halls_in_two_databases_are_apart(redis, b, start):
    other = await start(RedisBus(redis.url.removesuffix("0") + "1"))
    got = await inbox(b, "t")
    other.publish("t", {})
    assert await other.claim("names", "ada", {})
    assert await b.claim("names", "ada", {})
    await drain(b)
    assert got == []


async def test_a_forced_claim_tells_the_loser_who_can_do_no_more(a, b):
    a.on_lost(lambda table, key: 1 / 0)
    lost = losses(a)
    await a.claim("seats", "é/", {"at": "a"})
    assert await b.claim("seats", "é/", {"at": "b"}, force=True)
    await until(lambda: lost)
    assert not await a.update("seats", "é/", {})
    await a.release("seats", "é/")
    assert await a.get("seats", "é/") == {"at": "b"}
    assert lost == [("seats", "é/")]


async def test_a_cancelled_claim_is_given_back_unless_it_was_forced_since(a):
    claims = [asyncio.create_task(a.claim("names", key, {})) for key in ("ada", "bob")]
    await asyncio.sleep(0)
    for claim in claims:
        claim.cancel()
    assert await a.claim("names", "bob", {"n": 1}, force=True)
    assert await a.scan("names") == {"bob": {"n": 1}}


async def test_leases_outlast_their_term_while_those_of_a_dead_node_are_swept(redis, cable, start):
    living = await start(RedisBus(redis.url, 2 * LEASE))
    lost = losses(living)
    await living.claim("seats", "kept", {})
    dying = await start(RedisBus(cable.url, 2 * LEASE))
    await asyncio.gather(*(dying.claim("seats", str(n), {}) for n in range(40)))
    cable.whole.clear()
    await until(lambda: redis.execute("HKEYS", "mazehall:0:leases:seats") == ["kept"])
    assert await living.scan("seats") == {"kept": {}}
    assert lost == []


async def test_a_stale_owner_cannot_act_for_its_successor(cable, b, start):
    stale = await start(RedisBus(cable.url, LEASE))
    lost, got = losses(stale), await inbox(b, "t")
    for key in ("taken", "left"):
        await stale.claim("lobbies", key, {"at": "stale"})
    cable.whole.clear()
    stale.publish("t", {"from": "the past"})
    late = asyncio.gather(
        stale.update("lobbies", "taken", {"at": "late"}),
        stale.claim("lobbies", "taken", {"at": "late"}, force=True),
        return_exceptions=True,
    )
    await until(lambda: b.claim("lobbies", "taken", {"at": "b"}))
    cable.whole.set()
    assert [type(result) for result in await late] == [BusDown, BusDown]
    await until(lambda: stale.up)
    assert lost == [("lobbies", "taken")]
    assert not await stale.update("lobbies", "taken", {})
    await stale.release("lobbies", "taken")
    assert await b.scan("lobbies") == {"taken": {"at": "b"}, "left": {"at": "stale"}}
    await drain(b)
    assert got == []


async def test_a_restart_of_redis_heals_unaided(redis, a, b):
    got = await inbox(b, "t")
    for key in ("kept", "changed", "released"):
        await a.claim("names", key, {})
    redis.stop()
    await until(lambda: not a.up and not b.up)

    a.publish("t", {"n": "dropped"})
    await a.release("names", "released")
    calls = (
        a.update("names", "changed", {"n": 1}),
        a.claim("names", "refused", {}),
        a.get("names", "kept"),
        a.scan("names"),
        a.subscribe("t", print),
    )
    for call in calls:
        with pytest.raises(BusDown):
            call.send(None)  # at once: it never waits
    assert await a.claim("names", "solo", {}, offline=True)
    assert not await a.claim("names", "kept", {"n": 2}, offline=True)

    redis.start()
    await until(lambda: a.up and b.up)
    assert await b.scan("names") == {"kept": {}, "changed": {"n": 1}, "solo": {}}
    a.publish("t", {"n": 1})
    await until(lambda: got)
    assert got == [{"n": 1}]


async def test_nodes_start_without_redis_and_settle_their_claims_later(redis, start, caplog):
    redis.stop()
    nodes = [await start(RedisBus(redis.url)) for _ in range(2)]
    lost = [losses(node) for node in nodes]
    for n, node in enumerate(nodes):
        assert not node.up
        assert await node.claim("names", "ada", {"at": n}, offline=True)
    redis.start()
    await until(lambda: all(node.up for node in nodes))
    winner = (await nodes[0].get("names", "ada"))["at"]
    assert (lost[winner], lost[1 - winner]) == ([], [("names", "ada")])
    assert caplog.text.count("Redis is unavailable") == 2
    assert redis.password not in caplog.text


async def test_a_hung_redis_fails_calls_and_keeps_nothing_that_they_asked(redis, impatient, b):
    await b.claim("names", "kept", {})
    await b.claim("names", "released", {})
    with redis.paused():
        results = await asyncio.gather(
            b.claim("names", "refused", {}),
            b.claim("names", "solo", {}, offline=True),
            b.subscribe("t", print),
            return_exceptions=True,
        )
        assert [type(results[0]), results[1], type(results[2])] == [BusDown, True, BusDown]
        assert not b.up
        await b.release("names", "released")
    await until(lambda: b.up)
    assert await b.scan("names") == {"kept": {}, "solo": {}}


async def test_a_bus_starts_and_closes_while_redis_is_hung(redis, impatient, b, start):
    with redis.paused():
        late, _ = await asyncio.gather(start(RedisBus(redis.url)), b.close())
        assert not late.up
    await until(lambda: late.up)
    assert not b.up


@pytest.mark.parametrize("upset", ["FLUSHALL", "SCRIPT FLUSH", "CLIENT KILL TYPE normal"])
async def test_leases_and_subscriptions_survive(redis, b, upset):
    got, lost = await inbox(b, "t"), losses(b)
    await b.claim("names", "ada", {})
    redis.execute(*upset.split())
    await until(lambda: rejoined(b))
    assert await b.scan("names") == {"ada": {}}
    b.publish("t", {})
    await drain(b)
    assert (got, lost) == ([{}], [])


async def test_a_command_whose_reply_is_lost_is_not_sent_again(cable, b, start):
    sender = await start(RedisBus(f"{cable.url}?retry_on_timeout=true"))
    got = await inbox(b, "t")
    await sender.claim("names", "ada", {"is": "fatal"})
    cable.fatal_reply = b"fatal"
    sender.publish("t", {"n": 1})
    with pytest.raises(BusDown):
        await sender.get("names", "ada")
    await until(lambda: sender.up)
    sender.publish("t", {"n": 2})
    await until(lambda: {"n": 2} in got)
    assert got == [{"n": 1}, {"n": 2}]


async def test_a_node_that_misses_the_notice_still_learns_of_a_lost_lease(cable, a, b):
    lost = losses(a)
    await a.claim("seats", "ada", {})
    cable.fatal_reply = b"taken from"
    await b.claim("seats", "ada", {}, force=True)
    await until(lambda: lost)
    assert (lost, cable.fatal_reply) == ([("seats", "ada")], None)


async def test_a_stall_of_this_process_is_not_blamed_on_redis(impatient, cable, start):
    bus = await start(RedisBus(cable.url))
    asked = asyncio.create_task(bus.get("names", "ada"))
    cable.whole.clear()
    await until(lambda: bus._commands._pending and not bus._commands._unsent)
    time.sleep(0.5)  # noqa: ASYNC251
    cable.whole.set()
    assert await asked is None


async def test_a_refused_message_is_not_logged(redis, b, caplog):
    redis.execute("FLUSHALL")
    b.publish("t", {"chat": "private"})
    await until(lambda: "lapsed" in caplog.text)
    assert "EVALSHA" not in caplog.text and "private" not in caplog.text


async def test_faults_leave_no_connections_behind(redis, b):
    for _ in range(3):
        redis.execute("SCRIPT", "FLUSH")
        await until(lambda: rejoined(b))
    await b.close()
    await until(lambda: len(redis.execute("CLIENT LIST")) == 1)


async def test_a_backlog_past_the_limit_fails_and_heals(b, monkeypatch):
    monkeypatch.setattr("mazehall.server.cluster.redis_queue.MAX_PENDING", 50)
    claims = (b.claim("names", str(n), {}) for n in range(100))
    results = await asyncio.gather(*claims, return_exceptions=True)
    assert {type(result) for result in results} == {BusDown}
    await until(lambda: b.up)
    assert await b.scan("names") == {}


async def test_a_foreign_message_is_ignored(redis, b):
    got = await inbox(b, "t")
    redis.execute("PUBLISH", "mazehall:0:t", "{")
    b.publish("t", {})
    await drain(b)
    assert got == [{}]


async def test_a_wrong_password_is_logged_but_not_shown(redis, start, caplog):
    bus = await start(RedisBus(redis.url.replace(redis.password, "sesame")))
    assert not bus.up
    assert "password" in caplog.text
    assert "sesame" not in caplog.text


@pytest.mark.parametrize(
    "url",
    [
        "sesame",
        "http://:sesame@127.0.0.1",
        "redis://:sesame/x@127.0.0.1",
        "redis://:12#sesame@127.0.0.1",
        "redis://:sesame@127.0.0.1?unknown=1",
    ],
)
def test_a_bad_url_is_refused_and_not_shown(redis, url):
    with pytest.raises(BusDown, match="must look like") as refusal:
        RedisBus(url)
    assert "sesame" not in str(refusal.value)


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "mazehall.server.cluster.redis_connection", raising=False)
    monkeypatch.setitem(sys.modules, "redis.asyncio", None)
    with pytest.raises(BusDown, match=r"mazehall\[cluster\]"):
        RedisBus("redis://127.0.0.1")

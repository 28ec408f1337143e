from prometheus_client.parser import text_string_to_metric_families

from mazehall.server.runtime import metrics
from tests.wire import HOME


async def figures(wire):
    families = text_string_to_metric_families((await wire.get("/metrics")).partition("\r\n\r\n")[2])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_metrics_follow_the_players(wire):
    await wire.open(max_connections=1)
    before = await figures(wire)
    await (await wire.player("ssh")).see(HOME)
    await (await wire.socket()).ended()
    after = await figures(wire)
    for key in (
        ("mazehall_players",),
        ("mazehall_connections", "ssh"),
        ("mazehall_connections_accepted_total", "ssh"),
        ("mazehall_connections_refused_total", "full"),
    ):
        assert after[key] - before.get(key, 0) == 1, key


async def test_health_is_answered_whatever_else_is_sent(wire):
    await wire.open()
    for _ in range(metrics.MAX_REQUESTS + 2):
        await wire.socket("metrics", b"GET /hea")
    assert (await (await wire.socket("metrics", b"\xff" * 20_000)).ended()).raw == b""
    assert (await wire.get("/health?probe=1")).endswith("\r\n\r\nok\n")
    assert (await wire.get("/health", "HEAD")).endswith("Content-Length: 3\r\n\r\n")
    assert (await wire.get("/../etc/passwd")).startswith("HTTP/1.0 404")

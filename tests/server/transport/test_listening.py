import socket
from contextlib import ExitStack

import pytest

from mazehall.server.greeting import greeting
from mazehall.server.transport import listening
from tests.wire import HOME, shell

ipv6 = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6")


@pytest.fixture
def listen():
    with ExitStack() as stack:
        yield lambda *where: [stack.enter_context(s) for s in listening.listen("ssh", *where)]


@ipv6
def test_all_of_ipv6_includes_ipv4(listen):
    (sock,) = listen("::", 0)
    for address in ("127.0.0.1", "::1"):
        with socket.create_connection((address, sock.getsockname()[1])), sock.accept()[0] as taken:
            assert taken.getpeername()[0].endswith(address)
            assert taken.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


def test_all_addresses_with_no_ipv6(listen, monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    assert [sock.getsockname()[0] for sock in listen("::", 0)] == ["0.0.0.0"]


@pytest.mark.parametrize(
    ("second", "bound"),
    [("2001:db8::1", ["127.0.0.1"]), pytest.param("::1", ["127.0.0.1", "::1"], marks=ipv6)],
)
def test_localhost_is_each_of_its_addresses_that_exists(listen, monkeypatch, second, bound):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    found = [entry for host in (second, "127.0.0.1") for entry in socket.getaddrinfo(host, port)]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)
    assert [sock.getsockname()[0] for sock in listen("localhost", port)] == bound


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="Only Linux has the option")
async def test_a_player_must_answer_in_two_minutes_but_a_download_may_stall(wire):
    def limit():
        (transport,) = wire.admission.sockets
        sock = transport.get_extra_info("socket")
        return sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT)

    await wire.open()
    player = await (await wire.player("telnet")).see(HOME)
    assert limit() == 120_000
    player.drop()
    await wire.emptied()
    connection = await wire.connect()
    await connection.run("download keep")
    assert limit() == 0
    await (await shell(connection)).see(HOME)
    await connection.run("download keep")
    assert limit() == 120_000


async def test_the_greeting_names_the_public_address(wire):
    await wire.open(public_address=("maze.test", 22))
    lines = greeting(wire.hall, wire.ports, wire.node.fingerprints).splitlines()
    assert lines[1:3] == [
        "  ssh -p 22 play@maze.test",
        f"  telnet maze.test {wire.ports['telnet']}",
    ]

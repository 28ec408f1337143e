from contextlib import suppress
from ipaddress import ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazehall.server.transport import proxy
from tests.visitors import until
from tests.wire import HOME, hello

V2 = b"\r\n\r\n\0\r\nQUIT\n"


def v2(kind, body):
    return V2 + kind + len(body).to_bytes(2) + body


def ends(address):
    return ip_address(address).packed * 2 + b"\0\1\0\2"


GOOD = {
    b"PROXY TCP4 192.0.2.9 192.0.2.1 1 2\r\n": "192.0.2.9",
    b"PROXY TCP6 2001:db8::9 2001:db8::1 1 2\r\n": "2001:db8::9",
    b"PROXY TCP6 ::ffff:192.0.2.9 2001:db8::1 1 2\r\n": "192.0.2.9",
    b"PROXY UNKNOWN\r\n": "127.0.0.1",
    v2(b"\x21\x11", ends("192.0.2.9")): "192.0.2.9",
    v2(b"\x21\x21", ends("2001:db8::9")): "2001:db8::9",
    v2(b"\x21\x11", ends("192.0.2.9") + b"\xea\0\x05\x01vpce" + b"\x04\x01\0" + bytes(256)): (
        "192.0.2.9"
    ),
    v2(b"\x20\0", b""): "127.0.0.1",
    v2(b"\x20\x11", ends("192.0.2.9")): "127.0.0.1",
}
BAD = [
    b"SSH-2.0-OpenSSH\r\n",
    b"PROXY TCP4 nonsense\r\n",
    b"PROXY TCP4 192.0.2.999 192.0.2.1 1 2\r\n",
    b"PROXY TCP4 \xff\xff 192.0.2.1 1 2\r\n",
    b"PROXY " + b"x" * 200,
    v2(b"\x21\x11", b"short"),
    v2(b"\x31\x11", ends("192.0.2.9")),
    V2 + b"\x21\x11\xff\xff",
]


@pytest.fixture
async def node(wire):
    return await wire.open(proxy_protocol=(ip_network("127.0.0.0/8"),), max_per_address=1)


async def test_a_header_names_the_client_however_it_is_split(node):
    for header, address in GOOD.items():
        assert all(proxy.header(header[:cut]) is None for cut in range(len(header)))
        client = await node.socket(first=header[:11])
        await until(lambda: any(s.get_protocol()._backlog for s in node.admission.sockets))
        client.send(header[11:] + hello())
        await client.hear(HOME.encode())
        assert node.session.player.client.address == address, header
        client.drop()
        await node.emptied()


async def test_anything_else_from_a_proxy_is_dropped(node):
    for header in BAD:
        assert (await (await node.socket(first=header)).ended()).raw == b"", header


async def test_bounds_follow_the_named_client(node):
    def client(address):
        return node.socket(first=f"PROXY TCP6 {address} ::1 1 2\r\n".encode() + hello())

    await (await client("2001:db8::1")).see(HOME)
    await (await client("2001:db8::2")).hear(b"too many connections from your address")
    await (await client("2001:db8:1::1")).see(HOME)


async def test_a_header_that_never_comes_has_a_deadline(wire):
    await wire.open(proxy_protocol=(ip_network("127.0.0.0/8"),), login_timeout=0.05)
    assert (await (await wire.socket(first=b"PROXY ")).ended()).raw == b""


@given(st.sampled_from(list(GOOD)), st.integers(0, 60), st.binary(max_size=8))
def test_a_damaged_header_is_read_or_refused(header, place, damage):
    data = header[:place] + damage + header[place + len(damage) :]
    with suppress(ValueError):
        if found := proxy.header(data):
            assert found[1] <= len(data)
            assert found[0] is None or ip_address(found[0])

"""Clients that misbehave, and faults, for a server of our own on loopback.

Each function is one bounded bout by client number `n`. Its connections stay until it is dropped.
"""

import asyncio
import random
import resource
import zlib
from contextlib import suppress

import asyncssh
import psutil
from asyncssh.constants import MSG_IGNORE
from asyncssh.packet import String

from mazehall.maps import bundled, formats
from mazehall.server.transport.web.websocket import MAX_MESSAGE
from tests.routes import solution
from tests.wire import DO, IAC, SB, WILL, Wire, hello, shell, sub, window

MCCP3 = b"\x57"
FLOOD = 200_000  # bytes
LARGEST_PNG = 4096
RESIZES = 20
COSTLIEST = "360 " * 16 + "--outlines --offset 0.9"
_SOLUTION = solution(formats.read(bundled.source("first-steps")).map)
_BOMB = zlib.compress(b"l" * (20 << 20))


class Abuser(Wire):
    """Each has a loopback address of its own, so that the bounds for one address don't help."""

    def __init__(self, server, admin_key, n):
        super().__init__(ports=server.ports)
        self.process, self.n = psutil.Process(server.process.pid), n
        self.source, self.admin_key = f"127.0.1.{n + 1}", admin_key
        self.dice = random.Random()

    async def playing(self, command, size=(80, 24), **options):
        """Over SSH and telnet by turns."""
        player = await self.player(("ssh", "telnet")[self.n % 2], size, **options)
        player.command(command)
        return await player.hear(b"\x1b[?2026l")


async def random_bytes(client):
    await client.socket(("ssh", "telnet", "petscii")[client.n % 3], client.dice.randbytes(FLOOD))


async def key_floods(client):
    (await client.playing("maze sample")).send(b"lfrf" * (FLOOD // 4))


async def resize_floods(client):
    player = await client.playing("maze sample")
    for step in range(2000):
        player.resize(120 + step % 200, 40 + step % 80)


async def wide_resizes(client):
    """Slowly enough that each size is drawn, and each is new."""
    player = await client.playing("play sample")
    for _ in range(RESIZES):
        player.resize(client.dice.randrange(200, 320), client.dice.randrange(60, 120))
        await asyncio.sleep(0.1)


async def half_open_handshakes(client):
    for start in (b"", b"SSH-2.0-", b"SSH-2.0-slow\r\n", b"SSH-2.0-slow\r\n\0\3\0\0" + bytes(9000)):
        await client.socket("ssh", start)


async def ssh_packet_floods(client):
    connection = await client.connect()
    for _ in range(3000):
        connection.send_packet(MSG_IGNORE, String(b""))


async def ssh_inflation(client):
    connection = await client.connect(compression_algs=["zlib@openssh.com"])
    for _ in range(100):
        connection.send_packet(MSG_IGNORE, String(bytes(30_000)))


async def connection_floods(client):
    for _ in range(100):
        (await client.socket(first=hello())).drop()


async def clients_that_never_read(client):
    (await client.playing("steiner 5 4 3", (200, 80), window=(1 << 32) - 1)).freeze()


async def telnet_option_storms(client):
    options = [bytes([n]) for n in range(255)]
    storm = b"".join(IAC + WILL + o + IAC + DO + o + sub(o, b"\1") for o in options) + window(0, 0)
    await client.socket(first=hello() + storm * (FLOOD // len(storm)) + IAC + SB + bytes(FLOOD))


async def mccp3_inflation(client):
    await client.socket(first=hello() + IAC + WILL + MCCP3 + sub(MCCP3, b"") + _BOMB)


async def web_slow_readers(client):
    """It answers no mark, and takes a little of a large, uncompressed picture now and then."""
    player = await client.web(compress=False, columns=200, rows=80)
    player.page.answers_marks = False
    await player.hear(b"\x1b[?2026l")
    player.command("steiner 5 4 3")
    for _ in range(4):
        player.freeze()
        await asyncio.sleep(0.5)
        player.thaw()
        await asyncio.sleep(0)
    player.freeze()


async def web_huge_messages(client):
    """Too long as sent, too long once inflated, and many that inflate to just within the limit."""
    for compress, size, count in (
        (False, FLOOD, 1),
        (True, 10 * FLOOD, 1),
        (True, MAX_MESSAGE, 200),
    ):
        player = await client.web(compress=compress, link="maze=sample")
        for _ in range(count):
            player.send(b"l" * size)


async def web_half_open_requests(client):
    for start in (
        b"",
        b"GET / HT",
        b"GET /ws HTTP/1.1\r\n" + b"Slow: %b\r\n" % (b"x" * 7000) * 4,
    ) * 8:
        await client.socket("web", start)
    await client.web(secret=None)


async def piped_games_without_end(client):
    connection = await client.connect()
    # Starting again makes the whole plan afresh, which is the dearest that a piped key can be.
    for command, key in (("maze sample", b"l"), ("dungeon keep", b"x")) * 2:
        (await shell(connection, command, pty=False)).send(key * FLOOD)


async def costliest_steiner(client):
    chain = f"steiner {COSTLIEST} --centre 0,{client.dice.random():.6f} --zoom 1.01"
    await client.playing(chain, (320, 120))
    connection = await client.connect()
    for form in ("--size 400", f"--size {LARGEST_PNG} --png"):
        await shell(connection, f"{chain} {form}", pty=False)


async def uploads_cut_short(client):
    connection = await client.connect("admin", [client.admin_key])
    start = b"#" * 99 + b"\n"
    (await shell(connection, f"upload cut-{client.n}", pty=False)).send(start * 5000)
    sftp = await connection.start_sftp_client()
    await (await sftp.open(f"short-{client.n}.txt", "wb")).write(start * 5000)


async def killed_workers(client):
    await client.playing(f"steiner 5 4 --offset {client.dice.random() / 2:.6f}")
    await asyncio.sleep(0.5)
    if client.n == 0:
        for worker in client.process.children():
            with suppress(psutil.NoSuchProcess):
                worker.kill()


async def a_full_disk(client):
    """No file of the server's can be written, its database and its log included."""
    if client.n == 0:
        limits = client.process.rlimit(resource.RLIMIT_FSIZE)
        client.process.rlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        client.callback(client.process.rlimit, resource.RLIMIT_FSIZE, limits)
    connection = await client.connect(
        f"ada{client.n}", [asyncssh.generate_private_key("ssh-ed25519")]
    )
    (await shell(connection, "maze first-steps")).press(_SOLUTION)
    return await (await shell(connection, f"name bob{client.n}", pty=False)).ended()


ABUSES = (
    random_bytes,
    key_floods,
    resize_floods,
    wide_resizes,
    half_open_handshakes,
    ssh_packet_floods,
    ssh_inflation,
    connection_floods,
    clients_that_never_read,
    telnet_option_storms,
    mccp3_inflation,
    web_slow_readers,
    web_huge_messages,
    web_half_open_requests,
    piped_games_without_end,
    costliest_steiner,
    uploads_cut_short,
    killed_workers,
    a_full_disk,
)

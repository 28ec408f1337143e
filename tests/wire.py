"""Clients on real sockets, in the test's own event loop, for a node that runs there too."""

import asyncio
import socket
import struct
from contextlib import AsyncExitStack, suppress

import asyncssh

from mazehall.server import app
from mazehall.server.runtime.settings import Settings
from tests.data_folder import prepared
from tests.display import Display, typed
from tests.visitors import until
from tests.websocket import PageProtocol

HOME = "Get lost, together."
IAC, DONT, DO, WONT, WILL, SB, SE = (bytes([n]) for n in (255, 254, 253, 252, 251, 250, 240))
BINARY, ECHO, SGA, TM, TTYPE, NAWS = (bytes([n]) for n in (0, 1, 3, 6, 24, 31))
MARK = IAC + DO + TM


def sub(option, data):
    return IAC + SB + option + data.replace(IAC, IAC + IAC) + IAC + SE


def window(columns, rows):
    return sub(NAWS, struct.pack("!HH", columns, rows))


def hello(kind=b"xterm-256color", size=(80, 24)):
    """All that a telnet client says as it connects."""
    agreed = IAC + WILL + TTYPE + IAC + WILL + NAWS + IAC + DO + ECHO + IAC + DO + SGA
    return agreed + sub(TTYPE, b"\0" + kind) + window(*size)


class Client(Display):
    closed = False

    def press(self, *keys):
        self.send(typed(keys))

    def command(self, line):
        self.press(f"/{line}\r")

    async def see(self, *texts):
        await until(lambda: all(text in self.text for text in texts), lambda: self.text)
        return self

    async def hear(self, data):
        await until(lambda: data in self.raw, lambda: bytes(self.raw[-2000:]))
        return self

    async def ended(self):
        await until(lambda: self.closed, lambda: self.text)
        return self


class Socket(Client, asyncio.Protocol):
    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.raw += data

    def connection_lost(self, error):
        self.closed = True

    def send(self, data):
        self.transport.write(data)

    def resize(self, columns, rows):
        self.send(window(min(columns, 65535), min(rows, 65535)))

    def freeze(self):
        self.transport.pause_reading()

    def thaw(self):
        self.transport.resume_reading()

    def drop(self):
        self.transport.abort()


class WebClient(Socket):
    page: PageProtocol

    def data_received(self, data):
        self.raw += self.page.feed(data)

    def send(self, data):
        self.page.send(data)

    def resize(self, columns, rows):
        self.page.tell("resize", columns=columns, rows=rows)

    async def closing(self):
        """The close frame."""
        return await until(lambda: self.page.socket.close_rcvd, lambda: self.text)

    async def offered(self, **wanted):
        await until(lambda: wanted.items() <= self.page.offer.items(), lambda: self.page.offer)


class Shell(Client, asyncssh.SSHClientSession):
    errors, status = b"", None

    def connection_made(self, channel):
        self.channel, self.connection = channel, channel.get_connection()

    def data_received(self, data, datatype):
        if datatype:
            self.errors += data
        else:
            self.raw += data

    def exit_status_received(self, status):
        self.status = status

    def connection_lost(self, error):
        self.closed = True

    def send(self, data):
        self.channel.write(data)

    def resize(self, columns, rows):
        self.channel.change_terminal_size(columns, rows)

    def freeze(self):
        self.connection._transport.pause_reading()

    def thaw(self):
        self.connection._transport.resume_reading()

    def drop(self):
        self.connection.abort()


async def shell(connection, command=None, *, pty=True, size=(80, 24), **options):
    terminal = {"term_type": "xterm-256color", "term_size": size} if pty else {}
    opened = connection.create_session(Shell, command, encoding=None, **terminal | options)
    return (await opened)[1]


def _hang_up(sock):
    """Also for a socket whose task was cancelled before any transport had it."""
    with suppress(OSError):
        sock.shutdown(socket.SHUT_RDWR)


class Wire(AsyncExitStack):
    """A node and its clients, which all end with the test."""

    source = "127.0.0.1"

    def __init__(self, *, folder=None, ports=None):
        """With a folder it can open a node; with ports it reaches a server that is running."""
        super().__init__()
        self._folder, self.ports = folder, ports

    async def open(self, **options):
        ports = {f"{name}_port": 0 for name in ("ssh", "telnet", "petscii", "web", "metrics")}
        settings = Settings(**{"data": self._folder, "host": "127.0.0.1"} | ports | options)
        self.node = await self.enter_async_context(app.running(prepared(settings)))
        self.hall, self.admission, self.ports = self.node.hall, self.node.admission, self.node.ports
        return self

    async def socket(self, name="telnet", first=b"", *, source=None):
        sock = await self._connected(name, source)
        _, client = await asyncio.get_running_loop().create_connection(Socket, sock=sock)
        self.callback(client.drop)
        client.send(first)
        return client

    async def web(self, headers=None, *, source=None, first=b"", **hello):
        """Once its request has been answered."""
        sock = await self._connected("web", source)
        transport, client = await asyncio.get_running_loop().create_connection(WebClient, sock=sock)
        self.callback(client.drop)
        transport.write(first)
        client.page = PageProtocol(self.ports["web"], transport.write, headers, **hello)
        await until(lambda: client.page.response or client.closed)
        return client

    async def connect(self, user="play", keys=None, *, source=None, **options):
        connection = await asyncssh.connect(
            sock=await self._connected("ssh", source),
            username=user,
            client_keys=keys,
            known_hosts=None,
            config=None,
            agent_path=None,
            gss_host=None,
            **{"password": ""} | options,
        )
        self.callback(connection.abort)
        return connection

    async def player(self, via, size=(80, 24), **options):
        if via == "ssh":
            return await shell(await self.connect(), size=size, **options)
        if via == "web":
            return await self.web(columns=size[0], rows=size[1])
        return await self.socket(first=hello(size=[min(side, 65535) for side in size]))

    async def name(self, name, key):
        """Make a name a key's own."""
        done = await (await self.connect("play", [key])).run(f"name {name}")
        assert done.exit_status == 0, done.stderr

    async def get(self, path, method="GET"):
        client = await self.socket("metrics", f"{method} {path} HTTP/1.1\r\n\r\n".encode())
        return (await client.ended()).raw.decode()

    async def emptied(self):
        await until(
            lambda: not (self.admission.sockets or self.admission.inside or self.hall.sessions)
        )

    @property
    def session(self):
        (only,) = self.hall.sessions
        return only

    async def _connected(self, name, source):
        sock = socket.socket()
        sock.setblocking(False)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 << 10)  # so that it soon fills
        self.callback(_hang_up, sock)
        sock.bind((source or self.source, 0))
        await asyncio.get_running_loop().sock_connect(sock, ("127.0.0.1", self.ports[name]))
        return sock

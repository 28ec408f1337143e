"""The real `ssh` and `telnet` programs on pseudo-terminals, and the page's socket, as clients."""

import asyncio
import os
import pty
import subprocess
import termios
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from time import perf_counter

from benchmarks.clients import Client, Web, Window
from benchmarks.relay import Line, Relay, relayed
from benchmarks.servers import Server
from benchmarks.serving import HOST
from mazehall.server.terminal.ansi import END

# These keep it from the user's files, and change nothing that it negotiates.
SSH = f"ssh -t -F {os.devnull} -o StrictHostKeyChecking=no -o UserKnownHostsFile={os.devnull}"


class Stock(Client):
    def __init__(self, window: Window, relay: Relay) -> None:
        super().__init__(END, window)
        self.relay = relay
        self.output: list[tuple[float, bytes]] = []  # each piece, and when it came

    def read(self, terminal: int) -> None:
        with suppress(OSError):  # the program has ended
            self.output.append((perf_counter(), data := os.read(terminal, 1 << 16)))
            self._shown(data)


class StockWeb(Stock, Web):
    pass


@asynccontextmanager
async def stock(
    server: Server, via: str, command: str, window: Window, line: Line
) -> AsyncIterator[Stock]:
    loop = asyncio.get_running_loop()
    async with relayed(server.ports[via], line) as relay:
        if via == "web":
            page = StockWeb(window, relay)
            await page.connect(relay.port, command, None)
            with closing(page):
                yield page
            return
        ways = {
            "ssh": f"{SSH} -p {relay.port} guest@{HOST} {command}",
            "telnet": f"telnet {HOST} {relay.port}",
        }
        client, (near, far) = Stock(window, relay), pty.openpty()
        termios.tcsetwinsize(far, (window.rows, window.columns))
        variables = {"PATH": os.environ["PATH"], "TERM": window.term}
        program = await asyncio.to_thread(
            subprocess.Popen, ways[via].split(), stdin=far, stdout=far, stderr=far, env=variables
        )
        client.write = partial(os.write, near)
        loop.add_reader(near, client.read, near)
        try:
            if via == "telnet":
                await client.command(command)
            yield client
        finally:
            loop.remove_reader(near)
            program.kill()
            program.wait()
            os.close(near)
            os.close(far)

"""Servers in processes of their own, on loopback, and what they and their workers cost."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import walks
from benchmarks.clients import PATIENCE, BenchmarkError
from benchmarks.serving import HOST
from mazehall.maps import formats
from mazehall.server.terminal.ansi import END

MAZEHALL, FLOOR, TOOLKIT = "Mazehall", "the floor", "prompt_toolkit"
ROOT = Path(__file__).parent.parent
_ADMISSION = {"max-connections": 6000, "max-per-address": 6000, "connection-rate": 50_000}
_PORTS = {"ssh": r"ssh -p (\d+)\s", "telnet": r"telnet \S+ (\d+)\s", "web": r"browser: \S+:(\d+)/"}


@dataclass
class Spent:
    seconds: float = 0


class Server:
    def __init__(self, kind: str, process: subprocess.Popen[bytes], profiled: bool) -> None:
        self.kind = kind
        self.ports: dict[str, int] = {}
        self.frame_end = b"" if kind == TOOLKIT else END
        self._process = process
        self._profiled = profiled

    def answer_with(self, size: float) -> None:
        """Set the bytes in the floor's frame."""
        if self.kind == FLOOR and self._process.stdin:
            self._process.stdin.write(b"%d\n" % round(size))

    def cpu(self) -> float:
        return sum(map(_cpu, self._family()))

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self._family())

    @contextmanager
    def timed(self, *, profiled: bool = True) -> Iterator[Spent]:
        spent, profiled = Spent(), profiled and self._profiled
        if profiled:
            self._process.send_signal(signal.SIGUSR1)
        before = self.cpu()
        yield spent
        spent.seconds = self.cpu() - before
        if profiled:
            self._process.send_signal(signal.SIGUSR2)

    def _family(self) -> list[psutil.Process]:
        process = psutil.Process(self._process.pid)
        return [process, *process.children(recursive=True)]


def _cpu(process: psutil.Process) -> float:
    if sys.platform == "linux":
        # What clock_getcpuclockid(3) gives. It counts nanoseconds, where psutil has 10 ms ticks.
        return time.clock_gettime(~process.pid << 3 | 2)
    return sum(process.cpu_times()[:2])


@asynccontextmanager
async def running(
    kind: str, maps: Iterable[str] = (), profile: Path | None = None
) -> AsyncIterator[Server]:
    """A new server. It fails the measure if it logs a fault."""
    with TemporaryDirectory() as name:
        log = Path(name, "log")
        process = _start(_command(kind, Path(name), maps, profile), log)
        try:
            server = Server(kind, process, bool(profile))
            server.ports = await _ports(process, log)
            yield server
            if fault := (await asyncio.to_thread(log.read_text)).partition("Traceback")[2]:
                raise BenchmarkError(f"{kind} had a fault: Traceback{fault[:2000]}")
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(process.communicate, timeout=PATIENCE)
            process.kill()


def _command(kind: str, folder: Path, maps: Iterable[str], profile: Path | None) -> list[str]:
    if kind != MAZEHALL:
        return [sys.executable, "-m", "benchmarks.floor" if kind == FLOOR else "benchmarks.toolkit"]
    (folder / "maps").mkdir()
    for name in maps:
        (folder / "maps" / f"{name}.txt").write_text(formats.write(walks.map_called(name)), "utf-8")
    options = {"host": HOST, "ssh-port": 0, "telnet-port": 0, "web-port": 0, **_ADMISSION}
    options |= {"data": folder / "data", "maps": folder / "maps"}
    program = [str(Path(sys.executable).with_name("mazehall"))]
    if profile:
        program = [sys.executable, "-m", "benchmarks.profiled", str(profile)]
    return [*program, "serve", *(f"--{name}={value}" for name, value in options.items())]


def _start(command: list[str], log: Path) -> subprocess.Popen[bytes]:
    # A host's own settings could point the server at a real database.
    variables = {name: value for name, value in os.environ.items() if "MAZEHALL_" not in name}
    with log.open("w") as file:
        return subprocess.Popen(
            command, 0, stdin=subprocess.PIPE, stdout=file, stderr=file, env=variables, cwd=ROOT
        )


async def _ports(process: subprocess.Popen[bytes], log: Path) -> dict[str, int]:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        text = await asyncio.to_thread(log.read_text)
        found = {name: re.search(pattern, text) for name, pattern in _PORTS.items()}
        if found["ssh"]:
            return {name: int(match[1]) for name, match in found.items() if match}
        await asyncio.sleep(0.05)
    raise BenchmarkError(f"The server didn't start: {await asyncio.to_thread(log.read_text)}")

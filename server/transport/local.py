"""The console that the program was started from, as a terminal."""

import asyncio
import os
import shutil
import signal
import sys
import termios
import threading
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mazehall.server.terminal.profile import guess
from mazehall.server.terminal.terminal import Terminal


class Console(Terminal):
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.status: asyncio.Future[int] = self._loop.create_future()
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._wanted = threading.Event()
        self._wanted.set()
        if self.interactive:
            self.profile = guess(os.environ.get("TERM", ""), os.environ)
            self.measure(*shutil.get_terminal_size())

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Deliver keys and signals to the listener, and leave the console as it was found."""
        saved = termios.tcgetattr(0) if self.interactive else None
        try:
            if saved:
                tty.setraw(0)
                self._loop.add_signal_handler(signal.SIGWINCH, self._resized)
            for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                self._loop.add_signal_handler(ending, self._interrupted)
            # A thread, because the event loop can't wait on a regular file.
            threading.Thread(target=self._read, daemon=True).start()
            yield
        finally:
            if saved:
                with suppress(termios.error):
                    termios.tcsetattr(0, termios.TCSADRAIN, saved)

    def write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(1, data) :]
        except OSError:
            self.close(0)

    def write_error(self, data: bytes) -> None:
        os.write(2, data)

    def hold_input(self, held: bool) -> None:
        (self._wanted.clear if held else self._wanted.set)()

    def close(self, status: int) -> None:
        if not self.status.done():
            self.status.set_result(status)

    def _read(self) -> None:
        with suppress(OSError, RuntimeError):  # no input at all, or the loop has ended
            while self._wanted.wait() and (data := os.read(0, 4096)):
                asyncio.run_coroutine_threadsafe(self._deliver(data), self._loop).result()
            self._loop.call_soon_threadsafe(lambda: self.listener.input_ended())

    async def _deliver(self, data: bytes) -> None:
        self.listener.received(data)

    def _resized(self) -> None:
        self.measure(*os.get_terminal_size())
        self.listener.resized()

    def _interrupted(self) -> None:
        self.listener.lost()
        self.close(130)

"""The console that the program was started from, as a terminal."""

import asyncio
import os
import shutil
import signal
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
        self.interactive = os.isatty(0) and os.isatty(1)
        self._held = False
        self._wanted = threading.Event()
        self._wanted.set()
        if self.interactive:
            self.profile = guess(os.environ.get("TERM", ""), os.environ)
            self.measure(*shutil.get_terminal_size())

    @contextmanager
    def attached(self) -> Iterator[None]:
        """Deliver keystrokes and signals to the listener, and leave the console as it was found."""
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
        except OSError as error:
            ordinary = isinstance(error, BrokenPipeError)  # as after `| head`
            if not (ordinary or self.status.done()):
                self.write_error(f"mazehall: {error.strerror}\n".encode())
            self.close(0 if ordinary else 1)
            self._loop.call_soon(self.listener.lost)

    def write_error(self, data: bytes) -> None:
        with suppress(OSError):
            os.write(2, data)

    def hold_input(self, held: bool) -> None:
        self._held = held
        if not held:
            self._wanted.set()

    def close(self, status: int) -> None:
        if not self.status.done():
            self.status.set_result(status)

    def _read(self) -> None:
        with suppress(RuntimeError):  # the loop has ended
            with suppress(OSError):
                while self._wanted.wait() and (data := os.read(0, 4096)):
                    self._wanted.clear()
                    self._loop.call_soon_threadsafe(self._deliver, data)
            self._loop.call_soon_threadsafe(lambda: self.listener.input_ended())

    def _deliver(self, data: bytes) -> None:
        self.listener.received(data)
        self.hold_input(self._held)

    def _resized(self) -> None:
        self.measure(*os.get_terminal_size())
        self.listener.resized()

    def _interrupted(self) -> None:
        self.listener.lost()
        self.close(130)

"""A player's keys, in order and at a bounded rate. What comes too fast waits; none is dropped."""

import asyncio
from collections.abc import Callable
from time import monotonic

from mazehall.server.rates import Bucket
from mazehall.server.terminal.keys import AnsiKeys, Keys
from mazehall.server.terminal.petscii import PetsciiKeys
from mazehall.server.terminal.profile import Glyphs, Profile
from mazehall.server.terminal.terminal import Terminal

KEYS_A_SECOND, BURST = 100, 2000
CREDIT = 32  # lone keys taken between two looks at the allowance
BATCH = 48  # bytes taken before other connections get their turn
REST = 9  # in a flood, the pause after a batch is this many times as long as it took
ESCAPE_WAIT = 0.25  # seconds for the rest of an escape sequence to arrive


class Keyboard:
    def __init__(self, terminal: Terminal, press: Callable[[str, bool], None]) -> None:
        """`press` gets each key, and whether it is part of a flood."""
        self._terminal = terminal
        self._press = press
        self._decoder: Keys = AnsiKeys()
        self._bytes = b""
        self._keys: list[str] = []
        self._allowance = Bucket(KEYS_A_SECOND, BURST)
        self._credit = CREDIT
        self._timer: asyncio.TimerHandle | None = None
        self._holding = False
        self.paused = False

    def adapt(self, profile: Profile) -> None:
        petscii = profile.glyphs is Glyphs.PETSCII
        if petscii and not isinstance(self._decoder, PetsciiKeys):
            self._decoder = PetsciiKeys()
        elif isinstance(self._decoder, AnsiKeys):
            self._decoder.use(profile.encoding)

    def feed(self, data: bytes) -> None:
        if self._timer or self.paused:
            self._bytes += data
            self._hold(len(self._bytes) > BATCH)
        elif self._credit and (key := self._decoder.at_once.get(data)):
            self._credit -= 1
            self._press(key, False)
        else:
            self._bytes += data
            self._take()

    def resume(self) -> None:
        self.paused = False
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(0, self._take)

    def close(self) -> None:
        self.paused = True
        if self._timer:
            self._timer.cancel()

    def _take(self) -> None:
        self._timer = None
        keys, wait = self._keys, 0.0
        if not keys:
            data, self._bytes = self._bytes[:BATCH], self._bytes[BATCH:]
            keys.extend(self._decoder.feed(data))
            wait = self._allowance.spend(CREDIT - self._credit + len(keys) + len(data) / 16)
            self._credit = CREDIT
        flood = bool(self._bytes or wait)
        start = monotonic() if flood else 0
        while keys and not self.paused:
            self._press(keys.pop(0), flood)
        if flood or self._holding:
            self._hold(bool(self._bytes))
        if flood and not self.paused:
            wait = max(wait, (monotonic() - start) * REST)
            self._timer = asyncio.get_running_loop().call_later(wait, self._take)
        elif isinstance(self._decoder, AnsiKeys) and self._decoder.undecided:
            asyncio.get_running_loop().call_later(ESCAPE_WAIT, self._settle, self._decoder)

    def _settle(self, decoder: AnsiKeys) -> None:
        if not self._bytes and (keys := decoder.timeout()):
            self._keys.extend(keys)
            self.feed(b"")

    def _hold(self, wanted: bool) -> None:
        if wanted != self._holding:
            self._holding = wanted
            self._terminal.hold_input(wanted)

"""A player's keys, in order and at a bounded rate. What comes too fast waits; none is dropped."""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic

from mazehall.server.runtime.rates import Bucket
from mazehall.server.terminal.keys import AnsiKeys, Keys
from mazehall.server.terminal.petscii_keys import PetsciiKeys
from mazehall.server.terminal.profile import Glyphs, Profile
from mazehall.server.terminal.terminal import Terminal

KEYS_A_SECOND, BURST = 100, 2000
CREDIT = 32  # lone keys taken between two looks at the allowance
BATCH = 48  # bytes taken before other connections get their turn
REST = 9  # in a flood, the pause after a batch is this many times as long as it took
ESCAPE_WAIT = 0.25  # seconds after which a lone ESC is the Escape key
SEQUENCE_WAIT = 0.8  # seconds after which an unfinished sequence is dropped
DOUBLE_TAP = 0.07  # seconds; two ESCs that are closer together are Alt+Escape


class Keyboard:
    def __init__(
        self, terminal: Terminal, press: Callable[[str, bool], None], saw_utf8: Callable[[], None]
    ) -> None:
        """`press` gets each key, and whether it is part of a flood."""
        self._terminal = terminal
        self._press = press
        self._saw_utf8 = saw_utf8
        self._decoder: Keys = AnsiKeys()
        self._bytes = b""
        self._keys: list[str] = []
        self._allowance = Bucket(KEYS_A_SECOND, BURST)
        self._credit = CREDIT
        self._timer: asyncio.TimerHandle | None = None
        self._timeout: asyncio.TimerHandle | None = None  # for an unfinished sequence
        self._waiting_since = 0.0
        self._holding = False
        self.paused = False
        self.bunched = False  # whether the key being pressed came together with the one before

    @property
    def has_more(self) -> bool:
        return bool(self._keys or self._bytes)

    @property
    def coming(self) -> Sequence[str]:
        """The keys that came with the one being pressed, and follow it."""
        return self._keys

    def adapt(self, profile: Profile) -> None:
        petscii = profile.glyphs is Glyphs.PETSCII
        if petscii and not isinstance(self._decoder, PetsciiKeys):
            self._decoder = PetsciiKeys()
        elif isinstance(self._decoder, AnsiKeys):
            self._decoder.use(profile.encoding)

    def expect_mouse(self, wanted: bool) -> None:
        if isinstance(self._decoder, AnsiKeys):
            self._decoder.mouse = wanted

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

    def put_back(self, key: str) -> None:
        """While paused, keep a key to be pressed first on resuming."""
        self._keys.insert(0, key)

    def refund(self) -> None:
        """The key was thrown away, so it costs only its bytes."""
        self._credit += 1

    def close(self) -> None:
        self.paused = True
        for timer in (self._timer, self._timeout):
            if timer:
                timer.cancel()

    def _take(self) -> None:
        self._timer = None
        keys, wait = self._keys, 0.0
        if not keys:
            data, self._bytes = self._bytes[:BATCH], self._bytes[BATCH:]
            keys.extend(self._decode(data))
            wait = self._allowance.spend(CREDIT - self._credit + len(keys) + len(data) / 16)
            self._credit = CREDIT
        flood = bool(self._bytes or wait)
        start = monotonic() if flood else 0
        while keys and not self.paused:
            self._press(keys.pop(0), flood)
            self.bunched = True
        self.bunched &= self.has_more
        if flood or self._holding:
            self._hold(bool(self._bytes))
        if flood and not self.paused:
            wait = max(wait, (monotonic() - start) * REST)
            self._timer = asyncio.get_running_loop().call_later(wait, self._take)

    def _decode(self, data: bytes) -> list[str]:
        decoder = self._decoder
        if not (data and isinstance(decoder, AnsiKeys)):
            return decoder.feed(data)
        if data == b"\x1b" and monotonic() - self._waiting_since > DOUBLE_TAP:
            decoder.tap_again()
        counting_down = self._timeout and not decoder.undecided
        keys = decoder.feed(data)
        if decoder.saw_utf8 and self._terminal.profile.glyphs is Glyphs.ASCII:
            self._saw_utf8()
        if keys or not (counting_down and decoder.swallowing):  # typing mustn't prolong the wait
            self._wait_for_rest(decoder)
        return keys

    def _wait_for_rest(self, decoder: AnsiKeys) -> None:
        if self._timeout:
            self._timeout.cancel()
            self._timeout = None
        if decoder.pending:
            seconds = ESCAPE_WAIT if decoder.undecided else SEQUENCE_WAIT
            self._timeout = asyncio.get_running_loop().call_later(seconds, self._time_out, decoder)
            self._waiting_since = monotonic()

    def _time_out(self, decoder: AnsiKeys) -> None:
        self._timeout = None
        if self._bytes:  # the rest may be among them
            return
        undecided, keys = decoder.undecided, decoder.timeout()
        if undecided:
            self._wait_for_rest(decoder)
        if keys:
            self._keys.extend(keys)
            self.feed(b"")

    def _hold(self, wanted: bool) -> None:
        if wanted != self._holding:
            self._holding = wanted
            self._terminal.hold_input(wanted)

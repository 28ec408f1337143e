"""A game as bytes: how it was set up, and each action that changed it. This is a stored format.

It is zlib around one line of JSON and then three columns, with an entry in each for every action:
the milliseconds since the action before (four bytes, little-endian), the seat, and the action.
"""

import json
import zlib
from array import array
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from mazehall.games.engine.moves import RULES_VERSION, View

MAX_SEATS = 32
# A longer game goes on unrecorded.
MAX_ACTIONS_PER_SEAT = 60_000
MAX_MS = 6 * 86_400_000
_MAX_BYTES = 6 * MAX_SEATS * MAX_ACTIONS_PER_SEAT + 4096  # before compression


class RecordingError(Exception):
    """Why a recording can't be shown, worded for a player."""


class Setup(NamedTuple):
    """With a map, all that decides how a game begins."""

    mode: str
    view: View
    seed: int = 0
    seats: int = 1
    tick_ms: int = 0  # 0 if time passes only with actions
    last_call: int = 0  # seconds left after the first finisher; 0 for the mode's own


@dataclass
class Recording:
    setup: Setup
    times: "array[int]" = field(default_factory=lambda: array("I"))
    seats: bytearray = field(default_factory=bytearray)
    actions: bytearray = field(default_factory=bytearray)
    complete: bool = True

    def __len__(self) -> int:
        return len(self.times)

    def add(self, ms: int, seat: int, action: int) -> None:
        if ms < MAX_MS and len(self.times) < MAX_ACTIONS_PER_SEAT * self.setup.seats:
            self.times.append(ms)
            self.seats.append(seat)
            self.actions.append(action)
        else:
            self.complete = False

    def pack(self, end_ms: int) -> bytes:
        head = {"rules": RULES_VERSION, "end_ms": end_ms, **self.setup._asdict()}
        if not self.setup.last_call:
            del head["last_call"]
        gaps = np.diff(self.times, prepend=0).astype("<u4").tobytes()
        return zlib.compress(json.dumps(head).encode() + b"\n" + gaps + self.seats + self.actions)

    @classmethod
    def unpack(cls, packed: bytes) -> tuple["Recording", int]:
        """The recording, and the time at which it ends."""
        try:
            stream = zlib.decompressobj()
            line, _, body = stream.decompress(packed, _MAX_BYTES).partition(b"\n")
            head, (count, rest) = json.loads(line), divmod(len(body), 6)
            if head["rules"] != RULES_VERSION:
                raise RecordingError("This was played by rules that have since changed.")
            head.setdefault("last_call", 0)
            numbers = (int(head[name]) for name in ("seed", "seats", "tick_ms", "last_call"))
            setup = Setup(str(head["mode"]), View(head["view"]), *numbers)
            end_ms, gaps = int(head["end_ms"]), np.frombuffer(body, "<u4", count)
            if rest or not stream.eof or count > MAX_ACTIONS_PER_SEAT * setup.seats:
                raise ValueError("cut short, or too long")
            if not 0 < setup.seats <= MAX_SEATS or min(setup.tick_ms, setup.last_call) < 0:
                raise ValueError("no game has this setup")
            if int(gaps.sum(dtype=np.uint64)) > min(end_ms, MAX_MS):
                raise ValueError("it has actions after its end")
            times = array("I", gaps.cumsum(dtype=np.uint32).tobytes())
            seats, actions = bytearray(body[4 * count : 5 * count]), bytearray(body[5 * count :])
            return cls(setup, times, seats, actions), end_ms
        except (zlib.error, ValueError, KeyError, TypeError, OverflowError) as error:
            raise RecordingError("This recording is damaged.") from error

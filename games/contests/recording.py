"""A round as bytes: only what changed it. This is a stored format.

It is zlib around one line of JSON, then the moves. For each tick there is a byte that counts the
moves made in it, then a byte for each: the seat times eight, plus the action.
"""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from mazehall.games.contests.rules import MAX_SECONDS
from mazehall.games.contests.state import MAX_SEATS, SECOND, Mode
from mazehall.games.moves import RULES_VERSION, Action, View

MAX_BYTES = MAX_SECONDS * SECOND * (1 + MAX_SEATS) + 4096  # before compression


class RecordingError(Exception):
    """Why a recording can't be shown, worded for a player."""


@dataclass
class Recording:
    map_digest: str
    mode: Mode
    view: View
    seed: int
    seats: int
    leavings: list[tuple[int, int]] = field(default_factory=list)  # ticks played by then, and seat
    moves: bytearray = field(default_factory=bytearray)

    def add_tick(self, moves: list[tuple[int, Action]]) -> None:
        self.moves.append(len(moves))
        self.moves.extend([seat << 3 | action for seat, action in moves])

    def ticks(self) -> Iterator[list[tuple[int, Action]]]:
        """The seats and actions of each tick."""
        start = 0
        while start < len(self.moves):
            end = start + 1 + self.moves[start]
            yield [(move >> 3, Action(move & 7)) for move in self.moves[start + 1 : end]]
            start = end

    def pack(self) -> bytes:
        head = {
            "rules": RULES_VERSION,
            "map": self.map_digest,
            "mode": self.mode,
            "view": self.view,
            "seed": self.seed,
            "seats": self.seats,
            "leavings": self.leavings,
        }
        return zlib.compress(json.dumps(head).encode() + b"\n" + self.moves)

    @classmethod
    def unpack(cls, packed: bytes) -> "Recording":
        try:
            stream = zlib.decompressobj()
            line, _, moves = stream.decompress(packed, MAX_BYTES).partition(b"\n")
            head = json.loads(line)
            if head["rules"] != RULES_VERSION:
                raise RecordingError("This round was played by rules that have since changed.")
            recording = cls(
                head["map"],
                Mode(head["mode"]),
                View(head["view"]),
                int(head["seed"]),
                int(head["seats"]),
                [(int(tick), int(seat)) for tick, seat in head["leavings"]],
                bytearray(moves),
            )
            if not stream.eof or not 0 < recording.seats <= MAX_SEATS:
                raise ValueError("cut short, too long, or not a lobby's")
        except (zlib.error, ValueError, KeyError, TypeError) as error:
            raise RecordingError("This round's recording is damaged.") from error
        return recording

"""Each address's share of the event loop, the network and memory.

The figures are for the default `--max-per-address`, and grow with it.
"""

from collections.abc import Callable
from functools import partial

from mazehall.server.runtime.errors import Refusal
from mazehall.server.runtime.rates import Bucket, Buckets, ByteLimit
from mazehall.server.runtime.settings import Settings

DRAWING_CORES = 0.3  # of the event loop, for frames that no key pays for, and costly ones
WATCHING_CORES = 0.15  # of the event loop, for chains, replays and other people's games
WATCHING_BYTES = 16 << 20  # a second
PIPE_TURNS = 2000  # reads and writes a second for all pipes, so scripts never crowd out players
SMALL_OUTPUT = 64 << 10  # bytes; each session may hold this much uncounted
MAX_OUTPUT, MAX_OUTPUT_PER_ADDRESS = 256 << 20, 24 << 20  # bytes that clients have yet to read


class Shares:
    def __init__(self, settings: Settings) -> None:
        scale = settings.share_scale
        self._drawing = Buckets(DRAWING_CORES * scale, burst=scale)
        self._seconds = Buckets(WATCHING_CORES * scale, burst=0.3 * scale)
        self._bytes = Buckets(WATCHING_BYTES * scale, burst=WATCHING_BYTES * scale)
        self._all_pipes = Bucket(PIPE_TURNS, burst=100)
        self._pipes = Buckets(PIPE_TURNS * min(1, 0.6 * scale), burst=50)
        self._output = ByteLimit(MAX_OUTPUT_PER_ADDRESS, MAX_OUTPUT)

    def draw(self, address: str, seconds: float) -> float:
        """Charges for a frame, and gives the seconds to pause for."""
        return self._drawing[address].spend(seconds)

    def watch(self, address: str, seconds: float, sent: int = 0) -> float:
        """Charges for work done for someone who watches, and gives the seconds to pause for."""
        return max(self._seconds[address].spend(seconds), self._bytes[address].spend(sent))

    def pipe(self, address: str, turns: float = 1) -> float:
        """Charges for a pipe's reads or writes, and gives the seconds to pause for."""
        return max(self._pipes[address].spend(turns), self._all_pipes.spend(turns))

    def has_output_room(self, address: str) -> bool:
        return self._output.has_room(address)

    def check_output(self, address: str) -> None:
        if not self.has_output_room(address):
            raise Refusal("Too many downloads are waiting to be read. Try again shortly.")

    def hold_output(self, address: str, size: int) -> Callable[[], None]:
        """Counts bytes that a client has yet to read, and gives the function that ends that."""
        counted = size if size > SMALL_OUTPUT else 0
        self._output.add(address, counted)
        return partial(self._output.add, address, -counted)

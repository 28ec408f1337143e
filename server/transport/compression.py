"""SSH compression in little memory, and what inflating a client's input costs it."""

import zlib
from collections.abc import Callable

from mazehall.server.transport.meter import BYTE

# About 45 KB, where zlib's defaults take 260. The window still holds a whole 16x15 frame.
# Level 2 saves an eighth on level 1 for nothing. Level 3 saves a tenth more, but is 25% slower.
LEVEL, WINDOW_BITS, MEMORY_LEVEL = 2, 13, 4


class Deflater:
    def __init__(self) -> None:
        self._stream = zlib.compressobj(LEVEL, zlib.DEFLATED, WINDOW_BITS, MEMORY_LEVEL)

    def compress(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zlib.Z_PARTIAL_FLUSH)


class Inflater:
    """Charges for each inflated byte as if it had been sent."""

    def __init__(self, charge: Callable[[float], None]) -> None:
        self._stream = zlib.decompressobj()
        self._charge = charge

    def decompress(self, data: bytes, max_length: int) -> bytes | None:
        """None if the packet is damaged or too long."""
        try:
            packet = self._stream.decompress(data, max_length + 1)
        except zlib.error:
            return None
        self._charge(len(packet) * BYTE)
        return packet if len(packet) <= max_length else None

"""A worker's job: how long maps are in their native format. This imports little, to start fast."""

from mazehall.maps import formats, packing


def measure(packed: dict[str, bytes]) -> dict[str, int]:
    """Bytes, by digest."""
    return {
        digest: len(formats.write(packing.unpack(map)).encode()) for digest, map in packed.items()
    }

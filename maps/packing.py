"""A map as bytes, for the store and for other nodes. Unpacking needs no parsing or search.

This is a stored format: zlib around one line of JSON, then the edges, then the goal mask.
"""

import json
import zlib

from mazehall.maps.geometry import Direction
from mazehall.maps.model import Map

_PLAIN_FIELDS = ("width", "height", "par", "title", "author")


def pack(map: Map) -> bytes:
    head = {name: getattr(map, name) for name in (*_PLAIN_FIELDS, "rows", "start", "facing")}
    return zlib.compress(json.dumps(head).encode() + b"\n" + map.edges + map.goal_mask)


def unpack(packed: bytes) -> Map:
    line, _, body = zlib.decompress(packed).partition(b"\n")
    head = json.loads(line)
    cells = head["width"] * head["height"]
    return Map(
        edges=body[:cells],
        goal_mask=body[cells:],
        rows=tuple(head["rows"]),
        start=tuple(head["start"]),
        facing=Direction(head["facing"]),
        **{name: head[name] for name in _PLAIN_FIELDS},
    )

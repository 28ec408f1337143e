"""A map as bytes, for the store and for other nodes. Unpacking needs no parsing or search.

This is a stored format: zlib around one line of JSON, then each floor's edges and goal mask.
The JSON holds `Map.extras` and the further floors' rows only for a map that has them.
"""

import json
import zlib
from typing import Any

from mazehall.maps.geometry import Direction
from mazehall.maps.model import Floor, Map
from mazehall.maps.things import Thing, ThingColour, ThingKind


def pack(map: Map) -> bytes:
    names = ("width", "height", "par", "title", "author", "rows", "start", "facing")
    head = {name: getattr(map, name) for name in names}
    head |= map.extras()
    if map.further:
        head["further"] = [floor.rows for floor in map.further]
    body = b"".join(floor.edges + floor.goal_mask for floor in map.floors)
    return zlib.compress(json.dumps(head).encode() + b"\n" + body)


def unpack(packed: bytes) -> Map:
    line, _, body = zlib.decompress(packed).partition(b"\n")
    head = json.loads(line)
    cells = head["width"] * head["height"]
    floors: list[dict[str, Any]] = [
        {
            "width": head["width"],
            "height": head["height"],
            "edges": body[2 * index * cells : (2 * index + 1) * cells],
            "goal_mask": body[(2 * index + 1) * cells : (2 * index + 2) * cells],
            "rows": tuple(rows),
            "things": {},
        }
        for index, rows in enumerate([head["rows"], *head.get("further", ())])
    ]
    for (cell, floor), (mark, kind, colour, *rest) in head.get("things", ()):
        thing = Thing(mark, ThingKind(kind), ThingColour(colour), *rest)
        floors[floor - 1]["things"][tuple(cell)] = thing
    simple = ("par", "title", "author", "theme", "view", "dark", "start_floor")
    return Map(
        **floors[0],
        further=tuple(Floor(**floor) for floor in floors[1:]),
        start=tuple(head["start"]),
        facing=Direction(head["facing"]),
        **{name: head[name] for name in simple if name in head},
    )

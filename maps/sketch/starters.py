"""What a new draft begins as."""

from dataclasses import replace

from mazehall.maps import generate
from mazehall.maps.formats.limits import MAX_LABEL
from mazehall.maps.geometry import Direction, Position
from mazehall.maps.model import ABOVE, Map
from mazehall.maps.sketch import edits
from mazehall.maps.sketch.edits import Area, Passage
from mazehall.maps.sketch.model import NoteLine, Sketch
from mazehall.maps.sketch.reading import of_map
from mazehall.maps.sketch.writing import writable

# These fit a window of 80x24 whole.
MAZE, DUNGEON = (11, 7), (39, 17)
_AFTER = "after "


def empty(*, dungeon: bool, solid: bool) -> Sketch:
    """With a start in its corner. It is solid, to be carved, or one room."""
    (width, height), rim = DUNGEON if dungeon else MAZE, int(dungeon)
    sketch = Sketch(floors=(edits.solid_floor(width, height, dungeon=dungeon),), view=ABOVE)
    start = Position((1 + rim, 1 + rim))
    if not solid:
        room = Area.between((width - rim, height - rim), start)
        sketch = edits.with_passages(sketch, room, Passage.OPEN)
    return edits.with_start(sketch, start, Direction.EAST)


def generated(dungeon: bool, seed: int) -> Sketch:
    """A maze has one way between any two cells, so that a lock can't be walked round."""
    map = generate.dungeon(*DUNGEON, seed) if dungeon else generate.maze(*MAZE, seed, perfect=True)
    return replace(of_map(map), title="")


def copy_of(map: Map, name: str) -> Sketch:
    """Credited in its author's line, which players see, and in a note."""
    author = map.author.removeprefix(_AFTER)
    note = NoteLine(0, f"note: Based on {name}{f', by {map.author}' if map.author else ''}.")
    credit = f"{_AFTER}{author or name}"[:MAX_LABEL]
    return writable(replace(edits.credited(of_map(map), credit), notes=(note,)))

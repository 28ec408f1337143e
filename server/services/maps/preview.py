"""A map drawn in ASCII for its author, with a legend. Unlike a player's view, it hides nothing."""

from mazehall.maps.geometry import BLOCK, GOAL, PLAYER, Cell, Direction, Edge, beside
from mazehall.maps.model import Floor, Map
from mazehall.server.terminal.glyphs import in_ascii

MAX_COLUMNS = 101
MAX_ROWS = 51

_PASSAGES = {Edge.HIDDEN: "H", Edge.DOOR: "D"}


def draw(map: Map, start: Cell | None, *, numbered: bool = False) -> list[str]:
    """Each floor's part around the start. Numbers help to choose a `--start` or `--goal`."""
    across, down = (1, 1) if map.rows else (4, 2)  # characters for a cell
    x, y = start or (1, 1)
    xs = _around(x, map.width, MAX_COLUMNS // across)
    ys = _around(y, map.height, MAX_ROWS // down)
    lines: list[str] = []
    sides: set[str] = set()  # the characters in walls' places
    for number, floor in enumerate(map.floors, 1):
        here = start if number == map.start_floor else None
        rows = _grid(floor, here, xs, ys) if map.rows else _plan(floor, here, xs, ys)
        sides.update(*rows[::2], *(row[::4] + row[1::4] for row in rows[1::2]))
        if map.further:
            lines.append(f"floor {number}")
        lines += _numbered(rows, xs, ys, across, down) if numbered else rows
    if (len(xs), len(ys)) != (map.width, map.height):
        lines.append(f"(only {xs[0]},{ys[0]} to {xs[-1]},{ys[-1]} of {map.width}x{map.height})")
    return [*(line.rstrip() for line in lines), _legend(map, start, sides), *_things(map)]


def _around(middle: int, size: int, room: int) -> range:
    first = max(1, min(middle - room // 2, size - room + 1))
    return range(first, min(first + room, size + 1))


def _mark(map: Floor, start: Cell | None, cell: Cell) -> str:
    if cell == start:
        return PLAYER
    if thing := map.things.get(cell):
        return thing.mark
    return GOAL if map.is_goal(cell) else ""


def _grid(map: Floor, start: Cell | None, xs: range, ys: range) -> list[str]:
    return [
        in_ascii("".join(_mark(map, start, (x, y)) or map.rows[y - 1][x - 1] for x in xs))
        for y in ys
    ]


def _plan(map: Floor, start: Cell | None, xs: range, ys: range) -> list[str]:
    def posts(y: int) -> str:
        sides = (_side(map, (x, y), Direction.SOUTH).strip() for x in xs)
        return "+" + "".join(("---" if side == "-" else side.center(3)) + "+" for side in sides)

    def cells(y: int) -> str:
        line = _side(map, (xs[0] - 1, y), Direction.EAST)
        for x in xs:
            line += (_mark(map, start, (x, y)) or " ") + " " + _side(map, (x, y), Direction.EAST)
        return line

    return [posts(ys[0] - 1), *(line for y in ys for line in (cells(y), posts(y)))]


def _side(map: Floor, cell: Cell, side: Direction) -> str:
    """Two characters for what lies between a cell and the one to its east or south."""
    wall, onward, back = ("|", ">", "<") if side is Direction.EAST else ("-", "v", "^")
    other = beside(cell, side)
    if cell not in map or other not in map:
        return f"{wall} "
    near, far = map.edge(cell, side), map.edge(other, side.back)
    if near is far is Edge.WALL:
        return f"{wall} "
    passage = next((letter for edge, letter in _PASSAGES.items() if edge in (near, far)), "")
    arrow = {near: back, far: onward}.get(Edge.WALL, "")
    return (passage + arrow).ljust(2)


def _legend(map: Map, start: Cell | None, sides: set[str]) -> str:
    entries = {f"{PLAYER} start": bool(start), f"{GOAL} goal": map.goal_count > 0}
    if map.rows:
        entries[f"{BLOCK} wall"] = True
    else:
        entries["| --- wall"] = True
        entries["D door"] = "D" in sides
        entries["H hidden passage"] = "H" in sides
        entries["< > ^ v in a wall: one way"] = not sides.isdisjoint("<>^v")
    return "legend: " + ", ".join(entry for entry, shown in entries.items() if shown)


def _things(map: Map) -> list[str]:
    """The rest of the legend, with a line for each sign."""
    things = dict.fromkeys(thing for _, thing in map.all_things())
    short = ", ".join(thing.declaration for thing in things if not thing.text)
    signs = [in_ascii(thing.declaration) for thing in things if thing.text]
    return [f"things: {line}" for line in (short, *signs) if line]


def _numbered(lines: list[str], xs: range, ys: range, across: int, down: int) -> list[str]:
    """With each x written downwards above its column, and each y before its row."""
    indent, digits = len(str(ys[-1])) + 1, len(str(xs[-1]))
    ruler = [
        " " * (indent + across // 2) + "".join(f"{x:{digits}}"[place].ljust(across) for x in xs)
        for place in range(digits)
    ]
    labels = {(y - ys[0]) * down + down // 2: f"{y} " for y in ys}
    return ruler + [labels.get(row, "").rjust(indent) + line for row, line in enumerate(lines)]

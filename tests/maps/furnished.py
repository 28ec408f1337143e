"""Maps with things, for tests: drawn with one legend, or scattered from a seed."""

from random import Random

from hypothesis import strategies as st

from mazehall.maps import formats
from mazehall.maps.geometry import COMPASS
from mazehall.maps.model import MapError
from mazehall.maps.step import advance
from mazehall.maps.things import NOTHING

LEGEND = """\
thing: a key red
thing: A lock red
thing: b key gold
thing: B lock gold
thing: / lever blue
thing: = gate blue
thing: _ gate blue open
thing: ~ ice
thing: O portal
thing: d down
thing: o pit
thing: u up
thing: * gem
thing: t torch
thing: ? sign Mind the Gap
"""
CISTERN = """\
title: The Cistern
theme: cave
note: Lines like this one are comments.
thing: a key red
thing: A lock red
thing: d down
thing: u up
+---+---+---+
| p     D a |
+---+ v +---+
|   | A   d |
+---+---+---+
floor: 2
+---+---+---+
| >         |
+---+---+   +
|   |   | u |
+---+---+---+
"""


def source(*floors, headers=""):
    drawings = (f"floor: {number}\n{rows}\n" for number, rows in enumerate(floors, 1))
    return headers + LEGEND + "".join(drawings)


def furnished(*floors, headers=""):
    return formats.read(source(*floors, headers=headers).encode()).map


def moved(map, keys):
    """The last of these moves from the start."""
    position, held = map.start_position, NOTHING
    for key in keys:
        position, held, *_ = move = advance(map, position, held, COMPASS["urdl".index(key)])
    return move


def scattered(seed):
    """The text of a small map that can be finished, of either kind and with anything in it."""
    chance = Random(seed)
    while True:
        text = _scatter(chance)
        try:
            formats.read(text.encode())
        except MapError:
            continue
        return text


def _scatter(chance):
    width, height, count = chance.randint(3, 5), chance.randint(2, 4), chance.choice((1, 1, 2, 3))
    drawn = chance.random() < 0.5
    ground = "      ~~~**aAbB/=_t?" + ("" if drawn else "###,P")
    floors = [[chance.choices(ground, k=width) for _ in range(height)] for _ in range(count)]

    def anywhere(count=count):
        return chance.randrange(count), chance.randrange(height), chance.randrange(width)

    for floor in range(count - 1):
        _, y, x = anywhere()
        floors[floor][y][x], floors[floor + 1][y][x] = chance.choice(("du", "du", "o ", " u"))
    for mark in "OO" * chance.randint(0, 1) + "p" + ">" * chance.randint(1, 2):
        floor, y, x = anywhere()
        floors[floor][y][x] = mark
    if not drawn:
        return source(*("\n".join(map("".join, rows)) for rows in floors))

    def maze(rows):
        def posts():
            walls = chance.choices(["   "] * 9 + ["---", " D ", "-H-", " v ", " ^ "], k=width)
            return "+" + "+".join(walls) + "+"

        def upright():
            return chance.choice("         |DH<>")

        lines = [upright() + "".join(f" {mark} {upright()}" for mark in row) for row in rows]
        return "\n".join([posts(), *(f"{line}\n{posts()}" for line in lines)])

    floor, y, x = anywhere()
    side, edge = chance.choice(COMPASS).name, chance.choice(("open", "wall", "door", "hidden"))
    return source(*map(maze, floors), headers=f"edge: {x + 1},{y + 1},{floor + 1} {side} {edge}\n")


TEXTS = st.integers(0, 2**32).map(scattered)
MAPS = TEXTS.map(lambda text: formats.read(text.encode()).map)

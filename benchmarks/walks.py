"""The maps that are played, and the keys of a player who explores one.

A walk depends only on its map and seed. It never ends and never steps on a goal.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np

from mazehall.games.engine.moves import Pose, View, start_of
from mazehall.games.engine.world import World
from mazehall.maps import build, generate
from mazehall.maps.geometry import COMPASS, beside
from mazehall.maps.model import Map
from mazehall.maps.step import step
from mazehall.server.screens.controls import LETTERS

ACTIONS = LETTERS.moves[View.FIRST_PERSON]
BUMPS = 0.1  # the chance of walking into a wall, on coming face to face with one
LARGEST_MAZE = generate.MAZE_SIDES[-1]


def map_name(side: int, seed: int = 0) -> str:
    return f"bench-{side}-{seed}"


@cache
def map_called(name: str) -> Map:
    """A square map. Its name says how to make it, so every process gets the same one."""
    side, seed = map(int, name.split("-")[1:])
    return generate.maze(side, side, seed) if side <= LARGEST_MAZE else _grid(side, seed)


def explore(map: Map, seed: int) -> Iterator[str]:
    """Keys that lead each time to the neighbouring cell that has been visited least."""
    dice, (cell, facing) = Random(seed), start_of(map)
    visits = Counter([cell])
    while True:
        ways = [way for way in COMPASS if step(map, cell, way)]
        ways = [way for way in ways if not map.is_goal(beside(cell, way))]
        if ways and not step(map, cell, facing) and dice.random() < BUMPS:
            yield "f"
        if ways:
            way = min(ways, key=lambda way: visits[beside(cell, way)] + dice.random())
            yield from ("f", "rf", "rrf", "lf")[(way - facing) % 4]
            cell, facing = beside(cell, way), way
            visits[cell] += 1
        else:
            yield "r"  # the only way on is the goal


def trail(map: Map, keys: str) -> list[Pose]:
    """The pose at the start, and after each key."""
    world = World(map, View.FIRST_PERSON, 1)
    poses = [world.actors[0].pose]
    for key in keys:
        world.move(0, ACTIONS[key], 0)
        poses.append(world.actors[0].pose)
    return poses


def steps(map: Map, keys: str) -> int:
    """What the screen's tally must show after these keys."""
    return sum(before.cell != after.cell for before, after in pairwise(trail(map, keys)))


def _grid(side: int, seed: int) -> Map:
    """A maze of blocks, with an odd side: each room opens north or west, and a few both ways."""
    rooms = side // 2
    chance = np.random.default_rng(seed).random((rooms, rooms))
    north, west = chance < 0.55, chance > 0.45
    north[:, 0] = west[0] = True
    north[0] = west[:, 0] = False
    tiles = np.full((side, side), b"#")
    tiles[1::2, 1::2] = b" "
    tiles[:-1:2, 1::2][north] = b" "
    tiles[1::2, :-1:2][west] = b" "
    tiles[-2, -2] = b">"
    middle = rooms // 2 * 2 + 2
    return build.dungeon([row.tobytes().decode() for row in tiles], (middle, middle))

"""Little floors, drawn as text, with monsters placed by hand."""

from dataclasses import replace
from functools import cache

from mazehall.games.engine.moves import Action, View
from mazehall.games.modes.descent.bestiary import BREEDS, Monster, Species
from mazehall.games.modes.descent.floors.dungeon import dungeon
from mazehall.games.modes.descent.run import Run
from mazehall.games.modes.descent.state import USES, WAIT
from mazehall.maps import build
from mazehall.maps.geometry import COMPASS, Direction, Edge, Position, beside
from mazehall.maps.things import Thing, ThingColour, ThingKind

KEYS = dict(zip("urdl^>v<.1234", (*range(Action.LEAVE), WAIT, *USES), strict=True))
THINGS = {
    "=": Thing("=", ThingKind.ICE),
    "o": Thing("o", ThingKind.PIT),
    "d": Thing("d", ThingKind.DOWN),
    "i": Thing("i", ThingKind.TORCH),
    "/": Thing("/", ThingKind.LEVER, ThingColour.RED),
    "g": Thing("g", ThingKind.GATE, ThingColour.RED, open=True),
    "G": Thing("G", ThingKind.GATE, ThingColour.RED),
}
SPECIES = {species[0].upper(): species for species in Species}

made = cache(dungeon)


def staged(*rows, doors=(), asleep=False, **scene):
    """`#` is rock, `p` the player, and a capital a monster. A door is on a cell's east side."""
    cells = {(x, y): c for y, row in enumerate(rows, 1) for x, c in enumerate(row, 1)}
    cells = {cell: c for cell, c in cells.items() if c != "#"}

    def edge(cell, side):
        west = cell if side is Direction.EAST else beside(cell, side)
        if cell not in cells or beside(cell, side) not in cells:
            return Edge.WALL
        return Edge.DOOR if side % 2 and west in doors else Edge.OPEN

    grid = [(x + 1, y + 1) for y in range(len(rows)) for x in range(len(rows[0]))]
    edges = bytes(sum(edge(cell, side) << 2 * side for side in COMPASS) for cell in grid)
    floor = build.maze(len(rows[0]), edges)
    start = Position(next(cell for cell, c in cells.items() if c == "p"))
    things = {Position(cell): THINGS[c] for cell, c in cells.items() if c in THINGS}
    map = replace(build.with_things(build.stacked([floor, floor], start), things), dark=True)
    run = Run.begun(map, 0, View.ABOVE)
    monsters = {}
    for cell, c in cells.items():
        if species := SPECIES.get(c):
            health, damage, *_ = BREEDS[species]
            monsters[cell] = Monster(len(monsters), species, cell, health, damage, not asleep)
    return altered(run, **{"monsters": monsters, "loot": (), **scene})


def altered(run, **scene):
    for name, value in scene.items():
        setattr(run.game.rules.scene, name, value)
    run.game.rules._settle()
    run._look()
    return run


def pressed(run, keys):
    """The events of the last."""
    return [run.act(KEYS[key]) for key in keys][-1]


def monsters(run):
    return list(run.situation.snapshot.state.monsters)

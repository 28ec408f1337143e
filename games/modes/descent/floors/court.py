"""The last floor: a hall with all that is needed to wound the minotaur three times."""

from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.floors.sketch import FloorPlan, rectangle
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS, Cell, Direction, Edge, beside
from mazehall.maps.things import ThingColour, ThingKind

_HALL = rectangle(3, 2, 8, 6)
_MIDDLE = rectangle(4, 3, 6, 4)
_SCREENS = 4  # lone walls, which break up the lines of a charge


def court(dice: Dice) -> tuple[FloorPlan, Cell]:
    """The floor, and where the stairs from above arrive."""
    sketch, colour = FloorPlan(), DEPTHS[-1].colour
    sketch.hollow(_HALL)
    near, far = dice.shuffled((Direction.EAST, Direction.WEST))
    gated, icy = dice.shuffled((Direction.NORTH, Direction.SOUTH))
    door, lock, gate, ice = (dice.pick(_along(side)) for side in (near, far, gated, icy))

    sketch.join(door, near, Edge.DOOR)
    sketch.join(porch := beside(door, near), near)
    sketch.join(lock, far)
    sketch.join(beside(lock, far), far)
    sketch.put(beside(lock, far), ThingKind.LOCK, ThingColour.GOLD)
    sketch.goal = beside(beside(lock, far), far)
    sketch.join(gate, gated)
    sketch.put(beside(gate, gated), ThingKind.GATE, colour, open=True)
    for cell in (ice, beside(ice, icy.back)):
        sketch.put(cell, ThingKind.ICE)

    corners = dice.shuffled(cell for cell in _HALL if len(sketch.exits(cell)) == 2)
    sketch.put(corners[0], ThingKind.LEVER, colour)
    sketch.put(corners[1], ThingKind.TORCH)
    rows, columns = {door[1]}, {gate[0], ice[0]}  # which must stay clear for a charge
    for cell in dice.shuffled(_MIDDLE)[:_SCREENS]:
        side = dice.pick(COMPASS)
        if not (cell[1] in rows if side % 2 else cell[0] in columns):
            sketch.join(cell, side, Edge.WALL)
    return sketch, beside(porch, near)


def _along(side: Direction) -> list[Cell]:
    """The hall's cells by one of its walls, but for the corners."""
    return [beside(cell, side) for cell in _MIDDLE if beside(cell, side) not in _MIDDLE]

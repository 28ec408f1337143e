"""A run's whole map. It is made from the bottom up, so that each hole has somewhere to lead."""

from dataclasses import replace
from itertools import count

from mazehall.games.modes.descent.floors.court import court
from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.floors.sketch import CELLS, FloorPlan
from mazehall.games.modes.descent.floors.warren import Warren
from mazehall.games.modes.descent.ground import Terrain
from mazehall.games.modes.descent.spots import Placement, Spots
from mazehall.maps import build
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import Cell, Edge, Position, beside
from mazehall.maps.model import Map
from mazehall.maps.things import NOTHING, ThingKind

TITLE = "The Descent"
MIN_STEPS = 14  # from where a floor is entered to its stairs


def dungeon(seed: int) -> Map:
    """Slow work. Each floor has dice of its own, so seeing one gives away no other."""
    run_dice = Dice(seed)
    sketch, entry = court(run_dice.fork("court"))
    floors, landings = [sketch.floor()], set[Cell]()
    for number in range(len(DEPTHS) - 1, 0, -1):
        for attempt in count():
            dice = run_dice.fork(f"floor {number} try {attempt}")
            sketch = Warren(DEPTHS[number - 1], entry, landings, dice).sketch
            if arrivals := _arrivals(sketch, entry, dice):
                entry, landings = arrivals
                break
        floors.insert(0, sketch.floor())
    facing = sketch.exits(entry)[0]
    return replace(build.stacked(floors, Position(entry), facing), title=TITLE, dark=True)


def _arrivals(sketch: FloorPlan, stairs: Cell, dice: Dice) -> tuple[Cell, set[Cell]] | None:
    """A cell far from the stairs, and all that a pit may lead to. None if the floor is unsound.

    On a sound floor all can be reached, and no move rules out the stairs.
    """
    foot = beside(stairs, sketch.exits(stairs)[0])
    map = build.stacked([sketch.floor(), FloorPlan().floor()], Position(foot))
    spots = Spots(Placement(foot, Terrain(map, 1, NOTHING)))
    kinds = {cell: thing.kind for cell, thing in sketch.things.items()}
    unreached = set(CELLS) - {cell for cell, _ in spots.sources}
    if any(kinds.get(cell) not in (ThingKind.ICE, ThingKind.PIT) for cell in unreached):
        return None
    steps = spots.steps_to({stairs: 0})
    if any(kinds.get(spot.cell) is not ThingKind.PIT for spot in spots.sources.keys() - steps):
        return None
    landings = {
        cell: left
        for (cell, ground), left in steps.items()
        if ground.held == NOTHING and cell not in sketch.things
        if any(sketch.edge(cell, side) is Edge.OPEN for side in sketch.exits(cell))
    }
    far = sorted(cell for cell, left in landings.items() if left >= MIN_STEPS)
    return (dice.pick(far), set(landings)) if far else None

"""A floor's monsters and items, from its map and its dice alone. Stored runs replay by this."""

from typing import NamedTuple

from mazehall.games.modes.descent.bestiary import BREEDS, Monster, Species
from mazehall.games.modes.descent.state import Loot, PackItem
from mazehall.maps.generate.dice import Dice
from mazehall.maps.geometry import COMPASS, Cell, Edge
from mazehall.maps.model import Floor
from mazehall.maps.step import step
from mazehall.maps.things import OPENERS

CLEARING = 4  # no monster begins this near to the stairs from above; twice as far on floor 1
FIERCENESS = (-1, -1, 0, 1, 1, 2, 2, 2)  # by floor: added to each blow, which is at least 1
MAX_ASLEEP = 3  # of a floor's monsters or litters; the rest are on the prowl

# By floor: the monsters that it always has, and how many more it has of those met so far.
_MONSTERS = (
    ((Species.WEASEL, Species.LONGHORN, Species.ARCHER), 0),
    ((Species.PIKEMAN, Species.CRAB), 2),
    ((Species.JACKAL, Species.FUMEBALL), 5),
    ((Species.STOMPER, Species.CRAB), 6),
    ((Species.LONGHORN, Species.FUMEBALL), 7),
    ((Species.ARCHER, Species.PIKEMAN), 7),
    ((Species.STOMPER, Species.JACKAL), 7),
    ((Species.MINOTAUR, Species.ARCHER, Species.PIKEMAN), 0),
)
_LYING_ABOUT = (PackItem.OIL, PackItem.THUNDER, PackItem.POPPY, PackItem.CHART, PackItem.SPADE)
_PRIZES = (PackItem.POPPY, PackItem.THUNDER, PackItem.OIL)
_GEAR = (PackItem.JAVELIN, PackItem.KNIFE, PackItem.MAUL, PackItem.SHIELD, PackItem.SLIPPERS)


class Stock(NamedTuple):
    monsters: list[Monster]
    loot: Loot
    clues: tuple[Cell, ...]


def stock(floor: Floor, number: int, entry: Cell, run_dice: Dice) -> Stock:
    """`entry` is where the stairs from above arrive."""
    dice, steps = run_dice.fork(f"stock {number}"), _steps_from(floor, entry)
    free = dice.shuffled(cell for cell in steps if cell not in floor.things)
    far = [cell for cell in free if steps[cell] > (CLEARING if number > 1 else 2 * CLEARING)]
    if Species.MINOTAUR in _MONSTERS[number - 1][0]:
        return Stock(_monsters(floor, number, far, dice), (), ())
    clues = []
    loot = [(cell, dice.pick(_LYING_ABOUT)) for cell in far[-1:]]
    # A vault on an odd floor has gear, and no run finds the same piece twice.
    gear = run_dice.fork("gear").shuffled(_GEAR)[number // 2]
    prize = gear if number % 2 else dice.pick(_PRIZES)
    for cell in steps:
        for side in COMPASS:
            if not (beyond := step(floor, cell, side)) or beyond in steps:
                continue
            if floor.edge(cell, side) is Edge.HIDDEN:
                clues.append(cell)
                loot.append((beyond, dice.pick(_LYING_ABOUT) if number % 3 else PackItem.BALM))
            elif (vault := step(floor, beyond, side)) and vault not in steps:
                loot.append((vault, prize))
    return Stock(_monsters(floor, number, far, dice), tuple(loot), tuple(clues))


def _monsters(floor: Floor, number: int, cells: list[Cell], dice: Dice) -> list[Monster]:
    certain, more = _MONSTERS[number - 1]
    met = list(dict.fromkeys(species for row, _ in _MONSTERS[:number] for species in row))
    monsters: list[Monster] = []
    den: Cell | None = None
    for index, species in enumerate([*certain, *(dice.pick(met) for _ in range(more))]):
        if not cells:
            break
        # Every third has company, and so does a fumeball, which is there to be set off.
        if not den or (index % 3 != 2 and species is not Species.FUMEBALL):
            den = cells[0]
        breed, taken = BREEDS[species], list[Cell]()
        damage = max(1, breed.damage + FIERCENESS[number - 1])
        for cell in _steps_from(floor, den, limit=3):
            if cell in cells and len(taken) < breed.litter:
                taken.append(cell)
                awake = species is Species.FUMEBALL or index >= MAX_ASLEEP
                monsters.append(Monster(len(monsters), species, cell, breed.health, damage, awake))
        cells = [cell for cell in cells if cell not in taken]
    return monsters


def _steps_from(floor: Floor, origin: Cell, limit: int = 999) -> dict[Cell, int]:
    """By walls alone, and short of any hidden passage, lock or gate that starts shut."""
    steps, queue = {origin: 0}, [origin]
    for cell in queue:
        for side in COMPASS if steps[cell] < limit else ():
            if not (near := step(floor, cell, side)) or near in steps:
                continue
            thing = floor.things.get(near)
            shut = thing and thing.kind in OPENERS and not thing.open
            if not shut and floor.edge(cell, side) is not Edge.HIDDEN:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps

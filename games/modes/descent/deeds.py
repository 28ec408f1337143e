"""The player's half of a turn: a step or a strike, a wait, or a use of the pack."""

from collections.abc import Callable

from mazehall.games.modes.descent.bestiary import BREEDS, Monster, Species, Trick
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.state import (
    BALM_HEALTH,
    JAVELIN_DAMAGE,
    KNIFE_DAMAGE,
    MAX_HEALTH,
    MAX_LIGHT,
    OIL_LIGHT,
    POPPY_TURNS,
    THUNDER_DAMAGE,
    USES,
    WAIT,
    Deed,
    PackItem,
)
from mazehall.maps.geometry import COMPASS, Cell, Direction
from mazehall.maps.things import ThingKind


def perform(scene: Encounter, action: int) -> bool:
    """The action is a direction, WAIT or one of USES. Says whether it took a turn."""
    if action in USES:
        return _use(scene, action - USES[0])
    return action == WAIT or _walk(scene, COMPASS[action])


def _walk(scene: Encounter, side: Direction) -> bool:
    if not (way := scene.ground.ways[scene.cell].get(side)):
        return False
    for cell in way.cells:
        if cell in scene.monsters:
            _strike(scene, scene.monsters[cell], side)
            return True
        scene.cell = cell
        _gather(scene)
    scene.hole = way.hole
    if way.held != scene.ground.held:
        scene.ground = scene.ground.holding(way.held)
        _drop_gates(scene)
    return True


def _drop_gates(scene: Encounter) -> None:
    for cell, monster in sorted(scene.monsters.items()):
        if not scene.ground.bars(cell):
            continue
        if monster.species is Species.MINOTAUR:
            scene.trick(monster, Trick.GATE)
        else:
            scene.outwit(monster, Deed.CRUSHED)


def _strike(scene: Encounter, monster: Monster, side: Direction) -> None:
    breed, cell = BREEDS[monster.species], monster.cell
    shoves = breed.shelled or (PackItem.MAUL in scene.pack and not breed.heavy)
    landing = scene.landing(cell, side) if shoves else cell
    if not breed.shelled or landing == cell:
        stabs = PackItem.KNIFE in scene.pack and not monster.marks
        scene.harm(monster, KNIFE_DAMAGE if stabs else 1, Deed.STRUCK)
    if landing != cell and cell in scene.monsters:
        scene.note(Deed.SHOVED, monster.species)
        scene.place(scene.monsters[cell]._replace(awake=True, rest=1, marks=()), landing)


def _gather(scene: Encounter) -> None:
    for cell, item in scene.loot:
        if cell == scene.cell:
            if None in scene.pack:
                _take(scene, item, scene.pack.index(None))
            else:
                scene.note(Deed.NO_ROOM, item)


def _take(scene: Encounter, item: PackItem, slot: int) -> None:
    index = scene.loot.index((scene.cell, item))
    scene.loot = scene.loot[:index] + scene.loot[index + 1 :]
    _fill(scene, slot, item)
    scene.note(Deed.TOOK, item, slot + 1)


def _fill(scene: Encounter, slot: int, item: PackItem | None) -> None:
    scene.pack = (*scene.pack[:slot], item, *scene.pack[slot + 1 :])


def _use(scene: Encounter, slot: int) -> bool:
    """The emptied slot takes what lies underfoot. An item of no use now is swapped for that."""
    if not (item := scene.pack[slot]):
        return False
    underfoot = next((item for cell, item in scene.loot if cell == scene.cell), None)
    before = len(scene.notes)
    scene.note(Deed.USED, item)
    if item not in EFFECTS or not EFFECTS[item](scene):
        del scene.notes[before:]
        if not underfoot:
            return False
        scene.loot += ((scene.cell, item),)
        scene.note(Deed.LEFT, item)
    _fill(scene, slot, None)
    if underfoot:
        _take(scene, underfoot, slot)
    return True


def _balm(scene: Encounter) -> bool:
    hurt = scene.health < MAX_HEALTH
    scene.heal(BALM_HEALTH)
    return hurt


def _oil(scene: Encounter) -> bool:
    if scene.light == MAX_LIGHT:
        return False
    scene.kindle(OIL_LIGHT)
    return True


def _javelin(scene: Encounter) -> bool:
    """At the nearest monster in a line; of equals, one that is about to strike."""
    targets = [
        (apart, not scene.monsters[cell].marks, cell)
        for side in COMPASS
        for apart, cell in enumerate(scene.ground.lines[scene.cell, side][: scene.reach])
        if cell in scene.monsters
    ]
    if targets:
        cell = min(targets)[2]
        scene.harm(scene.monsters[cell], JAVELIN_DAMAGE, Deed.STRUCK)
        scene.loot += ((cell, PackItem.JAVELIN),)
    return bool(targets)


def _nearby(scene: Encounter) -> list[Cell]:
    """The monsters within two steps, or just through a door."""
    links = (link.cell for link in scene.ground.links[scene.cell])
    return sorted(scene.monsters.keys() & {*links, *scene.ground.around(scene.cell)})


def _thunder(scene: Encounter) -> bool:
    for cell in (cells := _nearby(scene)):
        if (monster := scene.monsters[cell]).species is Species.MINOTAUR:
            scene.trick(monster, Trick.THUNDER)
        else:
            scene.harm(monster, THUNDER_DAMAGE, Deed.STRUCK)
    return bool(cells)


def _poppy(scene: Encounter) -> bool:
    for cell in (cells := _nearby(scene)):
        scene.monsters[cell] = scene.monsters[cell]._replace(awake=True, rest=POPPY_TURNS, marks=())
    return bool(cells)


def _chart(scene: Encounter) -> bool:
    new, scene.charted = not scene.charted, True
    return new


def _spade(scene: Encounter) -> bool:
    if not any(thing.kind is ThingKind.DOWN for thing in scene.ground.floor.things.values()):
        return False
    scene.hole = ThingKind.DOWN
    return True


# Each says whether it was of any use. If not, it has changed nothing.
EFFECTS: dict[PackItem, Callable[[Encounter], bool]] = {
    PackItem.BALM: _balm,
    PackItem.OIL: _oil,
    PackItem.JAVELIN: _javelin,
    PackItem.THUNDER: _thunder,
    PackItem.POPPY: _poppy,
    PackItem.CHART: _chart,
    PackItem.SPADE: _spade,
}

"""The monsters' half of a turn: marked blows land, monsters move, and new blows are marked.

A blow lands only on cells that were marked a turn before, on whoever then stands there. A monster
marks cells only while the player can see it, or is next to it.
"""

from mazehall.games.modes.descent.bestiary import BREEDS, Attack, Monster, Species, Trick
from mazehall.games.modes.descent.ground import HOLES, SCENT, Terrain
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.state import (
    DARK,
    GLOOM_TURNS,
    LOW_LIGHT,
    MUFFLED,
    Deed,
    Note,
    PackItem,
)
from mazehall.maps.geometry import Cell, Direction, Edge, beside, cells_apart
from mazehall.maps.step import step
from mazehall.maps.things import ThingKind


def respond(scene: Encounter) -> None:
    """All that follows the player's action, unless that left the floor."""
    _burn(scene)
    monsters, spent = scene.monsters, set()
    for cell in sorted(cell for cell, monster in monsters.items() if monster.marks):
        if (monster := monsters.get(cell)) and monster.marks:
            spent.add(monster.number)
            _strike(scene, monster)
    for apart, cell in sorted((cells_apart(cell, scene.cell), cell) for cell in monsters):
        monster = monsters[cell]
        if not monster.awake:
            _listen(scene, monster, apart)
        elif monster.number in spent:
            if not monster.rest:
                _take_aim(scene, monster)
        elif monster.rest:
            monsters[cell] = monster._replace(rest=monster.rest - 1)
        else:
            _hunt(scene, monster)


def _burn(scene: Encounter) -> None:
    if scene.light:
        scene.light -= 1
        if scene.light in (0, LOW_LIGHT):
            scene.note(Deed.GUTTERED if scene.light else Deed.DARKENED)
    else:
        scene.gloom = (scene.gloom + 1) % GLOOM_TURNS
        if not scene.gloom:
            scene.lose(1, Deed.CHILLED, DARK)


def _listen(scene: Encounter, monster: Monster, apart: int) -> None:
    hearing = 1 if PackItem.SLIPPERS in scene.pack else BREEDS[monster.species].hearing
    if apart <= hearing and scene.ground.scent(scene.cell, False).get(monster.cell, 99) <= hearing:
        scene.monsters[monster.cell] = monster._replace(awake=True)
        scene.note(Deed.WOKE, monster.species, at=monster.cell)


def _hunt(scene: Encounter, monster: Monster) -> None:
    enraged = monster.species is Species.MINOTAUR and monster.health == 1
    for _ in range(BREEDS[monster.species].speed + enraged):
        if _take_aim(scene, monster):
            return
        if not (cell := _next_cell(scene, monster)) or not (moved := scene.place(monster, cell)):
            return
        monster = moved
    _take_aim(scene, monster)


def _next_cell(scene: Encounter, monster: Monster) -> Cell | None:
    """By a shortest way. Of two, it takes the one that lines it up with the player sooner."""
    ground, doors, (x, y) = scene.ground, BREEDS[monster.species].opens_doors, scene.cell
    scent = ground.scent(scene.cell, doors)
    steps = scent.get(monster.cell, SCENT + 1)
    if monster.species is Species.MINOTAUR:
        if any(link.door and link.cell == scene.cell for link in ground.links[monster.cell]):
            return _backed_off(scene, monster)
    elif steps > MUFFLED and PackItem.SLIPPERS in scene.pack:
        return None
    choices = [
        (min(abs(cell[0] - x), abs(cell[1] - y)), side)
        for side, cell, door in ground.links[monster.cell]
        if scent.get(cell, steps) < steps and (doors or not door) and cell not in scene.monsters
    ]
    return scene.landing(monster.cell, min(choices)[1]) if choices else None


def _backed_off(scene: Encounter, minotaur: Monster) -> Cell | None:
    """Nothing else could move it from a door, so it would shut the player out for good."""
    links = scene.ground.links[minotaur.cell]
    cells = (scene.landing(minotaur.cell, link.side) for link in links if not link.door)
    return next((cell for cell in cells if cell != minotaur.cell), None)


def _take_aim(scene: Encounter, monster: Monster) -> bool:
    if not (aim := _aim(scene, monster)):
        return False
    scene.monsters[monster.cell] = monster._replace(side=aim[0], marks=aim[1])
    return True


def _aim(scene: Encounter, monster: Monster) -> tuple[Direction, tuple[Cell, ...]] | None:
    ground, breed, origin, target = scene.ground, BREEDS[monster.species], monster.cell, scene.cell
    attack, apart = breed.attack, cells_apart(origin, target)
    if attack is Attack.BURST:
        cloud = ground.around(origin) if apart <= 2 else ()
        return (monster.side, cloud) if target in cloud else None
    if attack in (Attack.THRUST, Attack.SHOT, Attack.CHARGE):
        side = ground.lined_up(origin, target, 2 if attack is Attack.THRUST else scene.reach)
        if side is not None:
            line = ground.lines[origin, side]
            if attack is Attack.CHARGE:
                holes = (n for n, cell in enumerate(line, 1) if ground.kind(cell) in HOLES)
                line = line[: next(holes, None)]
            return side, line[:2] if attack is Attack.THRUST else line
    if apart == 1 and attack in (Attack.BITE, Attack.THRUST, Attack.SWEEP):
        links = ground.links[origin]
        near = {cell: side for side, cell, door in links if breed.opens_doors or not door}
        if target in near:
            return near[target], tuple(near) if attack is Attack.SWEEP else (target,)
    return None


def _strike(scene: Encounter, monster: Monster) -> None:
    species, marks, breed = monster.species, monster.marks, BREEDS[monster.species]
    if breed.attack in (Attack.SHOT, Attack.CHARGE):  # a gate may have shut across the line
        marks = marks[: len(scene.ground.lines[monster.cell, monster.side])]
    scene.monsters[monster.cell] = monster = monster._replace(marks=(), rest=breed.recovery)
    if breed.attack is Attack.CHARGE:
        _charge(scene, monster, marks)
        return
    health, first = scene.health, len(scene.notes)
    for cell in marks:
        if scene.hit(cell, monster) and breed.attack is Attack.SHOT:
            break
    if scene.health == health:  # told before any harm that it did to monsters
        scene.notes.insert(first, Note(Deed.MISSED, species))
    if breed.attack is Attack.BURST:
        del scene.monsters[monster.cell]


def _charge(scene: Encounter, monster: Monster, line: tuple[Cell, ...]) -> None:
    end = monster.cell
    for cell in line:
        if scene.hit(cell, monster):
            scene.place(monster._replace(rest=0), end)
            return
        end = cell
    if not (crashed := scene.place(monster, end)):
        return
    if monster.species is Species.MINOTAUR and (trick := trick_at(scene.ground, end, monster.side)):
        scene.trick(crashed, trick)
    else:
        scene.note(Deed.CRASHED, monster.species)


def trick_at(ground: Terrain, end: Cell, side: Direction) -> Trick | None:
    """What would wound the minotaur, if its charge ended in this cell."""
    beyond = beside(end, side)
    if ground.floor.edge(end, side) is Edge.DOOR:
        return Trick.DOOR
    if step(ground.floor, end, side) and ground.kind(beyond) is ThingKind.GATE:
        return Trick.GATE if ground.bars(beyond) else None
    return Trick.ICE if ground.kind(end) is ThingKind.ICE else None

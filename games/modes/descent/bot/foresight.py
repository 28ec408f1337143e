"""Thinking a few turns ahead, by the monsters' stated habits, in a scene made of what was seen."""

from collections.abc import Iterator

from mazehall.games.modes.descent.bestiary import Monster
from mazehall.games.modes.descent.deeds import perform
from mazehall.games.modes.descent.habits import respond
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.spots import Placement
from mazehall.games.modes.descent.state import FALL_DAMAGE, USES, WAIT, PackItem
from mazehall.maps.geometry import Cell
from mazehall.maps.things import ThingKind

Field = dict[Placement, int]  # the steps that are left
Plan = list[tuple[dict[Cell, Monster], int]]

DEPTH, BREADTH = 3, 3  # turns ahead, and the lines of play that are kept in mind at each
MAX_PUZZLE_SCENES = 700

# What each is worth, in steps.
_HEALTH, _MONSTER_HEALTH, _DEATH, _LOST = 10, 3, 1000, 40
_HURRY = 0.4  # the weight of earlier turns, so that sooner is better
_ITEMS = {
    PackItem.JAVELIN: 3,
    PackItem.THUNDER: 14,
    PackItem.POPPY: 5,
    PackItem.SPADE: 25,
    PackItem.BALM: 35,
}


def after(scene: Encounter, action: int) -> Encounter | None:
    """None if the action would take no turn."""
    later = scene.branch()
    if not perform(later, action):
        return None
    if later.hole is ThingKind.PIT:
        later.health = max(0, later.health - FALL_DAMAGE)
    elif not later.hole:
        respond(later)
    return later


def best_action(scene: Encounter, field: Field, impatience: int = 0) -> int:
    """Impatience makes steps and strikes worth more, so that it does not dodge for ever."""
    start = field.get(Placement(scene.cell, scene.ground), 0)

    def worth(later: Encounter) -> float:
        if not later.health:
            return -_DEATH
        left = field.get(
            Placement(later.cell, later.ground), start if later.hole else start + _LOST
        )
        foes = sum([one.health for one in later.monsters.values()])
        roused = sum([one.awake for one in later.monsters.values()])
        spent = _spent(scene, later) if later.pack != scene.pack else 0
        left_to_do = left + _MONSTER_HEALTH * foes
        return _HEALTH * later.health - spent - roused - (1 + impatience) * left_to_do

    lines = [(0.0, WAIT, scene)]  # the worth so far, the first action, and where it has led
    for depth in range(DEPTH):
        longer: dict[object, tuple[float, int, Encounter]] = {}
        for so_far, first, now in lines:
            if now.hole or not now.health or (depth and _has_arrived(now)):
                longer[id(now)] = so_far * _HURRY + worth(now), first, now
                continue
            for action, later in _options(now, items=depth == 0):
                line = so_far * _HURRY + worth(later), first if depth else action, later
                if (key := _key(later)) not in longer or longer[key][0] < line[0]:
                    longer[key] = line
        lines = sorted(longer.values(), key=lambda line: -line[0])
        lines = lines[: BREADTH + (depth == 0)]
    return lines[0][1]


def way_to_wound(scene: Encounter) -> Plan:
    """The fewest turns that wound the minotaur at no cost, each with the monsters before it."""
    queue: list[tuple[Encounter, Plan]] = [(scene, [])]
    seen = {_key(scene)}
    for now, plan in queue:
        for action, later in _options(now, items=PackItem.THUNDER in now.pack):
            if later.health < now.health - (now.gloom > later.gloom) or _key(later) in seen:
                continue
            seen.add(_key(later))
            longer = [*plan, (now.monsters, action)]
            if len(later.tricks) > len(scene.tricks):
                return longer
            if len(queue) < MAX_PUZZLE_SCENES and later.ground.ways[later.cell]:
                queue.append((later, longer))
    return []


def _options(scene: Encounter, *, items: bool) -> Iterator[tuple[int, Encounter]]:
    actions: list[int] = [*scene.ground.ways[scene.cell], WAIT]
    if items:
        actions += [USES[scene.pack.index(item)] for item in _ITEMS if item in scene.pack]
    for action in actions:
        if later := after(scene, action):
            yield action, later


def _has_arrived(scene: Encounter) -> bool:
    """In a cell that has not been seen, there is no telling what comes next."""
    return not scene.ground.ways[scene.cell]


def _spent(before: Encounter, later: Encounter) -> int:
    gone = [old for old, new in zip(before.pack, later.pack, strict=True) if old and old != new]
    return sum(_ITEMS.get(item, 0) for item in gone)


def _key(scene: Encounter) -> object:
    return scene.cell, scene.ground, scene.health, scene.pack, *scene.monsters.values()

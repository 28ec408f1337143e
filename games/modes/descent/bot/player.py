"""What all the bots do: remember monsters, walk down a field of steps, and face the minotaur."""

from mazehall.games.modes.descent.bestiary import Monster, Species
from mazehall.games.modes.descent.bot.atlas import Atlas
from mazehall.games.modes.descent.bot.foresight import Field, Plan, after, best_action, way_to_wound
from mazehall.games.modes.descent.habits import trick_at
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.modes.descent.spots import Placement
from mazehall.games.modes.descent.state import (
    BALM_HEALTH,
    MAX_HEALTH,
    MAX_LIGHT,
    USES,
    WAIT,
    PackItem,
)
from mazehall.maps.geometry import COMPASS, Cell
from mazehall.maps.things import ThingColour, ThingKind

Goals = dict[Cell, int]  # with the steps that are added to the way to each
LAST_RESORT = 200
_PATIENCE = 3  # turns between tries at the minotaur's puzzle
_MEMORY = 8  # turns for which a monster that moves is followed in the mind


class Rusher:
    """By itself it rushes: it looks for the stairs, takes them, and strikes what is in the way."""

    def __init__(self, sight: DescentSight) -> None:
        self.sight = sight
        self._floor = 0
        self._last: tuple[int, int] | None = None  # the turn and the action

    def decide(self) -> int:
        sight = self.sight
        if sight.floor != self._floor:
            self._floor, self.atlas = sight.floor, Atlas(sight)
            self._expected: dict[Cell, Monster] = {}
            self._seen_at: dict[int, int] = {}  # the turn, by a monster's number
            self._plan: Plan = []
            self._hoard: list[Cell] = []
            self._lit_at: dict[Cell, int] = {}  # the turn, for each cell of the court
        elif self._last and self._last[0] == sight.hero.turns:  # it took no turn
            self.atlas.bumped(COMPASS[self._last[1]])
        self.atlas.update()
        if sight.floor == sight.floors:
            self._hoard = self._hoard or sight.goals_in_view()
            self._lit_at |= dict.fromkeys(sight.lamplit, sight.hero.turns)
        scene = self._imagine()
        action = self._choose(scene)
        self._expected = (after(scene, action) or scene).monsters if scene.monsters else {}
        self._last = sight.hero.turns, action
        return action

    def goals(self, scene: Encounter) -> Goals:
        exits = self.exits()
        return dict.fromkeys(self.atlas.unseen, LAST_RESORT if exits else 0) | dict.fromkeys(
            exits, 0
        )

    def tolls(self, scene: Encounter) -> Goals:
        return {}

    def tactics(self, scene: Encounter, field: Field) -> int:
        return self.onward(field)

    def exits(self) -> list[Cell]:
        """The stairs if they have been seen, or the hoard once it can be taken."""
        return self.atlas.cells_of(ThingKind.DOWN) or (self._hoard if self._has_key() else [])

    def onward(self, field: Field) -> int:
        cell, ground = self.atlas.here
        steps = [
            (field[spot], side)
            for side, way in ground.ways[cell].items()
            if (spot := Placement(way.cells[-1], ground.holding(way.held))) in field
        ]
        return min(steps)[1] if steps else WAIT

    def supplies(self, scene: Encounter) -> PackItem | None:
        """An item to use when nothing is about to strike."""
        if PackItem.BALM in scene.pack and scene.health <= MAX_HEALTH - BALM_HEALTH:
            return PackItem.BALM
        return PackItem.OIL if PackItem.OIL in scene.pack and scene.light < 10 else None

    def _choose(self, scene: Encounter) -> int:
        if not self.sight.threatened and (item := self.supplies(scene)):
            return USES[scene.pack.index(item)]
        in_court = self.sight.floor == self.sight.floors and not self._has_key()
        goals = self._court_goals() if in_court else self.goals(scene)
        goals.pop(scene.cell, None)
        field = self.atlas.field(goals, self.tolls(scene))
        if any(one.species is Species.MINOTAUR for one in scene.monsters.values()):
            return self._outwit(scene, field)
        return self.tactics(scene, field)

    def _has_key(self) -> bool:
        return bool(self.sight.actor.held.keys & ThingColour.GOLD)

    def _court_goals(self) -> Goals:
        """To see it all, to shut the gate, to stand as bait, and to find the minotaur again."""
        atlas, hero = self.atlas, self.sight.hero
        ground, goals = atlas.ground, dict.fromkeys(atlas.unseen, 0)
        if not ground.held.levers & ThingColour.GOLD:
            goals |= dict.fromkeys(atlas.cells_of(ThingKind.LEVER), 0)
        if hero.light < MAX_LIGHT // 2:
            goals |= dict.fromkeys(atlas.cells_of(ThingKind.TORCH), 0)
        if not any(one.species is Species.MINOTAUR for one in self._expected.values()):
            stale = (cell for cell, turn in self._lit_at.items() if turn < hero.turns - 10)
            return dict.fromkeys(stale, 10) | goals
        for cell in self._lit_at:
            for side in COMPASS:
                if (trick := trick_at(ground, cell, side)) and trick not in hero.tricks:
                    goals.setdefault(cell, 10)
        return goals

    def _outwit(self, scene: Encounter, field: Field) -> int:
        """Every bot knows the puzzle, so that the puzzle alone does not tell them apart."""
        if not self._plan or self._plan[0][0] != scene.monsters:
            self._plan = way_to_wound(scene) if self.sight.hero.turns % _PATIENCE == 0 else []
        return self._plan.pop(0)[1] if self._plan else best_action(scene, field, impatience=1)

    def _imagine(self) -> Encounter:
        """Monsters that are out of sight are taken to have kept to their habits."""
        sight, hero = self.sight, self.sight.hero
        seen = {one.number for one in sight.monsters}
        self._seen_at |= dict.fromkeys(seen, hero.turns)
        monsters = {
            cell: one._replace(marks=()) if one.marks else one
            for cell, one in self._expected.items()
            if one.number not in seen and cell not in sight.lamplit
            if not one.awake or hero.turns - self._seen_at[one.number] < _MEMORY
            if all(way.cells[0] != cell for way in self.atlas.ground.ways[sight.pose.cell].values())
        } | {one.cell: one for one in sight.monsters}
        kept = hero.health, hero.light, hero.gloom, hero.pack, hero.tricks
        return Encounter(self.atlas.ground, sight.pose.cell, monsters, sight.loot, *kept)

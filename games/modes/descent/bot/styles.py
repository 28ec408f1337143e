"""The two bots that search a floor: one fights all that it sees, and one takes care."""

from mazehall.games.modes.descent.bestiary import Species
from mazehall.games.modes.descent.bot.foresight import Field, after, best_action
from mazehall.games.modes.descent.bot.player import LAST_RESORT, Goals, Rusher
from mazehall.games.modes.descent.scene import Encounter
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.modes.descent.state import MAX_LIGHT, OIL_LIGHT, TORCH_LIGHT, USES, PackItem
from mazehall.maps.geometry import cells_apart
from mazehall.maps.things import ThingKind

# The items that a searcher would rather have come later.
_LIKED = (
    PackItem.CHART, PackItem.SPADE, PackItem.POPPY, PackItem.OIL,
    PackItem.SLIPPERS, PackItem.THUNDER, PackItem.SHIELD,
    PackItem.KNIFE, PackItem.MAUL, PackItem.BALM, PackItem.JAVELIN,
)  # fmt: skip
_RESERVE = 70  # of light: with less, a searcher who knows the stairs takes them
_STUCK = 12  # turns of getting nowhere, after which a careful one digs its way out
_DETOUR = 10  # steps that it will then still go out of its way


class Searcher(Rusher):
    """It searches each floor for as long as its light allows."""

    def goals(self, scene: Encounter) -> Goals:
        atlas, exits = self.atlas, self.exits()
        keen = scene.light > _RESERVE and self.sight.floor < self.sight.floors
        goals = dict.fromkeys(atlas.unseen, 4 if keen or not exits else LAST_RESORT)
        goals |= dict.fromkeys(exits, 30 if keen else _DETOUR)
        if scene.light <= MAX_LIGHT - TORCH_LIGHT:
            goals |= dict.fromkeys(atlas.cells_of(ThingKind.TORCH), 0)
        goals |= dict.fromkeys(atlas.cells_of(ThingKind.KEY) * keen, 4)
        return goals | {cell: 0 for cell, item in scene.loot if self._wants(scene, item)}

    def supplies(self, scene: Encounter) -> PackItem | None:
        pack = scene.pack
        if any(cell == scene.cell and self._wants(scene, item) for cell, item in scene.loot):
            return self._least(scene)
        if PackItem.OIL in pack and scene.light <= min(_RESERVE, MAX_LIGHT - OIL_LIGHT):
            return PackItem.OIL
        if PackItem.CHART in pack and not self.sight.hero.charted and len(self.atlas.unseen) > 60:
            return PackItem.CHART
        if PackItem.SPADE in pack and not scene.light and self.sight.floor < self.sight.floors:
            return PackItem.SPADE
        return super().supplies(scene)

    def _least(self, scene: Encounter) -> PackItem | None:
        """The item to be rid of, if the pack is full. A spade can't be put down."""
        items = [item for item in scene.pack if item and item is not PackItem.SPADE]
        return None if None in scene.pack or not items else min(items, key=_LIKED.index)

    def _wants(self, scene: Encounter, item: PackItem) -> bool:
        least = self._least(scene)
        return _LIKED.index(item) > _LIKED.index(least) if least else None in scene.pack


class HeadOn(Searcher):
    """It walks up to each monster that it sees, and strikes until one of them is dead."""

    def goals(self, scene: Encounter) -> Goals:
        foes = [cell for cell, one in scene.monsters.items() if one.species is not Species.MINOTAUR]
        return super().goals(scene) | dict.fromkeys(foes, -LAST_RESORT)


class Careful(Searcher):
    """It goes round sleepers if that is cheap, and thinks ahead when it could come to harm."""

    def __init__(self, sight: DescentSight) -> None:
        super().__init__(sight)
        self._dithering = 0  # turns of thought since anything new was seen or killed
        self._progress: object = None

    def tolls(self, scene: Encounter) -> Goals:
        return {cell: 6 for cell, one in scene.monsters.items() if not one.awake}

    def tactics(self, scene: Encounter, field: Field) -> int:
        hero, (x, y) = self.sight.hero, scene.cell
        progress = self.sight.floor, len(self.atlas.unseen), hero.slain, hero.outwitted, hero.pack
        if progress != self._progress:
            self._progress, self._dithering = progress, 0
        action = self.onward(field)
        if all(cells_apart(cell, (x, y)) > 5 for cell in scene.monsters):
            return action
        later = after(scene, action)
        if later and not any(one.marks for it in (scene, later) for one in it.monsters.values()):
            return action
        self._dithering += 1
        if (
            self._dithering > _STUCK
            and PackItem.SPADE in scene.pack
            and after(scene, dig := USES[scene.pack.index(PackItem.SPADE)])
        ):
            return dig
        return best_action(scene, field, self._dithering // 6)


BOTS = {"rush": Rusher, "head-on": HeadOn, "careful": Careful}

"""All that a turn can change on one floor, and the ways in which creatures come to harm.

The rules keep the true scene. A bot builds one from what it has seen, and tries moves on copies.
"""

from dataclasses import dataclass, field

from mazehall.games.modes.descent.bestiary import Monster, Species, Trick
from mazehall.games.modes.descent.ground import HOLES, Terrain
from mazehall.games.modes.descent.state import (
    LIT_REACH,
    MAX_HEALTH,
    MAX_LIGHT,
    PACK_SIZE,
    START_LIGHT,
    Deed,
    Loot,
    Note,
    Pack,
    PackItem,
)
from mazehall.games.perception.line_of_sight import DARK_RANGE
from mazehall.maps.geometry import Cell, Direction
from mazehall.maps.things import ThingKind


@dataclass(slots=True)
class Encounter:
    ground: Terrain
    cell: Cell  # the player's
    monsters: dict[Cell, Monster] = field(default_factory=dict)
    loot: Loot = ()
    health: int = MAX_HEALTH
    light: int = START_LIGHT
    gloom: int = 0
    pack: Pack = (None,) * PACK_SIZE
    tricks: tuple[Trick, ...] = ()
    slain: int = 0
    outwitted: int = 0
    charted: bool = False
    cause: str = ""
    hole: ThingKind | None = None  # by which the player has just left the floor
    notes: list[Note] = field(default_factory=list)

    def branch(self) -> "Encounter":
        """A copy to try a turn on."""
        kept = self.loot, self.health, self.light, self.gloom, self.pack, self.tricks
        return Encounter(self.ground, self.cell, self.monsters.copy(), *kept)

    @property
    def reach(self) -> int:
        """How far the player can see."""
        return LIT_REACH if self.light else DARK_RANGE

    def note(self, deed: Deed, subject: str = "", amount: int = 0, at: Cell | None = None) -> None:
        self.notes.append(Note(deed, subject, amount, at))

    def kindle(self, light: int) -> None:
        self.light, self.gloom = min(MAX_LIGHT, self.light + light), 0

    def heal(self, health: int) -> None:
        self.health = min(MAX_HEALTH, self.health + health)

    def lose(self, health: int, deed: Deed, cause: str) -> None:
        if self.health:
            self.health = max(0, self.health - health)
            self.cause = "" if self.health else cause
            self.note(deed, cause, health)

    def hit(self, cell: Cell, by: Monster) -> bool:
        """A monster's blow lands on a cell. Says whether anyone stood there."""
        if cell == self.cell:
            self.lose(max(1, by.damage - (PackItem.SHIELD in self.pack)), Deed.HURT, by.species)
        elif cell in self.monsters:
            self.harm(self.monsters[cell], by.damage, Deed.HARMED)
        else:
            return False
        return True

    def harm(self, monster: Monster, damage: int, deed: Deed) -> None:
        """With STRUCK it is the player's own doing."""
        own, (_, species, cell, health, *_) = deed is Deed.STRUCK, monster
        if species is Species.MINOTAUR:
            self.monsters[cell] = monster._replace(awake=True)
            self.note(Deed.GLANCED, species, at=cell)
        elif health > damage:
            self.monsters[cell] = monster._replace(health=health - damage, awake=True)
            self.note(deed, species, damage, None if own else cell)
        elif own:
            del self.monsters[cell]
            self.slain += 1
            self.note(Deed.DIED, species)
        else:
            self.outwit(monster, Deed.DIED)

    def outwit(self, monster: Monster, deed: Deed) -> None:
        del self.monsters[monster.cell]
        self.outwitted += 1
        self.note(deed, monster.species, at=monster.cell)

    def trick(self, minotaur: Monster, trick: Trick) -> None:
        if trick in self.tricks:
            self.note(Deed.UNFOOLED, trick)
            return
        self.tricks += (trick,)
        self.note(Deed.TRICKED, trick)
        if minotaur.health > 1:
            self.monsters[minotaur.cell] = minotaur._replace(health=minotaur.health - 1, awake=True)
        else:
            self.outwit(minotaur, Deed.DEFEATED)

    def place(self, monster: Monster, cell: Cell) -> Monster | None:
        """Moves a monster, and gives it back unless it has fallen down a hole."""
        del self.monsters[monster.cell]
        self.monsters[cell] = monster = monster._replace(cell=cell)
        if self.ground.kind(cell) not in HOLES:
            return monster
        self.outwit(monster, Deed.PLUNGED)
        return None

    def landing(self, origin: Cell, side: Direction) -> Cell:
        """Where a monster's step ends. It slides as the player does, but stops at any creature."""
        if way := self.ground.ways[origin].get(side):
            for cell in way.cells:
                if cell == self.cell or cell in self.monsters or self.ground.bars(cell):
                    break
                origin = cell
        return origin

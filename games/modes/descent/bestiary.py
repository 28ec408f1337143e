"""The monsters' numbers. Stored runs replay by them."""

from enum import StrEnum
from typing import NamedTuple

from mazehall.maps.geometry import Cell, Direction


class Species(StrEnum):
    WEASEL = "weasel"
    LONGHORN = "longhorn"
    PIKEMAN = "pikeman"
    ARCHER = "archer"
    JACKAL = "jackal"
    FUMEBALL = "fumeball"
    CRAB = "crab"
    STOMPER = "stomper"
    MINOTAUR = "minotaur"


class Attack(StrEnum):
    BITE = "bite"  # the next cell
    THRUST = "thrust"  # two cells in a line
    SWEEP = "sweep"  # every cell next to it
    SHOT = "shot"  # the first creature in a line
    CHARGE = "charge"  # the same, but it runs there
    BURST = "burst"  # every cell within two steps, and it dies


class Breed(NamedTuple):
    health: int
    damage: int
    attack: Attack
    speed: int = 1  # steps a turn
    recovery: int = 0  # turns of rest after a blow; for a charge, after one that hits nobody
    hearing: int = 3  # it wakes when the player is this many steps off, with no door between
    opens_doors: bool = False
    heavy: bool = False  # it can't be shoved
    shelled: bool = False  # a strike shoves it, and hurts only if it has no room to give way
    litter: int = 1  # how many are found together


BREEDS = {
    Species.WEASEL: Breed(1, 1, Attack.BITE, hearing=4, litter=3),
    Species.LONGHORN: Breed(3, 2, Attack.CHARGE, recovery=4, heavy=True),
    Species.PIKEMAN: Breed(3, 2, Attack.THRUST, recovery=1, opens_doors=True),
    Species.ARCHER: Breed(2, 2, Attack.SHOT, speed=0, recovery=2, hearing=5),
    Species.JACKAL: Breed(2, 1, Attack.BITE, speed=2, hearing=6, litter=2),
    Species.FUMEBALL: Breed(1, 3, Attack.BURST, speed=0),
    Species.CRAB: Breed(3, 2, Attack.BITE, shelled=True),
    Species.STOMPER: Breed(4, 3, Attack.SWEEP, recovery=2, opens_doors=True, heavy=True),
    Species.MINOTAUR: Breed(3, 3, Attack.CHARGE, recovery=1, hearing=10, heavy=True),
}


class Trick(StrEnum):
    """What can wound the minotaur. Each works once."""

    DOOR = "door"
    GATE = "gate"
    ICE = "ice"
    THUNDER = "thunder"


class Intent(StrEnum):
    ASLEEP = "asleep"
    RESTING = "resting"
    ALERT = "alert"
    STRIKING = "striking"


class Monster(NamedTuple):
    number: int  # unique on its floor
    species: Species
    cell: Cell
    health: int
    damage: int
    awake: bool = False
    rest: int = 0  # turns for which it will do nothing
    marks: tuple[Cell, ...] = ()  # where its blow lands, after the player's next turn
    side: Direction = Direction.NORTH  # the way that the blow goes

    @property
    def intent(self) -> Intent:
        if self.marks:
            return Intent.STRIKING
        if not self.awake:
            return Intent.ASLEEP
        return Intent.RESTING if self.rest else Intent.ALERT

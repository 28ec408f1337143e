"""A run's actions, its numbers, and what a snapshot holds of it. Stored runs replay by these."""

from enum import StrEnum
from typing import NamedTuple

from mazehall.games.engine.moves import FIRST_OWN_ACTION
from mazehall.games.modes.descent.bestiary import Monster, Trick
from mazehall.maps.geometry import Cell

PACK_SIZE = 4
WAIT = FIRST_OWN_ACTION
USES = range(WAIT + 1, WAIT + 1 + PACK_SIZE)  # by slot

MAX_HEALTH = 7
FALL_DAMAGE = 2
STAIRS_HEALTH = 1

# Light is counted in turns.
MAX_LIGHT = 200
START_LIGHT = 180
STAIRS_LIGHT = 35
TORCH_LIGHT = 25
LOW_LIGHT = 20
GLOOM_TURNS = 6  # with no light, the dark takes 1 health this often

LIT_REACH = 4  # of sight, and so of any monster's aim; in the dark it is `DARK_RANGE`

FLOOR_POINTS, GEM_POINTS, SLAIN_POINTS, OUTWITTED_POINTS = 100, 25, 10, 25
TRIUMPH_POINTS, HEALTH_POINTS = 1000, 20

# The causes of death that are not a `Species`.
DARK, FALL = "dark", "fall"


class PackItem(StrEnum):
    BALM = "balm"
    OIL = "oil"
    JAVELIN = "javelin"
    THUNDER = "thunder"
    POPPY = "poppy"
    CHART = "chart"
    SPADE = "spade"
    # These work for as long as they are in the pack.
    KNIFE = "knife"
    MAUL = "maul"
    SHIELD = "shield"
    SLIPPERS = "slippers"


BALM_HEALTH, OIL_LIGHT, POPPY_TURNS = 3, 60, 6
JAVELIN_DAMAGE, THUNDER_DAMAGE, KNIFE_DAMAGE = 2, 3, 3
MUFFLED = 3  # the most steps from which a monster can follow slippers

Pack = tuple[PackItem | None, ...]
Loot = tuple[tuple[Cell, PackItem], ...]


class Deed(StrEnum):
    """What can happen in a turn."""

    # By or to the player.
    TOOK = "took"
    LEFT = "left"
    NO_ROOM = "no room"
    USED = "used"
    HURT = "hurt"
    CHILLED = "chilled"
    FELL = "fell"
    DESCENDED = "descended"
    KINDLED = "kindled"
    GUTTERED = "guttered"
    DARKENED = "darkened"
    STRUCK = "struck"
    GLANCED = "glanced"
    # By or to a monster.
    WOKE = "woke"
    MISSED = "missed"
    CRASHED = "crashed"
    SHOVED = "shoved"
    HARMED = "harmed"
    DIED = "died"
    PLUNGED = "plunged"
    CRUSHED = "crushed"
    TRICKED = "tricked"
    UNFOOLED = "unfooled"
    DEFEATED = "defeated"


class Note(NamedTuple):
    deed: Deed
    subject: str = ""  # a species, an item or a trick
    amount: int = 0
    cell: Cell | None = None  # if the player knows of it only by seeing that cell


class Hero(NamedTuple):
    """What the player knows of themself."""

    health: int
    light: int
    gloom: int  # turns in the dark since it last took health
    pack: Pack
    turns: int
    slain: int  # by the player's own hand or items
    outwitted: int  # by the floor, or by another monster
    tricks: tuple[Trick, ...]  # that the minotaur has fallen for
    charted: bool  # whether a chart has shown this floor
    cause: str  # of death: a `Species`, DARK or FALL

    @property
    def dark_strikes(self) -> bool:
        """Whether the dark will take health after the next turn."""
        return self.gloom == GLOOM_TURNS - 1


class DescentState(NamedTuple):
    """The whole truth of the floor that the player is on."""

    hero: Hero
    monsters: tuple[Monster, ...]
    loot: Loot
    clues: tuple[Cell, ...]  # each has a hidden passage in one of its walls
    notes: tuple[Note, ...]  # of the latest turn

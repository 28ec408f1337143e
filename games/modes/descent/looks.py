"""How monsters, items and marks look, and what `?` says of them."""

from functools import cache
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.figure import Figure, Look, Paint, Shape
from mazehall.games.frame import Ink
from mazehall.games.modes.descent import state
from mazehall.games.modes.descent.bestiary import Intent, Monster, Species
from mazehall.games.modes.descent.state import Item
from mazehall.games.modes.minotaur.looks import MINOTAUR
from mazehall.maps.geometry import Cell


class Entry(NamedTuple):
    name: str
    glyph: str  # in ASCII, and unlike that of any thing
    ink: Ink
    about: str
    article: str = "a"

    @property
    def phrase(self) -> str:
        return f"{self.article} {self.name}".lstrip()


MONSTERS = {
    Species.WEASEL: Entry(
        "weasel", "W", theme.CLAY,
        "One strike kills it, but it hunts in threes. Meet them where they must queue.",
    ),
    Species.LONGHORN: Entry(
        "longhorn", "L", theme.AMBER,
        "It charges down any straight line. Step aside, and it runs on into a wall or a pit.",
    ),
    Species.PIKEMAN: Entry(
        "pikeman", "P", theme.MIST,
        "His pike reaches two cells, and then he needs a turn. Wait for him round a corner.",
    ),
    Species.ARCHER: Entry(
        "archer", "A", theme.LEAF,
        "She never moves, and takes two turns to reload. Her arrow hits whoever is first in line.",
        "an",
    ),
    Species.JACKAL: Entry(
        "jackal", "J", theme.GOLD,
        "It hears you from afar and runs two cells a turn. It can't bite through a door; you can.",
    ),
    Species.FUMEBALL: Entry(
        "fumeball", "F", theme.VIOLET,
        "Come within two steps and it swells, to burst over as many. It hurts monsters too.",
    ),
    Species.CRAB: Entry(
        "crab", "C", theme.TEAL,
        "Strikes only shove it, unless its back is to a wall. Shove it into a pit, or on to ice.",
    ),
    Species.STOMPER: Entry(
        "stomper", "S", theme.STONE,
        "It stamps on every cell beside it, and then rests for two turns. Step away, then in.",
    ),
    Species.MINOTAUR: Entry(
        "minotaur", MINOTAUR.glyph, theme.BLOOD,
        "No weapon hurts it, but its own charge can: into a door, into a shut gate, or on ice into"
        " a wall. It falls for each trick once. It carries the gold key.",
        "the",
    ),
}  # fmt: skip

ITEMS = {
    Item.BALM: Entry("balm", "a", theme.MOSS, f"Gives back {state.BALM_HEALTH} health."),
    Item.OIL: Entry("oil", "f", theme.AMBER, f"Gives {state.OIL_LIGHT} turns of light.", "some"),
    Item.JAVELIN: Entry(
        "javelin", "j", theme.MIST,
        f"Does {state.JAVELIN_DAMAGE} to the nearest monster in a line. You can pick it up again.",
    ),
    Item.THUNDER: Entry(
        "thunderpot", "t", theme.BLOOD,
        f"Does {state.THUNDER_DAMAGE} to every monster within two steps, even the minotaur.",
    ),
    Item.POPPY: Entry(
        "poppy", "q", theme.VIOLET,
        f"Dazes every monster within two steps for {state.POPPY_TURNS} turns.",
    ),
    Item.CHART: Entry("chart", "c", theme.WATER, "Shows this floor, and where its items lie."),
    Item.SPADE: Entry("spade", "w", theme.CLAY, "Digs down at once, to the foot of the stairs."),
    Item.KNIFE: Entry(
        "knife", "k", theme.TEXT,
        f"While you carry it, you do {state.KNIFE_DAMAGE} to a monster that isn't about to strike.",
    ),
    Item.MAUL: Entry(
        "maul", "m", theme.STONE,
        "While you carry it, your strikes shove all but the largest monsters, and spoil their aim.",
    ),
    Item.SHIELD: Entry(
        "shield", ")", theme.GOLD, "While you carry it, heavy blows cost 1 health less."
    ),
    Item.SLIPPERS: Entry(
        "slippers", "s", theme.TEAL,
        "While you carry them, sleepers hear you only from the next cell, and pursuers lose you"
        f" beyond {state.MUFFLED} steps.",
        "some",
    ),
}  # fmt: skip

# The glyph of an intention is for a list of monsters. On the map, a striking one fills its cell.
INTENTS = {
    Intent.ASLEEP: Entry("asleep", "z", theme.ASH, "It wakes if you come near. Doors muffle you."),
    Intent.RESTING: Entry("resting", "~", theme.MIST, "It will do nothing after your next turn."),
    Intent.ALERT: Entry("alert", ".", theme.AMBER, "It may move and take aim, but not yet strike."),
    Intent.STRIKING: Entry(
        "about to strike", "!", theme.BLOOD, "After your next turn, it hits the marked cells."
    ),
}

MARK = Entry("coming blow", "x", theme.BLOOD, "Whoever stands here after your next turn is hit.")
CLUE = Entry("scuffed floor", ",", theme.VIOLET, "One of these walls is false. Trying is free.")
GRAVE = Entry("grave", "+", theme.ASH, "Another player fell here. It does nothing.")

_BEAST = Shape(0.5, ((Paint.INK, "-40,10 40,100"), (Paint.FIRE, "10,35 22,47")))
_BUNDLE = Shape(0.2, ((Paint.INK, "0,0 50,50 0,100"),))
_FLAT = Shape(0.06, ((Paint.INK, "-300,0 300,100"),))
_STONE = Shape(0.35, ((Paint.INK, "0,0 20,5 30,25 30,100 0,100"),))


def _look(name: str, rank: int, words: str, glyph: str, shape: Shape, solid: bool = False) -> Look:
    sprites = ((glyph * 3,), (glyph * 3,) * 2, (glyph,))
    return Look(name, rank, words, sprites, shape, glyph, solid)


@cache
def monster_look(species: Species, intent: Intent) -> Look:
    entry, striking = MONSTERS[species], intent is Intent.STRIKING
    words = f"{entry.phrase.capitalize()}, {INTENTS[intent].name},"
    name = f"{species} {intent}"
    if species is Species.MINOTAUR:
        return Look(name, 6, words, MINOTAUR.sprites, MINOTAUR.shape, entry.glyph, striking)
    return _look(name, 6, words, entry.glyph, _BEAST, striking)


ITEM_LOOKS = {
    item: _look(item, 1, entry.phrase.capitalize(), entry.glyph, _BUNDLE)
    for item, entry in ITEMS.items()
}
MARK_LOOK = _look("mark", 2, "A coming blow", MARK.glyph, _FLAT)
CLUE_LOOK = _look("clue", 0, "A scuffed floor", CLUE.glyph, _FLAT)
GRAVE_LOOK = _look("grave", 0, "The grave of {}", GRAVE.glyph, _STONE)


def monster_figure(monster: Monster, floor: int) -> Figure:
    ink = MONSTERS[monster.species].ink if monster.awake else theme.ASH
    return Figure(monster_look(monster.species, monster.intent), monster.cell, ink, floor=floor)


def grave(name: str, cell: Cell, floor: int) -> Figure:
    """For `DescentSight.graves`."""
    return Figure(GRAVE_LOOK, cell, GRAVE.ink, name, floor=floor)


def figures(
    monsters: tuple[Monster, ...], loot: state.Loot, clues: tuple[Cell, ...], floor: int
) -> list[Figure]:
    """The lowest rank first."""
    marks = sorted({cell for monster in monsters for cell in monster.marks})
    return [
        *(Figure(CLUE_LOOK, cell, CLUE.ink, floor=floor) for cell in clues),
        *(Figure(ITEM_LOOKS[item], cell, ITEMS[item].ink, floor=floor) for cell, item in loot),
        *(Figure(MARK_LOOK, cell, MARK.ink, floor=floor) for cell in marks),
        *(monster_figure(monster, floor) for monster in monsters),
    ]

"""How monsters, items and marks look, and what `?` says of them."""

from functools import cache
from typing import NamedTuple

from mazehall.games import theme
from mazehall.games.figure import Figure, Look
from mazehall.games.frame import Ink
from mazehall.games.modes.descent import state
from mazehall.games.modes.descent.art import items, poses
from mazehall.games.modes.descent.art.monsters import DRAWINGS
from mazehall.games.modes.descent.bestiary import Intent, Monster, Species
from mazehall.games.modes.descent.state import PackItem
from mazehall.maps.geometry import Cell


class Entry(NamedTuple):
    name: str
    glyph: str  # unlike any other, also in ASCII and on a Commodore, which has one case
    ink: Ink
    about: str
    article: str = "a"

    @property
    def phrase(self) -> str:
        return f"{self.article} {self.name}".lstrip()


MONSTERS = {
    Species.WEASEL: Entry(
        "weasel", "W", Ink(0xFFD7AF, 15),
        "One strike kills it, but it hunts in threes. Meet them where they must queue.",
    ),
    Species.LONGHORN: Entry(
        "longhorn", "L", Ink(0xFF8700, 3),
        "It charges down any straight line. Step aside, and it runs on into a wall or a pit.",
    ),
    Species.PIKEMAN: Entry(
        "pikeman", "K", Ink(0x00AFFF, 12),
        "His pike reaches two cells, and then he needs a turn. Step aside, and then close in.",
    ),
    Species.ARCHER: Entry(
        "archer", "A", Ink(0xFF5FAF, 13),
        "She never moves, and takes two turns to reload. Her arrow hits whoever is first in line.",
        "an",
    ),
    Species.JACKAL: Entry(
        "jackal", "J", Ink(0xFFD700, 11),
        "It hears you from afar and runs two cells a turn. When it is next to you, step through a"
        " door: you can strike through one, and it can't.",
    ),
    Species.FUMEBALL: Entry(
        "fumeball", "F", Ink(0x87FF00, 10),
        "Come within two steps and it swells, to burst over as many. It hurts monsters too.",
    ),
    Species.CRAB: Entry(
        "crab", "C", Ink(0x00D7AF, 14),
        "Strikes only shove it. With its back to a wall they hurt, but it bites back. Shove it into"
        " a pit, or leave it behind a door.",
    ),
    Species.STOMPER: Entry(
        "stomper", "S", Ink(0xAF87FF, 5),
        "It stamps on every cell beside it, and then rests for two turns. Step away, then in.",
    ),
    Species.MINOTAUR: Entry(
        "minotaur", "M", theme.BLOOD,
        "No weapon hurts it, but its own charge can: into a door, into a shut gate, or on ice into"
        " a wall. It falls for each trick once, is quicker after two, and has the gold key.",
        "the",
    ),
}  # fmt: skip

ITEMS = {
    PackItem.BALM: Entry("balm", "♥", theme.MOSS, f"Gives back {state.BALM_HEALTH} health."),
    PackItem.OIL: Entry(
        "oil", "0", theme.AMBER, f"Gives {state.OIL_LIGHT} turns of light.", "some"
    ),
    PackItem.JAVELIN: Entry(
        "javelin", "(", theme.MIST,
        f"Does {state.JAVELIN_DAMAGE} to the nearest monster in a line. You can pick it up again.",
    ),
    PackItem.THUNDER: Entry(
        "thunderpot", "Q", theme.BLOOD,
        f"Does {state.THUNDER_DAMAGE} to every monster within two steps, even the minotaur.",
    ),
    PackItem.POPPY: Entry(
        "poppy", "%", theme.VIOLET,
        f"Dazes every monster within two steps for {state.POPPY_TURNS} turns.",
    ),
    PackItem.CHART: Entry("chart", "[", theme.WATER, "Shows this floor, and where its items lie."),
    PackItem.SPADE: Entry(
        "spade", "♠", theme.MIST, "Digs down at once, to the foot of the stairs."
    ),
    PackItem.KNIFE: Entry(
        "knife", "†", theme.TEXT,
        f"While you carry it, you do {state.KNIFE_DAMAGE} to a monster that isn't about to strike.",
    ),
    PackItem.MAUL: Entry(
        "maul", "t", theme.STONE,
        "While you carry it, your strikes shove all but the largest monsters, and spoil their aim.",
    ),
    PackItem.SHIELD: Entry(
        "shield", ")", theme.GOLD, "While you carry it, heavy blows cost 1 health less."
    ),
    PackItem.SLIPPERS: Entry(
        "slippers", '"', theme.TEAL,
        "While you carry them, sleepers hear you only from the next cell, and pursuers lose you"
        f" beyond {state.MUFFLED} steps.",
        "some",
    ),
}  # fmt: skip

# The glyph of an intention is for a list of monsters.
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
GRAVE = Entry("grave", "∩", theme.ASH, "Another player fell here. It does nothing.")

_OFF_GUARD = (Intent.ASLEEP, Intent.RESTING)
_UNDERFOOT = -1  # the rank of what lies flat, so that nobody stands aside for it


@cache
def monster_look(species: Species, intent: Intent) -> Look:
    """From above it is a small letter while off guard, and fills its cell when about to strike."""
    entry, drawing = MONSTERS[species], DRAWINGS[species]
    return Look(
        f"{species} {intent}",
        rank=6,
        words=f"{entry.phrase.capitalize()}, {INTENTS[intent].name},",
        sprites=poses.sprites(drawing, intent),
        shape=poses.shape(drawing, intent),
        glyph=entry.glyph.lower() if intent in _OFF_GUARD else entry.glyph,
        solid=intent is Intent.STRIKING,
    )


ITEM_LOOKS = {
    item: Look(item, 1, entry.phrase.capitalize(), *items.ITEMS[item], entry.glyph)
    for item, entry in ITEMS.items()
}
MARK_LOOK = Look("mark", _UNDERFOOT, "A coming blow", *items.MARK, MARK.glyph)
CLUE_LOOK = Look("clue", _UNDERFOOT, "A scuffed floor", *items.CLUE, CLUE.glyph)
GRAVE_LOOK = Look("grave", 0, "The grave of {}", *items.GRAVE, GRAVE.glyph)


def monster_figure(monster: Monster, floor: int) -> Figure:
    ink = MONSTERS[monster.species].ink
    if monster.intent in _OFF_GUARD:  # grey in 16 colours, since a Commodore has no small letters
        ink = ink._replace(basic=theme.ASH.basic)
    return Figure(monster_look(monster.species, monster.intent), monster.cell, ink, floor=floor)


def grave(name: str, cell: Cell, floor: int) -> Figure:
    """For `DescentSight.graves`."""
    return Figure(GRAVE_LOOK, cell, GRAVE.ink, name, floor=floor)


def figures(
    monsters: tuple[Monster, ...], loot: state.Loot, clues: tuple[Cell, ...], floor: int
) -> list[Figure]:
    """From above, a later one hides an earlier one."""
    marks = sorted({cell for monster in monsters for cell in monster.marks})
    return [
        *(Figure(CLUE_LOOK, cell, CLUE.ink, floor=floor) for cell in clues),
        *(Figure(ITEM_LOOKS[item], cell, ITEMS[item].ink, floor=floor) for cell, item in loot),
        *(Figure(MARK_LOOK, cell, MARK.ink, floor=floor) for cell in marks),
        *(monster_figure(monster, floor) for monster in monsters),
    ]

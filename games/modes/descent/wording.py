"""What the player of a descent is told. All of it comes from their sight."""

from collections.abc import Iterator, Sequence

from mazehall.games.engine.events import Event, News, Stepped
from mazehall.games.engine.moves import View
from mazehall.games.modes.descent import looks, state
from mazehall.games.modes.descent.bestiary import BREEDS, Attack, Monster, Species, Trick
from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.looks import INTENTS, ITEMS, MONSTERS, Entry
from mazehall.games.modes.descent.rules import ACTED, REFUSED
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.modes.descent.state import Deed, Hero, Note, PackItem
from mazehall.games.modes.solo import remark
from mazehall.games.perception.hints import hint
from mazehall.games.views.things import telling
from mazehall.maps.geometry import Edge, cells_apart
from mazehall.maps.things import ThingKind

BRIEF = "Go down eight floors, and take the minotaur's hoard."
NO_USE = "That is of no use now."

_TOLD_BY_NOTES = (ThingKind.TORCH, ThingKind.DOWN, ThingKind.PIT)
_SENTENCES = {
    Deed.TOOK: "You take the {name}: key {amount}.",
    Deed.LEFT: "You leave the {name}.",
    Deed.NO_ROOM: "No room for the {name}. 1-4 uses or swaps an item.",
    Deed.HURT: "The {name} {hits} you for {amount}.",
    Deed.CHILLED: "The dark takes {amount} health.",
    Deed.FELL: "You fall down a pit, and lose {amount} health.",
    Deed.KINDLED: "A torch: {amount} more light.",
    Deed.GUTTERED: "Your light is low.",
    Deed.DARKENED: "Your light goes out.",
    Deed.STRUCK: "You strike the {name} for {amount}.",
    Deed.GLANCED: "The {name} is unhurt.",
    Deed.WOKE: "The {name} wakes.",
    Deed.MISSED: "The {name} misses you.",
    Deed.CRASHED: "The {name} crashes, and reels.",
    Deed.SHOVED: "You shove the {name} back.",
    Deed.HARMED: "The {name} is hit for {amount}.",
    Deed.DIED: "The {name} dies.",
    Deed.PLUNGED: "The {name} falls out of sight.",
    Deed.CRUSHED: "The gate crushes the {name}.",
    Deed.UNFOOLED: "The minotaur is wise to the {name} now.",
    Deed.DEFEATED: "The minotaur falls! You take its gold key.",
}
_HITS = {
    Attack.BITE: "bites",
    Attack.THRUST: "spears",
    Attack.SWEEP: "stamps on",
    Attack.SHOT: "shoots",
    Attack.CHARGE: "gores",
    Attack.BURST: "chokes",
}
_USED = {
    PackItem.BALM: "The balm soothes you.",
    PackItem.OIL: "You fill your lamp.",
    PackItem.JAVELIN: "You throw the javelin.",
    PackItem.THUNDER: "Thunder!",
    PackItem.POPPY: "Poppy dust dazes all that are near.",
    PackItem.CHART: "The chart shows this floor.",
    PackItem.SPADE: "You dig down.",
}
_TRICKS = {
    Trick.DOOR: "The minotaur breaks a horn on the door!",
    Trick.GATE: "The gate's iron wounds the minotaur!",
    Trick.ICE: "The minotaur skids into the wall!",
    Trick.THUNDER: "The minotaur staggers!",
}
_DEATHS: dict[str, str] = {
    Species.WEASEL: "Bitten by weasels",
    Species.LONGHORN: "Gored by a longhorn",
    Species.PIKEMAN: "Speared by a pikeman",
    Species.ARCHER: "Shot by an archer",
    Species.JACKAL: "Run down by a jackal",
    Species.FUMEBALL: "Choked by a fumeball",
    Species.CRAB: "Pinched by a crab",
    Species.STOMPER: "Flattened by a stomper",
    Species.MINOTAUR: "Gored by the minotaur",
    state.DARK: "Taken by the dark",
    state.FALL: "Killed by a fall",
}


def told(sight: DescentSight, events: Sequence[Event]) -> list[str]:
    """What a key did. Nothing for a turn on the spot, so that the last words may stay."""
    kinds = {event.kind for event in events if isinstance(event, News)}
    if REFUSED in kinds:
        return [NO_USE]
    if ACTED in kinds:
        found = any(isinstance(one, Stepped) and one.edge is Edge.HIDDEN for one in events)
        return ["A hidden passage!", *happenings(sight)] if found else happenings(sight)
    return [words] if (words := remark(events, sight)) else []


def happenings(sight: DescentSight) -> list[str]:
    """The latest turn, in sentences. It needs no events, so it serves a watcher too."""
    met = tuple(one for one in sight.actor.met if one.thing.kind not in _TOLD_BY_NOTES)
    things = [telling.told(sight.actor._replace(met=met))] if met else []
    clue = ["Scuffs here lead into a wall."] if sight.pose.cell in sight.clues else []
    return things + [_sentence(note) for note in _noteworthy(sight.notes)] + clue


def _noteworthy(notes: Sequence[Note]) -> Iterator[Note]:
    """Each harm and death counts, but two monsters of a kind that wake or miss are told once."""
    told = set()
    for note in notes:
        if (gist := note[:2]) not in told or note.deed not in (Deed.WOKE, Deed.MISSED):
            told.add(gist)
            yield note


def _sentence(note: Note) -> str:
    deed, subject, amount, _ = note
    if deed is Deed.USED:
        return _USED[PackItem(subject)]
    if deed is Deed.TRICKED:
        return _TRICKS[Trick(subject)]
    if deed is Deed.DESCENDED:
        return f"Floor {amount}: {DEPTHS[amount - 1].name}."
    if deed is Deed.MISSED and subject == Species.FUMEBALL:
        return "The fumeball bursts."
    if deed in (Deed.TOOK, Deed.LEFT, Deed.NO_ROOM):
        subject = ITEMS[PackItem(subject)].name
    hits = _HITS[BREEDS[Species(subject)].attack] if deed is Deed.HURT else ""
    return _SENTENCES[deed].format(name=subject, amount=amount, hits=hits)


def warnings(sight: DescentSight) -> list[str]:
    """Each coming blow; in first person, also each monster that is next to the player or behind."""
    lines = ["The dark is about to strike."] if sight.hero.dark_strikes else []
    here, first_person = sight.pose.cell, sight.view is View.FIRST_PERSON
    for monster in sight.monsters:
        where, name = whereabouts(sight, monster), monster.species.capitalize()
        near = cells_apart(monster.cell, here) == 1
        if monster.marks:
            lines.append(f"{name} {where}: about to strike!")
        elif first_person and (near or not where.endswith("ahead")):
            lines.append(f"{name} {where}, {INTENTS[monster.intent].name}.")
    return lines


def whereabouts(sight: DescentSight, monster: Monster) -> str:
    """Such as "2 to the left" or, from above, "1 to the north"."""
    here, facing = sight.pose
    bearing = hint(here, [monster.cell])
    assert bearing
    toward = bearing.worded(facing if sight.view is View.FIRST_PERSON else None).toward
    return f"{cells_apart(monster.cell, here)} {toward}"


def explained(sight: DescentSight) -> list[tuple[Entry, str]]:
    """For `?`: each sort of monster, intention, item and mark in sight or in the pack, once."""
    rows: dict[Entry, str] = {}
    for monster in sight.monsters:
        entry, breed = MONSTERS[monster.species], BREEDS[monster.species]
        doors = " It opens doors." if breed.opens_doors else ""
        rows[entry] = f"Health {breed.health}, hits for {monster.damage}. {entry.about}{doors}"
    shown = {figure.look for figure in sight.figures}
    marks = (looks.MARK_LOOK, looks.MARK), (looks.CLUE_LOOK, looks.CLUE)
    others = (
        *(INTENTS[monster.intent] for monster in sight.monsters),
        *(entry for look, entry in (*marks, (looks.GRAVE_LOOK, looks.GRAVE)) if look in shown),
        *(ITEMS[item] for item in (*(item for _, item in sight.loot), *sight.hero.pack) if item),
    )
    return list((rows | {entry: entry.about for entry in others}).items())


def fate(hero: Hero, floor: int, *, won: bool) -> str:
    """How a run ended, for a tombstone or a board."""
    if won:
        return "Took the minotaur's hoard"
    return f"{_DEATHS.get(hero.cause, 'Gave up')} on floor {floor}"

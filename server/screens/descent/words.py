"""A descent as plain text: for line mode, screen readers, pipes, and the page behind `?`."""

from collections.abc import Sequence

from mazehall.games.engine.snapshot import Status
from mazehall.games.frame import Style
from mazehall.games.modes.descent import looks, state, wording
from mazehall.games.modes.descent.bestiary import Monster
from mazehall.games.modes.descent.floors.depths import DEPTHS
from mazehall.games.modes.descent.sight import DescentSight
from mazehall.games.views.things.table import by_glyph, look_of
from mazehall.games.views.things.telling import keys_held
from mazehall.maps.things import ThingKind
from mazehall.server.screens.page import Legends
from mazehall.server.store.descents import Public

UNDERFOOT = "Your cell is marked!"
IN_SIGHT = "In sight, or in your pack"
RULES = f"""\
The Descent:
{wording.BRIEF} You have one life.
The world moves only when you step, strike, wait or use an item. Turning is free.
Every blow is marked a turn before it lands: step off the mark, or kill what aims it.
Light burns by 1 a turn. With none, the dark takes health. Stairs and torches give more."""


def warnings(sight: DescentSight) -> list[str]:
    if sight.actor.done:
        return []
    return [UNDERFOOT] * sight.threatened + wording.warnings(sight)


def witnessed(sight: DescentSight) -> list[str]:
    """What a watcher is told of the latest turn."""
    if not sight.actor.done:
        return wording.happenings(sight)
    won = sight.hero.health > 0 and sight.actor.status is Status.FINISHED
    return [f"{wording.fate(sight.hero, sight.floor, won=won)}."]


def passages(seen: str, sight: DescentSight, told: Sequence[str]) -> list[str]:
    """The first is what to say after each key. The other seldom changes."""
    hero, actor = sight.hero, sight.actor
    vitals = f"Health {hero.health} of {state.MAX_HEALTH}. Light {hero.light}."
    now = " ".join(told), " ".join(warnings(sight))
    # A picture would push the words off a small screen, and a long description would delay them.
    parts = (seen, *now, vitals) if "\n" in seen else (*now, seen, vitals)
    pack = [f"{n} {looks.ITEMS[item].name}" for n, item in enumerate(hero.pack, 1) if item]
    keys = ", ".join(key.colour.word for key in keys_held(actor))
    facts = f"Floor {sight.floor} of {sight.floors}. Score {actor.score}."
    facts += f" Pack: {', '.join(pack) or 'empty'}." + (f" Keys: {keys}." if keys else "")
    return ["\n".join(filter(None, parts)), facts]


def floor_name(floor: int) -> str:
    return DEPTHS[floor - 1].name


def explanation(sight: DescentSight, graves: Sequence[Public]) -> tuple[str, Legends]:
    """All that is in sight or in the pack, and the style of each glyph."""
    entries = wording.explained(sight)
    rows = [(one.glyph, Style(one.ink, bold=True), one.name, about) for one, about in entries]
    things = by_glyph(frozenset(thing for _, thing in sight.things_in_view()))
    for glyph, thing in things.items():
        look = look_of(thing)
        rows.append((glyph, look.style, look.words, _THINGS.get(thing.kind, look.use)))
    known = {figure.cell for figure in sight.figures if figure.look == looks.GRAVE_LOOK}
    here = (one for one in graves if one.ending.floor == sight.floor)
    sections = {
        "Near you": [_sighting(sight, monster) for monster in sight.monsters],
        IN_SIGHT: [f"  {glyph:4}{name.capitalize()}: {about}" for glyph, _, name, about in rows],
        "Graves": [
            f"{one.name}: {one.ending.fate.lower()}."
            for one in here
            if (one.ending.x, one.ending.y) in known
        ],
    }
    text = ["\n".join([f"{title}:", *lines]) for title, lines in sections.items() if lines]
    styles = {glyph: style for glyph, style, *_ in reversed(rows)}
    return "\n\n".join([*text, RULES]), {f"{IN_SIGHT}:": styles}


def _sighting(sight: DescentSight, monster: Monster) -> str:
    where, intent = wording.whereabouts(sight, monster), looks.INTENTS[monster.intent].name
    return f"{monster.species.capitalize()} {where}: {intent}, health {monster.health}."


# What these do in a descent, where it differs from any other map.
_THINGS = {
    ThingKind.TORCH: f"gives {state.TORCH_LIGHT} light",
    ThingKind.DOWN: f"to the next floor, for good. They give {state.STAIRS_LIGHT} light"
    f" and {state.STAIRS_HEALTH} health",
    ThingKind.PIT: f"a quick way down, which costs {state.FALL_DAMAGE} health",
    ThingKind.GEM: f"worth {state.GEM_POINTS} points",
}

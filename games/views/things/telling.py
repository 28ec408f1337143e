"""What a player is told of the things that they meet and hold."""

from mazehall.games.engine.events import Met
from mazehall.games.engine.snapshot import Actor
from mazehall.games.perception.seen_thing import SeenThing
from mazehall.games.perception.sight import Sight
from mazehall.games.views.things.finds import SIGN_SAYS
from mazehall.games.views.things.table import by_glyph, look_of
from mazehall.games.words import counted
from mazehall.maps.geometry import Position, offset_in_words
from mazehall.maps.step import Verb
from mazehall.maps.things import COLOURS, ThingKind

_PLAYER = {"You": "You", "you": "you", "Your": "Your"}
_SOMEONE_ELSE = {"You": "They", "you": "them", "Your": "Their"}


def told(actor: Actor, *, onlooking: bool = False) -> str:
    """What things did in an actor's latest move. It may hold a sign's text, which is a user's."""
    person = _SOMEONE_ELSE if onlooking else _PLAYER
    return " ".join(_sentence(met, actor, person) for met in actor.met)


def latest(sight: Sight, *, onlooking: bool = False) -> str:
    """The same, but a lock is said to open only the first time."""
    actor = sight.actor
    if sight.revisits:
        actor = actor._replace(met=tuple(met for met in actor.met if met.verb is not Verb.PASSED))
    return told(actor, onlooking=onlooking)


def with_sign(remark: str, sight: Sight) -> str:
    """A sign stays readable for as long as the player stands on it, however they turn or bump."""
    words = sight.sign and SIGN_SAYS + sight.sign
    return remark if words in remark else f"{remark} {words}".lstrip()


def keys_held(actor: Actor) -> list[SeenThing]:
    return [SeenThing(ThingKind.KEY, colour) for colour in COLOURS if actor.held.keys & colour]


def holdings(sight: Sight) -> str:
    """The floor, keys and gems, where the map has such."""
    actor, sentences = sight.actor, []
    if sight.floors > 1:
        sentences.append(f"Floor {actor.floor} of {sight.floors}.")
    if has_any(sight, ThingKind.KEY):
        sentences.append(
            f"Keys held: {', '.join(k.colour.word for k in keys_held(actor)) or 'none'}."
        )
    if sight.gems:
        sentences.append(f"Gems {actor.held.gems} of {sight.gems}.")
    if sight.dark:
        sentences.append("It is dark.")
    return " ".join(sentences)


def has_any(sight: Sight, *kinds: ThingKind) -> bool:
    return any(thing.kind in kinds for thing in sight.sorts_of_thing)


def legend(sight: Sight) -> str:
    """Each glyph that a thing of this map may have, with its words."""
    things = by_glyph(sight.sorts_of_thing)
    return ", ".join(f"{glyph} is {look_of(thing).words}" for glyph, thing in things.items())


def _sentence(met: Met, actor: Actor, person: dict[str, str]) -> str:
    thing = met.thing
    look = look_of(SeenThing(thing.kind, thing.colour, shut=met.verb is Verb.STOPPED))
    if met.verb is Verb.STOPPED:
        return f"{look.words.capitalize()} stops {person['you']}."
    return look.told.format(
        **person,
        name=thing.name,
        colour=thing.colour.word,
        floor=actor.floor,
        way=_way(met.at, actor.position),
        cells=counted(actor.last_step.length if actor.last_step else 0, "cell"),
        text=thing.text,
    )


def _way(start: Position, end: Position) -> str:
    if start.floor != end.floor:
        return f"on floor {end.floor}"
    return offset_in_words(start.cell, end.cell)

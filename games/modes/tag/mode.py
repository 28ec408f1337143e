"""Tag, as players meet it."""

from typing import ClassVar

from mazehall.games.engine.moves import View
from mazehall.games.engine.snapshot import Actor, Snapshot
from mazehall.games.figure import Look
from mazehall.games.looks import PLAYER
from mazehall.games.modes.mode import Mode, Notice, just_happened
from mazehall.games.modes.tag.bot import Tagger
from mazehall.games.modes.tag.looks import IT
from mazehall.games.modes.tag.rules import DOZED, HEAD_START, MADE_IT, TAGGED, TagRules, TagState
from mazehall.games.modes.tag.senses import TagSenses, senses
from mazehall.games.perception.hints import Reach
from mazehall.maps.geometry import Direction


class Tag(Mode):
    name = "tag"
    rules = TagRules
    state_type = TagState
    tactics = Tagger
    shows_goals = False
    brief = "Keep moving and keep away from It: the least time as It wins."
    legend = "A letter is another player, and ! is It."
    headlines: ClassVar = {
        TAGGED: "{other} tagged {seat}.",
        MADE_IT: "{seat} is It.",
        DOZED: "{seat} dozed off.",
    }
    map_sizes: ClassVar = {View.FIRST_PERSON: ((9, 6), (19, 11)), View.ABOVE: ((30, 15), (74, 25))}

    def look_of(self, snapshot: Snapshot, seat: int) -> Look:
        return IT if seat == snapshot.state.it else PLAYER

    def senses(self, snapshot: Snapshot, seat: int) -> TagSenses:
        return senses(snapshot, seat)

    def advice(self, snapshot: Snapshot, seat: int, facing: Direction | None) -> Notice:
        is_it, safe, dozing, _, danger, quarry = senses(snapshot, seat)
        if dozing:
            return Notice("Move! Your clock runs while you doze.", 2, "WAKE UP")
        if is_it and just_happened(TAGGED, snapshot, seat, HEAD_START):
            return Notice("Tagged! You're It. Count to one...", 3, "TAGGED")
        if is_it:
            lead = f"Steps {quarry.worded(facing).where}" if quarry else "Nobody to tag yet"
            return Notice(f"You're It! {lead}.", 2, "YOU ARE IT")
        if safe:
            return Notice("Run! You're safe for a moment.", 0, "FREE")
        if not danger:
            return Notice("Keep moving, and keep away from It.")
        shout = "HUNTED" if danger.reach <= Reach.NEAR else ""
        return Notice(f"It is {danger.worded(facing).where}!", danger.alarm, shout)

    def facts(self, actor: Actor) -> dict[str, int]:
        return {"seconds_as_it": actor.score}

    def standing(self, snapshot: Snapshot, seat: int) -> Notice:
        seconds = f"{snapshot.actors[seat].score}s"
        return Notice(f"IT {seconds}", 2) if seat == snapshot.state.it else Notice(seconds)

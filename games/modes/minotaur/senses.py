"""What a player in the minotaur's maze can tell without seeing."""

from typing import NamedTuple

from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.modes.minotaur.rules import MinotaurState
from mazehall.games.perception.hints import Hint, hint, within_earshot


class MinotaurSenses(NamedTuple):
    safe: bool
    danger: Hint | None
    hunting: bool
    cry: Hint | None  # of the nearest captive
    glint: Hint | None  # of the nearest treasure
    exit: Hint | None  # once it is open
    # The standings and the news tell these.
    captives: int
    team: int  # who are still free
    treasure_left: int
    treasure_taken: int


def senses(snapshot: Snapshot, seat: int) -> MinotaurSenses:
    state: MinotaurState = snapshot.state
    actors, me = snapshot.actors, snapshot.actors[seat]
    cell, captives = me.pose.cell, [a.pose.cell for a in actors if a.status is Status.HELD]
    return MinotaurSenses(
        safe=seat in state.safe,
        danger=within_earshot(cell, state.minotaur) if me.status is Status.PLAYING else None,
        hunting=state.hunting,
        cry=hint(cell, captives),
        glint=hint(cell, state.treasure),
        exit=hint(cell, [state.exit] if state.exit else []),
        captives=len(captives),
        team=sum(actor.status is Status.PLAYING for actor in actors),
        treasure_left=len(state.treasure),
        treasure_taken=sum(actor.score for actor in actors),
    )

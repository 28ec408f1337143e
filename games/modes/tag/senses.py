"""What a player in tag can tell without seeing."""

from typing import NamedTuple

from mazehall.games.engine.snapshot import Snapshot, Status
from mazehall.games.modes.tag.rules import TagState
from mazehall.games.perception.hints import Hint, hint, within_earshot


class TagSenses(NamedTuple):
    is_it: bool
    safe: bool
    dozing: bool
    spared: tuple[int, ...]  # seats that the news has said can't be tagged
    danger: Hint | None  # of It, for the others
    quarry: Hint | None  # of the nearest who can be tagged, for It


def senses(snapshot: Snapshot, seat: int) -> TagSenses:
    state: TagState = snapshot.state
    actors, spared = snapshot.actors, state.safe + state.dozing
    cell, danger, quarry = actors[seat].pose.cell, None, None
    if seat == state.it:
        others = [actor for n, actor in enumerate(actors) if n != seat and n not in spared]
        quarry = hint(cell, [actor.pose.cell for actor in others if actor.status is Status.PLAYING])
    elif actors[state.it].status is Status.PLAYING:
        danger = within_earshot(cell, actors[state.it].pose.cell)
    return TagSenses(
        seat == state.it, seat in state.safe, seat in state.dozing, spared, danger, quarry
    )

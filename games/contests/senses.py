"""A round in words: each player's status line, and the news.

A status line is at most 38 characters, and tells no more than `hints` does and the player sees.
"""

from collections.abc import Callable, Sequence

from mazehall.games.contests.hints import Hint, Reach, cells_of, danger, hint, quarry
from mazehall.games.contests.state import SECOND, Event, Mode, News, Snapshot, Status
from mazehall.games.words import ordinal

BRIEFS = {
    Mode.RACE: "Find your way through the maze, and be the first to reach the goal.",
    Mode.TAG: "Keep moving and keep away from It: the least time as It wins.",
    Mode.MINOTAUR: "Together, take all the treasure and escape before the minotaur gets you.",
}

_HEADLINES = {
    Event.FINISHED: "{seat} reached the goal.",
    Event.TAGGED: "{other} tagged {seat}.",
    Event.MADE_IT: "{seat} is It.",
    Event.DOZED: "{seat} dozed off.",
    Event.CAUGHT: "The minotaur caught {seat}!",
    Event.FREED: "{other} freed {seat}.",
    Event.TREASURE: "{seat} found treasure.",
    Event.EXIT_OPEN: "That was the last treasure: the exit is open!",
    Event.ESCAPED: "{seat} escaped.",
    Event.RETURNED: "{seat} was trapped, and starts again.",
    Event.LEFT: "{seat} left the round.",
}
_BEARINGS = {
    (0, -1): "north",
    (1, -1): "north-east",
    (1, 0): "east",
    (1, 1): "south-east",
    (0, 1): "south",
    (-1, 1): "south-west",
    (-1, 0): "west",
    (-1, -1): "north-west",
}
_ALARMS = {Reach.WITHIN_EARSHOT: 1, Reach.NEAR: 2, Reach.CLOSE: 3}
_DISTANCES = {
    Reach.CLOSE: "just {}",
    Reach.NEAR: "nearby, {}",
    Reach.WITHIN_EARSHOT: "to the {}",
    Reach.FAR: "far {}",
}
_HOOVES = {
    Reach.CLOSE: "Hot breath, just {}...",
    Reach.NEAR: "The floor shakes to the {}.",
    Reach.WITHIN_EARSHOT: "You hear hooves to the {}.",
}
_FRESH = 2 * SECOND  # how long a player's own news holds the line


def sense(mode: Mode, snapshot: Snapshot, seat: int) -> str:
    """One player's status line."""
    if snapshot.runners[seat].status is Status.LEFT:
        return "You have left this round."
    if snapshot.over:
        return "You won!" if seat in snapshot.winners else "The round is over."
    if _just(Event.RETURNED, snapshot, seat):
        return "That was a trap. You start again."
    return _SENSES[mode](snapshot, seat)


def alarm(snapshot: Snapshot, seat: int) -> int:
    """How urgent the status line is, from 0 to 3."""
    if snapshot.over:
        return 0
    if snapshot.runners[seat].status in (Status.IT, Status.CAUGHT) or seat in snapshot.dozing:
        return 2
    heard = danger(snapshot, seat)
    return min(3, _ALARMS[heard.reach] + snapshot.hunting) if heard else 0


def headline(news: News, names: Sequence[str]) -> str:
    """An event in a sentence, given the names by seat."""
    other = "" if news.other is None else names[news.other]
    return _HEADLINES[news.kind].format(seat=names[news.seat], other=other)


def _race(snapshot: Snapshot, seat: int) -> str:
    me = snapshot.runners[seat]
    if me.status is Status.FINISHED:
        return f"You finished {ordinal(me.place)}, in {me.score / 1000:.2f} s."
    if cells_of(snapshot, Status.FINISHED):
        return "Hurry! The round is about to end."
    return f"Find the goal. You are {ordinal(me.place)}." if me.steps else "Find the goal!"


def _tag(snapshot: Snapshot, seat: int) -> str:
    me = snapshot.runners[seat]
    if seat in snapshot.dozing:
        return "Move! Your clock runs while you doze."
    if me.status is Status.IT:
        if _just(Event.TAGGED, snapshot, seat, SECOND):
            return "Tagged! You're It. Count to one..."
        heard = hint(me.pose.cell, quarry(snapshot))
        return f"You're It! Steps {_where(heard)}." if heard else "You're It! Nobody to tag yet."
    if seat in snapshot.safe:
        return "Run! You're safe for a moment."
    heard = danger(snapshot, seat)
    return f"It is {_where(heard)}!" if heard else "Keep moving, and keep away from It."


def _minotaur(snapshot: Snapshot, seat: int) -> str:
    me = snapshot.runners[seat]
    if me.status is Status.FINISHED:
        return "You escaped. Will the others?"
    if me.status is Status.CAUGHT:
        return "Caught! A friend can set you free."
    if seat in snapshot.safe:
        return "You're free. Get away!"
    if heard := danger(snapshot, seat):
        if not (way := _BEARINGS.get(heard.bearing)):
            return "RUN! It is upon you!"
        if snapshot.hunting and heard.reach <= Reach.NEAR:
            return f"RUN! It charges from the {way}!"
        # Distant hooves take turns with the task, which they would hide for much of a round.
        if heard.reach <= Reach.NEAR or snapshot.tick // _FRESH % 2:
            return _HOOVES[heard.reach].format(way)
    if cry := hint(me.pose.cell, cells_of(snapshot, Status.CAUGHT)):
        return f"A friend calls {_where(cry)}."
    if glint := hint(me.pose.cell, snapshot.treasure):
        return f"Treasure {_where(glint)}. {len(snapshot.treasure)} left."
    draught = hint(me.pose.cell, [snapshot.exit] if snapshot.exit else [])
    return f"The exit is open, {_where(draught)}."


_SENSES: dict[Mode, Callable[[Snapshot, int], str]] = {
    Mode.RACE: _race,
    Mode.TAG: _tag,
    Mode.MINOTAUR: _minotaur,
}


def _just(kind: Event, snapshot: Snapshot, seat: int, ticks: int = _FRESH) -> bool:
    since = snapshot.tick - ticks
    return any(n.tick > since and n.seat == seat and n.kind is kind for n in snapshot.news)


def _where(heard: Hint | None) -> str:
    if heard and (way := _BEARINGS.get(heard.bearing)):
        return _DISTANCES[heard.reach].format(way)
    return "right here"

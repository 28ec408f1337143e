"""What a round looks like from outside.

A snapshot holds all that changes, so a lost one heals at the next. It is made of tuples, numbers
and strings, and passes through `json.dumps` as it is.
"""

from enum import IntEnum, StrEnum
from typing import Any, NamedTuple

from mazehall.games.moves import Pose
from mazehall.maps.geometry import COMPASS, Cell

TICK_MS = 50
SECOND = 1000 // TICK_MS  # in ticks
MAX_SEATS = 32


class Mode(StrEnum):
    RACE = "race"
    TAG = "tag"
    MINOTAUR = "minotaur"


class Status(IntEnum):
    PLAYING = 0
    FINISHED = 1  # reached the goal, or escaped
    IT = 2
    CAUGHT = 3
    LEFT = 4


AFOOT = frozenset({Status.PLAYING, Status.IT})


class Event(StrEnum):
    """What happened to a seat. Where it takes two, `other` did it."""

    FINISHED = "finished"
    TAGGED = "tagged"
    MADE_IT = "made it"  # became It without being touched
    DOZED = "dozed"
    CAUGHT = "caught"
    FREED = "freed"
    TREASURE = "treasure"
    EXIT_OPEN = "exit open"
    ESCAPED = "escaped"
    RETURNED = "returned"  # from a trap
    LEFT = "left"


class News(NamedTuple):
    tick: int
    kind: Event
    seat: int
    other: int | None = None


class Runner(NamedTuple):
    pose: Pose
    status: Status = Status.PLAYING
    steps: int = 0
    score: int = 0  # race: finish time in ms; tag: whole seconds as It; minotaur: treasure
    place: int = 1  # ties share a place


class Snapshot(NamedTuple):
    tick: int
    seconds_left: int
    runners: tuple[Runner, ...]  # by seat
    treasure: tuple[Cell, ...] = ()  # still lying
    minotaur: Cell | None = None
    hunting: bool = False
    news: tuple[News, ...] = ()  # the last few events, oldest first
    over: bool = False
    winners: tuple[int, ...] = ()
    exit: Cell | None = None  # the goal that hints point to, once the exit is open
    safe: tuple[int, ...] = ()  # seats that can't be tagged or caught just now
    dozing: tuple[int, ...] = ()  # seats whose clock runs in tag, because they stand still

    @classmethod
    def from_json(cls, data: list[Any]) -> "Snapshot":
        raw = cls(*data)
        return cls(
            raw.tick,
            raw.seconds_left,
            tuple(
                Runner(Pose((x, y), COMPASS[facing]), _STATUSES[status], steps, score, place)
                for ((x, y), facing), status, steps, score, place in raw.runners
            ),
            tuple((x, y) for x, y in raw.treasure),
            _cell(raw.minotaur),
            raw.hunting,
            tuple(News(tick, Event(kind), seat, other) for tick, kind, seat, other in raw.news),
            raw.over,
            tuple(raw.winners),
            _cell(raw.exit),
            tuple(raw.safe),
            tuple(raw.dozing),
        )


_STATUSES = tuple(Status)


def _cell(pair: Cell | None) -> Cell | None:
    return None if pair is None else (pair[0], pair[1])

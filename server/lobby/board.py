"""All that a lobby tells its members, apart from the round itself. It travels as JSON."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from mazehall.games.contests.state import Mode
from mazehall.games.moves import View
from mazehall.server.store import runs


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "starting"
    PLAYING = "playing"
    RESULTS = "results"


IN_ROUND = (Phase.COUNTDOWN, Phase.PLAYING)


class Terms(NamedTuple):
    mode: Mode = Mode.RACE
    view: View = View.FIRST_PERSON
    map_name: str = "random"
    bots: str = "normal"  # a skill, or "off"

    @classmethod
    def from_json(cls, data: list[Any]) -> "Terms":
        return cls(Mode(data[0]), View(data[1]), data[2], data[3])


class Member(NamedTuple):
    player: str  # the id of the connection that holds the seat
    name: str
    tag: str  # "guest" or nothing
    spectator: bool
    ready: bool
    away: bool
    runner: int | None  # their number in this round


class Entrant(NamedTuple):
    name: str
    tag: str  # "bot", "guest" or nothing


class Remark(NamedTuple):
    number: int
    name: str  # empty when the lobby itself speaks
    tag: str
    text: str
    aside: bool  # for those outside the round only


class Board(NamedTuple):
    version: int
    name: str
    code: str  # empty unless the lobby is private
    terms: Terms
    phase: Phase
    round: int
    countdown: int | None  # seconds until the next phase, if it will come by itself
    host: str
    digest: str  # of this round's map
    outcome: str  # whether the last round was saved
    members: tuple[Member, ...]
    entrants: tuple[Entrant, ...]
    chat: tuple[Remark, ...]
    departed: dict[str, str]  # why some players lost their seats

    @classmethod
    def from_json(cls, data: list[Any]) -> "Board":
        raw: Any = cls(*data)
        board: Board = raw._replace(
            terms=Terms.from_json(raw.terms),
            phase=Phase(raw.phase),
            members=tuple(Member(*member) for member in raw.members),
            entrants=tuple(Entrant(*entrant) for entrant in raw.entrants),
            chat=tuple(Remark(*remark) for remark in raw.chat),
        )
        return board


def entrants_of(people: Iterable[runs.Entrant | runs.Participant]) -> tuple[Entrant, ...]:
    return tuple(
        Entrant(name, "bot" if bot else "" if player else "guest")
        for name, player, bot, _ in people
    )

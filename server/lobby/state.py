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


class LobbySettings(NamedTuple):
    mode: Mode = Mode.RACE
    view: View = View.FIRST_PERSON
    map_name: str = "random"
    bots: str = "normal"  # a skill, or "off"

    @classmethod
    def from_json(cls, data: list[Any]) -> "LobbySettings":
        return cls(Mode(data[0]), View(data[1]), data[2], data[3])


class Member(NamedTuple):
    player: str  # the id of the connection that holds the seat
    name: str
    tag: str  # "guest" or nothing
    spectator: bool
    ready: bool
    away: bool
    runner: int | None  # their number in this round


class Contestant(NamedTuple):
    name: str
    tag: str  # "bot", "guest" or nothing


class ChatLine(NamedTuple):
    number: int
    name: str  # empty when the lobby itself speaks
    tag: str
    text: str
    aside: bool  # for those outside the round only


class LobbyState(NamedTuple):
    version: int
    name: str
    code: str  # empty unless the lobby is private
    settings: LobbySettings
    phase: Phase
    round: int
    countdown: int | None  # seconds until the next phase, if it will come by itself
    host: str
    digest: str  # of this round's map
    outcome: str  # whether the last round was saved
    members: tuple[Member, ...]
    entrants: tuple[Contestant, ...]
    chat: tuple[ChatLine, ...]
    departed: dict[str, str]  # why some players lost their seats

    @classmethod
    def from_json(cls, data: list[Any]) -> "LobbyState":
        raw: Any = cls(*data)
        board: LobbyState = raw._replace(
            settings=LobbySettings.from_json(raw.settings),
            phase=Phase(raw.phase),
            members=tuple(Member(*member) for member in raw.members),
            entrants=tuple(Contestant(*entrant) for entrant in raw.entrants),
            chat=tuple(ChatLine(*remark) for remark in raw.chat),
        )
        return board


def entrants_of(people: Iterable[runs.Entrant | runs.Participant]) -> tuple[Contestant, ...]:
    return tuple(
        Contestant(name, "bot" if bot else "" if player else "guest")
        for name, player, bot, _ in people
    )

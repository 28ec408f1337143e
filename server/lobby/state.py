"""All that a lobby tells its members, apart from the round itself."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from mazehall.games.engine.moves import View
from mazehall.games.modes.race import Race
from mazehall.games.routes.route import Route
from mazehall.server.services.names import NameChange, NamesHidden
from mazehall.server.store import runs


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "starting"
    PLAYING = "playing"
    RESULTS = "results"


IN_ROUND = (Phase.COUNTDOWN, Phase.PLAYING)


class LobbySettings(NamedTuple):
    mode: str = Race.name
    view: View = View.FIRST_PERSON
    map_name: str = "random"
    bots: str = "normal"  # a skill, or "off"
    things: bool = False  # on a generated map
    last_call: int = 0  # seconds left after the first finisher; 0 for the mode's own
    # The secret map that the lobby was opened for. Its name stays the way in.
    unlisted: str = ""

    @property
    def map_label(self) -> str:
        return f"{self.map_name} with things" if self.things else self.map_name

    def on_plain_map(self) -> "LobbySettings":
        """With a generated map that suits every mode."""
        return self._replace(map_name="random", things=False)


class Member(NamedTuple):
    """Someone in a lobby, as the others see them."""

    player: str  # the id of the connection that holds the seat
    name: str
    tag: str  # "admin", "guest" or nothing
    spectator: bool
    ready: bool
    away: bool
    runner: int | None  # their number in this round
    host_only: bool = False  # runs rounds, and plays in none


class Contestant(NamedTuple):
    """A runner in a round, who may be a bot."""

    name: str
    tag: str  # "admin", "bot", "guest" or nothing

    def is_named_in(self, change: NameChange) -> bool:
        same_kind = self.tag != "bot" and (self.tag == "guest") == change.guest
        return same_kind and self.name.lower() == change.old.lower()

    def is_among(self, hidden: NamesHidden) -> bool:
        return self.tag != "bot" and (self.name.lower(), self.tag == "guest") in hidden.people


class Tally(NamedTuple):
    """How many of a lobby's rounds someone has won."""

    who: Contestant
    wins: int


class ChatLine(NamedTuple):
    number: int
    name: str  # empty when the lobby itself speaks
    tag: str
    text: str
    aside: bool  # said outside a round, whose runners hear it afterwards


class LobbyState(NamedTuple):
    version: int
    name: str
    code: str  # empty unless the lobby is private
    settings: LobbySettings
    phase: Phase
    round: int
    countdown: int | None  # seconds until the next phase, if it will come by itself
    host: str
    waits_for_host: bool
    digest: str  # of this round's map
    outcome: str  # whether the last round was saved
    members: tuple[Member, ...]
    entrants: tuple[Contestant, ...]
    routes: tuple[Route, ...]  # by runner, with the results
    scores: tuple[Tally, ...]  # the leader first
    counted_rounds: int  # that the scores cover
    chat: tuple[ChatLine, ...]
    erasures: int  # how often a name has been struck from the chat
    departed: dict[str, str]  # why some players lost their seats


def entrants_of(people: Iterable[runs.Entrant | runs.Participant]) -> tuple[Contestant, ...]:
    return tuple(
        Contestant(name, "bot" if bot else "" if player else "guest")
        for name, player, bot, *_ in people
    )

"""What members ask of a lobby, and what it tells them, on whichever nodes they are."""

from typing import NamedTuple

from msgspec import Struct

from mazehall.games.engine.snapshot import Actor, Snapshot
from mazehall.server.lobby.state import LobbySettings, LobbyState, Phase


class LobbyListing(Struct, frozen=True):
    """A lobby's lease on its name."""

    name: str
    id: str
    node: str
    private: bool
    closing: bool
    settings: LobbySettings
    phase: Phase
    players: int
    present: int
    inviting: bool


class Tagged(Struct, frozen=True, tag=True):
    """Travels with its class's name, so that it can be one of a union."""


class Act(Tagged, frozen=True):
    action: int


class Say(Tagged, frozen=True):
    text: str


class ToggleReady(Tagged, frozen=True):
    pass


class ToggleHostOnly(Tagged, frozen=True):
    pass


class Leave(Tagged, frozen=True):
    dropped: bool = False  # if so, the seat is held


class Kick(Tagged, frozen=True):
    player: str


class ChangeSettings(Tagged, frozen=True):
    settings: LobbySettings


class EndRound(Tagged, frozen=True):
    pass


class DropBadge(Tagged, frozen=True):
    """From the node of a member whose key is no longer an admin's."""


HostRequest = Kick | ChangeSettings | EndRound
Request = Act | Say | ToggleReady | ToggleHostOnly | Leave | DropBadge | HostRequest


class MemberRequest(Struct, frozen=True):
    lobby: str
    player: str
    request: Request


class StillHere(Struct, frozen=True):
    """A node's heartbeat for its members of one lobby."""

    lobby: str
    players: list[str]


class Newcomer(NamedTuple):
    """Someone who asks for a seat."""

    player: str
    name: str
    fingerprint: str | None
    spectator: bool
    address: str
    incognito: bool
    admin: bool
    host_only: bool


class Join(Struct, frozen=True):
    lobby: str
    newcomer: Newcomer
    code: str
    claim: str | None


class CloseLobby(Struct, frozen=True):
    lobby: str
    reason: str


class LobbyUpdate(Struct, frozen=True):
    version: int = 0  # of the state that the snapshot belongs to
    state: LobbyState | None = None  # left out while it doesn't change
    snapshot: Snapshot | None = None
    closed: str | None = None  # the reason


class Welcome(Struct, frozen=True):
    """The answer to `Join`, with what only the newcomer may see."""

    state: LobbyState
    snapshot: Snapshot | None
    code: str
    trail: tuple[Actor, ...]

"""Who is in a lobby, who is its host, and whose seat is being held."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from mazehall.games.contests.state import MOST_SEATS
from mazehall.server.errors import Refusal
from mazehall.server.hall import names
from mazehall.server.lobby.board import Member

MOST_SPECTATORS = 64
HELD = 60.0  # seconds


def key_claim(fingerprint: str, name: str) -> str:
    """One key may play under several names at once, so a seat belongs to the pair."""
    return f"{fingerprint}/{name.lower()}"


@dataclass(eq=False)
class Seat:
    player: str
    name: str
    fingerprint: str | None
    spectator: bool
    code: str = field(default_factory=names.code)
    ready: bool = False
    runner: int | None = None
    held_until: float | None = None
    silence: int = 0  # heartbeats since their node vouched for them

    @property
    def claims(self) -> tuple[str, ...]:
        """What will get this seat back."""
        if self.spectator:
            return ()
        return (key_claim(self.fingerprint, self.name),) if self.fingerprint else (self.code,)

    @property
    def member(self) -> Member:
        tag, away = "" if self.fingerprint else "guest", self.held_until is not None
        return Member(self.player, self.name, tag, self.spectator, self.ready, away, self.runner)


class Seats:
    def __init__(self) -> None:
        self._seats: list[Seat] = []
        self._barred: deque[str] = deque(maxlen=64)
        self.departed: deque[tuple[str, str]] = deque(maxlen=16)

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.copy())

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.spectator]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.players if seat.held_until is None]

    @property
    def host(self) -> Seat | None:
        """Whoever has been here longest."""
        return next(iter(self.present), None)

    def of(self, player: str) -> Seat | None:
        return next((seat for seat in self._seats if seat.player == player), None)

    def reclaim(self, claim: str, player: str) -> Seat | None:
        seat = next((seat for seat in self._seats if claim in seat.claims), None)
        if seat:
            if seat.player != player:
                self.departed.append((seat.player, "Your seat went to your newer connection."))
            seat.player, seat.held_until, seat.silence = player, None, 0
        return seat

    def add(self, seat: Seat) -> None:
        if {seat.fingerprint, seat.name.lower(), seat.player} & set(self._barred):
            raise Refusal("The host has removed you from that lobby.")
        if seat.spectator:
            if len(self._seats) - len(self.players) >= MOST_SPECTATORS:
                raise Refusal("That lobby has no room for more spectators.")
        elif len(self.players) >= MOST_SEATS:
            raise Refusal(f"That lobby is full, with {MOST_SEATS} players. You can still watch it.")
        elif any(other.name.lower() == seat.name.lower() for other in self.players):
            raise Refusal(
                "A seat is held there under your name. Use resume CODE, or wait a minute."
            )
        self._seats.append(seat)

    def remove(self, seat: Seat, reason: str) -> None:
        self._seats.remove(seat)
        self.departed.append((seat.player, reason))

    def bar(self, seat: Seat) -> None:
        self._barred.extend((seat.fingerprint or seat.player, seat.name.lower()))

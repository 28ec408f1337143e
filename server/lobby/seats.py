"""Who is in a lobby, who is its host, and whose seat is being held.

A connection has one seat at most, and a key never both plays and watches. One host may keep a
place in line without playing, and then takes none of a round's seats.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mazehall.games.engine.recording import MAX_SEATS
from mazehall.server.lobby.state import Contestant, Member
from mazehall.server.runtime import random_names
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.badge import ADMIN, badged

MAX_SPECTATORS = 64
ADMINS_ROOM = 8  # more spectators, so that a full lobby never keeps an admin out
HELD = 60.0  # seconds


def code_claim(code: str) -> str:
    return f"code {code.upper()}"


def key_claims(fingerprint: str | None, name: str, *, guest: bool) -> tuple[str, ...]:
    """A key asks for this name's seat and then, unless it is a guest, for one held in its own."""
    if not fingerprint:
        return ()
    by_name = f"key {fingerprint} {name.lower()}"
    return (by_name,) if guest else (by_name, f"key {fingerprint}")


@dataclass(eq=False)
class Seat:
    player: str
    name: str
    fingerprint: str | None
    spectator: bool
    address: str = ""
    incognito: bool = False  # a guest, though the key still holds the seat
    admin: bool = False  # as the connection that holds it is
    host_only: bool = False
    code: str = field(default_factory=random_names.code)
    ready: bool = False
    new: bool = True  # has yet to play a round here
    runner: int | None = None
    held_until: float | None = None
    silence: int = 0  # heartbeats since their node vouched for them

    @property
    def guest(self) -> bool:
        return self.incognito or not self.fingerprint

    @property
    def claims(self) -> tuple[str, ...]:
        """What will get this seat back."""
        if self.spectator:
            return ()
        by_key = key_claims(self.fingerprint, self.name, guest=self.guest)
        if self.guest:
            return code_claim(self.code), *by_key
        return by_key[: 1 if self.held_until is None else 2]

    @property
    def contestant(self) -> Contestant:
        return Contestant(self.name, ADMIN if self.admin else "guest" if self.guest else "")

    @property
    def label(self) -> str:
        return badged(self.name, self.admin)

    @property
    def member(self) -> Member:
        tag, away = self.contestant.tag, self.held_until is not None
        role = self.runner, self.host_only
        return Member(self.player, self.name, tag, self.spectator, self.ready, away, *role)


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
    def seated(self) -> list[Seat]:
        return [seat for seat in self.players if not seat.host_only]

    @property
    def starters(self) -> list[Seat]:
        """Those who would run, if a round began now."""
        return [seat for seat in self.present if not seat.host_only]

    @property
    def is_full(self) -> bool:
        return len(self.seated) >= MAX_SEATS

    @property
    def host(self) -> Seat | None:
        """The first in line, which is in order of arrival."""
        return next(iter(self.present), None)

    def promote(self, seat: Seat) -> None:
        self._seats.remove(seat)
        self._seats.insert(0, seat)

    def of(self, player: str) -> Seat | None:
        return next((seat for seat in self._seats if seat.player == player), None)

    def of_key(self, fingerprint: str | None) -> list[Seat]:
        return [seat for seat in self._seats if fingerprint and seat.fingerprint == fingerprint]

    def reclaim(self, player: str, claims: Sequence[str]) -> Seat | None:
        """Give back the seat that a connection has already, or else the first that it can claim."""
        claimed = (seat for claim in claims for seat in self._seats if claim in seat.claims)
        if seat := self.of(player) or next(claimed, None):
            if seat.player != player:
                self.departed.append((seat.player, "Your seat went to your newer connection."))
            seat.player, seat.held_until, seat.silence = player, None, 0
        return seat

    def add(self, seat: Seat) -> None:
        if {seat.fingerprint, seat.name.lower(), seat.player} & set(
            self._barred
        ) and not seat.admin:
            raise Refusal("The host has removed you from that lobby.")
        if seat.spectator:
            self._check_spectator(seat)
        else:
            self._check_player(seat)
            for other in self.of_key(seat.fingerprint):
                if other.spectator:
                    self.remove(other, "Your key has taken a seat there, so it can't also watch.")
        self._seats.append(seat)

    def remove(self, seat: Seat, reason: str) -> None:
        self._seats.remove(seat)
        self.departed.append((seat.player, reason))

    def bar(self, seat: Seat) -> None:
        self._barred.extend((seat.fingerprint or seat.player, seat.name.lower()))

    def _check_spectator(self, seat: Seat) -> None:
        if len(self._seats) - len(self.players) >= MAX_SPECTATORS + (
            ADMINS_ROOM if seat.admin else 0
        ):
            raise Refusal("That lobby has no room for more spectators.")
        if self.of(seat.player) or any(not s.spectator for s in self.of_key(seat.fingerprint)):
            raise Refusal("You have a seat there, so you can't also watch.")

    def _check_player(self, seat: Seat) -> None:
        if seat.host_only and self.players:
            raise Refusal("That lobby has a host already. You can join it, or watch it.")
        if self.is_full:
            raise Refusal(f"That lobby is full, with {MAX_SEATS} players. You can still watch it.")
        if any(other.name.lower() == seat.name.lower() for other in self.players):
            raise Refusal(
                "A seat is held there under your name. Use resume CODE, or wait a minute."
            )

"""The life of a lobby: waiting room, countdown, round, results, and round again.

A room does no I/O and is told the time. Where it needs slow work done, it says so with
`wants_round` or `wants_saving`, and its owner calls back.
"""

import hmac
import math
from collections import deque
from typing import Any

from mazehall.games.contests.state import AFOOT
from mazehall.games.moves import Action
from mazehall.server.errors import Refusal
from mazehall.server.lobby.board import IN_ROUND, Board, Phase, Remark, Terms
from mazehall.server.lobby.round import Round
from mazehall.server.lobby.seats import HELD, Seat, Seats, key_claim

# Seconds until a round starts by itself.
ALONE = 5.0
IN_COMPANY = 30.0
MOSTLY_READY = 15.0
COUNTDOWN = 3.0
RESULTS = 20.0
MOST_SILENCE = 3  # heartbeats


class Room:
    def __init__(self, name: str, code: str, terms: Terms) -> None:
        self.name = name
        self.code = code
        self.terms = terms
        self.seats = Seats()
        self.phase = Phase.WAITING
        self.round: Round | None = None
        self.version = 0  # grows with each change to the board
        self.closing = False  # start no more rounds
        self._number = 0
        self._deadline: float | None = None
        self._countdown: int | None = None
        self._patient = bool(code)  # the host is waiting for someone
        self._outcome = ""
        self._chat: deque[Remark] = deque(maxlen=20)

    @property
    def wants_round(self) -> bool:
        return self.phase is Phase.COUNTDOWN and self.round is None

    @property
    def wants_saving(self) -> bool:
        return self.phase is Phase.PLAYING and bool(self.round and self.round.contest.over)

    def due(self, now: float) -> float | None:
        """When time alone will next change something."""
        if self.phase is Phase.PLAYING and self.round and not self.round.contest.over:
            return self.round.due
        return None if self._deadline is None else now + (self._deadline - now) % 1

    def board(self) -> Board:
        round, host = self.round, self.seats.host
        return Board(
            self.version,
            self.name,
            self.code,
            self.terms,
            self.phase,
            self._number,
            self._countdown,
            host.player if host else "",
            round.contest.map.digest if round else "",
            self._outcome,
            tuple(seat.member for seat in self.seats),
            round.field if round else (),
            tuple(self._chat),
            dict(self.seats.departed),
        )

    def join(self, seat: Seat, code: str, claim: str | None, now: float) -> Seat:
        """Seat a newcomer, or give back the seat that a code or their key can claim."""
        self.version += 1
        keyed = seat.fingerprint and not seat.spectator and key_claim(seat.fingerprint, seat.name)
        if (wanted := claim or keyed) and (own := self.seats.reclaim(wanted, seat.player)):
            self._say(f"{own.name} is back.")
            return own
        if claim:
            raise Refusal("That seat is no longer held.")
        if self.code and not hmac.compare_digest(self.code.encode(), code.upper().encode()):
            raise Refusal(
                "That is private: add --code CODE." if not code else "That code is wrong."
            )
        self.seats.add(seat)
        self._say(f"{seat.name} {'is watching' if seat.spectator else 'joined'}.")
        company = len(self.seats.present) > 1
        if not seat.spectator:
            if self.phase is Phase.COUNTDOWN and len(self.seats.present) == 2:
                self._wait()  # a friend is better than the bots that were about to start
            if self.phase is Phase.WAITING and not self._patient and len(self.seats.present) < 3:
                self._deadline = now + (IN_COMPANY if company else ALONE)
        return seat

    def handle(self, player: str, request: str, value: Any, now: float) -> None:
        if not (seat := self.seats.of(player)):
            return
        if request == "act":
            if self.phase is Phase.PLAYING and self.round and seat.runner is not None:
                self.round.advance(now)
                self.round.contest.submit(seat.runner, Action(value))
            return
        self.version += 1
        match request:
            case "say":
                aside = self.phase in IN_ROUND and seat.runner is None
                self._say(value, seat, aside)
            case "leave":
                self._unseat(seat, "You left.")
            case "drop":
                self._hold(seat, now)
            case "ready" if self.phase not in IN_ROUND and not seat.spectator:
                seat.ready = not seat.ready
                self._count_ready(now)
            case _ if seat is self.seats.host:
                self._obey(seat, request, value)

    def heartbeat(self, now: float) -> None:
        """Hold the seats of those whose node has gone quiet, and give up those held too long."""
        for seat in self.seats:
            seat.silence += 1
            if seat.held_until is None and seat.silence > MOST_SILENCE:
                self._hold(seat, now)
            elif seat.held_until is not None and seat.held_until <= now:
                self._unseat(seat, "Your seat was given up.")

    def vouch(self, players: list[str]) -> None:
        for seat in filter(None, map(self.seats.of, players)):
            if seat.held_until is not None and seat.silence > MOST_SILENCE:
                seat.held_until = None
                self.version += 1
            seat.silence = 0

    def advance(self, now: float) -> None:
        present = self.seats.present
        expired = self._deadline is not None and self._deadline <= now
        eager = all(seat.ready for seat in present) or (expired and self.phase is Phase.WAITING)
        if eager and present and self.phase not in IN_ROUND and not self.closing:
            self._enter(Phase.COUNTDOWN)
            self.round, expired = None, False
        if expired and self.phase is Phase.COUNTDOWN:
            self._enter(Phase.PLAYING)
        elif expired:
            self._wait()
            self._count_ready(now)
        if self.phase is Phase.PLAYING and self.round:
            self.round.advance(now)
        countdown = None if self._deadline is None else math.ceil(self._deadline - now)
        if countdown != self._countdown:
            self._countdown = countdown
            self.version += 1

    def begin(self, round: Round, seated: list[Seat]) -> None:
        self.round, self._deadline, self._outcome = round, round.start, ""
        self._number += 1
        self.version += 1
        for seat in self.seats:
            seat.ready, seat.runner = False, seated.index(seat) if seat in seated else None
        for runner, seat in enumerate(seated):
            if seat not in self.seats.players:
                round.leave(runner)

    def call_off(self, reason: str) -> None:
        for seat in self.seats:
            seat.ready = False
        self.terms = self.terms._replace(map_name="random")
        self._wait()
        self._say(reason)

    def conclude(self, outcome: str, now: float) -> None:
        self._enter(Phase.RESULTS)
        self._outcome, self._deadline = outcome, now + RESULTS

    def _obey(self, host: Seat, request: str, value: Any) -> None:
        if request == "kick" and (seat := self.seats.of(value)) and seat is not host:
            self.seats.bar(seat)
            self._unseat(seat, "The host removed you from the lobby.")
        elif request == "terms" and self.phase not in IN_ROUND:
            self.terms, self._patient = Terms.from_json(value), True
            self._wait()
        elif request == "end" and self.round and self.phase is Phase.PLAYING:
            # Only when no other human would lose a round by it.
            runners = self.round.snapshot.runners
            rivals = [s.runner for s in self.seats if s is not host and s.runner is not None]
            if not any(runners[rival].status in AFOOT for rival in rivals):
                for runner in range(len(runners)):
                    self.round.leave(runner)

    def _count_ready(self, now: float) -> None:
        present, host = self.seats.present, self.seats.host
        ready = sum(seat.ready for seat in present)
        if self.phase is not Phase.WAITING:
            return
        if ready and (2 * ready >= len(present) or (host and host.ready)):
            self._deadline = min(self._deadline or math.inf, now + MOSTLY_READY)
        elif self._patient:
            self._deadline = None

    def _hold(self, seat: Seat, now: float) -> None:
        if seat.spectator:
            self._unseat(seat, "You lost touch with the lobby.")
        else:
            seat.held_until, seat.ready = now + HELD, False
            self._say(f"{seat.name} dropped. The seat is held for a minute.")

    def _unseat(self, seat: Seat, reason: str) -> None:
        self.seats.remove(seat, reason)
        if self.round and seat.runner is not None and self.phase in IN_ROUND:
            self.round.leave(seat.runner)
        self._say(f"{seat.name} left.")

    def _wait(self) -> None:
        self._enter(Phase.WAITING)
        self.round = None
        for seat in self.seats:
            seat.runner = None

    def _enter(self, phase: Phase) -> None:
        self.phase, self._deadline = phase, None
        self.version += 1

    def _say(self, text: str, speaker: Seat | None = None, aside: bool = False) -> None:
        number = self._chat[-1].number + 1 if self._chat else 1
        name, tag = (speaker.name, speaker.member.tag) if speaker else ("", "")
        self._chat.append(Remark(number, name, tag, text, aside))
        self.version += 1

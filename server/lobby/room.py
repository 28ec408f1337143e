"""The life of a lobby: waiting room, countdown, round, results, and round again.

A room does no I/O and is told the time. Where it needs slow work done, it says so with
`wants_round` or `wants_saving`, and its owner calls back. A round that was cut short before any
human finished it has no result.
"""

import hmac
import math
from collections import deque
from collections.abc import Sequence

from mazehall.server.lobby.messages import (
    Act,
    ChangeSettings,
    EndRound,
    Kick,
    Leave,
    Request,
    Say,
    ToggleReady,
)
from mazehall.server.lobby.round import Round
from mazehall.server.lobby.seats import HELD, Seat, Seats, key_claims
from mazehall.server.lobby.state import IN_ROUND, ChatLine, LobbySettings, LobbyState, Phase
from mazehall.server.runtime.errors import Refusal

# Seconds until a round starts by itself.
ALONE = 5.0
IN_COMPANY = 30.0
MOSTLY_READY = 15.0
COUNTDOWN = 3.0
RESULTS = 20.0
MAX_SILENCE = 3  # heartbeats
MAX_IDLE = 15  # heartbeats with nothing done, after which a quick match looks elsewhere


class Room:
    def __init__(self, name: str, code: str, settings: LobbySettings) -> None:
        self.name = name
        self.code = code
        self.settings = settings
        self.seats = Seats()
        self.phase = Phase.WAITING
        self.round: Round | None = None
        self.version = 0  # grows with each change to the state
        self.closing = False  # start no more rounds
        self._number = 0
        self._deadline: float | None = None
        self._countdown: int | None = None
        self._patient = bool(code)  # the host is waiting for someone
        self._idle = 0  # heartbeats since a player did anything
        self._outcome = ""
        self._chat: deque[ChatLine] = deque(maxlen=20)

    @property
    def wants_round(self) -> bool:
        return self.phase is Phase.COUNTDOWN and self.round is None

    @property
    def wants_saving(self) -> bool:
        return self.phase is Phase.PLAYING and bool(self.round and self.round.over)

    @property
    def deserted(self) -> bool:
        return not self.seats.players and not self.wants_saving

    @property
    def inviting(self) -> bool:
        """Whether a stranger who joins can expect company, and a round that starts by itself."""
        if self.seats.players and not self.seats.present:
            return False
        starting = self.phase is Phase.WAITING and self._deadline is not None
        return self._idle < MAX_IDLE and (starting or not self._patient)

    def due(self, now: float) -> float | None:
        """When time alone will next change something."""
        if self.phase is Phase.PLAYING and self.round and not self.round.over:
            return self.round.due
        return None if self._deadline is None else now + (self._deadline - now) % 1

    def state(self) -> LobbyState:
        round, host = self.round, self.seats.host
        return LobbyState(
            self.version,
            self.name,
            self.code,
            self.settings,
            self.phase,
            self._number,
            self._countdown,
            host.player if host else "",
            round.game.map.digest if round else "",
            self._outcome,
            tuple(seat.member for seat in self.seats),
            round.field if round else (),
            tuple(self._chat),
            dict(self.seats.departed),
        )

    def join(self, seat: Seat, code: str, claim: str | None) -> Seat:
        """Seat a newcomer, or give back the seat that a claim or their key stands for."""
        if (own := self.seats.of(seat.player)) and own.spectator:
            self.seats.remove(own, "")  # its node lost touch, and this room has yet to notice
            self.version += 1
        claims = (claim,) if claim else key_claims(seat.fingerprint, seat.name, guest=seat.guest)
        if not seat.spectator and (own := self.seats.reclaim(seat.player, claims)):
            self._say(f"{own.name} is back.")
            return own
        if claim:
            raise Refusal("That seat is no longer held.")
        if self.code and not hmac.compare_digest(self.code.encode(), code.upper().encode()):
            raise Refusal(
                "That is private: add --code CODE." if not code else "That code is wrong."
            )
        # A friend is better than the bots that were about to start.
        friend = not seat.spectator and len(self.seats.present) == 1
        restart = friend and self.phase in (Phase.WAITING, Phase.COUNTDOWN)
        if not (seat.spectator or restart) and self._racing(self.seats.of_key(seat.fingerprint)):
            raise Refusal("Your key is in that round already. Join when it is over.")
        self.seats.add(seat)
        if not seat.spectator:
            self._idle = 0
        self._say(f"{seat.name} {'is watching' if seat.spectator else 'joined'}.")
        if restart:
            self._wait()
        return seat

    def handle(self, player: str, request: Request, now: float) -> None:
        if not (seat := self.seats.of(player)):
            return
        self._play_until(now)
        if not seat.spectator:
            self._idle = 0
        match request:
            case Act(action):
                if self.phase is Phase.PLAYING and self.round and seat.runner is not None:
                    self.round.match.submit(seat.runner, action)
            case Say(text):
                begun = self.phase in IN_ROUND and self.round is not None
                self._say(text, seat, aside=begun and seat.runner is None)
            case Leave(dropped=True):
                self._hold(seat, now)
            case Leave():
                self._unseat(seat, "You left.")
            case ToggleReady() if self.phase not in IN_ROUND and not seat.spectator:
                seat.ready = not seat.ready
                self.version += 1
            case _ if seat is self.seats.host:
                self._obey(seat, request)

    def heartbeat(self, now: float) -> None:
        """Hold the seats of those whose node has gone quiet, and give up those held too long."""
        self._idle += 1
        for seat in self.seats:
            seat.silence += 1
            if seat.held_until is None and seat.silence > MAX_SILENCE:
                self._hold(seat, now)
            elif seat.held_until is not None and seat.held_until <= now:
                self._unseat(seat, "Your seat was given up.")

    def vouch(self, players: list[str]) -> None:
        for seat in filter(None, map(self.seats.of, players)):
            if seat.held_until is not None and seat.silence > MAX_SILENCE:
                seat.held_until = None
                self._say(f"{seat.name} is back.")
            seat.silence = 0

    def advance(self, now: float) -> None:
        present = self.seats.present
        expired = self._deadline is not None and self._deadline <= now
        eager = bool(present) and all(seat.ready for seat in present)
        if self.phase is Phase.COUNTDOWN and expired:
            self._enter(Phase.PLAYING)
            for seat in self.seats:
                seat.new &= seat.runner is None
        elif (self.phase is Phase.RESULTS and (expired or eager)) or (
            self.wants_round and not present
        ):
            self._wait()
        if self.phase is Phase.WAITING:
            self._schedule(now, eager)
        self._play_until(now)
        countdown = None if self._deadline is None else math.ceil(self._deadline - now)
        if countdown != self._countdown:
            self._countdown = countdown
            self.version += 1

    def begin(self, round: Round) -> None:
        """Take the round that was wanted. Its first runners are those who are present."""
        self.round, self._deadline, self._outcome = round, round.start, ""
        self._number += 1
        self.version += 1
        for runner, seat in enumerate(self.seats.present):
            seat.ready, seat.runner = False, runner

    def call_off(self, reason: str, settings: LobbySettings) -> None:
        """The round that was wanted can't be had. Wait on these settings instead."""
        self._linger(settings)
        self._say(reason)

    def conclude(self, outcome: str, now: float) -> None:
        self._enter(Phase.RESULTS)
        self._outcome, self._deadline = outcome, now + RESULTS

    def report(self, outcome: str) -> None:
        """Say again whether the round was saved."""
        self._outcome = outcome
        self.version += 1

    def _obey(self, host: Seat, request: Request) -> None:
        match request:
            case Kick(player) if (seat := self.seats.of(player)) and seat is not host:
                self.seats.bar(seat)
                self._unseat(seat, "The host removed you from the lobby.")
            case ChangeSettings(settings) if self.phase not in IN_ROUND:
                self._linger(settings)
            case EndRound() if self.round and self.phase is Phase.PLAYING:
                if not self._racing([seat for seat in self.seats if seat is not host]):
                    self._withdraw(range(len(self.round.entrants)))

    def _schedule(self, now: float, eager: bool) -> None:
        """Count down to the next round, for as long as someone here wants one."""
        present = self.seats.present
        ready = [seat for seat in present if seat.ready]
        if self.closing:
            wait = math.inf
        elif eager:
            wait = 0
        elif ready and (2 * len(ready) >= len(present) or ready[0] is self.seats.host):
            wait = MOSTLY_READY
        elif not self._patient and any(seat.ready or seat.new for seat in present):
            wait = IN_COMPANY if len(present) > 1 else ALONE
        else:
            wait = math.inf
        self._deadline = None if wait == math.inf else min(self._deadline or math.inf, now + wait)
        if self._deadline is not None and self._deadline <= now:
            self._enter(Phase.COUNTDOWN)

    def _play_until(self, now: float) -> None:
        if self.phase is Phase.PLAYING and self.round:
            self.round.advance(now)

    def _racing(self, seats: Sequence[Seat]) -> bool:
        """Whether any of these still has something to lose in this round."""
        round = self.round
        return bool(round and any(s.runner is not None and round.running(s.runner) for s in seats))

    def _hold(self, seat: Seat, now: float) -> None:
        if seat.spectator:
            self._unseat(seat, "You lost touch with the lobby.")
        elif seat.held_until is None:
            seat.held_until, seat.ready = now + HELD, False
            self._say(f"{seat.name} dropped. The seat is held for a minute.")

    def _unseat(self, seat: Seat, reason: str) -> None:
        if self.seats.players[:1] == [seat]:
            self._patient = bool(self.code)
        self.seats.remove(seat, reason)
        self._say(f"{seat.name} left.")
        if self.round and seat.runner is not None:
            others = any(other.runner is not None for other in self.seats)
            self._withdraw([seat.runner] if others else range(len(self.round.entrants)))

    def _withdraw(self, runners: Sequence[int]) -> None:
        if (round := self.round) and not round.over:
            round.leave(runners)
            if round.over and not round.earned:
                self._wait()
                self._say("The round was cut short, and doesn't count.")

    def _linger(self, settings: LobbySettings) -> None:
        """Wait on these settings until people say that they are ready."""
        self.settings, self._patient = settings, True
        for seat in self.seats:
            seat.ready = False
        self._wait()

    def _wait(self) -> None:
        if self.phase is Phase.COUNTDOWN and self.round:
            self._number -= 1
        self._enter(Phase.WAITING)
        self.round = None
        for seat in self.seats:
            seat.runner = None

    def _enter(self, phase: Phase) -> None:
        self.phase, self._deadline = phase, None
        self.version += 1

    def _say(self, text: str, speaker: Seat | None = None, *, aside: bool = False) -> None:
        number = self._chat[-1].number + 1 if self._chat else 1
        name, tag = (speaker.name, speaker.member.tag) if speaker else ("", "")
        self._chat.append(ChatLine(number, name, tag, text, aside))
        self.version += 1

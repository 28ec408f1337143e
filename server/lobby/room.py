"""The life of a lobby: waiting room, countdown, round, results, and round again.

A room does no I/O and is told the time. Where it needs slow work done, it says so with
`wants_round` or `wants_saving`, and its owner calls back. A round that was cut short before any
human finished it has no result.

Two rules start a round, from the waiting room and the results alike: at once when everyone is
ready, or else `LAST_CALL` after the host is. A quick match doesn't wait for its host: anyone who
is ready, or has yet to play, will do. A host who only hosts starts rounds too, once somebody is
there to run.
"""

import hmac
import math
from collections.abc import Callable, Sequence

from mazehall.games.routes.route import Route
from mazehall.server.lobby.messages import (
    Act,
    ChangeSettings,
    DropBadge,
    EndRound,
    Kick,
    Leave,
    Request,
    Say,
    ToggleHostOnly,
    ToggleReady,
)
from mazehall.server.lobby.round import Round
from mazehall.server.lobby.scoreboard import Scoreboard
from mazehall.server.lobby.seats import HELD, Seat, Seats, key_claims
from mazehall.server.lobby.state import IN_ROUND, Contestant, LobbySettings, LobbyState, Phase
from mazehall.server.lobby.transcript import Transcript
from mazehall.server.runtime.errors import Refusal
from mazehall.server.services.names import NameChange, NamesHidden
from mazehall.server.store.entrants import NOBODY

# In seconds.
LAST_CALL = 5.0
COUNTDOWN = 3.0
RESULTS = 15.0  # that they are shown for, at the least, unless everyone is ready
MAX_SILENCE = 3  # heartbeats
MAX_IDLE = 15  # heartbeats with nothing done, after which a quick match looks elsewhere
MAX_HOST_IDLE = 30  # heartbeats for which a host may silently keep a ready player waiting


class Room:
    def __init__(
        self, name: str, code: str, settings: LobbySettings, *, quick: bool = False
    ) -> None:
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
        self._quick = quick
        self._waits_for_host = not quick
        self._host_idle = 0  # heartbeats
        self._idle = 0  # heartbeats since a player did anything
        self._outcome = ""
        self._results_until = 0.0
        self._routes: tuple[Route, ...] = ()
        self._scoreboard = Scoreboard()
        self._chat = Transcript()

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
        starting = self.phase not in IN_ROUND and self._deadline is not None
        return self._idle < MAX_IDLE and (starting or not self._waits_for_host)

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
            self._waits_for_host,
            round.game.map.digest if round else "",
            self._outcome,
            tuple(seat.member for seat in self.seats),
            round.field if round else (),
            self._routes,
            self._scoreboard.scores(seat.contestant for seat in self.seats.seated),
            self._scoreboard.rounds,
            self._chat.lines,
            self._chat.erasures,
            dict(self.seats.departed),
        )

    def join(self, seat: Seat, code: str, claim: str | None) -> Seat:
        """Seat a newcomer, or give back the seat that a claim or their key stands for."""
        if (own := self.seats.of(seat.player)) and own.spectator:
            self.seats.remove(own, "")  # its node lost touch, and this room has yet to notice
            self.version += 1
        claims = (claim,) if claim else key_claims(seat.fingerprint, seat.name, guest=seat.guest)
        if not seat.spectator and (own := self.seats.reclaim(seat.player, claims)):
            own.admin = seat.admin
            self._say(f"{own.label} is back.", own)
            return own
        if claim:
            raise Refusal("That seat is no longer held.")
        if not seat.admin:
            self._check_code(code)
        if seat.admin and self.seats.is_full:
            seat.spectator = True
        # A friend is better than the bots that were about to start.
        friend = not seat.spectator and len(self.seats.starters) == 1
        restart = friend and self.phase in (Phase.WAITING, Phase.COUNTDOWN)
        if not (seat.spectator or restart) and self._racing(self.seats.of_key(seat.fingerprint)):
            raise Refusal("Your key is in that round already. Join when it is over.")
        self.seats.add(seat)
        self._waits_for_host |= seat.host_only
        if not seat.spectator:
            self._idle = 0
        self._say(f"{seat.label} {'is watching' if seat.spectator else 'joined'}.", seat)
        if restart:
            self._back_to_waiting()
        return seat

    def handle(self, player: str, request: Request, now: float) -> None:
        if not (seat := self.seats.of(player)):
            return
        self._play_until(now)
        if not seat.spectator:
            self._idle = 0
        if seat is self.seats.host:
            self._host_idle = 0
        match request:
            case Act(action):
                if self.phase is Phase.PLAYING and self.round and seat.runner is not None:
                    self.round.match.submit(seat.runner, action)
            case Say(text):
                begun = self.phase in IN_ROUND and self.round is not None
                is_heard = seat.runner is not None or seat.admin or seat.host_only
                self._chat.remark(seat.contestant, text, aside=begun and not is_heard)
                self.version += 1
            case Leave(dropped=True):
                self._hold(seat, now)
            case Leave():
                self._unseat(seat, "You left.")
            case DropBadge():
                self._drop_badge(seat)
            case ToggleReady() if self.phase not in IN_ROUND and not seat.spectator:
                seat.ready = not seat.ready
                self.version += 1
            case ToggleHostOnly() if self.phase is Phase.WAITING:
                self._toggle_host_only(seat)
            case _ if seat is self.seats.host:
                self._handle_host_request(seat, request)

    def heartbeat(self, now: float) -> None:
        """Hold the seats of those whose node has gone quiet, and give up those held too long."""
        self._idle += 1
        for seat in self.seats:
            seat.silence += 1
            if seat.held_until is None and seat.silence > MAX_SILENCE:
                self._hold(seat, now)
            elif seat.held_until is not None and seat.held_until <= now:
                self._unseat(seat, "Your seat was given up.")
        self._replace_idle_host()
        if self.closing and self.phase is Phase.RESULTS and now >= self._results_until:
            self._back_to_waiting()

    def vouch(self, players: list[str]) -> None:
        for seat in filter(None, map(self.seats.of, players)):
            if seat.held_until is not None and seat.silence > MAX_SILENCE:
                seat.held_until = None
                self._say(f"{seat.name} is back.", seat)
            seat.silence = 0

    def advance(self, now: float) -> None:
        if self.phase is Phase.COUNTDOWN and self._deadline is not None and self._deadline <= now:
            self._enter(Phase.PLAYING)
            for seat in self.seats:
                seat.new &= seat.runner is None
        elif self.wants_round and not self.seats.starters:
            self._back_to_waiting()
        if self.phase not in IN_ROUND:
            self._schedule(now)
        self._play_until(now)
        countdown = None if self._deadline is None else math.ceil(self._deadline - now)
        if countdown != self._countdown:
            self._countdown = countdown
            self.version += 1

    def begin(self, round: Round) -> None:
        """Take the round that was wanted. Its first runners are the starters."""
        self.round, self._deadline, self._outcome = round, round.start, ""
        self._number += 1
        self.version += 1
        for seat in self.seats:
            seat.ready = False
        for runner, seat in enumerate(self.seats.starters):
            seat.runner = runner

    def call_off(self, reason: str, settings: LobbySettings) -> None:
        """The round that was wanted can't be had. Wait on these settings instead."""
        self._wait_for_host(settings)
        self._say(reason)

    def conclude(self, outcome: str, now: float) -> None:
        assert self.round
        self._enter(Phase.RESULTS)
        self._outcome, self._results_until = outcome, now + RESULTS
        self._routes = self.round.routes()
        self._scoreboard.add(self.round.field, self.round.snapshot.winners)

    def report(self, outcome: str) -> None:
        """Say again whether the round was saved."""
        self._outcome = outcome
        self.version += 1

    def rename(self, change: NameChange) -> None:
        """Leaves the old name nowhere. Its seats go, and with them its lines of chat."""
        for seat in self.seats:
            if seat.contestant.is_named_in(change):
                self._unseat(seat, "Your name has changed.")
        if self.round:
            self.round.rename(change)
        self._replace_name(lambda who: who.is_named_in(change), change.new)

    def hide(self, hidden: NamesHidden) -> None:
        """Drops their chat, and their names from the standings. Only a ban takes their seats."""
        for seat in self.seats:
            if hidden.banned and seat.contestant.is_among(hidden) and not seat.admin:
                self._unseat(seat, "You are banned.")
        running = [seat.contestant for seat in self.seats if seat.runner is not None]
        # A purge doesn't stop new results, so a round in play keeps the names of those in it.
        spared = running if self.phase in IN_ROUND else []
        self._replace_name(lambda who: who.is_among(hidden), NOBODY, spared)

    def drop_map(self, name: str) -> None:
        """If the lobby is on this map, any round on it ends with no result."""
        if self.settings.map_name == name:
            self.call_off("That map has been removed.", self.settings.on_plain_map())

    def _replace_name(
        self, is_meant: Callable[[Contestant], bool], name: str, spared: Sequence[Contestant] = ()
    ) -> None:
        """Strikes someone from the chat. Scores and the round, but for `spared`, get this name."""

        def renamed(who: Contestant) -> Contestant:
            return who._replace(name=name) if is_meant(who) else who

        field = (*self._scoreboard.everyone, *(self.round.field if self.round else ()))
        if self._chat.strike(is_meant) or any(map(is_meant, field)):
            self._scoreboard.recast(renamed)
            if self.round:
                self.round.recast(lambda who: who if who in spared else renamed(who))
            self.version += 1

    def _drop_badge(self, seat: Seat) -> None:
        badged, seat.admin = seat.contestant, False

        def unbadged(who: Contestant) -> Contestant:
            return seat.contestant if who == badged else who

        self._scoreboard.recast(unbadged)
        if self.round:
            self.round.recast(unbadged)
        self.version += 1

    def _check_code(self, code: str) -> None:
        """A lobby for a secret map takes that map's name, unless it has a code of its own."""
        wanted = self.code or self.settings.unlisted
        if wanted and not hmac.compare_digest(wanted.upper().encode(), code.upper().encode()):
            if not self.code:
                raise Refusal("That lobby is for an unlisted map. If you know it, add --map MAP.")
            raise Refusal("That code is wrong." if code else "That is private: add --code CODE.")

    def _handle_host_request(self, host: Seat, request: Request) -> None:
        match request:
            case Kick(player) if (seat := self.seats.of(player)) and seat is not host:
                if not seat.admin:
                    self.seats.bar(seat)
                    self._unseat(seat, "The host removed you from the lobby.")
            case ChangeSettings(settings) if self.phase not in IN_ROUND:
                self._wait_for_host(settings)
            case EndRound() if self.round and self.phase is Phase.PLAYING:
                if not self._racing([seat for seat in self.seats if seat is not host]):
                    self._withdraw(range(len(self.round.entrants)))

    def _toggle_host_only(self, seat: Seat) -> None:
        if seat.host_only:
            if self.seats.is_full:
                self._say(f"No seat is free for {seat.name}.", seat)
                return
        elif seat is not self.seats.host or self.seats.seated != self.seats.players:
            return
        seat.host_only = not seat.host_only
        self._wait_for_host(self.settings)

    def _schedule(self, now: float) -> None:
        """Count down to the next round, for as long as it is called for."""
        present = self.seats.present if self.seats.starters else []
        if self._waits_for_host:
            called = any(host.ready for host in present[:1])
        else:
            called = any(seat.ready or seat.new for seat in present)
        if not called or self.closing:
            self._deadline = None
        elif self._deadline is None:
            self._deadline = max(now + LAST_CALL, self._results_until)
        due = self._deadline is not None and self._deadline <= now
        if due or (present and all(seat.ready for seat in present)):
            if self.phase is Phase.RESULTS:
                self._back_to_waiting()
            if not self.closing:
                self._enter(Phase.COUNTDOWN)

    def _replace_idle_host(self) -> None:
        ready = [seat for seat in self.seats.present if seat.ready]
        kept_waiting = ready and self.phase not in IN_ROUND and self._deadline is None
        # A host who only hosts may be waiting for a whole class to arrive.
        excused = any(host.host_only for host in self.seats.present[:1])
        self._host_idle = self._host_idle + 1 if kept_waiting and not excused else 0
        if self._host_idle > MAX_HOST_IDLE and not self.closing:
            self._host_idle = 0
            self.seats.promote(ready[0])
            self._say(f"The host was idle, so {ready[0].name} is host now.", ready[0])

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
            self._say(f"{seat.name} dropped. The seat is held for a minute.", seat)

    def _unseat(self, seat: Seat, reason: str) -> None:
        if self.seats.players[:1] == [seat]:
            self._waits_for_host, self._host_idle = not self._quick, 0
        self.seats.remove(seat, reason)
        self._say(f"{seat.name} left.", seat)
        if self.round and seat.runner is not None:
            others = any(other.runner is not None for other in self.seats)
            self._withdraw([seat.runner] if others else range(len(self.round.entrants)))

    def _withdraw(self, runners: Sequence[int]) -> None:
        if (round := self.round) and not round.over:
            round.leave(runners)
            if round.over and not round.earned:
                self._back_to_waiting()
                self._say("The round was cut short, and doesn't count.")

    def _wait_for_host(self, settings: LobbySettings) -> None:
        """Wait on these settings until the host is ready."""
        self.settings, self._waits_for_host = settings, True
        for seat in self.seats:
            seat.ready = False
        self._back_to_waiting()

    def _back_to_waiting(self) -> None:
        if self.phase is Phase.COUNTDOWN and self.round:
            self._number -= 1
        self._enter(Phase.WAITING)
        self.round, self._routes, self._results_until = None, (), 0.0
        for seat in self.seats:
            seat.runner = None

    def _enter(self, phase: Phase) -> None:
        self.phase, self._deadline = phase, None
        self.version += 1

    def _say(self, text: str, about: Seat | None = None) -> None:
        self._chat.tell(text, about.contestant if about else None)
        self.version += 1

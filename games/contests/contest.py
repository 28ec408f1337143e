"""One round in a lobby: it takes actions, holds them to the top speed, and applies a mode's rules.

The same map, seed and timed actions give the same round. An action that is dropped, still waiting
or changes no pose leaves no mark, so a recording holds only the moves that were made.
"""

import hashlib
import json
from bisect import bisect_left

from mazehall.games.contests.minotaur import Minotaur
from mazehall.games.contests.race import Race
from mazehall.games.contests.recording import Recording
from mazehall.games.contests.rules import Rules, Steps
from mazehall.games.contests.state import (
    AFOOT,
    MAX_SEATS,
    SECOND,
    TICK_MS,
    Event,
    Mode,
    Runner,
    Snapshot,
    Status,
)
from mazehall.games.contests.tag import Tag
from mazehall.games.moves import TURN_MS, TURNS, Action, View, advance
from mazehall.maps.generate.dice import Dice
from mazehall.maps.model import Map

MAX_CELLS = 128 * 128
MAX_WAITING = 2
TRAPPED = 2 * SECOND  # then a runner is put back at their start

_RULES: dict[Mode, type[Rules]] = {Mode.RACE: Race, Mode.TAG: Tag, Mode.MINOTAUR: Minotaur}


def unfit(map: Map, mode: Mode) -> str | None:
    """Why a map can't host a mode, in a player's words."""
    if map.width * map.height > MAX_CELLS:
        return f"This map is too large for a lobby, which holds up to {MAX_CELLS:,} cells."
    return _RULES[mode].unfit(map)


class Contest:
    def __init__(self, map: Map, mode: Mode, view: View, seed: int, seats: int) -> None:
        if not 0 < seats <= MAX_SEATS:
            raise ValueError(f"A round has 1 to {MAX_SEATS} seats.")
        if reason := unfit(map, mode):
            raise ValueError(reason)
        self.map, self.mode, self.view, self.seats = map, mode, view, seats
        self.over = False
        self._rules = _RULES[mode](map, view, Dice(seed), seats)
        self._recording = Recording(map.digest, mode, view, seed, seats)
        self._waiting: dict[int, list[Action]] = {}  # only seats that have something waiting
        self._trapped: dict[int, int] = {}  # the tick at which each is put back
        self._unranked = False  # whether anyone has stepped since the places were worked out
        self._winners: tuple[int, ...] = ()
        self._review()

    @property
    def ticks(self) -> int:
        return self._rules.now

    @property
    def restless(self) -> bool:
        """False when only the clock will change, or run out, until the next action."""
        pending = self._rules.lively or self._waiting or self._trapped or self._unranked
        return bool(pending) and not self.over

    def submit(self, seat: int, action: Action) -> None:
        """Ask for a move. It is dropped if it is of the other view, or too much is waiting."""
        fits_view = (action < Action.FORWARD) == (self.view is View.ABOVE)
        if not fits_view or self._status(seat) not in AFOOT:
            return
        waiting = self._waiting.setdefault(seat, [])
        if action in waiting[-1:] and action not in TURNS and self._rules.ready[seat] > self.ticks:
            return  # a key that is held down keeps just one step in hand
        if len(waiting) < MAX_WAITING:
            waiting.append(action)
        elif waiting[0] == waiting[-1]:
            waiting[-1] = action  # a burst of repeats gives way to what follows it

    def leave(self, seat: int) -> None:
        """Give up a seat for good. A runner who has finished keeps their result."""
        if self._status(seat) not in (None, Status.FINISHED, Status.LEFT):
            self._recording.leavings.append((self.ticks, seat))
            self._rules.change(seat, status=Status.LEFT)
            self._rules.report(Event.LEFT, seat)
            self._review()

    def tick(self) -> None:
        if self.over:
            return
        rules, news = self._rules, self._rules.news
        rules.now += 1
        if self._trapped:
            self._put_back()
        rules.play(self._move())
        due = rules.now % SECOND == 0 and (rules.lively or self._unranked)
        if due or rules.news is not news or rules.now >= rules.deadline:
            self._review()

    def snapshot(self) -> Snapshot:
        rules = self._rules
        return rules.dress(
            Snapshot(
                rules.now,
                -((rules.now - rules.deadline) // SECOND),
                tuple(rules.runners),
                news=rules.news,
                over=self.over,
                winners=self._winners,
            )
        )

    def recording(self) -> bytes:
        return self._recording.pack()

    def checksum(self) -> str:
        return hashlib.sha256(json.dumps(self.snapshot()).encode()).hexdigest()[:16]

    def _status(self, seat: int) -> Status | None:
        """None if nothing can be asked for this seat."""
        playing = 0 <= seat < self.seats and not self.over
        return self._rules.runners[seat].status if playing else None

    def _move(self) -> Steps:
        rules, moves, steps = self._rules, [], {}
        now, ready, runners = rules.now, rules.ready, rules.runners
        for seat in sorted([seat for seat in self._waiting if ready[seat] <= now]):
            pose, status, count, score, place = runners[seat]
            action = self._waiting[seat].pop(0)
            if not self._waiting[seat]:
                del self._waiting[seat]
            if status not in AFOOT or (after := advance(self.map, pose, action)) == pose:
                continue
            if action in TURNS:
                ready[seat] = now + TURN_MS // TICK_MS
            elif after.cell != pose.cell:
                ready[seat] = now + rules.step_ticks(seat)
                steps[seat] = pose.cell
                count += 1
                self._unranked = True
                if rules.is_trap(after.cell):
                    self._trapped.setdefault(seat, now + TRAPPED)
            runners[seat] = Runner(after, status, count, score, place)
            moves.append((seat, action))
        self._recording.add_tick(moves)
        return steps

    def _put_back(self) -> None:
        rules = self._rules
        for seat in [seat for seat, tick in self._trapped.items() if tick <= rules.now]:
            del self._trapped[seat]
            if rules.runners[seat].status in AFOOT and rules.is_trap(rules.runners[seat].pose.cell):
                rules.change(seat, pose=rules.starts[seat])
                rules.report(Event.RETURNED, seat)

    def _review(self) -> None:
        """Work out the places, and whether the round is over."""
        rules = self._rules
        standings = [
            (runner.status is Status.LEFT, *rules.standing(seat))
            for seat, runner in enumerate(rules.runners)
        ]
        order = sorted(standings)
        for seat, standing in enumerate(standings):
            if (place := bisect_left(order, standing) + 1) != rules.runners[seat].place:
                rules.change(seat, place=place)
        self._unranked = False
        if rules.now >= rules.deadline or rules.is_decided():
            self.over = True
            self._winners = tuple(seat for seat in range(self.seats) if rules.has_won(seat))

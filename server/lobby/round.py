"""A contest as a lobby runs it: against the clock, with its bots."""

import secrets
from collections.abc import Iterable

from sqlalchemy import Connection

from mazehall.games.contests.bots import Bot, Skill
from mazehall.games.contests.contest import Contest
from mazehall.games.contests.stage import stage
from mazehall.games.contests.state import SECOND, TICK_MS, Status
from mazehall.games.moves import RULES_VERSION, Pose
from mazehall.maps.model import Map
from mazehall.server.lobby.board import Terms, entrants_of
from mazehall.server.store import runs

FIELD = 4  # bots fill a round up to this many
BOT_NAMES = ("Basalt", "Cobble", "Flint", "Gneiss", "Marl", "Onyx", "Slate")
TICK = TICK_MS / 1000


def prepare(map: Map | None, terms: Terms, seed: int, seats: int) -> Contest:
    """The slow part of starting a round, for a worker."""
    map = map or stage(terms.mode, terms.view, seed, seats)
    hash(map)
    return Contest(map, terms.mode, terms.view, seed, seats)


def with_bots(humans: list[runs.Entrant], terms: Terms) -> list[runs.Entrant]:
    if terms.bots == "off" and len(humans) > 1:
        return humans
    taken = {human.name.lower() for human in humans}
    bots = [runs.Entrant(name, None, bot=True) for name in BOT_NAMES if name.lower() not in taken]
    return humans + bots[: max(0, FIELD - len(humans))]


class Round:
    def __init__(
        self, contest: Contest, entrants: list[runs.Entrant], terms: Terms, seed: int, start: float
    ) -> None:
        self.contest = contest
        self.entrants = entrants
        self.field = entrants_of(entrants)
        self.terms = terms
        self.start = start
        self.snapshot = contest.snapshot()
        skill = Skill.NORMAL if terms.bots == "off" else Skill(terms.bots)
        self._bots = {
            seat: Bot(contest.map, contest.mode, contest.view, seat, skill, seed)
            for seat, entrant in enumerate(entrants)
            if entrant.bot
        }
        # Where each human has been, so that their automap survives a dropped connection.
        self.trails: dict[int, list[Pose]] = {
            seat: [runner.pose]
            for seat, runner in enumerate(self.snapshot.runners)
            if seat not in self._bots
        }

    @property
    def due(self) -> float:
        """When the next tick that changes anything falls."""
        ticks = self.contest.ticks
        busy = self._bots or self.contest.restless
        return self.start + (ticks + 1 if busy else ticks + SECOND - ticks % SECOND) * TICK

    @property
    def earned(self) -> bool:
        """Whether a human has finished, so that the round counts however it ends."""
        return any(self.snapshot.runners[seat].status is Status.FINISHED for seat in self.trails)

    def advance(self, now: float) -> None:
        contest = self.contest
        while not contest.over and self.start + (contest.ticks + 1) * TICK <= now:
            for seat, bot in self._bots.items():
                if (action := bot.decide(self.snapshot)) is not None:
                    contest.submit(seat, action)
            contest.tick()
            self.snapshot = contest.snapshot()
            for seat, trail in self.trails.items():
                if (pose := self.snapshot.runners[seat].pose) is not trail[-1]:
                    trail.append(pose)

    def leave(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self.contest.leave(seat)
        self.snapshot = self.contest.snapshot()

    def running(self, seat: int) -> bool:
        """Whether a runner could yet do better. One who is caught may be freed."""
        done = self.snapshot.runners[seat].status in (Status.FINISHED, Status.LEFT)
        return not (done or self.contest.over)

    def save(self, connection: Connection, code: str, now: float) -> int:
        contest, terms, winners = self.contest, self.terms, self.snapshot.winners
        return runs.save_round(
            connection,
            secrets.token_hex(16),
            contest.map,
            terms.map_name,
            terms.view.value,
            terms.mode.value,
            [one._replace(won=seat in winners) for seat, one in enumerate(self.entrants)],
            RULES_VERSION,
            contest.recording(),
            contest.checksum(),
            now,
            code,
        )

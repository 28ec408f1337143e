"""A contest as a lobby runs it: against the clock, with its bots."""

import secrets
from collections.abc import Iterable

from mazehall.games.contests.bots import Bot, Skill
from mazehall.games.contests.contest import Contest
from mazehall.games.contests.stage import stage
from mazehall.games.contests.state import SECOND, TICK_MS, Status
from mazehall.games.moves import RULES_VERSION, Pose
from mazehall.maps.model import Map
from mazehall.server.lobby.state import LobbySettings, entrants_of
from mazehall.server.services.names import is_generated
from mazehall.server.store import runs

FIELD = 4  # bots fill a round up to this many
BOT_NAMES = ("Basalt", "Cobble", "Flint", "Gneiss", "Marl", "Onyx", "Slate")
TICK = TICK_MS / 1000


def prepare(map: Map | None, settings: LobbySettings, seed: int, seats: int) -> Contest:
    """The slow part of starting a round, for a worker."""
    map = map or stage(settings.mode, settings.view, seed, seats)
    hash(map)
    return Contest(map, settings.mode, settings.view, seed, seats)


def with_bots(humans: list[runs.Participant], settings: LobbySettings) -> list[runs.Participant]:
    if settings.bots == "off" and len(humans) > 1:
        return humans
    taken = {human.name.lower() for human in humans}
    bots = [
        runs.Participant(name, None, bot=True) for name in BOT_NAMES if name.lower() not in taken
    ]
    return humans + bots[: max(0, FIELD - len(humans))]


class Round:
    def __init__(
        self,
        contest: Contest,
        entrants: list[runs.Participant],
        settings: LobbySettings,
        seed: int,
        start: float,
    ) -> None:
        self.contest = contest
        self.entrants = entrants
        self.field = entrants_of(entrants)
        self.settings = settings
        self.start = start
        self.snapshot = contest.snapshot()
        skill = Skill.NORMAL if settings.bots == "off" else Skill(settings.bots)
        self._bots = {
            seat: Bot(contest.map, contest.mode, contest.view, seat, skill, seed)
            for seat, entrant in enumerate(entrants)
            if entrant.bot
        }
        # Each human's poses and counts of steps, so that their automap survives a drop.
        self.trails: dict[int, list[tuple[Pose, int]]] = {
            seat: [(runner.pose, 0)]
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
                if (runner := self.snapshot.runners[seat]).pose is not trail[-1][0]:
                    trail.append((runner.pose, runner.steps))

    def leave(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self.contest.leave(seat)
        self.snapshot = self.contest.snapshot()

    def running(self, seat: int) -> bool:
        """Whether a runner could yet do better. One who is caught may be freed."""
        done = self.snapshot.runners[seat].status in (Status.FINISHED, Status.LEFT)
        return not (done or self.contest.over)

    def result(self, code: str, now: float) -> runs.NewRun:
        contest, settings, winners = self.contest, self.settings, self.snapshot.winners
        return runs.NewRun(
            token=secrets.token_hex(16),
            map=contest.map,
            map_name=settings.map_name,
            generated=is_generated(settings.map_name),
            view=settings.view.value,
            participants=[one._replace(won=n in winners) for n, one in enumerate(self.entrants)],
            rules=RULES_VERSION,
            recording=contest.recording(),
            checksum=contest.checksum(),
            time=now,
            mode=settings.mode.value,
            code=code,
        )

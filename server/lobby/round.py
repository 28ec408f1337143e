"""A match as a lobby runs it: against the clock, and with a result to store."""

import secrets
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable

from mazehall.games.bots.bot import Skill
from mazehall.games.engine.events import Stepped
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import RULES_VERSION, TICK_MS
from mazehall.games.engine.snapshot import Actor, Snapshot, Status
from mazehall.games.match import Match
from mazehall.games.routes.route import Route, Tracker
from mazehall.server.lobby.state import Contestant, LobbySettings, entrants_of
from mazehall.server.services.badge import ADMIN
from mazehall.server.services.names import NameChange, is_generated
from mazehall.server.store import runs

FIELD = 4  # bots fill a round up to this many
BOT_NAMES = ("Basalt", "Cobble", "Flint", "Gneiss", "Marl", "Onyx", "Slate")
TICK = TICK_MS / 1000
MAX_TRAIL = 9001  # the longest round's moves, at the top speed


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
        game: Game,
        entrants: list[runs.Participant],
        settings: LobbySettings,
        start: float,
        admins: Collection[int] = (),
    ) -> None:
        self.game = game
        self.entrants = entrants
        self.field = tuple(
            one._replace(tag=ADMIN) if seat in admins else one
            for seat, one in enumerate(entrants_of(entrants))
        )
        self.settings = settings
        self.start = start
        self._made = time.time()
        skill = Skill.NORMAL if settings.bots == "off" else Skill(settings.bots)
        bots = {seat: skill for seat, entrant in enumerate(entrants) if entrant.bot}
        self.match = Match(game, [entrant.name for entrant in entrants], bots)
        # Where each human has been, so that their automap survives a drop.
        self.trails: dict[int, deque[Actor]] = {
            seat: deque([actor], MAX_TRAIL)
            for seat, actor in enumerate(self.snapshot.actors)
            if seat not in bots
        }
        self._trackers = [Tracker(game.map, actor.position) for actor in self.snapshot.actors]

    @property
    def snapshot(self) -> Snapshot:
        return self.match.snapshot

    @property
    def over(self) -> bool:
        return self.snapshot.over

    @property
    def due(self) -> float:
        """When the next tick that changes anything falls."""
        ms = self.snapshot.ms
        return self.start + (ms + TICK_MS if self.match.restless else ms + 1000 - ms % 1000) / 1000

    @property
    def earned(self) -> bool:
        """Whether a human has finished, so that the round counts however it ends."""
        return any(self.snapshot.actors[seat].status is Status.FINISHED for seat in self.trails)

    def advance(self, now: float) -> None:
        while not self.over and self.start + (self.snapshot.ms + TICK_MS) / 1000 <= now:
            self.match.tick()
            actors = self.snapshot.actors
            for event in self.game.world.events:
                if isinstance(event, Stepped):
                    self._trackers[event.seat].step(event, actors[event.seat].position)
            for seat, trail in self.trails.items():
                if actors[seat].pose is not trail[-1].pose:
                    trail.append(actors[seat])

    def leave(self, seats: Iterable[int]) -> None:
        for seat in seats:
            self.match.leave(seat)

    def recast(self, change: Callable[[Contestant], Contestant]) -> None:
        """Changes how runners are shown, and not what is stored."""
        self.field = tuple(map(change, self.field))

    def rename(self, change: NameChange) -> None:
        """Changes the name that the result will have."""
        self.entrants = [
            entrant._replace(name=change.new) if who.is_named_in(change) else entrant
            for entrant, who in zip(self.entrants, entrants_of(self.entrants), strict=True)
        ]

    def running(self, seat: int) -> bool:
        """Whether a runner could yet do better. One who is held may be freed."""
        return not (self.snapshot.actors[seat].done or self.over)

    def routes(self) -> tuple[Route, ...]:
        return tuple(tracker.route() for tracker in self._trackers)

    def result(self, code: str, now: float) -> runs.NewRun:
        game, settings, winners = self.game, self.settings, self.snapshot.winners
        actors = self.snapshot.actors
        return runs.NewRun(
            token=secrets.token_hex(16),
            map=game.map,
            map_name=settings.map_name,
            generated=is_generated(settings.map_name),
            view=settings.view.value,
            participants=[
                one._replace(won=n in winners, finished=actors[n].status is Status.FINISHED)
                for n, one in enumerate(self.entrants)
            ],
            rules=RULES_VERSION,
            recording=game.packed(),
            checksum=game.checksum(),
            time=now,
            mode=settings.mode,
            code=code,
            began=self._made,
        )

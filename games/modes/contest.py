"""What race, tag and minotaur share: a time limit, places, and a way back from traps."""

from abc import ABC, abstractmethod
from bisect import bisect_left

from mazehall.games.engine.events import News, Stepped, Turned
from mazehall.games.engine.moves import STEP_MS, Pose, View, heading
from mazehall.games.engine.rules import LEFT, Rules
from mazehall.games.engine.snapshot import Actor, Status
from mazehall.games.modes.mode import RETURNED
from mazehall.maps.geometry import Cell

SECOND = 1000  # ms
MAX_SECONDS = 600
LAST_CALLS = range(5, 301)  # the seconds that a host may set
MAX_PAR = 1000  # a goal that is farther can't be found in that time
TRAPPED_MS = 2000  # then a runner is put back at their start, with nothing in hand
NO_THINGS = "Only a race can be run on a map with things or floors: hunters know only walls."

# The seats that stepped in this tick, in order, and the cells that they came from.
Steps = dict[int, Cell]


class Contest(Rules, ABC):
    lively = True  # whether things happen while nobody moves

    def begin(self, starts: list[Pose], seconds: int) -> None:
        self.starts = [Actor(pose, floor=self.world.map.start_floor) for pose in starts]
        self.world.actors[:] = self.starts
        self.world.deadline = self._deadline = min(seconds, MAX_SECONDS) * SECOND
        self.safe_until = [0] * len(starts)  # when each can next be tagged or caught
        self._trapped: dict[int, int] = {}  # when each is put back
        self._called = False  # whether the last call has begun
        self._unranked = False  # whether anyone has stepped since the places were worked out

    @abstractmethod
    def play(self, steps: Steps) -> None:
        """Finishes a tick, once the runners have moved."""

    @abstractmethod
    def is_trap(self, runner: Actor) -> bool:
        """Whether a runner has no way to carry on."""

    @abstractmethod
    def rank(self, seat: int) -> tuple[int, int]:
        """How well a runner is doing. Less is better."""

    @abstractmethod
    def has_won(self, seat: int) -> bool:
        """Asked once the round is over and the places are final."""

    def is_decided(self) -> bool:
        """Whether the round ends before its time. Asked whenever there is news."""
        return not any(actor.status is Status.PLAYING for actor in self.world.actors)

    def step_ms(self, seat: int) -> int:
        return STEP_MS

    def is_restless(self) -> bool:
        return bool(self.lively or self._trapped or self._unranked)

    def before_moves(self) -> None:
        world = self.world
        for seat in [seat for seat, ms in self._trapped.items() if ms <= world.now]:
            del self._trapped[seat]
            actor = world.actors[seat]
            if actor.status is Status.PLAYING and self.is_trap(actor):
                start = self.starts[seat]
                world.change(seat, pose=start.pose, floor=start.floor, held=start.held, met=())
                world.report(RETURNED, seat)

    def act(self, seat: int, action: int) -> bool:
        world = self.world
        if world.move(seat, action, self.step_ms(seat)):
            return True
        # From above, walking into a wall still turns a runner to face it.
        cell, facing = world.actors[seat].pose
        if world.view is View.ABOVE and (way := heading(facing, action)) != facing:
            world.change(seat, pose=Pose(cell, way))
            world.events.append(Turned(seat))
            return True
        return False

    def after_moves(self) -> None:
        world = self.world
        steps = {event.seat: event.origin for event in world.events if isinstance(event, Stepped)}
        for seat in steps:
            self._unranked = True
            if self.is_trap(world.actors[seat]):
                self._trapped.setdefault(seat, world.now + TRAPPED_MS)
        self.play(steps)
        due = world.now % SECOND == 0 and (self.lively or self._unranked)
        has_news = any(isinstance(event, News) for event in world.events)
        if due or has_news or world.now >= self._deadline:
            self.review()

    def leave(self, seat: int) -> None:
        self.world.change(seat, status=Status.LEFT)
        self.world.report(LEFT, seat)
        self.review()

    def review(self) -> None:
        """Works out the places, and whether the round is over."""
        world = self.world
        ranks = [(a.status is Status.LEFT, *self.rank(seat)) for seat, a in enumerate(world.actors)]
        order = sorted(ranks)
        for seat, rank in enumerate(ranks):
            if (place := bisect_left(order, rank) + 1) != world.actors[seat].place:
                world.change(seat, place=place)
        self._unranked = False
        if world.now >= self._deadline or self.is_decided():
            world.end(tuple(seat for seat in range(len(ranks)) if self.has_won(seat)))

    def call_last(self, usual_seconds: int) -> None:
        """Someone has finished. A time that the host has set may run past the round's limit."""
        world = self.world
        if not self._called:
            ending = world.now + (world.last_call or usual_seconds) * SECOND
            self._deadline = ending if world.last_call else min(self._deadline, ending)
            world.deadline, self._called = self._deadline, True

    def is_exposed(self, seat: int) -> bool:
        """Whether a runner can be tagged or caught."""
        world = self.world
        return world.actors[seat].status is Status.PLAYING and world.now >= self.safe_until[seat]

    def safe(self) -> tuple[int, ...]:
        """The seats that can't be tagged or caught just now."""
        return tuple([seat for seat, ms in enumerate(self.safe_until) if self.world.now < ms])

    def meeting(self, cell: Cell, came_from: Cell | None, steps: Steps) -> list[int]:
        """The seats in a cell, and those that swapped cells with whoever just stepped into it."""
        return [
            seat
            for seat, actor in enumerate(self.world.actors)
            if (at := actor.pose.cell) == cell or (at == came_from and steps.get(seat) == cell)
        ]

"""Holds a ticking game's actors to the top speed. Two early actions wait; more are dropped."""

from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import TURNS

MAX_WAITING = 2


class ActionQueue:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._waiting: dict[int, list[int]] = {}  # only seats that have something waiting

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, seat: int, action: int) -> None:
        if not self._game.allows(seat, action):
            return
        world, waiting = self._game.world, self._waiting.setdefault(seat, [])
        if action in waiting[-1:] and action not in TURNS and world.ready[seat] > world.now:
            return  # a key that is held down queues only one step
        if len(waiting) < MAX_WAITING:
            waiting.append(action)
        elif waiting[0] == waiting[-1]:
            waiting[-1] = action  # a burst of repeats gives way to what follows it

    def take(self, ms: int) -> list[tuple[int, int]]:
        """The next action of each seat that is ready by this time."""
        ready = self._game.world.ready
        moves = [(s, self._waiting[s].pop(0)) for s in sorted(self._waiting) if ready[s] <= ms]
        for seat, _ in moves:
            if not self._waiting[seat]:
                del self._waiting[seat]
        return moves

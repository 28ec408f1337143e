"""Plays a recording through the same rules that made it: for replays, ghosts and resuming."""

from mazehall.games.engine.events import Event
from mazehall.games.engine.game import Game
from mazehall.games.engine.moves import Action
from mazehall.games.engine.recording import Recording
from mazehall.games.engine.rules import Rules
from mazehall.maps.model import Map


class Replay:
    def __init__(self, map: Map, recording: Recording, end_ms: int, rules: type[Rules]) -> None:
        self.game = Game(map, recording.setup, rules)
        self.end_ms = end_ms
        self._recording = recording
        self._next = 0
        self._play_leavings()

    @property
    def next_ms(self) -> int | None:
        """When the next tick falls, if any is left."""
        world, tick_ms = self.game.world, self.game.setup.tick_ms
        if world.over:
            return None
        if tick_ms:
            return world.now + tick_ms if world.now < self.end_ms else None
        return self._recording.times[self._next] if self._next < len(self._recording) else None

    def step(self) -> list[Event]:
        """Plays the next tick or, in a game with no steady tick, the next action."""
        if (ms := self.next_ms) is None:
            return []
        if self.game.setup.tick_ms:
            events = self.game.tick(ms, self._moves_by(ms))
        else:
            events = self.game.act(*self._take(), ms)
        self._play_leavings()
        return events

    def until(self, ms: float) -> None:
        while (due := self.next_ms) is not None and due <= ms:
            self.step()

    def _moves_by(self, ms: int) -> list[tuple[int, int]]:
        moves = []
        while self._is_due(ms) and self._recording.actions[self._next] != Action.LEAVE:
            moves.append(self._take())
        return moves

    def _play_leavings(self) -> None:
        actions = self._recording.actions
        while self._is_due(self.game.world.now) and actions[self._next] == Action.LEAVE:
            self.game.leave(self._take()[0])

    def _take(self) -> tuple[int, int]:
        """The next seat and action."""
        self._next += 1
        return self._recording.seats[self._next - 1], self._recording.actions[self._next - 1]

    def _is_due(self, ms: int) -> bool:
        return self._next < len(self._recording) and self._recording.times[self._next] <= ms
